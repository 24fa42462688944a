#include "api/pack/records/skill.h"

#include <stdio.h>
#include <string.h>

enum { MOTION_STEPS_MAX = 16, TIMELINE_ITEMS_MAX = 1024, CANCELS_MAX = 64 };

#define FRAME_COUNT RANGE(0, SKILL_FRAMES_MAX), .unit = "frames"

static const Field phase_fields[] = {
    {"name", &FIELD_NAME, AT(Phase, name), "The phase's name, such as prepare, charge or strike.",
     REQUIRED},
    {"frames", &FIELD_WHOLE, AT(Phase, frames),
     "The phase's length. It is required unless the phase's clip drives the skill.", FRAME_COUNT},
    {"clip", &FIELD_REFERENCE, AT(Phase, clip), "The animation that plays during this phase.",
     .kind = KIND_CLIPS},
};

static void begin_phase(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    (void)node;
    ((Phase *)target)->frames = NONE;
}

static const Record phase_record = {
    "phase",
    "a phase",
    "A named stretch of a skill. Each follows the last.",
    FIELDS(phase_fields),
    .size = sizeof(Phase),
    .begin = begin_phase,
};

static const Field combo_fields[] = {
    {"button", &FIELD_BUTTON, AT(Skill, combo_button),
     "The button whose first press picks the follow-up.", REQUIRED},
    {"early", &FIELD_REFERENCE, AT(Skill, combo_early),
     "The skill that follows a press before the marker `branch`.", .kind = KIND_SKILLS,
     .use = USE_CASTS, .pick = PICK_AT_LEAST_ONE},
    {"late", &FIELD_REFERENCE, AT(Skill, combo_late),
     "The skill that follows a press from `branch` on.", .kind = KIND_SKILLS, .use = USE_CASTS,
     .pick = PICK_AT_LEAST_ONE},
    {"open_for", &FIELD_TICKS, AT(Skill, combo_open_for),
     "How long after the skill's end a press still chooses `late`.", .fallback = "0",
     .needs = "late"},
};

static const Record combo_record = {
    "combo",
    "a combo",
    "A follow-up chosen by rhythm. It starts on the marker `free`, or at the end without one.",
    FIELDS(combo_fields),
    .size = sizeof(Skill),
};

static void read_motion(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    char digits[24] = "";
    if (json_is_integer(node->value))
        snprintf(digits, sizeof digits, "%" JSON_INTEGER_FORMAT, json_integer_value(node->value));
    const char *text = json_is_string(node->value) ? json_string_value(node->value) : digits;
    MotionStep steps[MOTION_STEPS_MAX];
    int32_t count = 0;
    for (; count < MOTION_STEPS_MAX; count++) {
        const bool charged = text[0] == '[';
        if (text[charged] < '1' || text[charged] > '9' || (charged && text[2] != ']'))
            break;
        steps[count] = (MotionStep){text[charged] - '0', charged};
        text += charged ? 3 : 1;
    }
    Skill *skill = member;
    if (*text || count == 0) {
        value_refuse(reader, node, "up to 16 keypad directions, such as \"236\" or \"[4]6\"");
        return;
    }
    skill->motion.items = reader_keep(reader, steps, count, sizeof *steps);
    skill->motion.count = count;
}

static const FieldType keypad_motion = {
    "motion", JSON({"type" : [ "string", "integer" ], "pattern" : "^([1-9]|\\[[1-9]\\]){1,16}$"}),
    .read = read_motion};

static const Choice drives[] = {
    {"skill", "The timeline drives the animation, which is stretched over it."},
    {"action", "The clip gives the skill its fps and length, and its events become markers."},
};
static const Choice layers[] = {
    {"full", "It takes the whole body."},
    {"upper", "The actor walks while it plays."},
};

