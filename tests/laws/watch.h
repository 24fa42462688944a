/* Shows one fight, tick by tick, to a check of what must hold on each. */
#pragma once

#include "core/world/world.h"

#include <jansson.h>

enum { WATCHED_ACTORS_MAX = 128 };

typedef struct Watch {
    const json_t *document;
    const World *world;
    int32_t actor_count;
    /* A summon that enters on this tick is not alive `before`. */
    ActorView before[WATCHED_ACTORS_MAX], after[WATCHED_ACTORS_MAX];
    const Event *events;
    int32_t event_count;
    void *notes; /* What the check keeps from tick to tick. */
} Watch;

/* Returns null if all is well on the tick, and otherwise says what is wrong. */
typedef const char *(*TickCheck)(const Watch *watch);

const char *watch_fight(const json_t *document, TickCheck check, void *notes);

#define FOR_EVENTS(watch, event)                                                                   \
    for (const Event *event = (watch)->events; event < (watch)->events + (watch)->event_count;     \
         event++)

/* The tick's first event of that type whose `actor` this is, or null. */
const Event *watch_event(const Watch *watch, EventType type, int32_t actor);

/* Says that `what` is wrong with an actor, or with an event. */
const char *actor_fault(const Watch *watch, int32_t actor, const char *what);
const char *event_fault(const Watch *watch, const Event *event, const char *what);

bool skill_has_effect(const Skill *skill, EffectType type);
