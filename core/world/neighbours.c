/* Who is near a place. A few actors are simply all listed; a crowd is sorted into a grid, which is
 * kept until someone has strayed from where it has them. */
#include "core/world/neighbours.h"

#include <string.h>

#define CELL_LEAST 2.0

static int32_t cell_along(double offset, double per_metre, int32_t cells)
{
    return (int32_t)number_clamp(offset * per_metre, 0, cells - 1);
}

static int32_t cell_of(const Grid *grid, Vec place)
{
    return cell_along(place.z - grid->corner.z, grid->per_metre, grid->rows) * grid->columns +
           cell_along(place.x - grid->corner.x, grid->per_metre, grid->columns);
}

static void measure(const World *world, Grid *grid)
{
    Vec low = {INFINITY, 0, INFINITY}, high = {-INFINITY, 0, -INFINITY};
    for (int32_t i = 0; i < world->living_count; i++) {
        const Vec place = world->living[i]->body.pose.position;
        low = (Vec){place.x < low.x ? place.x : low.x, 0, place.z < low.z ? place.z : low.z};
        high = (Vec){place.x > high.x ? place.x : high.x, 0, place.z > high.z ? place.z : high.z};
    }
    const Vec size = vec_sub(high, low);
    double cell = CELL_LEAST;
    while ((size.x / cell + 1) * (size.z / cell + 1) >
           (double)GRID_CELLS_EACH * world->living_count)
        cell *= 1.25;
    grid->corner = low;
    grid->per_metre = 1 / cell;
    grid->columns = (int32_t)(size.x / cell) + 1;
    grid->rows = (int32_t)(size.z / cell) + 1;
}

/* A counting sort, so that each row's cells lie one after another. */
void grid_rebuild(World *world)
{
    Grid *grid = &world->grid;
    measure(world, grid);
    const int32_t cells = grid->rows * grid->columns;
    memset(grid->starts, 0, ((size_t)cells + 2) * sizeof *grid->starts);
    for (int32_t i = 0; i < world->living_count; i++) {
        Actor *actor = world->living[i];
        actor->listed = actor->body.pose.position;
        grid->starts[cell_of(grid, actor->listed) + 2]++;
    }
    for (int32_t cell = 2; cell <= cells; cell++)
        grid->starts[cell] += grid->starts[cell - 1];
    for (int32_t i = 0; i < world->living_count; i++) {
        Actor *actor = world->living[i];
        grid->entries[grid->starts[cell_of(grid, actor->listed) + 1]++] =
            (GridEntry){actor->listed.x, actor->listed.z, actor, actor->team};
    }
    grid->stale = false;
}

Near grid_near(World *world, Vec centre, double reach, int32_t not_of_team)
{
    Grid *grid = &world->grid;
    if (grid->stale)
        grid_rebuild(world);
    reach += GRID_SLACK;
    const Vec local = vec_sub(centre, grid->corner);
    const int32_t left = cell_along(local.x - reach, grid->per_metre, grid->columns);
    const int32_t right = cell_along(local.x + reach, grid->per_metre, grid->columns);
    const int32_t last_row = cell_along(local.z + reach, grid->per_metre, grid->rows);
    Actor **end = grid->found;
    for (int32_t row = cell_along(local.z - reach, grid->per_metre, grid->rows); row <= last_row;
         row++) {
        const int32_t *starts = &grid->starts[(ptrdiff_t)row * grid->columns];
        const GridEntry *stop = &grid->entries[starts[right + 1]];
        for (const GridEntry *entry = &grid->entries[starts[left]]; entry < stop; entry++) {
            if (entry->team == not_of_team)
                continue;
            const double x = entry->x - centre.x, z = entry->z - centre.z;
            if (x * x + z * z <= reach * reach)
                *end++ = entry->actor;
        }
    }
    return (Near){grid->found, end};
}

void living_refresh(World *world)
{
    world->living_count = 0;
    FOR_ACTORS (world, actor)
        if (actor->alive)
            world->living[world->living_count++] = actor;
    world->grid.stale = true;
}

static Actor *nearest_enemy(const Actor *actor, Near near, double *least)
{
    Actor *nearest = NULL;
    FOR_NEAR (near, other) {
        if (other->team == actor->team || !other->fighter)
            continue;
        const double distance =
            vec_distance_squared(other->body.pose.position, actor->body.pose.position);
        if (distance < *least || (distance == *least && other < nearest)) {
            *least = distance;
            nearest = other;
        }
    }
    return nearest;
}

Actor *actor_target(World *world, Actor *actor)
{
    if (actor->named_target != NONE && actor_at(world, actor->named_target)->alive)
        return actor_at(world, actor->named_target);
    double least = INFINITY;
    if (world->living_count <= CROWD_LEAST)
        return nearest_enemy(actor, everyone(world), &least);

    /* Nobody can be nearest who is farther than the last one was found to be. */
    const Vec here = actor->body.pose.position;
    const Actor *last = actor_at(world, actor->last_nearest);
    const bool known = last->fighter && last->team != actor->team;
    double reach =
        known ? sqrt(vec_distance_squared(last->body.pose.position, here)) + TOUCH : 2 * CELL_LEAST;
    for (;;) {
        least = INFINITY;
        Actor *nearest = nearest_enemy(actor, grid_near(world, here, reach, actor->team), &least);
        if (nearest)
            actor->last_nearest = nearest->index;
        if (least <= reach * reach || reach > 8 * NUMBER_MAX)
            return nearest;
        reach *= 2;
    }
}
