/* Hit reactions and pushback. A reaction flies for its duration, drops if it is still in the air,
 * and then lies and gets up. */
#include "core/motion/motion.h"

/* A body does not bounce at less than this speed, in m/s. */
#define REBOUND_LEAST 0.5
/* How far a slam goes where there is no ground. */
#define BOTTOMLESS_SLAM 10.0

ReactionState reaction_evaluate(Scope *scope, const Reaction *def, Heading heading, Vec centre)
{
    const Actor *victim = scope->target;
    ReactionState reaction = {.kind = def->kind, .stage = STAGE_FLIGHT, .heading = heading};
    if (def->style == STYLE_SHOCK) {
        reaction.heading = heading_of(vec_sub(victim->body.pose.position, centre), heading);
        reaction.rebound = scope_size(scope, &def->rebound);
    }
    reaction.height = scope_size(scope, &def->height);
    const double gravity = victim->attributes[ATTRIBUTE_GRAVITY];
    if (expr_given(&def->duration))
        reaction.duration = scope_ticks(scope, &def->duration);
    else if (gravity > 0)
        reaction.duration =
            ticks_of(sqrt(8 * reaction.height / gravity) * scope->world->pack->tick_rate);
    reaction.duration = tick_max(reaction.duration, 1);
    reaction.speed = scope_number(scope, &def->distance) / reaction.duration;
    reaction.down_time = scope_ticks(scope, &def->down_time);
    reaction.get_up_time = scope_ticks(scope, &def->get_up_time);
    if (def->kind == REACTION_FALL) {
        const Vec feet = victim->body.pose.position;
        const double drop =
            feet.y -
            terrain_ground(&scope->world->match->terrain, feet, victim->character->radius).height;
        reaction.height = drop < NUMBER_MAX ? drop : BOTTOMLESS_SLAM;
    }
    return reaction;
}

static bool steers_height(const ReactionState *reaction)
{
    return reaction->kind != REACTION_BACK && reaction->kind != REACTION_DOWN;
}

/* Gives the step on tick number `count` of the flight, counted from 1. */
static Vec flight_step(const ReactionState *reaction, Tick count)
{
    Vec step = vec_along(reaction->heading, reaction->speed);
    const double whole = reaction->duration;
    if (reaction->kind == REACTION_FLY)
        step.y = 4 * reaction->height * (whole - 2.0 * count + 1) / (whole * whole);
    else if (steers_height(reaction))
        step.y = (reaction->kind == REACTION_RISE ? reaction->height : -reaction->height) / whole;
    return step;
}

Vec reaction_first_step(const ReactionState *reaction)
{
    return flight_step(reaction, 1);
}

static bool in_motion(const ReactionState *reaction)
{
    return reaction->stage == STAGE_FLIGHT || reaction->stage == STAGE_DROP;
}

void reaction_end(World *world, Actor *actor)
{
    ReactionState *reaction = &actor->body.reaction;
    if (in_motion(reaction))
        motion_note_add(world, actor, EVENT_MOVE_END, MOTION_REACTION, reaction->cast);
    reaction->stage = STAGE_NONE;
}

void reaction_force(World *world, Actor *victim, const ReactionState *reaction, CastRef cast)
{
    static const MotionState states[] = {STATE_KNOCKED_BACK, STATE_LAUNCHED, STATE_DOWN,
                                         STATE_SLAMMED, STATE_LIFTED};
    Body *body = &victim->body;
    reaction_end(world, victim);
    if (body->pushback.given_on != world->tick)
        pushback_end(world, victim);
    body->reaction = *reaction;
    body->reaction.cast = cast;
    body->reaction.start = actor_time(world, victim);
    body->drift = body->takeoff = (Vec){0, 0, 0};
    body->rise = 0;
    victim->body.reaction_on = world->tick;
    stuns_set(world, victim, victim->status.stuns | STUNNED_BY_REACTION);
    body_set_state(world, victim, states[reaction->kind]);
    actor_wake_body(world, victim);
    motion_note_add(world, victim, EVENT_MOVE_START, MOTION_REACTION, cast);
}

static bool stays_put(const Actor *actor)
{
    return actor->character->object && !actor->character->object->pushable;
}

