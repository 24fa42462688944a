/* What a diff could not compare. */
#pragma once

#include "api/study/kind.h"

void diff_add_warnings(const Study *study, const StudyPart *part, json_t *warnings);
