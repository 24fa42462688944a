#include "api/pack/records/common.h"

static const Field crit_fields[] = {
    {"chance", &FIELD_EXPRESSION, AT(Crit, chance), "How likely it is, from 0 to 1.", RANGE(0, 1),
     REQUIRED},
    {"multiplier", &FIELD_EXPRESSION, AT(Crit, multiplier), "Multiplies the damage.",
     .fallback = "2", FROM_ZERO},
};

static void finish_crit(Reader *reader, const Node *node, void *target)
{
    ((Crit *)target)->luck = luck_place(reader, node_field(node));
}

const Record crit_record = {
    "crit",
    "a crit",
    "A chance of more damage.",
    FIELDS(crit_fields),
    .size = sizeof(Crit),
    .finish = finish_crit,
};

static const Choice reaction_kinds[] = {
    {"back", "Pushed back."},  {"fly", "Launched in an arc."},
    {"down", "Knocked down."}, {"fall", "Slammed to the ground."},
    {"rise", "Lifted."},
};
static const Choice reaction_styles[] = {
    {"knock", "The way the attacker faces."},
    {"shock", "Away from the shape's centre, rebounding off walls and ground."},
};

static const Choice eases[] = {
    {"none", "At an even speed."},
    {"out", "Fast at first, and slowing to a stop."},
    {"in", "From a standstill, and ever faster."},
    {"in_out", "Slow at both ends."},
};

static const Field reaction_fields[] = {
    {"kind", &FIELD_CHOICE, AT(Reaction, kind), "What happens to the victim.", .fallback = "back",
     CHOICES(reaction_kinds)},
    {"style", &FIELD_CHOICE, AT(Reaction, style), "Which way it goes.", .fallback = "knock",
     CHOICES(reaction_styles)},
    {"distance", &FIELD_EXPRESSION, AT(Reaction, distance),
     "How far it goes, unless something is in the way. Below 0 it is pulled.", .fallback = "0",
     .unit = "m"},
    {"height", &FIELD_EXPRESSION, AT(Reaction, height),
     "The top of a `fly`, or the lift of a `rise`.", FROM_ZERO, .unit = "m",
     .needed = VARIANT(REACTION_RISE)},
    {"duration", &FIELD_DURATION, AT(Reaction, duration),
     "How long the motion takes. A `fly` without it takes as long as gravity says.",
     .needed = ~VARIANT(REACTION_FLY)},
    {"ease", &FIELD_CHOICE, AT(Reaction, ease),
     "How it covers its distance, and the height of a `rise` or a `fall`.", .fallback = "none",
     CHOICES(eases)},
    {"hang", &FIELD_DURATION, AT(Reaction, hang),
     "How much of the `duration` it stays at its top. Without a `duration`, it is added.",
     .only = VARIANT(REACTION_FLY) | VARIANT(REACTION_RISE)},
    {"down_time", &FIELD_DURATION, AT(Reaction, down_time), "How long it lies, once on the ground.",
     .fallback = "0", .only = ~VARIANT(REACTION_BACK)},
    {"get_up_time", &FIELD_DURATION, AT(Reaction, get_up_time),
     "How long it takes to get up after that, out of every hit's reach.", .fallback = "0",
     .only = ~VARIANT(REACTION_BACK)},
    {"rebound", &FIELD_EXPRESSION, AT(Reaction, rebound),
     "With the style `shock`: the share of its speed that a bounce keeps.", .fallback = "0.5",
     RANGE(0, 1)},
};

static void finish_reaction(Reader *reader, const Node *node, void *target)
{
    const Reaction *reaction = target;
    if (reaction->kind != REACTION_FLY && reaction->kind != REACTION_RISE)
        warn_idle(reader, node, "height", "unless \"kind\" is \"fly\" or \"rise\"");
    if (reaction->hang.op == OP_CONSTANT && reaction->duration.op == OP_CONSTANT &&
        reaction->hang.value > 0 && reaction->hang.value >= reaction->duration.value)
        FAIL(reader, node_at(reader, node, "hang"),
             "\"hang\" is a part of \"duration\", so it must be shorter");
    if (reaction->kind != REACTION_RISE && reaction->kind != REACTION_FALL &&
        !node_has(node, "distance"))
        warn_idle(reader, node, "ease", "without a \"distance\"");
    if (reaction->style != STYLE_SHOCK)
        refuse_idle(reader, node, "rebound", "unless \"style\" is \"shock\"");
    if (reaction->kind == REACTION_FLY && !node_has(node, "height") && !node_has(node, "duration"))
        FAIL(reader, node, "a reaction needs \"height\" or \"duration\" where \"kind\" is \"fly\"");
}

