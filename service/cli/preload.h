/* What `spar serve` puts in the library at its start. */
#pragma once

#include "service/cli/packs.h"
#include "service/store/store.h"

/* Puts the packs in the library. With no packs and with `examples`, a new library gets those.
 * False, with a message and nothing changed, if the packs lack a definition that a stored example
 * would stand in for, or if the store cannot be written. */
bool preload_library(Store *store, const char *folder, const Packs *packs, bool examples);
