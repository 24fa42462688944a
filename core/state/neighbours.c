/* Finds the actors near a place. A few actors are simply all listed. A crowd is sorted into a grid,
 * which is kept until an actor strays from its listed position. */
#include "core/state/neighbours.h"

#include <string.h>

#define CELL_LEAST 2.0

/* A search pays for each row but not for each column, so cells are deep and narrow. */
#define CELL_STRETCH 1.5

static int32_t cell_along(double offset, double per_metre, int32_t cells)
{
    const double place = offset * per_metre, last = cells - 1;
    const double not_past = place < last ? place : last;
    return (int32_t)(not_past > 0 ? not_past : 0);
}

static int32_t column_at(const Grid *grid, double x)
{
    return cell_along(x - grid->corner.x, grid->columns_per_metre, grid->columns);
}

static int32_t row_at(const Grid *grid, double z)
{
    return cell_along(z - grid->corner.z, grid->rows_per_metre, grid->rows);
}

/* Records every actor's position, and lays the cells out over them. */
static void measure(const World *world, Grid *grid)
{
    Vec low = {INFINITY, 0, INFINITY}, high = {-INFINITY, 0, -INFINITY};
    for (int32_t i = 0; i < world->living_count; i++) {
        Actor *actor = world->living[i];
        const double x = actor->body.grid_x = actor->body.pose.position.x;
        const double z = actor->body.grid_z = actor->body.pose.position.z;
        grid->unsorted[i] = (GridEntry){x, z, actor, actor->team, 0};
        low = (Vec){x < low.x ? x : low.x, 0, z < low.z ? z : low.z};
        high = (Vec){x > high.x ? x : high.x, 0, z > high.z ? z : high.z};
    }
    const double width = (high.x - low.x) * CELL_STRETCH, depth = (high.z - low.z) / CELL_STRETCH;
    double cell = CELL_LEAST;
    while ((width / cell + 1) * (depth / cell + 1) > (double)GRID_CELLS_EACH * world->living_count)
        cell *= 1.25;
    grid->corner = low;
    grid->columns_per_metre = CELL_STRETCH / cell;
    grid->rows_per_metre = 1 / CELL_STRETCH / cell;
    grid->columns = (int32_t)(width / cell) + 1;
    grid->rows = (int32_t)(depth / cell) + 1;
}

/* This is a counting sort, which puts each row's cells one after another. */
void grid_rebuild(World *world)
{
    measure(world, &world->grid);
    world->grid.stale = world->grid.has_tree = false;
    world->grid.wasted_looks = 0;
    const Grid grid = world->grid;
    const int32_t cells = grid.rows * grid.columns;
    const GridEntry *end = grid.unsorted + world->living_count;
    memset(grid.starts, 0, ((size_t)cells + 2) * sizeof *grid.starts);
    for (GridEntry *entry = grid.unsorted; entry < end; entry++) {
        entry->cell = row_at(&grid, entry->z) * grid.columns + column_at(&grid, entry->x);
        grid.starts[entry->cell + 2]++;
    }
    for (int32_t cell = 2, before = 0; cell <= cells; cell++)
        grid.starts[cell] = before += grid.starts[cell];
    for (const GridEntry *entry = grid.unsorted; entry < end; entry++)
        grid.entries[grid.starts[entry->cell + 1]++] = *entry;
}

ActorSpan grid_list(World *world, Vec centre, double reach, int32_t not_of_team, Actor **found)
{
    Grid *grid = &world->grid;
    if (grid->stale)
        grid_rebuild(world);
    reach += GRID_SLACK;
    const int32_t left = column_at(grid, centre.x - reach),
                  right = column_at(grid, centre.x + reach);
    const int32_t last_row = row_at(grid, centre.z + reach);
    Actor **end = found;
    int32_t looks = 0;
    for (int32_t row = row_at(grid, centre.z - reach); row <= last_row; row++) {
        const int32_t *starts = &grid->starts[(ptrdiff_t)row * grid->columns];
        const GridEntry *stop = &grid->entries[starts[right + 1]];
        looks += starts[right + 1] - starts[left];
        for (const GridEntry *entry = &grid->entries[starts[left]]; entry < stop; entry++) {
            /* This has no branch, since a processor could not predict it. */
            const double x = entry->x - centre.x, z = entry->z - centre.z;
            *end = entry->actor;
            end += (entry->team != not_of_team) & (x * x + z * z <= reach * reach);
        }
    }
    grid->looks = looks;
    world_spend(world, 1 + looks);
    return (ActorSpan){found, end};
}

void strides_measure(World *world)
{
    double longest = 0;
    for (int32_t i = 0; i < world->living_count; i++) {
        const Vec stride = actor_stride(world, world->living[i]);
        const double squared = stride.x * stride.x + stride.z * stride.z;
        longest = squared > longest ? squared : longest;
    }
    world->now.strides_measured = true;
    world->now.longest_stride = sqrt(longest);
}

void living_refresh(World *world)
{
    world->living_count = 0;
    FOR_ACTORS (world, actor)
        if (actor->alive)
            world->living[world->living_count++] = actor;
    world->grid.stale = true;
    world->grid.in_use = world->living_count > CROWD_LEAST && !(world->flags & WORLD_EXHAUSTIVE);
}
