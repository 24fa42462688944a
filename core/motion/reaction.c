/* Hit reactions and pushback. A reaction flies for its duration, drops if it is still in the air,
 * and then lies and gets up. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"

/* A slower bounce, in m/s, is none. */
#define REBOUND_LEAST 0.5
/* How far a slam goes where there is no ground. */
#define BOTTOMLESS_SLAM 10.0

Knock knock_work_out(Scope *scope, const Reaction *reaction, Heading heading, Vec centre)
{
    const Actor *victim = scope->target;
    Knock knock = {.reaction = reaction, .heading = heading};
    if (reaction->style == STYLE_SHOCK) {
        knock.heading = heading_of(vec_sub(victim->body.pose.position, centre), heading);
        knock.rebound = scope_size(scope, &reaction->rebound);
    }
    knock.height = scope_size(scope, &reaction->height);
    const double gravity = victim->attributes[ATTRIBUTE_GRAVITY];
    if (expr_given(&reaction->duration))
        knock.duration = scope_ticks(scope, &reaction->duration);
    else if (gravity > 0)
        knock.duration = ticks_of(sqrt(8 * knock.height / gravity) * scope->world->pack->tick_rate);
    knock.duration = tick_max(knock.duration, 1);
    knock.speed = scope_number(scope, &reaction->distance) / knock.duration;
    knock.down_time = scope_ticks(scope, &reaction->down_time);
    knock.get_up_time = scope_ticks(scope, &reaction->get_up_time);
    if (reaction->kind == REACTION_FALL) {
        const Vec feet = victim->body.pose.position;
        const double drop =
            feet.y -
            terrain_ground(&scope->world->match->terrain, feet, victim->character->radius).height;
        knock.height = drop < NUMBER_MAX ? drop : BOTTOMLESS_SLAM;
    }
    return knock;
}

static bool steers_height(const Knock *knock)
{
    return knock->reaction->kind != REACTION_BACK && knock->reaction->kind != REACTION_DOWN;
}

/* The step of its flight's tick number `count`, from 1. */
static Vec flight_step(const Knock *knock, Tick count)
{
    Vec step = vec_along(knock->heading, knock->speed);
    const double whole = knock->duration;
    if (knock->reaction->kind == REACTION_FLY)
        step.y = 4 * knock->height * (whole - 2.0 * count + 1) / (whole * whole);
    else if (steers_height(knock))
        step.y = (knock->reaction->kind == REACTION_RISE ? knock->height : -knock->height) / whole;
    return step;
}

Vec knock_launch(const Knock *knock)
{
    return flight_step(knock, 1);
}

static bool in_motion(const Knock *knock)
{
    return knock->stage == KNOCK_FLIGHT || knock->stage == KNOCK_DROP;
}

void knock_end(World *world, Actor *actor)
{
    Knock *knock = &actor->body.knock;
    if (in_motion(knock))
        herald_note(world, actor, EVENT_MOVE_END, MOTION_REACTION, knock->cast);
    knock->stage = KNOCK_NONE;
}

void knock_force(World *world, Actor *victim, const Knock *knock, CastRef cast)
{
    static const MotionState states[] = {STATE_KNOCKED_BACK, STATE_LAUNCHED, STATE_DOWN,
                                         STATE_SLAMMED, STATE_LIFTED};
    Body *body = &victim->body;
    knock_end(world, victim);
    if (body->shove.given_on != world->tick)
        shove_end(world, victim);
    body->knock = *knock;
    body->knock.stage = KNOCK_FLIGHT;
    body->knock.cast = cast;
    body->knock.start = actor_time(world, victim);
    body->drift = body->takeoff = (Vec){0, 0, 0};
    body->rise = 0;
    victim->knocked_on = world->tick;
    hindrance_set(world, victim, victim->hindrance | HINDER_REACTION);
    body_set_state(world, victim, states[knock->reaction->kind]);
    actor_stir(world, victim);
    herald_note(world, victim, EVENT_MOVE_START, MOTION_REACTION, cast);
}

