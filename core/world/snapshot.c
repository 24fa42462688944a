/* A snapshot is the world's head, then the part of each store that is in use. */
#include "core/skill/skills.h"

#include <string.h>

enum { STORE_COUNT = 8, HEAD_SIZE = offsetof(World, pack) };

typedef struct Store {
    void *memory;
    size_t item_size, used, capacity;
} Store;

static void list_stores(const World *world, Store stores[STORE_COUNT])
{
    const Layout *layout = &world->layout;
    const size_t actors = (size_t)layout->actors, present = (size_t)world->actor_count;
    const size_t sights = layout->sight_rows * layout->sight_row;
    stores[0] = (Store){world->actors, layout->actor_size, present, actors};
    stores[1] = (Store){world->buffs, layout->buff_size, (size_t)world->buff_pool.used,
                        (size_t)layout->buffs};
    stores[2] =
        (Store){world->marks, sizeof(Mark), (size_t)world->mark_pool.used, (size_t)layout->marks};
    stores[3] = (Store){world->projectiles, sizeof(Projectile), (size_t)world->projectile_count,
                        (size_t)layout->projectiles};
    stores[4] =
        (Store){world->areas, sizeof(Area), (size_t)world->area_count, (size_t)layout->areas};
    stores[5] = (Store){world->live, sizeof(Input), (size_t)world->live_count, LIVE_INPUTS_MAX};
    stores[6] = (Store){world->sights, sizeof(double), sights * present, sights * actors};
    stores[7] = (Store){world->heralds, sizeof(Herald),
                        world->heralds && world->snapshot_watched ? present : 0, actors};
}

size_t world_snapshot_size(const World *world)
{
    Store stores[STORE_COUNT];
    list_stores(world, stores);
    size_t size = HEAD_SIZE;
    for (int i = 0; i < STORE_COUNT; i++)
        size += stores[i].item_size * stores[i].capacity;
    return size;
}

size_t world_save(const World *world, void *snapshot)
{
    Store stores[STORE_COUNT];
    list_stores(world, stores);
    memcpy(snapshot, world, HEAD_SIZE);
    char *next = (char *)snapshot + HEAD_SIZE;
    for (int i = 0; i < STORE_COUNT; i++) {
        const size_t size = stores[i].item_size * stores[i].used;
        if (size)
            memcpy(next, stores[i].memory, size);
        next += size;
    }
    return (size_t)(next - (char *)snapshot);
}

void world_restore(World *world, const void *snapshot)
{
    Store stores[STORE_COUNT];
    memcpy(world, snapshot, HEAD_SIZE);
    list_stores(world, stores);
    const char *next = (const char *)snapshot + HEAD_SIZE;
    for (int i = 0; i < STORE_COUNT; i++) {
        const size_t size = stores[i].item_size * stores[i].used;
        if (size)
            memcpy(stores[i].memory, next, size);
        next += size;
    }
    world->actors_end = actor_at(world, world->actor_count);
    world->event_count = world->glimpse_count = 0;
    world->due = world->tick + 1;
    living_refresh(world);
    world->now.step = STEP_DEATHS;
    world->now.stirred = world->now.watchful = true;
    world->script_due = world->due;
    if (world->flags & WORLD_COASTING)
        FOR_ACTORS (world, actor)
            actor->conviction.until = 0;
    if (world->events && !world->snapshot_watched) {
        world->dues.clock = world->due;
        FOR_ACTORS (world, actor) {
            world->heralds[actor->index].open = 0;
            run_pass_reports(world, actor);
        }
    }
    world->snapshot_watched = world->events != NULL;
}
