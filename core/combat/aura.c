/* An area's `aura` holds a buff on those inside. The area keeps a HitRecord for each stay, which
 * has `landed` once the buff is given, `spared` where the filter failed, and `evaded` once the
 * actor has left. */
#include "core/combat/combat.h"

static bool belongs(const Area *area, const Actor *owner, const Actor *actor)
{
    const Aura *aura = area->def->aura;
    if (actor == owner)
        return actor->alive && aura->include_self &&
               (aura->reach.targets == SIDE_ALLIES || aura->reach.targets == SIDE_ALL);
    /* Any hit lands on an object, but only an aura for objects holds a buff on one. */
    return actor->alive && side_includes(aura->reach.targets, owner, actor) &&
           (actor->fighter || aura->reach.targets == SIDE_OBJECTS);
}

/* Gives false where the actor is immune. */
static bool give(World *world, const Area *area, Actor *actor, AuraChange change)
{
    Scope scope;
    scope_init_area(&scope, world, area);
    scope.target = actor;
    Impact *impact = impact_add(&scope, IMPACT_EFFECT, actor);
    if (!impact)
        return false;
    impact->effect = &area->def->aura->effect;
    impact->application.source = area->owner;
    const bool given = change == AURA_LETS_GO ||
                       buff_evaluate(&scope, impact->effect, actor, &impact->application);
    impact->application.aura = change;
    world->now.impacts -= !given;
    return given;
}

/* A buff that is taken off comes back, but a shield is given once for each stay. */
static void keep(World *world, const Area *area, HitRecord *record)
{
    const Buff *buff = area->def->aura->effect.buff;
    Actor *actor = actor_at(world, record->victim);
    if (record->spared || (record->landed && (expr_given(&buff->absorb) ||
                                              buff_held(world, actor, buff, area->owner))))
        return;
    record->landed = give(world, area, actor, AURA_HOLDS);
}

static void welcome(World *world, Area *area, Actor *actor)
{
    HitRecord *record = hit_record_add(world, &area->holding, actor);
    if (!record)
        return;
    Scope scope;
    scope_init_area(&scope, world, area);
    scope.target = actor;
    record->spared = !scope_holds(&scope, &area->def->aura->reach.filter);
    keep(world, area, record);
}

void aura_watch(World *world, Area *area)
{
    const Hit *reach = &area->def->aura->reach;
    const Actor *owner = actor_at(world, area->owner);
    const uint64_t round = ++world->rounds;
    world->now.polling = true;
    for (int32_t at = area->holding; at != NONE; at = world->hit_records[at].next) {
        HitRecord *record = &world->hit_records[at];
        Actor *actor = actor_at(world, record->victim);
        world->paused[actor->index] = round;
        record->evaded = area->ended || !actor->alive || !area_covers(world, area, reach, actor);
        if (!record->evaded)
            keep(world, area, record);
    }
    if (area->ended)
        return;
    Candidate *found = candidates_take(world);
    int32_t count = 0;
    const ActorSpan near = actors_near(world, area->pose.position,
                                       area->shape.reach + world->traits->hurtbox_reach + TOUCH);
    FOR_NEAR (near, actor)
        if (world->paused[actor->index] != round && belongs(area, owner, actor) &&
            area_covers(world, area, reach, actor))
            found[count++] = (Candidate){.actor = actor, .rank = actor->index};
    candidates_sort(world, found, count);
    for (int32_t i = 0; i < count; i++)
        welcome(world, area, found[i].actor);
    candidates_give_back(world);
}

/* Whether `other` holds the instance that `area` has held on the actor. */
static bool holds_too(const World *world, const Area *other, const Area *area, const Actor *actor)
{
    const Buff *buff = area->def->aura->effect.buff;
    if (!other->def->aura || other->def->aura->effect.buff != buff ||
        (!buff->shared && other->owner != area->owner))
        return false;
    const HitRecord *record = hit_record_find(world, other->holding, actor);
    return record && record->landed && !record->evaded;
}

/* The auras that remain give a shared buff anew, so that its figures are not those of one that has
 * gone. */
static void part(World *world, const Area *area, Actor *actor)
{
    bool held = false;
    world_spend(world, world->area_count);
    for (const Area *other = world->areas; other < world->areas + world->area_count; other++) {
        if (!holds_too(world, other, area, actor))
            continue;
        held = true;
        if (other->owner != area->owner && !expr_given(&area->def->aura->effect.buff->absorb))
            give(world, other, actor, AURA_HOLDS);
    }
    if (!held)
        give(world, area, actor, AURA_LETS_GO);
}

void aura_let_go(World *world, Area *area)
{
    for (int32_t at = area->holding; at != NONE;) {
        const HitRecord record = world->hit_records[at];
        Actor *actor = actor_at(world, record.victim);
        at = record.next;
        if (!record.evaded)
            continue;
        hit_record_remove(world, &area->holding, actor);
        if (record.landed && actor->alive)
            part(world, area, actor);
    }
}
