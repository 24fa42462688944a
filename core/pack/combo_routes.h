/* The routes from one skill of a moveset to another, and what keeps a player from taking one. */
#pragma once

#include "core/pack/moveset.h"

/* What is known to be wrong with a route without playing it. */
typedef enum RouteFault {
    ROUTE_SOUND,
    ROUTE_NO_BUTTON,   /* Neither the route nor the second skill has one. */
    ROUTE_NOT_AFTER,   /* The second skill's `after` lacks the first. */
    ROUTE_NO_FRAMES,   /* An early press, where `branch` is on frame 1. */
    ROUTE_NEVER_HOLDS, /* Its condition is always false. */
    ROUTE_NO_HIT_YET,  /* It needs a hit or a block, and closes before there can be one. */
    ROUTE_COMBO_TAKES, /* Its button goes to the first skill's combo. */
    ROUTE_RIVAL_TAKES, /* Its button always starts `rival`. */
} RouteFault;

typedef struct ComboRoute {
    const Skill *first, *second;
    Transition transition;
    bool named; /* The pack names both skills, and not only a tag. */
    RouteFault fault;
    const Skill *rival;
} ComboRoute;

typedef void ComboRouteVisitor(void *context, const ComboRoute *route);

/* Visits the routes that a link, a combo, a `cast`, `cancels` or `after` gives from the skill. A
 * tag stands only for the skills that it makes sense for. */
void combo_routes_visit(Moveset *moveset, const Skill *first, ComboRouteVisitor *visit,
                        void *context);

/* The route that needs none of those: the first is `cancelable`, is past `free`, or has ended. */
ComboRoute combo_route_general(const Skill *first, const Skill *second);

/* Finds the last route of a short way from rest to each skill of the moveset, preferring routes
 * that need only a hit. `ways` is by Skill.index. An opener's has no `first`, and one of a skill
 * that no input leads to has no `second` either. `order` needs room for the moveset's skills. */
void combo_routes_find_ways(Moveset *moveset, ComboRoute *ways, const Skill **order);

/* The one button that takes the route, or NONE where it needs a motion, several, or none. */
Button combo_route_button(const ComboRoute *route);

/* Whether both skills have the same buttons, and those always start the earlier one. */
bool skill_takes_buttons_of(const Skill *earlier, const Skill *later);

/* False only for an item that cannot lead to a hit. */
bool item_may_hit(const Item *item);
