/* What a diff could not compare. */
#pragma once

#include "api/study/state.h"

void diff_add_doubts(const Study *study, const Part *part, json_t *warnings);
