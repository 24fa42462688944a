#include "api/pack/records/common.h"

typedef struct CoachingDraft {
    Coaching coaching;
    Entries sees;
} CoachingDraft;

/* In the order of BotControl. */
const Choice bot_control_choices[BOT_CONTROL_COUNT] = {
    {"strafe", "Walks sideways, as well as to and from its target."},
    {"guard", "Guards."},
    {"crouch", "Crouches."},
    {"jump", "Jumps."},
    {"roll", "Rolls."},
    {"sprint", "Sprints."},
};

static const Field training_fields[] = {
    {"controls", &FIELD_FLAGS, AT(Coaching, controls),
     "All that a new bot may do besides casting and walking to and from its target. Without this "
     "field, those that the pack shows a use for.",
     CHOICES(bot_control_choices)},
    {"sees", &FIELD_EXPRESSION, AT(CoachingDraft, sees),
     "More for a bot to see, by name. Keep each between about -1 and 1; a bot sees up to 3.",
     .form = AS_MAP, .most = 64},
    {"wants", &FIELD_EXPRESSION, AT(Coaching, wants),
     "What a bot in training wants to rise, besides its lead in hp. A rise of 1 is worth all of "
     "its enemies' hp."},
};

static void finish_training(Reader *reader, const Node *node, void *target)
{
    CoachingDraft *draft = target;
    Coaching *coaching = &draft->coaching;
    coaching->gives_controls = node_has(node, "controls");
    coaching->sees.items = NEW(reader, NamedExpr, (size_t)draft->sees.count);
    for (const Entry *entry = draft->sees.items; coaching->sees.count < draft->sees.count; entry++)
        coaching->sees.items[coaching->sees.count++] =
            (NamedExpr){reader_keep_text(reader, entry->node->key), *(const Expr *)entry->value};
}

const Record training_record = {
    "training",
    "a character's \"training\"",
    "What a character's bots get beyond what Spar works out from the pack. Few packs need it.",
    FIELDS(training_fields),
    .size = sizeof(Coaching),
    .draft_size = sizeof(CoachingDraft),
    .finish = finish_training,
};
