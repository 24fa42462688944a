/* Lists the actors that a selector may choose. In a crowd it stops as soon as those that it has not
 * looked at cannot be among the best, so that a select does not cost as much as the crowd is large.
 */
#include "core/base/sort.h"
#include "core/scope/filter.h"
#include "core/scope/sieve.h"

bool shortlist_admits(const Shortlist *list, Actor *other)
{
    Scope *scope = list->scope;
    const Selector *selector = list->selector;
    if (!other->alive || !(other == scope->self ? selector->include_self
                                                : side_offers(selector->from, scope->self, other)))
        return false;
    for (int32_t i = 0; i < list->taken; i++)
        if (list->found[i - list->taken].actor == other)
            return false;
    return filter_passes(scope, &selector->filter, other);
}

static double distance_of(const Shortlist *list, const Actor *actor)
{
    return vec_length(vec_sub(scope_position_of(list->scope, actor), list->centre));
}

/* The caches last while no actor can have moved, been hurt or joined. */
static CrowdCache *crowd_cache(World *world)
{
    CrowdCache *cache = &world->crowd;
    const uint64_t stamp[] = {(uint64_t)world->tick * STEP_COUNT + world->now.step, world->rounds,
                              (uint64_t)world->fight.casts};
    bool current = world->now.crowd_cached;
    for (int i = 0; i < 3; i++) {
        current &= cache->stamp[i] == stamp[i];
        cache->stamp[i] = stamp[i];
    }
    if (!current) {
        cache->sorted_orders = cache->delay = 0;
        cache->sieve_count = cache->entry_count = cache->node_count = 0;
    }
    world->now.crowd_cached = true;
    return cache;
}

double scope_drift(const Scope *scope)
{
    if (!scope->delay)
        return 0;
    CrowdCache *cache = crowd_cache(scope->world);
    if (cache->delay == scope->delay)
        return cache->drift;
    double most = 0;
    FOR_NEAR (everyone(scope->world), actor) {
        const double moved = vec_distance_squared(
            actor->body.pose.position, perceived_position(scope->world, actor, scope->delay));
        most = moved > most ? moved : most;
    }
    cache->delay = scope->delay;
    return cache->drift = sqrt(most) + TOUCH;
}

static int32_t list_within(Shortlist *list, double reach)
{
    World *world = list->scope->world;
    const ActorSpan near =
        world->grid.in_use && reach < INFINITY
            ? grid_near(world, list->centre, reach + scope_drift(list->scope), NO_TEAM_LEFT_OUT)
            : everyone(world);
    list->looks += (int32_t)(near.end - near.first);
    int32_t count = 0;
    FOR_NEAR (near, other)
        if (level_within(scope_position_of(list->scope, other), list->centre, reach) &&
            shortlist_admits(list, other))
            list->found[count++].actor = other;
    return count;
}

static int32_t list_nearest(Shortlist *list, double within)
{
    const Grid *grid = &list->scope->world->grid;
    double reach = FIRST_SEARCH_REACH;
    while (reach < within) {
        const int32_t count = list_within(list, reach);
        int32_t sure = 0;
        for (int32_t i = 0; i < count; i++)
            sure += distance_of(list, list->found[i].actor) < reach - 2 * SAME_SPOT;
        if (sure >= list->wanted)
            return count;
        if (reach * grid->columns_per_metre > grid->columns &&
            reach * grid->rows_per_metre > grid->rows)
            break;
        reach *= 2;
    }
    return list_within(list, within);
}

static bool ranks_before(const World *world, const Candidate *a, const Candidate *b)
{
    (void)world;
    return a->rank != b->rank ? a->rank < b->rank : actor_wins_tie(a->actor, b->actor);
}

/* Gives everyone by hp, or with the farthest from the crowd's middle first. */
static const Candidate *crowd_sorted(World *world, SelectOrder order)
{
    CrowdCache *cache = crowd_cache(world);
    Candidate *sorted = &cache->sorted[(ptrdiff_t)(order - 1) * world->layout.actors];
    if (cache->sorted_orders & 1 << order)
        return sorted;
    cache->sorted_orders |= 1 << order;
    Vec sum = {0, 0, 0};
    FOR_NEAR (everyone(world), actor)
        sum = vec_add(sum, actor->body.pose.position);
    cache->middle = vec_scale(sum, 1.0 / world->living_count);
    for (int32_t i = 0; i < world->living_count; i++) {
        Actor *actor = sorted[i].actor = world->living[i];
        sorted[i].rank = select_rank(actor, order,
                                     vec_length(vec_sub(actor->body.pose.position, cache->middle)));
    }
    SORT(Candidate, sorted, world->living_count, ranks_before, world)
    return sorted;
}

/* One more than is wanted is listed, so that a tie for the last place is noticed. */
static int32_t list_by_hp(Shortlist *list)
{
    World *world = list->scope->world;
    const Candidate *sorted = crowd_sorted(world, list->selector->order);
    int32_t count = 0;
    for (int32_t i = 0; i < world->living_count && count <= list->wanted; i++, list->looks++)
        if (shortlist_admits(list, sorted[i].actor))
            list->found[count++].actor = sorted[i].actor;
    return count;
}

/* No way to an actor is longer than the way through the crowd's middle. */
static int32_t list_farthest(Shortlist *list)
{
    World *world = list->scope->world;
    const Candidate *sorted = crowd_sorted(world, ORDER_FARTHEST);
    const double to_middle = vec_length(vec_sub(world->crowd.middle, list->centre)) +
                             scope_drift(list->scope) + WALL_GAP;
    double beaten = 0, batch = INFINITY;
    int32_t count = 0;
    for (int32_t i = 0; i < world->living_count && to_middle - sorted[i].rank >= beaten; i++) {
        list->looks++;
        const double distance = distance_rank(distance_of(list, sorted[i].actor));
        if (distance < beaten || !shortlist_admits(list, sorted[i].actor))
            continue;
        list->found[count++].actor = sorted[i].actor;
        batch = distance < batch ? distance : batch;
        if (count % list->wanted == 0) {
            beaten = batch;
            batch = INFINITY;
        }
    }
    return count;
}

/* A filter that can warn is read for all who are within reach, as it is without a grid. */
static int32_t list_in_crowd(Shortlist *list, double within)
{
    if (expr_warns_or_ties(&list->selector->filter))
        return list_within(list, within);
    if (list->selector->order == ORDER_NEAREST)
        return list_nearest(list, within);
    if (within < INFINITY)
        return list_within(list, within);
    return list->selector->order == ORDER_FARTHEST ? list_farthest(list) : list_by_hp(list);
}

int32_t shortlist_fill(Shortlist *list, double within)
{
    World *world = list->scope->world;
    if (!world->grid.in_use)
        return list_within(list, within + WALL_GAP);
    CrowdCache *cache = crowd_cache(world);
    int32_t count = sieve_fill(cache, list, within);
    if (count != NONE)
        return count;
    list->looks = 0;
    count = list_in_crowd(list, within + WALL_GAP);
    sieve_note_looks(cache, list, list->looks);
    return count;
}
