/* Finds what projectiles meet. flight.c works out their paths. */
#include "core/combat/combat.h"

enum { STRETCHES_PER_TICK_MAX = 4096 };

static void scope_init_projectile(Scope *scope, World *world, const Projectile *projectile)
{
    scope_init(scope, world, actor_at(world, projectile->owner),
               actor_or_null(world, projectile->target));
    scope->origin = projectile->origin;
    scope->cause = CAUSE_PROJECTILE;
    scope->own_triggers = &projectile->def->triggers;
    scope->place = &projectile->pose;
    scope->chain = &projectile->chain;
    scope->travelled = projectile->travelled;
}

static void report(World *world, const Projectile *projectile, EventType type)
{
    Actor *owner = actor_at(world, projectile->owner);
    history_add(world, type, owner, (uint64_t)projectile->victims);
    if (!world->events)
        return;
    Event *event = event_add(world, type, owner, cast_of_origin(&projectile->origin));
    event->position = projectile->pose.position;
    if (type == EVENT_PROJECTILE_START)
        event->projectile_start = (ProjectileStartEvent){.projectile = projectile->def->id,
                                                         .instance = projectile->instance};
    else
        event->projectile_end = (ProjectileEndEvent){.projectile = projectile->def->id,
                                                     .instance = projectile->instance,
                                                     .reason = projectile->end_reason};
}

static void notify(World *world, const Projectile *projectile, TriggerOn on)
{
    if (!projectile->def->triggers.count)
        return;
    Scope scope;
    scope_init_projectile(&scope, world, projectile);
    triggers_notify_own(on, projectile->def->triggers, &scope);
}

void projectile_spawn(Scope *scope, const ProjectileDef *def, Pose pose)
{
    World *world = scope->world;
    if (world->projectile_count == world->layout.projectiles) {
        world_warn(world, WARN_PROJECTILES);
        return;
    }
    Projectile *projectile = &world->projectiles[world->projectile_count++];
    projectile->def = def;
    projectile->origin = origin_passed_on(scope);
    projectile->owner = scope->self->index;
    projectile->target = index_or_none(scope->target);
    projectile->instance = ++world->fight.instances;
    projectile->records = NONE;
    projectile->victims = projectile->corner = 0;
    projectile->pierce = (int32_t)number_floor(scope_size(scope, &def->pierce));
    projectile->spawned = world->tick;
    projectile->clash = def->clash;
    projectile->ended = projectile->evaded = false;
    projectile->pose = projectile->launch = pose;
    projectile->direction = vec_along(pose.facing, 1);
    projectile->speed = scope_size(scope, &def->speed) / world->pack->tick_rate;
    projectile->range = scope_size(scope, &def->range);
    projectile->radius = projectile->first_radius = scope_size(scope, &def->radius);
    projectile->widening =
        expr_given(&def->end_radius) ? scope_size(scope, &def->end_radius) - projectile->radius : 0;
    projectile->travelled = 0;
    chain_copy(&projectile->chain, scope->chain);
    projectile_aim(scope, projectile);
    report(world, projectile, EVENT_PROJECTILE_START);
    notify(world, projectile, ON_START);
}

static void end(World *world, Projectile *projectile, ProjectileEndReason reason)
{
    projectile->ended = world->now.ended_flights = true;
    hit_records_clear(world, &projectile->records);
    if (projectile->def->hit && !projectile->victims && !projectile->evaded)
        tally_of(world, actor_at(world, projectile->owner))
            ->sources[projectile->origin.source]
            .whiffs++;
    /* The end is reported later, after the hit that caused it has been applied. */
    projectile->end_reason = reason;
    notify(world, projectile, ON_END);
}

void projectiles_dismiss(World *world, const Actor *owner, const ProjectileDef *def)
{
    for (int32_t i = 0; i < world->projectile_count; i++) {
        Projectile *projectile = &world->projectiles[i];
        if (projectile->def == def && projectile->owner == owner->index && !projectile->ended)
            end(world, projectile, PROJECTILE_DISMISSED);
    }
}

static bool volley_has_hit(const Projectile *projectile, const Actor *victim)
{
    for (int32_t i = 0; i < victim->combat.volley_count && i < VOLLEYS_MAX; i++)
        if (victim->combat.volleys[i] == projectile->origin.cast)
            return true;
    return false;
}

static Side side_of(const ProjectileDef *def)
{
    return def->hit ? def->hit->targets : SIDE_ENEMIES;
}

bool projectile_wants_ever(const World *world, const Projectile *projectile, const Actor *other)
{
    const ProjectileDef *def = projectile->def;
    if (def->only_target)
        return other->index == projectile->target;
    return side_includes(side_of(def), actor_at(world, projectile->owner), other);
}

