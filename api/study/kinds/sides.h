/* The two teams of a matrix's scenario, and how other characters take their places. */
#pragma once

#include "api/study/planner.h"

typedef struct Sides {
    Planner *planner;
    const json_t *characters; /* The ids of all who will take the sides. */
    json_t *teams;            /* A new list, in the order in which the scenario has them. */
    bool renamed;             /* Some team or fighter is named after a character. */
} Sides;

/* False where the scenario is refused. */
bool sides_read(Sides *sides, Planner *planner, const json_t *characters);

typedef struct Lineup {
    json_t *values, *origins; /* As planner_setup takes them. */
    json_t *teams;            /* What the two sides are then called. */
    json_t *warnings;
} Lineup;

/* Turns the fighters of each side into one of two characters, whose indexes in the request are
 * `places`. */
Lineup sides_line_up(const Sides *sides, json_t *const characters[2], const size_t places[2]);
void lineup_free(Lineup *lineup);
