/* Resolves deaths. All who die together set off their triggers before any of them is removed. */
#include "core/combat/combat.h"

static const Impact *killing_blow(const World *world, const Actor *actor)
{
    const bool of_this_tick = actor->combat.heaviest_step >= (int64_t)world->tick * STEP_COUNT;
    return of_this_tick && actor->combat.expires > world->tick
               ? &world->impacts[actor->combat.heaviest_blow]
               : NULL;
}

static void announce(World *world, Actor *actor)
{
    const Impact *damage = killing_blow(world, actor);
    history_add(world, EVENT_DEATH, actor, 0);
    if (world->events)
        event_add(world, EVENT_DEATH, actor, NO_CAST)->target =
            damage ? damage->dealer->index : NONE;
    if (damage && actor->fighter && actor->owner == actor->index &&
        actors_opposed(damage->dealer, actor))
        tally_of(world, damage->dealer)->sources[damage->scope.origin.source].kills++;
    Scope cause;
    if (damage)
        cause = damage->scope;
    else
        scope_init(&cause, world, actor, NULL);
    triggers_notify(ON_DEATH, actor, damage ? damage->dealer : NULL, &cause);
    if (damage && damage->dealer != actor)
        triggers_notify(ON_KILL, damage->dealer, actor, &cause);
}

static void die(World *world, Actor *actor)
{
    actor->status.combo_hits = 0;
    run_stop(world, actor, SKILL_INTERRUPTED);
    const Pairing *pairing = actor->body.grab.pairing;
    grabs_release(world, actor);
    actor->body.grab.pairing = pairing; /* The body plays its part to the end. */
    thrown_body_end(world, actor);
    buffs_remove_all(world, actor);
    stuns_set(world, actor, 0);
    hit_records_clear(world, &actor->body.touching);
    actor->body.previous_position = actor->body.pose.position;
    actor->due.timers = TICK_NEVER;
    corpse_let_fall(world, actor);
    world->now.changed = true;
}

int32_t team_left(const World *world)
{
    int32_t team = NONE;
    for (int32_t i = 0; i < world->match->actors.count; i++) {
        const Actor *actor = actor_at(world, i);
        if (actor->fighter && team != NONE && team != actor->team)
            return SEVERAL_TEAMS;
        if (actor->fighter)
            team = actor->team;
    }
    return team;
}

void deaths_resolve(World *world)
{
    while (world->now.dying) {
        world->now.dying = false;
        FOR_ACTORS (world, actor)
            if (actor->alive && actor->hp == 0)
                announce(world, actor);
        /* The dying are all dead before any of their buffs ends and looks for a target. */
        for (int32_t i = 0; i < world->living_count; i++) {
            Actor *actor = world->living[i];
            if (actor->hp == 0) {
                actor->alive = actor->fighter = actor->status.recovering = false;
                actor->combat.died = world->tick;
            }
        }
        for (int32_t i = 0; i < world->living_count; i++)
            if (!world->living[i]->alive)
                die(world, world->living[i]);
        living_refresh(world);
        impacts_resolve(world);
        world->now.decided = world->match->fighting_teams > 1 && team_left(world) != SEVERAL_TEAMS;
    }
}
