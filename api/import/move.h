/* A draft as a skill. */
#pragma once

#include "api/import/draft.h"

enum { TABLE_FPS = 60 };

/* For each column of the table, its key in a skill's `meta`, or null. Warns of those that are kept
 * there and have no effect. */
json_t *move_meta_keys(const Table *table, const Source *source);

json_t *move_skill(const Draft *draft, const json_t *meta_keys);
