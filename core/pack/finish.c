/* Walks a compiled pack once, to fix its shapes and to learn which systems it needs. */
#include "core/base/hash.h"
#include "core/pack/plan.h"

static void finish_effects(Plan *plan, Effects effects);

static void finish_shape(ShapeDef *def)
{
    const Expr *exprs[SHAPE_SIZES];
    double sizes[SHAPE_SIZES];
    shape_def_sizes(def, exprs);
    def->constant = true;
    for (int i = 0; i < SHAPE_SIZES; i++) {
        def->constant &= expr_constant(exprs[i]);
        sizes[i] = exprs[i]->value;
    }
    def->fixed = shape_def_sized(def, sizes);
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static void finish_hurtboxes(Plan *plan, Hurtboxes hurtboxes)
{
    for (int32_t i = 0; i < hurtboxes.count; i++) {
        finish_shape(&hurtboxes.items[i].shape);
        plan->hurtbox_reach = larger(plan->hurtbox_reach, hurtboxes.items[i].shape.fixed.reach);
    }
}

static void finish_hit(Plan *plan, Hit *hit)
{
    if (!hit)
        return;
    if (hit->shape)
        finish_shape(hit->shape);
    finish_effects(plan, hit->effects);
}

static void finish_effects(Plan *plan, Effects effects)
{
    for (int32_t i = 0; i < effects.count; i++) {
        Effect *effect = &effects.items[i];
        plan->effect_types |= 1U << effect->type;
        plan->reads_stick |= effect->direction == DIRECTION_STICK;
        finish_hit(plan, effect->hit);
    }
}

static void finish_triggers(Plan *plan, Triggers triggers)
{
    for (int32_t i = 0; i < triggers.count; i++) {
        plan->trigger_kinds |= 1U << triggers.items[i].on;
        finish_effects(plan, triggers.items[i].effects);
    }
}

static bool finish_skill(Pack *pack, Skill *skill)
{
    Plan *plan = pack->plan;
    skill->key = hash_text(0, skill->id);
    plan->motion_inputs |= skill->motion.count > 0;
    if (!schedule_build(skill, pack->tick_rate, &pack->region))
        return false;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        Item *item = &skill->timeline.items[i];
        if (item->window >= plan->windows_max)
            plan->windows_max = item->window + 1;
        if (item->type == ITEM_EFFECT)
            finish_effects(plan, (Effects){item->effect, 1});
        else if (item->type == ITEM_TRIGGER)
            finish_triggers(plan, (Triggers){&item->trigger, 1});
        else if (item->type == ITEM_MOVE)
            plan->reads_stick |= item->move->direction == DIRECTION_STICK;
        finish_hit(plan, item->hit);
        finish_hurtboxes(plan, item->hurtboxes);
    }
    return true;
}

static void finish_character(Plan *plan, Character *character)
{
    character->body = (Shape){
        .kind = SHAPE_CAPSULE,
        .axis = AXIS_Y,
        .offset = {0, character->height / 2, 0},
        .radius = character->radius,
        .height = character->height,
    };
    shape_prepare(&character->body);
    finish_hurtboxes(plan, character->hurtboxes);
    plan->radius_max = larger(plan->radius_max, character->radius);
    plan->hurtbox_reach = larger(plan->hurtbox_reach, character->radius);
    finish_triggers(plan, character->triggers);
    plan->objects |= character->object != NULL;
    plan->faces_targets |= character->facing == FACING_TARGET;
}

static bool uses_effect(const Plan *plan, EffectType type)
{
    return plan->effect_types & 1U << type;
}

/* A grab may end, a silence may stop a skill, a stun may be taken off, or a skill that can be
 * walked with may take another's place. */
static bool frees_early(const Pack *pack)
{
    const Plan *plan = pack->plan;
    bool frees = plan->grabs;
    for (int32_t i = 0; i < pack->buffs.count; i++) {
        const Buff *buff = pack->buffs.items[i];
        const bool ends_early = uses_effect(plan, EFFECT_REMOVE_BUFF) ||
                                expr_given(&buff->absorb) || !expr_constant(&buff->duration);
        frees |=
            (buff->control & CONTROL_SILENCE) || ((buff->control & CONTROL_STUN) && ends_early);
    }
    for (int32_t i = 0; i < pack->skills.count; i++)
        frees |= pack->skills.items[i]->layer == LAYER_UPPER && uses_effect(plan, EFFECT_CAST);
    return frees;
}

bool pack_finish(Pack *pack)
{
    Plan *plan = pack->plan = REGION_NEW(&pack->region, Plan, 1);
    if (!plan)
        return false;
    for (int32_t i = 0; i < pack->skills.count; i++)
        if (!finish_skill(pack, pack->skills.items[i]))
            return false;
    for (int32_t i = 0; i < pack->buffs.count; i++) {
        Buff *buff = pack->buffs.items[i];
        buff->key = hash_text(0, buff->id);
        finish_triggers(plan, buff->triggers);
        if (buff->modifiers.count > plan->modifiers_max)
            plan->modifiers_max = buff->modifiers.count;
    }
    for (int32_t i = 0; i < pack->projectiles.count; i++) {
        finish_hit(plan, pack->projectiles.items[i]->hit);
        finish_triggers(plan, pack->projectiles.items[i]->triggers);
    }
    for (int32_t i = 0; i < pack->areas.count; i++) {
        finish_shape(&pack->areas.items[i]->shape);
        finish_hit(plan, pack->areas.items[i]->hit);
        finish_triggers(plan, pack->areas.items[i]->triggers);
    }
    for (int32_t i = 0; i < pack->characters.count; i++)
        finish_character(plan, pack->characters.items[i]);
    plan->grabs = uses_effect(plan, EFFECT_GRAB);
    plan->summons = uses_effect(plan, EFFECT_SUMMON);
    plan->frees_early = frees_early(pack);
    plan->tick_seconds = 1.0 / pack->tick_rate;
    players_finish(pack);
    return match_finish(pack->match, &pack->region);
}
