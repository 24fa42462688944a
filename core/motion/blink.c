/* Instant moves and teleports. */
#include "core/motion/motion.h"

static void note_start(World *world, Actor *actor, Vec place, CastRef cast)
{
    MotionNote *note = motion_note_add(world, actor, EVENT_MOVE_START, MOTION_INSTANT, cast);
    if (note) {
        note->instant = true;
        note->to = place;
    }
}

void blink(World *world, Actor *actor, const SkillRun *run, const Item *item, const Window *window)
{
    Body *body = &actor->body;
    const double distance = window->move.distance;
    const Heading heading =
        distance < 0 ? heading_reversed(window->move.heading) : window->move.heading;
    const BlinkReach reach = {heading, fabs(distance), window->move.overshoot, window->move.snap,
                              item->move->through_walls};
    Vec place;
    const PlaceFit fit =
        actor_rooted(actor) ? FIT_NO_GROUND : place_for_blink(world, actor, &reach, &place);
    if (fit == FIT_BLOCKED)
        place = body->pose.position;
    if (fit == FIT_NO_GROUND) {
        motion_note_add(world, actor, EVENT_MOVE_FAILED, MOTION_INSTANT, cast_of_run(run));
        return;
    }
    note_start(world, actor, place, cast_of_run(run));
    body->pose = (Pose){place, heading};
    if (fit == FIT_STANDS) {
        body->grounded =
            !body_floats(world, actor, body) || body_near_ground(world, actor, body, 0);
        body->rise = 0;
    }
    motion_note_add(world, actor, EVENT_MOVE_END, MOTION_INSTANT, cast_of_run(run));
}

bool teleport(World *world, Actor *actor, Vec goal, CastRef cast)
{
    const ObjectDef *object = actor->character->object;
    const Hull hull = body_hull(actor, &actor->body);
    const double draught = draught_of(actor->character, actor->attributes[ATTRIBUTE_SWIM_SPEED]);
    Vec place;
    if ((object && !object->pushable && !object->carryable) ||
        place_near(world, &hull, draught, actor->body.pose.position, goal, &place) == FIT_BLOCKED) {
        motion_note_add(world, actor, EVENT_MOVE_FAILED, MOTION_INSTANT, cast);
        return false;
    }
    note_start(world, actor, place, cast);
    body_go_to(&actor->body, place);
    if (actor->body.reaction.stage)
        actor->body.grounded &= body_near_ground(world, actor, &actor->body, 0);
    else
        body_let_go(world, actor);
    motion_note_add(world, actor, EVENT_MOVE_END, MOTION_INSTANT, cast);
    actor->body.previous_position = actor->body.pose.position;
    actor_wake_body(world, actor);
    world->grid.stale = true;
    /* Any policy may have cached a choice that depends on its distance to this actor. */
    const ActorSpan all = everyone(world);
    FOR_NEAR (all, other)
        actor_changed(other);
    return true;
}
