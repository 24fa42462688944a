/* The parts of a running service that requests use. */
#pragma once

#include "service/jobs/scheduler.h"
#include "service/stream/playback.h"

typedef struct Service {
    Store *store;
    Hub *hub;
    Feed *feed;
    PlaybackRegistry *playbacks;
    Scheduler *scheduler;
} Service;
