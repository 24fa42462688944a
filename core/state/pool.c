/* Pools, and the lists of records in which an attack remembers its victims. */
#include "core/state/state.h"

static int32_t *link_of(void *records, size_t size, int32_t index)
{
    return (int32_t *)((char *)records + (size_t)index * size);
}

int32_t pool_take(Pool *pool, void *records, size_t size, int32_t capacity)
{
    const int32_t index = pool->free;
    if (index == NONE)
        return pool->used < capacity ? pool->used++ : NONE;
    pool->free = *link_of(records, size, index);
    return index;
}

void pool_give_back(Pool *pool, void *records, size_t size, int32_t index)
{
    *link_of(records, size, index) = pool->free;
    pool->free = index;
}

HitRecord *hit_record_find(const World *world, int32_t list, const Actor *victim)
{
    for (; list != NONE; list = world->hit_records[list].next)
        if (world->hit_records[list].victim == victim->index)
            return &world->hit_records[list];
    return NULL;
}

HitRecord *hit_record_add(World *world, int32_t *list, const Actor *victim)
{
    const int32_t index = pool_take(&world->fight.record_pool, world->hit_records,
                                    sizeof(HitRecord), world->layout.hit_records);
    if (index == NONE) {
        world_warn(world, WARN_MARKS);
        return NULL;
    }
    world->hit_records[index] = (HitRecord){.next = *list, .victim = victim->index};
    *list = index;
    return &world->hit_records[index];
}

static void unlink_record(World *world, int32_t *link)
{
    const int32_t index = *link;
    *link = world->hit_records[index].next;
    pool_give_back(&world->fight.record_pool, world->hit_records, sizeof(HitRecord), index);
}

void hit_record_remove(World *world, int32_t *list, const Actor *victim)
{
    while (*list != NONE && world->hit_records[*list].victim != victim->index)
        list = &world->hit_records[*list].next;
    if (*list != NONE)
        unlink_record(world, list);
}

void hit_records_clear(World *world, int32_t *list)
{
    while (*list != NONE)
        unlink_record(world, list);
}
