/* An actor's entry into the fight, for which every system resets its own part of the actor. */
#include "core/combat/combat.h"

static void identify(World *world, Actor *actor, const ActorDef *def, const Actor *summoner)
{
    actor->index = actor->owner =
        (int32_t)(((char *)actor - (char *)world->actors) / (ptrdiff_t)world->layout.actor_size);
    actor->team = def->team;
    actor->character = def->character;
    actor->alive = true;
    actor->fighter = !def->character->object;
    actor->serial = 0;
    if (!summoner) {
        actor->key = hash_text(hash_scramble(world->seed + HASH_GOLDEN), def->id);
        return;
    }
    Actor *owner = actor_at(world, summoner->owner);
    actor->owner = owner->index;
    actor->serial = ++owner->combat.summons;
    actor->key = hash_scramble(hash_add(owner->key, (uint64_t)actor->serial));
}

static void schedule_reset(Actor *actor)
{
    actor->due = (DueTicks){.timers = TICK_NEVER, .clock = TICK_NEVER};
    actor->needs_cleanup = false;
    actor->attacks = 0;
    actor->changes = 0;
}

static void combat_reset(Actor *actor)
{
    actor->combat = (CombatState){
        .buffs = NONE, .expires = TICK_NEVER, .heaviest_step = NONE, .thrown.records = NONE};
}

void actor_spawn(World *world, Actor *actor, const ActorDef *def, Actor *summoner)
{
    identify(world, actor, def, summoner);
    schedule_reset(actor);
    luck_reset(world, actor);
    triggers_reset(world, actor);
    status_reset(actor);
    body_reset(world, actor, (Pose){def->position, heading_from_yaw(def->yaw)});
    skills_reset(world, actor);
    input_reset(actor, summoner ? &def->character->player : &def->player);
    combat_reset(actor);

    Scope scope;
    scope_init(&scope, world, actor, NULL);
    scope.source = summoner ? summoner : actor;
    attributes_reset(&scope);
    resources_reset(&scope);
    body_place(world, actor);
    actor_wake_input(world, actor);
}
