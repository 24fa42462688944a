/* Fights run inside the test's own process. A failure fails the test. */
#pragma once

#include "core/world/world.h"

#include <jansson.h>

/* A new reference to the value of some YAML or JSON. */
json_t *fight_parse(const char *text);

/* A null `scenario` is the document's only one. */
Pack *fight_compile(const json_t *document, const char *scenario);
Pack *fight_compile_text(const char *text);

/* Appends the last tick's events. */
void fight_collect(const World *world, json_t *events);

/* A new {"events", "result"}, from a run that passes over idle ticks. */
json_t *fight_skipping(const Pack *pack);

/* The same from a run of every system on every tick, with "ticks" too if they are wanted. */
json_t *fight_stepping(const Pack *pack, bool with_ticks);

/* Null if two such runs have the same events and result, else their first difference. */
const char *fight_difference(const json_t *one, const json_t *other);

/* Compact JSON, which lasts until the test program exits. Null gives "nothing". */
const char *fight_text(const json_t *value);
