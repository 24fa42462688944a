/* Finds actors by their positions. */
#pragma once

#include "core/state/state.h"

/* Up to so many living actors need no grid. */
enum { CROWD_LEAST = 16, GRID_CELLS_EACH = 4 };

enum { NO_TEAM_LEFT_OUT = NONE - 1 };

/* How far an actor may stray from where the grid has it. */
#define GRID_SLACK 0.4

/* A search for the nearest begins with this reach, and doubles it. */
#define FIRST_SEARCH_REACH 4.0

/* Living actors in no particular order, valid until the next search. */
typedef struct ActorSpan {
    Actor **first, **end;
} ActorSpan;

#define FOR_NEAR(near, actor)                                                                      \
    for (Actor **actor##_at = (near).first, *actor;                                                \
         actor##_at < (near).end && ((actor = *actor##_at), true); actor##_at++)

void living_refresh(World *world); /* Call it after any spawn or death. */
void grid_rebuild(World *world);
/* `found` needs room for every actor, and one more. */
ActorSpan grid_list(World *world, Vec centre, double reach, int32_t not_of_team, Actor **found);
void strides_measure(World *world);

static inline ActorSpan grid_near(World *world, Vec centre, double reach, int32_t not_of_team)
{
    return grid_list(world, centre, reach, not_of_team, world->grid.found);
}

static inline ActorSpan everyone(const World *world)
{
    return (ActorSpan){world->living, world->living + world->living_count};
}

/* Gives at least every actor whose feet are within `reach` of `centre`, seen from above. */
static inline ActorSpan actors_near(World *world, Vec centre, double reach)
{
    return world->grid.in_use ? grid_near(world, centre, reach, NO_TEAM_LEFT_OUT) : everyone(world);
}

/* Like actors_near, but it may leave out the actor's own team if `side` excludes that team. */
static inline ActorSpan victims_near(World *world, const Actor *actor, Side side, Vec centre,
                                     double reach)
{
    if (!world->grid.in_use)
        return everyone(world);
    const bool spares_team = side == SIDE_ENEMIES && !world->traits->objects && actor->team != NONE;
    return grid_near(world, centre, reach, spares_team ? actor->team : NO_TEAM_LEFT_OUT);
}

/* What a search must add to its reach, to find those who have only passed by on this tick. */
static inline double longest_stride(World *world)
{
    if (world->now.bodies_moved && !world->now.strides_measured)
        strides_measure(world);
    return world->now.longest_stride;
}

static inline void grid_follow(World *world, const Actor *actor)
{
    const Vec listed = {actor->body.grid_x, 0, actor->body.grid_z};
    world->grid.stale |= !level_within(actor->body.pose.position, listed, GRID_SLACK * 0.99);
}

/* nearest.c. The target that input has named, if it lives, or else the nearest enemy. Null for
 * none. */
Actor *actor_target(World *world, Actor *actor);
