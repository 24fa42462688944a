/* Finding actors by where they are. */
#pragma once

#include "core/world/state.h"

/* Up to so many living actors need no grid. */
enum { CROWD_LEAST = 16, GRID_CELLS_EACH = 4 };

/* How far an actor may stray from where the grid has it. */
#define GRID_SLACK 0.4

/* Living actors in no particular order, valid until the next search. */
typedef struct Near {
    Actor **first, **end;
} Near;

#define FOR_NEAR(near, actor)                                                                      \
    for (Actor **actor##_at = (near).first, *actor;                                                \
         actor##_at < (near).end && ((actor = *actor##_at), true); actor##_at++)

void living_refresh(World *world); /* After anyone has come or died. */
void grid_rebuild(World *world);
Near grid_near(World *world, Vec centre, double reach, int32_t not_of_team);

static inline Near everyone(const World *world)
{
    return (Near){world->living, world->living + world->living_count};
}

/* At least all whose feet are within `reach` of `centre`, measured level. */
static inline Near actors_near(World *world, Vec centre, double reach)
{
    return world->living_count <= CROWD_LEAST ? everyone(world)
                                              : grid_near(world, centre, reach, NONE - 1);
}

static inline void grid_follow(World *world, const Actor *actor)
{
    const Vec strayed = vec_sub(actor->body.pose.position, actor->listed);
    world->grid.stale |=
        strayed.x * strayed.x + strayed.z * strayed.z > GRID_SLACK * GRID_SLACK * 0.99;
}
