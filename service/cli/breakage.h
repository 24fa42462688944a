/* A change in a file and an edit in the library may each be sound, and still not fit together. */
#pragma once

#include "service/store/store.h"

/* Warns on standard error of each definition that cannot be used, among those that a merge has
 * changed and all that use them. `changed` and `offered` are pack documents: the first has the ids
 * that the merge changed, and the second has what the sources give. */
void breakage_report(Store *store, const json_t *changed, const json_t *offered);
