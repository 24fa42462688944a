/* A client is one WebSocket on a simulation's stream. */
#pragma once

#include "service/stream/pace.h"
#include "service/stream/playback.h"

typedef struct StreamOptions {
    Pace pace;
    Tick from;
    bool forecast;
    bool watch; /* The client has no effect on a live simulation. */
} StreamOptions;

/* Takes over the reference to the playback. */
Channel *stream_channel(Playback *playback, StreamOptions options);