/* Of several reactions on one tick the longest counts, and of equally long ones the farthest. */
void reaction_begin(World *world, Actor *victim, const ReactionState *reaction, CastRef cast)
{
    const ReactionState *old = &victim->body.reaction;
    if (stays_put(victim) ||
        (victim->body.reaction_on == world->tick && old->stage &&
         (old->duration != reaction->duration ? old->duration > reaction->duration
                                              : old->speed >= reaction->speed)))
        return;
    if (victim->body.grab.holder != NONE)
        grab_end(world, victim, GRAB_THROWN);
    reaction_force(world, victim, reaction, cast);
}

static bool bounces(const ReactionState *reaction, double fall_speed)
{
    return !reaction->bounced && steers_height(reaction) &&
           fall_speed * reaction->rebound >= REBOUND_LEAST;
}

/* An actor is free on the tick of a flight's last step, so step 1 has to predict where that step
 * ends. */
bool reaction_stuns(const World *world, const Actor *actor)
{
    const ReactionState *reaction = &actor->body.reaction;
    const Tick gone = actor_time(world, actor) - reaction->start;
    if (reaction->stage != STAGE_FLIGHT)
        return reaction->stage == STAGE_DROP ||
               (reaction->stage == STAGE_DOWN &&
                gone < reaction->down_time + reaction->get_up_time);
    if (gone < reaction->duration || reaction->kind == REACTION_BACK)
        return gone < reaction->duration;
    const Vec step = flight_step(reaction, gone);
    Body ahead = actor->body;
    body_shift(world, actor, &ahead, step);
    return reaction->down_time || reaction->get_up_time ||
           !body_near_ground(world, actor, &ahead, 0) ||
           bounces(reaction, -step.y * world->pack->tick_rate);
}

Tick reaction_course(const World *world, const Actor *actor, Vec *step)
{
    const ReactionState *reaction = &actor->body.reaction;
    if (reaction->stage != STAGE_FLIGHT || steers_height(reaction) || !actor->body.grounded ||
        actor->body.pushback.ticks_left)
        return 0;
    *step = flight_step(reaction, 1);
    return reaction->start + reaction->duration - 1 - actor_time(world, actor);
}

static void set_stage(Movement *movement, ReactionStage stage, MotionState state)
{
    ReactionState *reaction = &movement->body->reaction;
    if (!movement->dry_run && in_motion(reaction) && stage != STAGE_DROP)
        motion_note_add(movement->world, movement->actor, EVENT_MOVE_END, MOTION_REACTION,
                        reaction->cast);
    reaction->stage = stage;
    if (!movement->dry_run)
        body_set_state(movement->world, movement->actor, state);
}

void reaction_get_up(Movement *movement)
{
    const ReactionState *reaction = &movement->body->reaction;
    const Tick gone = movement->now - reaction->start;
    if (gone >= reaction->down_time + reaction->get_up_time)
        set_stage(movement, STAGE_NONE, STATE_IDLE);
    else if (gone >= reaction->down_time)
        set_stage(movement, STAGE_DOWN, STATE_GET_UP);
}

void reaction_add(Movement *movement)
{
    const ReactionState *reaction = &movement->body->reaction;
    if (reaction->stage != STAGE_FLIGHT)
        return;
    movement->weightless = steers_height(reaction);
    if (movement->now > reaction->start)
        movement->step =
            vec_add(movement->step, flight_step(reaction, movement->now - reaction->start));
}

static void report_rebound(const Movement *movement, ReboundSurface surface)
{
    if (movement->world->events && !movement->dry_run)
        event_add(movement->world, EVENT_REBOUND, movement->actor, NO_CAST)->rebound.surface =
            surface;
}

static void rebound_off_wall(Movement *movement, Heading normal)
{
    ReactionState *reaction = &movement->body->reaction;
    const double into = reaction->heading.x * normal.x + reaction->heading.z * normal.z;
    if (into * reaction->speed >= 0)
        return;
    reaction->heading = (Heading){reaction->heading.x - 2 * into * normal.x,
                                  reaction->heading.z - 2 * into * normal.z};
    reaction->speed *= reaction->rebound;
    report_rebound(movement, REBOUND_OFF_WALL);
}

