/* A pace is the clock of one stream, or of a live simulation: it says when the next tick is due. */
#pragma once

#include "api/fields/field.h"

#define SPEED_MAX INFINITY

typedef struct Pace {
    double speed; /* A multiple of real time. */
    bool paused;
    Tick steps; /* Ticks that are due at once, paused or not. */
    double due; /* When the next tick is due, by clock_now; 0 for at once. */
} Pace;

/* A speed is a number or "max", which is SPEED_MAX. Its member is a double. */
extern const FieldType FIELD_SPEED;
#define SPEED_ROW(at) "speed", &FIELD_SPEED, at, "A multiple of real time, or `max`."
json_t *speed_json(double speed);

/* Tells whether a tick is due now. If one is due later, it sets `due` to that time. */
bool pace_ready(const Pace *pace, double *due);

/* Schedules the tick after the one that was just played. */
void pace_advance(Pace *pace, int32_t tick_rate);
