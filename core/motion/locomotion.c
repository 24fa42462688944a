/* An actor's own movement: gaits, jumps, rolls, vaults, climbing, swimming and flight. */
#include "core/motion/motion.h"

/* In metres. A slide that goes down by less than this in a tick has stopped. */
#define LEAST_DESCENT 1e-6

static double figure(const Actor *actor, int32_t attribute)
{
    return actor->attributes[attribute] > 0 ? actor->attributes[attribute] : 0;
}

static bool holds(const Actor *actor, Button button)
{
    return actor->input.controls.held & bit(button);
}

static bool able(const Actor *actor)
{
    return !actor_stunned(actor) && !actor_rooted(actor) &&
           (!actor->skills.run.skill || actor->skills.run.skill->layer == LAYER_UPPER);
}

static MotionState gait(const Actor *actor)
{
    if (actor->body.ducked)
        return STATE_CROUCH_WALK;
    if (!actor->input.controls.held)
        return STATE_RUN;
    return holds(actor, BUTTON_SLOW_WALK) ? STATE_SLOW_WALK
           : holds(actor, BUTTON_WALK)    ? STATE_WALK
           : holds(actor, BUTTON_SPRINT)  ? STATE_SPRINT
                                          : STATE_RUN;
}

static double gait_speed(const Actor *actor, MotionState state)
{
    static const int32_t factors[] = {
        [STATE_SLOW_WALK] = ATTRIBUTE_SLOW_WALK_FACTOR,
        [STATE_WALK] = ATTRIBUTE_WALK_FACTOR,
        [STATE_SPRINT] = ATTRIBUTE_SPRINT_FACTOR,
        [STATE_CROUCH_WALK] = ATTRIBUTE_CROUCH_FACTOR,
    };
    const double speed = figure(actor, ATTRIBUTE_MOVE_SPEED);
    return state == STATE_RUN ? speed : speed * figure(actor, factors[state]);
}

static bool at_surface(const World *world, const Actor *actor, const Body *body)
{
    return body->pose.position.y >= body_float_level(world, actor, body) - FLOAT_SLACK;
}

bool locomotion_allows(const World *world, const Actor *actor, Button button)
{
    const Body *body = &actor->body;
    const bool may_leave_skill =
        run_is_past_free(world, actor) && !actor_stunned(actor) && !actor_rooted(actor);
    if (!actor->fighter || !(able(actor) || may_leave_skill) || body_committed(body) ||
        body->reaction.stage || body->state == STATE_SLIDE || body->state == STATE_FLY)
        return false;
    if (button == BUTTON_ROLL)
        return body->grounded && figure(actor, ATTRIBUTE_ROLL_DISTANCE) > 0 &&
               figure(actor, ATTRIBUTE_ROLL_SPEED) > 0;
    if (button != BUTTON_JUMP || figure(actor, ATTRIBUTE_JUMP_HEIGHT) == 0)
        return false;
    if (body->state == STATE_SWIM)
        return at_surface(world, actor, body);
    return body->grounded || body->air_jumps_used + 1 <= actor->attributes[ATTRIBUTE_AIR_JUMPS];
}

static void face_stick(const Actor *actor, Body *body)
{
    if (actor->input.steering && actor->character->facing == FACING_MOVEMENT &&
        !actor_keeps_aim(actor))
        body->pose.facing = actor->input.stick_heading;
}

void locomotion_begin(World *world, Actor *actor, Button button)
{
    Body *body = &actor->body;
    actor_wake_body(world, actor);
    if (button == BUTTON_ROLL) {
        body->drift = vec_along(heading_of(actor->input.stick, body->pose.facing),
                                figure(actor, ATTRIBUTE_ROLL_SPEED));
        body->remaining = figure(actor, ATTRIBUTE_ROLL_DISTANCE);
        face_stick(actor, body);
        body_set_state(world, actor, STATE_ROLL);
        return;
    }
    const bool again = !body->grounded && body->state != STATE_SWIM;
    const bool dashes = !again && actor->input.steering && gait(actor) == STATE_SPRINT;
    body->air_jumps_used += again;
    if (!again)
        body->boost = dashes ? figure(actor, ATTRIBUTE_DASH_JUMP_FACTOR) : 1;
    body->rise = sqrt(2 * figure(actor, ATTRIBUTE_GRAVITY) * figure(actor, ATTRIBUTE_JUMP_HEIGHT));
    body->drift = body->takeoff =
        vec_scale(actor->input.stick, gait_speed(actor, gait(actor)) * body->boost);
    body->grounded = false;
    body_set_state(world, actor, again ? STATE_DOUBLE_JUMP : dashes ? STATE_DASH_JUMP : STATE_JUMP);
}

