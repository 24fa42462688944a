#include "core/analysis/batch.h"

#include <stdlib.h>

/* Actors times ticks between looks at whether to stop: some milliseconds of work at most. */
enum { ACTOR_TICKS_PER_LOOK = 1 << 16 };

bool batch_begin(Batch *batch, const Pack *pack)
{
    *batch = (Batch){.world = world_create(pack, 0),
                     .fates = calloc((size_t)pack->actors.count + 1, sizeof(Fate))};
    return batch->world && batch->fates &&
           outcomes_reserve(&batch->outcomes, pack->teams.count, 0, pack->duration);
}

void batch_free(Batch *batch)
{
    world_free(batch->world);
    outcomes_free(&batch->outcomes);
    free(batch->fates);
}

static void note_fate(Fate *fate, const ActorView *actor)
{
    fate->damage_taken = counter_add(fate->damage_taken, actor->damage_taken);
    if (!actor->alive || actor->hp <= 0)
        return;
    fate->hp_share += actor->hp * HP_SHARE_ONE / actor->max_hp;
    fate->survivals[(actor->hp * HP_TENTHS - 1) / actor->max_hp]++;
}

bool batch_run(Batch *batch, uint64_t study_seed, int32_t run, Stop stop, Result *result)
{
    World *world = batch->world;
    const int32_t actors = world_pack(world)->actors.count;
    const uint64_t seed = run_seed(study_seed, run);
    world_reset(world, seed);
    while (!world_over(world)) {
        if (stop_wanted(stop))
            return false;
        world_run(world, world_ticks(world) + ACTOR_TICKS_PER_LOOK / (actors + 1));
    }
    *result = world_result(world);
    outcomes_add(&batch->outcomes, run, seed, *result);
    for (int32_t i = 0; i < actors; i++) {
        const ActorView actor = world_actor(world, i);
        note_fate(&batch->fates[i], &actor);
    }
    return true;
}
