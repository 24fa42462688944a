#include "core/input/policy.h"

#include "core/input/navigation.h"

/* This is wider than the rounding within which two distances count as equal. */
#define THRESHOLD_MARGIN 1e-5

/* In metres: the room that a strafe needs to go on, and to begin. */
#define STRAFE_ROOM 0.313
#define STRAFE_ROOM_TO_BEGIN 1.513

enum { LOOKS_A_SECOND = 10 };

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
    return plays(world, actor) && awake(world, actor) &&
           (every == 1 || player_next_thought(actor, world->tick) == world->tick ||
            actor->controller.navigation.between_thoughts);
}

Tick policy_due(const World *world, const Actor *actor)
{
    if (!plays(world, actor) || !awake(world, actor))
        return TICK_NEVER;
    const Tick every = actor->controller.player->think_every, next = actor_next_tick(world, actor);
    return every == 1 || actor->controller.navigation.between_thoughts
               ? next
               : player_next_thought(actor, next);
}

/* A thought that comes late still goes by what was seen for its usual tick. */
static inline Tick policy_delay(World *world, const Actor *actor)
{
    const Player *player = actor->controller.player;
    if (!player->press_spread)
        return player->reaction_time;
    world->fight.drew_luck = true;
    return player->reaction_time ? player->reaction_time + world->tick % player->think_every : 0;
}

/* The stick and the guard that a thought chooses. */
typedef struct PolicyIntent {
    Steering steering;
    bool steers, guards;
    bool reviews, navigates; /* The way is looked at again later, or on every tick. */
    bool uncacheable;        /* The next thought may differ for a cause that PolicyCache misses. */
} PolicyIntent;

/* A policy with a reaction time casts only if the cast both seems possible to it and really is. */
static bool can_cast(Scope *scope, const Skill *skill, Decision *decision, PolicyIntent *intent)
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

/* This is kept out of line, since most arenas have nothing to hide behind. */
__attribute__((noinline)) static bool is_hidden(Scope *scope, const PolicyEntry *entry,
                                                const Actor *target)
{
    scope->delay = policy_delay(scope->world, scope->self);
    const Body *body = &scope->self->body;
    if (entry->goes_ahead && navigation_leads_aside(scope->world, scope->self, target))
        return true;
    if (!entry->shot)
        return (entry->swing && body->grounded &&
                scope_is_out_of_level(scope, target, entry->swing)) ||
               !scope_sees(scope, target);
    const ProjectileDef *shot = entry->shot->projectile;
    const bool even = expr_constant(&shot->radius) && !expr_given(&shot->end_radius);
    const double height = entry->shot->offset.y;
    const double radius = expr_constant(&shot->radius) ? shot->radius.value : 0;
    return (shot->path == PATH_LINE && even && body->rise <= 0 &&
            scope_is_out_of_level(scope, target,
                                  &(Shape){.offset.y = height, .rounding = radius})) ||
           !scope_has_shot(scope, target, height, radius);
}

static Tick look_ticks(const World *world)
{
    return (world->pack->tick_rate + LOOKS_A_SECOND - 1) / LOOKS_A_SECOND;
}

/* One who has found its target hidden does not look again on every tick. */
static bool waits_to_look(const World *world, const Controller *controller)
{
    const Tick look_on = controller->navigation.look_on;
    return world->tick < look_on && look_on - world->tick < look_ticks(world);
}

