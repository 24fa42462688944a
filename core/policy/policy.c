#include "core/policy/policy.h"

#include "core/combat/combat.h"
#include "core/motion/motion.h"

#define MISTAKE_STREAM UINT64_C(0x6d697374616b65)

/* A policy that only casts and walks has nothing to say while its actor can do neither. */
static bool awake(const World *world, const Actor *actor)
{
    const Player *player = actor->player;
    const Skill *skill = actor->run.skill;
    if (player->policy->restless || player->think_every > 1 || player->mistake_chance > 0 ||
        (world->flags & WORLD_EXHAUSTIVE))
        return true;
    if (actor_stunned(actor))
        return false;
    return !skill || skill->cancelable || skill->layer == LAYER_UPPER || skill->free ||
           links_open(world, actor);
}

static bool plays(const World *world, const Actor *actor)
{
    return actor->player->policy && actor->alive && !(world->flags & WORLD_COASTING);
}

bool policy_thinks(const World *world, const Actor *actor)
{
    const Tick every = actor->player->think_every;
    return plays(world, actor) && awake(world, actor) && (every == 1 || world->tick % every == 0);
}

Tick policy_due(const World *world, const Actor *actor)
{
    if (!plays(world, actor) || !awake(world, actor))
        return TICK_NEVER;
    const Tick every = actor->player->think_every, next = actor_next_tick(world, actor);
    return every == 1 ? next : (next + every - 1) / every * every;
}

/* What a thought leaves standing. */
typedef struct Stance {
    Vec stick;
    bool steers, guards;
} Stance;

/* It must both seem possible, as the policy sees things, and be possible. */
static bool try_cast(Scope *scope, const Skill *skill, Decision *decision)
{
    if (scope->lag && cast_consider(scope, skill, NULL))
        return false;
    const Vec seen_aim = scope_aim(scope);
    if (scope->lag)
        scope->aim = &seen_aim;
    scope->lag = 0;
    const Refusal refusal = cast_consider(scope, skill, &decision->cast);
    scope->aim = NULL;
    return !refusal;
}

/* A button that is held already is pressed anew only if that starts something. */
static bool try_press(Scope *scope, Button button, Decision *decision)
{
    Actor *actor = scope->self;
    const bool held = actor->wanted.held & bit(button);
    if (held && button == BUTTON_JUMP && !actor->body.grounded)
        return false;
    actor->wanted.held |= bit(button);
    scope->lag = 0;
    if (!press_try(scope, press_record(scope->world, actor, button), false, decision).used &&
        held) {
        actor->press_count--;
        return false;
    }
    actor->controls_changed = true;
    return true;
}

static bool carry_out(Scope *scope, const PolicyEntry *entry, Decision *decision, Stance *stance)
{
    Actor *actor = scope->self;
    Heading heading;
    switch (entry->action) {
    case POLICY_CAST:
        return try_cast(scope, entry->skill, decision);
    case POLICY_PRESS:
        return try_press(scope, entry->button, decision);
    case POLICY_RELEASE:
        if (!(actor->wanted.held & bit(entry->button)))
            return false;
        actor->wanted.held &= ~bit(entry->button);
        return actor->controls_changed = true;
    case POLICY_MOVE:
        if ((actor->control & CONTROL_ROOT) || !scope_direction(scope, entry->direction, &heading))
            return false;
        stance->stick = vec_along(heading, 1);
        return stance->steers = true;
    case POLICY_GUARD:
        stance->guards = entry->guard;
        actor->policy_guards = true;
        return true;
    }
    return false;
}

static bool try_entry(const Scope *actor_scope, const PolicyEntry *entry, bool careless,
                      Decision *decision, Stance *stance)
{
    if (entry->action == POLICY_CAST &&
        cast_readiness(actor_scope->world, actor_scope->self, entry->skill, false))
        return false;
    Scope scope = *actor_scope;
    scope.lag = scope.self->player->reaction_time;
    scope.aim = entry->aim;
    if (entry->select && !(scope.target = select_one(&scope, entry->select)))
        return false;
    return (careless || scope_holds(&scope, &entry->when)) &&
           carry_out(&scope, entry, decision, stance);
}

static void stand(World *world, Actor *actor, const Stance *stance)
{
    if (stance->steers || actor->policy_steers)
        actor_steer(world, actor, stance->steers ? stance->stick : actor->input_stick);
    actor->policy_steers = stance->steers;
    if (actor->policy_guards && actor->wanted.guard != stance->guards) {
        actor->wanted.guard = stance->guards;
        actor->controls_changed = true;
    }
    actor->policy_guards = stance->guards;
}

static void count_entry(const World *world, Actor *actor, int32_t entry, bool cast)
{
    const bool goes_on = entry == actor->policy_entry && !cast;
    if (entry != NONE && !goes_on && actor->owner == actor->index)
        tally_of(world, actor)->policy_entries[entry]++;
    actor->policy_entry = entry;
}

void policy_think(const Scope *scope, Decision *decision)
{
    Actor *actor = scope->self;
    const Player *player = actor->player;
    const int32_t count = player->policy->entries.count;
    const bool forestalled = decision->cast.skill || decision->movement != NONE;
    int32_t first = 0, taken = NONE;
    bool careless = false;
    if (player->mistake_chance > 0) {
        const uint64_t luck =
            hash_scramble(hash_add(actor->key, MISTAKE_STREAM) + HASH_GOLDEN * ++actor->thoughts);
        careless = hash_share(luck) < player->mistake_chance;
        first = careless ? (int32_t)(hash_share(hash_scramble(luck)) * count) : 0;
    }
    Stance stance = {0};
    for (int32_t i = 0; i < count && taken == NONE; i++) {
        const int32_t index = first + i < count ? first + i : first + i - count;
        const PolicyEntry *entry = &player->policy->entries.items[index];
        if (forestalled && entry->action <= POLICY_PRESS)
            continue;
        if (try_entry(scope, entry, careless, decision, &stance))
            taken = index;
    }
    const bool casts = decision->cast.skill && !forestalled;
    if (casts) {
        decision->cast.cause = CAST_BY_POLICY;
        decision->cast.listed = taken;
    }
    stand(scope->world, actor, &stance);
    count_entry(scope->world, actor, taken, casts);
}
