#include "core/world/state.h"

const WarningText warning_texts[WARN_COUNT] = {
    [WARN_DIVISION_BY_ZERO] = {"division_by_zero", "An expression divided by zero, which gives 0."},
    [WARN_OVERFLOW] = {"overflow", "A figure went past 1,000,000,000 and stopped there."},
    [WARN_BUFFS] = {"buff_limit", "Too many buffs are running; one was not applied."},
    [WARN_MARKS] = {"victim_limit", "Too many victims are being remembered; a hit did not land."},
    [WARN_PROJECTILES] = {"projectile_limit",
                          "Too many projectiles are in flight; one was not fired."},
    [WARN_AREAS] = {"area_limit", "Too many areas are running; one did not spawn."},
    [WARN_SUMMONS] = {"summon_limit", "Too many summons are in the fight; one did not appear."},
    [WARN_EFFECTS] = {"effect_limit", "Too much happened on one tick; some effects were left out."},
    [WARN_CHAIN] = {"chain_limit", "A chain of triggers reached its longest, and was ended."},
    [WARN_CASTS] = {"cast_limit", "Effects cast too many skills for one actor on one tick."},
    [WARN_PASSES] = {"pass_limit",
                     "A loop made too many passes on one tick; its clock was held back."},
    [WARN_PERIOD] = {"period_limit",
                     "A period is shorter than a sixteenth of a tick; that was used."},
    [WARN_REQUESTS] = {"input_limit",
                       "Too many casts and presses wait for one actor; one was dropped."},
    [WARN_EVENTS] = {"event_limit", "One tick had too many events; some are not reported."},
    [WARN_BURIED] = {"buried", "An actor was placed inside a solid, and was lifted onto it."},
};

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

Event *world_warn(World *world, Warning warning)
{
    if (world->warned & 1U << warning)
        return NULL;
    world->warned |= 1U << warning;
    if (!world->events)
        return NULL;
    Event *event = fill(world, &world->events[world->event_count++], EVENT_WARNING, NULL, NO_CAST);
    event->name = warning_texts[warning].code;
    event->number = warning;
    event->suspect = (Suspect){0};
    event->message = warning_texts[warning].message;
    return event;
}

const Event *world_events(const World *world, int32_t *count)
{
    *count = world->tick < 0 ? 0 : world->event_count;
    return world->events;
}
