#include "core/input/policy.h"

#include "core/motion/motion.h"

/* This is wider than the rounding within which two distances count as equal. */
#define THRESHOLD_MARGIN 1e-5
#define MISTAKE_STREAM UINT64_C(0x6d697374616b65)

enum { SPELLS_A_SECOND = 2 };

static inline bool may_cast_or_walk(const World *world, const Actor *actor)
{
    const Skill *skill = actor->skills.run.skill;
    if (actor_stunned(actor))
        return false;
    return !skill || skill->schedule->yields ||
           (skill->schedule->links && links_open(world, actor));
}

/* A policy that only casts and walks sleeps while its actor can do neither. */
static inline bool awake(const World *world, const Actor *actor)
{
    return actor->controller.player->thinks_while_busy || (world->flags & WORLD_EXHAUSTIVE) ||
           may_cast_or_walk(world, actor);
}

static bool plays(const World *world, const Actor *actor)
{
    return actor->controller.kind == CONTROLLER_POLICY && actor->alive &&
           !(world->flags & WORLD_COASTING);
}

bool policy_thinks(const World *world, const Actor *actor)
{
    const Tick every = actor->controller.player->think_every;
    return plays(world, actor) && awake(world, actor) && (every == 1 || world->tick % every == 0);
}

Tick policy_due(const World *world, const Actor *actor)
{
    if (!plays(world, actor) || !awake(world, actor))
        return TICK_NEVER;
    const Tick every = actor->controller.player->think_every, next = actor_next_tick(world, actor);
    return every == 1 ? next : (next + every - 1) / every * every;
}

/* The stick and the guard that a thought chooses. */
typedef struct PolicyIntent {
    Heading heading;
    bool steers, guards;
    bool uncacheable; /* The next thought may differ for a cause that PolicyCache misses. */
} PolicyIntent;

/* A policy with a reaction time casts only if the cast both seems possible to it and really is. */
static bool try_cast(Scope *scope, const Skill *skill, Decision *decision, PolicyIntent *intent)
{
    if (!scope->delay) {
        const CastRefusal refusal = cast_consider(scope, skill, &decision->cast);
        intent->uncacheable |= refusal == REFUSAL_COST;
        return !refusal;
    }
    if (cast_consider(scope, skill, NULL))
        return false;
    const Vec seen_aim = scope_aim(scope);
    scope->aim = &seen_aim;
    scope->delay = 0;
    const CastRefusal refusal = cast_consider(scope, skill, &decision->cast);
    scope->aim = NULL;
    return !refusal;
}

/* A button that is already held is pressed again only if that starts something. */
static bool try_press(Scope *scope, Button button, Decision *decision)
{
    Actor *actor = scope->self;
    const bool held = actor->input.wanted.held & bit(button);
    if (held && button == BUTTON_JUMP && !actor->body.grounded)
        return false;
    actor->input.wanted.held |= bit(button);
    scope->delay = 0;
    if (!press_try(scope, press_record(scope->world, actor, button), false, decision).used &&
        held) {
        actor->input.press_count--;
        return false;
    }
    actor->input.controls_changed = true;
    return true;
}

static bool try_with_stick(Scope *scope, const PolicyEntry *entry, Decision *decision,
                           PolicyIntent *intent)
{
    intent->steers = scope_direction(scope, entry->direction, &intent->heading) &&
                     (entry->action == POLICY_CAST ? try_cast(scope, entry->skill, decision, intent)
                                                   : try_press(scope, entry->button, decision));
    return intent->steers;
}

/* A step along the tangent would widen the circle, and more so the longer it is. */
static Heading along_chord(const Scope *scope, Direction direction, Heading tangent)
{
    const Actor *actor = scope->self;
    const double step = run_speed(actor) * actor->controller.player->think_every *
                        scope->world->traits->tick_seconds;
    const double radius = vec_level_length(
        vec_sub(scope_position_of(scope, scope->target), actor->body.pose.position));
    if (step >= radius)
        return tangent;
    const double inward = step / (2 * radius);
    return heading_turned(tangent, (Heading){direction == DIRECTION_STRAFE_LEFT ? inward : -inward,
                                             sqrt(1 - inward * inward)});
}

