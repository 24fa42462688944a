#include "api/frames/request.h"

static void read_caster(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    if (json_is_null(node->value) || value_name(reader, node))
        *(const json_t **)member = node->value;
}

static const FieldType id_or_null = {"an id, or null", JSON({"type" : [ "string", "null" ]}),
                                     .read = read_caster};

static const Field setup_fields[] = {
    {"character", &id_or_null, AT(FramesRequest, character),
     "Who casts the skill. By default the first character that has it, or else a plain figure.",
     .needs = "skill"},
    {"distance", &FIELD_NUMBER, AT(FramesRequest, distance),
     "How far away the dummy stands, in metres. By default within the skill's reach.",
     .form = AS_POINTER, RANGE(0, FRAMES_DISTANCE_MAX), .needs = "skill"},
    {"dodger", &FIELD_TEXT, AT(FramesRequest, dodger),
     "A character to try in the dummy's place. The frame data then says how it can dodge the "
     "skill.",
     .needs = "skill"},
};
static const Record setup_record = {FIELDS(setup_fields)};

static const Field request_fields[] = {
    {"skill", &FIELD_TEXT, AT(FramesRequest, skill), "The skill's id.", REQUIRED},
    {INCLUDE(setup_record)},
    {PACK_ROW(FramesRequest)},
    {OVERRIDES_ROW(FramesRequest)},
    {LIBRARY_ROW(FramesRequest)},
};
const Record frames_request_record = {"FrameDataRequest", "the request", "Measures one skill.",
                                      FIELDS(request_fields)};

static const Choice behaviours[] = {
    [DUMMY_STANDS] = {.name = "stand"},
    [DUMMY_WALKS] = {.name = "walk"},
    [DUMMY_GUARDS] = {.name = "guard"},
    [DUMMY_FIGHTS] = {.name = "fight"},
};

const Choice dodge_kind_choices[DODGE_KIND_COUNT] = {
    [DODGE_WALK] = {.name = "walk"},
    [DODGE_ROLL] = {.name = "roll"},
    [DODGE_JUMP] = {.name = "jump"},
    [DODGE_SKILL] = {.name = "skill"},
};
const Choice dodge_stick_choices[STICK_COUNT] = {
    [STICK_TOWARD] = {.name = "toward"},   [STICK_AWAY] = {.name = "away"},
    [STICK_LEFT] = {.name = "left"},       [STICK_RIGHT] = {.name = "right"},
    [STICK_NEUTRAL] = {.name = "neutral"},
};
static const Field dodge_fields[] = {
    {"by", &FIELD_CHOICE, AT(DodgeRequest, by), "How the dodger gets away.",
     CHOICES(dodge_kind_choices), REQUIRED},
    {"skill", &FIELD_TEXT, AT(DodgeRequest, skill), "The dodger's skill, for a dodge by `skill`."},
    {"direction", &FIELD_CHOICE, AT(DodgeRequest, direction),
     "Where it holds the stick, as it faces the attacker.", CHOICES(dodge_stick_choices), REQUIRED},
    {"frame", &FIELD_WHOLE, AT(DodgeRequest, frame),
     "The frame of the attack on which the dodge starts.", RANGE(1, SKILL_FRAMES_MAX), REQUIRED},
};
static const Record dodge_record = {
    .noun = "a dodge", FIELDS(dodge_fields), .size = sizeof(DodgeRequest)};

static const Field preview_fields[] = {
    {"dodge", &FIELD_RECORD, AT(FramesRequest, dodge), "The dodge that the `dodger` makes.",
     .record = &dodge_record, .form = AS_POINTER, .needs = "dodger"},
    {"dummy", &FIELD_CHOICE, AT(FramesRequest, dummy),
     "To `walk`, the dummy goes away and back once the skill has landed. To `fight`, it casts the "
     "same skill back.",
     CHOICES(behaviours), .fallback = "stand", .needs = "skill"},
    {INCLUDE(setup_record)},
};
const Record frames_preview_record = {FIELDS(preview_fields)};
