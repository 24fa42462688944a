#include "core/combat/combat.h"
#include "core/input/navigation.h"

static bool is_party(const Scope *scope, const Actor *actor)
{
    return scope->self == actor || scope->target == actor || scope->source == actor;
}

/* What has ended on this tick may still be acting, through its triggers. */
static bool takes_part_now(const World *world, const Actor *dead)
{
    for (int32_t i = 0; i < world->now.impacts; i++)
        if (world->impacts[i].dealer == dead || is_party(&world->impacts[i].scope, dead))
            return true;
    for (int32_t i = 0; i < world->now.triggers; i++)
        if (is_party(&world->triggers[i].scope, dead))
            return true;
    for (int32_t i = 0; i < world->now.deferred; i++)
        if (is_party(&world->deferred[i].scope, dead))
            return true;
    return false;
}

static bool run_aims_at(const SkillRun *run, const Actor *actor)
{
    return run->skill && run->target == actor->index;
}

/* A dead summon keeps its place for as long as anything is still credited to it or aimed at it, and
 * until its corpse has come to rest. */
static bool remembered(const World *world, const Actor *dead)
{
    if (dead->body.corpse.moves_until >= world->tick)
        return true;
    for (int32_t i = 0; i < world->projectile_count; i++)
        if (world->projectiles[i].owner == dead->index ||
            world->projectiles[i].target == dead->index)
            return true;
    for (int32_t i = 0; i < world->area_count; i++)
        if (world->areas[i].owner == dead->index || world->areas[i].anchor == dead->index ||
            world->areas[i].target == dead->index)
            return true;
    FOR_ACTORS (world, actor) {
        if (run_aims_at(&actor->skills.run, dead) || run_aims_at(&actor->skills.finishing, dead) ||
            (actor->combat.thrown.hit && actor->combat.thrown.thrower == dead->index))
            return true;
        for (int32_t i = 0; i < actor->body.pusher_count; i++)
            if (actor->body.pushers[i].actor == dead->index)
                return true;
        FOR_BUFFS (world, actor, instance)
            if (instance->source == dead->index)
                return true;
    }
    return dead->combat.died == world->tick || takes_part_now(world, dead);
}

static void forget_in_run(World *world, const Actor *actor, const SkillRun *run, const Actor *dead)
{
    for (uint64_t open = RUN_OPEN(run, hits); open;)
        hit_record_remove(world, &run_windows(world, actor, run)[bits_take(&open)].hit.records,
                          dead);
}

/* Removes every memory of a dead summon, so that the next summon in its place inherits none. */
static void forget(World *world, const Actor *dead)
{
    for (int32_t i = 0; i < world->projectile_count; i++)
        hit_record_remove(world, &world->projectiles[i].records, dead);
    for (int32_t i = 0; i < world->area_count; i++) {
        hit_record_remove(world, &world->areas[i].inside, dead);
        hit_record_remove(world, &world->areas[i].holding, dead);
    }
    FOR_ACTORS (world, actor) {
        hit_record_remove(world, &actor->body.touching, dead);
        hit_record_remove(world, &actor->combat.thrown.records, dead);
        forget_in_run(world, actor, &actor->skills.run, dead);
        forget_in_run(world, actor, &actor->skills.finishing, dead);
        if (actor->input.named_target == dead->index)
            actor->input.named_target = NONE;
        if (actor->controller.cache.target == dead->index)
            actor_changed(actor);
        navigation_forget(&actor->controller.navigation, dead->index);
    }
}

static Actor *free_place(World *world)
{
    for (int32_t i = world->match->actors.count; i < world->actor_count; i++) {
        Actor *place = actor_at(world, i);
        if (!place->alive && !remembered(world, place)) {
            forget(world, place);
            return place;
        }
    }
    if (world->actor_count == world->layout.actors)
        return NULL;
    actors_set_count(world, world->actor_count + 1);
    return actor_at(world, world->actor_count - 1);
}

bool summon_find_place(World *world, const Actor *summoner, const Character *character, Pose anchor,
                       Vec *goal)
{
    /* The summon has no attributes yet. */
    const Hull hull = {character->radius, character->height,
                       built_in_attributes[ATTRIBUTE_STEP_HEIGHT].value,
                       built_in_attributes[ATTRIBUTE_MAX_SLOPE].value};
    if (place_at_offset(world, &hull, anchor, goal) ||
        place_near(world, &hull, INFINITY, summoner->body.pose.position, *goal, goal) !=
            FIT_BLOCKED)
        return true;
    world_warn(world, WARN_NO_ROOM);
    return false;
}

void summon_apply(World *world, const Impact *impact)
{
    Actor *summoner = impact->dealer, *summon = free_place(world);
    if (!summon) {
        world_warn(world, WARN_SUMMONS);
        return;
    }
    Character *character = impact->effect->character;
    const ActorDef def = {
        .character = character, .team = summoner->team, .position = impact->pose.position};
    actor_spawn(world, summon, &def, summoner);
    living_refresh(world);
    summon->body.pose.facing = impact->pose.facing;
    if (impact->ticks != NONE)
        summon->combat.expires = summon->due.timers = world->tick + tick_max(impact->ticks, 1);

    perception_reset(world, summon);
    history_add(world, EVENT_SUMMON, summoner, (uint64_t)summon->serial);
    if (world->events) {
        Event *event =
            event_add(world, EVENT_SUMMON, summoner, cast_of_origin(&impact->scope.origin));
        event->target = summon->index;
        event->position = summon->body.pose.position;
        event->summon.character = character;
    }
    triggers_start(world, summon, impact->scope.chain);
}
