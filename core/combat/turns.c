/* What is used up is used once. An occasion is a hit with its effects and triggers, the triggers
 * that one event sets off for one bearer, or the effects of one timeline on others. An occasion
 * that both reads and changes a stock has a stake in it. Of the occasions with a stake in one
 * stock, the first goes ahead, and the others wait until they can see what it did. */
#include "core/base/sort.h"
#include "core/combat/round.h"

typedef struct Occasion {
    World *world;
    Precedence precedence;
    int32_t deed_count;
    const Deed *changer; /* The deed whose changes are being visited. */
} Occasion;

static void add_deed(Occasion *occasion, Deed deed)
{
    assert(occasion->deed_count < occasion->world->layout.deeds);
    occasion->world->deeds[occasion->deed_count++] = deed;
}

static void add_stake(const Occasion *occasion, const Deed *deed, const Stock *stock)
{
    World *world = occasion->world;
    if (!deed->waits)
        return;
    if (world->now.stakes == world->layout.deeds) {
        world_warn(world, WARN_EFFECTS);
        return;
    }
    const int32_t holder = stock->holder ? stock->holder->index : -2 - deed->scope->self->team;
    world->stakes[world->now.stakes++] =
        (Stake){holder, stock->kind, stock->index, occasion->precedence, deed->waits};
}

static void claim_if_read(void *context, const Stock *stock)
{
    const Occasion *occasion = context;
    bool read = false;
    for (int32_t i = 0; i < occasion->deed_count; i++) {
        const Deed *deed = &occasion->world->deeds[i];
        if ((!deed->waits && !occasion->changer->waits) || !deed_reads(deed, stock))
            continue;
        read = true;
        if (deed != occasion->changer)
            add_stake(occasion, deed, stock);
    }
    if (read)
        add_stake(occasion, occasion->changer, stock);
}

static void claim(Occasion *occasion)
{
    for (int32_t i = 0; i < occasion->deed_count; i++) {
        occasion->changer = &occasion->world->deeds[i];
        deed_visit_changes(occasion->changer, claim_if_read, occasion);
    }
}

static bool same_stock(const Stake *a, const Stake *b)
{
    return a->holder == b->holder && a->kind == b->kind && a->index == b->index;
}

static bool stake_goes_before(World *world, const Stake *a, const Stake *b)
{
    if (same_stock(a, b))
        return precedes(world, &a->precedence, &b->precedence);
    return a->holder != b->holder ? a->holder < b->holder
           : a->kind != b->kind   ? a->kind < b->kind
                                  : a->index < b->index;
}

/* The first occasion of all loses no stake, so someone always goes ahead. */
static void decide(World *world)
{
    Stake *stakes = world->stakes;
    SORT(Stake, stakes, world->now.stakes, stake_goes_before, world)
    for (int32_t first = 0, i = 1; i < world->now.stakes; i++) {
        if (!same_stock(&stakes[first], &stakes[i]))
            first = i;
        else if (stakes[i].precedence.position != stakes[first].precedence.position)
            *stakes[i].waits = true;
    }
    world->now.stakes = 0;
}

static Deed deed_of_trigger(const QueuedTrigger *queued, bool *waits)
{
    return (Deed){&queued->scope, queued->trigger->effects, &queued->trigger->when,
                  .trigger = queued->trigger, .waits = waits};
}

static void add_deferred(Occasion *occasion, const Actor *actor, bool may_wait)
{
    World *world = occasion->world;
    for (int32_t i = 0; i < world->now.deferred; i++) {
        DeferredEffect *deferred = &world->deferred[i];
        if (deferred->scope.self == actor && !deferred->done)
            add_deed(occasion, (Deed){&deferred->scope,
                                      {(Effect *)deferred->effect, 1},
                                      deferred->when,
                                      .waits = may_wait ? &deferred->waits : NULL,
                                      .selected = true});
    }
}

/* The hit's triggers are queued only to be looked at, for a block as well as for a hit. */
static void claim_for_hit(World *world, Impact *impact)
{
    const Hit *hit = impact->damage.hit;
    Occasion occasion = {world, impact_precedence(world, impact), 0, NULL};
    add_deed(&occasion,
             (Deed){&impact->scope, hit->effects, &hit->filter, hit, .waits = &impact->waits});
    const int32_t queued = world->now.triggers;
    hit_notify(impact, false);
    if (impact->damage.contact.guarded)
        hit_notify(impact, true);
    for (int32_t i = queued; i < world->now.triggers; i++)
        add_deed(&occasion, deed_of_trigger(&world->triggers[i], NULL));
    if (impact->scope.cause == CAUSE_HIT)
        add_deferred(&occasion, impact->dealer, false);
    claim(&occasion);
    world->now.triggers = queued;
}

static void claim_for_timelines(World *world)
{
    const uint64_t round = ++world->rounds;
    for (int32_t i = 0; i < world->now.deferred; i++) {
        const Scope *scope = &world->deferred[i].scope;
        if (world->deferred[i].done || world->paused[scope->self->index] == round)
            continue;
        world->paused[scope->self->index] = round;
        const Precedence precedence = {scope->self, scope->target ? scope->target : scope->self, 0,
                                       world->layout.impacts + i};
        Occasion occasion = {world, precedence, 0, NULL};
        add_deferred(&occasion, scope->self, true);
        claim(&occasion);
    }
}

void turns_among_hits(World *world, Impact **impacts, int32_t count, bool with_deferred)
{
    for (int32_t i = 0; i < count; i++)
        if (impacts[i]->kind == IMPACT_CONTACT)
            claim_for_hit(world, impacts[i]);
    if (with_deferred)
        claim_for_timelines(world);
    decide(world);
}

void turns_among_triggers(World *world, QueuedTrigger **triggers, int32_t count)
{
    for (int32_t i = 0; i < count;) {
        Occasion occasion = {world, trigger_precedence(triggers[i]), 0, NULL};
        for (; i < count && triggers[i]->occasion == occasion.precedence.position; i++)
            add_deed(&occasion, deed_of_trigger(triggers[i], &triggers[i]->waits));
        claim(&occasion);
    }
    decide(world);
}
