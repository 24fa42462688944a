/* The lives of projectiles. flight.c works out their paths, contact.c the walls and actors that
 * they meet, and flight_order.c the order of those whose fates depend on each other. */
#include "core/combat/combat.h"

void projectile_scope(Scope *scope, World *world, const Projectile *projectile)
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
    projectile_scope(&scope, world, projectile);
    triggers_notify_own(on, projectile->def->triggers, &scope);
}

/* Whether the projectile or area that acts is in touch with its target, as a shot is that has just
 * struck it. */
static bool place_touches_target(const Scope *scope)
{
    const World *world = scope->world;
    Shape ball = {.kind = SHAPE_SPHERE};
    for (int32_t i = 0; i < world->projectile_count; i++)
        if (&world->projectiles[i].pose == scope->place)
            ball.radius = world->projectiles[i].radius;
    shape_prepare(&ball);
    return scope->target && hurtbox_gap(world, &ball, scope->place, scope->target) <= WALL_GAP;
}

/* A projectile that spawns at a target or an aim appears there, and has no barrel. */
static void load(const Scope *scope, const Effect *effect, Projectile *projectile)
{
    projectile->barrel = (Vec){0, 0, 0};
    projectile->spawned_on_target = projectile->from_body = false;
    if (effect->at == PLACE_AIM || (effect->at == PLACE_TARGET && scope->target))
        return;
    const Pose *base = scope->place ? scope->place : &scope->self->body.pose;
    projectile->from_body = !scope->place;
    projectile_load(scope->world, projectile, base->position);
    projectile->spawned_on_target =
        scope->place && vec_level_length(projectile->barrel) > 0 && place_touches_target(scope);
}

void projectile_spawn(Scope *scope, const Effect *effect, Pose pose, int32_t ray)
{
    const ProjectileDef *def = effect->projectile;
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
    projectile->ray = ray;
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
    load(scope, effect, projectile);
    report(world, projectile, EVENT_PROJECTILE_START);
    notify(world, projectile, ON_START);
}

void projectile_end(World *world, Projectile *projectile, ProjectileEndReason reason)
{
    projectile->ended = world->now.ended_flights = true;
    hit_records_clear(world, &projectile->records);
    if (projectile->def->hit)
        tally_attack(world, actor_at(world, projectile->owner), projectile->origin.source,
                     projectile->victims, projectile->evaded);
    /* The end is reported later, after the hit that caused it has been applied. */
    projectile->end_reason = reason;
    notify(world, projectile, ON_END);
}

void projectiles_dismiss(World *world, const Actor *owner, const ProjectileDef *def)
{
    for (int32_t i = 0; i < world->projectile_count; i++) {
        Projectile *projectile = &world->projectiles[i];
        if (projectile->def == def && projectile->owner == owner->index && !projectile->ended)
            projectile_end(world, projectile, PROJECTILE_DISMISSED);
    }
}

static void keep_or_lose_target(World *world, Projectile *projectile)
{
    Scope scope;
    projectile_scope(&scope, world, projectile);
    if (scope_holds(&scope, &projectile->def->homes_while))
        return;
    projectile->homing = false;
    projectile->target = NONE;
}

void projectiles_advance(World *world)
{
    const int32_t count = world->projectile_count;
    int32_t clashing = 0, pellets = 0;
    world_spend(world, count);
    for (int32_t i = 0; i < count; i++) {
        Projectile *projectile = &world->projectiles[i];
        if (projectile->homing && expr_given(&projectile->def->homes_while))
            keep_or_lose_target(world, projectile);
        if (projectile->spawned == world->tick && projectile->from_body)
            projectile_wait_in_muzzle(world, projectile);
        if (!projectile_flies_now(world, projectile))
            continue;
        projectile->moment = projectile->barrel.x != 0 || projectile->barrel.z != 0 ? -1 : 0;
        clashing += projectile->clash != 0;
        pellets += projectile->def->volley;
        projectile->steered_until = 0;
    }
    if (clashing > 1)
        projectiles_clash(world, count);
    if (pellets > 1)
        volleys_fly(world, count);
    for (int32_t i = 0; i < count; i++) {
        Projectile *projectile = &world->projectiles[i];
        if (!projectile_flies_now(world, projectile))
            continue;
        projectile_fly(world, projectile, 1);
        projectile->barrel = (Vec){0, 0, 0};
    }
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
