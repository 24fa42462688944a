#include "api/pack/records/common.h"

#define WAY(name, help)                                                                            \
    {                                                                                              \
        name, &FIELD_EXPRESSION, AT(Modifier, value), help, .pick = PICK_EXACTLY_ONE               \
    }

/* The ways come in the order of ModifierKind. */
static const Field modifier_fields[] = {
    {"attribute", &FIELD_ATTRIBUTE, AT(Modifier, attribute),
     "The attribute. On `hp` it changes the maximum.", REQUIRED},
    WAY("add", "Adds to the base."),
    WAY("percent", "Adds so many hundredths; several add up."),
    WAY("multiply", "Multiplies it; several multiply."),
    WAY("set", "Replaces it; the latest wins."),
};

static void finish_modifier(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    for (ModifierKind kind = MODIFIER_ADD; kind <= MODIFIER_SET; kind++)
        if (node_has(node, modifier_fields[1 + kind].name))
            ((Modifier *)target)->kind = kind;
}

const Record modifier_record = {
    "modifier",
    "a modifier",
    "Changes an attribute to (base + Σ add) × (1 + Σ percent / 100) × Π multiply. It is worked out "
    "when it is applied, and counts once for each stack.",
    FIELDS(modifier_fields),
    .size = sizeof(Modifier),
    .finish = finish_modifier,
};

static const Choice stackings[] = {
    {"refresh", "The duration restarts."}, {"stack", "One more stack, and the duration restarts."},
    {"extend", "The durations add up."},   {"independent", "Each application has its own timers."},
    {"ignore", "Nothing happens."},
};
static const Choice controls[] = {
    {"stun", "It cannot act, and its skill is interrupted."},
    {"root", "It cannot move, but for reactions and falling."},
    {"silence", "It cannot cast, and its skill is interrupted."},
};

static const Field buff_fields[] = {
    FPS_ROW,
    {"duration", &FIELD_DURATION, AT(Buff, duration),
     "How long the buff lasts. The default is for ever."},
    {"tags", &FIELD_TAG, AT(Buff, tags), "Texts that conditions, dispels and immunities ask for.",
     TAG_LIST},
    {"period", &FIELD_DURATION, AT(Buff, period), "The time between its pulses.", POSITIVE,
     .group = "Pulses"},
    {"damage", &FIELD_EXPRESSION, AT(Buff, damage), "Damage at each pulse, for each stack.",
     .needs = "period"},
    {"heal", &FIELD_EXPRESSION, AT(Buff, heal), "Healing at each pulse, for each stack.",
     .needs = "period"},
    {"modifiers", &FIELD_RECORD, AT(Buff, modifiers), "Changes to the bearer's attributes.",
     .form = AS_LIST, .record = &modifier_record, .most = 64, .group = "While it lasts"},
    {"group", &FIELD_SYMBOL, AT(Buff, group),
     "Of a group's modifiers of one kind on one attribute, only the strongest counts.",
     .needs = "modifiers"},
    {"control", &FIELD_FLAGS, AT(Buff, control), "What the bearer cannot do.", CHOICES(controls)},
    {"absorb", &FIELD_EXPRESSION, AT(Buff, absorb),
     "A shield of so much damage. The buff ends when it is spent."},
    {"absorb_tags", &FIELD_FILTER, AT(Buff, absorb_tags),
     "The shield takes only damage with one of these tags.", TAG_LIST, .needs = "absorb"},
    {"immune", &FIELD_FILTER, AT(Buff, immune), "Stops buffs, hits and damage with these tags.",
     TAG_LIST},
    {"triggers", &FIELD_RECORD, AT(Buff, triggers), "Triggers, on any event but `touch`.",
     TRIGGER_LIST},
    {"stacking", &FIELD_CHOICE, AT(Buff, stacking), "What applying the buff again does.",
     .fallback = "refresh", CHOICES(stackings), .group = "Stacking"},
    {"max_stacks", &FIELD_WHOLE, AT(Buff, max_stacks),
     "The most stacks, or independent applications. Without it there is no limit.",
     RANGE(1, 1000000)},
    {"shared", &FIELD_BOOLEAN, AT(Buff, shared),
     "All sources share one instance. Otherwise each has its own.", .fallback = "false"},
    NOTES_ROW,
};

static void finish_buff(Reader *reader, const Node *node, void *target)
{
    const Buff *buff = target;
    const bool periodic = node_has(node, "period");
    const unsigned used = triggers_check(reader, node, buff->triggers,
                                         ~(VARIANT(ON_TOUCH) | (periodic ? 0 : VARIANT(ON_PULSE))),
                                         periodic ? "a buff" : "a buff without \"period\"");
    if (!(used & VARIANT(ON_PULSE)) && !node_has(node, "damage") && !node_has(node, "heal"))
        warn_idle(reader, node, "period", "without \"damage\", \"heal\" or a \"pulse\" trigger");
    if (buff->max_stacks > 1 && !node_has(node, "stacking"))
        WARN(reader, node_at(reader, node, "max_stacks"),
             "applying this buff again only refreshes it; add \"stacking\": \"stack\"");
}

const Record buff_record = {
    "buff",
    "a buff",
    "A lasting effect on an actor. In its expressions `self` is the bearer, and `source` who "
    "applied it.",
    FIELDS(buff_fields),
    .size = sizeof(Buff),
    .sees = SEES_SOURCE | SEES_EVENT,
    .finish = finish_buff,
};
