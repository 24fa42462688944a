/* Routes from one skill to another that no player can take, as far as that is known without
 * playing.
 */
#pragma once

#include "api/pack/reader/state.h"
#include "core/pack/combo_routes.h"

/* Warns of each. */
void dead_routes_check(Reader *reader);

/* A new text that says what is wrong with a route that has a fault. `buttons` has the pack's names.
 */
json_t *route_fault_text(const ComboRoute *route, Names buttons);

/* Where a route is written: in `field` of one of its two skills, and within that at `index`, at
 * `key`, or at neither. `field` is null for a route that is written nowhere. */
typedef struct RoutePlace {
    const Skill *skill;
    const char *field, *key;
    int32_t index;
} RoutePlace;

RoutePlace route_place(const ComboRoute *route);
