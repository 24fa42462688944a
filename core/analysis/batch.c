#include "core/analysis/batch.h"

#include <stdlib.h>
#include <string.h>

bool batch_begin(Batch *batch, const Match *match)
{
    *batch =
        (Batch){.world = world_create(match, 0),
                .actor_outcomes = calloc((size_t)match->actors.count + 1, sizeof(ActorOutcome)),
                .teams = calloc((size_t)match->teams.count + 1, sizeof(TeamHp))};
    return batch->world && batch->actor_outcomes && batch->teams &&
           outcomes_reserve(&batch->outcomes, match->teams.count, 0, match->duration);
}

void batch_free(Batch *batch)
{
    world_free(batch->world);
    outcomes_free(&batch->outcomes);
    free(batch->actor_outcomes);
    free(batch->teams);
}

static void add_outcome(ActorOutcome *outcome, const ActorView *actor)
{
    outcome->damage_taken = counter_add(outcome->damage_taken, actor->damage_taken);
    if (!actor->alive || actor->hp <= 0)
        return;
    outcome->hp_share += actor->hp * HP_SHARE_ONE / actor->max_hp;
    outcome->survivals[(actor->hp * HP_TENTHS - 1) / actor->max_hp]++;
}

static int32_t lead_of(const TeamHp *teams, int32_t count, int32_t winner)
{
    double own = 0, next = 0;
    for (int32_t team = 0; team < count; team++) {
        const double share = teams[team].most > 0 ? teams[team].left / teams[team].most : 0;
        if (team == winner)
            own = share;
        else if (share > next)
            next = share;
    }
    return (int32_t)((own - next) * HP_SHARE_ONE);
}

static FinalStanding add_outcomes(Batch *batch, int32_t winner)
{
    const Match *match = world_match(batch->world);
    FinalStanding standing = {0};
    memset(batch->teams, 0, (size_t)match->teams.count * sizeof(TeamHp));
    for (int32_t i = 0; i < match->actors.count; i++) {
        const ActorView actor = world_actor(batch->world, i);
        add_outcome(&batch->actor_outcomes[i], &actor);
        if (actor.character->object)
            continue;
        standing.anyone_hurt |= actor.damage_taken > 0;
        batch->teams[actor.team].left += (double)actor.hp;
        batch->teams[actor.team].most += (double)actor.max_hp;
    }
    standing.lead = lead_of(batch->teams, match->teams.count, winner);
    return standing;
}

bool batch_run(Batch *batch, uint64_t study_seed, int32_t run, Result *result)
{
    World *world = batch->world;
    const uint64_t seed = run_seed(study_seed, run);
    world_reset(world, seed);
    world_run(world, TICK_NEVER);
    if (world_abandoned(world))
        return false;
    *result = world_result(world);
    if (batch->outcomes.doubts[DOUBT_DIVISION_BY_ZERO].count == 0)
        batch->division_by_zero = result->division_by_zero;
    if (batch->outcomes.doubts[DOUBT_NO_PATH].count == 0)
        batch->lost = result->lost;
    outcomes_add(&batch->outcomes, run, seed, *result, add_outcomes(batch, result->winner));
    return true;
}
