/* A world's memory: making it and resetting it. */
#include "core/combat/combat.h"
#include "core/motion/motion.h"
#include "core/policy/policy.h"
#include "core/skill/skills.h"

#include <string.h>

enum { CACHE_LINE = 64 };

static size_t append(size_t *size, int32_t count, size_t item_size)
{
    const size_t start = *size;
    *size += ((size_t)count * item_size + 7) / 8 * 8;
    return start;
}

static Layout layout_for(const Match *match)
{
    const Pack *pack = match->pack;
    const Plan *plan = pack->plan;
    Layout layout = {.actor_size = sizeof(Actor)};
    size_t *size = &layout.actor_size;
    append(size, pack->attributes.count, sizeof(double));
    layout.bases = append(size, pack->attributes.count, sizeof(double));
    layout.resources = append(size, pack->resources.count, sizeof(Resource));
    layout.cooldowns = append(size, pack->skills.count, sizeof(Cooldown));
    layout.trigger_dues = append(size, pack->trigger_count, sizeof(Tick));
    layout.luck = append(size, pack->luck_keys.count, sizeof(uint32_t));
    layout.windows = append(size, 2 * plan->windows_max, sizeof(Window));
    /* An odd number of lines, so that the actors' first ones spread over the whole cache. */
    layout.actor_size = ((layout.actor_size + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
    layout.buff_size = sizeof(BuffInstance) + (size_t)plan->modifiers_max * sizeof(double);

    layout.actors = match->capacities.actors;
    layout.buffs = match->capacities.buffs;
    layout.marks = match->capacities.hit_records;
    layout.projectiles = match->capacities.projectiles;
    layout.areas = match->capacities.areas;
    layout.entered = layout.impacts = match->capacities.effects;
    layout.firings = plan->trigger_kinds ? layout.impacts : 0;
    layout.events = 4 * layout.impacts;
    layout.sight_rows = match->reaction_time_max ? (size_t)match->reaction_time_max + 1 : 0;
    layout.sight_row = SIGHT_FACTS + (size_t)match->perceived_facts.count;
    return layout;
}

#define TAKE(world, member, count)                                                                 \
    ((world)->member = take(world, (size_t)(count), sizeof *(world)->member))

/* For a store whose records are written before they are read. */
#define RESERVE(world, member, count)                                                              \
    ((world)->member =                                                                             \
         region_take_unset(&(world)->memory, (size_t)(count), sizeof *(world)->member))

static void *take(World *world, size_t count, size_t size)
{
    return region_take(&world->memory, count, size);
}

static void take_memory(World *world)
{
    const Layout *layout = &world->layout;
    const size_t actors = (size_t)layout->actors;
    char *room = region_take_unset(&world->memory, actors + 1, layout->actor_size);
    world->actors = room ? (Actor *)(room + -(uintptr_t)room % CACHE_LINE) : NULL;
    world->buffs = region_take_unset(&world->memory, (size_t)layout->buffs, layout->buff_size);
    RESERVE(world, marks, layout->marks);
    RESERVE(world, projectiles, layout->projectiles);
    RESERVE(world, areas, layout->areas);
    RESERVE(world, live, LIVE_INPUTS_MAX);
    TAKE(world, sights, layout->sight_rows * actors * layout->sight_row);
    RESERVE(world, entered, layout->entered);
    RESERVE(world, pending, layout->impacts);
    RESERVE(world, impacts, layout->impacts);
    RESERVE(world, firings, layout->firings);
    TAKE(world, decisions, actors);
    TAKE(world, paused, actors);
    RESERVE(world, candidates, CANDIDATE_LISTS * actors);
    TAKE(world, crowding, actors);
    world->movers = take(world, actors, sizeof(Actor *));
    world->shoved = take(world, actors, sizeof(Actor *));
    world->living = take(world, actors, sizeof(Actor *));
    world->grid.found = take(world, actors + 1, sizeof(Actor *));
    TAKE(world, grid.entries, actors);
    TAKE(world, grid.unsorted, actors);
    TAKE(world, grid.starts, GRID_CELLS_EACH * actors + 2);
    TAKE(world, costs, actors * ((size_t)world->pack->resources.count + 1));
    RESERVE(world, values, (size_t)layout->impacts * (size_t)world->plan->modifiers_max);
    TAKE(world, hooks, actors);
    if (!(world->flags & WORLD_WATCHED))
        return;
    RESERVE(world, events, layout->events + WARN_COUNT + 1);
    RESERVE(world, influences, layout->events);
    RESERVE(world, glimpses, layout->entered);
    RESERVE(world, notes, layout->entered);
    TAKE(world, heralds, actors);
    RESERVE(world, points, PLAN_TICKS_MAX);
}

static void take_tallies(World *world)
{
    const Pack *pack = world->pack;
    const size_t actors = (size_t)world->match->actors.count;
    const size_t sources = (size_t)pack->skills.count + (size_t)pack->buffs.count + 1;
    if (!TAKE(world, tallies, actors))
        return;
    for (size_t i = 0; i < actors; i++) {
        ActorTally *tally = &world->tallies[i];
        tally->sources = take(world, sources, sizeof(SourceTally));
        tally->buff_ticks = take(world, (size_t)pack->buffs.count, sizeof(int64_t));
        tally->policy_entries =
            take(world, (size_t)world->match->policy_entries_max, sizeof(int64_t));
    }
}

World *world_create(const Match *match, unsigned flags)
{
    const Pack *pack = match->pack;
    Region memory = {.allocator = pack->region.allocator};
    World *world = REGION_NEW(&memory, World, 1);
    if (!world)
        return NULL;
    *world = (World){.pack = pack,
                     .match = match,
                     .plan = pack->plan,
                     .flags = flags,
                     .layout = layout_for(match),
                     .memory = memory};
    world->may_cruise = !(flags & (WORLD_WATCHED | WORLD_EXHAUSTIVE));
    take_memory(world);
    take_tallies(world);
    if (world->memory.exhausted) {
        world_free(world);
        return NULL;
    }
    world_reset(world, match->seed);
    return world;
}

void world_free(World *world)
{
    if (!world)
        return;
    Region memory = world->memory;
    region_free(&memory);
}

static void forget_heralds(World *world)
{
    for (int32_t i = 0; world->heralds && i < world->layout.actors; i++)
        world->heralds[i].open = 0;
}

void world_reset(World *world, uint64_t seed)
{
    memset(world, 0, offsetof(World, pack));
    memset(&world->now, 0, sizeof world->now);
    world->seed = seed;
    world->snapshot_watched = world->events != NULL;
    world->winner = world->buff_pool.free = world->mark_pool.free = NONE;
    world->areas_due = TICK_NEVER;
    world->sight_due = world->layout.sight_rows ? 0 : TICK_NEVER;
    world->event_count = world->glimpse_count = 0;
    world->actor_count = world->match->actors.count;
    world->actors_end = actor_at(world, world->actor_count);
    forget_heralds(world);
    for (int32_t i = 0; i < world->actor_count; i++)
        actor_enter(world, actor_at(world, i), &world->match->actors.items[i], NULL);
    living_refresh(world);
    world->tick = -1;
}

const ActorTally *world_tally(const World *world, int32_t actor)
{
    return &world->tallies[actor];
}
