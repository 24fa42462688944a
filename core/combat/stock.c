/* Finds the buffs, resources and cooldowns that a deed changes, and those that it reads. It goes by
 * what the pack says, and evaluates nothing. */
#include "core/combat/round.h"

typedef struct Parties {
    const Actor *of[PARTY_COUNT]; /* The target is null where a `select` will choose it. */
    bool selected;
} Parties;

typedef struct Search {
    const World *world;
    StockVisitor visit;
    void *context;
} Search;

static Parties parties_of_deed(const Deed *deed)
{
    return (Parties){{deed->scope->self, deed->scope->target, deed->scope->source}, deed->selected};
}

static Parties parties_of_effect(Parties outer, const Effect *effect)
{
    Parties own = {{outer.of[PARTY_SELF], outer.of[PARTY_TARGET], outer.of[PARTY_SOURCE]}, false};
    if (effect->as_source && !outer.selected) {
        own.of[PARTY_SELF] = outer.of[PARTY_SOURCE];
        own.of[PARTY_TARGET] = outer.of[PARTY_SELF];
    }
    if ((effect->select && !outer.selected) || (effect->type == EFFECT_HIT && effect->hit->shape))
        own.of[PARTY_TARGET] = NULL;
    return own;
}

static void found(const Search *search, Stock stock)
{
    search->visit(search->context, &stock);
}

static void visit_removals(const Search *search, const Effect *effect, const Actor *subject)
{
    const Pack *pack = search->world->pack;
    if (effect->buff)
        found(search, (Stock){subject, STOCK_BUFF, effect->buff->index, true});
    for (int32_t i = 0; effect->tags.count && i < pack->buffs.count; i++)
        if (tags_meet(effect->tags, pack->buffs.items[i]->tags))
            found(search, (Stock){subject, STOCK_BUFF, i, true});
}

static void visit_cast(const Search *search, const Skill *skill, const Actor *caster)
{
    found(search, (Stock){caster, STOCK_SKILL, skill->index, false});
    for (int32_t i = 0; i < skill->cost.count; i++)
        if (skill->cost.items[i].resource != NONE)
            found(search, (Stock){caster, STOCK_RESOURCE, skill->cost.items[i].resource, false});
}

static void visit_changes(const Search *search, Effects effects, Parties outer)
{
    for (int32_t i = 0; i < effects.count; i++) {
        const Effect *effect = &effects.items[i];
        const Parties parties = parties_of_effect(outer, effect);
        const Actor *subject = parties.of[effect->who];
        if (effect->type == EFFECT_BUFF)
            found(search, (Stock){subject, STOCK_BUFF, effect->buff->index, false});
        else if (effect->type == EFFECT_REMOVE_BUFF)
            visit_removals(search, effect, subject);
        else if (effect->type == EFFECT_RESOURCE)
            found(search, (Stock){subject, STOCK_RESOURCE, effect->resource, false});
        else if (effect->type == EFFECT_COOLDOWN && effect->skill)
            found(search, (Stock){subject, STOCK_SKILL, effect->skill->index, false});
        else if (effect->type == EFFECT_CAST)
            visit_cast(search, effect->skill, subject);
        else if (effect->type == EFFECT_HIT)
            visit_changes(search, effect->hit->effects, parties);
    }
}

void deed_visit_changes(const Deed *deed, StockVisitor visit, void *context)
{
    const Search search = {deed->scope->world, visit, context};
    visit_changes(&search, deed->effects, parties_of_deed(deed));
    if (deed->hit)
        FOR_BUFFS (search.world, deed->scope->target, instance)
            if (instance->shield)
                found(&search,
                      (Stock){deed->scope->target, STOCK_BUFF, instance->buff->index, true});
    if (deed->trigger && expr_given(&deed->trigger->cooldown))
        found(&search, (Stock){deed->scope->self, STOCK_TRIGGER, deed->trigger->index, false});
}

static bool fact_is_of_buff(const World *world, const Expr *fact, const Stock *stock)
{
    const Buff *buff = world->pack->buffs.items[stock->index];
    if (fact->op == OP_STACKS || fact->op == OP_MY_STACKS)
        return fact->index == buff->name;
    if (fact->op == OP_HAS)
        return fact->index == buff->name || tags_have(buff->tags, fact->index);
    if (fact->op == OP_STUNNED)
        return stock->removed && (buff->control & CONTROL_STUN);
    /* A bonus that is taken off is used up, but one that is put on is not. */
    if (fact->op != OP_ATTRIBUTE || !stock->removed || !stock->holder ||
        !buff_first(world, stock->holder, buff))
        return false;
    for (int32_t i = 0; i < buff->modifiers.count; i++)
        if (attribute_follows(world, stock->holder, fact->index,
                              buff->modifiers.items[i].attribute))
            return true;
    return false;
}

