/* From the body of a preview or a new simulation to the pack that it runs. */
#pragma once

#include "core/pack/pack.h"
#include "service/http/request.h"

#define RUN_FIELDS "scenario seed pack library overrides study run point simulation"

typedef struct ResolvedRun {
    json_t *document; /* Resolved. */
    Pack *pack;
    json_t *warnings;
    json_t *frame_data; /* For a preview of a skill. */
    int original_rules; /* The rules version of the stored fight that it repeats, or 0. */
} ResolvedRun;

/* It is whole unless the request has failed. Free it either way. */
ResolvedRun run_resolve(Request *request);
void run_free(ResolvedRun *run);

/* Whether it repeats a stored fight that followed other rules than this program's. */
bool run_has_other_rules(const ResolvedRun *run);
