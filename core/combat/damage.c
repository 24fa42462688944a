/* Damage and healing: from a figure to the hp lost or gained. */
#include "core/combat/round.h"

static Amount applied(World *world, double value)
{
    if (value > NUMBER_MAX)
        world_warn(world, WARN_OVERFLOW);
    return amount_of(number_clamp(value, 0, NUMBER_MAX));
}

/* A rule such as "max(1, raw - armor)" must not make a hit without damage hurt. */
static Amount ruled(Scope *scope, double raw)
{
    const Expr *rule = &scope->world->pack->rules.damage;
    return raw > 0 ? applied(scope->world, scope_rule(scope, rule, raw)) : 0;
}

void damage_evaluate(Impact *impact, const Expr *figure, double base, const Crit *crit)
{
    Scope *scope = &impact->scope;
    DamageResult *damage = &impact->damage;
    damage->base = base > 0 ? base : 0;
    damage->crit_multiplier = 1;
    scope->event.crit = crit && scope_draw(scope, crit->luck) < scope_number(scope, &crit->chance);
    if (scope->event.crit)
        damage->crit_multiplier = scope_size(scope, &crit->multiplier);
    damage->raw = damage->base * damage->part_multiplier * damage->crit_multiplier;
    if (damage->raw > NUMBER_MAX) {
        world_warn(scope->world, WARN_OVERFLOW);
        damage->raw = NUMBER_MAX;
    }
    impact->amount = ruled(scope, damage->raw);
    scope->event.amount = amount_value(impact->amount);
    scope->event.raw = damage->raw;
    if (scope->world->events)
        influences_gather(impact, figure);
}

void damage_add(Scope *scope, const Expr *figure, double base, const Crit *crit)
{
    if (!scope->target->alive || actor_immune(scope->world, scope->target, &scope->event))
        return;
    Impact *impact = impact_add(scope, IMPACT_DAMAGE, scope->target);
    if (!impact)
        return;
    impact->damage.hit = NULL;
    impact->damage.part_multiplier = 1;
    damage_evaluate(impact, figure, base, crit);
}

void heal_add(Scope *scope, double amount)
{
    Impact *impact = amount > 0 ? impact_add(scope, IMPACT_HEAL, scope->target) : NULL;
    if (impact)
        impact->amount =
            applied(scope->world, scope_rule(scope, &scope->world->pack->rules.heal, amount));
}

static Event *report(World *world, const Impact *impact, EventType type)
{
    Event *event = event_add(world, type, impact->dealer, cast_of_origin(&impact->scope.origin));
    event->target = impact->subject->index;
    return event;
}

static const Buff *pulsing_buff(const Scope *scope)
{
    return scope->cause == CAUSE_BUFF ? scope->buff : NULL;
}

static void add_capped(Amount *total, Amount amount)
{
    *total += *total < INT64_MAX / 4 ? amount : 0;
}

void heal_apply(World *world, const Impact *impact)
{
    Actor *patient = impact->subject;
    if (!patient->hp || !impact->amount)
        return;
    const Amount most = amount_of(patient->attributes[ATTRIBUTE_HP]);
    const Amount before = patient->hp;
    patient->hp = before + impact->amount < most ? before + impact->amount : most;
    const Amount overheal = impact->amount - (patient->hp - before);
    SourceTally *tally = &tally_of(world, impact->dealer)->sources[impact->scope.origin.source];
    add_capped(&tally->healing, impact->amount - overheal);
    add_capped(&tally->overheal, overheal);
    history_add(world, EVENT_HEAL, patient, (uint64_t)impact->amount);
    if (world->events)
        report(world, impact, EVENT_HEAL)->heal = (HealEvent){
            .cause = impact->scope.cause,
            .buff = pulsing_buff(&impact->scope),
            .amount = impact->amount,
            .hp = patient->hp,
            .overheal = overheal,
        };
}

static bool shields_from(const BuffInstance *instance, const Impact *impact)
{
    const Tags wanted = instance->buff->absorb_tags;
    return instance->shield && (!wanted.count || event_has_any(&impact->scope.event, wanted));
}

static bool takes_damage(const Actor *victim)
{
    const ObjectDef *object = victim->character->object;
    return victim->alive && (!object || object->breakable);
}

Amount damage_foreseen(World *world, const Impact *impact)
{
    const Actor *victim = impact->subject;
    if (!impact->amount || !takes_damage(victim))
        return 0;
    const Impact *last = world->round_marks[victim->index].last;
    if (last == impact->first && impact->amount <= victim->hp)
        return impact->amount;
    Amount healed = victim->hp, left = 0;
    for (const Impact *other = last; other; other = other->previous) {
        if (other->kind == IMPACT_HEAL && victim->hp)
            healed += other->amount;
        else if (other->kind == IMPACT_DAMAGE && impact_precedes(world, other, impact))
            left -= other->amount;
    }
    const Amount most = amount_of(victim->attributes[ATTRIBUTE_HP]);
    left += healed < most ? healed : most;
    FOR_BUFFS (world, victim, instance)
        if (shields_from(instance, impact) && left < impact->amount)
            left += instance->shield;
    return left < 0 ? 0 : left < impact->amount ? left : impact->amount;
}