const Record reaction_record = {
    "reaction",
    "a reaction",
    "Moves the victim of a hit, from the tick after the hit and its hitstop. It cannot act "
    "meanwhile.",
    FIELDS(reaction_fields),
    .size = sizeof(Reaction),
    .variety = VARIES_IN_FIELDS,
    .finish = finish_reaction,
};

static const Field pushback_fields[] = {
    {"distance", &FIELD_EXPRESSION, AT(Pushback, distance), "How far the victim slides.", REQUIRED,
     .unit = "m"},
    {"duration", &FIELD_DURATION, AT(Pushback, duration), "How long it takes: at least one tick.",
     .fallback = "0"},
};

static const Record pushback_record = {
    "pushback",
    "a pushback",
    "A slide that neither stuns nor interrupts.",
    FIELDS(pushback_fields),
    .size = sizeof(Pushback),
};

static const Choice victims[] = {
    {"enemies", "Other teams, and objects."},
    {"allies", "The owner's team, without the owner."},
    {"all", "Everyone but the owner."},
};

static const Field hit_fields[] = {
    {"damage", &FIELD_EXPRESSION, AT(Hit, damage), "Damage before multipliers and the rules.",
     .fallback = "0", .group = "On hit"},
    {"crit", &FIELD_RECORD, AT(Hit, crit), "Its chance of a critical hit.", .form = AS_POINTER,
     .record = &crit_record},
    {"hitstun", &FIELD_DURATION, AT(Hit, hitstun), "How long the victim cannot act.",
     .fallback = "0"},
    {"hitstop", &FIELD_DURATION, AT(Hit, hitstop), "How long both sides freeze.", .fallback = "0"},
    {"reaction", &FIELD_RECORD, AT(Hit, reaction), "How the victim is thrown.", .form = AS_POINTER,
     .record = &reaction_record},
    {"armor_break", &FIELD_EXPRESSION, AT(Hit, armor_break),
     "The highest level of armor through which its hitstun and reaction get.", .fallback = "0",
     FROM_ZERO},
    {"pushback", &FIELD_RECORD, AT(Hit, pushback), "How the victim slides.", .form = AS_POINTER,
     .record = &pushback_record},
    {"effects", &FIELD_RECORD, AT(Hit, effects), "What else happens, by default to the victim.",
     EFFECT_LIST},
    {"chip", &FIELD_EXPRESSION, AT(Hit, chip), "Damage to a victim who blocks.", .fallback = "0",
     .group = "On block"},
    {"blockstun", &FIELD_DURATION, AT(Hit, blockstun), "How long a victim who blocks cannot act.",
     .fallback = "0"},
    {"block_pushback", &FIELD_RECORD, AT(Hit, block_pushback), "How a victim who blocks slides.",
     .form = AS_POINTER, .record = &pushback_record},
    {"unblockable", &FIELD_BOOLEAN, AT(Hit, unblockable), "No guard stops the hit.",
     .fallback = "false"},
    {"targets", &FIELD_CHOICE, AT(Hit, targets), "Whom the hit can land on.", .fallback = "enemies",
     CHOICES(victims), .group = "Victims"},
    {"filter", &FIELD_CONDITION, AT(Hit, filter),
     "The hit lands only on actors of whom this holds. It is read once per actor, who is "
     "`target` in it."},
    {"max_targets", &FIELD_WHOLE, AT(Hit, max_targets),
     "The most victims, nearest first. Without it there is no limit.", RANGE(1, PACK_ACTORS_MAX)},
    {"through_walls", &FIELD_BOOLEAN, AT(Hit, through_walls),
     "The hit also lands on a victim that solids hide. A hit that has no shape always does.",
     .fallback = "false"},
    {"tags", &FIELD_TAG, AT(Hit, tags), "Its tags, besides those of its skill.", TAG_LIST},
};

static void begin_hit(Reader *reader, const Node *node, void *target)
{
    (void)node;
    (void)target;
    scope_change(reader)->in_hit = true;
}

static void finish_hit(Reader *reader, const Node *node, void *target)
{
    static const char *const on_block[] = {"chip", "blockstun", "block_pushback"};
    if (!node_has(node, "hitstun") && !node_has(node, "reaction"))
        warn_idle(reader, node, "armor_break", "without \"hitstun\" or a \"reaction\"");
    for (int i = 0; i < COUNT_OF(on_block); i++)
        if (((const Hit *)target)->unblockable && node_has(node, on_block[i]))
            WARN(reader, node_at(reader, node, on_block[i]),
                 "\"%s\" has no effect while the hit is unblockable", on_block[i]);
}

const Record hit_record = {
    "hit",
    "a hit",
    "What happens to a victim. In its expressions `self` is the attacker and `target` the victim.",
    FIELDS(hit_fields),
    .size = sizeof(Hit),
    .sees = SEES_EVENT,
    .begin = begin_hit,
    .finish = finish_hit,
};