static void go(Movement *movement, MotionState state, Vec velocity)
{
    movement->state = state;
    movement->step =
        vec_add(movement->step, vec_scale(velocity, movement->world->traits->tick_seconds));
}

/* A body under a low ceiling stays ducked. */
static void duck(const Movement *movement, bool can)
{
    const Actor *actor = movement->actor;
    Body *body = movement->body;
    const bool wanted = (body->state == STATE_ROLL && body_committed(body) && can) ||
                        (holds(actor, BUTTON_CROUCH) && body->grounded &&
                         body->state != STATE_SWIM && body->state != STATE_FLY);
    if (wanted ||
        (body->ducked && terrain_fits(world_terrain(movement->world), body->pose.position,
                                      actor->character->radius, actor->character->height)))
        body->ducked = wanted;
}

/* A vault rises to its ledge, and then goes forward as a roll does. */
static void go_on_committed(Movement *movement)
{
    Body *body = movement->body;
    const double rate = movement->world->pack->tick_rate, speed = vec_level_length(body->drift);
    movement->weightless = body->state == STATE_VAULT;
    const double below = movement->weightless ? body->ledge - body->pose.position.y : 0;
    if (below > TOUCH) {
        go(movement, body->state, (Vec){0, below * rate < speed ? below * rate : speed, 0});
        return;
    }
    const double distance = body->remaining * rate < speed ? body->remaining : speed / rate;
    body->remaining -= distance;
    go(movement, body->state, vec_scale(body->drift, distance * rate / speed));
}

static bool fly_or_swim(Movement *movement, Vec stick, bool can)
{
    const Actor *actor = movement->actor;
    const Body *body = movement->body;
    const int down = can && holds(actor, BUTTON_CROUCH);
    if (holds(actor, BUTTON_FLY) && figure(actor, ATTRIBUTE_FLY_SPEED) > 0 &&
        !actor_stunned(actor)) {
        stick.y = (can && holds(actor, BUTTON_JUMP)) - down;
        const double length = vec_length(stick);
        go(movement, STATE_FLY,
           vec_scale(stick, figure(actor, ATTRIBUTE_FLY_SPEED) / (length > 1 ? length : 1)));
        return true;
    }
    if (body->rise > 0 || !body_floats(movement->world, actor, body) ||
        (body->state == STATE_CLIMB && can && actor->input.steering))
        return false;
    const double speed = figure(actor, ATTRIBUTE_SWIM_SPEED);
    const double depth = body_float_level(movement->world, actor, body) - body->pose.position.y;
    Vec velocity = vec_scale(stick, speed);
    velocity.y = down ? -speed
                 : depth > FLOAT_SLACK
                     ? number_clamp(depth * movement->world->pack->tick_rate, 0, speed)
                     : 0;
    go(movement, STATE_SWIM, velocity);
    return true;
}

/* A body keeps its speed in the air while it cannot steer, so that an attack does not stop a jump.
 */
static void go_through_air(Movement *movement, Vec stick, bool can)
{
    const Actor *actor = movement->actor;
    Body *body = movement->body;
    if (can) {
        const Vec wanted = vec_scale(stick, gait_speed(actor, gait(actor)) * body->boost);
        body->drift = vec_lerp(body->takeoff, wanted,
                               number_clamp(actor->attributes[ATTRIBUTE_AIR_CONTROL], 0, 1));
    } else if (actor_stunned(actor) || actor_rooted(actor)) {
        body->drift = body->takeoff = (Vec){0, 0, 0};
    }
    const bool jumping =
        body->state >= STATE_JUMP && body->state <= STATE_DASH_JUMP && body->rise > 0;
    go(movement, jumping ? body->state : STATE_FALL, body->drift);
}

/* Whether a step down a steep slope leads on. It does not where a wall or the slope opposite turns
 * it into a gentle path, or into none. */
static bool slides_on(const Terrain *terrain, const Hull *hull, Vec feet, Vec step)
{
    const Passage passage = terrain_pass(terrain, hull, feet, step, true);
    if (!passage.grounded)
        return true;
    const Vec way = vec_sub(passage.position, feet);
    if (way.y > -LEAST_DESCENT)
        return false;
    const Surface below = terrain_ground(terrain, passage.position, hull->radius);
    const bool opposed =
        vec_dot(below.gradient, step) > 0 && surface_too_steep(below, hull->max_slope);
    const Surface path = {.gradient.x = way.y / vec_level_length(way)};
    return !(passage.blocked || opposed) || surface_too_steep(path, hull->max_slope);
}

