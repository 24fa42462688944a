/* Chooses among actors. */
#include "core/scope/select.h"
#include "core/base/sort.h"

bool side_includes(Side side, const Actor *actor, const Actor *other)
{
    if (other == actor)
        return false;
    if (other->character->object)
        return side != SIDE_ALLIES;
    return side == SIDE_ALL ||
           (side != SIDE_OBJECTS && actors_opposed(actor, other) == (side == SIDE_ENEMIES));
}

Candidate *candidates_take(World *world)
{
    if (world->now.candidate_lists < CANDIDATE_LISTS)
        return &world->candidates[(ptrdiff_t)world->now.candidate_lists++ * world->layout.actors];
    world_warn(world, WARN_EFFECTS);
    return NULL;
}

void candidates_give_back(World *world)
{
    world->now.candidate_lists--;
}

static bool goes_before(World *world, const Candidate *a, const Candidate *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank;
    /* An infinite rank is out of reach, so its order never matters. */
    return a->rank == INFINITY ? a->actor < b->actor : tie_goes_to(world, a->actor, b->actor);
}

void candidates_sort(World *world, Candidate *candidates, int32_t count)
{
    SORT(Candidate, candidates, count, goes_before, world)
}

static double rank_of(const Actor *actor, SelectOrder order, double distance)
{
    switch (order) {
    case ORDER_NEAREST:
        return distance;
    case ORDER_FARTHEST:
        return -distance;
    case ORDER_LOWEST_HP:
        return (double)actor->hp;
    case ORDER_HIGHEST_HP:
        return -(double)actor->hp;
    case ORDER_LOWEST_HP_SHARE:
        return actor->hp ? amount_value(actor->hp) / actor->attributes[ATTRIBUTE_HP] : 0;
    }
    return 0;
}

static bool eligible(Scope *scope, const Selector *selector, Actor *other)
{
    const bool on_side = other == scope->self ? selector->include_self
                         : other->character->object
                             ? selector->from == SIDE_OBJECTS
                             : side_includes(selector->from, scope->self, other);
    if (!other->alive || !on_side)
        return false;
    Actor *target = scope->target;
    scope->target = other;
    const bool holds = scope_holds(scope, &selector->filter);
    scope->target = target;
    return holds;
}

static void bring_best_forward(World *world, Candidate *candidates, int32_t count)
{
    int32_t best = 0;
    for (int32_t i = 1; i < count; i++)
        if (candidates[i].rank < candidates[best].rank)
            best = i;
    for (int32_t i = best + 1; i < count; i++)
        if (goes_before(world, &candidates[i], &candidates[best]))
            best = i;
    if (!best)
        return;
    const Candidate first = candidates[0];
    candidates[0] = candidates[best];
    candidates[best] = first;
}

/* Ranks the candidates from `centre`, puts the best first, and counts those that are within reach.
 */
static int32_t rank_all(const Scope *scope, const Selector *selector, Vec centre, double within,
                        Candidate *candidates, int32_t count)
{
    int32_t reached = 0;
    for (int32_t i = 0; i < count; i++) {
        const double distance =
            vec_length(vec_sub(scope_position_of(scope, candidates[i].actor), centre));
        const bool near = distance <= within + TOUCH;
        candidates[i].rank =
            near ? rank_of(candidates[i].actor, selector->order, distance) : INFINITY;
        reached += near;
    }
    bring_best_forward(scope->world, candidates, count);
    return reached;
}

/* Actors beyond `reach` are left out without reading the filter, unless reading it draws luck or
 * can warn. */
static int32_t gather(Scope *scope, const Selector *selector, Vec centre, double reach,
                      Candidate *candidates)
{
    if (expr_leaves_trace(&selector->filter))
        reach = INFINITY;
    const ActorSpan near = scope->delay || reach == INFINITY
                               ? everyone(scope->world)
                               : actors_near(scope->world, centre, reach);
    int32_t count = 0;
    FOR_NEAR (near, other)
        if (level_within(scope_position_of(scope, other), centre, reach) &&
            eligible(scope, selector, other))
            candidates[count++].actor = other;
    return count;
}

int32_t select_many(Scope *scope, const Selector *selector, Candidate *chosen)
{
    if (selector->around == PLACE_TARGET && !scope->target)
        return 0;
    const Vec centre = selector->around == PLACE_AIM      ? scope_aim(scope)
                       : selector->around == PLACE_TARGET ? scope_position_of(scope, scope->target)
                       : scope->place                     ? scope->place->position
                                                          : scope->self->body.pose.position;
    const double within =
        expr_given(&selector->within) ? scope_size(scope, &selector->within) : INFINITY;
    const int32_t wanted = (int32_t)number_floor(scope_size(scope, &selector->count));
    const int32_t hops = selector->chain && wanted > 1 ? wanted : 1;
    const int32_t count = gather(scope, selector, centre, (within + WALL_GAP) * hops, chosen);

    int32_t taken = rank_all(scope, selector, centre, within, chosen, count);
    if (selector->chain && taken) {
        taken = 1;
        while (taken < wanted &&
               rank_all(scope, selector, chosen[taken - 1].actor->body.pose.position, within,
                        chosen + taken, count - taken))
            taken++;
    } else if (wanted > 1) {
        candidates_sort(scope->world, chosen, count);
    }
    return taken < wanted ? taken : wanted;
}

Actor *select_one(Scope *scope, const Selector *selector)
{
    Candidate *chosen = candidates_take(scope->world);
    if (!chosen)
        return NULL;
    Actor *actor = select_many(scope, selector, chosen) ? chosen->actor : NULL;
    candidates_give_back(scope->world);
    return actor;
}
