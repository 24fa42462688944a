/* Who played at a study's points. */
#pragma once

#include "api/study/kind.h"

/* A new "players" for some points together, without those that are no part of the answer. Null if
 * none of them has runs. */
json_t *played_at(const StudyPoint *points, int32_t count);
