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
     .form = AS_POINTER, RANGE(0, 10000), .needs = "skill"},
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
static const Field preview_fields[] = {
    {"dummy", &FIELD_CHOICE, AT(FramesRequest, dummy),
     "To `walk`, the dummy goes away and back once the skill has landed. To `fight`, it casts the "
     "same skill back.",
     CHOICES(behaviours), .fallback = "stand", .needs = "skill"},
    {INCLUDE(setup_record)},
};
const Record frames_preview_record = {FIELDS(preview_fields)};
