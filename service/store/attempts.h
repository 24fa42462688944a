/* Counts the starts that take up a piece of stored work, so that work which kills the service does
 * not do so at every start. */
#pragma once

#include "service/store/store.h"

/* The `error` of work for which attempts_begin gives false. */
#define ATTEMPTS_USED_UP                                                                           \
    "the service died each time that it took up this work, so the work is given up"

/* Notes that this start takes up the work, at a `place` within it. Gives false if two starts have
 * taken it up at that place already, and neither ended in good order. */
bool attempts_begin(Store *store, const char *kind, int64_t id, int64_t place);

/* Call it when the service stops in good order. */
void attempts_forget(Store *store);