static bool try_cast(Scope *scope, const PolicyEntry *entry, Decision *decision,
                     PolicyIntent *intent)
{
    const World *world = scope->world;
    Controller *controller = &scope->self->controller;
    if (!waits_to_look(world, controller) || !entry->needs_sight) {
        if (!can_cast(scope, entry->skill, decision, intent))
            return false;
        if (!world->match->terrain.solid_count || !entry->needs_sight || !decision->cast.target ||
            !is_hidden(scope, entry, decision->cast.target))
            return true;
        decision->cast.skill = NULL;
        controller->navigation.look_on = world->tick + look_ticks(world);
        intent->uncacheable = true;
    }
    controller->cache.until = tick_min(controller->cache.until, controller->navigation.look_on);
    return false;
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
    intent->steers = scope_direction(scope, entry->direction, &intent->steering.heading) &&
                     (entry->action == POLICY_CAST ? try_cast(scope, entry, decision, intent)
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

static bool finds_path(const Actor *actor, const PolicyEntry *entry)
{
    return entry_finds_path(entry, actor->character->facing == FACING_TARGET);
}

static bool has_room_to_strafe(const Scope *scope, Direction direction, Heading tangent,
                               double room)
{
    const Actor *actor = scope->self;
    const double until_next_thought =
        navigation_stride(scope->world, actor) * actor->controller.player->think_every;
    return navigation_has_room(scope->world, actor, along_chord(scope, direction, tangent),
                               until_next_thought + room);
}

/* One that a wall has turned back goes on the other way for as long as it can. */
static bool try_strafe(const Scope *scope, const PolicyEntry *entry, Heading *heading)
{
    Controller *controller = &scope->self->controller;
    Navigation *navigation = &controller->navigation;
    const Heading tangent = *heading;
    *heading = along_chord(scope, entry->direction, tangent);
    if (!entry->finds_path || !scope->world->match->paths ||
        !(controller->player->skips_ticks || may_cast_or_walk(scope->world, scope->self)))
        return true;
    const PolicyEntry *last =
        controller->policy_entry == NONE
            ? NULL
            : &controller->player->policy->entries.items[controller->policy_entry];
    const int32_t side = entry->direction == DIRECTION_STRAFE_LEFT ? -1 : 1;
    if (navigation->walled_side == side && last && last->action == POLICY_MOVE &&
        last->direction >= DIRECTION_STRAFE_LEFT && last->direction != entry->direction &&
        has_room_to_strafe(scope, last->direction, heading_reversed(tangent), STRAFE_ROOM))
        return false;
    const bool has_room = has_room_to_strafe(scope, entry->direction, tangent,
                                             last == entry ? STRAFE_ROOM : STRAFE_ROOM_TO_BEGIN);
    if (!has_room || navigation->walled_side == side)
        navigation->walled_side = has_room ? 0 : side;
    return has_room;
}

static bool navigate(const Scope *scope, const PolicyEntry *entry, bool has_direction,
                     PolicyIntent *intent)
{
    World *world = scope->world;
    Actor *actor = scope->self;
    const Player *player = actor->controller.player;
    const bool to_point = entry->direction == DIRECTION_AIM && (entry->aim || actor->input.aiming);
    /* A thought that the policy could have slept through must leave no trace. */
    if (!finds_path(actor, entry) || (!to_point && !scope->target) ||
        !(player->skips_ticks || may_cast_or_walk(world, actor)))
        return has_direction;
    const Errand errand = {to_point                                         ? ERRAND_POINT
                           : entry->direction == DIRECTION_AWAY_FROM_TARGET ? ERRAND_FLEE
                                                                            : ERRAND_CHASE,
                           index_or_none(scope->target),
                           to_point ? scope_aim(scope) : scope_position_of(scope, scope->target),
                           (int32_t)(entry - player->policy->entries.items)};
    Steering steering = {intent->steering.heading, has_direction};
    if (navigation_has_given_up(world, actor, errand.entry))
        return false;
    if (!navigation_steer(world, actor, &errand, &steering)) {
        navigation_give_up(world, actor, &errand);
        return false;
    }
    intent->steering = steering;
    intent->reviews = world->match->paths;
    intent->navigates = !navigation_is_plain(world, actor);
    if (player->imperfect)
        actor->controller.navigation.errand = errand;
    return true;
}

static bool try_move(const Scope *scope, const PolicyEntry *entry, PolicyIntent *intent)
{
    const bool has_direction = scope_direction(scope, entry->direction, &intent->steering.heading);
    if (entry->direction >= DIRECTION_STRAFE_LEFT)
        return has_direction && try_strafe(scope, entry, &intent->steering.heading);
    return navigation_needed(scope->world, scope->self)
               ? navigate(scope, entry, has_direction, intent)
               : has_direction;
}

static bool carry_out(Scope *scope, const PolicyEntry *entry, Decision *decision,
                      PolicyIntent *intent)
{
    Actor *actor = scope->self;
    if (entry->holds_stick)
        return try_with_stick(scope, entry, decision, intent);
    switch (entry->action) {
    case POLICY_CAST:
        return try_cast(scope, entry, decision, intent);
    case POLICY_PRESS:
        return try_press(scope, entry->button, decision);
    case POLICY_RELEASE:
        if (!(actor->input.wanted.held & bit(entry->button)))
            return false;
        actor->input.wanted.held &= ~bit(entry->button);
        return actor->input.controls_changed = true;
    case POLICY_MOVE:
        intent->steers =
            !(actor->status.crowd_control & CONTROL_ROOT) && try_move(scope, entry, intent);
        intent->uncacheable |= !intent->steers;
        return intent->steers;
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
    if (free)
        return true;
    intent->uncacheable = true;
    return !cast_readiness(scope->world, actor, skill, false);
}

static double fact_from_afar(ExprScope *scope, const Expr *node)
{
    return node->op == OP_DISTANCE ? NUMBER_MAX : scope_fact(scope, node);
}

/* A target that cannot be attacked from here is not near enough, however near it is. */
__attribute__((noinline)) static bool holds_from_afar(Scope *scope, const PolicyEntry *entry)
{
    Controller *controller = &scope->self->controller;
    if (scope->world->tick >= controller->navigation.look_on)
        return false;
    controller->cache.until = tick_min(controller->cache.until, controller->navigation.look_on);
    scope->expr.fact = fact_from_afar;
    const bool holds = scope_holds(scope, &entry->when);
    scope->expr.fact = scope_fact;
    return holds;
}

static bool try_entry(Scope *scope, const PolicyEntry *entry, Decision *decision,
                      PolicyIntent *intent)
{
    Actor *actor = scope->self, *target = scope->target;
    intent->uncacheable |= !entry->steady;
    actor->controller.cache.reads_target |= entry->reads_target;
    scope->delay = policy_delay(scope->world, actor);
    scope->aim = entry->aim;
    if (entry->select)
        scope->target = select_one(scope, entry->select);
    const bool taken =
        (scope->target || !entry->select) &&
        (scope_holds(scope, &entry->when) || (entry->closes_in && holds_from_afar(scope, entry))) &&
        carry_out(scope, entry, decision, intent);
    scope->target = target;
    scope->delay = 0;
    scope->aim = NULL;
    return taken;
}

static void steer(World *world, Actor *actor, Steering steering)
{
    actor_steer(world, actor, vec_along(steering.heading, steering.tilt), steering.heading);
}

static void apply_intent(World *world, Actor *actor, const PolicyIntent *intent)
{
    if (intent->steers)
        steer(world, actor, intent->steering);
    else if (actor->controller.steers)
        actor_steer(world, actor, actor->input.given_stick,
                    heading_of(actor->input.given_stick, actor->body.pose.facing));
    actor->controller.steers = intent->steers;
    actor->controller.navigation.between_thoughts =
        intent->navigates && actor->controller.player->skips_ticks;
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
        intent->steering = (Steering){actor->input.stick_heading, 1};
        intent->steers = true;
        intent->navigates = false;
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
static void cache_choice(Actor *actor, const Actor *target, int32_t taken,
                         const PolicyIntent *intent)
{
    const PolicyEntry *entries = actor->controller.player->policy->entries.items;
    const double distance =
        vec_length(vec_sub(target->body.pose.position, actor->body.pose.position));
    PolicyCache *cache = &actor->controller.cache;
    if (intent->reviews && !intent->navigates)
        cache->until = tick_min(cache->until, actor->controller.navigation.review_on);
    cache->navigates = intent->navigates;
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

/* Where the walk fails, the thought that follows finds the same, and goes on down its list. */
__attribute__((noinline)) static bool repeat_navigated(World *world, Actor *actor,
                                                       const Actor *target, Heading heading)
{
    PolicyCache *cache = &actor->controller.cache;
    const Errand errand = {cache->pace > 0 ? ERRAND_CHASE : ERRAND_FLEE, target->index,
                           target->body.pose.position, actor->controller.policy_entry};
    Steering steering = {heading, 1};
    if (!navigation_steer(world, actor, &errand, &steering))
        return false;
    if (navigation_is_plain(world, actor))
        cache->until = 0;
    steer(world, actor, steering);
    actor->due.input = world->tick + 1;
    return true;
}

bool policy_repeat_cached(World *world, Actor *actor)
{
    const Actor *target = policy_cached_target(world, actor);
    Heading heading;
    if (!target || !policy_cached_heading(
                       &actor->controller.cache,
                       vec_sub(target->body.pose.position, actor->body.pose.position), &heading))
        return false;
    if (actor->controller.cache.navigates) {
        Heading onward;
        if (!navigation_runs_on(world, actor, &onward))
            return repeat_navigated(world, actor, target, heading);
        heading = onward;
    }
    actor_steer(world, actor, vec_along(heading, 1), heading);
    actor->due.input = world->tick + 1;
    return true;
}

/* Keeping to a way takes no thought, so a slow player neither cuts corners nor walks off a bridge.
 */
static void walk_on(World *world, Actor *actor)
{
    Navigation *navigation = &actor->controller.navigation;
    const Errand errand = navigation->errand;
    if (errand.kind != ERRAND_POINT && !actor_at(world, errand.target)->alive) {
        navigation->between_thoughts = false;
        return;
    }
    const Vec way = vec_sub(errand.place, actor->body.pose.position);
    const bool flees = errand.kind == ERRAND_FLEE;
    Steering steering = {heading_of(way, actor->body.pose.facing),
                         flees || vec_level_length(way) > TOUCH};
    steering.heading = flees ? heading_reversed(steering.heading) : steering.heading;
    const bool walks = navigation_steer(world, actor, &errand, &steering);
    steering.tilt = walks ? steering.tilt : 0;
    steer(world, actor, steering);
    navigation->between_thoughts = walks && !navigation_is_plain(world, actor);
}

void policy_think(Scope *scope, Decision *decision)
{
    Actor *actor = scope->self;
    const Player *player = actor->controller.player;
    const bool preempted = decision->cast.skill || decision->movement != NONE;
    const bool follows = actor->controller.navigation.between_thoughts;
    if (player->skips_ticks &&
        ((follows && player_next_thought(actor, scope->world->tick) != scope->world->tick) ||
         (player->mistake_chance > 0 && player_lapses(scope->world, actor)))) {
        if (follows)
            walk_on(scope->world, actor);
        return;
    }
    PolicyIntent intent = {.steering.tilt = 1,
                           .uncacheable = player->imperfect || preempted ||
                                          actor->skills.run.skill || actor->input.buffered_count ||
                                          actor->input.controls_changed || actor_stunned(actor)};
    actor->controller.cache.until = TICK_NEVER;
    actor->controller.cache.reads_target = false;
    const bool free = actor_free(actor);
    const PolicyEntry *const first = player->policy->entries.items, *entry = first;
    const PolicyEntry *const end = first + player->policy->entries.count;
    const PolicyAction least = preempted ? POLICY_PRESS + 1 : POLICY_CAST;
    while (entry < end &&
           (entry->action < least ||
            (entry->action == POLICY_CAST && !ready_for(scope, entry->skill, free, &intent)) ||
            !try_entry(scope, entry, decision, &intent)))
        entry++;
    const int32_t taken = entry < end ? (int32_t)(entry - first) : NONE;
    entry = entry < end ? entry : NULL;
    const bool casts = decision->cast.skill && !preempted;
    if (casts) {
        decision->cast.cause = CAST_BY_POLICY;
        decision->cast.listed = taken;
    }
    if (actor->controller.holds_stick || (entry && entry->holds_stick))
        hold_stick(scope->world, actor, entry, decision, &intent);
    if (!entry || !keeps_intent(entry))
        apply_intent(scope->world, actor, &intent);
    if (intent.steers && !intent.uncacheable && !stick_is_watched(scope->world, actor))
        cache_choice(actor, scope->target, taken, &intent);
    else
        actor->controller.cache.until = 0;
    /* The count must not depend on whether the policy slept through a thought that did nothing. */
    if ((entry && entry->action != POLICY_MOVE) || may_cast_or_walk(scope->world, actor))
        count_entry(scope->world, actor, taken, casts);
}
