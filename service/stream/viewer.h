/* One WebSocket on a simulation's stream. */
#pragma once

#include "service/stream/fight.h"
#include "service/stream/pace.h"

typedef struct ViewerOptions {
    Pace pace;
    Tick from;
    bool forecast;
    bool watch; /* It changes nothing for a live simulation. */
} ViewerOptions;

/* Takes over the reference to the fight. */
Channel *viewer_channel(Fight *fight, ViewerOptions options);
