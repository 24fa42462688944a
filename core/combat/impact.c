/* Runs rounds until nothing is left: evaluates the hits whose turn it is, lets the round land, and
 * fires the triggers that it has set off. */
#include "core/base/sort.h"
#include "core/combat/round.h"

Impact *impact_add(const Scope *scope, ImpactKind kind, Actor *subject)
{
    World *world = scope->world;
    if (world->now.impacts == world->layout.impacts) {
        world_warn(world, WARN_EFFECTS);
        return NULL;
    }
    Impact *impact = &world->impacts[world->now.impacts++];
    impact->kind = kind;
    impact->subject = subject;
    impact->dealer = scope->self;
    impact->scope = *scope;
    impact->waits = impact->refused = false;
    return impact;
}

void impact_refresh_attribute(const Scope *scope, int32_t attribute)
{
    Impact *impact = impact_add(scope, IMPACT_ATTRIBUTE, scope->self);
    if (impact)
        impact->attribute = attribute;
}

void impact_apply_effect(World *world, Impact *impact)
{
    world_spend(world, 1);
    if (impact->kind == IMPACT_EFFECT && !impact->refused &&
        (impact->subject->alive || impact->effect->type == EFFECT_SUMMON ||
         impact->effect->type == EFFECT_DISMISS))
        effect_apply(world, impact);
    else if (impact->kind == IMPACT_ATTRIBUTE)
        attribute_refresh(world, impact->subject, impact->attribute);
}

/* The round so far, in World.round. */
typedef struct Round {
    uint64_t number;
    int32_t count;
    bool resumes; /* It takes up those that have waited for their turn. */
} Round;

static void join(World *world, Round *round, Impact *impact)
{
    RoundMark *mark = &world->round_marks[impact->subject->index];
    impact->previous = mark->round == round->number ? mark->last : NULL;
    impact->first = impact->previous ? impact->previous->first : impact;
    *mark = (RoundMark){round->number, impact};
    world->round[round->count++] = impact;
}

/* A hit that has waited may now meet an immunity, or fail a filter that looks for a mark. */
static bool still_lands(Impact *contact)
{
    const Expr *filter = &contact->damage.hit->filter;
    return !actor_immune(contact->scope.world, contact->subject, &contact->scope.event) &&
           (expr_leaves_trace(filter) || scope_holds(&contact->scope, filter));
}

/* Lists the impacts that may join the round after those that have, and counts them. */
static int32_t gather(World *world, const Round *round, Impact **next)
{
    int32_t count = 0;
    for (int32_t i = 0; round->resumes && i < world->now.impacts_done; i++) {
        Impact *impact = &world->impacts[i];
        if (impact->waits && still_lands(impact))
            next[count++] = impact;
        impact->waits = false;
    }
    while (world->now.impacts_done < world->now.impacts)
        next[count++] = &world->impacts[world->now.impacts_done++];
    return count;
}

static void run_deferred(World *world)
{
    for (int32_t i = 0; i < world->now.deferred; i++) {
        DeferredEffect *deferred = &world->deferred[i];
        if (deferred->waits)
            world->now.waiting = deferred->waited = true;
        else if (!deferred->done)
            effect_run_deferred(deferred);
        deferred->waits = false;
    }
}

/* Evaluates all that has come up since the last call. The effects of hits may bring up more. */
static void admit(World *world, Round *round, bool with_deferred)
{
    const int32_t first = round->count;
    Impact **next = &world->round[first];
    const int32_t count = gather(world, round, next);
    round->resumes = false;
    if (world->traits->changes_stocks && count + (with_deferred ? world->now.deferred : 0) > 1)
        turns_among_hits(world, next, count, with_deferred);
    for (int32_t i = 0; i < count; i++) {
        Impact *impact = next[i];
        world->now.waiting |= impact->waits;
        if (impact->waits)
            continue;
        if (impact->kind == IMPACT_CONTACT)
            hit_evaluate(impact);
        join(world, round, impact);
    }
    for (int32_t i = first; i < round->count; i++) {
        Impact *impact = world->round[i];
        if (impact->kind == IMPACT_DAMAGE && impact->damage.hit)
            hit_run_effects(impact);
    }
    if (with_deferred)
        run_deferred(world);
}

