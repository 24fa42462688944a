#include "api/pack/records/common.h"

/* The actions come first, in the order of PolicyAction. */
static const Field entry_fields[] = {
    {"cast", &FIELD_REFERENCE, AT(PolicyEntry, skill), "Casts this skill.", .kind = KIND_SKILLS,
     .pick = PICK_EXACTLY_ONE},
    {"press", &FIELD_PRESS, AT(PolicyEntry, button), "Presses this button, until a `release`.",
     .pick = PICK_EXACTLY_ONE},
    {"release", &FIELD_PRESS, AT(PolicyEntry, button), "Lets go of this button.",
     .pick = PICK_EXACTLY_ONE},
    {"move", &FIELD_CHOICE, AT(PolicyEntry, direction), "Holds the stick this way.",
     CHOICES(direction_choices), .pick = PICK_EXACTLY_ONE},
    {"guard", &FIELD_BOOLEAN, AT(PolicyEntry, guard), "Guards, or stands without guarding.",
     .pick = PICK_EXACTLY_ONE},
    {"when", &FIELD_CONDITION, AT(PolicyEntry, when), "The entry holds only if this does."},
    {"select", &FIELD_RECORD, AT(PolicyEntry, select),
     "Chooses the entry's target. With nobody, it does not hold.", .form = AS_POINTER,
     .record = &selector_record},
    {"aim", &FIELD_VECTOR, AT(PolicyEntry, aim),
     "The point to aim at. Without it, where the target is.", .form = AS_POINTER, .unit = "m"},
    {"stick", &FIELD_CHOICE, AT(PolicyEntry, direction),
     "Holds the stick this way for the skill, the roll or the jump that the entry starts.",
     CHOICES(direction_choices), .excludes = {"move", "guard", "release"}},
    {"find_path", &FIELD_BOOLEAN, AT(PolicyEntry, finds_path),
     "Minds walls, drops and other bodies. Without this field it does, except that a character "
     "with `facing: target` backs straight away.",
     .needs = "move"},
    NOTES_ROW,
};

static void finish_entry(Reader *reader, const Node *node, void *target)
{
    PolicyEntry *entry = target;
    for (PolicyAction action = POLICY_CAST; action <= POLICY_GUARD; action++)
        if (node_has(node, entry_fields[action].name))
            entry->action = action;
    const bool has_path = entry->action == POLICY_MOVE && direction_has_path(entry->direction);
    if (entry->action == POLICY_MOVE && !has_path)
        refuse_idle(reader, node, "find_path", "on a walk that has no target or point to go by");
    entry->finds_path_given = node_has(node, "find_path");
    entry->finds_path = has_path && (entry->finds_path || !entry->finds_path_given);
    entry->holds_stick = node_has(node, "stick");
    if (entry->action != POLICY_PRESS && entry->action != POLICY_RELEASE)
        entry->button = NONE;
}

static const Record entry_record = {
    "policy_entry",
    "a policy entry",
    "One thing that an actor may do. At each decision the first entry that holds and can be "
    "carried out is taken, and it stands until the next.",
    FIELDS(entry_fields),
    .size = sizeof(PolicyEntry),
    .finish = finish_entry,
};

typedef struct PlayerDraft {
    Player player;
    Policy policy;
} PlayerDraft;

const Choice player_level_choices[LEVEL_COUNT - LEVEL_BEGINNER] = {
    {"beginner", "Reacts after 350 ms, thinks every 150 ms, and lapses a tenth of the time."},
    {"average", "Reacts after 250 ms, thinks every 100 ms, and lapses 4% of the time."},
    {"expert", "Reacts after 200 ms, thinks every 50 ms, and lapses 1% of the time."},
};

static const Field player_fields[] = {
    {"policy", &FIELD_RECORD, AT(PlayerDraft, policy.entries),
     "The rules by which the actor plays by itself.", .form = AS_LIST, .record = &entry_record,
     .most = 256, .group = "Player"},
    {"bot", &FIELD_REFERENCE, AT(Player, bot),
     "A learned player, which plays in place of `policy`.", .kind = KIND_BOTS},
    {"player_level", &FIELD_CHOICE, AT(Player, level),
     "Gives the player a person's timing. Each of the next three fields replaces its part of that.",
     CHOICES(player_level_choices)},
    {"reaction_time", &FIELD_TICKS, AT(Player, reaction_time),
     "The player sees other actors as they were this long ago.", .fallback = "0",
     RANGE(0, PACK_REACTION_TICKS_MAX)},
    {"think_every", &FIELD_TICKS, AT(Player, think_every),
     "The time between the player's decisions.", .fallback = "1", POSITIVE},
    {"mistake_chance", &FIELD_CONSTANT, AT(Player, mistake_chance),
     "The chance, in each half second, that the player's attention lapses. It then decides "
     "nothing, and keeps its stick, guard and buttons as they are.",
     .fallback = "0", RANGE(0, 1)},
};

/* Nobody takes over a second to react, so such a plain number was probably meant as milliseconds.
 */
static void warn_of_missing_unit(Reader *reader, const Node *player, const char *field, Tick ticks)
{
    const double seconds = ticks / scope_of(reader)->tick_rate;
    if (seconds > 1 && json_is_number(json_object_get(player->value, field)))
        WARN(reader, node_member(reader, player, field),
             "a plain number counts ticks, so this is %.3g seconds; write \"%dms\" for "
             "milliseconds, or \"%.3gs\" if it is meant",
             seconds, ticks, seconds);
}

static void finish_player(Reader *reader, const Node *node, void *target)
{
    PlayerDraft *draft = target;
    warn_of_missing_unit(reader, node, "reaction_time", draft->player.reaction_time);
    warn_of_missing_unit(reader, node, "think_every", draft->player.think_every);
    Player *player = &draft->player;
    player->level = node_has(node, "player_level") ? player->level + LEVEL_BEGINNER : LEVEL_NONE;
    player->gives_reaction_time = node_has(node, "reaction_time");
    player->gives_think_every = node_has(node, "think_every");
    player->gives_mistake_chance = node_has(node, "mistake_chance");
    if (node_has(node, "bot") && !node_has(node, "policy"))
        warn_idle(reader, node, "mistake_chance", "on a bot, whose `player_level` sets its lapses");
    if (draft->policy.entries.count > 0)
        draft->player.policy = reader_keep(reader, &draft->policy, 1, sizeof(Policy));
}

const Record player_record = {
    FIELDS(player_fields),
    .size = sizeof(Player),
    .draft_size = sizeof(PlayerDraft),
    .finish = finish_player,
};
