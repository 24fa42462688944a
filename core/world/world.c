/* Makes a world. */
#include "core/world/world.h"
#include "core/bot/bot.h"
#include "core/combat/round.h"
#include "core/scope/census.h"
#include "core/scope/sieve.h"

enum { CACHE_LINE = 64 };

static size_t append(size_t *size, int32_t count, size_t item_size)
{
    const size_t start = *size;
    *size += ((size_t)count * item_size + 7) / 8 * 8;
    return start;
}

static WorldLayout layout_for(const Match *match)
{
    const Pack *pack = match->pack;
    const PackTraits *traits = pack->traits;
    WorldLayout layout = {.actor_size = sizeof(Actor)};
    size_t *size = &layout.actor_size;
    append(size, pack->attributes.count, sizeof(double));
    layout.bases = append(size, pack->attributes.count, sizeof(double));
    layout.term_count = attribute_terms_most(match);
    layout.terms = append(size, layout.term_count, sizeof(double));
    layout.resources = append(size, pack->resources.count, sizeof(Resource));
    layout.cooldowns = append(size, pack->skills.count, sizeof(Cooldown));
    layout.trigger_dues = append(size, pack->trigger_count, sizeof(Tick));
    layout.luck = append(size, pack->luck_keys.count, sizeof(uint32_t));
    layout.cue_ends = append(size, traits->lasting_cues_max, sizeof(Tick));
    layout.windows = append(size, 2 * traits->windows_max, sizeof(Window));
    /* An actor takes an odd number of cache lines, so that the actors' first lines spread over the
     * whole cache. */
    layout.actor_size = ((layout.actor_size + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
    layout.buff_size = sizeof(BuffInstance) + (size_t)traits->modifiers_max * sizeof(double);

    layout.actors = match->capacities.actors;
    layout.buffs = match->capacities.buffs;
    layout.hit_records = match->capacities.hit_records;
    layout.projectiles = match->capacities.projectiles;
    layout.areas = match->capacities.areas;
    layout.entered = layout.impacts = match->capacities.effects;
    layout.triggers = traits->trigger_kinds ? layout.impacts : 0;
    layout.deeds = 1 + layout.impacts + layout.triggers;
    layout.events = 4 * layout.impacts;
    layout.perception_rows = match->reaction_time_max ? (size_t)match->reaction_time_max + 1 : 0;
    layout.perception_width = PERCEIVED_POSITION_SIZE + (size_t)match->perceived_facts.count +
                              (match->has_bots ? (size_t)glimpse_size(pack) : 0);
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
    const WorldLayout *layout = &world->layout;
    const size_t actors = (size_t)layout->actors;
    char *room = region_take_unset(&world->memory, actors + 1, layout->actor_size);
    world->actors = room ? (Actor *)(room + -(uintptr_t)room % CACHE_LINE) : NULL;
    world->buffs = region_take_unset(&world->memory, (size_t)layout->buffs, layout->buff_size);
    RESERVE(world, hit_records, layout->hit_records);
    RESERVE(world, projectiles, layout->projectiles);
    RESERVE(world, areas, layout->areas);
    RESERVE(world, live, LIVE_INPUTS_MAX);
    TAKE(world, perception, layout->perception_rows * actors * layout->perception_width);
    RESERVE(world, entered, layout->entered);
    RESERVE(world, stretches, world->traits->blades ? layout->entered : 0);
    RESERVE(world, deferred, layout->impacts);
    RESERVE(world, impacts, layout->impacts);
    RESERVE(world, triggers, layout->triggers);
    world->round = region_take_unset(&world->memory, (size_t)layout->impacts, sizeof(Impact *));
    TAKE(world, round_marks, actors);
    world->firing =
        region_take_unset(&world->memory, (size_t)layout->triggers, sizeof(QueuedTrigger *));
    world->meetings =
        region_take_unset(&world->memory, (size_t)layout->projectiles, sizeof(Projectile *));
    RESERVE(world, clashes, layout->projectiles);
    RESERVE(world, deeds, layout->deeds);
    RESERVE(world, stakes, layout->deeds);
    TAKE(world, decisions, actors);
    world->claims = take(world, world->pack->counts_casts ? actors : 0, sizeof(Skill *));
    TAKE(world, paused, actors);
    world->wave = region_take_unset(&world->memory, actors, sizeof(Impact *));
    RESERVE(world, candidates, CANDIDATE_LISTS * actors);
    if (actors > CROWD_LEAST) {
        RESERVE(world, crowd.sorted, ORDER_LOWEST_HP_SHARE * actors);
        RESERVE(world, crowd.sieves, SIEVES_MAX);
        RESERVE(world, crowd.entries, SIEVE_ENTRIES_EACH * actors);
        RESERVE(world, crowd.nodes, SIEVE_NODES_FOR(actors));
        RESERVE(world, grid.tree_entries, actors);
        RESERVE(world, grid.tree, TREE_NODES_FOR(actors, 1));
        if (world->pack->counts) {
            RESERVE(world, censuses, CENSUSES_MAX);
            RESERVE(world, team_totals, CENSUSES_MAX * census_team_slots(world));
        }
    }
    TAKE(world, pushes, actors);
    RESERVE(world, sweeps, 2 * actors); /* A step and a push for each. */
    RESERVE(world, carried, actors);
    RESERVE(world, posts, world->match->post_actors.count + 1);
    world->jam = region_take_unset(&world->memory, actors, sizeof(Actor *));
    if (world->match->paths)
        world->path_finder = path_finder_create(world->match->paths, &world->memory);
    world->movers = take(world, actors, sizeof(Actor *));
    world->pushed = take(world, actors, sizeof(Actor *));
    world->living = take(world, actors, sizeof(Actor *));
    world->grid.found = take(world, actors + 1, sizeof(Actor *));
    world->grid.counted = take(world, actors + 1, sizeof(Actor *));
    TAKE(world, grid.entries, actors);
    TAKE(world, grid.unsorted, actors);
    TAKE(world, grid.starts, GRID_CELLS_EACH * actors + 2);
    TAKE(world, costs, actors * ((size_t)world->pack->resources.count + 1));
    RESERVE(world, values, (size_t)layout->impacts * (size_t)world->traits->modifiers_max);
    TAKE(world, followers, world->pack->attributes.count);
    TAKE(world, hooks, actors);
    TAKE(world, agents, actors);
    if (world->match->has_bots) {
        RESERVE(world, thought, 1);
        RESERVE(world, glimpse, glimpse_size(world->pack));
    }
    if (!(world->flags & WORLD_WATCHED))
        return;
    RESERVE(world, events, layout->events + WARN_COUNT + 1);
    RESERVE(world, influences, layout->events);
    RESERVE(world, ended_shapes, layout->entered);
    RESERVE(world, notes, layout->entered);
    TAKE(world, forecasts, actors);
    RESERVE(world, odds, world->match->has_bots ? actors * ODDS_TOLD : 0);
    RESERVE(world, points, FORECAST_TICKS_MAX);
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
                     .traits = pack->traits,
                     .flags = flags,
                     .layout = layout_for(match),
                     .memory = memory};
    world->may_fast_forward = !(flags & (WORLD_WATCHED | WORLD_EXHAUSTIVE));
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

const Pack *world_pack(const World *world)
{
    return world->pack;
}

const Match *world_match(const World *world)
{
    return world->match;
}

const ActorTally *world_tally(const World *world, int32_t actor)
{
    return &world->tallies[actor];
}