/* The rows up to `markers` settle the skill's clock, which the later rows need. */
static const Field skill_fields[] = {
    FPS_ROW,
    {"startup", &FIELD_WHOLE, AT(SkillDraft, parts[0]), "The frames before the first active one.",
     .fallback = "0", FRAME_COUNT},
    {"active", &FIELD_WHOLE, AT(SkillDraft, parts[1]), "The active frames.", .fallback = "0",
     FRAME_COUNT},
    {"recovery", &FIELD_WHOLE, AT(SkillDraft, parts[2]), "The frames after the last active one.",
     .fallback = "0", FRAME_COUNT},
    {"frames", &FIELD_WHOLE, AT(SkillDraft, total),
     "The total length, given alone or in place of `recovery`.", RANGE(1, SKILL_FRAMES_MAX),
     .unit = "frames"},
    {"phases", &FIELD_RECORD, AT(SkillDraft, phases),
     "Phases of any names, in place of `startup`, `active` and `recovery`.", .form = AS_LIST,
     .record = &phase_record, .fewest = 1, .most = PHASES_MAX},
    {"clip", &FIELD_REFERENCE, AT(Skill, clip), "The animation that plays during this skill.",
     .kind = KIND_CLIPS, .group = "Animation"},
    {"drive", &FIELD_CHOICE, AT(SkillDraft, drive),
     "Whether the skill or its clip sets the timing.", .fallback = "skill", CHOICES(drives)},
    {"markers", &FIELD_FRAME, AT(SkillDraft, markers),
     "Named frames. From `commit` (or `hj`) control does not interrupt; `branch` (`cs`) divides a "
     "`combo`; before `free` (`bs`) the skill has `armor`, and from it the actor can act. One "
     "takes "
     "the place of a clip's events of its name.",
     .form = AS_MAP, .most = 256, .after = clock_settle, .group = ""},
    {"armor", &FIELD_WHOLE, AT(Skill, armor),
     "Its level of armor before the marker `free`, or 0 for none. Before `commit` it does not "
     "stop what takes the actor off its feet.",
     .fallback = "1", RANGE(0, ARMOR_LEVEL_MAX)},
    {"speed", &FIELD_EXPRESSION, AT(Skill, speed),
     "How fast the skill plays. It is read at the cast.", .fallback = "1", RANGE(0, 10000),
     .above = true},
    {"tags", &FIELD_TAG, AT(Skill, tags),
     "Texts that conditions and filters ask for. Its hits inherit them.", TAG_LIST},
    {"timeline", &FIELD_RECORD, AT(SkillDraft, listed), "What happens on the skill's frames.",
     .form = AS_LIST, .record = &item_record, .most = TIMELINE_ITEMS_MAX},

    {"root_motion", &FIELD_BOOLEAN, AT(Skill, root_motion), "The actor follows the clip's root.",
     .fallback = "false", .group = "Animation"},
    {"layer", &FIELD_CHOICE, AT(Skill, layer), "How much of the body the animation takes.",
     .fallback = "full", CHOICES(layers)},
    {"blend_in", &FIELD_TICKS, AT(Skill, blend_in),
     "How long its clip takes to fade in. The default is the character's."},
    {"blend_out", &FIELD_TICKS, AT(Skill, blend_out),
     "How long its clip takes to fade out. The default is the character's."},

    {"buttons", &FIELD_BUTTON, AT(Skill, buttons),
     "The presses that start it, in order. The longest match wins, then the order of the "
     "character's `skills`.",
     .form = AS_LIST, .most = SKILL_BUTTONS_MAX, .group = "Input"},
    {"motion", &keypad_motion, NOWHERE,
     "Stick directions before the last button, as on a keypad for one who faces right: `236`. One "
     "in brackets is charged: `[4]6`.",
     .needs = "buttons"},
    {"input_window", &FIELD_TICKS, AT(Skill, input_window),
     "The most time from the first direction or button to the last. The default is 300ms with a "
     "`motion`, and otherwise 0: no limit."},
    {"charge_time", &FIELD_TICKS, AT(Skill, charge_time), "How long a charged direction is held.",
     .fallback = "750ms"},
    {"cancelable", &FIELD_BOOLEAN, AT(Skill, cancelable), "Any other skill may cut this one short.",
     .fallback = "false"},
    {"cancels", &FIELD_RECORD, AT(Skill, cancels),
     "The running skills that this one may cut short.", .form = AS_LIST, .record = &cancel_record,
     .most = CANCELS_MAX},
    {"combo", &FIELD_RECORD, NOWHERE, "Follow-up skills. A combo needs the marker `branch`.",
     .record = &combo_record},

    {"cost", &FIELD_EXPRESSION, AT(SkillDraft, cost),
     "What a cast takes of each resource, or of `hp`, which it cannot spend to 0.", .form = AS_MAP,
     .most = 16, .group = "Casting"},
    {"cooldown", &FIELD_DURATION, AT(Skill, cooldown), "How long a charge takes to come back.",
     .fallback = "0"},
    {"charges", &FIELD_WHOLE, AT(Skill, charges), "How many casts the skill can store.",
     .fallback = "1", RANGE(1, 1000)},
    {"when", &FIELD_CONDITION, AT(Skill, when), "The skill can be cast only if this holds."},
    {"range", &FIELD_EXPRESSION, AT(Skill, range),
     "The farthest target, centre to centre. Without it there is no limit.", FROM_ZERO,
     .unit = "m"},
    {"after", &FIELD_REFERENCE, AT(Skill, after),
     "One of these must be the running skill or the last one.", .form = AS_LIST,
     .kind = KIND_SKILLS, .use = USE_MENTIONS, .most = LINKED_MAX},
    {"after_within", &FIELD_TICKS, AT(Skill, after_within),
     "How long after that skill's end this one can start. Being stunned ends that time.",
     .fallback = "1s", .needs = "after"},
    {"select", &FIELD_RECORD, AT(Skill, select),
     "Chooses the target at the cast. If nobody qualifies, the cast is refused.",
     .form = AS_POINTER, .record = &selector_record},
    {"aimed", &FIELD_BOOLEAN, AT(Skill, aimed),
     "The skill is cast at the actor's aim point, at most `range` away.", .fallback = "false"},
    NOTES_ROW,
};

