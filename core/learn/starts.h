/* Starts that vary, so that a bot in training meets more than what its own play leads to. */
#pragma once

#include "core/learn/roster.h"

/* A stream of luck of the trainer's own. */
typedef struct Dice {
    uint64_t state;
} Dice;

static inline uint64_t dice_word(Dice *dice)
{
    return hash_scramble(dice->state += HASH_GOLDEN);
}

static inline double dice_share(Dice *dice)
{
    return hash_share(dice_word(dice));
}

/* Resets the line-up's world. If it `varies`, those who walk start elsewhere, and all fighters with
 * some part of their hp and resources. */
void start_fight_anew(World *world, Roster *roster, bool varies, Dice *dice);
