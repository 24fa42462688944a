#include "core/policy/policy.h"

#include "core/combat/combat.h"
#include "core/motion/motion.h"

/* Wider than the noise within which two distances count as equal. */
#define THRESHOLD_MARGIN 1e-5
#define MISTAKE_STREAM UINT64_C(0x6d697374616b65)

static inline bool may_cast_or_walk(const World *world, const Actor *actor)
{
    const Skill *skill = actor->run.skill;
    if (actor_stunned(actor))
        return false;
    return !skill || skill->schedule->yields ||
           (skill->schedule->links && links_open(world, actor));
}

/* A policy that only casts and walks has nothing to say while its actor can do neither. */
static inline bool awake(const World *world, const Actor *actor)
{
    return actor->player->restless || (world->flags & WORLD_EXHAUSTIVE) ||
           may_cast_or_walk(world, actor);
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
    Heading heading;
    bool steers, guards;
    bool unsure; /* The next thought may differ for no cause that a Conviction watches. */
} Stance;

/* It must both seem possible, as the policy sees things, and be possible. */
static bool try_cast(Scope *scope, const Skill *skill, Decision *decision, Stance *stance)
{
    if (!scope->lag) {
        const CastRefusal refusal = cast_consider(scope, skill, &decision->cast);
        stance->unsure |= refusal == REFUSAL_COST;
        return !refusal;
    }
    if (cast_consider(scope, skill, NULL))
        return false;
    const Vec seen_aim = scope_aim(scope);
    scope->aim = &seen_aim;
    scope->lag = 0;
    const CastRefusal refusal = cast_consider(scope, skill, &decision->cast);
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
    switch (entry->action) {
    case POLICY_CAST:
        return try_cast(scope, entry->skill, decision, stance);
    case POLICY_PRESS:
        return try_press(scope, entry->button, decision);
    case POLICY_RELEASE:
        if (!(actor->wanted.held & bit(entry->button)))
            return false;
        actor->wanted.held &= ~bit(entry->button);
        return actor->controls_changed = true;
    case POLICY_MOVE:
        if ((actor->control & CONTROL_ROOT) ||
            !scope_direction(scope, entry->direction, &stance->heading)) {
            stance->unsure = true;
            return false;
        }
        return stance->steers = true;
    case POLICY_GUARD:
        stance->guards = entry->guard;
        actor->policy_guards = true;
        return true;
    }
    return false;
}

/* Nothing of its own but a cooldown could refuse it a cast. */
static bool actor_free(const Actor *actor)
{
    return !actor->run.skill && !actor->hindrance &&
           !(actor->control & (CONTROL_STUN | CONTROL_SILENCE)) && !body_committed(&actor->body);
}

static bool ready_for(const Scope *scope, const Skill *skill, bool free, Stance *stance)
{
    Actor *actor = scope->self;
    if (!cooldown_ready(scope->world, actor, skill)) {
        actor->conviction.until =
            tick_min(actor->conviction.until, cooldown_of(scope->world, actor, skill)->due);
        return false;
    }
    stance->unsure |= !free;
    return free || !cast_readiness(scope->world, actor, skill, false);
}

static bool try_entry(Scope *scope, const PolicyEntry *entry, bool careless, Decision *decision,
                      Stance *stance)
{
    Actor *actor = scope->self, *target = scope->target;
    stance->unsure |= !entry->steady;
    actor->conviction.reads_target |= entry->reads_target;
    scope->lag = actor->player->reaction_time;
    scope->aim = entry->aim;
    if (entry->select)
        scope->target = select_one(scope, entry->select);
    const bool taken = (scope->target || !entry->select) &&
                       (careless || scope_holds(scope, &entry->when)) &&
                       carry_out(scope, entry, decision, stance);
    scope->target = target;
    scope->lag = 0;
    scope->aim = NULL;
    return taken;
}

static void stand(World *world, Actor *actor, const Stance *stance)
{
    if (stance->steers)
        actor_steer(world, actor, vec_along(stance->heading, 1), stance->heading);
    else if (actor->policy_steers)
        actor_steer(world, actor, actor->input_stick,
                    heading_of(actor->input_stick, stance->heading));
    actor->policy_steers = stance->steers;
    if (actor->policy_guards && actor->wanted.guard != stance->guards) {
        actor->wanted.guard = stance->guards;
        actor->controls_changed = true;
    }
    actor->policy_guards = stance->guards;
}

