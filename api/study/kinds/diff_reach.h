/* How far a change reaches, so that a diff costs what the change does and not what the game does.
 */
#pragma once

#include "api/pack/library.h"

/* Two versions of a game, each a pack document laid over `below`. That is null, or else a library
 * that knows its `users`. */
typedef struct GameVersions {
    json_t *old, *new;
    const Library *below;
} GameVersions;

/* Gives a new pack document, with `true` in place of each definition, of the changed definitions
 * that matter and all that lead to them. Its skills are those whose frame data may have moved.
 * `changes` is from changes_of_definitions. */
json_t *diff_reach(const GameVersions *versions, const json_t *changes);

/* Copies from `below` into both documents all that is needed to play the scenarios and skills of
 * `reach`, and to have the characters among the values of `owners`, a list of objects, cast them.
 */
void diff_gather(const GameVersions *versions, const json_t *reach, const json_t *owners);
