/* Hit reactions. A reaction flies for its duration, drops if it is still in the air, and then lies
 * and gets up. */
#include "core/motion/motion.h"

/* A body does not bounce at less than this speed, in m/s. */
#define REBOUND_LEAST 0.5
/* How far a slam goes where there is no ground. */
#define BOTTOMLESS_SLAM 10.0

enum { REBOUNDS_MAX = 4 }; /* Off walls, within one tick. */

ReactionState reaction_evaluate(Scope *scope, const Reaction *def, Heading heading, Vec centre)
{
    const Actor *victim = scope->target;
    ReactionState reaction = {
        .kind = def->kind, .ease = def->ease, .stage = STAGE_FLIGHT, .heading = heading};
    if (def->style == STYLE_SHOCK) {
        reaction.heading = heading_between(centre, victim->body.pose.position, heading);
        reaction.rebound = scope_size(scope, &def->rebound);
    }
    reaction.height = scope_size(scope, &def->height);
    const double gravity = victim->attributes[ATTRIBUTE_GRAVITY];
    const double hang = expr_given(&def->hang) ? scope_size(scope, &def->hang) : 0;
    if (expr_given(&def->duration))
        reaction.duration = scope_ticks(scope, &def->duration);
    else
        reaction.duration = ticks_of(hang + (gravity > 0 ? sqrt(8 * reaction.height / gravity) *
                                                               scope->world->pack->tick_rate
                                                         : 0));
    reaction.duration = tick_max(reaction.duration, 1);
    reaction.hang = tick_min(ticks_of(hang), reaction.duration - 1);
    reaction.speed = scope_number(scope, &def->distance) / reaction.duration;
    reaction.down_time = scope_ticks(scope, &def->down_time);
    reaction.get_up_time = scope_ticks(scope, &def->get_up_time);
    if (def->kind == REACTION_FALL) {
        const Vec feet = victim->body.pose.position;
        const double drop =
            feet.y -
            terrain_ground(world_terrain(scope->world), feet, victim->character->radius).height;
        reaction.height = drop < NUMBER_MAX ? drop : BOTTOMLESS_SLAM;
    }
    return reaction;
}

static bool steers_height(const ReactionState *reaction)
{
    return reaction->kind != REACTION_BACK && reaction->kind != REACTION_DOWN;
}

/* Gives the share of the way that is covered after a share of the time. */
static double eased(Ease ease, double time)
{
    switch (ease) {
    case EASE_OUT:
        return time * (2 - time);
    case EASE_IN:
        return time * time;
    case EASE_IN_OUT:
        return time * time * (3 - 2 * time);
    default:
        return time;
    }
}

/* Gives where the flight is after `count` ticks, from its start. */
static Vec flight_place(const ReactionState *reaction, Tick count)
{
    const double whole = reaction->duration,
                 moving = tick_max(reaction->duration - reaction->hang, 1);
    Vec place = vec_along(reaction->heading,
                          reaction->speed * whole * eased(reaction->ease, count / whole));
    if (reaction->kind == REACTION_FLY) {
        const double time = (count - number_clamp(count - moving / 2, 0, reaction->hang)) / moving;
        place.y = 4 * reaction->height * time * (1 - time);
    } else if (steers_height(reaction)) {
        place.y = (reaction->kind == REACTION_RISE ? reaction->height : -reaction->height) *
                  eased(reaction->ease, number_clamp(count / moving, 0, 1));
    }
    return place;
}

