#include "api/pack/records/common.h"

static const Choice timeouts[] = {
    {"draw", "Nobody wins."},
    {"most_hp", "The team with the greatest share of its maximum hp wins."},
};

static const Field rules_fields[] = {
    {"damage", &FIELD_EXPRESSION, AT(Rules, damage),
     "Turns `raw` damage into what is dealt. `self` is the attacker."},
    {"blocks", &FIELD_CONDITION, AT(Rules, blocks),
     "Whether a guard stops a hit, as for high and low. `self` is the attacker. Without it, "
     "always."},
    {"heal", &FIELD_EXPRESSION, AT(Rules, heal),
     "Turns `raw` healing into what is restored. `self` heals `target`."},
    {"hitstun", &FIELD_EXPRESSION, AT(Rules, hitstun),
     "Turns the `raw` ticks of a hit's hitstun into those suffered. `self` is the attacker.",
     .unit = "ticks"},
    {"cooldown", &FIELD_EXPRESSION, AT(Rules, cooldown),
     "Turns the `raw` ticks of a cooldown into those waited, as for haste. `self` casts.",
     .unit = "ticks"},
    {"buff_duration", &FIELD_EXPRESSION, AT(Rules, buff_duration),
     "Turns the `raw` ticks of a buff into those that it lasts, as for tenacity. `self` bears it, "
     "and `source` applies it.",
     .unit = "ticks", .sees = SEES_SOURCE},
    {"input_buffer", &FIELD_TICKS, AT(Rules, input_buffer),
     "How long a cast that cannot start is tried again.", .fallback = "0"},
    {"body_collision", &FIELD_BOOLEAN, AT(Rules, body_collision),
     "Living bodies that overlap are pushed apart.", .fallback = "true"},
    {"corner_pushback", &FIELD_BOOLEAN, AT(Rules, corner_pushback),
     "Pushback that a wall stops moves the attacker.", .fallback = "true"},
    {"timeout", &FIELD_CHOICE, AT(Rules, timeout), "Who wins when time runs out.",
     .fallback = "draw", CHOICES(timeouts)},
    NOTES_ROW,
};

const Record rules_record = {
    "rules",
    "a set of rules",
    "What holds for every actor of a fight. Durations are in ticks. In the expressions `raw` is "
    "the figure so far, and `event.has` asks for the tags of the hit, skill or buff; one that is "
    "left out changes nothing.",
    FIELDS(rules_fields),
    .size = sizeof(Rules),
    .sees = SEES_RAW | SEES_EVENT,
};
