#include "core/scope/sieve.h"

#include "core/scope/filter.h"

/* A search of a tree costs about as much as a look at so many actors. */
enum { LOOKS_OF_A_SEARCH = 24, LOOKS_FOR_EACH_WANTED = 4 };

/* With more teams than these, most of an actor's neighbours are its enemies. */
enum { FEW_TEAMS = 4 };

typedef enum SieveAxis { SPLIT_X, SPLIT_Y, SPLIT_Z, SPLIT_TEAM } SieveAxis;

static bool is_better(SieveRank one, SieveRank other)
{
    return one.rank != other.rank ? one.rank < other.rank : one.tie < other.tie;
}

static double place_on(SieveAxis axis, const SieveEntry *entry)
{
    return axis == SPLIT_X   ? entry->position.x
           : axis == SPLIT_Y ? entry->position.y
           : axis == SPLIT_Z ? entry->position.z
                             : entry->actor->team;
}

/* Hoare's selection: no entry before the middle one lies farther along the axis than any from it
 * on. */
static void halve(SieveEntry *entries, int32_t count, SieveAxis axis)
{
    const int32_t middle = count / 2;
    for (int32_t first = 0, last = count - 1; first < last;) {
        const double pivot = place_on(axis, &entries[middle]);
        int32_t up = first, down = last;
        while (up <= down) {
            while (place_on(axis, &entries[up]) < pivot)
                up++;
            while (place_on(axis, &entries[down]) > pivot)
                down--;
            if (up > down)
                break;
            const SieveEntry moved = entries[up];
            entries[up++] = entries[down];
            entries[down--] = moved;
        }
        first = down < middle ? up : first;
        last = middle < up ? down : last;
    }
}

static SieveAxis axis_for(const SieveNode *node, Side side)
{
    const int32_t teams = node->highest_team - node->lowest_team + 1;
    if (teams > 1 && (side == SIDE_ALLIES || (side == SIDE_ENEMIES && teams <= FEW_TEAMS)))
        return SPLIT_TEAM;
    const Vec size = vec_sub(node->high, node->low);
    return size.y > size.x && size.y > size.z ? SPLIT_Y : size.x > size.z ? SPLIT_X : SPLIT_Z;
}

static void enclose(SieveNode *node, const SieveEntry *entry)
{
    const Vec at = entry->position, low = node->low, high = node->high;
    const int32_t team = entry->actor->team;
    node->low = (Vec){at.x < low.x ? at.x : low.x, at.y < low.y ? at.y : low.y,
                      at.z < low.z ? at.z : low.z};
    node->high = (Vec){at.x > high.x ? at.x : high.x, at.y > high.y ? at.y : high.y,
                       at.z > high.z ? at.z : high.z};
    node->lowest_team = team < node->lowest_team ? team : node->lowest_team;
    node->highest_team = team > node->highest_team ? team : node->highest_team;
    node->best = is_better(entry->rank, node->best) ? entry->rank : node->best;
}

static void grow(World *world, SieveNode *node, Side side, SieveEntry *entries, int32_t count)
{
    world_spend(world, count);
    SieveNode made = {.low = {INFINITY, INFINITY, INFINITY},
                      .high = {-INFINITY, -INFINITY, -INFINITY},
                      .best = {INFINITY, 0},
                      .lowest_team = INT32_MAX,
                      .highest_team = NONE,
                      .count = count,
                      .entries = entries};
    for (int32_t i = 0; i < count; i++)
        enclose(&made, &entries[i]);
    *node = made;
    if (count <= SIEVE_LEAF_MAX)
        return;
    CrowdCache *cache = &world->crowd;
    node->halves = &cache->nodes[cache->node_count];
    cache->node_count += 2;
    assert(cache->node_count <= SIEVE_NODES_FOR(SIEVE_ENTRIES_EACH * world->layout.actors));
    halve(entries, count, axis_for(node, side));
    grow(world, &node->halves[0], side, entries, count / 2);
    grow(world, &node->halves[1], side, entries + count / 2, count - count / 2);
}

/* The candidates are read as a bystander perceives them, which is how all but themselves do. */
static void make(CrowdCache *cache, Sieve *sieve, World *world)
{
    const Selector *selector = sieve->selector;
    if (cache->entry_count + world->living_count > SIEVE_ENTRIES_EACH * world->layout.actors ||
        filter_warns_of_pairs(&selector->filter))
        return;
    Scope scope;
    scope_init(&scope, world, NULL, NULL);
    scope.delay = sieve->delay;
    SieveEntry *entries = &cache->entries[cache->entry_count];
    int32_t count = 0;
    FOR_NEAR (everyone(world), actor) {
        world_spend(world, 1);
        scope.target = actor;
        if ((actor->character->object != NULL) == (selector->from == SIDE_OBJECTS) &&
            filter_candidate_terms_hold(&scope, &selector->filter))
            entries[count++] =
                (SieveEntry){scope_position_of(&scope, actor),
                             {select_rank(actor, selector->order, 0), actor_tie_rank(actor)},
                             actor};
    }
    cache->entry_count += count;
    SieveNode *root = &cache->nodes[cache->node_count++];
    grow(world, root, selector->from, entries, count);
    sieve->root = root;
    sieve->faults = scope.expr.faults;
}

static Sieve *find(const CrowdCache *cache, const Shortlist *list)
{
    const Selector *wanted = list->selector;
    for (Sieve *sieve = cache->sieves; sieve < cache->sieves + cache->sieve_count; sieve++) {
        const Selector *own = sieve->selector;
        if (sieve->delay == list->scope->delay && own->from == wanted->from &&
            own->order == wanted->order &&
            (own == wanted || filters_alike(&own->filter, &wanted->filter)))
            return sieve;
    }
    return NULL;
}

