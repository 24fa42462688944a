/* Players' timing, and what their policies read, and so how long those may sleep. */
#include "core/pack/bot_fit.h"
#include "core/pack/traits.h"

/* An expert answers in about 235 ms on average, which is the time of a simple reaction. */
const LevelReflexes player_levels[LEVEL_COUNT] = {
    [LEVEL_BEGINNER] = {"beginner", 350, 150, 100, 0.1},
    [LEVEL_AVERAGE] = {"average", 250, 100, 50, 0.04},
    [LEVEL_EXPERT] = {"expert", 200, 50, 17, 0.01},
};

Tick level_ticks(int32_t milliseconds, int32_t tick_rate)
{
    return tick_max(1, (milliseconds * tick_rate + 500) / 1000);
}

void player_apply_level(Player *player, int32_t tick_rate)
{
    const LevelReflexes *level = &player_levels[player->level];
    if (!player->level)
        return;
    if (!player->gives_reaction_time)
        player->reaction_time = level_ticks(level->reaction_time, tick_rate);
    if (!player->gives_think_every)
        player->think_every = level_ticks(level->think_every, tick_rate);
    if (!player->gives_mistake_chance)
        player->mistake_chance = level->lapse_share;
    player->press_spread = (level->press_spread * tick_rate + 500) / 1000;
}

static bool add_threshold(PolicyEntry *entry, double distance)
{
    if (entry->threshold_count == ENTRY_THRESHOLDS_MAX)
        return false;
    entry->thresholds[entry->threshold_count++] = distance;
    return true;
}

/* Whether the expression changes only when something happens to an actor, or when the actors'
 * distance passes a threshold. */
static bool is_steady(PolicyEntry *entry, const Expr *expr)
{
    const Expr *operands = expr->operands;
    for (int side = 0; side < 2 && expr->op >= OP_LESS && expr->op <= OP_NOT_EQUAL; side++)
        if (operands[side].op == OP_DISTANCE && expr_constant(&operands[!side]))
            return add_threshold(entry, operands[!side].value);
    entry->reads_target |= expr->op >= OP_ATTRIBUTE && expr->party == PARTY_TARGET;
    if (expr->op >= OP_CHANCE)
        return expr->op == OP_ATTRIBUTE || expr->op == OP_HP || expr->op == OP_HAS ||
               expr->op == OP_STACKS || expr->op == OP_USING || expr->op == OP_STUNNED;
    for (int i = 0; i < expr->operand_count; i++)
        if (!is_steady(entry, &operands[i]))
            return false;
    return true;
}

static bool entry_is_steady(PolicyEntry *entry)
{
    const Skill *skill = entry->skill;
    entry->threshold_count = 0;
    if (entry->select || entry->holds_stick || !is_steady(entry, &entry->when))
        return false;
    if (entry->action != POLICY_CAST)
        return entry->action == POLICY_MOVE && (entry->direction == DIRECTION_TOWARD_TARGET ||
                                                entry->direction == DIRECTION_AWAY_FROM_TARGET);
    for (int32_t i = 0; i < skill->cost.count; i++)
        if (!expr_constant(&skill->cost.items[i].amount))
            return false;
    return !skill->select && is_steady(entry, &skill->when) && expr_constant(&skill->range) &&
           add_threshold(entry, skill->range.value);
}

static bool stays_on_the_ground(const Skill *skill)
{
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        if ((item->move &&
             (item->move->mode != MOVE_CONTINUOUS || expr_given(&item->move->height))) ||
            (item->effect && item->effect->type == EFFECT_JUMP))
            return false;
    }
    return !skill->root_motion;
}

static bool keeps_facing(const Skill *skill)
{
    for (int32_t i = 0; i < skill->timeline.count; i++) {
        const Item *item = &skill->timeline.items[i];
        if ((item->move && item->move->direction != DIRECTION_FACING) ||
            (item->effect && item->effect->type == EFFECT_TURN))
            return false;
    }
    return true;
}