static bool stays_put(const Actor *actor)
{
    return actor->character->object && !actor->character->object->pushable;
}

/* Of several on one tick the longest counts, and of equally long ones the farthest. */
void knock_begin(World *world, Actor *victim, const Knock *knock, CastRef cast)
{
    const Knock *old = &victim->body.knock;
    if (stays_put(victim) || (victim->knocked_on == world->tick && old->stage &&
                              (old->duration != knock->duration ? old->duration > knock->duration
                                                                : old->speed >= knock->speed)))
        return;
    if (victim->grab.holder != NONE)
        grab_end(world, victim, GRAB_THROWN);
    knock_force(world, victim, knock, cast);
}

static bool bounces(const Knock *knock, double fall_speed)
{
    return !knock->bounced && steers_height(knock) && fall_speed * knock->rebound >= REBOUND_LEAST;
}

/* An actor is free on the tick of a flight's last step, so step 1 has to foresee where that ends.
 */
bool knock_holds(const World *world, const Actor *actor)
{
    const Knock *knock = &actor->body.knock;
    const Tick gone = actor_time(world, actor) - knock->start;
    if (knock->stage != KNOCK_FLIGHT)
        return knock->stage == KNOCK_DROP ||
               (knock->stage == KNOCK_DOWN && gone < knock->down_time + knock->get_up_time);
    if (gone < knock->duration || knock->reaction->kind == REACTION_BACK)
        return gone < knock->duration;
    const Vec step = flight_step(knock, gone);
    Body ahead = actor->body;
    body_shift(world, actor, &ahead, step);
    return knock->down_time || knock->get_up_time || !body_near_ground(world, actor, &ahead, 0) ||
           bounces(knock, -step.y * world->pack->tick_rate);
}

Tick knock_course(const World *world, const Actor *actor, Vec *step)
{
    const Knock *knock = &actor->body.knock;
    if (knock->stage != KNOCK_FLIGHT || steers_height(knock) || !actor->body.grounded ||
        actor->body.shove.ticks_left)
        return 0;
    *step = flight_step(knock, 1);
    return knock->start + knock->duration - 1 - actor_time(world, actor);
}

static void set_stage(Mover *mover, KnockStage stage, MotionState state)
{
    Knock *knock = &mover->body->knock;
    if (!mover->ghost && in_motion(knock) && stage != KNOCK_DROP)
        herald_note(mover->world, mover->actor, EVENT_MOVE_END, MOTION_REACTION, knock->cast);
    knock->stage = stage;
    if (!mover->ghost)
        body_set_state(mover->world, mover->actor, state);
}

void knock_get_up(Mover *mover)
{
    const Knock *knock = &mover->body->knock;
    const Tick gone = mover->now - knock->start;
    if (gone >= knock->down_time + knock->get_up_time)
        set_stage(mover, KNOCK_NONE, STATE_IDLE);
    else if (gone >= knock->down_time)
        set_stage(mover, KNOCK_DOWN, STATE_GET_UP);
}

void knock_add(Mover *mover)
{
    const Knock *knock = &mover->body->knock;
    if (knock->stage != KNOCK_FLIGHT)
        return;
    mover->weightless = steers_height(knock);
    if (mover->now > knock->start)
        mover->step = vec_add(mover->step, flight_step(knock, mover->now - knock->start));
}

static void report_rebound(const Mover *mover, ReboundSurface surface)
{
    if (mover->world->events && !mover->ghost)
        event_add(mover->world, EVENT_REBOUND, mover->actor, NO_CAST)->rebound.surface = surface;
}

static void rebound_off_wall(Mover *mover, Heading normal)
{
    Knock *knock = &mover->body->knock;
    const double into = knock->heading.x * normal.x + knock->heading.z * normal.z;
    if (into * knock->speed >= 0)
        return;
    knock->heading =
        (Heading){knock->heading.x - 2 * into * normal.x, knock->heading.z - 2 * into * normal.z};
    knock->speed *= knock->rebound;
    report_rebound(mover, REBOUND_OFF_WALL);
}

