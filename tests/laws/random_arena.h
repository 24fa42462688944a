/* Arenas drawn by lot, for path finding. */
#pragma once

#include <jansson.h>
#include <stdint.h>

/* Every solid lies within this of the origin, along x and z. */
#define ARENA_REACH 11

typedef enum ArenaKind {
    ARENA_WALLS,   /* Walls and pillars. */
    ARENA_FLOORS,  /* Those, and steps, platforms, ramps and bridges. */
    ARENA_WILD,    /* Those, and climbable solids, hills and water. */
    ARENA_ISLANDS, /* Platforms and ramps with no ground between them. */
} ArenaKind;

/* Returns a new pack. In its scenario `s`, the actor `a` walks toward `b`, which stands far off. */
json_t *random_arena(ArenaKind kind, uint64_t *series);
