#include "core/learn/safe_spot.h"

/* A poison that it brought along, or a shot already in the air, may take this share of its hp. */
#define SCRATCH_SHARE 0.02

static const Actor *chief_attacker(const World *world, int32_t team)
{
    const Actor *chief = NULL;
    for (int32_t i = 0; i < world->match->actors.count; i++) {
        const Actor *actor = actor_at(world, i);
        if (actor->team == team && actor->controller.kind == CONTROLLER_BOT &&
            actor->combat.damage_dealt > (chief ? chief->combat.damage_dealt : 0))
            chief = actor;
    }
    return chief;
}

static bool stays_unhurt(Tryout *tryout, const Actor *actor)
{
    World *world = tryout->world;
    Match *match = &tryout->roster.match;
    const Amount before = actor->combat.damage_taken;
    for (int32_t i = 0; i < world->actor_count; i++)
        if (actor_at(world, i)->team == actor->team)
            world_set_controller(world, i, CONTROLLER_INPUT, NULL);
    const Tick until = world_ticks(world) + SAFE_SPOT_SECONDS * world->pack->tick_rate;
    match->duration = tick_max(match->duration, until + 1);
    world_run(world, until);
    match->duration = tryout->roster.model->duration;
    return !world_over(world) && actor->alive &&
           amount_value(actor->combat.damage_taken - before) <=
               SCRATCH_SHARE * actor->attributes[ATTRIBUTE_HP];
}

bool safe_spot_find(Tryout *tryout, int32_t team, int32_t runs, SafeSpot *spot)
{
    World *world = tryout->world;
    for (*spot = (SafeSpot){0}; spot->runs < runs; spot->runs++) {
        if (!tryout_run(tryout, spot->runs))
            return false;
        const Actor *actor = chief_attacker(world, team);
        if (!actor)
            continue;
        const Amount half = (actor->combat.damage_dealt + 1) / 2;
        tryout_start(tryout, spot->runs);
        while (!world_over(world) && actor->combat.damage_dealt < half)
            world_advance(world, TICK_NEVER);
        const SafeSpot found = {spot->runs,   1,           spot->runs,
                                actor->index, world->tick, actor->body.pose.position};
        if (!world_over(world) && stays_unhurt(tryout, actor) && spot->safe++ == 0)
            *spot = found;
        if (world_abandoned(world))
            return false;
    }
    return true;
}
