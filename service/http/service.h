/* The parts of a running service that requests use. */
#pragma once

#include "service/jobs/scheduler.h"

typedef struct Service {
    Store *store;
    Hub *hub;
    Feed *feed;
    struct PlaybackRegistry *playbacks;
    Scheduler *scheduler;
} Service;