static void reach_ground(Movement *movement, double fall_speed)
{
    Body *body = movement->body;
    ReactionState *reaction = &body->reaction;
    if (bounces(reaction, fall_speed)) {
        reaction->bounced = true;
        body->rise = fall_speed * reaction->rebound;
        body->grounded = false;
        report_rebound(movement, REBOUND_OFF_GROUND);
        set_stage(movement, STAGE_DROP, STATE_LAUNCHED);
    } else if (reaction->down_time || reaction->get_up_time) {
        reaction->start = movement->now;
        set_stage(movement, STAGE_DOWN, reaction->down_time ? STATE_DOWN : STATE_GET_UP);
    } else {
        set_stage(movement, STAGE_NONE, STATE_IDLE);
    }
}

void reaction_settle(Movement *movement, const Passage *passage, double fall_speed)
{
    Body *body = movement->body;
    ReactionState *reaction = &body->reaction;
    if (reaction->stage == STAGE_FLIGHT && passage->blocked && reaction->rebound > 0)
        rebound_off_wall(movement, passage->normal);
    if (reaction->stage == STAGE_DOWN ||
        (reaction->stage == STAGE_FLIGHT && movement->now - reaction->start < reaction->duration))
        return;
    const bool afloat = terrain_water(&movement->world->match->terrain, body->pose.position) >
                        body->pose.position.y + movement->actor->character->height / 2;
    if (reaction->kind == REACTION_BACK || afloat ||
        !(movement->actor->status.stuns & STUNNED_BY_REACTION)) {
        set_stage(movement, STAGE_NONE, body->grounded ? STATE_IDLE : STATE_FALL);
    } else if (body->grounded) {
        reach_ground(movement, fall_speed);
    } else if (reaction->stage == STAGE_FLIGHT) {
        body->rise = steers_height(reaction) ? -fall_speed : body->rise;
        set_stage(movement, STAGE_DROP, body->state);
    }
}

PushbackState pushback_evaluate(Scope *scope, const Pushback *def, Heading heading)
{
    const Tick ticks = tick_max(scope_ticks(scope, &def->duration), 1);
    return (PushbackState){.step = vec_along(heading, scope_number(scope, &def->distance) / ticks),
                           .ticks_left = ticks};
}

/* Pushbacks on one tick add up, so that the attackers' ids favour neither. */
static void pushback_join(PushbackState *pushback, const PushbackState *other)
{
    const Vec way = vec_add(vec_scale(pushback->step, pushback->ticks_left),
                            vec_scale(other->step, other->ticks_left));
    pushback->ticks_left = tick_max(pushback->ticks_left, other->ticks_left);
    pushback->step = vec_scale(way, 1.0 / pushback->ticks_left);
    if (pushback->attacker != other->attacker)
        pushback->attacker = NONE;
}

void pushback_begin(World *world, Actor *victim, PushbackState pushback, const Actor *attacker,
                    CastRef cast)
{
    if (stays_put(victim) || victim->body.grab.holder != NONE)
        return;
    pushback.given_on = world->tick;
    pushback.start = actor_time(world, victim);
    pushback.attacker = world->pack->rules.corner_pushback ? index_or_none(attacker) : NONE;
    pushback.cast = cast;
    if (victim->body.pushback.ticks_left && victim->body.pushback.given_on == world->tick) {
        pushback_join(&victim->body.pushback, &pushback);
        return;
    }
    pushback_end(world, victim);
    victim->body.pushback = pushback;
    actor_wake_body(world, victim);
    motion_note_add(world, victim, EVENT_MOVE_START, MOTION_PUSHBACK, cast);
}

void pushback_end(World *world, Actor *actor)
{
    if (actor->body.pushback.ticks_left)
        motion_note_add(world, actor, EVENT_MOVE_END, MOTION_PUSHBACK, actor->body.pushback.cast);
    actor->body.pushback.ticks_left = 0;
}

void pushback_add(Movement *movement)
{
    if (movement->now > movement->body->pushback.start)
        movement->step = vec_add(movement->step, movement->body->pushback.step);
}
