#include "api/pack/records/common.h"

static const Choice sides[] = {
    {"enemies", "Fighters of other teams."},
    {"allies", "Fighters of its own team."},
    {"all", "Fighters of any team."},
    {"objects", "Props and traps."},
};
static const Choice orders[] = {
    {"nearest", "The nearest first."},
    {"farthest", "The farthest first."},
    {"lowest_hp", "The least hp first."},
    {"highest_hp", "The most hp first."},
    {"lowest_hp_share", "The least share of its maximum hp first."},
};

const Choice place_choices[PLACE_COUNT] = {
    {"self", "The actor itself."},
    {"target", "Its target."},
    {"aim", "The point that it aims at."},
};

static const Field selector_fields[] = {
    {"from", &FIELD_CHOICE, AT(Selector, from), "Who can be chosen.", .fallback = "enemies",
     CHOICES(sides)},
    {"order", &FIELD_CHOICE, AT(Selector, order), "Who is preferred.", .fallback = "nearest",
     CHOICES(orders)},
    {"within", &FIELD_EXPRESSION, AT(Selector, within),
     "How far away they may be. Without it there is no limit.", FROM_ZERO, .unit = "m"},
    {"around", &FIELD_CHOICE, AT(Selector, around), "What distances are measured from.",
     .fallback = "self", CHOICES(place_choices)},
    {"filter", &FIELD_CONDITION, AT(Selector, filter),
     "Must hold of a candidate, who is `target` in it."},
    {"include_self", &FIELD_BOOLEAN, AT(Selector, include_self),
     "Among `allies` or `all`, the actor can choose itself.", .fallback = "false"},
};

static void finish_selector(Reader *reader, const Node *node, void *target)
{
    Selector *selector = target;
    selector->count.value = 1;
    if (selector->include_self && selector->from != SIDE_ALLIES && selector->from != SIDE_ALL)
        refuse_idle(reader, node, "include_self", "unless \"from\" is \"allies\" or \"all\"");
}

const Record selector_record = {
    "selector",
    "a selector",
    "Chooses one living actor, who becomes `target`.",
    FIELDS(selector_fields),
    .size = sizeof(Selector),
    .finish = finish_selector,
};

static const Field group_selector_fields[] = {
    {INCLUDE(selector_record)},
    {"count", &FIELD_EXPRESSION, AT(Selector, count), "The most that are chosen.", .fallback = "1",
     RANGE(1, PACK_ACTORS_MAX)},
    {"chain", &FIELD_BOOLEAN, AT(Selector, chain),
     "Each next one is measured from the last one chosen.", .fallback = "false", .needs = "count"},
};

const Record group_selector_record = {
    "group_selector",
    "a selector",
    "Chooses living actors for an effect, which runs once for each with it as `target`.",
    FIELDS(group_selector_fields),
    .size = sizeof(Selector),
};
