/* An actor's entry into the fight, and whom it is against. */
#include "core/motion/motion.h"
#include "core/world/scope.h"

#include <string.h>

static void set_attributes(Scope *scope, AttributeBases given)
{
    Actor *actor = scope->self;
    for (int32_t i = 0; i < ATTRIBUTE_BUILT_IN_COUNT; i++)
        actor->attributes[i] = built_in_attributes[i].value;
    for (int32_t i = 0; i < given.count; i++)
        actor->attributes[given.items[i].attribute] =
            amount_value(amount_of(scope_number(scope, &given.items[i].value)));
    memcpy(ACTOR_ARRAY(double, scope->world, actor, bases), actor->attributes,
           (size_t)scope->world->pack->attributes.count * sizeof(double));
    actor->hp = amount_of(number_clamp(actor->attributes[ATTRIBUTE_HP], 0, NUMBER_MAX));
    scope->world->now.dying |= actor->hp == 0;
}

static void fill_resources(Scope *scope)
{
    Actor *actor = scope->self;
    resources_refresh(scope->world, actor);
    for (int32_t i = 0; i < actor->character->resources.count; i++) {
        const ResourceDef *def = &actor->character->resources.items[i];
        const double start =
            expr_given(&def->start) ? scope_number(scope, &def->start) : NUMBER_MAX;
        resource_add(scope->world, actor, def->resource, amount_of(start));
    }
}

void actor_enter(World *world, Actor *actor, const ActorDef *def, Actor *summoner)
{
    const int32_t index =
        (int32_t)(((char *)actor - (char *)world->actors) / (ptrdiff_t)world->layout.actor_size);
    /* The input history is empty by its counts, and a window is filled in as it opens. */
    memset(actor, 0, offsetof(Actor, requests));
    memset(actor->attributes, 0, world->layout.windows - offsetof(Actor, attributes));
    actor->index = actor->owner = index;
    actor->team = def->team;
    actor->character = def->character;
    actor->player = summoner ? &def->character->player : &def->player;
    actor->alive = true;
    actor->fighter = !def->character->object;
    if (summoner) {
        Actor *owner = actor_at(world, summoner->owner);
        actor->owner = owner->index;
        actor->serial = ++owner->summons;
        actor->key = hash_scramble(hash_add(owner->key, (uint64_t)actor->serial));
    } else {
        actor->key = hash_text(hash_scramble(world->seed + HASH_GOLDEN), def->id);
    }
    actor->due.timers = actor->due.clock = actor->recharge_due = actor->expires = TICK_NEVER;
    actor->frozen_until = actor->stunned_on = actor->knocked_on = actor->run.moved = NONE;
    actor->buffs = actor->named_target = actor->policy_entry = actor->touching = NONE;
    actor->grab.holder = actor->grab.holding = actor->missile.marks = NONE;
    actor->heaviest_step = NONE;
    actor->state_since = world->tick;

    actor->body.pose = (Pose){def->position, heading_from_yaw(def->yaw)};
    Scope scope;
    scope_init(&scope, world, actor, NULL);
    scope.source = summoner ? summoner : actor;
    set_attributes(&scope, def->attributes);
    fill_resources(&scope);
    body_place(world, actor);
    actor_wake(world, actor);
}

bool actors_opposed(const Actor *actor, const Actor *other)
{
    return actor->team != other->team || actor->team == NONE;
}
