/* Chooses among actors. */
#include "core/scope/select.h"
#include "core/base/sort.h"
#include "core/scope/filter.h"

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

double select_rank(const Actor *actor, SelectOrder order, double distance)
{
    switch (order) {
    case ORDER_NEAREST:
        return distance_rank(distance);
    case ORDER_FARTHEST:
        return -distance_rank(distance);
    case ORDER_LOWEST_HP:
        return (double)actor->hp;
    case ORDER_HIGHEST_HP:
        return -(double)actor->hp;
    case ORDER_LOWEST_HP_SHARE:
        return actor->hp ? amount_value(actor->hp) / actor->attributes[ATTRIBUTE_HP] : 0;
    }
    return 0;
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
    world_spend(scope->world, count);
    for (int32_t i = 0; i < count; i++) {
        const double distance =
            vec_length(vec_sub(scope_position_of(scope, candidates[i].actor), centre));
        const bool near = distance <= within + TOUCH;
        candidates[i].rank =
            near ? select_rank(candidates[i].actor, selector->order, distance) : INFINITY;
        reached += near;
    }
    bring_best_forward(scope->world, candidates, count);
    return reached;
}

/* Each next link is sought around the last. */
static int32_t select_chain(Shortlist *list, double within, int32_t links)
{
    for (; list->taken < links; list->taken++, list->found++) {
        const int32_t count = shortlist_fill(list, within);
        if (!rank_all(list->scope, list->selector, list->centre, within, list->found, count))
            break;
        list->centre = list->found->actor->body.pose.position;
    }
    return list->taken;
}

bool select_centre(const Scope *scope, Place around, Vec *centre)
{
    if (around == PLACE_TARGET && !scope->target)
        return false;
    *centre = around == PLACE_AIM      ? scope_aim(scope)
              : around == PLACE_TARGET ? scope_position_of(scope, scope->target)
              : scope->place           ? scope->place->position
                                       : scope->self->body.pose.position;
    return true;
}

int32_t select_many(Scope *scope, const Selector *selector, Candidate *chosen)
{
    Vec centre;
    if (!select_centre(scope, selector->around, &centre))
        return 0;
    const double within =
        expr_given(&selector->within) ? scope_size(scope, &selector->within) : INFINITY;
    const int32_t wanted = (int32_t)number_floor(scope_size(scope, &selector->count));
    Shortlist list = {scope, selector, centre, selector->chain ? 1 : wanted, 0, chosen, 0};
    if (!wanted)
        return 0;
    filter_draw(scope, &selector->filter);
    if (selector->chain)
        return select_chain(&list, within, wanted);
    const int32_t count = shortlist_fill(&list, within);
    const int32_t reached = rank_all(scope, selector, centre, within, chosen, count);
    if (wanted > 1)
        candidates_sort(scope->world, chosen, count);
    return reached < wanted ? reached : wanted;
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
