#include "core/pack/traits.h"

#include "core/geometry/solid_index.h"
#include "core/pack/bot_fit.h"

#include <assert.h>
#include <string.h>

void match_set_character(ActorDef *actor, Character *character)
{
    actor->character = character;
    actor->attributes = character->attributes;
    actor->player = character->player;
}

static Capacities capacities_for(const Match *match)
{
    const Pack *pack = match->pack;
    const int32_t cast = match->actors.count;
    const int32_t actors = cast + (pack->traits->summons ? 64 + cast : 0);
    return (Capacities){
        .actors = actors,
        .buffs = pack->buffs.count ? 256 + 64 * cast : 0,
        .hit_records = 1024 + 128 * actors,
        .projectiles = pack->projectiles.count ? 256 + 32 * cast : 0,
        .areas = pack->areas.count ? 128 + 16 * cast : 0,
        .effects = 1024 + 32 * cast,
    };
}

static int32_t count_fighting_teams(const Match *match, Region *region)
{
    bool *fights = REGION_NEW(region, bool, (size_t)match->teams.count);
    int32_t count = 0;
    for (int32_t i = 0; fights && i < match->actors.count; i++) {
        const ActorDef *actor = &match->actors.items[i];
        assert(actor->team < match->teams.count && (actor->team >= 0 || actor->character->object));
        if (actor->character->object || fights[actor->team])
            continue;
        fights[actor->team] = true;
        count++;
    }
    return count;
}

static void add_perceived_facts(Match *match, const Expr *expr, Region *region)
{
    for (int i = 0; i < expr->operand_count; i++)
        add_perceived_facts(match, &expr->operands[i], region);
    if (expr->op < OP_ATTRIBUTE || expr->op == OP_MY_STACKS || expr->party != PARTY_TARGET)
        return;
    Expr *facts = match->perceived_facts.items;
    const int32_t count = match->perceived_facts.count;
    for (int32_t i = 0; i < count; i++)
        if (facts[i].op == expr->op && facts[i].index == expr->index)
            return;
    const bool full = (count & (count - 1)) == 0;
    if (full) {
        Expr *larger = REGION_NEW(region, Expr, count ? 2 * (size_t)count : 1);
        if (!larger)
            return;
        if (count)
            memcpy(larger, facts, (size_t)count * sizeof(Expr));
        match->perceived_facts.items = larger;
    }
    match->perceived_facts.items[match->perceived_facts.count++] = *expr;
}

static void add_delayed_player(Match *match, const Player *player)
{
    /* A bot tells how others move from what it saw one thought earlier, and a policy's thought may
     * come late. */
    const Tick beyond = player->fit ? player->think_every : player->press_spread;
    match->reaction_time_max = tick_max(match->reaction_time_max, player->reaction_time + beyond);
    for (int32_t i = 0; i < match->delayed_players.count; i++)
        if (match->delayed_players.items[i]->reaction_time == player->reaction_time &&
            match->delayed_players.items[i]->think_every == player->think_every)
            return;
    match->delayed_players.items[match->delayed_players.count++] = player;
}

static void add_skill_facts(Match *match, const Skill *skill, Region *region)
{
    if (skill)
        add_perceived_facts(match, &skill->when, region);
    if (skill && skill->select)
        add_perceived_facts(match, &skill->select->filter, region);
}

static void add_bot(Match *match, const Player *player, const Character *character, Region *region)
{
    match->has_bots = true;
    add_delayed_player(match, player);
    for (int32_t i = 0; i < player->fit->actions.count; i++)
        add_skill_facts(match, player->fit->actions.items[i].action.skill, region);
    for (int32_t i = 0; i < character->training.sees.count; i++)
        add_perceived_facts(match, &character->training.sees.items[i].value, region);
}

static void add_player(Match *match, const Player *player, const Character *character,
                       Region *region)
{
    const Policy *policy = player->policy;
    if (player->fit)
        add_bot(match, player, character, region);
    if (policy && policy->entries.count > match->policy_entries_max)
        match->policy_entries_max = policy->entries.count;
    if (!policy || !player->reaction_time)
        return;
    add_delayed_player(match, player);
    for (int32_t i = 0; i < policy->entries.count; i++) {
        const PolicyEntry *entry = &policy->entries.items[i];
        add_perceived_facts(match, &entry->when, region);
        if (entry->select)
            add_perceived_facts(match, &entry->select->filter, region);
        add_skill_facts(match, entry->skill, region);
    }
}

static void enclose(Match *match, Vec low, Vec high)
{
    match->low = (Vec){fmin(match->low.x, low.x), 0, fmin(match->low.z, low.z)};
    match->high = (Vec){fmax(match->high.x, high.x), 0, fmax(match->high.z, high.z)};
}

static void find_corners(Match *match)
{
    const Vec margin = {1, 0, 1};
    match->low = (Vec){NUMBER_MAX, 0, NUMBER_MAX};
    match->high = vec_scale(match->low, -1);
    for (int32_t i = 0; i < match->terrain.solid_count; i++)
        enclose(match, match->terrain.solids[i].min, match->terrain.solids[i].max);
    for (int32_t i = 0; i < match->actors.count; i++)
        enclose(match, vec_sub(match->actors.items[i].position, margin),
                vec_add(match->actors.items[i].position, margin));
}

bool match_finish(Match *match, Region *region)
{
    const Pack *pack = match->pack;
    assert(match->duration > 0 && match->actors.count <= PACK_ACTORS_MAX);
    match->capacities = capacities_for(match);
    match->fighting_teams = count_fighting_teams(match, region);
    match->flat =
        match->terrain.ground && !match->terrain.solid_count && !match->terrain.water_count;
    match->terrain.index = solid_index_build(&match->terrain, region);
    if (!match_find_paths(match, region))
        return false;

    match->has_bots = false;
    match->policy_entries_max = match->reaction_time_max = 0;
    match->delayed_players.count = match->perceived_facts.count = 0;
    match->delayed_players.items = REGION_NEW(
        region, const Player *, (size_t)pack->characters.count + (size_t)match->actors.count);
    if (!match->delayed_players.items)
        return false;
    for (int32_t i = 0; pack->traits->summons && i < pack->characters.count; i++)
        add_player(match, &pack->characters.items[i]->player, pack->characters.items[i], region);
    for (int32_t i = 0; i < match->actors.count; i++)
        add_player(match, &match->actors.items[i].player, match->actors.items[i].character, region);
    if (match->has_bots)
        find_corners(match);
    return !region->exhausted;
}
