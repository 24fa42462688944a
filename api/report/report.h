/* A world as JSON, in the forms of docs/events.md. Every returned json_t is a new reference. */
#pragma once

#include "api/report/writer.h"
#include "core/analysis/forecast.h"

/* The flags for every json_dump call. With them, 0.1 prints as 0.1. */
#define REPORT_DUMP_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* Rounds to 0.001. A whole number prints without a fraction. */
json_t *report_number(double value);
json_t *report_hash(uint64_t hash);

/* A JSON Pointer to the suspect's definition, or null if there is no suspect. */
json_t *report_fault_source(FaultSource fault_source);

/* What a `warning` event says, with the names of the actors that it is about. */
json_t *report_warning_text(const World *world, const Event *event);
json_t *report_lost_walker(const Match *match, LostWalker lost);

/* `event` is one of world_events, and is valid until the world's next tick. */
json_t *report_event(const World *world, const Event *event);

/* The last tick that world_step ran, as a stream's `tick` message. */
json_t *report_tick(const World *world);

/* These write an event and a tick straight as text, which is far quicker. */
void report_write_event(Writer *out, const World *world, const Event *event);
void report_write_tick(Writer *out, const World *world);

/* Writes a stream's `forecast` or `correction` message. */
void report_write_forecast(Writer *out, const Match *match, const Forecast *forecast);

json_t *report_result(const World *world);

/* What stays the same through a fight: `tick_rate`, `duration`, `arena`, `actors`, `characters`. */
json_t *report_setting(const Pack *pack);
