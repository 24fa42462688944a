/* The `jump` effect: a skill's own jump, which gravity finishes as it does any other. */
#include "core/motion/motion.h"

void jump_begin(World *world, Actor *actor, double height, Vec way)
{
    Body *body = &actor->body;
    const double gravity = actor->attributes[ATTRIBUTE_GRAVITY], rate = world->pack->tick_rate;
    if (height <= 0 || gravity <= 0 || actor_stunned(actor) || actor_rooted(actor) ||
        actor_is_fixed(actor) || body->reaction.stage || body_committed(body))
        return;
    body->rise = sqrt(2 * gravity * height);
    /* A body lands at the end of a tick, so the way is spread over whole ticks. */
    const Tick ticks = tick_max(ticks_of(2 * body->rise / gravity * rate), 1);
    body->drift = body->takeoff = vec_scale(way, rate / ticks);
    body->grounded = false;
    body_set_state(world, actor, STATE_JUMP);
    actor_changed(actor);
    actor_wake_body(world, actor);
}