/* Gives the step on tick number `count` of the flight, counted from 1. */
static Vec flight_step(const ReactionState *reaction, Tick count)
{
    if (reaction->ease || reaction->hang)
        return vec_sub(flight_place(reaction, count), flight_place(reaction, count - 1));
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

static bool off_its_feet(const Actor *actor)
{
    return actor->body.reaction.stage && actor->body.reaction.kind != REACTION_BACK &&
           (actor->status.stuns & STUNNED_BY_REACTION);
}

void reaction_end(World *world, Actor *actor)
{
    ReactionState *reaction = &actor->body.reaction;
    if (reaction_moves(reaction))
        motion_note_add(world, actor, EVENT_MOVE_END, MOTION_REACTION, reaction->cast);
    reaction->stage = STAGE_NONE;
}

void reaction_force(World *world, Actor *victim, const ReactionState *reaction, CastRef cast)
{
    static const MotionState states[] = {STATE_KNOCKED_BACK, STATE_LAUNCHED, STATE_DOWN,
                                         STATE_SLAMMED, STATE_LIFTED};
    Body *body = &victim->body;
    if (!off_its_feet(victim))
        body->floored_on = world->tick;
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

/* Ranks the reactions that one tick gives a victim. */
static bool outweighs(const ReactionState *one, const ReactionState *other)
{
    if ((one->kind == REACTION_BACK) != (other->kind == REACTION_BACK))
        return other->kind == REACTION_BACK;
    if (one->duration != other->duration)
        return one->duration > other->duration;
    if (fabs(one->speed) != fabs(other->speed))
        return fabs(one->speed) > fabs(other->speed);
    if (one->height != other->height)
        return one->height > other->height;
    if (one->kind != other->kind)
        return one->kind > other->kind;
    return one->hang != other->hang ? one->hang > other->hang : one->ease > other->ease;
}

/* Makes `reaction` lie and get up for at least as long as `other` still has to. */
static void take_over_lying(ReactionState *reaction, const ReactionState *other, Tick now)
{
    const Tick lain = other->stage == STAGE_DOWN ? now - other->start : 0;
    reaction->down_time = tick_max(reaction->down_time, other->down_time - lain);
    reaction->get_up_time = tick_max(reaction->get_up_time, other->get_up_time);
    reaction->lies_until = tick_max(reaction->lies_until, other->lies_until);
    if (other->kind == REACTION_DOWN && other->stage == STAGE_FLIGHT)
        reaction->lies_until =
            tick_max(reaction->lies_until, other->start + other->duration + other->down_time);
}

/* A knock back on a victim that is off its feet is pushback and hitstun, so that the reaction which
 * floored the victim goes on. As on its feet, only one of a tick's counts. */
static void shove(World *world, Actor *victim, const ReactionState *back, CastRef cast)
{
    Shove *last = &victim->body.shove;
    const Shove own = {vec_along(back->heading, back->speed), fabs(back->speed), world->tick,
                       back->duration};
    PushbackState slide = {.step = own.step, .ticks_left = own.duration};
    if (last->given_on == world->tick && victim->body.pushback.ticks_left) {
        if (own.duration != last->duration ? own.duration < last->duration
                                           : own.speed <= last->speed)
            return;
        slide.step =
            vec_sub(own.step, vec_scale(last->step, (double)last->duration / own.duration));
    }
    *last = own;
    pushback_begin(world, victim, slide, NULL, cast);
    victim->status.stun_until =
        tick_max(victim->status.stun_until, actor_time(world, victim) + back->duration);
    stuns_set(world, victim, victim->status.stuns | STUNNED_BY_HIT);
}

void reaction_begin(World *world, Actor *victim, ReactionState reaction, const Actor *attacker,
                    CastRef cast)
{
    Body *body = &victim->body;
    if (actor_is_fixed(victim))
        return;
    const bool floored = off_its_feet(victim), back = reaction.kind == REACTION_BACK;
    if (floored && back && body->floored_on != world->tick) {
        shove(world, victim, &reaction, cast);
        return;
    }
    if (floored && !back)
        take_over_lying(&reaction, &body->reaction, actor_time(world, victim));
    if (body->reaction_on == world->tick && body->reaction.stage &&
        !outweighs(&reaction, &body->reaction)) {
        if (!back)
            take_over_lying(&body->reaction, &reaction, 0);
        return;
    }
    if (body->grab.holder != NONE)
        grab_end(world, victim, body->grab.holder == attacker->index ? GRAB_THROWN : GRAB_RELEASED);
    reaction_force(world, victim, &reaction, cast);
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
           reaction->lies_until > actor_time(world, actor) ||
           !body_near_ground(world, actor, &ahead, 0) ||
           bounces(reaction, -step.y * world->pack->tick_rate);
}

Tick reaction_course(const World *world, const Actor *actor, Vec *step)
{
    const ReactionState *reaction = &actor->body.reaction;
    if (reaction->stage != STAGE_FLIGHT || steers_height(reaction) || !actor->body.grounded ||
        reaction->ease || actor->body.pushback.ticks_left)
        return 0;
    *step = flight_step(reaction, 1);
    return reaction->start + reaction->duration - 1 - actor_time(world, actor);
}

static void set_stage(Movement *movement, ReactionStage stage, MotionState state)
{
    ReactionState *reaction = &movement->body->reaction;
    if (!movement->dry_run && reaction_moves(reaction) && stage != STAGE_DROP)
        motion_note_add(movement->world, movement->actor, EVENT_MOVE_END, MOTION_REACTION,
                        reaction->cast);
    reaction->stage = stage;
    if (!movement->dry_run && movement->actor->alive)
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

/* Whether the reaction has yet to cover its distance. A ceiling can start the drop before that. */
static bool carries_on(const ReactionState *reaction, Tick now)
{
    return reaction_moves(reaction) && now - reaction->start <= reaction->duration;
}

void reaction_add(Movement *movement)
{
    const ReactionState *reaction = &movement->body->reaction;
    if (!carries_on(reaction, movement->now))
        return;
    Vec step = flight_step(reaction, movement->now - reaction->start);
    if (reaction->stage == STAGE_FLIGHT)
        movement->weightless = steers_height(reaction);
    else
        step.y = 0;
    if (movement->now > reaction->start)
        movement->step = vec_add(movement->step, step);
}

static void report_rebound(const Movement *movement, ReboundSurface surface)
{
    if (movement->world->events && !movement->dry_run)
        event_add(movement->world, EVENT_REBOUND, movement->actor, NO_CAST)->rebound.surface =
            surface;
}

/* False if the reaction does not go into the wall. */
static bool turn_at_wall(const Movement *movement, Heading normal)
{
    ReactionState *reaction = &movement->body->reaction;
    const double into = reaction->heading.x * normal.x + reaction->heading.z * normal.z;
    if (into * reaction->speed >= 0)
        return false;
    reaction->heading = (Heading){reaction->heading.x - 2 * into * normal.x,
                                  reaction->heading.z - 2 * into * normal.z};
    reaction->speed *= reaction->rebound;
    report_rebound(movement, REBOUND_OFF_WALL);
    return true;
}

/* What a wall has cut off the step goes the new way and not along the wall, and may meet another.
 */
static void rebound_off_walls(const Movement *movement, Passage passage, Vec from)
{
    Body *body = movement->body;
    const ReactionState *reaction = &body->reaction;
    Vec step = movement->step;
    double left = movement->now > reaction->start;
    int rebounds = 0;
    for (;
         rebounds < REBOUNDS_MAX && passage.blocked && turn_at_wall(movement, passage.first_normal);
         rebounds++) {
        const double length = vec_level_length(step),
                     gone = vec_level_length(vec_sub(passage.blocked_at, from));
        left *= gone < length ? 1 - gone / length : 0;
        step = vec_scale(flight_step(reaction, movement->now - reaction->start), left);
        step.y = 0;
        Body at_wall = *body;
        at_wall.pose.position = from = passage.blocked_at;
        passage = body_pass(movement->world, movement->actor, &at_wall, step);
    }
    if (!rebounds)
        return;
    Vec rest = vec_sub(passage.position, body->pose.position);
    rest.y = 0;
    if (movement->dry_run || !movement->actor->alive)
        body_shift(movement->world, movement->actor, body, rest);
    else
        bodies_push(movement->world, movement->actor, rest);
}

static void reach_ground(Movement *movement, double fall_speed)
{
    Body *body = movement->body;
    ReactionState *reaction = &body->reaction;
    const Tick left = tick_min(reaction->lies_until - movement->now, TICKS_LONGEST);
    if (bounces(reaction, fall_speed)) {
        reaction->bounced = true;
        body->rise = fall_speed * reaction->rebound;
        body->grounded = false;
        report_rebound(movement, REBOUND_OFF_GROUND);
        set_stage(movement, STAGE_DROP, STATE_LAUNCHED);
    } else if (reaction->down_time || reaction->get_up_time || left > 0) {
        reaction->down_time = tick_max(reaction->down_time, left);
        reaction->start = movement->now;
        set_stage(movement, STAGE_DOWN, reaction->down_time ? STATE_DOWN : STATE_GET_UP);
    } else {
        set_stage(movement, STAGE_NONE, STATE_IDLE);
    }
}

static void drop(Movement *movement, double fall_speed)
{
    Body *body = movement->body;
    Actor *actor = movement->actor;
    if (body->reaction.stage == STAGE_FLIGHT && steers_height(&body->reaction))
        body->rise = -fall_speed;
    if (actor->attributes[ATTRIBUTE_GRAVITY] <= 0 && body->rise >= 0)
        set_stage(movement, STAGE_NONE, STATE_FALL); /* It would never land. */
    else
        set_stage(movement, STAGE_DROP, body->state);
    if (!movement->dry_run && actor->alive)
        actor->due.timers = tick_min(actor->due.timers, stuns_due(movement->world, actor));
}

void reaction_settle(Movement *movement, const Passage *passage, Vec from, double fall_speed)
{
    Body *body = movement->body;
    ReactionState *reaction = &body->reaction;
    if (passage->blocked && reaction->rebound > 0 && carries_on(reaction, movement->now))
        rebound_off_walls(movement, *passage, from);
    if (reaction->stage == STAGE_DOWN) {
        if (body_floats(movement->world, movement->actor, body))
            set_stage(movement, STAGE_NONE, STATE_FALL);
    } else if (reaction->stage == STAGE_FLIGHT &&
               movement->now - reaction->start < reaction->duration) {
        if (passage->bumped && steers_height(reaction))
            drop(movement, 0);
    } else if (reaction->kind == REACTION_BACK ||
               body_floats(movement->world, movement->actor, body) ||
               (movement->actor->alive && !(movement->actor->status.stuns & STUNNED_BY_REACTION))) {
        set_stage(movement, STAGE_NONE, body->grounded ? STATE_IDLE : STATE_FALL);
    } else if (body->grounded) {
        reach_ground(movement, fall_speed);
    } else {
        drop(movement, fall_speed);
    }
}
