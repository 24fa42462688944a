#include "tests/support/fight.h"

#include "api/document/document.h"
#include "api/pack/compile.h"
#include "api/report/report.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

json_t *fight_parse(const char *text)
{
    SyntaxError error;
    json_t *value = document_parse(text, strlen(text), DOCUMENT_YAML, &error);
    if (!value)
        fail_msg("%d:%d: %s", error.location.line, error.location.column, error.message);
    return value;
}

Pack *fight_compile(const json_t *document, const char *scenario)
{
    Problems problems = {0};
    Pack *pack = pack_compile(document, scenario, NULL, &problems);
    for (int i = 0; !pack && i < problems.count; i++)
        print_error("%s: %s\n", problems.items[i].pointer, problems.items[i].detail);
    problems_free(&problems);
    assert_non_null(pack);
    return pack;
}

Pack *fight_compile_text(const char *text)
{
    json_t *document = fight_parse(text);
    Pack *pack = fight_compile(document, NULL);
    json_decref(document);
    return pack;
}

int32_t fight_attribute(const Pack *pack, const char *name)
{
    for (int32_t i = 0; i < pack->attributes.count; i++)
        if (strcmp(pack->attributes.items[i], name) == 0)
            return i;
    return NONE;
}

bool fight_draws_luck(const Pack *pack)
{
    World *world = world_create(pack->match, 0);
    assert_non_null(world);
    world_run(world, TICK_NEVER);
    const bool drew = world_result(world).drew_luck;
    world_free(world);
    return drew;
}

bool document_draws_luck(const json_t *document)
{
    Pack *pack = fight_compile(document, NULL);
    const bool drew = fight_draws_luck(pack);
    pack_free(pack);
    return drew;
}

void fight_collect(const World *world, json_t *events)
{
    int32_t count;
    const Event *last = world_events(world, &count);
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(events, report_event(world, &last[i]));
}

static json_t *finish(World *world, json_t *events, json_t *ticks)
{
    json_t *run =
        json_pack("{so so so*}", "events", events, "result", report_result(world), "ticks", ticks);
    world_free(world);
    return run;
}

json_t *fight_skipping(const Pack *pack)
{
    World *world = world_create(pack->match, WORLD_WATCHED);
    assert_non_null(world);
    json_t *events = json_array();
    while (!world_over(world)) {
        world_advance(world, TICK_NEVER);
        fight_collect(world, events);
    }
    return finish(world, events, NULL);
}

json_t *fight_stepping(const Pack *pack, bool with_ticks)
{
    World *world = world_create(pack->match, WORLD_WATCHED | WORLD_EXHAUSTIVE);
    assert_non_null(world);
    json_t *events = json_array();
    json_t *ticks = with_ticks ? json_array() : NULL;
    while (!world_over(world)) {
        world_step(world);
        fight_collect(world, events);
        if (ticks)
            json_array_append_new(ticks, report_tick(world));
    }
    return finish(world, events, ticks);
}

static const char *difference(const char *what, const json_t *one, const json_t *other)
{
    if (json_equal(one, other))
        return NULL;
    return text_printf("%s differs:\n  %s\n  %s", what, fight_text(one), fight_text(other));
}

const char *fight_difference(const json_t *one, const json_t *other)
{
    const json_t *ours = json_object_get(one, "events");
    const json_t *theirs = json_object_get(other, "events");
    for (size_t i = 0; i < json_array_size(ours) || i < json_array_size(theirs); i++) {
        const char *found =
            difference("an event", json_array_get(ours, i), json_array_get(theirs, i));
        if (found)
            return found;
    }
    return difference("the result", json_object_get(one, "result"),
                      json_object_get(other, "result"));
}

const char *fight_text(const json_t *value)
{
    if (!value)
        return "nothing";
    char *dump = json_dumps(value, REPORT_DUMP_FLAGS | JSON_ENCODE_ANY);
    const char *text = text_printf("%s", dump);
    free(dump);
    return text;
}
