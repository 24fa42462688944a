/* Moves one body over the terrain. */
#include "core/motion/motion.h"

Hull body_hull(const Actor *actor, const Body *body)
{
    return (Hull){
        .radius = actor->character->radius,
        .height = body_height(actor, body),
        .step_height = number_clamp(actor->attributes[ATTRIBUTE_STEP_HEIGHT], 0, NUMBER_MAX),
        .max_slope = number_clamp(actor->attributes[ATTRIBUTE_MAX_SLOPE], 0, 90),
    };
}

double body_find_open_floor(const World *world, const Actor *actor, Body *body)
{
    const Terrain *terrain = world_terrain(world);
    if (!terrain->ground || (world->flags & WORLD_EXHAUSTIVE))
        return -1;
    const Vec feet = body->pose.position;
    const double to_solids =
        terrain_clearance(terrain, feet) - actor->character->radius - 3 * WALL_GAP;
    const double to_edge = NUMBER_MAX / 2 - fabs(feet.x) - fabs(feet.z);
    const double radius = to_solids < to_edge ? to_solids : to_edge;
    body->open_floor = (OpenFloor){feet.x, feet.z, radius};
    return radius;
}

bool body_near_ground(const World *world, const Actor *actor, const Body *body, double height)
{
    const Vec feet = body->pose.position;
    const double gap =
        feet.y - terrain_ground(world_terrain(world), feet, actor->character->radius).height;
    return gap <= 1e-7 || gap < height - TOUCH;
}

double body_float_level(const World *world, const Actor *actor, const Body *body)
{
    return terrain_water(world_terrain(world), body->pose.position) -
           DRAUGHT * actor->character->height;
}

bool body_floats(const World *world, const Actor *actor, const Body *body)
{
    return world->match->terrain.water_count && actor->attributes[ATTRIBUTE_SWIM_SPEED] > 0 &&
           body->pose.position.y <= body_float_level(world, actor, body) + FLOAT_SLACK;
}

void body_reset(World *world, Actor *actor, Pose pose)
{
    actor->body = (Body){
        .pose = pose,
        .boost = 1,
        .state_since = world->tick,
        .reaction_on = NONE,
        .floored_on = NONE,
        .cramped_on = NONE,
        .shove.given_on = NONE,
        .touching = NONE,
        .open_floor.radius = -1,
        .grab = {.holder = NONE, .holding = NONE},
        .struck = {.on = NONE, .side = NONE},
    };
    if (world->forecasts) {
        MotionForecast *forecast = &world->forecasts[actor->index];
        forecast->open = 0;
        forecast->overtaken = false;
    }
}

void body_place(World *world, Actor *actor)
{
    Body *body = &actor->body;
    const Terrain *terrain = world_terrain(world);
    const Hull hull = body_hull(actor, body);
    /* Lifting can be slow, and nobody looks at where an abandoned world's actors stand. */
    if (!world->abandoned &&
        !terrain_fits(terrain, body->pose.position, hull.radius, hull.height)) {
        world_warn(world, WARN_BURIED);
        body->pose.position = terrain_lift(terrain, body->pose.position, hull.radius, hull.height);
    }
    body->grounded = body_near_ground(world, actor, body, 0);
    body->state = body->grounded ? STATE_IDLE : STATE_FALL;
    actor->body.previous_position = body->pose.position;
    actor_wake_body(world, actor);
}

void body_let_go(World *world, Actor *actor)
{
    Body *body = &actor->body;
    body->grounded = body_near_ground(world, actor, body, 0);
    body->rise = 0;
    body->drift = body->takeoff = (Vec){0, 0, 0};
    if (actor->alive)
        body_set_state(world, actor, body->grounded ? STATE_IDLE : STATE_FALL);
    actor_wake_body(world, actor);
}

void body_set_state(World *world, Actor *actor, MotionState state)
{
    if (state == actor->body.state)
        return;
    actor->body.state = state;
    actor->body.state_since = actor_time(world, actor);
    if (world->events)
        event_add(world, EVENT_STATE, actor, NO_CAST)->state.state = state;
}

Vec body_shift(const World *world, const Actor *actor, Body *body, Vec step)
{
    const Vec from = body->pose.position;
    if (world->match->flat && step.y == 0) {
        body->pose.position = vec_add(from, step);
        return step;
    }
    const Passage passage = body_pass(world, actor, body, step);
    body->pose.position = passage.position;
    body->grounded &= passage.grounded;
    return vec_sub(passage.position, from);
}
