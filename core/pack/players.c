/* What policies read, and so how long they may sleep. */
#include "core/pack/plan.h"

#include <string.h>

static void add_sights(Pack *pack, const Expr *expr)
{
    Plan *plan = pack->plan;
    for (int i = 0; i < expr->operand_count; i++)
        add_sights(pack, &expr->operands[i]);
    if (expr->op < OP_ATTRIBUTE || expr->op == OP_MY_STACKS || expr->party != PARTY_TARGET)
        return;
    const int32_t count = plan->sights.count;
    for (int32_t i = 0; i < count; i++)
        if (plan->sights.items[i].op == expr->op && plan->sights.items[i].index == expr->index)
            return;
    const bool full = (count & (count - 1)) == 0;
    if (full) {
        Expr *larger = REGION_NEW(&pack->region, Expr, count ? 2 * (size_t)count : 1);
        if (!larger)
            return;
        if (count)
            memcpy(larger, plan->sights.items, (size_t)count * sizeof(Expr));
        plan->sights.items = larger;
    }
    plan->sights.items[plan->sights.count++] = *expr;
}

static void add_late_player(Plan *plan, const Player *player)
{
    for (int32_t i = 0; i < plan->late_players.count; i++)
        if (plan->late_players.items[i]->reaction_time == player->reaction_time &&
            plan->late_players.items[i]->think_every == player->think_every)
            return;
    plan->late_players.items[plan->late_players.count++] = player;
    plan->reaction_time_max = tick_max(plan->reaction_time_max, player->reaction_time);
}

static bool add_threshold(PolicyEntry *entry, double distance)
{
    if (entry->threshold_count == ENTRY_THRESHOLDS_MAX)
        return false;
    entry->thresholds[entry->threshold_count++] = distance;
    return true;
}

/* Whether it changes only when something happens to an actor, or their distance passes a figure. */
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
    if (entry->select || !is_steady(entry, &entry->when))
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

static void finish_player(Pack *pack, Player *player)
{
    Plan *plan = pack->plan;
    Policy *policy = player->policy;
    if (!policy)
        return;
    player->restless = player->think_every > 1 || player->mistake_chance > 0;
    player->imperfect = player->restless || player->reaction_time;
    if (player->reaction_time)
        add_late_player(plan, player);
    if (policy->entries.count > plan->policy_entries_max)
        plan->policy_entries_max = policy->entries.count;
    for (int32_t i = 0; i < policy->entries.count; i++) {
        PolicyEntry *entry = &policy->entries.items[i];
        entry->steady = entry_is_steady(entry);
        if (entry->action == POLICY_MOVE)
            player->restless |= plan->reads_stick || plan->frees_early || entry->select ||
                                expr_leaves_trace(&entry->when) ||
                                entry->direction == DIRECTION_STICK;
        else
            player->restless |= entry->action != POLICY_CAST;
        if (!player->reaction_time)
            continue;
        add_sights(pack, &entry->when);
        if (entry->select)
            add_sights(pack, &entry->select->filter);
        if (entry->skill)
            add_sights(pack, &entry->skill->when);
    }
}

void players_survey(Pack *pack)
{
    const size_t players = (size_t)pack->characters.count + (size_t)pack->actors.count;
    pack->plan->late_players.items = REGION_NEW(&pack->region, const Player *, players);
    if (!pack->plan->late_players.items)
        return;
    for (int32_t i = 0; pack->plan->summons && i < pack->characters.count; i++)
        finish_player(pack, &pack->characters.items[i]->player);
    for (int32_t i = 0; i < pack->actors.count; i++)
        finish_player(pack, &pack->actors.items[i].player);
}
