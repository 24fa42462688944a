#include "core/pack/repertoire.h"

#include "core/base/bits.h"
#include "core/pack/traits.h"

typedef struct RepertoireDraft {
    const Pack *pack;
    Region *region;
    Names names;
    Bearing last_bearing; /* Of those in which it moves. */
} RepertoireDraft;

static bool policy_has(const Policy *policy, bool (*test)(const PolicyEntry *, const void *),
                       const void *wanted)
{
    for (int32_t i = 0; policy && i < policy->entries.count; i++)
        if (test(&policy->entries.items[i], wanted))
            return true;
    return false;
}

static bool casts(const PolicyEntry *entry, const void *skill)
{
    return entry->action == POLICY_CAST && entry->skill == skill;
}

static bool presses(const PolicyEntry *entry, const void *button)
{
    return entry->action == POLICY_PRESS && entry->button == *(const Button *)button;
}

static bool guards(const PolicyEntry *entry, const void *unused)
{
    (void)unused;
    return entry->action == POLICY_GUARD && entry->guard;
}

static bool strafes(const PolicyEntry *entry, const void *unused)
{
    (void)unused;
    return entry->direction >= DIRECTION_STRAFE_LEFT;
}

static bool links_without_button(const Moveset *moveset, const Skill *first, const Skill *second)
{
    for (const Item *item = first->timeline.items;
         item < first->timeline.items + first->timeline.count; item++) {
        int32_t place = 0;
        for (const Skill *target;
             item->type == ITEM_LINK && item->button == NONE &&
             (target = link_next_target(item, first, moveset->character, &place));)
            if (target == second)
                return true;
    }
    return false;
}

BotAccess repertoire_access(const Moveset *moveset, const Skill *skill)
{
    const SkillAccess access = moveset_access(moveset, skill);
    if (access >= ACCESS_KEY || (moveset->entries[skill->index].listed &&
                                 policy_has(moveset->character->player.policy, casts, skill)))
        return BOT_OPENS;
    if (access == ACCESS_NONE || (moveset->has_buttons && !skill->buttons.count))
        return BOT_CANNOT;
    for (int32_t i = 0; i < moveset->skills.count; i++)
        if (links_without_button(moveset, moveset->skills.items[i], skill))
            return BOT_LINKS;
    return BOT_CANNOT;
}

static const Expr *base_of(const ActorDef *actor, int32_t attribute)
{
    for (int32_t i = 0; i < actor->attributes.count; i++)
        if (actor->attributes.items[i].attribute == attribute)
            return &actor->attributes.items[i].value;
    return NULL;
}

static bool is_given(const ActorDef *actor, int32_t attribute)
{
    const Expr *base = base_of(actor, attribute);
    return base && (!expr_constant(base) || base->value > 0);
}

static bool lists_have(const ActorDef *actor, bool (*test)(const PolicyEntry *, const void *),
                       const void *wanted)
{
    return policy_has(actor->player.policy, test, wanted) ||
           policy_has(actor->character->player.policy, test, wanted);
}

static bool shows_button(const ActorDef *actor, Button button, int32_t attribute)
{
    return is_given(actor, attribute) || lists_have(actor, presses, &button);
}

static bool has_ledge_to_jump_on(const Terrain *terrain, const ActorDef *actor)
{
    for (const Solid *solid = terrain->solids; solid < terrain->solids + terrain->solid_count;
         solid++) {
        const double rise = solid->max.y - actor->position.y;
        if (solid->kind == SOLID_BOX && rise > built_in_attributes[ATTRIBUTE_STEP_HEIGHT].value &&
            rise <= built_in_attributes[ATTRIBUTE_JUMP_HEIGHT].value)
            return !base_of(actor, ATTRIBUTE_JUMP_HEIGHT);
    }
    return false;
}

