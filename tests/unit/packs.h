/* Packs for tests, written as YAML. What these return lasts until the test program exits, and a
 * failure fails the test. */
#pragma once

#include "api/pack/compile.h"

json_t *yaml(const char *text);

/* Each problem on a line, as "error /pointer:column detail". It frees them. */
const char *problems_listed(Problems *problems);

/* The pack's only scenario, which must compile. */
const Pack *compiled(const char *text);

/* Definitions, with a scenario in which `a` is a `hero`. Unless they have characters, the hero has
 * the skill `s`, 100 hp, attack and mana. */
const char *with_scenario(const char *definitions);