static bool carry_out(Scope *scope, const PolicyEntry *entry, Decision *decision,
                      PolicyIntent *intent)
{
    Actor *actor = scope->self;
    if (entry->holds_stick)
        return try_with_stick(scope, entry, decision, intent);
    switch (entry->action) {
    case POLICY_CAST:
        return try_cast(scope, entry->skill, decision, intent);
    case POLICY_PRESS:
        return try_press(scope, entry->button, decision);
    case POLICY_RELEASE:
        if (!(actor->input.wanted.held & bit(entry->button)))
            return false;
        actor->input.wanted.held &= ~bit(entry->button);
        return actor->input.controls_changed = true;
    case POLICY_MOVE:
        if ((actor->status.crowd_control & CONTROL_ROOT) ||
            !scope_direction(scope, entry->direction, &intent->heading)) {
            intent->uncacheable = true;
            return false;
        }
        if (entry->direction >= DIRECTION_STRAFE_LEFT)
            intent->heading = along_chord(scope, entry->direction, intent->heading);
        return intent->steers = true;
    case POLICY_GUARD:
        intent->guards = entry->guard;
        actor->controller.guards = true;
        return true;
    }
    return false;
}

/* Whether only a cooldown could make the actor unready for a cast. */
static bool actor_free(const Actor *actor)
{
    return !actor->skills.run.skill && !actor->status.stuns &&
           !(actor->status.crowd_control & (CONTROL_STUN | CONTROL_SILENCE)) &&
           !body_committed(&actor->body);
}

static bool ready_for(const Scope *scope, const Skill *skill, bool free, PolicyIntent *intent)
{
    Actor *actor = scope->self;
    if (!cooldown_ready(scope->world, actor, skill)) {
        actor->controller.cache.until = tick_min(actor->controller.cache.until,
                                                 cooldown_of(scope->world, actor, skill)->back.due);
        return false;
    }
    intent->uncacheable |= !free;
    return free || !cast_readiness(scope->world, actor, skill, false);
}

static bool try_entry(Scope *scope, const PolicyEntry *entry, Decision *decision,
                      PolicyIntent *intent)
{
    Actor *actor = scope->self, *target = scope->target;
    intent->uncacheable |= !entry->steady;
    actor->controller.cache.reads_target |= entry->reads_target;
    scope->delay = actor->controller.player->reaction_time;
    scope->aim = entry->aim;
    if (entry->select)
        scope->target = select_one(scope, entry->select);
    const bool taken = (scope->target || !entry->select) && scope_holds(scope, &entry->when) &&
                       carry_out(scope, entry, decision, intent);
    scope->target = target;
    scope->delay = 0;
    scope->aim = NULL;
    return taken;
}

static void apply_intent(World *world, Actor *actor, const PolicyIntent *intent)
{
    if (intent->steers)
        actor_steer(world, actor, vec_along(intent->heading, 1), intent->heading);
    else if (actor->controller.steers)
        actor_steer(world, actor, actor->input.given_stick,
                    heading_of(actor->input.given_stick, actor->body.pose.facing));
    actor->controller.steers = intent->steers;
    if (actor->controller.guards && actor->input.wanted.guard != intent->guards) {
        actor->input.wanted.guard = intent->guards;
        actor->input.controls_changed = true;
    }
    actor->controller.guards = intent->guards;
}

/* A jump, a sprint or a crouch leaves the stick and the guard as they are. */
static bool keeps_intent(const PolicyEntry *entry)
{
    return (entry->action == POLICY_PRESS || entry->action == POLICY_RELEASE) &&
           entry->button < BUTTON_BUILT_IN_COUNT && !entry->holds_stick;
}

/* A skill is let go at `free`, where a held stick would cancel it. */
static bool still_needs_stick(const World *world, const Actor *actor, const Decision *decision)
{
    const Skill *skill = actor->skills.run.skill;
    if (decision->cast.skill || decision->movement != NONE)
        return decision->cast.skill && decision->cast.cause == CAST_BY_COMBO;
    if (actor_stunned(actor))
        return false;
    if (skill)
        return !skill->free || run_frame(world, actor) < skill->free;
    return body_committed(&actor->body) ||
           (actor->body.state >= STATE_JUMP && actor->body.state <= STATE_FALL);
}

/* Keeps an entry's `stick` against the entries that follow, until what it began is over. */
static void hold_stick(const World *world, Actor *actor, const PolicyEntry *taken,
                       const Decision *decision, PolicyIntent *intent)
{
    Controller *controller = &actor->controller;
    intent->uncacheable = true;
    if (taken && taken->holds_stick) {
        controller->holds_stick = true;
    } else if (still_needs_stick(world, actor, decision)) {
        intent->heading = actor->input.stick_heading;
        intent->steers = true;
    } else {
        controller->holds_stick = false;
    }
}

static void count_entry(const World *world, Actor *actor, int32_t entry, bool cast)
{
    const bool goes_on = entry == actor->controller.policy_entry && !cast;
    if (entry != NONE && !goes_on && actor->owner == actor->index)
        tally_of(world, actor)->policy_entries[entry]++;
    actor->controller.policy_entry = entry;
}

/* After a thought that chose to walk, finds the distances between which the policy would choose the
 * same. */
