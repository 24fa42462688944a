#include "core/pack/bot_fit.h"

#include <assert.h>
#include <string.h>

static bool casts(const char *action, const Skill *skill)
{
    const char *id = action_name_skill(action);
    return id && strcmp(id, skill->id) == 0;
}

const char *bot_misfit(const Bot *bot, const Moveset *moveset, bool *is_new)
{
    *is_new = true;
    for (int32_t i = 0; i < moveset->skills.count; i++) {
        const Skill *skill = moveset->skills.items[i];
        bool known = false;
        for (int32_t k = 0; !known && k < bot->does.count; k++)
            known = casts(bot->does.items[k], skill);
        if (!known && repertoire_access(moveset, skill) != BOT_CANNOT)
            return skill->id;
    }
    *is_new = false;
    for (int32_t k = 0; k < bot->does.count; k++) {
        bool kept = !action_name_skill(bot->does.items[k]);
        for (int32_t i = 0; !kept && i < moveset->skills.count; i++)
            kept = casts(bot->does.items[k], moveset->skills.items[i]);
        if (!kept)
            return action_name_skill(bot->does.items[k]);
    }
    return NULL;
}

static void fit_senses(BotFit *fit, const Pack *pack, const Character *character, Region *region)
{
    for (int32_t input = 0; input < fit->bot->sees.count; input++) {
        Sense sense;
        if (!sense_parse(fit->bot->sees.items[input], pack, character, &sense) ||
            sense.index == NONE)
            continue;
        int16_t **inputs = &fit->inputs[sense.subject][sense.kind];
        if (!*inputs) {
            const int32_t size = sense_range_size(sense_range(sense.kind), pack, character);
            *inputs = REGION_NEW(region, int16_t, (size_t)size);
            if (!*inputs)
                return;
            for (int32_t i = 0; i < size; i++)
                (*inputs)[i] = NONE;
        }
        (*inputs)[sense.index] = (int16_t)input;
        fit->sees[sense.subject] = true;
    }
}

static int32_t stance_of(const BotFit *fit, int32_t place)
{
    const BotAction *action = &fit->actions.items[place].action;
    if (action_is_stance(action))
        return place;
    for (int32_t i = 0; action->bearing && i < fit->actions.count; i++)
        if (fit->actions.items[i].action.verb == VERB_MOVE &&
            fit->actions.items[i].action.bearing == action->bearing)
            return i;
    return NONE;
}

static void fit_actions(BotFit *fit, const Pack *pack, const Moveset *moveset)
{
    for (int32_t i = 0; i < fit->actions.count; i++) {
        FittedAction *fitted = &fit->actions.items[i];
        const BotAction *action = &fitted->action;
        action_parse(fit->bot->does.items[i], pack, &fitted->action);
        const Skill *skill = action->skill;
        fitted->access = skill ? repertoire_access(moveset, skill)
                         : action->verb == VERB_PRESS && action->button == NONE ? BOT_CANNOT
                                                                                : BOT_OPENS;
        fitted->held = skill ? skill_held_button(skill) : NONE;
        if (skill && skill->motion.count && skill->motion.items[0].charged)
            fit->charged = skill;
    }
    for (int32_t i = 0; i < fit->actions.count; i++)
        fit->actions.items[i].stance = stance_of(fit, i);
    assert(fit->actions.items[0].action.verb == VERB_STAND);
}

/* A bot is a person's stand-in, so without a word on its timing it has an average one's. */
static void take_reflexes(Player *player, int32_t tick_rate)
{
    if (!player->gives_reaction_time && !player->level)
        player->level = LEVEL_AVERAGE;
    player_apply_level(player, tick_rate);
    if (!player->level && !player->gives_think_every)
        player->think_every = level_ticks(player_levels[LEVEL_AVERAGE].think_every, tick_rate);
    player->mistake_chance = player_levels[player->level].lapse_share;
}

bool player_take_bot(Player *player, const Bot *bot, const Character *character, const Pack *pack,
                     Region *region)
{
    Moveset moveset;
    if (!moveset_create(&moveset, pack->skills.count, region))
        return false;
    moveset_fill(&moveset, character);
    bool is_new;
    player->bot = bot;
    player->fit = NULL;
    if (bot_misfit(bot, &moveset, &is_new))
        return true;
    BotFit *fit = REGION_NEW(region, BotFit, 1);
    FittedAction *actions = REGION_NEW(region, FittedAction, (size_t)bot->does.count);
    if (!fit || !actions)
        return false;
    *fit = (BotFit){.bot = bot, .actions = {actions, bot->does.count}};
    fit_senses(fit, pack, character, region);
    fit_actions(fit, pack, &moveset);
    player->fit = fit;
    take_reflexes(player, pack->tick_rate);
    return !region->exhausted;
}
