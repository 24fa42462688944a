/* The dead play out the blow that killed them, and fall to the ground. They meet only the terrain.
 */
#include "core/motion/motion.h"

/* In m/s. A corpse with no ground under it is left alone once it falls this fast. */
#define LOST_SPEED 30.0

void corpse_stop(World *world, Actor *actor)
{
    reaction_end(world, actor);
    pushback_end(world, actor);
    actor->body.corpse.moves_until = world->tick;
    actor->due.motion = TICK_NEVER;
}

static bool is_lost(const World *world, const Actor *actor)
{
    const Body *body = &actor->body;
    return body->rise < -LOST_SPEED &&
           terrain_ground(world_terrain(world), body->pose.position, actor->character->radius)
                   .height == -INFINITY;
}

static bool is_at_rest(const World *world, const Actor *actor)
{
    const Body *body = &actor->body;
    if (reaction_moves(&body->reaction) || body->pushback.ticks_left)
        return is_lost(world, actor);
    return body->grounded || body_floats(world, actor, body) ||
           actor->attributes[ATTRIBUTE_GRAVITY] <= 0 || is_lost(world, actor);
}

static void go_on_or_stop(World *world, Actor *actor)
{
    if (is_at_rest(world, actor)) {
        corpse_stop(world, actor);
        return;
    }
    world->agenda.corpses = true;
    actor->due.motion = world->tick + 1;
}

void corpse_let_fall(World *world, Actor *actor)
{
    Body *body = &actor->body;
    body->corpse =
        (Corpse){TICK_NEVER, body->reaction.stage && body->reaction.kind != REACTION_BACK};
    body->reaction.down_time = body->reaction.get_up_time = body->reaction.lies_until = 0;
    body->pusher_count = 0;
    body_set_state(world, actor, STATE_DEAD);
    if (body->reaction.stage == STAGE_DOWN)
        reaction_end(world, actor);
    /* An object breaks where it is, and a summon whose time is up vanishes. */
    if (actor->character->object || actor->combat.expires <= world->tick)
        corpse_stop(world, actor);
    else
        go_on_or_stop(world, actor);
    /* A pulse kills before step 5, which must still move the body on this tick. */
    if (body->corpse.moves_until == TICK_NEVER)
        world->agenda.actors.motion = world->tick;
}

static void move(World *world, Actor *actor)
{
    Body *body = &actor->body;
    Movement movement = {
        .world = world, .actor = actor, .body = body, .now = actor_time(world, actor)};
    if (body->reaction.stage)
        reaction_add(&movement);
    else
        movement.weightless = body_floats(world, actor, body);
    if (body->pushback.ticks_left)
        pushback_add(&movement);
    gravity_add(&movement);
    const Passage passage = movement_apply(&movement);
    if (body->pushback.ticks_left)
        pushback_settle(&movement, &passage);
}

void corpses_move(World *world)
{
    world->agenda.corpses = false;
    FOR_ACTORS (world, actor) {
        if (actor->body.corpse.moves_until != TICK_NEVER)
            continue;
        actor->body.previous_position = actor->body.pose.position;
        if (!actor_frozen(world, actor))
            move(world, actor);
        go_on_or_stop(world, actor);
    }
}
