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

typedef struct Seating {
    json_t *values, *origins; /* As planner_setup takes them. */
    json_t *teams;            /* What the two sides are then called. */
    json_t *warnings;
} Seating;

/* Makes every fighter of each side one of two characters, which have those places in the request.
 */
Seating sides_seat(const Sides *sides, json_t *const characters[2], const size_t places[2]);
void seating_free(Seating *seating);