/* Shields absorb damage in the order in which they were applied. */
static Amount absorb(World *world, Impact *impact)
{
    Amount absorbed = 0;
    FOR_BUFFS (world, impact->subject, instance) {
        if (absorbed == impact->amount || !shields_from(instance, impact))
            continue;
        const Amount rest = impact->amount - absorbed;
        const Amount part = instance->shield < rest ? instance->shield : rest;
        instance->shield -= part;
        absorbed += part;
        if (world->events)
            influence_add_shield(world, impact, instance, part);
    }
    return absorbed;
}

static void end_spent_shields(World *world, const Impact *impact)
{
    for (int32_t next = impact->subject->combat.buffs; next != NONE;) {
        BuffInstance *instance = buff_at(world, next);
        next = instance->next;
        if (expr_given(&instance->buff->absorb) && !instance->shield)
            buff_end(world, impact->subject, instance, BUFF_SPENT, impact->scope.chain);
    }
}

/* The kill goes to the largest damage of the step in which the victim's hp runs out. */
static void weigh_blow(World *world, const Impact *impact)
{
    Actor *victim = impact->subject;
    const int64_t step = (int64_t)world->tick * STEP_COUNT + world->now.step;
    if (victim->combat.heaviest_step == step
            ? impact->amount > world->impacts[victim->combat.heaviest_blow].amount
            : victim->hp > 0) {
        victim->combat.heaviest_step = step;
        victim->combat.heaviest_blow = (int32_t)(impact - world->impacts);
    }
}

static void tally_damage(World *world, const Impact *impact, Amount absorbed, Amount overkill)
{
    Actor *dealer = impact->dealer, *victim = impact->subject;
    SourceTally *tally = &tally_of(world, dealer)->sources[impact->scope.origin.source];
    const Amount harm = impact->amount - overkill;
    add_capped(&victim->combat.damage_taken, harm);
    if (absorbed && victim->owner == victim->index)
        add_capped(&tally_of(world, victim)->absorbed, absorbed);
    if (dealer == victim || !actors_opposed(dealer, victim)) {
        add_capped(&tally->self_harm, harm);
        return;
    }
    add_capped(&dealer->combat.damage_dealt, harm);
    add_capped(&tally->damage, harm);
    if (overkill)
        add_capped(&tally->overkill, overkill);
}

/* Triggers are queued before the damage lands, and learn here how much of it was dealt. */
static void note_dealt(World *world, Impact *impact, Amount dealt)
{
    const DamageResult *damage = &impact->damage;
    impact->scope.event.amount = amount_value(dealt);
    for (int32_t i = 0; damage->hit && i < damage->trigger_count; i++)
        world->triggers[damage->first_trigger + i].scope.event.amount = amount_value(dealt);
}

void damage_apply(World *world, Impact *impact)
{
    Actor *victim = impact->subject;
    /* A rule such as "min(raw, target.hp - 1)" has to see what the round has already done. */
    if (world->traits->damage_reads_hp && world->round_marks[victim->index].last != impact->first) {
        impact->amount = ruled(&impact->scope, impact->damage.raw);
        note_dealt(world, impact, impact->amount);
    }
    if (!impact->amount || !takes_damage(victim)) {
        note_dealt(world, impact, 0);
        return;
    }
    weigh_blow(world, impact);
    const Amount absorbed = absorb(world, impact);
    const Amount lost =
        impact->amount - absorbed < victim->hp ? impact->amount - absorbed : victim->hp;
    victim->hp -= lost;
    world->now.dying |= victim->hp == 0;
    const Amount overkill = impact->amount - absorbed - lost;
    if (overkill)
        note_dealt(world, impact, impact->amount - overkill);
    tally_damage(world, impact, absorbed, overkill);
    history_add(world, EVENT_DAMAGE, victim,
                (uint64_t)impact->amount << 16 | (uint64_t)impact->dealer->index);
    if (world->events) {
        const DamageResult *damage = &impact->damage;
        report(world, impact, EVENT_DAMAGE)->damage = (DamageEvent){
            .cause = impact->scope.cause,
            .hit = damage->hit ? world->fight.hits : 0,
            .buff = pulsing_buff(&impact->scope),
            .amount = impact->amount,
            .hp = victim->hp,
            .base = damage->base,
            .part_multiplier = damage->part_multiplier,
            .crit_multiplier = damage->crit_multiplier,
            .raw = damage->raw,
            .absorbed = absorbed,
            .hp_lost = lost,
            .overkill = overkill,
            .crit = impact->scope.event.crit,
            .influences = {&world->influences[damage->first_influence], damage->influence_count},
        };
    }
    if (absorbed)
        end_spent_shields(world, impact);
}
