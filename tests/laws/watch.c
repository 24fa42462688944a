#include "tests/laws/watch.h"

#include "api/report/report.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

static void look(Watch *watch)
{
    memcpy(watch->before, watch->after, (size_t)watch->actor_count * sizeof(ActorView));
    watch->actor_count = world_actor_count(watch->world);
    assert_true(watch->actor_count <= WATCHED_ACTORS_MAX);
    for (int32_t i = 0; i < watch->actor_count; i++)
        watch->after[i] = world_actor(watch->world, i);
    watch->events = world_events(watch->world, &watch->event_count);
}

const char *watch_fight(const json_t *document, TickCheck check, void *notes)
{
    Pack *pack = fight_compile(document, NULL);
    World *world = world_create(pack->match, WORLD_WATCHED);
    assert_non_null(world);
    Watch watch = {.document = document, .world = world, .notes = notes};
    const char *fault = NULL;
    look(&watch);
    while (!fault && !world_over(world)) {
        world_step(world);
        look(&watch);
        fault = check(&watch);
    }
    if (fault)
        fault = text_printf("on tick %d %s", world_ticks(world) - 1, fault);
    world_free(world);
    pack_free(pack);
    return fault;
}

const Event *watch_event(const Watch *watch, EventType type, int32_t actor)
{
    FOR_EVENTS(watch, event)
    if (event->type == type && event->actor == actor)
        return event;
    return NULL;
}

const char *actor_fault(const Watch *watch, int32_t actor, const char *what)
{
    const Match *match = world_match(watch->world);
    const Vec place = watch->after[actor].pose.position;
    return text_printf("%s, at [%.3f, %.3f, %.3f], %s",
                       actor < match->actors.count ? match->actors.items[actor].id : "a summon",
                       place.x, place.y, place.z, what);
}

const char *event_fault(const Watch *watch, const Event *event, const char *what)
{
    json_t *written = report_event(watch->world, event);
    const char *text = text_printf("%s: %s", what, fight_text(written));
    json_decref(written);
    return text;
}

bool skill_has_effect(const Skill *skill, EffectType type)
{
    for (int32_t i = 0; skill && i < skill->timeline.count; i++)
        if (skill->timeline.items[i].type == ITEM_EFFECT &&
            skill->timeline.items[i].effect->type == type)
            return true;
    return false;
}