/* A skill needs sight if walls stop its first attack, and it has not blinked by then. An entry that
 * asks about sight itself knows better. */
static void find_need_of_sight(PolicyEntry *entry)
{
    const Skill *skill = entry->skill;
    const Item *first = NULL;
    for (const Item *item = skill->timeline.items;
         item < skill->timeline.items + skill->timeline.count; item++) {
        const bool counts =
            item->hit || (item->move && item->move->mode == MOVE_INSTANT) ||
            (item->effect &&
             (item->effect->hit || item->effect->type == EFFECT_PROJECTILE ||
              item->effect->type == EFFECT_AREA || item->effect->type == EFFECT_TELEPORT));
        first = counts && (!first || item->from < first->from) ? item : first;
    }
    if (!first || entry->aim || expr_reads(&entry->when, OP_IN_SIGHT) ||
        !(expr_given(&skill->range) || expr_reads(&entry->when, OP_DISTANCE) ||
          expr_reads(&skill->when, OP_DISTANCE)))
        return;
    const Effect *effect = first->effect;
    const Hit *hit = effect ? effect->hit : first->hit;
    const ProjectileDef *shot = effect ? effect->projectile : NULL;
    if (shot && !shot->through_walls && effect->at == PLACE_SELF &&
        (shot->path == PATH_LINE || shot->path == PATH_HOMING))
        entry->shot = effect;
    entry->needs_sight = entry->shot || (hit && hit->shape && !hit->through_walls);
    if (entry->needs_sight && first->hit && first->hit->shape->constant &&
        !first->hit->shape->bone.text && stays_on_the_ground(skill))
        entry->swing = &first->hit->shape->fixed;
    const bool ahead =
        entry->shot
            ? shot->path == PATH_LINE && effect->direction == DIRECTION_FACING
            : entry->swing && (entry->swing->offset.z > 0 || entry->swing->kind == SHAPE_SECTOR);
    entry->goes_ahead = ahead && !entry->holds_stick && keeps_facing(skill);
}

static void finish_player(Pack *pack, const Character *character, Player *player)
{
    const PackTraits *traits = pack->traits;
    Policy *policy = player->policy;
    player_apply_level(player, pack->tick_rate);
    if (player->bot)
        player_take_bot(player, player->bot, character, pack, &pack->region);
    if (!policy)
        return;
    player->skips_ticks = player->think_every > 1 || player->mistake_chance > 0;
    player->thinks_while_busy = player->skips_ticks;
    player->imperfect = player->skips_ticks || player->reaction_time;
    for (int32_t i = 0; i < policy->entries.count; i++) {
        PolicyEntry *entry = &policy->entries.items[i];
        entry->steady = entry_is_steady(entry);
        if (entry->action == POLICY_CAST)
            find_need_of_sight(entry);
        entry->closes_in = entry->finds_path && entry->direction == DIRECTION_TOWARD_TARGET &&
                           expr_reads(&entry->when, OP_DISTANCE);
        player->passes_enemies |=
            entry->finds_path && (entry->select || entry->direction == DIRECTION_AIM);
        if (entry->action == POLICY_MOVE)
            player->thinks_while_busy |= traits->reads_stick || traits->frees_early ||
                                         entry->select || expr_leaves_trace(&entry->when) ||
                                         entry->direction == DIRECTION_STICK;
        else
            player->thinks_while_busy |= entry->action != POLICY_CAST || entry->holds_stick;
    }
}

void players_finish(Pack *pack)
{
    for (int32_t i = 0; i < pack->characters.count; i++)
        finish_player(pack, pack->characters.items[i], &pack->characters.items[i]->player);
    for (int32_t i = 0; i < pack->match->actors.count; i++)
        finish_player(pack, pack->match->actors.items[i].character,
                      &pack->match->actors.items[i].player);
}
