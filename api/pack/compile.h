/* From pack documents to a compiled Pack. Every function adds all that it finds to `problems`, and
 * fails if there is an error among that. None changes its input, and all may run on any thread. */
#pragma once

#include "api/pack/library.h"
#include "core/pack/match.h"

/* Checks every definition of a pack document. A reference that neither the pack nor `library`
 * (which may be null) has is a warning. Pointers lead into `pack`. */
bool pack_check(const json_t *pack, const Library *library, Problems *problems);

/* Likewise for one definition and its id. Pointers lead into `definition`. */
bool pack_check_definition(Kind kind, const char *id, const json_t *definition,
                           const Library *library, Problems *problems);

/* Gives a new layout of a skill, as docs/api.md describes it. Errors within the skill are ignored.
 */
json_t *pack_skill_layout(const json_t *skill, const Library *library, Problems *problems);

/* The id that an inline scenario has in a resolved document. */
#define INLINE_SCENARIO "inline"

/* Resolves a run request {"scenario": id or inline, "pack", "overrides", "seed"} into a new pack
 * document with one scenario and just the definitions that it reaches, the overrides and the seed
 * written into them. Other members of the request are left to the caller. `library` may be null,
 * and "scenario" may be left out where there is only one.
 *
 * An override's pointer starts with a kind and an id, or with /scenario for the run's scenario. It
 * may set a field that is left at its default.
 *
 * The document is known to compile; `compiled`, unless null, receives its Pack. Pointers lead into
 * the request (/scenario, /pack, /overrides, /seed), or start with a kind for a fault in one of the
 * library's definitions. */
json_t *pack_resolve(const json_t *request, const Library *library, Pack **compiled,
                     Problems *problems);

/* Likewise, and the Pack takes its memory from `allocator`. */
json_t *pack_resolve_with(const json_t *request, const Library *library, const Allocator *allocator,
                          Pack **compiled, Problems *problems);

/* These give the only scenario of a resolved document, and its id. */
json_t *resolved_scenario(const json_t *document);
const char *resolved_scenario_id(const json_t *document);

/* Compiles a scenario of a pack document; a null `scenario` is its only one. References that lead
 * nowhere, and names that no character in the run has, are errors. The result is finished, holds
 * nothing of the document, and is freed with pack_free. `allocator` may be null. */
Pack *pack_compile(const json_t *pack, const char *scenario, const Allocator *allocator,
                   Problems *problems);

/* Reads one live input: a scenario's input without `tick`. Its `cast` and its buttons must be among
 * the pack's. Pointers lead into `value`. */
bool pack_read_input(const Pack *pack, const json_t *value, Input *input, Problems *problems);
