/* Walks a compiled pack once, to fix its shapes and to learn which systems it needs. */
#include "core/base/hash.h"
#include "core/pack/traits.h"
#include "core/pack/transitions.h"

static void finish_effects(PackTraits *traits, Effects effects);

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

static void finish_hurtboxes(PackTraits *traits, Hurtboxes hurtboxes)
{
    for (int32_t i = 0; i < hurtboxes.count; i++) {
        ShapeDef *shape = &hurtboxes.items[i].shape;
        finish_shape(shape);
        traits->hurtboxes_on_bones |= shape->bone.text != NULL;
        const double reach =
            shape->bone.text ? shape->bone_reach + shape_extent(&shape->fixed) : shape->fixed.reach;
        traits->hurtbox_reach = larger(traits->hurtbox_reach, reach);
    }
}

static void finish_hit(PackTraits *traits, Hit *hit)
{
    if (!hit)
        return;
    if (hit->shape)
        finish_shape(hit->shape);
    traits->blocks |= expr_given(&hit->blockstun) || expr_given(&hit->chip) ||
                      hit->block_pushback || hit->unblockable;
    finish_effects(traits, hit->effects);
}

static void number_thrown_hit(PackTraits *traits, Hit *hit)
{
    if (!hit || hit->thrown_number)
        return;
    hit->previous_thrown = traits->last_thrown_hit;
    hit->thrown_number = hit->previous_thrown ? hit->previous_thrown->thrown_number + 1 : 1;
    traits->last_thrown_hit = hit;
}

static void number_pairing(PackTraits *traits, Pairing *pairing)
{
    if (!pairing || pairing->number)
        return;
    pairing->previous = traits->last_pairing;
    pairing->number = pairing->previous ? pairing->previous->number + 1 : 1;
    traits->last_pairing = pairing;
}

static void finish_effects(PackTraits *traits, Effects effects)
{
    for (int32_t i = 0; i < effects.count; i++) {
        Effect *effect = &effects.items[i];
        traits->effect_types |= 1U << effect->type;
        traits->reads_stick |= effect->direction == DIRECTION_STICK;
        traits->acts_as_source |= effect->as_source;
        finish_hit(traits, effect->hit);
        number_pairing(traits, effect->pair);
        if (effect->type == EFFECT_GRAB && effect->break_button != NONE)
            traits->break_buttons |= UINT64_C(1) << effect->break_button;
        if (effect->type == EFFECT_THROW)
            number_thrown_hit(traits, effect->hit);
    }
}

static void finish_triggers(PackTraits *traits, Triggers triggers)
{
    for (int32_t i = 0; i < triggers.count; i++) {
        traits->trigger_kinds |= 1U << triggers.items[i].on;
        finish_effects(traits, triggers.items[i].effects);
    }
}

/* An effect on the name of a clip's events belongs to several items. */
static void number_cues(PackTraits *traits, const Skill *skill)
{
    int32_t lasting = 0;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        Effect *effect = skill->timeline.items[i].effect;
        if (!effect || effect->on_timeline)
            continue;
        effect->on_timeline = true;
        effect->lasting = effect->lasts ? ++lasting : 0;
    }
    if (lasting > traits->lasting_cues_max)
        traits->lasting_cues_max = lasting;
}

static bool finish_skill(Pack *pack, Skill *skill)
{
    PackTraits *traits = pack->traits;
    skill->key = hash_text(0, skill->id);
    traits->motion_inputs |= skill->motion.count > 0;
    if (!schedule_build(skill, pack->tick_rate, &pack->region))
        return false;
    number_cues(traits, skill);
    traits->blades |= skill->schedule->blades != 0;
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        Item *item = &skill->timeline.items[i];
        if (item->window >= traits->windows_max)
            traits->windows_max = item->window + 1;
        if (item->type == ITEM_EFFECT)
            finish_effects(traits, (Effects){item->effect, 1});
        else if (item->type == ITEM_TRIGGER)
            finish_triggers(traits, (Triggers){&item->trigger, 1});
        else if (item->type == ITEM_MOVE)
            traits->reads_stick |= item->move->direction == DIRECTION_STICK;
        finish_hit(traits, item->hit);
        finish_hurtboxes(traits, item->hurtboxes);
    }
    return true;
}

/* A buff is held if it lasts until the area lifts it, or if each pulse renews it in time. */
static bool is_held(const AreaDef *area, const Buff *buff)
{
    if (area->hit_on & HIT_ON_EXIT)
        return true;
    if (!expr_given(&buff->duration))
        return area->hit_on & HIT_ON_ENTER;
    const bool lapses = expr_constant(&buff->duration) && expr_constant(&area->period) &&
                        buff->duration.value < area->period.value;
    return (area->hit_on & HIT_ON_PERIOD) && buff->stacking == STACKING_REFRESH && !lapses;
}

