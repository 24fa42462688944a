/* A world as JSON, in the forms of docs/events.md. Each json_t is a new reference. */
#pragma once

#include "api/report/writer.h"
#include "core/analysis/forecast.h"

/* The flags for every dump: 0.1 prints as 0.1. */
#define REPORT_DUMP_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(15))

/* Rounded to 0.001; a whole number prints without a fraction. */
json_t *report_number(double value);
json_t *report_hash(uint64_t hash);

/* A new text that points at that definition, or null where there is none. */
json_t *report_suspect(Suspect suspect);

/* One of world_events, before the world's next tick. */
json_t *report_event(const World *world, const Event *event);

/* The last tick that world_step ran, as a stream's `tick` message. */
json_t *report_tick(const World *world);

/* The same two as text, which is far quicker. */
void report_write_event(Writer *out, const World *world, const Event *event);
void report_write_tick(Writer *out, const World *world);

/* Writes a stream's `forecast` or `correction` message. */
void report_write_forecast(Writer *out, const Match *match, const Forecast *forecast);

json_t *report_result(const World *world);

/* What stays the same through a fight: `tick_rate`, `duration`, `arena`, `actors`, `characters`. */
json_t *report_setting(const Pack *pack);
