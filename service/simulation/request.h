/* The body of a request for a simulation or a preview. */
#pragma once

#include "api/frames/request.h"
#include "service/simulation/play.h"

typedef struct RunRequest {
    const json_t *scenario, *pack, *overrides;
    uint64_t seed;
    bool library;

    const char *study, *simulation; /* The stored work to repeat. */
    int64_t run, point;

    bool live;
    Names players;

    FramesRequest frames; /* For a preview of a skill. */
    TickSpan span;
} RunRequest;

extern const Record simulation_request_record, preview_request_record;
