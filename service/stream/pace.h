/* When the next tick is due: the clock of one viewer, or of a live simulation. */
#pragma once

#include "core/base/number.h"

#include <jansson.h>

#define SPEED_MAX INFINITY
#define SPEED_SLOWEST 0.001

typedef struct Pace {
    double speed; /* A multiple of real time. */
    bool paused;
    Tick steps; /* Ticks that are due at once, paused or not. */
    double due; /* By clock_now; 0 for at once. */
} Pace;

/* From a number or "max"; 0 if it is neither. */
double speed_read(const json_t *value);
json_t *speed_json(double speed);

/* Whether a tick is due now. If not, and time will bring one, it sets `due`. */
bool pace_ready(const Pace *pace, double *due);

/* Counts a tick as given. */
void pace_advance(Pace *pace, int32_t tick_rate);
