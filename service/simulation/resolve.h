/* Resolves a request for a simulation or a preview into the pack that it runs. */
#pragma once

#include "service/simulation/request.h"
#include "service/store/transaction.h"

typedef struct ResolvedRun {
    json_t *document; /* A pack with one scenario, and only what that scenario reaches. */
    Pack *pack;
    json_t *warnings;
    json_t *frame_data; /* For a preview of a skill. */
    int original_rules; /* The rules version of the stored fight that it repeats, if it differs. */
    bool original_is_live; /* The simulation to repeat is still running, so there is no pack. */
} ResolvedRun;

/* `request` has been read from `body`, and `problems` has that reading's errors. The result is
 * usable if it has a pack and there is no error. Free it either way. */
ResolvedRun run_resolve(const RunRequest *request, const json_t *body, Transaction *transaction,
                        Problems *problems);
void run_free(ResolvedRun *run);
