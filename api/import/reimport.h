/* Importing a row over a skill that the library has: the table's values change, and the rest stays.
 */
#pragma once

#include "api/import/draft.h"

/* A new copy of `draft->stored` with what `fresh`, the row's own skill, holds. Null if it leaves
 * the row out. `meta_keys` is that of move_meta_keys. */
json_t *reimport(Draft *draft, const json_t *fresh, const json_t *meta_keys);
