/* The limits keep one client from exhausting the service. docs/limits.md lists them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum Limit {
    LIMIT_NONE,
    LIMIT_BODY_BYTES,
    LIMIT_TRANSIT_BYTES,
    LIMIT_CONNECTIONS,
    LIMIT_STALL_SECONDS,
    LIMIT_QUEUE,
    LIMIT_WORK_SECONDS,
    LIMIT_RUN_SECONDS,
    LIMIT_WORK_BYTES,
    LIMIT_MEMORY_BYTES,
    LIMIT_EVENTS,
    LIMIT_EVENT_BYTES,
    LIMIT_PREVIEW_BYTES,
    LIMIT_SIMULATIONS,
    LIMIT_STUDIES,
    LIMIT_STREAMS,
    LIMIT_LIVE_SIMULATIONS,
    LIMIT_LIVE_INPUTS,
    LIMIT_LIVE_ALONE_SECONDS,
    LIMIT_LIVE_IDLE_SECONDS,
    LIMIT_COUNT,
} Limit;

int64_t limit_value(Limit limit);
const char *limit_name(Limit limit);

typedef struct LimitWords {
    char text[120];
} LimitWords;

/* Gives words such as "the limit streams is 1000 open WebSockets". */
LimitWords limit_words(Limit limit);

/* Whether the limit is met only while the service is busy, so that a later try can succeed. */
bool limit_passes(Limit limit);

/* Reads "name=value,name=value", and reports a bad setting on standard error. Call it before any
 * thread starts. */
bool limits_set(const char *settings);