static void begin_skill(Reader *reader, const Node *node, void *target)
{
    (void)node;
    SkillDraft *draft = scope_change(reader)->skill = target;
    draft->skill.combo_button = NONE;
}

static void keep_costs(Reader *reader, SkillDraft *draft)
{
    Skill *skill = &draft->skill;
    skill->cost.items = NEW(reader, Cost, (size_t)draft->cost.count);
    for (int32_t i = 0; i < draft->cost.count; i++) {
        const Entry *entry = &draft->cost.items[i];
        const char *name = entry->node->key;
        Cost cost = {NONE, *(const Expr *)entry->value};
        if (strcmp(name, "hp") != 0) {
            names_require(reader, entry->node, 0, VARIANT(FACT_RESOURCE), name, SEVERITY_ERROR);
            cost.resource = names_index(reader, TABLE_RESOURCES, entry->node, name);
        }
        skill->cost.items[skill->cost.count++] = cost;
    }
}

static void finish_input(Reader *reader, const Node *node, Skill *skill)
{
    bool charged = node_has(node, "motion") && !skill->motion.count;
    for (int32_t i = 0; i < skill->motion.count; i++)
        charged = charged || skill->motion.items[i].charged;
    if (!charged)
        refuse_idle(reader, node, "charge_time", "without a charged \"motion\", such as \"[4]6\"");
    if (!node_has(node, "motion") && skill->buttons.count < 2)
        refuse_idle(reader, node, "input_window", "without a \"motion\" or several \"buttons\"");
    if (skill->motion.count && skill->buttons.items && !skill->buttons.count)
        refuse_idle(reader, node, "motion", "without a button");
    if (skill->motion.count && !node_has(node, "input_window"))
        skill->input_window = ticks_of(expression_default(reader, "300ms", true));
    const Names buttons = pack_reader(reader)->tables[TABLE_BUTTONS];
    const Button own =
        skill->buttons.items && skill->buttons.count == 1 ? skill->buttons.items[0] : NONE;
    if (skill->combo_button != NONE && own != NONE)
        names_suspect_slip(reader, node_at(reader, node_at(reader, node, "combo"), "button"),
                           buttons.items[skill->combo_button], buttons.items[own],
                           "is not the button that starts this skill");
    if (node_has(node, "combo") && skill->frames && !skill->branch)
        at_key(FAIL(reader, node_at(reader, node, "combo"),
                    "\"combo\" needs the marker \"branch\", which divides early from late"));
}

static void finish_skill(Reader *reader, const Node *node, void *target)
{
    SkillDraft *draft = target;
    Skill *skill = &draft->skill;
    const Names *symbols = &pack_reader(reader)->tables[TABLE_SYMBOLS];
    keep_costs(reader, draft);
    for (int32_t i = 0; reader->surveying && i < skill->tags.count; i++)
        if (skill->tags.items[i] < symbols->count)
            fact_note(reader, FACT_SKILL_TAG, symbols->items[skill->tags.items[i]]);
    finish_input(reader, node, skill);
    timeline_finish(reader, node, draft);
    skill->blend_in = node_has(node, "blend_in") ? skill->blend_in : NONE;
    skill->blend_out = node_has(node, "blend_out") ? skill->blend_out : NONE;
    if (skill->root_motion && !clock_has_root(draft, node))
        warn_idle(reader, node, "root_motion", "without a clip that has \"root\"");
    if (skill->frames && skill->free < 2)
        warn_idle(reader, node, "armor",
                  "without frames before a marker \"free\"; an \"armor\" window needs none");
    if (skill->charges > 1 && !node_has(node, "cooldown"))
        warn_idle(reader, node, "charges", "without \"cooldown\"");
}

const Record skill_record = {
    "skill",
    "a skill",
    "Something that an actor does: frames on a clock, and a timeline of what happens on them.",
    FIELDS(skill_fields),
    .size = sizeof(Skill),
    .draft_size = sizeof(SkillDraft),
    .begin = begin_skill,
    .finish = finish_skill,
};
