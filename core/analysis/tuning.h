/* Searches for the step, from 0 to `last_step`, at which a win rate meets a goal. Every probe has
 * the same seeds, so the rates form one curve, which is bisected. The luck of those seeds shifts
 * the whole curve. One larger probe on other seeds then measures the shift, and the search goes on
 * with the shift subtracted. */
#pragma once

#include "core/analysis/statistics.h"

enum {
    TUNING_SURVEY = 5,
    TUNING_PROBES_MAX = 32,
    CALIBRATION_SIZE = 4, /* How many times as many runs the probe has as an ordinary one. */
};

typedef struct Probe {
    int64_t step;
    bool calibrates;
    Rate rate;
} Probe;

typedef struct Tuning {
    int64_t last_step;
    double goal;
    double shift; /* How much the search's seeds overstate a rate. */
    bool calibrated;
    Probe probes[TUNING_PROBES_MAX];
    int probe_count;
} Tuning;

typedef enum TuningVerdict {
    VERDICT_REACHED,
    VERDICT_TOO_FEW_RUNS,
    VERDICT_UNCONFIRMED, /* The search met the goal, but the fresh seeds do not. */
    VERDICT_BEYOND_RANGE,
    VERDICT_JUMPED_OVER,
} TuningVerdict;

/* Adds the probes to make next, whose rates the caller fills in before it asks again. Gives how
 * many: none when the search is over. */
int tuning_extend(Tuning *tuning);

/* The probe that came nearest to the goal. */
const Probe *tuning_best(const Tuning *tuning);

/* `fresh` is the rate at the best step on seeds that no probe has used. */
TuningVerdict tuning_verdict(const Tuning *tuning, Rate fresh);
