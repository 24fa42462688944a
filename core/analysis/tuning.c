#include "core/analysis/tuning.h"

#include <math.h>
#include <stddef.h>

/* Nearer to the goal than this share of the interval's reach, more halving only chases noise. */
#define CLOSE_ENOUGH 0.125

/* An interval that reaches farther than this holds too many goals to confirm one. */
#define CONFIRMING_ERROR_MAX 0.1

static double miss(const Tuning *tuning, const Probe *probe)
{
    return probe->rate.mean - tuning->shift - tuning->goal;
}

static const Probe *next_above(const Tuning *tuning, const Probe *probe)
{
    const Probe *next = NULL;
    for (const Probe *other = tuning->probes; other < tuning->probes + tuning->probe_count; other++)
        if (!other->calibrates && other->step > probe->step && (!next || other->step < next->step))
            next = other;
    return next;
}

/* The lower of the first two neighbours that lie on either side of the goal, or null. */
static const Probe *crossing(const Tuning *tuning)
{
    const Probe *low = tuning->probes;
    for (const Probe *high; (high = next_above(tuning, low)); low = high)
        if ((miss(tuning, low) < 0) != (miss(tuning, high) < 0))
            return low;
    return NULL;
}

/* Across the whole range, since a win rate need not only rise or only fall. */
static int survey(Tuning *tuning)
{
    const int count =
        tuning->last_step < TUNING_SURVEY ? (int)tuning->last_step + 1 : TUNING_SURVEY;
    for (int i = 1; i < count; i++)
        tuning->probes[i].step = tuning->last_step * i / (count - 1);
    tuning->probe_count = count;
    return count;
}

static int add_probe(Tuning *tuning, int64_t step, bool calibrates)
{
    tuning->probes[tuning->probe_count++] = (Probe){.step = step, .calibrates = calibrates};
    return 1;
}

static bool best_meets_goal(const Tuning *tuning)
{
    return rate_covers(tuning_best(tuning)->rate, tuning->goal + tuning->shift);
}

int tuning_extend(Tuning *tuning)
{
    if (tuning->probe_count == 0)
        return survey(tuning);
    const Probe *last = &tuning->probes[tuning->probe_count - 1];
    if (last->calibrates && !tuning->calibrated) {
        const double shift = (tuning_best(tuning)->rate.mean - last->rate.mean) * CALIBRATION_SIZE /
                             (CALIBRATION_SIZE + 1);
        /* Near 0 or 1 the goal must not be shifted off the scale. */
        tuning->shift = fmax(-tuning->goal / 2, fmin(shift, (1 - tuning->goal) / 2));
        tuning->calibrated = true;
    }
    if (tuning->probe_count == TUNING_PROBES_MAX)
        return 0;
    const Probe *best = tuning_best(tuning);
    const Probe *low = crossing(tuning);
    const int64_t middle = low ? (low->step + next_above(tuning, low)->step) / 2 : 0;
    if (low && middle != low->step &&
        fabs(miss(tuning, best)) > CLOSE_ENOUGH * rate_error(best->rate))
        return add_probe(tuning, middle, false);
    const bool worth_calibrating =
        !tuning->calibrated && rate_error(best->rate) > 0 && best_meets_goal(tuning);
    return worth_calibrating ? add_probe(tuning, best->step, true) : 0;
}

const Probe *tuning_best(const Tuning *tuning)
{
    const Probe *best = tuning->probes;
    for (const Probe *probe = best; probe < tuning->probes + tuning->probe_count; probe++)
        if (!probe->calibrates && fabs(miss(tuning, probe)) <= fabs(miss(tuning, best)))
            best = probe;
    return best;
}

TuningVerdict tuning_verdict(const Tuning *tuning, Rate fresh)
{
    if (rate_covers(fresh, tuning->goal))
        return rate_error(fresh) <= CONFIRMING_ERROR_MAX ? VERDICT_REACHED : VERDICT_TOO_FEW_RUNS;
    /* A goal is out of reach only if both sets of seeds miss it, and on the same side. */
    if (best_meets_goal(tuning) ||
        (fresh.mean < tuning->goal) != (miss(tuning, tuning_best(tuning)) < 0))
        return VERDICT_UNCONFIRMED;
    return crossing(tuning) ? VERDICT_JUMPED_OVER : VERDICT_BEYOND_RANGE;
}
