#include "core/state/state.h"

static Event *fill(const World *world, Event *event, EventType type, const Actor *actor,
                   CastRef cast)
{
    *event = (Event){
        .type = type,
        .tick = world->tick,
        .actor = index_or_none(actor),
        .target = NONE,
        .skill = cast.skill,
        .cast = cast.number,
    };
    if (actor)
        event->position = actor->body.pose.position;
    return event;
}

/* Past its capacity the buffer has room for every warning, and then one slot that nobody reads. */
Event *event_add(World *world, EventType type, const Actor *actor, CastRef cast)
{
    if (world->event_count < world->layout.events)
        return fill(world, &world->events[world->event_count++], type, actor, cast);
    world_warn(world, WARN_EVENTS);
    return fill(world, &world->events[world->layout.events + WARN_COUNT], type, actor, cast);
}

static Event *describe(Event *event, Warning warning)
{
    event->warning =
        (WarningEvent){.code = warning, .message = warning_texts[warning].message, .goal.x = NAN};
    return event;
}

Event *world_warn(World *world, Warning warning)
{
    if (world->fight.warned & 1U << warning)
        return NULL;
    world->fight.warned |= 1U << warning;
    if (!world->events)
        return NULL;
    return describe(fill(world, &world->events[world->event_count++], EVENT_WARNING, NULL, NO_CAST),
                    warning);
}

Event *actor_warn(World *world, const Actor *actor, Warning warning)
{
    world->fight.warned |= 1U << warning;
    return world->events ? describe(event_add(world, EVENT_WARNING, actor, NO_CAST), warning)
                         : NULL;
}

ActorName actor_name(const World *world, int32_t actor)
{
    const Actor *named = actor_or_null(world, actor);
    return named ? (ActorName){named->owner, named->serial} : (ActorName){NONE, 0};
}
