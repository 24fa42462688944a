#include "service/simulation/play.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/compile.h"
#include "api/report/report.h"
#include "service/base/budget.h"
#include "service/simulation/warnings.h"

#include <stdlib.h>

static void copy_display(json_t *shown, const json_t *definition)
{
    json_t *display = json_object_get(definition, "display");
    if (display)
        json_object_set_new(shown, "display", work_copy(display));
}

/* An inline character has no id, so it is found through its actor's id. */
static void copy_inline_displays(json_t *setting, const json_t *scenario)
{
    json_auto_t *inline_characters = json_object();
    FOR_EACH_ITEM (i, actor, json_object_get(scenario, "actors"))
        json_object_set(inline_characters, member_text(actor, "id"),
                        json_object_get(actor, "character"));
    FOR_EACH_ITEM (i, actor, json_object_get(setting, "actors")) {
        const char *id = member_text(actor, "id");
        const char *key = member_text(actor, "character");
        copy_display(json_object_get(json_object_get(setting, "characters"), key),
                     json_object_get(inline_characters, id));
    }
}

json_t *run_setting(const Pack *pack, const json_t *document)
{
    json_t *setting = report_setting(pack);
    FOR_EACH_MEMBER (id, shown, json_object_get(setting, "characters"))
        copy_display(shown, json_object_get(json_object_get(document, "characters"), id));
    copy_inline_displays(setting, resolved_scenario(document));
    return setting;
}

static json_t *conclude(World *world)
{
    json_auto_t *result = work_stopped() ? NULL : report_result(world);
    world_free(world);
    return budget_is_spent() ? NULL : json_incref(result);
}

void event_log_add(EventLog *log, const World *world)
{
    int32_t count;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count && !work_stopped(); i++) {
        /* A live fight is stored with its input as the scenario's own. */
        Event event = events[i];
        if (event.type == EVENT_SKILL_START && event.skill_start.cause == CAST_BY_LIVE)
            event.skill_start.cause = CAST_BY_INPUT;
        report_write_event(&log->writer, world, &event);
        buffer_add_written(&log->lines, &log->writer);
        buffer_add_text(&log->lines, "\n");
        budget_charge(LIMIT_EVENT_BYTES, (int64_t)log->lines.size);
    }
    log->count += count;
    budget_charge(LIMIT_EVENTS, log->count);
}

void event_log_free(EventLog *log)
{
    buffer_free(&log->lines);
    free(log->writer.bytes);
    *log = (EventLog){0};
}

json_t *run_events(const Pack *pack, EventLog *log, json_t *warnings)
{
    World *world = world_create(pack->match, WORLD_WATCHED);
    if (!world)
        return NULL;
    buffer_add_text(&log->lines, "");
    while (!world_over(world) && !budget_is_spent()) {
        world_advance(world, TICK_NEVER);
        warnings_add_events(warnings, world);
        event_log_add(log, world);
    }
    return conclude(world);
}

json_t *run_ticks(const Pack *pack, TickSpan span, Buffer *array, json_t *warnings)
{
    World *world = world_create(pack->match, WORLD_WATCHED);
    if (!world)
        return NULL;
    Writer writer = {0};
    buffer_add_text(array, "[");
    while (!world_over(world) && !work_stopped()) {
        const Tick tick = world_ticks(world);
        if (tick < span.from || tick > span.to) {
            const bool is_early = tick < span.from && span.from < TICK_NEVER;
            world_advance(world, is_early ? (Tick)span.from : TICK_NEVER);
            warnings_add_events(warnings, world);
            continue;
        }
        buffer_add_text(array, tick > span.from ? "," : "");
        world_step(world);
        warnings_add_events(warnings, world);
        report_write_tick(&writer, world);
        buffer_add_written(array, &writer);
        budget_charge(LIMIT_PREVIEW_BYTES, (int64_t)array->size);
    }
    buffer_add_text(array, "]");
    free(writer.bytes);
    return conclude(world);
}
