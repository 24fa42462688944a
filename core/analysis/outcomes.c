#include "core/analysis/outcomes.h"

#include "core/base/bits.h"
#include "core/base/hash.h"

#include <stdlib.h>
#include <string.h>

enum { CLASSES_PER_DOUBLING = 128 };

uint64_t run_seed(uint64_t study_seed, int64_t run)
{
    return hash_scramble(hash_scramble(study_seed) + HASH_GOLDEN * (uint64_t)(run + 1)) >> 11;
}

static int halvings(Tick ticks)
{
    int count = 0;
    while (ticks >> count >= 2 * CLASSES_PER_DOUBLING)
        count++;
    return count;
}

int32_t length_class(Tick ticks)
{
    const int count = halvings(ticks);
    return count * CLASSES_PER_DOUBLING + (ticks >> count);
}

Tick length_class_width(Tick ticks)
{
    return 1 << halvings(ticks);
}

bool outcomes_reserve(Outcomes *outcomes, int32_t team_count, Tick shortest, Tick longest)
{
    if (!outcomes->wins) {
        outcomes->wins = calloc((size_t)team_count + 1, sizeof(RunGroup));
        outcomes->team_count = team_count;
        outcomes->first_class = length_class(shortest);
    }
    const int32_t first = tick_min(outcomes->first_class, length_class(shortest));
    const int32_t end =
        tick_max(outcomes->first_class + outcomes->class_count, length_class(longest) + 1);
    RunGroup *lengths = outcomes->wins ? calloc((size_t)(end - first), sizeof(RunGroup)) : NULL;
    if (!lengths)
        return false;
    if (outcomes->lengths)
        memcpy(lengths + (outcomes->first_class - first), outcomes->lengths,
               (size_t)outcomes->class_count * sizeof(RunGroup));
    free(outcomes->lengths);
    outcomes->lengths = lengths;
    outcomes->first_class = first;
    outcomes->class_count = end - first;
    return true;
}

void outcomes_free(Outcomes *outcomes)
{
    free(outcomes->wins);
    free(outcomes->lengths);
    *outcomes = (Outcomes){0};
}

static void group_merge(RunGroup *group, RunGroup more)
{
    if (more.count > 0 && (group->count == 0 || more.first.run < group->first.run))
        group->first = more.first;
    group->count += more.count;
}

/* Of runs that are equally long, the one with the lowest number is kept. */
static void note_extremes(Outcomes *outcomes, ExampleRun shortest, ExampleRun longest)
{
    const ExampleRun least = outcomes->shortest;
    const ExampleRun most = outcomes->longest;
    if (outcomes->runs == 0 || shortest.ticks < least.ticks ||
        (shortest.ticks == least.ticks && shortest.run < least.run))
        outcomes->shortest = shortest;
    if (outcomes->runs == 0 || longest.ticks > most.ticks ||
        (longest.ticks == most.ticks && longest.run < most.run))
        outcomes->longest = longest;
}

static RunGroup *length_group(Outcomes *outcomes, Tick ticks)
{
    return &outcomes->lengths[length_class(ticks) - outcomes->first_class];
}

static void note_closest(Outcomes *outcomes, RunGroup win, int32_t lead)
{
    const RunGroup *closest = &outcomes->closest;
    if (win.count > 0 && (closest->count == 0 || lead < outcomes->least_lead ||
                          (lead == outcomes->least_lead && win.first.run < closest->first.run))) {
        outcomes->closest = win;
        outcomes->least_lead = lead;
    }
}

static void note_hash(Outcomes *outcomes, uint64_t hash)
{
    outcomes->varied |= outcomes->runs > 0 && hash != outcomes->hash;
    outcomes->hash = hash;
}

static void note_doubts(Outcomes *outcomes, RunGroup one, Result result, FinalStanding standing)
{
    RunGroup *doubts = outcomes->doubts;
    if (!result.elimination)
        group_merge(&doubts[result.winner == NONE ? DOUBT_TIMEOUT_DRAWN : DOUBT_TIMEOUT_DECIDED],
                    one);
    else if (result.winner == NONE)
        group_merge(&doubts[DOUBT_ALL_FELL], one);
    if (!standing.anyone_hurt)
        group_merge(&doubts[DOUBT_UNHURT], one);
    for (uint64_t warnings = result.warnings; warnings;)
        group_merge(&doubts[DOUBT_FIRST_WARNING + bits_take(&warnings)], one);
}

void outcomes_add(Outcomes *outcomes, int32_t run, uint64_t seed, Result result,
                  FinalStanding standing)
{
    const RunGroup one = {1, {run, result.ticks, result.winner}};
    note_hash(outcomes, result.history);
    note_doubts(outcomes, one, result, standing);
    outcomes->drew_luck |= result.drew_luck;
    note_extremes(outcomes, one.first, one.first);
    outcomes->runs++;
    outcomes->ticks += result.ticks;
    outcomes->digest += hash_scramble(hash_add(hash_scramble(seed), result.history));
    group_merge(length_group(outcomes, result.ticks), one);
    if (result.winner == NONE)
        return;
    group_merge(&outcomes->wins[result.winner], one);
    note_closest(outcomes, one, standing.lead);
}

bool outcomes_merge(Outcomes *outcomes, const Outcomes *more)
{
    if (more->runs == 0)
        return true;
    if (!outcomes_reserve(outcomes, more->team_count, more->shortest.ticks, more->longest.ticks))
        return false;
    note_extremes(outcomes, more->shortest, more->longest);
    note_closest(outcomes, more->closest, more->least_lead);
    note_hash(outcomes, more->hash);
    outcomes->varied |= more->varied;
    outcomes->drew_luck |= more->drew_luck;
    for (Doubt doubt = 0; doubt < DOUBT_COUNT; doubt++)
        group_merge(&outcomes->doubts[doubt], more->doubts[doubt]);
    outcomes->runs += more->runs;
    outcomes->ticks += more->ticks;
    outcomes->digest += more->digest;
    for (int32_t team = 0; team < more->team_count; team++)
        group_merge(&outcomes->wins[team], more->wins[team]);
    for (int32_t i = 0; i < more->class_count; i++)
        if (more->lengths[i].count > 0)
            group_merge(length_group(outcomes, more->lengths[i].first.ticks), more->lengths[i]);
    return true;
}

RunGroup outcomes_draws(const Outcomes *outcomes)
{
    RunGroup draws = outcomes->doubts[DOUBT_ALL_FELL];
    group_merge(&draws, outcomes->doubts[DOUBT_TIMEOUT_DRAWN]);
    return draws;
}

ExampleRun outcomes_quantile(const Outcomes *outcomes, int percent)
{
    int64_t seen = 0;
    for (int32_t i = 0; i < outcomes->class_count; i++) {
        seen += outcomes->lengths[i].count;
        if (seen > 0 && seen * 100 >= outcomes->runs * percent)
            return outcomes->lengths[i].first;
    }
    return outcomes->longest;
}

const ExampleRun *outcomes_upset(const Outcomes *outcomes)
{
    const RunGroup *fewest = NULL;
    int32_t most = 0;
    for (int32_t team = 0; team < outcomes->team_count; team++) {
        const RunGroup *wins = &outcomes->wins[team];
        if (wins->count > 0 && (!fewest || wins->count < fewest->count))
            fewest = wins;
        if (wins->count > most)
            most = wins->count;
    }
    return fewest && fewest->count < most ? &fewest->first : NULL;
}
