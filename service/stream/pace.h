/* A pace is the clock of one stream, or of a live simulation: it says when the next tick is due. */
#pragma once

#include "core/base/number.h"

#include <jansson.h>

#define SPEED_MAX INFINITY
#define SPEED_SLOWEST 0.001

typedef struct Pace {
    double speed; /* A multiple of real time. */
    bool paused;
    Tick steps; /* Ticks that are due at once, paused or not. */
    double due; /* When the next tick is due, by clock_now; 0 for at once. */
} Pace;

/* From a number or "max"; 0 if it is neither. */
double speed_read(const json_t *value);
json_t *speed_json(double speed);

/* Tells whether a tick is due now. If one is due later, it sets `due` to that time. */
bool pace_ready(const Pace *pace, double *due);

/* Schedules the tick after the one that was just played. */
void pace_advance(Pace *pace, int32_t tick_rate);
