/* Plays one fight, from its resolved pack document to the text that is stored or sent. */
#pragma once

#include "core/world/world.h"
#include "service/base/buffer.h"

/* Gives report_setting, with each character's `display` added. */
json_t *run_setting(const Pack *pack, const json_t *document);

/* Both ends are included, and either may lie past the end of the fight. */
typedef struct TickSpan {
    int64_t from, to;
} TickSpan;

/* A fight's events as JSON Lines. A zeroed EventLog is empty and ready. */
typedef struct EventLog {
    Buffer lines;
    int64_t count;
    Writer writer;
} EventLog;

/* Adds the events of the world's last step. Past a limit on events, it stops the work. */
void event_log_add(EventLog *log, const World *world);
void event_log_free(EventLog *log);

/* Each runs the fight and gives its result, or null if the work is stopped. run_ticks writes a span
 * of ticks as a JSON array. Both add the whole run's warnings to `warnings`. */
json_t *run_events(const Pack *pack, EventLog *log, json_t *warnings);
json_t *run_ticks(const Pack *pack, TickSpan span, Buffer *array, json_t *warnings);
