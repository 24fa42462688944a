/* Fights run inside the test's own process. A failure fails the test. */
#pragma once

#include "core/world/world.h"

#include <jansson.h>

/* Parses YAML or JSON, and returns a new reference. */
json_t *fight_parse(const char *text);

/* A null `scenario` picks the document's only scenario. */
Pack *fight_compile(const json_t *document, const char *scenario);
Pack *fight_compile_text(const char *text);

/* The attribute's place in Pack.attributes, or NONE. */
int32_t fight_attribute(const Pack *pack, const char *name);

/* Whether the fight draws luck, or has the seed settle a tie. */
bool fight_draws_luck(const Pack *pack);
bool document_draws_luck(const json_t *document);

/* Appends the last tick's events. */
void fight_collect(const World *world, json_t *events);

/* Runs a fight with the core's shortcuts, and returns a new {"events", "result"}. */
json_t *fight_skipping(const Pack *pack);

/* Runs every system on every tick, and returns a new {"events", "result"}. With `with_ticks`,
 * the object also has each tick's state in "ticks". */
json_t *fight_stepping(const Pack *pack, bool with_ticks);

/* Describes the first difference in the events or results of two runs, or returns null. */
const char *fight_difference(const json_t *one, const json_t *other);

/* Returns compact JSON that lasts until the test program exits, or "nothing" for null. */
const char *fight_text(const json_t *value);
