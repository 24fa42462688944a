/* What `spar serve` puts in the library at its start. */
#pragma once

#include "service/cli/cli.h"
#include "service/cli/packs.h"
#include "service/store/store.h"

typedef struct Preload {
    Arguments paths;
    const Packs *packs;    /* As read from the paths. */
    bool examples;         /* The examples stand in for the packs if there are none. */
    const char *preferred; /* --prefer-files */
} Preload;

/* Merges the packs into the library. Gives false, with a message and no change, if the store cannot
 * be written or if a stored example would stand in for a definition that the packs lack. */
bool preload_library(Store *store, const char *folder, const Preload *preload);
