/* What a bot does, by name: "cast ahead:fireball" is a verb, a manner and a skill. */
#pragma once

#include "core/pack/match.h"

enum { BOT_ACTIONS_MAX = 256, SEEN_ENEMIES = 3, SEEN_ALLIES = 2, SEEN_THINGS = 2 };

/* Where the stick points, for one who looks at its target. */
typedef enum Bearing {
    BEARING_NONE,
    BEARING_TOWARD,
    BEARING_AWAY,
    BEARING_LEFT,
    BEARING_RIGHT,
    BEARING_TOWARD_LEFT,
    BEARING_TOWARD_RIGHT,
    BEARING_AWAY_LEFT,
    BEARING_AWAY_RIGHT,
    BEARING_COUNT,
} Bearing;

extern const char *const bearing_names[BEARING_COUNT];
extern const Heading bearing_turns[BEARING_COUNT];

typedef enum Verb {
    /* These are stances, which last until the next. */
    VERB_STAND,
    VERB_MOVE,
    VERB_SPRINT,
    VERB_GUARD,
    VERB_CROUCH,
    VERB_CROUCH_GUARD,

    VERB_CAST,
    VERB_PRESS,
    VERB_RELEASE, /* It lets go of the button that a cast has left down. */
    VERB_TARGET,
    VERB_COUNT,
} Verb;

typedef struct BotAction {
    Verb verb;
    Bearing bearing; /* A cast or a press that has one takes the stance of moving that way. */
    bool leads;      /* A cast is aimed at where its target is going. */
    const Skill *skill;
    Button button;
    int32_t enemy; /* Whom to target: 0 for whoever is nearest, or one of the others, from 1. */
} BotAction;

static inline bool action_is_stance(const BotAction *action)
{
    return action->verb < VERB_CAST;
}

/* False for a name that no bot has. The skill is null, or the button NONE, where the pack has none
 * of that name. With a null `pack`, only the name's form is checked. */
bool action_parse(const char *name, const Pack *pack, BotAction *action);
const char *action_name(const BotAction *action, const Pack *pack, Region *region);
/* The id in the name of a cast, or null for any other action. */
const char *action_name_skill(const char *name);

/* Takes a word off the front of a name, if one of `ends` or the name's own end follows the word. */
bool name_take(const char **name, const char *word, const char *ends);
/* `parts` ends with null. Null when memory has run out. */
const char *name_join(const char *const *parts, Region *region);
