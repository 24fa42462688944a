/* Areas: shapes that stay for a while, and hit on spawning, on a period, or as actors come and go.
 */
#include "core/combat/combat.h"

static void scope_init_area(Scope *scope, World *world, const Area *area)
{
    scope_init(scope, world, actor_at(world, area->owner), actor_or_null(world, area->target));
    scope->origin = area->origin;
    scope->cause = CAUSE_AREA;
    scope->own_triggers = &area->def->triggers;
    scope->place = &area->pose;
    scope->chain = &area->chain;
}

static void report(World *world, const Area *area, EventType type)
{
    Actor *owner = actor_at(world, area->owner);
    world_fold(world, type, owner, 0);
    if (!world->events)
        return;
    Event *event = event_add(world, type, owner, cast_of_origin(&area->origin));
    event->area = (AreaEvent){.area = area->def->id, .instance = area->instance};
    event->position = area->pose.position;
}

static void notify(World *world, const Area *area, TriggerOn on)
{
    if (!area->def->triggers.count)
        return;
    Scope scope;
    scope_init_area(&scope, world, area);
    triggers_notify_own(on, area->def->triggers, &scope);
}

void area_spawn(Scope *scope, const AreaDef *def, Pose pose, const Actor *anchor)
{
    World *world = scope->world;
    if (world->area_count == world->layout.areas) {
        world_warn(world, WARN_AREAS);
        return;
    }
    double sizes[SHAPE_SIZES];
    Area *area = &world->areas[world->area_count++];
    area->def = def;
    area->origin = origin_passed_on(scope);
    area->owner = scope->self->index;
    area->target = index_or_none(scope->target);
    area->instance = ++world->instances;
    area->inside = NONE;
    area->victims = 0;
    area->evaded = false;
    area->started = world->tick;
    area->ends = world->tick + scope_ticks(scope, &def->duration);
    area->period = expr_given(&def->period) ? period_of(scope, &def->period) : 0;
    area->pulses = 0;
    area->next_pulse = area->period > 0 ? pulse_tick(world->tick, area->period, 1) : TICK_NEVER;
    area->fresh = world->now.fresh_areas = true;
    area->ended = false;
    area->pose = pose;
    area->shape = def->shape.constant ? def->shape.fixed : scope_shape(scope, &def->shape, sizes);
    area->anchor = def->follow ? index_or_none(anchor) : NONE;
    if (area->anchor != NONE) {
        const Pose *own = &anchor->body.pose;
        area->attachment.position =
            vec_to_local(vec_sub(pose.position, own->position), own->facing);
        area->attachment.facing =
            heading_of(vec_to_local(vec_along(pose.facing, 1), own->facing), (Heading){0, 1});
    }
    chain_copy(&area->chain, scope->chain);
    report(world, area, EVENT_AREA_START);
    notify(world, area, ON_START);
}

static Strike strike_of(World *world, Area *area, Scope *scope, int32_t *victims)
{
    scope_init_area(scope, world, area);
    return (Strike){
        .scope = scope,
        .hit = area->def->hit,
        .marks = NULL,
        .victims = victims,
        .evaded = &area->evaded,
        .time = world->tick,
        .from = area->pose.position,
        .centre = shape_centre(&area->shape, &area->pose),
        .heading = area->pose.facing,
        .answers = NULL,
        .intended = actor_or_null(world, area->target),
    };
}

static void hit_all_inside(World *world, Area *area, HitOn occasion)
{
    if (!area->def->hit || !(area->def->hit_on & occasion))
        return;
    int32_t victims = 0;
    Scope scope;
    Strike strike = strike_of(world, area, &scope, &victims);
    strike_with_shape(&strike, &area->shape, &area->pose);
    area->victims += victims;
}

static bool is_inside(const Area *area, const Strike *strike, Candidate *candidate)
{
    return hurtbox_touched(strike->scope->world, &area->shape, &area->pose, candidate);
}

static bool concerns(const Strike *strike, const Actor *other)
{
    return other->alive && side_includes(strike->hit->targets, strike->scope->self, other);
}

static void see_out(World *world, Area *area, Strike *strike, Candidate *leaving)
{
    int32_t count = 0;
    for (int32_t mark = area->inside; mark != NONE; mark = world->marks[mark].next) {
        leaving[count] = candidate_whole(actor_at(world, world->marks[mark].victim));
        count +=
            concerns(strike, leaving[count].actor) && !is_inside(area, strike, &leaving[count]);
    }
    candidates_sort(leaving, count);
    for (int32_t i = 0; i < count; i++) {
        if ((area->def->hit_on & HIT_ON_EXIT) &&
            mark_find(world, area->inside, leaving[i].actor)->landed)
            strike_land(strike, &leaving[i]);
        mark_remove(world, &area->inside, leaving[i].actor);
    }
}