static bool wants(const World *world, const Projectile *projectile, const Actor *other)
{
    if (!other->alive || !projectile_wants_ever(world, projectile, other))
        return false;
    const HitRecord *record = hit_record_find(world, projectile->records, other);
    return (!record || record->again.due <= world->tick) &&
           !(projectile->def->volley && volley_has_hit(projectile, other));
}

static bool passes_filter(const Projectile *projectile, const Scope *last_hit, Actor *other)
{
    Scope scope = *last_hit;
    scope.target = other;
    scope.event.intended = true;
    return !projectile->def->hit || scope_holds(&scope, &projectile->def->hit->filter);
}

static bool bounce(World *world, Projectile *projectile, Scope *scope)
{
    double least = scope_size(scope, &projectile->def->bounce_range) + TOUCH;
    const Vec from = scope->target->body.pose.position;
    int32_t next = NONE;
    FOR_ACTORS (world, other) {
        const double distance = vec_length(vec_sub(other->body.pose.position, from));
        projectile->target = other->index;

        if (other->fighter && distance < least &&
            side_includes(side_of(projectile->def), scope->self, other) &&
            wants(world, projectile, other) && passes_filter(projectile, scope, other)) {
            least = distance;
            next = other->index;
        }
    }
    projectile->target = next == NONE ? scope->target->index : next;
    projectile->homing = next != NONE;
    projectile->turn = 180;
    return projectile->homing;
}

typedef enum Contact { CONTACT_PASSES, CONTACT_TURNS, CONTACT_ENDS } Contact;

static Contact meet(World *world, Projectile *projectile, const Candidate *victim)
{
    static const Hit harmless = {0};
    const ProjectileDef *def = projectile->def;
    const Pose *pose = &projectile->pose;
    Scope scope;
    scope_init_projectile(&scope, world, projectile);
    Attack attack = {
        .scope = &scope,
        .hit = def->hit ? def->hit : &harmless,
        .records = &projectile->records,
        .victims = &projectile->victims,
        .evaded = &projectile->evaded,
        .time = world->tick,
        .from = vec_sub(victim->actor->body.pose.position, vec_along(pose->facing, 1)),
        .centre = pose->position,
        .heading = pose->facing,
        .caused_by = NULL,
        .intended = scope.target,
    };
    if (!attack_hit(&attack, victim))
        return CONTACT_PASSES;
    if (def->volley)
        victim->actor->combat.volleys[victim->actor->combat.volley_count++ % VOLLEYS_MAX] =
            projectile->origin.cast;
    const bool bounces = expr_given(&def->bounce_range);
    if (projectile->pierce-- > 0 && (!bounces || bounce(world, projectile, &scope))) {
        if (!bounces && victim->actor->index == projectile->target && projectile->homing)
            projectile->homing = false;
        return bounces ? CONTACT_TURNS : CONTACT_PASSES;
    }
    projectile->target = victim->actor->index;
    return CONTACT_ENDS;
}

/* Flies one straight stretch, or as much of the stretch as is free. Gives the distance flown. */
static double fly_stretch(World *world, Projectile *projectile, double distance)
{
    const Vec from = projectile->pose.position;
    const Vec to = projectile_next_stretch(world, projectile, &distance);
    const double travelled = projectile->travelled;
    double free_share = 1;
    const bool walled =
        !projectile->def->through_walls && (!world->match->flat || to.y < 0) &&
        terrain_stops_shot(&world->match->terrain, from, to, projectile->radius, &free_share);

    Candidate *found = candidates_take(world);
    int32_t count = 0;
    const double reach = distance + projectile->radius + world->traits->hurtbox_reach + WALL_GAP;
    const ActorSpan near = victims_near(
        world, actor_at(world, projectile->owner),
        projectile->def->only_target ? SIDE_ALL : side_of(projectile->def), from, reach);
    FOR_NEAR (near, other) {
        if (!level_within(other->body.pose.position, from, reach))
            continue;
        found[count].actor = other;
        count += wants(world, projectile, other) &&
                 hurtbox_swept(world, from, to, projectile->radius, &found[count]) &&
                 found[count].rank <= free_share;
    }
    if (count > 1)
        candidates_sort(world, found, count);
    Contact contact = CONTACT_PASSES;
    for (int32_t i = 0; i < count && contact == CONTACT_PASSES; i++) {
        projectile->pose.position = vec_lerp(from, to, found[i].rank);
        projectile->travelled = travelled + distance * found[i].rank;
        contact = meet(world, projectile, &found[i]);
    }
    candidates_give_back(world);

    if (contact == CONTACT_PASSES) {
        projectile->pose.position = walled ? vec_lerp(from, to, free_share) : to;
        projectile->travelled = travelled + distance * free_share;
    }
    if (contact == CONTACT_ENDS)
        end(world, projectile, PROJECTILE_HIT);
    else if (contact == CONTACT_PASSES && walled)
        end(world, projectile, PROJECTILE_MET_WALL);
    else if (projectile->travelled >= projectile->range - 1e-7)
        end(world, projectile, PROJECTILE_OUT_OF_RANGE);
    return contact == CONTACT_PASSES ? distance : projectile->travelled - travelled;
}

