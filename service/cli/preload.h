/* What `spar serve` puts in the library at its start. */
#pragma once

#include "service/cli/packs.h"
#include "service/store/store.h"

/* Puts the packs in the library. If there are none and `examples` is set, a new library gets the
 * examples. Gives false, with a message and no change, if the store cannot be written or if a
 * stored example would stand in for a definition that the packs lack. */
bool preload_library(Store *store, const char *folder, const Packs *packs, bool examples);
