#include "core/scope/sieve.h"

#include "core/scope/filter.h"

/* A search of a tree costs about as much as a look at so many actors. */
enum { LOOKS_OF_A_SEARCH = 24, LOOKS_FOR_EACH_WANTED = 4 };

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
    TreeEntry *entries = &cache->entries[cache->entry_count];
    int32_t count = 0;
    FOR_NEAR (everyone(world), actor) {
        world_spend(world, 1);
        scope.target = actor;
        if ((actor->character->object != NULL) == (selector->from == SIDE_OBJECTS) &&
            filter_candidate_terms_hold(&scope, &selector->filter))
            entries[count++] =
                (TreeEntry){scope_position_of(&scope, actor),
                            {select_rank(actor, selector->order, 0), actor_tie_rank(actor)},
                            actor};
    }
    cache->entry_count += count;
    TreeNode *root = &cache->nodes[cache->node_count];
    cache->node_count =
        (int32_t)(tree_grow(world, root, root + 1, selector->from, entries, count) - cache->nodes);
    assert(cache->node_count <= SIEVE_NODES_FOR(world->layout.actors));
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
    TreeRank beaten, batch;
    int32_t batched;
} SieveSearch;

/* It rounds as the distance to an entry does, so it bounds that exactly. */
static double greatest_distance(const TreeNode *node, Vec from)
{
    const Vec low = vec_sub(from, node->low), high = vec_sub(node->high, from);
    return vec_length((Vec){low.x > high.x ? low.x : high.x, low.y > high.y ? low.y : high.y,
                            low.z > high.z ? low.z : high.z});
}

/* No entry of the node that the caster can choose ranks better than this. */
static TreeRank bound_of(const SieveSearch *search, const TreeNode *node)
{
    const Shortlist *list = search->list;
    const Actor *self = list->scope->self;
    const SelectOrder order = list->selector->order;
    const bool all_allies = self->team != NONE && tree_is_all_of(node, self->team);
    const bool no_allies =
        self->team == NONE || self->team < node->lowest_team || self->team > node->highest_team;
    const TreeRank none = {INFINITY, UINT64_MAX};
    if ((list->selector->from == SIDE_ENEMIES && all_allies) ||
        (list->selector->from == SIDE_ALLIES && no_allies))
        return none;
    const double least = tree_least_distance(node, list->centre);
    if (least > search->within ||
        (search->reach < INFINITY &&
         tree_least_distance(node, self->body.pose.position) > search->reach))
        return none;
    return (TreeRank){order == ORDER_NEAREST ? distance_rank(least)
                      : order == ORDER_FARTHEST
                          ? -distance_rank(greatest_distance(node, list->centre))
                          : node->best.rank,
                      node->best.tie};
}

static void consider(SieveSearch *search, const TreeEntry *entry)
{
    const Shortlist *list = search->list;
    const double distance = vec_length(vec_sub(entry->position, list->centre));
    const TreeRank rank = {select_rank(entry->actor, list->selector->order, distance),
                           entry->rank.tie};
    if (distance > search->within || !tree_rank_is_better(rank, search->beaten) ||
        entry->actor == list->scope->self || !shortlist_admits(list, entry->actor))
        return;
    list->found[search->count++].actor = entry->actor;
    if (!search->batched++ || tree_rank_is_better(search->batch, rank))
        search->batch = rank;
    if (search->batched > list->wanted) {
        search->beaten = search->batch;
        search->batched = 0;
    }
}

static void descend(SieveSearch *search, const TreeNode *node)
{
    world_spend(search->list->scope->world, 1);
    if (!node->halves) {
        for (int32_t i = 0; i < node->count; i++)
            consider(search, &node->entries[i]);
        return;
    }
    const TreeRank bounds[2] = {bound_of(search, &node->halves[0]),
                                bound_of(search, &node->halves[1])};
    const int first = tree_rank_is_better(bounds[1], bounds[0]);
    if (tree_rank_is_better(bounds[first], search->beaten))
        descend(search, &node->halves[first]);
    if (tree_rank_is_better(bounds[!first], search->beaten))
        descend(search, &node->halves[!first]);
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
    if (faults_are_news(quiet.world, sieve->faults | quiet.expr.faults))
        return NONE;
    if (level_within(quiet.self->body.pose.position, list->centre, within + WALL_GAP) &&
        shortlist_admits(list, quiet.self))
        list->found[search.count++].actor = quiet.self;
    if (search.reach >= 0)
        descend(&search, sieve->root);
    return search.count;
}