/* An actor counts as inside once its `enter` hit has landed, so one that is invulnerable on its way
 * in is hit when that ends. */
static void see_in(World *world, Area *area, Strike *strike, Candidate *entering)
{
    const unsigned hit_on = area->def->hit_on;
    const bool hits_entry = (hit_on & HIT_ON_ENTER) && !(area->fresh && (hit_on & HIT_ON_SPAWN));
    const Near near = actors_near(world, area->pose.position,
                                  area->shape.reach + world->plan->hurtbox_reach + TOUCH);
    int32_t count = 0;
    FOR_NEAR (near, other) {
        const Mark *mark = mark_find(world, area->inside, other);
        entering[count] = candidate_whole(other);
        if (!(mark && mark->landed) && concerns(strike, other) &&
            is_inside(area, strike, &entering[count]))
            entering[count++].rank = vec_distance_squared(other->body.pose.position, strike->from);
    }
    candidates_sort(entering, count);
    strike->marks = &area->inside;
    for (int32_t i = 0; i < count; i++) {
        Mark *mark = hits_entry ? NULL : mark_add(world, &area->inside, entering[i].actor);
        if (mark)
            mark->landed = true;
        else if (hits_entry)
            strike_land(strike, &entering[i]);
    }
}

static void watch_border(World *world, Area *area)
{
    Scope scope;
    Strike strike = strike_of(world, area, &scope, &area->victims);
    Candidate *crossing = candidates_take(world);
    world->now.watchful = true;
    see_out(world, area, &strike, crossing);
    see_in(world, area, &strike, crossing);
    candidates_give_back(world);
}

static void follow(const World *world, Area *area)
{
    const Pose *own = &actor_at(world, area->anchor)->body.pose;
    area->pose.position =
        vec_add(own->position, vec_to_world(area->attachment.position, own->facing));
    area->pose.facing = heading_turned(own->facing, area->attachment.facing);
}

static void advance(World *world, Area *area)
{
    if (area->anchor != NONE) {
        follow(world, area);
        world->now.watchful = true;
    }
    if (area->fresh)
        hit_all_inside(world, area, HIT_ON_SPAWN);
    if (area->def->hit && (area->def->hit_on & (HIT_ON_ENTER | HIT_ON_EXIT)))
        watch_border(world, area);
    area->fresh = false;
    while (area->next_pulse <= world->tick) {
        hit_all_inside(world, area, HIT_ON_PERIOD);
        notify(world, area, ON_PULSE);
        area->next_pulse = pulse_tick(area->started, area->period, ++area->pulses + 1);
    }
    if (area->ends > world->tick)
        return;
    hit_all_inside(world, area, HIT_ON_EXPIRE);
    notify(world, area, ON_END);
    area->ended = world->now.ended_flights = true;
}

void areas_dismiss(World *world, const Actor *owner, const AreaDef *def)
{
    for (Area *area = world->areas; area < world->areas + world->area_count; area++)
        if (area->def == def && area->owner == owner->index && !area->ended)
            world->areas_due = area->ends = world->tick;
}

/* After step 6 only new areas act, so that an explosion lands on the tick of its cause. */
void areas_advance(World *world)
{
    const int32_t count = world->area_count;
    world->now.fresh_areas = false;
    world->areas_due = TICK_NEVER;
    world->areas_watch = false;
    for (int32_t i = 0; i < count; i++) {
        Area *area = &world->areas[i];
        if (area->fresh || world->now.step == STEP_FLIGHTS)
            advance(world, area);
        if (area->ended)
            continue;
        world->areas_due = tick_min(world->areas_due, tick_min(area->next_pulse, area->ends));
        world->areas_watch |=
            area->anchor != NONE || (area->def->hit_on & (HIT_ON_ENTER | HIT_ON_EXIT));
    }
}

void areas_tidy(World *world)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < world->area_count; i++) {
        Area *area = &world->areas[i];
        if (!area->ended) {
            if (kept++ != i)
                world->areas[kept - 1] = *area;
            continue;
        }
        marks_clear(world, &area->inside);
        tally_of(world, actor_at(world, area->owner))->sources[area->origin.source].whiffs +=
            area->def->hit && !area->victims && !area->evaded;
        report(world, area, EVENT_AREA_END);
        if (world->events)
            area_keep_for_view(world, area);
    }
    world->area_count = kept;
}
