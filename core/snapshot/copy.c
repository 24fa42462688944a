/* A quick snapshot is a head, and then the part of each store that is in use. */
#include "core/snapshot/copy.h"

#include "core/skill/skill.h"
#include "core/snapshot/snapshot.h"

#include <string.h>

/* The head is the start of the World, and a word that says whether that world was watched. */
enum {
    STORE_COUNT = 8,
    WORLD_PART = offsetof(World, pack),
    HEAD_SIZE = WORLD_PART + sizeof(uint64_t)
};

typedef struct StoreSpan {
    void *memory;
    size_t item_size, used, capacity;
} StoreSpan;

static void list_stores(const World *world, bool with_forecasts, StoreSpan stores[STORE_COUNT])
{
    const WorldLayout *layout = &world->layout;
    const size_t actors = (size_t)layout->actors, present = (size_t)world->actor_count;
    stores[0] = (StoreSpan){world->actors, layout->actor_size, present, actors};
    stores[1] = (StoreSpan){world->buffs, layout->buff_size, (size_t)world->fight.buff_pool.used,
                            (size_t)layout->buffs};
    stores[2] = (StoreSpan){world->hit_records, sizeof(HitRecord),
                            (size_t)world->fight.record_pool.used, (size_t)layout->hit_records};
    stores[3] = (StoreSpan){world->projectiles, sizeof(Projectile), (size_t)world->projectile_count,
                            (size_t)layout->projectiles};
    stores[4] =
        (StoreSpan){world->areas, sizeof(Area), (size_t)world->area_count, (size_t)layout->areas};
    stores[5] = (StoreSpan){world->live, sizeof(Input), (size_t)world->live_count, LIVE_INPUTS_MAX};
    stores[6] = (StoreSpan){world->perception, sizeof(double), perception_size(world),
                            actors * layout->perception_rows * layout->perception_width};
    stores[7] = (StoreSpan){world->forecasts, sizeof(MotionForecast),
                            world->forecasts && with_forecasts ? present : 0, actors};
}

size_t world_snapshot_size(const World *world)
{
    StoreSpan stores[STORE_COUNT];
    list_stores(world, true, stores);
    size_t size = HEAD_SIZE;
    for (int i = 0; i < STORE_COUNT; i++)
        size += stores[i].item_size * stores[i].capacity;
    return size;
}

size_t world_save(const World *world, void *snapshot)
{
    StoreSpan stores[STORE_COUNT];
    list_stores(world, true, stores);
    const uint64_t watched = world->events != NULL;
    memcpy(snapshot, world, WORLD_PART);
    memcpy((char *)snapshot + WORLD_PART, &watched, sizeof watched);
    char *next = (char *)snapshot + HEAD_SIZE;
    for (int i = 0; i < STORE_COUNT; i++) {
        const size_t size = stores[i].item_size * stores[i].used;
        if (size)
            memcpy(next, stores[i].memory, size);
        next += size;
    }
    return (size_t)(next - (char *)snapshot);
}

void world_resume(World *world)
{
    world->abandoned = false;
    actors_set_count(world, world->actor_count);
    living_refresh(world);
    world->event_count = world->ended_shape_count = 0;
    world->agenda.next = world->agenda.inputs = world->tick + 1;
    world->now.step = STEP_DEATHS;
    world->now.changed = world->now.polling = true;
}

void world_restore(World *world, const void *snapshot)
{
    StoreSpan stores[STORE_COUNT];
    uint64_t watched;
    memcpy(world, snapshot, WORLD_PART);
    memcpy(&watched, (const char *)snapshot + WORLD_PART, sizeof watched);
    list_stores(world, watched, stores);
    const char *next = (const char *)snapshot + HEAD_SIZE;
    for (int i = 0; i < STORE_COUNT; i++) {
        const size_t size = stores[i].item_size * stores[i].used;
        if (size)
            memcpy(stores[i].memory, next, size);
        next += size;
    }
    world_resume(world);
    if (world->flags & WORLD_COASTING)
        FOR_ACTORS (world, actor)
            actor->controller.cache.until = 0;
    if (world->events && !watched) {
        world->agenda.actors.clock = world->agenda.next;
        FOR_ACTORS (world, actor) {
            world->forecasts[actor->index].open = 0;
            run_skip_reports(world, actor);
        }
    }
}