static void cache_choice(Actor *actor, const Actor *target, int32_t taken)
{
    const PolicyEntry *entries = actor->controller.player->policy->entries.items;
    const double distance =
        vec_length(vec_sub(target->body.pose.position, actor->body.pose.position));
    PolicyCache *cache = &actor->controller.cache;
    cache->target = target->index;
    cache->own_changes = actor->changes;
    cache->target_changes = target->changes;
    cache->pace = entries[taken].direction == DIRECTION_TOWARD_TARGET ? 1 : -1;
    cache->nearest = 0;
    cache->farthest = INFINITY;
    for (const PolicyEntry *entry = entries; entry <= &entries[taken]; entry++) {
        for (int32_t i = 0; i < entry->threshold_count; i++) {
            const double threshold = entry->thresholds[i];
            if (threshold < distance + THRESHOLD_MARGIN && threshold > cache->nearest)
                cache->nearest = threshold;
            if (threshold > distance - THRESHOLD_MARGIN && threshold < cache->farthest)
                cache->farthest = threshold;
        }
    }
    cache->nearest += THRESHOLD_MARGIN;
    cache->farthest -= THRESHOLD_MARGIN;
}

const Actor *policy_cached_target(World *world, Actor *actor)
{
    const PolicyCache *cache = &actor->controller.cache;
    if (world->tick >= cache->until || actor->changes != cache->own_changes)
        return NULL;
    const Actor *target = actor_target(world, actor);
    const bool same = target && target->index == cache->target &&
                      (!cache->reads_target || target->changes == cache->target_changes);
    return same ? target : NULL;
}

bool policy_repeat_cached(World *world, Actor *actor)
{
    const Actor *target = policy_cached_target(world, actor);
    Heading heading;
    if (!target || !policy_cached_heading(
                       &actor->controller.cache,
                       vec_sub(target->body.pose.position, actor->body.pose.position), &heading))
        return false;
    actor_steer(world, actor, vec_along(heading, 1), heading);
    actor->due.input = world->tick + 1;
    return true;
}

/* A player's time is cut into spells, and in some of them its attention lapses. Which ones follows
 * from the seed and the clock alone, so no rate of thought or of ticks can add to them. */
static bool lapses(World *world, const Actor *actor)
{
    const uint64_t stream = hash_add(actor->key, MISTAKE_STREAM);
    const double spells = (double)world->tick * SPELLS_A_SECOND / world->pack->tick_rate;
    const uint64_t spell = (uint64_t)(spells + hash_share(hash_scramble(stream)));
    world->fight.drew_luck = true;
    return hash_share(hash_scramble(stream + HASH_GOLDEN * (spell + 1))) <
           actor->controller.player->mistake_chance;
}

void policy_think(Scope *scope, Decision *decision)
{
    Actor *actor = scope->self;
    const Player *player = actor->controller.player;
    const int32_t count = player->policy->entries.count;
    const bool preempted = decision->cast.skill || decision->movement != NONE;
    if (player->mistake_chance > 0 && lapses(scope->world, actor))
        return;
    int32_t taken = NONE;
    PolicyIntent intent = {.uncacheable = player->imperfect || preempted ||
                                          actor->skills.run.skill || actor->input.buffered_count ||
                                          actor->input.controls_changed || actor_stunned(actor)};
    actor->controller.cache.until = TICK_NEVER;
    actor->controller.cache.reads_target = false;
    const bool free = actor_free(actor);
    for (int32_t i = 0; i < count && taken == NONE; i++) {
        const PolicyEntry *entry = &player->policy->entries.items[i];
        if (preempted && entry->action <= POLICY_PRESS)
            continue;
        if ((entry->action != POLICY_CAST || ready_for(scope, entry->skill, free, &intent)) &&
            try_entry(scope, entry, decision, &intent))
            taken = i;
    }
    const bool casts = decision->cast.skill && !preempted;
    if (casts) {
        decision->cast.cause = CAST_BY_POLICY;
        decision->cast.listed = taken;
    }
    const PolicyEntry *entry = taken == NONE ? NULL : &player->policy->entries.items[taken];
    if (actor->controller.holds_stick || (entry && entry->holds_stick))
        hold_stick(scope->world, actor, entry, decision, &intent);
    if (!entry || !keeps_intent(entry))
        apply_intent(scope->world, actor, &intent);
    if (intent.steers && !intent.uncacheable && !stick_is_watched(scope->world, actor))
        cache_choice(actor, scope->target, taken);
    else
        actor->controller.cache.until = 0;
    /* The count must not depend on whether the policy slept through a thought that did nothing. */
    if ((entry && entry->action != POLICY_MOVE) || may_cast_or_walk(scope->world, actor))
        count_entry(scope->world, actor, taken, casts);
}