unsigned repertoire_controls(const Match *match, const ActorDef *actor)
{
    const Pack *pack = match->pack;
    const Coaching *training = &actor->character->training;
    if (training->gives_controls)
        return training->controls;
    const bool shown[BOT_CONTROL_COUNT] = {
        [BOT_STRAFES] =
            actor->character->facing != FACING_TARGET || lists_have(actor, strafes, NULL),
        [BOT_GUARDS] = pack->traits->blocks || !expr_constant(&pack->rules.blocks) ||
                       pack->traits->trigger_kinds & 1U << ON_BLOCK ||
                       lists_have(actor, guards, NULL),
        [BOT_CROUCHES] = expr_reads(&pack->rules.blocks, OP_CROUCHING) ||
                         is_given(actor, ATTRIBUTE_CROUCH_HEIGHT_FACTOR) ||
                         shows_button(actor, BUTTON_CROUCH, ATTRIBUTE_CROUCH_FACTOR),
        [BOT_JUMPS] = is_given(actor, ATTRIBUTE_AIR_JUMPS) ||
                      shows_button(actor, BUTTON_JUMP, ATTRIBUTE_JUMP_HEIGHT) ||
                      has_ledge_to_jump_on(&match->terrain, actor),
        [BOT_ROLLS] = is_given(actor, ATTRIBUTE_ROLL_SPEED) ||
                      shows_button(actor, BUTTON_ROLL, ATTRIBUTE_ROLL_DISTANCE),
        [BOT_SPRINTS] = shows_button(actor, BUTTON_SPRINT, ATTRIBUTE_SPRINT_FACTOR),
    };
    unsigned controls = 0;
    for (int control = 0; control < BOT_CONTROL_COUNT; control++)
        controls |= (unsigned)shown[control] << control;
    return controls;
}

static bool reads_held(const Expr *expr, Button button)
{
    for (int i = 0; i < expr->operand_count; i++)
        if (reads_held(&expr->operands[i], button))
            return true;
    return expr->op == OP_HELD && expr->party == PARTY_SELF && expr->index == button;
}

Button skill_held_button(const Skill *skill)
{
    const Button last =
        skill->buttons.count ? skill->buttons.items[skill->buttons.count - 1] : NONE;
    for (int32_t i = 0; i < skill->timeline.count; i++)
        if (reads_held(&skill->timeline.items[i].condition, last) ||
            reads_held(&skill->timeline.items[i].when, last))
            return last;
    return NONE;
}

bool item_strikes(const Item *item)
{
    const Effect *effect = item->effect;
    return item->hit ||
           (effect && (effect->type == EFFECT_HIT || effect->type == EFFECT_PROJECTILE ||
                       effect->type == EFFECT_AREA ||
                       (effect->type == EFFECT_DAMAGE && effect->who != PARTY_SELF)));
}

static bool goes_by(const Skill *skill, Direction direction)
{
    for (const Item *item = skill->timeline.items;
         item < skill->timeline.items + skill->timeline.count; item++)
        if ((item->move && item->move->direction == direction) ||
            (item->effect && (item->effect->direction == direction ||
                              (direction == DIRECTION_AIM && item->effect->at == PLACE_AIM))))
            return true;
    return false;
}

/* Whether the skill goes the way that its caster happens to face. */
static bool needs_turning(const Skill *skill)
{
    bool points = false;
    for (const Item *item = skill->timeline.items;
         item < skill->timeline.items + skill->timeline.count; item++) {
        const Effect *effect = item->effect;
        if (effect && effect->type == EFFECT_TURN)
            return false;
        const ShapeDef *shape = item->hit ? item->hit->shape : NULL;
        points |= (shape && (shape->kind == SHAPE_SECTOR || shape->offset.z != 0)) ||
                  (item->move && item->move->direction == DIRECTION_FACING) ||
                  (effect && effect->projectile && effect->direction == DIRECTION_FACING);
    }
    return points;
}

static void add(RepertoireDraft *draft, BotAction action)
{
    if (draft->names.count <= BOT_ACTIONS_MAX)
        draft->names.items[draft->names.count++] = action_name(&action, draft->pack, draft->region);
}

static void add_bearings(RepertoireDraft *draft, BotAction action, Bearing last)
{
    for (action.bearing = BEARING_TOWARD;
         action.bearing <= last && action.bearing <= draft->last_bearing; action.bearing++)
        add(draft, action);
}

static bool charges(const Moveset *moveset)
{
    for (int32_t i = 0; i < moveset->skills.count; i++)
        if (moveset->skills.items[i]->motion.count &&
            moveset->skills.items[i]->motion.items[0].charged)
            return true;
    return false;
}

