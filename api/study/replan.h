#pragma once

#include "api/document/problems.h"

/* Plans a study again from the request and the definitions in a plan that other rules made. Null,
 * with problems as study_plan gives them, if these rules refuse it. */
json_t *study_replan(const json_t *old_plan, Problems *problems);
