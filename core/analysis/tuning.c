#include "core/analysis/tuning.h"

#include <math.h>
#include <stddef.h>

/* Nearer to the goal than this share of the interval's reach, more halving only chases noise. */
#define CLOSE_ENOUGH 0.125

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
        tuning->shift = (tuning_best(tuning)->rate.mean - last->rate.mean) * CALIBRATION_SIZE /
                        (CALIBRATION_SIZE + 1);
        tuning->calibrated = true;
    }
    const Probe *best = tuning_best(tuning);
    const Probe *low = crossing(tuning);
    if (!low || tuning->probe_count == TUNING_PROBES_MAX)
        return 0;
    const int64_t middle = (low->step + next_above(tuning, low)->step) / 2;
    if (middle != low->step && fabs(miss(tuning, best)) > CLOSE_ENOUGH * rate_error(best->rate))
        return add_probe(tuning, middle, false);
    return !tuning->calibrated && best_meets_goal(tuning) ? add_probe(tuning, best->step, true) : 0;
}

const Probe *tuning_best(const Tuning *tuning)
{
    const Probe *best = tuning->probes;
    for (const Probe *probe = best; probe < tuning->probes + tuning->probe_count; probe++)
        if (!probe->calibrates && fabs(miss(tuning, probe)) <= fabs(miss(tuning, best)))
            best = probe;
    return best;
}

Verdict tuning_verdict(const Tuning *tuning, Rate fresh)
{
    if (rate_covers(fresh, tuning->goal))
        return VERDICT_REACHED;
    if (!crossing(tuning))
        return VERDICT_BEYOND_RANGE;
    return best_meets_goal(tuning) ? VERDICT_UNCONFIRMED : VERDICT_JUMPED_OVER;
}