/* A jump, a sprint or a crouch is made with the stick and the guard as they are. */
static bool keeps_stance(const PolicyEntry *entry)
{
    return (entry->action == POLICY_PRESS || entry->action == POLICY_RELEASE) &&
           entry->button < BUTTON_BUILT_IN_COUNT;
}

static void count_entry(const World *world, Actor *actor, int32_t entry, bool cast)
{
    const bool goes_on = entry == actor->policy_entry && !cast;
    if (entry != NONE && !goes_on && actor->owner == actor->index)
        tally_of(world, actor)->policy_entries[entry]++;
    actor->policy_entry = entry;
}

/* After a thought that chose to walk: the distances between which it would choose the same. */
static void grow_sure(Actor *actor, const Actor *target, int32_t taken)
{
    const PolicyEntry *entries = actor->player->policy->entries.items;
    const double distance =
        vec_length(vec_sub(target->body.pose.position, actor->body.pose.position));
    Conviction *conviction = &actor->conviction;
    conviction->target = target->index;
    conviction->own_changes = actor->changes;
    conviction->target_changes = target->changes;
    conviction->pace = entries[taken].direction == DIRECTION_TOWARD_TARGET ? 1 : -1;
    conviction->nearest = 0;
    conviction->farthest = INFINITY;
    for (const PolicyEntry *entry = entries; entry <= &entries[taken]; entry++) {
        for (int32_t i = 0; i < entry->threshold_count; i++) {
            const double threshold = entry->thresholds[i];
            if (threshold < distance + THRESHOLD_MARGIN && threshold > conviction->nearest)
                conviction->nearest = threshold;
            if (threshold > distance - THRESHOLD_MARGIN && threshold < conviction->farthest)
                conviction->farthest = threshold;
        }
    }
    conviction->nearest += THRESHOLD_MARGIN;
    conviction->farthest -= THRESHOLD_MARGIN;
}

const Actor *policy_sure_of(World *world, Actor *actor)
{
    const Conviction *conviction = &actor->conviction;
    if (world->tick >= conviction->until || actor->changes != conviction->own_changes)
        return NULL;
    const Actor *target = actor_target(world, actor);
    const bool same = target && target->index == conviction->target &&
                      (!conviction->reads_target || target->changes == conviction->target_changes);
    return same ? target : NULL;
}

bool policy_goes_on(World *world, Actor *actor)
{
    const Actor *target = policy_sure_of(world, actor);
    Heading heading;
    if (!target || !conviction_heading(
                       &actor->conviction,
                       vec_sub(target->body.pose.position, actor->body.pose.position), &heading))
        return false;
    actor_steer(world, actor, vec_along(heading, 1), heading);
    actor->due.input = world->tick + 1;
    return true;
}

void policy_think(Scope *scope, Decision *decision)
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
        scope->world->drew_luck = true;
        careless = hash_share(luck) < player->mistake_chance;
        first = careless ? (int32_t)(hash_share(hash_scramble(luck)) * count) : 0;
    }
    Stance stance = {.unsure = player->imperfect || forestalled || actor->run.skill ||
                               actor->request_count || actor->controls_changed ||
                               actor_stunned(actor)};
    actor->conviction.until = TICK_NEVER;
    actor->conviction.reads_target = false;
    const bool free = actor_free(actor);
    for (int32_t i = 0; i < count && taken == NONE; i++) {
        const int32_t index = first + i < count ? first + i : first + i - count;
        const PolicyEntry *entry = &player->policy->entries.items[index];
        if (forestalled && entry->action <= POLICY_PRESS)
            continue;
        if ((entry->action != POLICY_CAST || ready_for(scope, entry->skill, free, &stance)) &&
            try_entry(scope, entry, careless, decision, &stance))
            taken = index;
    }
    const bool casts = decision->cast.skill && !forestalled;
    if (casts) {
        decision->cast.cause = CAST_BY_POLICY;
        decision->cast.listed = taken;
    }
    if (taken == NONE || !keeps_stance(&player->policy->entries.items[taken]))
        stand(scope->world, actor, &stance);
    if (stance.steers && !stance.unsure)
        grow_sure(actor, scope->target, taken);
    else
        actor->conviction.until = 0;
    /* The count must not depend on whether it was awake for a thought that came to nothing. */
    if ((taken != NONE && !stance.steers) || may_cast_or_walk(scope->world, actor))
        count_entry(scope->world, actor, taken, casts);
}
