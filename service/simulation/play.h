/* Plays one fight, from its resolved pack document to the text that is stored or sent. */
#pragma once

#include "core/world/world.h"
#include "service/base/budget.h"
#include "service/base/buffer.h"

/* Gives report_setting, with each character's `display` added. */
json_t *run_setting(const Pack *pack, const json_t *document);

/* Both ends are included, and either may lie past the end of the fight. */
typedef struct TickSpan {
    int64_t from, to;
} TickSpan;

/* Each runs the fight and gives its result, or null if the budget is spent first. run_events writes
 * the events as JSON Lines, and run_ticks writes a span of ticks as a JSON array. Both add the
 * whole run's warnings to `warnings`. */
json_t *run_events(const Pack *pack, Budget *budget, Buffer *lines, json_t *warnings);
json_t *run_ticks(const Pack *pack, TickSpan span, Budget *budget, Buffer *array, json_t *warnings);
