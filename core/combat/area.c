/* Areas are shapes that stay for a while. They hit when they spawn, on a period, or as actors enter
 * and leave. */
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
    history_add(world, type, owner, 0);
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
    Area *area = &world->areas[world->area_count++];
    area->def = def;
    area->origin = origin_passed_on(scope);
    area->owner = scope->self->index;
    area->target = index_or_none(scope->target);
    area->instance = ++world->fight.instances;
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
    area->shape =
        def->shape.constant ? def->shape.fixed : scope_shape(scope, &def->shape, area->sizes);
    area->anchor = def->follow ? index_or_none(anchor) : NONE;
    area->attachment = (Pose){0};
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

static Attack attack_of(World *world, Area *area, Scope *scope, int32_t *victims)
{
    scope_init_area(scope, world, area);
    return (Attack){
        .scope = scope,
        .hit = area->def->hit,
        .records = NULL,
        .victims = victims,
        .evaded = &area->evaded,
        .time = world->tick,
        .from = area->pose.position,
        .centre = shape_centre(&area->shape, &area->pose),
        .heading = area->pose.facing,
        .caused_by = NULL,
        .intended = actor_or_null(world, area->target),
    };
}

static void hit_all_inside(World *world, Area *area, HitOn occasion)
{
    if (!area->def->hit || !(area->def->hit_on & occasion))
        return;
    int32_t victims = 0;
    Scope scope;
    Attack attack = attack_of(world, area, &scope, &victims);
    attack_with_shape(&attack, &area->shape, &area->pose);
    area->victims += victims;
}

static bool is_inside(const Area *area, const Attack *attack, Candidate *candidate)
{
    return hurtbox_touched(attack->scope->world, &area->shape, &area->pose, candidate);
}

static bool concerns(const Attack *attack, const Actor *other)
{
    return other->alive && side_includes(attack->hit->targets, attack->scope->self, other);
}

static void find_leaving(World *world, Area *area, Attack *attack, Candidate *leaving)
{
    int32_t count = 0;
    for (int32_t record = area->inside; record != NONE; record = world->hit_records[record].next) {
        leaving[count] = candidate_whole(actor_at(world, world->hit_records[record].victim));
        count +=
            concerns(attack, leaving[count].actor) && !is_inside(area, attack, &leaving[count]);
    }
    candidates_sort(world, leaving, count);
    for (int32_t i = 0; i < count; i++) {
        if ((area->def->hit_on & HIT_ON_EXIT) &&
            hit_record_find(world, area->inside, leaving[i].actor)->landed)
            attack_hit(attack, &leaving[i]);
        hit_record_remove(world, &area->inside, leaving[i].actor);
    }
}

/* An actor counts as inside once its `enter` hit has landed. An actor that enters while
 * invulnerable is therefore hit when the invulnerability ends. */
static void find_entering(World *world, Area *area, Attack *attack, Candidate *entering)
{
    const unsigned hit_on = area->def->hit_on;
    const bool hits_entry = (hit_on & HIT_ON_ENTER) && !(area->fresh && (hit_on & HIT_ON_SPAWN));
    const ActorSpan near = actors_near(world, area->pose.position,
                                       area->shape.reach + world->traits->hurtbox_reach + TOUCH);
    int32_t count = 0;
    FOR_NEAR (near, other) {
        const HitRecord *record = hit_record_find(world, area->inside, other);
        entering[count] = candidate_whole(other);
        if (!(record && record->landed) && concerns(attack, other) &&
            is_inside(area, attack, &entering[count]))
            entering[count++].rank = vec_distance_squared(other->body.pose.position, attack->from);
    }
    candidates_sort(world, entering, count);
    attack->records = &area->inside;
    for (int32_t i = 0; i < count; i++) {
        HitRecord *record =
            hits_entry ? NULL : hit_record_add(world, &area->inside, entering[i].actor);
        if (record)
            record->landed = true;
        else if (hits_entry)
            attack_hit(attack, &entering[i]);
    }
}

static void watch_border(World *world, Area *area)
{
    Scope scope;
    Attack attack = attack_of(world, area, &scope, &area->victims);
    Candidate *crossing = candidates_take(world);
    world->now.polling = true;
    find_leaving(world, area, &attack, crossing);
    find_entering(world, area, &attack, crossing);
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
        world->now.polling = true;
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
            world->agenda.areas = area->ends = world->tick;
}

/* After step 6 only new areas act, so that an explosion lands on the tick of its cause. */
void areas_advance(World *world)
{
    const int32_t count = world->area_count;
    world->now.fresh_areas = false;
    world->agenda.areas = TICK_NEVER;
    world->agenda.areas_poll = false;
    for (int32_t i = 0; i < count; i++) {
        Area *area = &world->areas[i];
        if (area->fresh || world->now.step == STEP_FLIGHTS)
            advance(world, area);
        if (area->ended)
            continue;
        world->agenda.areas = tick_min(world->agenda.areas, tick_min(area->next_pulse, area->ends));
        world->agenda.areas_poll |=
            area->anchor != NONE || (area->def->hit_on & (HIT_ON_ENTER | HIT_ON_EXIT));
    }
}

AreaView area_view(const Area *area)
{
    return (AreaView){area->def, area->owner, area->instance, area->shape, area->pose};
}

static void area_keep_for_view(World *world, const Area *area)
{
    if (world->ended_shape_count < world->layout.entered)
        world->ended_shapes[world->ended_shape_count++] =
            (EndedShape){NONE, .area = area_view(area)};
}

void areas_remove_ended(World *world)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < world->area_count; i++) {
        Area *area = &world->areas[i];
        if (!area->ended) {
            if (kept++ != i)
                world->areas[kept - 1] = *area;
            continue;
        }
        hit_records_clear(world, &area->inside);
        tally_of(world, actor_at(world, area->owner))->sources[area->origin.source].whiffs +=
            area->def->hit && !area->victims && !area->evaded;
        report(world, area, EVENT_AREA_END);
        if (world->events)
            area_keep_for_view(world, area);
    }
    world->area_count = kept;
}
