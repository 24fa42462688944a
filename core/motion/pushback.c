/* Pushback, which slides a victim without stunning it, and its attackers where a wall stops it. */
#include "core/motion/motion.h"

PushbackState pushback_evaluate(Scope *scope, const Pushback *def, Heading heading)
{
    const Tick ticks = tick_max(scope_ticks(scope, &def->duration), 1);
    return (PushbackState){.step = vec_along(heading, scope_number(scope, &def->distance) / ticks),
                           .ticks_left = ticks};
}

static void add_pusher(Body *body, const Actor *attacker, Vec step)
{
    int32_t i = 0;
    while (i < body->pusher_count && body->pushers[i].actor != attacker->index)
        i++;
    if (i < body->pusher_count)
        body->pushers[i].step = vec_add(body->pushers[i].step, step);
    else if (i < PUSHERS_MAX)
        body->pushers[body->pusher_count++] = (Pusher){step, attacker->index};
}

/* Spreads the body's pushback over more ticks. */
static void stretch(Body *body, Tick ticks)
{
    const double share = (double)body->pushback.ticks_left / ticks;
    body->pushback.step = vec_scale(body->pushback.step, share);
    body->pushback.ticks_left = ticks;
    for (int32_t i = 0; i < body->pusher_count; i++)
        body->pushers[i].step = vec_scale(body->pushers[i].step, share);
}

/* Pushbacks on one tick add up, so that the attackers' ids favour neither. */
void pushback_begin(World *world, Actor *victim, PushbackState pushback, const Actor *attacker,
                    CastRef cast)
{
    Body *body = &victim->body;
    if (actor_is_fixed(victim) || body->grab.holder != NONE)
        return;
    if (body->pushback.ticks_left && body->pushback.given_on == world->tick) {
        stretch(body, tick_max(body->pushback.ticks_left, pushback.ticks_left));
        pushback.step =
            vec_scale(pushback.step, (double)pushback.ticks_left / body->pushback.ticks_left);
        body->pushback.step = vec_add(body->pushback.step, pushback.step);
    } else {
        pushback_end(world, victim);
        pushback.given_on = world->tick;
        pushback.start = actor_time(world, victim);
        pushback.cast = cast;
        body->pushback = pushback;
        actor_wake_body(world, victim);
        motion_note_add(world, victim, EVENT_MOVE_START, MOTION_PUSHBACK, cast);
    }
    if (attacker && attacker != victim && world->pack->rules.corner_pushback)
        add_pusher(body, attacker, pushback.step);
}

void pushback_end(World *world, Actor *actor)
{
    if (actor->body.pushback.ticks_left)
        motion_note_add(world, actor, EVENT_MOVE_END, MOTION_PUSHBACK, actor->body.pushback.cast);
    actor->body.pushback.ticks_left = 0;
    actor->body.pusher_count = 0;
}

void pushback_add(Movement *movement)
{
    if (movement->now > movement->body->pushback.start)
        movement->step = vec_add(movement->step, movement->body->pushback.step);
}

/* Each attacker gets back the same share of its own push as the wall has stopped of the whole. */
static void recoil(const Movement *movement, const Passage *passage)
{
    const Body *body = movement->body;
    const Vec inward = vec_along(passage->normal, -1);
    const double whole = vec_dot(body->pushback.step, inward);
    if (whole <= TOUCH)
        return;
    const Vec lost = vec_sub(vec_add(body->previous_position, movement->step), passage->position);
    const double stopped = number_clamp(vec_dot(lost, inward), 0, whole);
    for (const Pusher *pusher = body->pushers; pusher < body->pushers + body->pusher_count;
         pusher++) {
        const double share = number_clamp(vec_dot(pusher->step, inward) / whole, 0, 1);
        Actor *attacker = actor_at(movement->world, pusher->actor);
        if (!actor_is_fixed(attacker))
            bodies_push(movement->world, attacker, vec_along(passage->normal, stopped * share));
    }
}

void pushback_settle(const Movement *movement, const Passage *passage)
{
    PushbackState *pushback = &movement->body->pushback;
    if (movement->now <= pushback->start)
        return;
    if (passage->blocked)
        recoil(movement, passage);
    if (pushback->ticks_left == 1)
        pushback_end(movement->world, movement->actor);
    else
        pushback->ticks_left--;
}
