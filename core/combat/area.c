/* Areas are shapes that stay for a while. They hit when they spawn, on a period, or as actors enter
 * and leave. */
#include "core/combat/combat.h"

void scope_init_area(Scope *scope, World *world, const Area *area)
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
    area->inside = area->holding = NONE;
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

/* A guard must face the area's owner, or the area itself once the owner is dead. */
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
        .from = scope->self->alive ? scope->self->body.pose.position : area->pose.position,
        .centre = shape_centre(&area->shape, &area->pose),
        .heading = area->pose.facing,
        .caused_by = NULL,
        .intended = actor_or_null(world, area->target),
    };
}

/* The area as it stands now. */
static HitSweep sweep_of(const Area *area, const Hit *hit)
{
    return (HitSweep){
        .shape = &area->shape,
        .pose = area->pose,
        .begins = 1,
        .ends = 1,
        .hit = hit,
        .inherited = area->origin.skill ? &area->origin.skill->tags : NULL,
        .centre_height = area->shape.offset.y,
    };
}

bool area_covers(const World *world, const Area *area, const Hit *hit, Actor *actor)
{
    const HitSweep sweep = sweep_of(area, hit);
    Candidate candidate = {.actor = actor};
    return sweep_reaches(world, &sweep, 1, &candidate);
}

static void hit_all_inside(World *world, Area *area, HitOn occasion)
{
    if (!area->def->hit || !(area->def->hit_on & occasion))
        return;
    int32_t victims = 0;
    Scope scope;
    Attack attack = attack_of(world, area, &scope, &victims);
    const HitSweep sweep = sweep_of(area, area->def->hit);
    attack_along(&attack, &sweep);
    area->victims += victims;
}

/* An actor counts as inside once its `enter` hit has landed. An actor that enters while
 * invulnerable is therefore hit when the invulnerability ends. */
static void enter(World *world, Area *area, Attack *attack, const Candidate *victim)
{
    const unsigned hit_on = area->def->hit_on;
    if ((hit_on & HIT_ON_ENTER) && !(area->fresh && (hit_on & HIT_ON_SPAWN))) {
        attack->records = &area->inside;
        attack_hit(attack, victim);
        return;
    }
    HitRecord *record = hit_record_add(world, &area->inside, victim->actor);
    if (record)
        record->landed = true;
}

/* One whose entry has counted toward `max_targets` does not count again as it leaves. */
static void leave(World *world, Area *area, const Attack *attack, Actor *actor)
{
    const HitRecord *record = hit_record_find(world, area->inside, actor);
    if (record && record->landed && (area->def->hit_on & HIT_ON_EXIT)) {
        const Candidate whole = candidate_whole(actor);
        int32_t uncounted = 0;
        Attack parting = *attack;
        parting.records = NULL;
        if (area->def->hit_on & HIT_ON_ENTER)
            parting.victims = &uncounted;
        attack_hit(&parting, &whole);
    }
    hit_record_remove(world, &area->inside, actor);
}

/* One who is in a convex area at both ends of a sweep has been in it throughout. */
static bool stays(const World *world, const HitSweep *sweep, Candidate *victim)
{
    const Vec lag = sweep_lag(world, sweep, 0, victim->actor);
    return shape_is_convex(sweep->shape) &&
           (vec_dot(lag, lag) == 0 || sweep_reaches(world, sweep, 0, victim)) &&
           sweep_reaches(world, sweep, 1, victim);
}

/* Follows one actor over every edge that it crosses during the sweep. */
static void cross(World *world, Area *area, Attack *attack, const HitSweep *sweep,
                  Candidate *victim)
{
    const HitRecord *record = hit_record_find(world, area->inside, victim->actor);
    bool inside = record, waits = record && !record->landed;
    victim->share = 0;
    if (!inside || !stays(world, sweep, victim)) {
        while (sweep_until(world, sweep, !inside, victim)) {
            inside = !inside;
            waits = false;
            if (inside)
                enter(world, area, attack, victim);
            else
                leave(world, area, attack, victim->actor);
            if (victim->share == 1 || (inside && shape_is_convex(sweep->shape) &&
                                       area_covers(world, area, attack->hit, victim->actor)))
                break;
        }
    }
    if (waits)
        enter(world, area, attack, victim);
}

static bool concerns(const Attack *attack, const Actor *other)
{
    return other->alive && side_includes(attack->hit->targets, attack->scope->self, other);
}

/* Those inside go first, and then the nearest. Nobody crosses an edge before the area exists. */
static void watch_border(World *world, Area *area)
{
    Scope scope;
    Attack attack = attack_of(world, area, &scope, &area->victims);
    HitSweep sweep = sweep_of(area, area->def->hit);
    if (!area->fresh) {
        const Actor *anchor = actor_or_null(world, area->anchor);
        sweep.begins = 0;
        if (anchor && anchor->alive)
            sweep.stride = actor_stride(world, anchor);
    }
    Candidate *found = candidates_take(world);
    int32_t count = 0;
    world->now.polling = true;
    for (int32_t at = area->inside; at != NONE; at = world->hit_records[at].next) {
        const HitRecord *record = &world->hit_records[at];
        found[count].actor = actor_at(world, record->victim);
        if (!concerns(&attack, found[count].actor) ||
            (record->landed && stays(world, &sweep, &found[count])))
            continue;
        const double rank = sweep_rank(world, &sweep, found[count].actor);
        found[count++].rank = record->landed ? -1 / (1 + rank) : rank;
    }
    const ActorSpan near = sweep_near(world, &sweep, scope.self);
    FOR_NEAR (near, other) {
        if (!concerns(&attack, other) || hit_record_find(world, area->inside, other))
            continue;
        found[count] = (Candidate){.actor = other};
        if (sweep_until(world, &sweep, true, &found[count]))
            found[count++].rank = sweep_rank(world, &sweep, other);
    }
    candidates_sort(world, found, count);
    for (int32_t i = 0; i < count; i++)
        cross(world, area, &attack, &sweep, &found[i]);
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
        if (area->fresh || world->now.step == STEP_FLIGHTS) {
            world_spend(world, 1);
            advance(world, area);
            if (area->def->aura)
                aura_watch(world, area);
        }
        if (area->ended)
            continue;
        world->agenda.areas = tick_min(world->agenda.areas, tick_min(area->next_pulse, area->ends));
        world->agenda.areas_poll |= area->anchor != NONE || area->def->aura ||
                                    (area->def->hit_on & (HIT_ON_ENTER | HIT_ON_EXIT));
    }
    /* One who steps from one aura into another keeps the buff, so every aura looks first. */
    for (int32_t i = 0; i < count; i++)
        if (world->areas[i].holding != NONE)
            aura_let_go(world, &world->areas[i]);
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
        if (area->def->hit)
            tally_attack(world, actor_at(world, area->owner), area->origin.source, area->victims,
                         area->evaded);
        report(world, area, EVENT_AREA_END);
        if (world->events)
            area_keep_for_view(world, area);
    }
    world->area_count = kept;
}