/* Flies until `rest` of this tick's budget is left. */
static void fly(World *world, Projectile *projectile, double rest)
{
    for (int stretches = 0; !projectile->ended && stretches < STRETCHES_PER_TICK_MAX; stretches++) {
        const double wanted = projectile->budget - rest,
                     left = projectile->range - projectile->travelled;
        projectile->budget -= fly_stretch(world, projectile, wanted < left ? wanted : left);
        if (projectile->budget - rest <= TOUCH)
            break;
    }
}

static bool flies_now(const World *world, const Projectile *projectile)
{
    return !projectile->ended && projectile->spawned < world->tick;
}

static bool are_rivals(const World *world, const Projectile *a, const Projectile *b)
{
    return a->owner != b->owner &&
           actors_opposed(actor_at(world, a->owner), actor_at(world, b->owner));
}

/* The share of the tick after which two projectiles touch, if both hold their course. */
static double clash_share(const World *world, const Projectile *a, const Projectile *b)
{
    if (!b->clash || !flies_now(world, b) || !are_rivals(world, a, b))
        return INFINITY;
    const Vec way = vec_sub(vec_scale(a->direction, a->speed), vec_scale(b->direction, b->speed));
    const double reach = fabs(way.x) + fabs(way.y) + fabs(way.z) + a->radius + b->radius + WALL_GAP;
    if (vec_distance_squared(a->pose.position, b->pose.position) > reach * reach)
        return INFINITY;
    Shape ball = {.kind = SHAPE_SPHERE, .radius = b->radius};
    shape_prepare(&ball);
    double share;
    return shape_sweep(&ball, &b->pose, a->pose.position, vec_add(a->pose.position, way), a->radius,
                       &share)
               ? share
               : INFINITY;
}

/* Each projectile flies to its first contact with another, and there loses the strength of all that
 * it touches. */
static void clash(World *world, int32_t count)
{
    Projectile *all = world->projectiles;
    for (Projectile *a = all; a < all + count; a++) {
        a->clash_share = INFINITY;
        for (Projectile *b = all; a->clash && flies_now(world, a) && b < all + count; b++) {
            const double share = clash_share(world, a, b);
            a->clash_share = share < a->clash_share ? share : a->clash_share;
        }
    }
    for (Projectile *a = all; a < all + count; a++)
        if (a->clash_share <= 1)
            fly(world, a, a->speed * (1 - a->clash_share));
    for (Projectile *a = all; a < all + count; a++) {
        a->clash_loss = 0;
        for (Projectile *b = all; a->clash_share <= 1 && !a->ended && b < all + count; b++)
            if (b->clash_share <= 1 && !b->ended && are_rivals(world, a, b) &&
                vec_length(vec_sub(a->pose.position, b->pose.position)) <=
                    a->radius + b->radius + WALL_GAP)
                a->clash_loss += b->clash;
    }
    for (Projectile *a = all; a < all + count; a++) {
        a->clash = a->clash_loss < a->clash ? a->clash - (int32_t)a->clash_loss : 0;
        if (a->clash_loss && !a->clash)
            end(world, a, PROJECTILE_CLASHED);
    }
}

static void keep_or_lose_target(World *world, Projectile *projectile)
{
    Scope scope;
    scope_init_projectile(&scope, world, projectile);
    if (scope_holds(&scope, &projectile->def->homes_while))
        return;
    projectile->homing = false;
    projectile->target = NONE;
}

void projectiles_advance(World *world)
{
    const int32_t count = world->projectile_count;
    int32_t clashing = 0;
    for (int32_t i = 0; i < count; i++) {
        Projectile *projectile = &world->projectiles[i];
        projectile->budget = projectile->speed;
        clashing += projectile->clash != 0;
        if (projectile->homing && expr_given(&projectile->def->homes_while))
            keep_or_lose_target(world, projectile);
    }
    if (clashing > 1)
        clash(world, count);
    for (int32_t i = 0; i < count; i++)
        if (flies_now(world, &world->projectiles[i]))
            fly(world, &world->projectiles[i], 0);
}

void projectiles_remove_ended(World *world)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < world->projectile_count; i++) {
        const Projectile *projectile = &world->projectiles[i];
        if (projectile->ended)
            report(world, projectile, EVENT_PROJECTILE_END);
        else if (kept++ != i)
            world->projectiles[kept - 1] = *projectile;
    }
    world->projectile_count = kept;
}
