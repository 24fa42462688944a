/* The actions that a character's player has, as its pack shows them. */
#pragma once

#include "core/pack/actions.h"
#include "core/pack/moveset.h"

/* How a bot can start one of the skills of its moveset. */
typedef enum BotAccess {
    BOT_CANNOT,
    BOT_LINKS, /* Only through another skill's link. */
    BOT_OPENS,
} BotAccess;

/* The pack need not be finished. */
BotAccess repertoire_access(const Moveset *moveset, const Skill *skill);

/* BotControl bits: the character's `training.controls`, or else those that the pack shows a use
 * for. Every character can guard, jump, roll and sprint, but most games mean it to do only some. */
unsigned repertoire_controls(const Match *match, const ActorDef *actor);

/* The names of all the actor's actions. There may be more than BOT_ACTIONS_MAX. */
Names repertoire_choose(const Match *match, const ActorDef *actor, Region *region);

/* How many enemies or allies the actor has. All summons together count as one of each. */
int32_t match_fighters_with(const Match *match, const ActorDef *actor, bool opposed);

/* The last of the skill's buttons, if the skill asks whether that is held. Otherwise NONE. */
Button skill_held_button(const Skill *skill);
bool item_strikes(const Item *item);
