#include "core/analysis/tuning.h"

#include <math.h>
#include <stddef.h>

/* Nearer to the goal than this share of the interval's reach, more halving only chases noise. */
#define CLOSE_ENOUGH 0.125

static double miss(const Tuning *tuning, const Probe *probe)
{
    return probe->rate.mean - tuning->goal;
}

static const Probe *next_above(const Tuning *tuning, const Probe *probe)
{
    const Probe *next = NULL;
    for (const Probe *other = tuning->probes; other < tuning->probes + tuning->probe_count; other++)
        if (other->step > probe->step && (!next || other->step < next->step))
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

int tuning_extend(Tuning *tuning)
{
    if (tuning->probe_count == 0)
        return survey(tuning);
    const Probe *best = tuning_best(tuning);
    const Probe *low = crossing(tuning);
    if (!low || tuning->probe_count == TUNING_PROBES_MAX ||
        fabs(miss(tuning, best)) <= CLOSE_ENOUGH * rate_error(best->rate))
        return 0;
    const int64_t middle = (low->step + next_above(tuning, low)->step) / 2;
    if (middle == low->step)
        return 0;
    tuning->probes[tuning->probe_count++].step = middle;
    return 1;
}

const Probe *tuning_best(const Tuning *tuning)
{
    const Probe *best = tuning->probes;
    for (int i = 1; i < tuning->probe_count; i++)
        if (fabs(miss(tuning, &tuning->probes[i])) <= fabs(miss(tuning, best)))
            best = &tuning->probes[i];
    return best;
}

Verdict tuning_verdict(const Tuning *tuning)
{
    const Rate best = tuning_best(tuning)->rate;
    if (best.low <= tuning->goal && tuning->goal <= best.high)
        return VERDICT_REACHED;
    return crossing(tuning) ? VERDICT_JUMPED_OVER : VERDICT_BEYOND_RANGE;
}
