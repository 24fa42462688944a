#include "service/base/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *name;
    int64_t value;
    const char *meaning;
    bool passes;
} limits[LIMIT_COUNT] = {
    [LIMIT_BODY_BYTES] = {"body_bytes", 32 << 20, .meaning = "bytes in a request's body"},
    [LIMIT_TRANSIT_BYTES] = {"transit_bytes", 512 << 20,
                             .meaning = "bytes in all the requests and replies under way"},
    [LIMIT_CONNECTIONS] = {"connections", 4000, .meaning = "open connections", .passes = true},
    [LIMIT_STALL_SECONDS] = {"stall_seconds", 120,
                             .meaning = "seconds for which a client may stall"},
    [LIMIT_QUEUE] = {"queue", 256, .meaning = "requests that wait for a processor", .passes = true},
    [LIMIT_WORK_SECONDS] = {"work_seconds", 30,
                            .meaning = "seconds of processor time for one request"},
    [LIMIT_RUN_SECONDS] = {"run_seconds", 600,
                           .meaning = "seconds of processor time for one run of a study"},
    [LIMIT_WORK_BYTES] = {"work_bytes", 768 << 20,
                          .meaning = "bytes of memory for one piece of work"},
    [LIMIT_MEMORY_BYTES] = {"memory_bytes", 1280 << 20,
                            .meaning = "bytes of memory for all work together", .passes = true},
    [LIMIT_EVENTS] = {"events", 1000000, .meaning = "events in a stored simulation"},
    [LIMIT_EVENT_BYTES] = {"event_bytes", 256 << 20,
                           .meaning = "bytes of events in a stored simulation"},
    [LIMIT_PREVIEW_BYTES] = {"preview_bytes", 64 << 20, .meaning = "bytes of ticks in a preview"},
    [LIMIT_SIMULATIONS] = {"simulations", 1000000, .meaning = "stored simulations"},
    [LIMIT_STUDIES] = {"studies", 100, .meaning = "studies that are queued or running",
                       .passes = true},
    [LIMIT_STREAMS] = {"streams", 1000, .meaning = "open WebSockets", .passes = true},
    [LIMIT_LIVE_SIMULATIONS] = {"live_simulations", 64, .meaning = "live simulations at once",
                                .passes = true},
    [LIMIT_LIVE_INPUTS] = {"live_inputs", 100000, .meaning = "inputs to one live simulation"},
    [LIMIT_LIVE_ALONE_SECONDS] = {"live_alone_seconds", 30,
                                  .meaning = "seconds of a live simulation with no stream"},
    [LIMIT_LIVE_IDLE_SECONDS] = {"live_idle_seconds", 600,
                                 .meaning = "seconds of a live simulation with no command"},
};

int64_t limit_value(Limit limit)
{
    return limits[limit].value;
}

const char *limit_name(Limit limit)
{
    return limits[limit].name;
}

LimitWords limit_words(Limit limit)
{
    LimitWords words;
    snprintf(words.text, sizeof words.text, "the limit %s is %lld %s", limits[limit].name,
             (long long)limits[limit].value, limits[limit].meaning);
    return words;
}

bool limit_passes(Limit limit)
{
    return limits[limit].passes;
}

/* Only memory can be as large as a machine's. */
static long long most_of(Limit limit)
{
    return limit == LIMIT_WORK_BYTES || limit == LIMIT_MEMORY_BYTES ? 1LL << 50 : INT32_MAX;
}

static bool set_one(const char *setting, size_t length)
{
    for (Limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++) {
        const size_t name_length = strlen(limits[limit].name);
        if (strncmp(setting, limits[limit].name, name_length) != 0 || setting[name_length] != '=')
            continue;
        char *end;
        const long long value = strtoll(setting + name_length + 1, &end, 10);
        if (end != setting + length || value < 1 || value > most_of(limit))
            return false;
        limits[limit].value = value;
        return true;
    }
    return false;
}

bool limits_set(const char *settings)
{
    while (*settings) {
        const size_t length = strcspn(settings, ",");
        if (!set_one(settings, length)) {
            fprintf(stderr,
                    "spar: \"%.*s\" is not NAME=NUMBER, with a number from 1 that the limit can "
                    "hold. The limits are:\n",
                    (int)length, settings);
            for (Limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
                fprintf(stderr, "  %-18s %10lld %s\n", limits[limit].name,
                        (long long)limits[limit].value, limits[limit].meaning);
            return false;
        }
        settings += length + (settings[length] == ',');
    }
    /* Work between the two would be told for ever to try again. */
    const bool fits = limit_value(LIMIT_WORK_BYTES) < limit_value(LIMIT_MEMORY_BYTES);
    if (!fits)
        fprintf(
            stderr, "spar: work_bytes is %lld, and must be less than memory_bytes, which is %lld\n",
            (long long)limit_value(LIMIT_WORK_BYTES), (long long)limit_value(LIMIT_MEMORY_BYTES));
    return fits;
}
