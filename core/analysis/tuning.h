/* The search for the step, from 0 to `last_step`, at which a win rate meets a goal. Every probe has
 * the same seeds, so that the rates form one curve, which is bisected. */
#pragma once

#include "core/analysis/statistics.h"

#include <stdbool.h>

enum { TUNING_SURVEY = 5, TUNING_PROBES_MAX = 32 };

typedef struct Probe {
    int64_t step;
    Rate rate;
} Probe;

typedef struct Tuning {
    int64_t last_step;
    double goal;
    Probe probes[TUNING_PROBES_MAX];
    int probe_count;
} Tuning;

typedef enum Verdict { VERDICT_REACHED, VERDICT_BEYOND_RANGE, VERDICT_JUMPED_OVER } Verdict;

/* Adds the probes to make next, whose rates the caller fills in before it asks again. Gives how
 * many: none when the search is over. */
int tuning_extend(Tuning *tuning);

/* The probe that came nearest to the goal. */
const Probe *tuning_best(const Tuning *tuning);

Verdict tuning_verdict(const Tuning *tuning);