/* A sieve is made once its casters have wasted about as much work as making it takes. */
void sieve_note_looks(CrowdCache *cache, const Shortlist *list, int32_t looks)
{
    enum { LOOKS_TO_MAKE_AN_ENTRY = 2 };
    World *world = list->scope->world;
    const int64_t wasted =
        looks - LOOKS_OF_A_SEARCH - (int64_t)LOOKS_FOR_EACH_WANTED * list->wanted;
    if (wasted <= 0)
        return;
    Sieve *sieve = find(cache, list);
    if (!sieve && cache->sieve_count < SIEVES_MAX) {
        sieve = &cache->sieves[cache->sieve_count++];
        *sieve = (Sieve){.selector = list->selector, .delay = list->scope->delay};
    }
    const int32_t enough = LOOKS_TO_MAKE_AN_ENTRY * world->living_count;
    if (sieve && sieve->looks < enough && (sieve->looks += (int32_t)wasted) >= enough)
        make(cache, sieve, world);
}

typedef struct SieveSearch {
    const Shortlist *list;
    double within, reach; /* From the list's centre, and from the caster. */
    int32_t count;
    /* More than are wanted have been listed that rank no worse than `beaten`, so that a tie for the
     * last place is noticed. `batch` is the worst of the `batched` that have been listed since. */
    SieveRank beaten, batch;
    int32_t batched;
} SieveSearch;

/* These two round as the distance to an entry does, so they bound it exactly. */
static double least_distance(const SieveNode *node, Vec from)
{
    const Vec nearest = {number_clamp(from.x, node->low.x, node->high.x),
                         number_clamp(from.y, node->low.y, node->high.y),
                         number_clamp(from.z, node->low.z, node->high.z)};
    return vec_length(vec_sub(nearest, from));
}

static double greatest_distance(const SieveNode *node, Vec from)
{
    const Vec low = vec_sub(from, node->low), high = vec_sub(node->high, from);
    return vec_length((Vec){low.x > high.x ? low.x : high.x, low.y > high.y ? low.y : high.y,
                            low.z > high.z ? low.z : high.z});
}

/* No entry of the node that the caster can choose ranks better than this. */
static SieveRank bound_of(const SieveSearch *search, const SieveNode *node)
{
    const Shortlist *list = search->list;
    const Actor *self = list->scope->self;
    const SelectOrder order = list->selector->order;
    const bool all_allies =
        self->team != NONE && node->lowest_team == self->team && node->highest_team == self->team;
    const bool no_allies =
        self->team == NONE || self->team < node->lowest_team || self->team > node->highest_team;
    const SieveRank none = {INFINITY, UINT64_MAX};
    if ((list->selector->from == SIDE_ENEMIES && all_allies) ||
        (list->selector->from == SIDE_ALLIES && no_allies))
        return none;
    const double least = least_distance(node, list->centre);
    if (least > search->within || (search->reach < INFINITY &&
                                   least_distance(node, self->body.pose.position) > search->reach))
        return none;
    return (SieveRank){order == ORDER_NEAREST ? distance_rank(least)
                       : order == ORDER_FARTHEST
                           ? -distance_rank(greatest_distance(node, list->centre))
                           : node->best.rank,
                       node->best.tie};
}

static void consider(SieveSearch *search, const SieveEntry *entry)
{
    const Shortlist *list = search->list;
    const double distance = vec_length(vec_sub(entry->position, list->centre));
    const SieveRank rank = {select_rank(entry->actor, list->selector->order, distance),
                            entry->rank.tie};
    if (distance > search->within || !is_better(rank, search->beaten) ||
        entry->actor == list->scope->self || !shortlist_admits(list, entry->actor))
        return;
    list->found[search->count++].actor = entry->actor;
    if (!search->batched++ || is_better(search->batch, rank))
        search->batch = rank;
    if (search->batched > list->wanted) {
        search->beaten = search->batch;
        search->batched = 0;
    }
}

static void descend(SieveSearch *search, const SieveNode *node)
{
    world_spend(search->list->scope->world, 1);
    if (!node->halves) {
        for (int32_t i = 0; i < node->count; i++)
            consider(search, &node->entries[i]);
        return;
    }
    const SieveRank bounds[2] = {bound_of(search, &node->halves[0]),
                                 bound_of(search, &node->halves[1])};
    const int first = is_better(bounds[1], bounds[0]);
    if (is_better(bounds[first], search->beaten))
        descend(search, &node->halves[first]);
    if (is_better(bounds[!first], search->beaten))
        descend(search, &node->halves[!first]);
}

static bool is_news(const World *world, unsigned faults)
{
    return ((faults & FAULT_DIVISION_BY_ZERO) &&
            !(world->fight.warned & 1U << WARN_DIVISION_BY_ZERO)) ||
           ((faults & FAULT_OVERFLOW) && !(world->fight.warned & 1U << WARN_OVERFLOW));
}

int32_t sieve_fill(CrowdCache *cache, const Shortlist *list, double within)
{
    const Sieve *sieve = find(cache, list);
    if (!sieve || !sieve->root)
        return NONE;
    Scope quiet = *list->scope;
    SieveSearch search = {.list = list,
                          .within = within + TOUCH,
                          .reach = filter_reach(&quiet, &list->selector->filter),
                          .beaten = {INFINITY, UINT64_MAX}};
    /* Only a look at everyone tells whether this caster is the one to give the warning. */
    if (is_news(quiet.world, sieve->faults | quiet.expr.faults))
        return NONE;
    if (level_within(quiet.self->body.pose.position, list->centre, within + WALL_GAP) &&
        shortlist_admits(list, quiet.self))
        list->found[search.count++].actor = quiet.self;
    if (search.reach >= 0)
        descend(&search, sieve->root);
    return search.count;
}