static bool reads(const World *world, const Expr *expr, const Parties *parties, const Stock *stock)
{
    /* A sum may come to anyone who holds the stock. */
    const Parties summed = {{parties->of[PARTY_SELF], stock->holder, parties->of[PARTY_SOURCE]},
                            false};
    for (int i = 0; i < expr->operand_count; i++)
        if (reads(world, &expr->operands[i],
                  expr->op == OP_SUM && i != SUM_WITHIN ? &summed : parties, stock))
            return true;
    if (expr->op < OP_ATTRIBUTE ||
        (stock->holder ? parties->of[expr->party] != stock->holder : expr->party != PARTY_TARGET))
        return false;
    if (stock->kind == STOCK_BUFF)
        return fact_is_of_buff(world, expr, stock);
    return expr->op == (stock->kind == STOCK_RESOURCE ? OP_RESOURCE : OP_READY) &&
           expr->index == stock->index;
}

static bool any_reads(const World *world, const Expr *const *exprs, size_t count,
                      const Parties *parties, const Stock *stock)
{
    for (size_t i = 0; i < count; i++)
        if (exprs[i] && !expr_constant(exprs[i]) && reads(world, exprs[i], parties, stock))
            return true;
    return false;
}

static bool hit_reads(const World *world, const Hit *hit, const Parties *parties,
                      const Stock *stock)
{
    const Rules *rules = &world->pack->rules;
    const Expr *const exprs[] = {
        &hit->damage,
        &hit->chip,
        &hit->hitstun,
        &hit->armor_break,
        &hit->blockstun,
        &hit->filter,
        hit->crit ? &hit->crit->chance : NULL,
        hit->crit ? &hit->crit->multiplier : NULL,
        hit->reaction ? &hit->reaction->distance : NULL,
        hit->pushback ? &hit->pushback->distance : NULL,
        &rules->damage,
        &rules->blocks,
        &rules->hitstun,
    };
    return any_reads(world, exprs, sizeof exprs / sizeof exprs[0], parties, stock);
}

static bool effects_read(const World *world, Effects effects, Parties outer, const Stock *stock)
{
    for (int32_t i = 0; i < effects.count; i++) {
        const Effect *effect = &effects.items[i];
        const Parties parties = parties_of_effect(outer, effect);
        const Expr *const exprs[] = {
            &effect->when,
            &effect->amount,
            &effect->stacks,
            &effect->count,
            &effect->reduce,
            &effect->duration,
            effect->crit ? &effect->crit->chance : NULL,
            effect->select ? &effect->select->filter : NULL,
            effect->select ? &effect->select->count : NULL,
        };
        if (any_reads(world, exprs, sizeof exprs / sizeof exprs[0], &parties, stock) ||
            (effect->type == EFFECT_HIT &&
             (hit_reads(world, effect->hit, &parties, stock) ||
              effects_read(world, effect->hit->effects, parties, stock))))
            return true;
    }
    return false;
}

/* Whether the stock is a buff that would make the victim immune to the hit, or to a buff of it. */
static bool bars_hit(const Deed *deed, const Stock *stock)
{
    if (stock->kind != STOCK_BUFF || stock->removed || stock->holder != deed->scope->target)
        return false;
    const Tags immune = deed->scope->world->pack->buffs.items[stock->index]->immune;
    bool bars = event_has_any(&deed->scope->event, immune);
    for (int32_t i = 0; i < deed->effects.count; i++)
        bars |= deed->effects.items[i].type == EFFECT_BUFF &&
                tags_meet(deed->effects.items[i].buff->tags, immune);
    return bars;
}

bool deed_reads(const Deed *deed, const Stock *stock)
{
    const World *world = deed->scope->world;
    const Parties parties = parties_of_deed(deed);
    const Trigger *trigger = deed->trigger;
    if (stock->kind == STOCK_TRIGGER)
        return trigger && trigger->index == stock->index;
    const Buff *own = deed->scope->buff;
    const bool needs_buff = trigger && own && stock->removed && stock->index == own->index &&
                            stock->holder == deed->scope->self;
    return needs_buff || reads(world, deed->when, &parties, stock) ||
           (deed->hit && (hit_reads(world, deed->hit, &parties, stock) || bars_hit(deed, stock))) ||
           effects_read(world, deed->effects, parties, stock);
}