static bool only_holds_buff(const AreaDef *area)
{
    const Hit *hit = area->hit;
    bool holds = false, lifts = false;
    for (int32_t i = 0; i < hit->effects.count; i++) {
        const Effect *effect = &hit->effects.items[i];
        if (effect->type == EFFECT_SOUND || effect->type == EFFECT_PARTICLE)
            continue;
        const bool is_buff = effect->type == EFFECT_BUFF && is_held(area, effect->buff);
        if (!is_buff && effect->type != EFFECT_REMOVE_BUFF)
            return false;
        holds |= is_buff;
        lifts |= !is_buff;
    }
    for (int32_t i = 0; i < area->triggers.count; i++)
        if (area->triggers.items[i].on == ON_HIT)
            return false;
    const bool harms = !expr_constant(&hit->damage) || hit->damage.value > 0 ||
                       expr_given(&hit->hitstun) || hit->reaction || hit->pushback;
    return !harms && (area->hit_on & HIT_ON_EXIT ? lifts : holds && !lifts);
}

static void finish_area(PackTraits *traits, AreaDef *area)
{
    finish_shape(&area->shape);
    finish_hit(traits, area->hit);
    finish_triggers(traits, area->triggers);
    if (area->hit)
        area->hit->holds_buff = only_holds_buff(area);
    if (area->aura) {
        traits->effect_types |= 1U << EFFECT_BUFF;
        area->aura->effect.type = EFFECT_BUFF;
        area->aura->effect.who = PARTY_TARGET;
        area->aura->effect.stacks = (Expr){.op = OP_CONSTANT, .value = 1};
    }
}

static void finish_character(PackTraits *traits, Character *character)
{
    character->body = (Shape){
        .kind = SHAPE_CAPSULE,
        .axis = AXIS_Y,
        .offset = {0, character->height / 2, 0},
        .radius = character->radius,
        .height = character->height,
    };
    shape_prepare(&character->body);
    finish_hurtboxes(traits, character->hurtboxes);
    finish_hurtboxes(traits, character->lying_hurtboxes);
    traits->radius_max = larger(traits->radius_max, character->radius);
    traits->hurtbox_reach = larger(traits->hurtbox_reach, character->radius);
    finish_triggers(traits, character->triggers);
    traits->objects |= character->object != NULL;
    traits->faces_targets |= character->facing == FACING_TARGET;
}

static bool uses_effect(const PackTraits *traits, EffectType type)
{
    return traits->effect_types & 1U << type;
}

/* A grab may end, a silence may stop a skill, a stun may be taken off, or a skill that can be
 * walked with may take another's place. */
static bool frees_early(const Pack *pack)
{
    const PackTraits *traits = pack->traits;
    bool frees = traits->grabs;
    for (int32_t i = 0; i < pack->buffs.count; i++) {
        const Buff *buff = pack->buffs.items[i];
        const bool ends_early = uses_effect(traits, EFFECT_REMOVE_BUFF) ||
                                expr_given(&buff->absorb) || !expr_constant(&buff->duration);
        frees |=
            (buff->control & CONTROL_SILENCE) || ((buff->control & CONTROL_STUN) && ends_early);
    }
    for (int32_t i = 0; i < pack->skills.count; i++)
        frees |= pack->skills.items[i]->layer == LAYER_UPPER && uses_effect(traits, EFFECT_CAST);
    return frees;
}

static bool reads_target_hp(const Expr *expr)
{
    for (int i = 0; i < expr->operand_count; i++)
        if (reads_target_hp(&expr->operands[i]))
            return true;
    return expr->op == OP_HP && expr->party == PARTY_TARGET;
}

bool pack_finish(Pack *pack)
{
    PackTraits *traits = pack->traits = REGION_NEW(&pack->region, PackTraits, 1);
    if (!traits)
        return false;
    for (int32_t i = 0; i < pack->skills.count; i++)
        if (!finish_skill(pack, pack->skills.items[i]))
            return false;
    for (int32_t i = 0; i < pack->buffs.count; i++) {
        Buff *buff = pack->buffs.items[i];
        buff->key = hash_text(0, buff->id);
        finish_triggers(traits, buff->triggers);
        if (buff->modifiers.count > traits->modifiers_max)
            traits->modifiers_max = buff->modifiers.count;
    }
    for (int32_t i = 0; i < pack->projectiles.count; i++) {
        finish_hit(traits, pack->projectiles.items[i]->hit);
        finish_triggers(traits, pack->projectiles.items[i]->triggers);
    }
    for (int32_t i = 0; i < pack->areas.count; i++)
        finish_area(traits, pack->areas.items[i]);
    for (int32_t i = 0; i < pack->characters.count; i++)
        finish_character(traits, pack->characters.items[i]);
    traits->grabs = uses_effect(traits, EFFECT_GRAB);
    traits->summons = uses_effect(traits, EFFECT_SUMMON);
    traits->changes_stocks =
        traits->effect_types & (1U << EFFECT_BUFF | 1U << EFFECT_REMOVE_BUFF |
                                1U << EFFECT_RESOURCE | 1U << EFFECT_COOLDOWN | 1U << EFFECT_CAST);
    traits->damage_reads_hp = reads_target_hp(&pack->rules.damage);
    traits->frees_early = frees_early(pack);
    traits->tick_seconds = 1.0 / pack->tick_rate;
    transitions_finish(pack);
    players_finish(pack);
    return match_finish(pack->match, &pack->region);
}
