/* A quick snapshot is a head, and then the part of each store that is in use. */
#include "core/skill/skill.h"
#include "core/snapshot/snapshot.h"

#include <string.h>

enum { STORE_COUNT = 8 };

typedef struct CopyHead {
    Tick tick;
    bool watched;
    FightState fight;
    Agenda agenda;
} CopyHead;

typedef struct StoreSpan {
    void *memory;
    size_t item_size, used, capacity;
} StoreSpan;

static void list_stores(const World *world, bool with_forecasts, StoreSpan stores[STORE_COUNT])
{
    const WorldLayout *layout = &world->layout;
    const size_t actors = (size_t)layout->actors, present = (size_t)world->fight.actor_count;
    const size_t sights = layout->perception_rows * layout->perception_width;
    stores[0] = (StoreSpan){world->actors, layout->actor_size, present, actors};
    stores[1] = (StoreSpan){world->buffs, layout->buff_size, (size_t)world->fight.buff_pool.used,
                            (size_t)layout->buffs};
    stores[2] = (StoreSpan){world->hit_records, sizeof(HitRecord),
                            (size_t)world->fight.record_pool.used, (size_t)layout->hit_records};
    stores[3] = (StoreSpan){world->projectiles, sizeof(Projectile),
                            (size_t)world->fight.projectile_count, (size_t)layout->projectiles};
    stores[4] = (StoreSpan){world->areas, sizeof(Area), (size_t)world->fight.area_count,
                            (size_t)layout->areas};
    stores[5] =
        (StoreSpan){world->live, sizeof(Input), (size_t)world->fight.live_count, LIVE_INPUTS_MAX};
    stores[6] = (StoreSpan){world->perception, sizeof(double), sights * present, sights * actors};
    stores[7] = (StoreSpan){world->forecasts, sizeof(MotionForecast),
                            world->forecasts && with_forecasts ? present : 0, actors};
}

size_t world_snapshot_size(const World *world)
{
    StoreSpan stores[STORE_COUNT];
    list_stores(world, true, stores);
    size_t size = sizeof(CopyHead);
    for (int i = 0; i < STORE_COUNT; i++)
        size += stores[i].item_size * stores[i].capacity;
    return size;
}

size_t world_save(const World *world, void *snapshot)
{
    StoreSpan stores[STORE_COUNT];
    list_stores(world, true, stores);
    const CopyHead head = {world->tick, world->events != NULL, world->fight, world->agenda};
    memcpy(snapshot, &head, sizeof head);
    char *next = (char *)snapshot + sizeof(CopyHead);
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
    StoreSpan stores[STORE_COUNT];
    CopyHead head;
    memcpy(&head, snapshot, sizeof head);
    world->tick = head.tick;
    world->fight = head.fight;
    world->agenda = head.agenda;
    list_stores(world, head.watched, stores);
    const char *next = (const char *)snapshot + sizeof(CopyHead);
    for (int i = 0; i < STORE_COUNT; i++) {
        const size_t size = stores[i].item_size * stores[i].used;
        if (size)
            memcpy(stores[i].memory, next, size);
        next += size;
    }
    actors_set_count(world, world->fight.actor_count);
    world->event_count = world->ended_shape_count = 0;
    world->agenda.next = world->tick + 1;
    living_refresh(world);
    world->now.step = STEP_DEATHS;
    world->now.changed = world->now.polling = true;
    world->agenda.inputs = world->agenda.next;
    if (world->flags & WORLD_COASTING)
        FOR_ACTORS (world, actor)
            actor->controller.cache.until = 0;
    if (world->events && !head.watched) {
        world->agenda.actors.clock = world->agenda.next;
        FOR_ACTORS (world, actor) {
            world->forecasts[actor->index].open = 0;
            run_skip_reports(world, actor);
        }
    }
}
