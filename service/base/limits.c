#include "service/base/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
    const char *name;
    int64_t value;
    const char *meaning;
} limits[LIMIT_COUNT] = {
    [LIMIT_BODY_BYTES] = {"body_bytes", 32 << 20, "bytes in a request's body"},
    [LIMIT_TRANSIT_BYTES] = {"transit_bytes", 512 << 20,
                             "bytes in all the requests and replies under way"},
    [LIMIT_CONNECTIONS] = {"connections", 4000, "open connections"},
    [LIMIT_STALL_SECONDS] = {"stall_seconds", 120, "seconds for which a client may stall"},
    [LIMIT_QUEUE] = {"queue", 256, "requests that wait for a processor"},
    [LIMIT_WORK_SECONDS] = {"work_seconds", 30, "seconds of processor time for one request"},
    [LIMIT_EVENTS] = {"events", 1000000, "events in a stored simulation"},
    [LIMIT_PREVIEW_BYTES] = {"preview_bytes", 64 << 20, "bytes of ticks in a preview"},
    [LIMIT_SIMULATIONS] = {"simulations", 1000000, "stored simulations"},
    [LIMIT_STUDIES] = {"studies", 100, "studies that are queued or running"},
    [LIMIT_STREAMS] = {"streams", 1000, "open WebSockets"},
    [LIMIT_LIVE_SIMULATIONS] = {"live_simulations", 64, "live simulations at once"},
    [LIMIT_LIVE_INPUTS] = {"live_inputs", 100000, "inputs to one live simulation"},
    [LIMIT_LIVE_ALONE_SECONDS] = {"live_alone_seconds", 30,
                                  "seconds of a live simulation with no stream"},
    [LIMIT_LIVE_IDLE_SECONDS] = {"live_idle_seconds", 600,
                                 "seconds of a live simulation with no command"},
};

int64_t limit_value(Limit limit)
{
    return limits[limit].value;
}

const char *limit_name(Limit limit)
{
    return limits[limit].name;
}

const char *limit_meaning(Limit limit)
{
    return limits[limit].meaning;
}

static bool set_one(const char *setting, size_t length)
{
    for (Limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++) {
        const size_t name_length = strlen(limits[limit].name);
        if (strncmp(setting, limits[limit].name, name_length) != 0 || setting[name_length] != '=')
            continue;
        char *end;
        const long long value = strtoll(setting + name_length + 1, &end, 10);
        if (end != setting + length || value < 1 || value > INT32_MAX)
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
            fprintf(stderr, "spar: \"%.*s\" is not NAME=NUMBER, from 1 to %d. The limits are:\n",
                    (int)length, settings, INT32_MAX);
            for (Limit limit = LIMIT_NONE + 1; limit < LIMIT_COUNT; limit++)
                fprintf(stderr, "  %-18s %10lld %s\n", limits[limit].name,
                        (long long)limits[limit].value, limits[limit].meaning);
            return false;
        }
        settings += length + (settings[length] == ',');
    }
    return true;
}
