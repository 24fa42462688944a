/* A client is one WebSocket on a simulation's stream. */
#pragma once

#include "service/stream/hub.h"
#include "service/stream/pace.h"

struct Playback;

typedef struct StreamOptions {
    Pace pace;
    Tick from;
    bool forecast;
    bool watch; /* The client has no effect on a live simulation. */
} StreamOptions;

/* Takes over the reference to the playback. */
Channel *stream_channel(struct Playback *playback, StreamOptions options);