/* A body that has nowhere to slide to stands, however steep its ground is. */
static bool slide(Movement *movement)
{
    const Actor *actor = movement->actor;
    const Terrain *terrain = world_terrain(movement->world);
    const Vec feet = movement->body->pose.position;
    const Hull hull = body_hull(actor, movement->body);
    const Surface ground = terrain_ground(terrain, feet, hull.radius);
    if (!surface_too_steep(ground, hull.max_slope))
        return false;
    const Heading uphill = heading_of(ground.gradient, (Heading){0, 1});
    Vec step = vec_along(uphill, -figure(actor, ATTRIBUTE_SLIDE_SPEED) *
                                     movement->world->traits->tick_seconds);
    /* No body can be pushed back up the slope, so it has to stop short of one that stays put. */
    step = vec_scale(step, bodies_bar(movement->world, actor, step));
    movement->restless = true;
    if (!slides_on(terrain, &hull, feet, step))
        return false;
    movement->state = STATE_SLIDE;
    movement->step = vec_add(movement->step, step);
    return true;
}

static bool moves_plainly(const Actor *actor)
{
    const Body *body = &actor->body;
    const SkillRun *run = &actor->skills.run;
    return (body->state == STATE_IDLE || body->state == STATE_RUN) && !actor->input.controls.held &&
           !body->ducked && !actor->skills.finishing.skill &&
           !(run->skill && (run->has_root_motion || run->hold || RUN_OPEN(run, moves)));
}

Tick locomotion_course(const World *world, const Actor *actor, Vec *step)
{
    const Body *body = &actor->body;
    const bool walks = actor->input.steering && able(actor);
    if (!moves_plainly(actor) || walks != (body->state == STATE_RUN))
        return 0;
    if (body->pushback.ticks_left) {
        *step = body->pushback.step;
        return walks || vec_level_length(*step) == 0 ? 0 : body->pushback.ticks_left - 1;
    }
    if (!walks)
        return TICKS_LONGEST;
    *step = vec_scale(vec_scale(actor->input.stick, run_speed(actor)), world->traits->tick_seconds);
    const bool turns = actor->character->facing == FACING_MOVEMENT && !actor->skills.run.skill &&
                       (body->pose.facing.x != actor->input.stick_heading.x ||
                        body->pose.facing.z != actor->input.stick_heading.z);
    return turns ? 0 : TICKS_LONGEST;
}

double run_speed(const Actor *actor)
{
    return figure(actor, ATTRIBUTE_MOVE_SPEED);
}

double locomotion_speed(const Actor *actor)
{
    return gait_speed(actor, gait(actor));
}

bool locomotion_plain(World *world, Actor *actor)
{
    Body *body = &actor->body;
    if (world->hook_count || body->pushback.ticks_left || !moves_plainly(actor) ||
        !actor_has_landed(actor))
        return false;
    const bool walks = actor->input.steering && able(actor);
    const double stride = walks ? run_speed(actor) * world->traits->tick_seconds : 0;
    if (stride > actor_slow_step(world, actor) ||
        body_open_room(world, actor, body, stride) < stride)
        return false;

    body->drift = body->takeoff = vec_scale(actor->input.stick, walks ? run_speed(actor) : 0);
    if (walks) {
        body->pose.position =
            vec_add(body->pose.position, vec_scale(body->drift, world->traits->tick_seconds));
        face_stick(actor, body);
    }
    actor->due.motion = walks ? world->tick + 1 : TICK_NEVER;
    if (walks != (body->state == STATE_RUN))
        body_set_state(world, actor, walks ? STATE_RUN : STATE_IDLE);
    return true;
}

