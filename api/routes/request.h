/* What a request for a combo graph, or for one of its routes, asks. */
#pragma once

#include "api/pack/request.h"
#include "core/base/list.h"

/* At least one of `character` and `skill` must be set. */
typedef struct RoutesRequest {
    const char *character, *skill, *opponent;
    const json_t *rules;
    const double *distance;
    const json_t *pack, *overrides;
    bool library; /* For the caller, which chooses the library. */

    /* For playing a route. */
    Names edges;
    int32_t frame;
    bool guard;
} RoutesRequest;

extern const Record combo_graph_request_record, combo_route_request_record;
