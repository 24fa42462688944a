/* Says who comes first where several want the same thing on one tick. No id has a part in it. */
#include "core/combat/round.h"

static double gap(const Precedence *precedence)
{
    return distance_rank(vec_distance_squared(precedence->actor->body.pose.position,
                                              precedence->other->body.pose.position));
}

bool precedes(World *world, const Precedence *a, const Precedence *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank;
    if (a->actor == b->actor && a->other == b->other)
        return a->position < b->position;
    if (gap(a) != gap(b))
        return gap(a) < gap(b);
    return a->actor != b->actor ? tie_goes_to(world, a->actor, b->actor)
                                : tie_goes_to(world, a->other, b->other);
}

Precedence impact_precedence(const World *world, const Impact *impact)
{
    return (Precedence){impact->dealer, impact->subject, 0, (int32_t)(impact - world->impacts)};
}

bool impact_precedes(World *world, const Impact *a, const Impact *b)
{
    const Precedence own = impact_precedence(world, a), other = impact_precedence(world, b);
    return precedes(world, &own, &other);
}

/* The starts, pulses and ends of one bearer keep the order in which they happened. */
Precedence trigger_precedence(const QueuedTrigger *queued)
{
    const Scope *scope = &queued->scope;
    const bool answers = queued->trigger->on < ON_START;
    return (Precedence){scope->self, answers && scope->target ? scope->target : scope->self,
                        (int32_t)(answers ? queued->trigger->on : ON_START), queued->occasion};
}
