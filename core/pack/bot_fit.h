/* A bot's names, bound to the pack and the character that it plays. */
#pragma once

#include "core/pack/repertoire.h"
#include "core/pack/senses.h"

typedef struct FittedAction {
    BotAction action;
    BotAccess access; /* BOT_CANNOT also where the pack lacks its button. */
    int32_t stance;   /* The stance that the action takes, as a place among the actions; or NONE. */
    Button held;      /* The button that a cast leaves down, or NONE. */
} FittedAction;

typedef struct BotFit {
    const Bot *bot;
    LIST(FittedAction) actions; /* One for each of the network's outputs. */
    /* For a sense that the bot has, the network's input for each of its range, or NONE. */
    int16_t *inputs[SUBJECT_COUNT][SENSE_COUNT];
    bool sees[SUBJECT_COUNT];
    const Skill *charged; /* Null, or a skill whose motion begins with a charge. */
} BotFit;

/* Gives the id of a skill that the character has and the bot does not know, or the other way round;
 * or null if the bot fits. The pack need not be finished. */
const char *bot_misfit(const Bot *bot, const Moveset *moveset, bool *is_new);

/* Lets the bot play in place of the player's policy, if it fits the character. Call match_finish
 * afterwards. False when memory has run out. */
bool player_take_bot(Player *player, const Bot *bot, const Character *character, const Pack *pack,
                     Region *region);
