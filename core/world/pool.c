/* Pools, and the lists of marks by which a hit remembers its victims. */
#include "core/world/state.h"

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

Mark *mark_find(const World *world, int32_t list, const Actor *victim)
{
    for (; list != NONE; list = world->marks[list].next)
        if (world->marks[list].victim == victim->index)
            return &world->marks[list];
    return NULL;
}

Mark *mark_add(World *world, int32_t *list, const Actor *victim)
{
    const int32_t index =
        pool_take(&world->mark_pool, world->marks, sizeof(Mark), world->layout.marks);
    if (index == NONE) {
        world_warn(world, WARN_MARKS);
        return NULL;
    }
    world->marks[index] = (Mark){.next = *list, .victim = victim->index};
    *list = index;
    return &world->marks[index];
}

static void unlink_mark(World *world, int32_t *link)
{
    const int32_t index = *link;
    *link = world->marks[index].next;
    pool_give_back(&world->mark_pool, world->marks, sizeof(Mark), index);
}

void mark_remove(World *world, int32_t *list, const Actor *victim)
{
    while (*list != NONE && world->marks[*list].victim != victim->index)
        list = &world->marks[*list].next;
    if (*list != NONE)
        unlink_mark(world, list);
}

void marks_clear(World *world, int32_t *list)
{
    while (*list != NONE)
        unlink_mark(world, list);
}
