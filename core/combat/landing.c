/* Works out what a hit does to the victim that it has met, and reports it. */
#include "core/combat/combat.h"

static void evaluate_stun(Impact *impact)
{
    Scope *scope = &impact->scope;
    DamageResult *damage = &impact->damage;
    const Hit *hit = damage->hit;
    const Pushback *pushback = damage->blocked ? hit->block_pushback : hit->pushback;
    damage->hitstop = scope_ticks(scope, &hit->hitstop);
    damage->stun = 0;
    damage->armor_outcome = NONE;
    damage->reaction.stage = STAGE_NONE;
    damage->pushback.ticks_left = 0;
    if (pushback)
        damage->pushback = pushback_evaluate(scope, pushback, damage->heading);
    if (damage->blocked) {
        damage->stun = scope_ticks(scope, &hit->blockstun);
        return;
    }
    if (expr_constant(&hit->hitstun) && hit->hitstun.value <= 0 && !hit->reaction)
        return;
    if (damage->contact.armor.level > 0)
        damage->armor_outcome = (int8_t)armor_meet(scope, hit, &damage->contact.armor);
    if (damage->armor_outcome == ARMOR_HELD)
        return;
    if (scope->world->traits->last_pairing &&
        pair_shields(scope->world, impact->subject, impact->dealer))
        return;
    const double stun = scope_size(scope, &hit->hitstun);
    if (stun > 0)
        damage->stun = ticks_of(scope_rule(scope, &scope->world->pack->rules.hitstun, stun));
    if (hit->reaction)
        damage->reaction =
            reaction_evaluate(scope, hit->reaction, damage->heading, damage->contact.centre);
}

static double figure_of(Scope *scope, const Expr *figure, const EventFacts *caused_by)
{
    if (!caused_by->tags)
        return scope_number(scope, figure);
    const EventFacts own = scope->event;
    scope->event = *caused_by;
    scope->event.intended = own.intended;
    const double base = scope_number(scope, figure);
    scope->event = own;
    return base;
}

void hit_notify(const Impact *impact, bool blocked)
{
    const Scope *scope = &impact->scope;
    if (!impact->damage.contact.attack) {
        triggers_notify_carrier(ON_HIT, impact->subject, scope);
        return;
    }
    triggers_notify(blocked ? ON_BLOCKED : ON_HIT, impact->dealer, impact->subject, scope);
    triggers_notify(blocked ? ON_BLOCK : ON_STRUCK, impact->subject, impact->dealer, scope);
}

void hit_evaluate(Impact *contact)
{
    Scope *scope = &contact->scope;
    World *world = scope->world;
    DamageResult *damage = &contact->damage;
    const Hit *hit = damage->hit;
    contact->kind = IMPACT_DAMAGE;
    damage->blocked = damage->contact.guarded && scope_holds(scope, &world->pack->rules.blocks);
    if (damage->blocked)
        damage->part_multiplier = 1;
    const Expr *figure = damage->blocked ? &hit->chip : &hit->damage;
    damage_evaluate(contact, figure, figure_of(scope, figure, &damage->contact.caused_by),
                    damage->blocked ? NULL : hit->crit);
    evaluate_stun(contact);
    damage->first_trigger = world->now.triggers;
    if (world->traits->trigger_kinds)
        hit_notify(contact, damage->blocked);
    damage->trigger_count = world->now.triggers - damage->first_trigger;
}

void hit_run_effects(Impact *impact)
{
    Scope *scope = &impact->scope;
    if (!impact->damage.hit->effects.count || impact->damage.blocked)
        return;
    scope->event.amount = amount_value(damage_foreseen(scope->world, impact));
    scope->landed = true;
    effects_run(scope, impact->damage.hit->effects);
    scope->landed = false;
}

static void report(World *world, const Impact *impact)
{
    const DamageResult *damage = &impact->damage;
    Event *event =
        event_add(world, EVENT_HIT, impact->dealer, cast_of_origin(&impact->scope.origin));
    const Vec launch = hit_launch(damage);
    const double speed = vec_length(launch);
    event->target = impact->subject->index;
    event->position = damage->point;
    event->hit = (HitEvent){
        .hit = world->fight.hits,
        .part = damage->part,
        .side = hit_side(impact),
        .attack = damage->contact.attack,
        .blocked = damage->blocked,
        .counter = impact->scope.event.counter,
        .direction = speed > TOUCH ? vec_scale(launch, 1 / speed) : vec_along(damage->heading, 1),
        .force = speed * world->pack->tick_rate,
        .stun = damage->stun,
        .hitstop = damage->hitstop,
        .armor = damage->armor_outcome,
        .armor_level = damage->armor_outcome == NONE ? 0 : damage->contact.armor.level,
        .reaction = damage->reaction.stage ? (int32_t)damage->reaction.kind : NONE,
    };
}

void hit_apply(World *world, Impact *impact)
{
    const Origin *origin = &impact->scope.origin;
    const bool blocked = impact->damage.blocked;
    SourceTally *tally = &tally_of(world, impact->dealer)->sources[origin->source];
    world->fight.hits++;
    ++*(blocked ? &tally->blocks : &tally->hits);
    if (impact->dealer->skills.run.cast == origin->cast && impact->damage.contact.attack)
        impact->dealer->skills.run.outcome |= blocked ? OUTCOME_BLOCK : OUTCOME_HIT;
    if (hit_struck(impact) && impact->subject->alive && !impact->subject->body.grounded)
        impact->subject->status.juggle_hits++;
    const uint64_t times = (uint64_t)impact->damage.stun << 39 ^ (uint64_t)impact->damage.hitstop
                                                                     << 15;
    history_add(world, EVENT_HIT, impact->dealer,
                times ^ ((uint64_t)impact->subject->index << 1 | blocked));
    if (world->events)
        report(world, impact);
}
