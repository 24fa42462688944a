/* Compares two fights that the laws say go alike. */
#pragma once

#include "core/world/world.h"

#include <jansson.h>

/* The packs have the built-in attributes, and a few more. */
enum { ATTRIBUTES_MAX = ATTRIBUTE_BUILT_IN_COUNT + 8 };

/* Takes one arena to another: mirrors x, turns about the origin by so many degrees, and shifts. */
typedef struct Isometry {
    bool mirrored;
    double turn;
    Vec shift;
} Isometry;

Vec isometry_direction(const Isometry *isometry, Vec direction);
Vec isometry_point(const Isometry *isometry, Vec point);

/* How a fight's twin may differ from it. */
typedef struct Likeness {
    Isometry isometry;
    Tick from;            /* The first tick that is compared. */
    const char *harmless; /* The id of a buff and an area that only the twin has. */
} Likeness;

typedef struct Difference {
    const char *text; /* Null where the fights go alike. */
    Tick tick;
    double drift; /* The most that an actor's place or facing was off before that tick. */
} Difference;

/* Runs both packs, and compares each tick's actors and its events in any order. Actors are paired
 * by id, and those that only the twin has are passed over. Lengths may differ by a micrometre.
 * Nothing is asked of a fight once it has filled one of its stores. */
Difference fights_difference(const Pack *pack, const Pack *twin, const Likeness *likeness);

/* Likewise for documents. It releases `twin`. */
Difference documents_difference(const json_t *document, json_t *twin, const Likeness *likeness);
