/* Lists the modifiers and shields that had a part in some damage, for its event. */
#include "core/combat/combat.h"

static void add(World *world, DamageResult *damage, Influence influence)
{
    if (world->now.influences == world->layout.events) {
        world_warn(world, WARN_EVENTS);
        return;
    }
    world->influences[world->now.influences++] = influence;
    damage->influence_count++;
}

static bool reads(const Expr *expr, const Actor *const parties[PARTY_COUNT], const Actor *actor,
                  int32_t attribute)
{
    if (expr->op == OP_ATTRIBUTE)
        return expr->index == attribute && parties[expr->party] == actor;
    /* Within a sum, `target` is not the victim. */
    const Actor *const summed[PARTY_COUNT] = {parties[PARTY_SELF], NULL, parties[PARTY_SOURCE]};
    for (int i = 0; i < expr->operand_count; i++)
        if (reads(&expr->operands[i], expr->op == OP_SUM && i != SUM_WITHIN ? summed : parties,
                  actor, attribute))
            return true;
    return false;
}

static bool matters(const Impact *impact, const Expr *figure, const Actor *actor, int32_t attribute)
{
    const Scope *scope = &impact->scope;
    const Actor *const parties[] = {scope->self, scope->target, scope->source};
    /* A pulse's figure is read with the bearer as self. */
    const Actor *const in_buff[] = {scope->target, scope->target, scope->self};
    return reads(figure, scope->cause == CAUSE_BUFF ? in_buff : parties, actor, attribute) ||
           reads(&scope->world->pack->rules.damage, parties, actor, attribute);
}

static void gather_from(Impact *impact, const Expr *figure, const Actor *actor)
{
    World *world = impact->scope.world;
    FOR_BUFFS (world, actor, instance) {
        for (int32_t i = 0; i < instance->buff->modifiers.count; i++) {
            const Modifier *modifier = &instance->buff->modifiers.items[i];
            if (matters(impact, figure, actor, modifier->attribute) &&
                buff_modifier_counts(world, actor, instance, i))
                add(world, &impact->damage,
                    (Influence){actor->index, instance->buff->id, NULL, modifier->attribute,
                                modifier->kind, buff_modifier_value(instance, i)});
        }
    }
    const SkillRun *const runs[] = {&actor->skills.finishing, &actor->skills.run};
    for (int i = 0; i < 2; i++) {
        for (uint64_t open = RUN_OPEN(runs[i], modifiers); open;) {
            const int32_t index = bits_take(&open);
            const Modifier *modifier = &runs[i]->skill->schedule->windows[index]->modifier;
            if (matters(impact, figure, actor, modifier->attribute))
                add(world, &impact->damage,
                    (Influence){actor->index, NULL, runs[i]->skill->id, modifier->attribute,
                                modifier->kind,
                                run_windows(world, actor, runs[i])[index].modifier.value});
        }
    }
}

void influences_gather(Impact *impact, const Expr *figure)
{
    const Scope *scope = &impact->scope;
    impact->damage.first_influence = scope->world->now.influences;
    impact->damage.influence_count = 0;
    gather_from(impact, figure, scope->self);
    if (scope->target != scope->self)
        gather_from(impact, figure, scope->target);
    if (scope->source != scope->self && scope->source != scope->target)
        gather_from(impact, figure, scope->source);
}

void influence_add_shield(World *world, Impact *impact, const BuffInstance *shield, Amount absorbed)
{
    DamageResult *damage = &impact->damage;
    /* Other damage may have added its list after this one, so this list moves to the end, where it
     * can grow. */
    if (damage->first_influence + damage->influence_count != world->now.influences) {
        const int32_t first = damage->first_influence, count = damage->influence_count;
        damage->first_influence = world->now.influences;
        damage->influence_count = 0;
        for (int32_t i = 0; i < count; i++)
            add(world, damage, world->influences[first + i]);
    }
    add(world, damage,
        (Influence){impact->subject->index, shield->buff->id, NULL, NONE, MODIFIER_ADD,
                    amount_value(absorbed)});
}