static void reach_ground(Mover *mover, double fall_speed)
{
    Body *body = mover->body;
    Knock *knock = &body->knock;
    if (bounces(knock, fall_speed)) {
        knock->bounced = true;
        body->rise = fall_speed * knock->rebound;
        body->grounded = false;
        report_rebound(mover, REBOUND_OFF_GROUND);
        set_stage(mover, KNOCK_DROP, STATE_LAUNCHED);
    } else if (knock->down_time || knock->get_up_time) {
        knock->start = mover->now;
        set_stage(mover, KNOCK_DOWN, knock->down_time ? STATE_DOWN : STATE_GET_UP);
    } else {
        set_stage(mover, KNOCK_NONE, STATE_IDLE);
    }
}

void knock_settle(Mover *mover, const Passage *passage, double fall_speed)
{
    Body *body = mover->body;
    Knock *knock = &body->knock;
    if (knock->stage == KNOCK_FLIGHT && passage->blocked && knock->rebound > 0)
        rebound_off_wall(mover, passage->normal);
    if (knock->stage == KNOCK_DOWN ||
        (knock->stage == KNOCK_FLIGHT && mover->now - knock->start < knock->duration))
        return;
    const bool afloat = terrain_water(&mover->world->match->terrain, body->pose.position) >
                        body->pose.position.y + mover->actor->character->height / 2;
    if (knock->reaction->kind == REACTION_BACK || afloat ||
        !(mover->actor->hindrance & HINDER_REACTION)) {
        set_stage(mover, KNOCK_NONE, body->grounded ? STATE_IDLE : STATE_FALL);
    } else if (body->grounded) {
        reach_ground(mover, fall_speed);
    } else if (knock->stage == KNOCK_FLIGHT) {
        body->rise = steers_height(knock) ? -fall_speed : body->rise;
        set_stage(mover, KNOCK_DROP, body->state);
    }
}

Shove shove_work_out(Scope *scope, const Pushback *pushback, Heading heading)
{
    const Tick ticks = tick_max(scope_ticks(scope, &pushback->duration), 1);
    return (Shove){.step = vec_along(heading, scope_number(scope, &pushback->distance) / ticks),
                   .ticks_left = ticks};
}

/* Those of one tick add up, so that the attackers' ids favour neither. */
static void shove_join(Shove *shove, const Shove *other)
{
    const Vec way = vec_add(vec_scale(shove->step, shove->ticks_left),
                            vec_scale(other->step, other->ticks_left));
    shove->ticks_left = tick_max(shove->ticks_left, other->ticks_left);
    shove->step = vec_scale(way, 1.0 / shove->ticks_left);
    if (shove->attacker != other->attacker)
        shove->attacker = NONE;
}

void shove_begin(World *world, Actor *victim, Shove shove, const Actor *attacker, CastRef cast)
{
    if (stays_put(victim) || victim->grab.holder != NONE)
        return;
    shove.given_on = world->tick;
    shove.start = actor_time(world, victim);
    shove.attacker = world->pack->rules.corner_pushback ? index_or_none(attacker) : NONE;
    shove.cast = cast;
    if (victim->body.shove.ticks_left && victim->body.shove.given_on == world->tick) {
        shove_join(&victim->body.shove, &shove);
        return;
    }
    shove_end(world, victim);
    victim->body.shove = shove;
    actor_stir(world, victim);
    herald_note(world, victim, EVENT_MOVE_START, MOTION_PUSHBACK, cast);
}

void shove_end(World *world, Actor *actor)
{
    if (actor->body.shove.ticks_left)
        herald_note(world, actor, EVENT_MOVE_END, MOTION_PUSHBACK, actor->body.shove.cast);
    actor->body.shove.ticks_left = 0;
}

void shove_add(Mover *mover)
{
    if (mover->now > mover->body->shove.start)
        mover->step = vec_add(mover->step, mover->body->shove.step);
}