static void add_stances(RepertoireDraft *draft, const Moveset *moveset, unsigned controls)
{
    const Bearing crouched = charges(moveset) ? BEARING_AWAY : BEARING_NONE;
    add(draft, (BotAction){VERB_STAND, .bearing = BEARING_NONE});
    add_bearings(draft, (BotAction){.verb = VERB_MOVE}, BEARING_AWAY_RIGHT);
    if (controls & 1U << BOT_SPRINTS)
        add_bearings(draft, (BotAction){.verb = VERB_SPRINT}, BEARING_RIGHT);
    if (controls & 1U << BOT_CROUCHES)
        add(draft, (BotAction){VERB_CROUCH, .bearing = BEARING_NONE});
    if (!(controls & 1U << BOT_GUARDS))
        return;
    add(draft, (BotAction){VERB_GUARD, .bearing = BEARING_NONE});
    if (moveset->character->facing == FACING_TARGET)
        add(draft, (BotAction){VERB_GUARD, .bearing = BEARING_AWAY});
    if (controls & 1U << BOT_CROUCHES)
        add(draft, (BotAction){VERB_CROUCH_GUARD, .bearing = crouched});
}

static void add_casts(RepertoireDraft *draft, const Character *character, const Skill *skill)
{
    BotAction cast = {VERB_CAST, .skill = skill};
    const bool by_stick = goes_by(skill, DIRECTION_STICK);
    if (!by_stick || character->facing == FACING_TARGET)
        add(draft, cast);
    if (by_stick && !skill->motion.count)
        add_bearings(draft, cast, BEARING_RIGHT);
    else if (character->facing != FACING_TARGET && (by_stick || needs_turning(skill)))
        add_bearings(draft, cast, BEARING_TOWARD);
    cast.leads = true;
    if (goes_by(skill, DIRECTION_AIM))
        add(draft, cast);
}

static uint64_t follow_up_buttons(const Skill *skill)
{
    uint64_t buttons = skill->combo_button == NONE ? 0 : bit(skill->combo_button);
    for (int32_t i = 0; i < skill->timeline.count; i++)
        if (skill->timeline.items[i].type == ITEM_LINK && skill->timeline.items[i].button != NONE)
            buttons |= bit(skill->timeline.items[i].button);
    return buttons;
}

static void add_presses(RepertoireDraft *draft, uint64_t buttons, unsigned controls)
{
    while (buttons) {
        const Button button = bits_take(&buttons);
        if (button != BUTTON_JUMP || !(controls & 1U << BOT_JUMPS))
            add(draft, (BotAction){VERB_PRESS, .button = button});
    }
    if (controls & 1U << BOT_JUMPS) {
        add(draft, (BotAction){VERB_PRESS, .button = BUTTON_JUMP});
        add_bearings(draft, (BotAction){VERB_PRESS, .button = BUTTON_JUMP}, BEARING_AWAY);
    }
    if (controls & 1U << BOT_ROLLS)
        add_bearings(draft, (BotAction){VERB_PRESS, .button = BUTTON_ROLL}, BEARING_RIGHT);
}

int32_t match_fighters_with(const Match *match, const ActorDef *actor, bool opposed)
{
    int32_t count = match->pack->traits->summons;
    for (const ActorDef *other = match->actors.items;
         other < match->actors.items + match->actors.count; other++)
        count +=
            other != actor && !other->character->object && (other->team != actor->team) == opposed;
    return count;
}

Names repertoire_choose(const Match *match, const ActorDef *actor, Region *region)
{
    const unsigned controls = repertoire_controls(match, actor);
    RepertoireDraft draft = {match->pack,
                             region,
                             {REGION_NEW(region, const char *, BOT_ACTIONS_MAX + 1), 0},
                             controls & 1U << BOT_STRAFES ? BEARING_AWAY_RIGHT : BEARING_AWAY};
    Moveset moveset;
    if (!moveset_create(&moveset, match->pack->skills.count, region))
        return (Names){0};
    moveset_fill(&moveset, actor->character);
    add_stances(&draft, &moveset, controls);
    uint64_t buttons = match->pack->traits->break_buttons;
    bool holds = false;
    for (int32_t i = 0; i < moveset.skills.count; i++) {
        const Skill *skill = moveset.skills.items[i];
        buttons |= follow_up_buttons(skill);
        if (repertoire_access(&moveset, skill) == BOT_CANNOT)
            continue;
        add_casts(&draft, actor->character, skill);
        holds |= skill_held_button(skill) != NONE;
    }
    add_presses(&draft, buttons, controls);
    if (holds)
        add(&draft, (BotAction){.verb = VERB_RELEASE});
    const int32_t enemies = match_fighters_with(match, actor, true);
    for (int32_t i = 0; enemies > 1 && i < enemies && i <= SEEN_ENEMIES; i++)
        add(&draft, (BotAction){VERB_TARGET, .enemy = i});
    return draft.names;
}