void locomotion_add(Movement *movement)
{
    const Actor *actor = movement->actor;
    Body *body = movement->body;
    const bool flat =
        movement->world->match->flat || body_open_room(movement->world, actor, body, 0) >= 0;
    const bool can = able(actor);
    if (actor->input.controls.held || body->ducked || body->state == STATE_ROLL)
        duck(movement, can);
    if (body_committed(body) && can) {
        go_on_committed(movement);
        return;
    }
    const bool walks = can && actor->input.steering;
    const Vec stick = walks ? actor->input.stick : (Vec){0, 0, 0};
    if ((!flat || actor->input.controls.held) && fly_or_swim(movement, stick, can)) {
        movement->weightless = true;
    } else if (body->state == STATE_CLIMB && walks) {
        Vec velocity = vec_scale(stick, figure(actor, ATTRIBUTE_MOVE_SPEED));
        velocity.y = figure(actor, ATTRIBUTE_CLIMB_SPEED);
        go(movement, STATE_CLIMB, velocity);
        movement->weightless = true;
    } else if (!body->grounded) {
        go_through_air(movement, stick, can);
    } else if (!flat && slide(movement)) {
        body->drift = body->takeoff = (Vec){0, 0, 0};
        return;
    } else {
        const MotionState state = gait(actor);
        body->drift = body->takeoff = vec_scale(stick, gait_speed(actor, state));
        go(movement, walks ? state : body->ducked ? STATE_CROUCH : STATE_IDLE, body->drift);
    }
    if (walks)
        face_stick(actor, body);
}

/* Gives the highest ledge that the actor vaults onto, above its feet. A swimmer at the surface also
 * gets out onto a bank that is a step above the water. */
static double vault_reach(const Movement *movement)
{
    const Actor *actor = movement->actor;
    const Body *body = movement->body;
    const double own = figure(actor, ATTRIBUTE_VAULT_HEIGHT);
    if (movement->state != STATE_SWIM || !at_surface(movement->world, actor, body))
        return own;
    const Vec feet = body->pose.position;
    const double surface = terrain_water(world_terrain(movement->world), feet);
    return fmax(own, surface + figure(actor, ATTRIBUTE_STEP_HEIGHT) - feet.y);
}

/* An actor that walks into a wall within 60 degrees of square vaults or climbs the wall if it can.
 */
static MotionState meet_wall(const Movement *movement, const Passage *passage)
{
    const Actor *actor = movement->actor;
    Body *body = movement->body;
    const Heading into = heading_reversed(passage->normal);
    if (!able(actor) ||
        vec_dot(actor->input.stick, vec_along(into, 1)) <= vec_level_length(actor->input.stick) / 2)
        return STATE_COUNT;
    const Hull hull = body_hull(actor, body);
    const double forward = hull.radius + 2 * WALL_GAP;
    Vec top = vec_add(body->pose.position, vec_along(into, forward));
    top.y = solid_top(passage->wall, top).height;
    const Terrain *terrain = world_terrain(movement->world);
    /* A top that slopes away is highest at its edge. */
    const double ledge = fmax(top.y, solid_top(passage->wall, body->pose.position).height);
    const double rise = ledge - body->pose.position.y;
    if (rise <= vault_reach(movement) + TOUCH && movement->state != STATE_CLIMB &&
        figure(actor, ATTRIBUTE_VAULT_SPEED) > 0 &&
        terrain_fits(terrain, top, hull.radius, hull.height) &&
        terrain_fits(terrain, body->pose.position, hull.radius, hull.height + rise + WALL_GAP)) {
        body->ledge = ledge;
        body->remaining = forward;
        body->drift = vec_along(into, figure(actor, ATTRIBUTE_VAULT_SPEED));
        return STATE_VAULT;
    }
    return passage->wall->climbable && figure(actor, ATTRIBUTE_CLIMB_SPEED) > 0 ? STATE_CLIMB
                                                                                : STATE_COUNT;
}

void locomotion_settle(Movement *movement, const Passage *passage)
{
    Actor *actor = movement->actor;
    Body *body = movement->body;
    MotionState state = movement->state;
    if (state == STATE_ROLL || state == STATE_VAULT) {
        if (passage->bumped)
            body->remaining = 0;
        if (body->remaining <= TOUCH)
            body->drift = body->takeoff = (Vec){0, 0, 0};
        return;
    }
    const MotionState at_wall = passage->wall && state != STATE_FLY && state != STATE_SLIDE
                                    ? meet_wall(movement, passage)
                                    : STATE_COUNT;
    const bool in_air = (state >= STATE_JUMP && state <= STATE_FALL) || state == STATE_CLIMB;
    if (at_wall != STATE_COUNT)
        state = at_wall;
    else if (body->grounded && in_air)
        state = able(actor) && actor->input.steering ? gait(actor)
                : body->ducked                       ? STATE_CROUCH
                                                     : STATE_IDLE;
    else if (!body->grounded &&
             (state < STATE_JUMP || state == STATE_SLIDE || state == STATE_CLIMB))
        state = STATE_FALL;
    if (body->grounded || state == STATE_SWIM || state == STATE_CLIMB) {
        body->air_jumps_used = 0;
        body->boost = 1;
    }
    body_set_state(movement->world, actor, state);
}