/* Most rounds begin with one impact, which has nobody to wait for. */
static void admit_only_one(World *world, Round *round)
{
    Impact *impact = &world->impacts[world->now.impacts_done++];
    join(world, round, impact);
    if (impact->kind != IMPACT_CONTACT)
        return;
    hit_evaluate(impact);
    hit_run_effects(impact);
}

static void run_round(World *world, bool resumes, bool with_deferred)
{
    Round round = {++world->rounds, 0, resumes};
    if (resumes || with_deferred) {
        world_spend(world, world->now.impacts + world->now.deferred);
        admit(world, &round, with_deferred);
    }
    while (world->now.impacts > world->now.impacts_done) {
        if (world->now.impacts == world->now.impacts_done + 1)
            admit_only_one(world, &round);
        else
            admit(world, &round, false);
    }
    world->now.changed = true;
    round_apply(world, world->round, round.count);
    world->now.crowd_cached = false;
}

static void trigger_fire(World *world, QueuedTrigger *queued)
{
    Scope *scope = &queued->scope;
    const Trigger *trigger = queued->trigger;
    Tick *due = &ACTOR_ARRAY(Tick, world, scope->self, trigger_dues)[trigger->index];
    if (*due > world->tick || !scope_holds(scope, &trigger->when))
        return;
    TriggerChain *chain = &queued->chain;
    if (chain->count == CHAIN_MAX) {
        world_warn(world, WARN_CHAIN);
        return;
    }
    chain->links[chain->count].trigger = trigger->index;
    chain->links[chain->count++].bearer = scope->self->index;
    *due = world->tick + scope_ticks(scope, &trigger->cooldown);
    effects_run(scope, trigger->effects);
}

/* The order of the bearers only orders the events, unless their buffs act as one source. */
static bool bearer_goes_first(World *world, const Scope *a, const Scope *b)
{
    if (!world->traits->acts_as_source)
        return a->self < b->self;
    if (a->source == b->source)
        return tie_goes_to(world, a->self, b->self);
    return actor_wins_tie(a->self, b->self);
}

static bool fires_before(World *world, QueuedTrigger *const *a, QueuedTrigger *const *b)
{
    const Precedence own = trigger_precedence(*a), other = trigger_precedence(*b);
    if (own.position == other.position)
        return *a < *b;
    if (own.rank == other.rank && own.actor != other.actor)
        return bearer_goes_first(world, &(*a)->scope, &(*b)->scope);
    return precedes(world, &own, &other);
}

static void fire_triggers(World *world)
{
    QueuedTrigger **firing = world->firing;
    int32_t count = 0;
    for (int32_t i = world->now.triggers_done; i < world->now.triggers; i++)
        if (!world->triggers[i].done)
            firing[count++] = &world->triggers[i];
    SORT(QueuedTrigger *, firing, count, fires_before, world)
    if (count > 1 && firing[0]->occasion != firing[count - 1]->occasion)
        turns_among_triggers(world, firing, count);
    for (int32_t i = 0; i < count; i++) {
        firing[i]->done = !firing[i]->waits;
        firing[i]->waits = false;
        if (firing[i]->done)
            trigger_fire(world, firing[i]);
    }
    while (world->now.triggers_done < world->now.triggers &&
           world->triggers[world->now.triggers_done].done)
        world->now.triggers_done++;
}

/* This loop ends, because the queues only grow during a tick and have a limit, and one of those
 * that wait always goes ahead. A hit that waits does so until all that the others set off is over.
 */
void impacts_apply(World *world)
{
    const bool areas_attack = world->now.step >= STEP_HITS;
    const bool has_deferred = world->now.step == STEP_HITS && world->now.deferred;
    bool resumes = false, with_deferred = has_deferred;
    for (;;) {
        run_round(world, resumes, with_deferred);
        if (world->now.triggers > world->now.triggers_done)
            fire_triggers(world);
        if (world->now.fresh_areas && areas_attack)
            areas_advance(world);
        resumes = world->now.impacts == world->now.impacts_done &&
                  world->now.triggers == world->now.triggers_done &&
                  !(world->now.fresh_areas && areas_attack);
        if (resumes && !world->now.waiting)
            return;
        world->now.waiting &= !resumes;
        with_deferred = resumes && has_deferred;
    }
}
