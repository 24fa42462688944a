#include "api/pack/records/scenario.h"

#include <string.h>

static int32_t cast_size(Reader *reader)
{
    return pack_reader(reader)->live ? pack_reader(reader)->live->match->actors.count
                                     : scope_of(reader)->scenario->cast.count;
}

static const char *cast_id(Reader *reader, int32_t index)
{
    return pack_reader(reader)->live ? pack_reader(reader)->live->match->actors.items[index].id
                                     : scope_of(reader)->scenario->cast.items[index]->def.id;
}

static int32_t find_actor(Reader *reader, const char *id)
{
    for (int32_t low = 0, high = cast_size(reader); low < high;) {
        const int32_t middle = low + (high - low) / 2;
        const int order = strcmp(cast_id(reader, middle), id);
        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NONE;
}

static void read_actor(Reader *reader, const Field *field, const Node *node, void *member)
{
    if (json_is_null(node->value) && field->pick != PICK_FREELY)
        return;
    const char *id = value_name(reader, node);
    const int32_t index = id ? find_actor(reader, id) : NONE;
    *(int32_t *)member = index;
    if (!id || index != NONE ||
        (!pack_reader(reader)->live && !scope_of(reader)->scenario->whole_cast))
        return;
    Suggestion near = {.given = id};
    for (int32_t i = 0; i < cast_size(reader) && reader_suggests(reader, node); i++)
        suggestion_offer(&near, cast_id(reader, i));
    FAIL(reader, node, "there is no actor \"%s\"%s", id, did_you_mean(reader, &near, ""));
}

static const FieldType target_id = {"an actor's id, or null", JSON({"type" : [ "string", "null" ]}),
                                    read_actor, .widget = "actor"};

static const FieldType actor_id = {"an actor's id", JSON({"type" : "string"}), read_actor,
                                   .widget = "actor"};

static void read_stick(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    const json_t *x = json_array_get(node->value, 0), *z = json_array_get(node->value, 1);
    const Vec stick = {json_number_value(x), 0, json_number_value(z)};
    if (json_array_size(node->value) != 2 || !json_is_number(x) || !json_is_number(z))
        value_refuse(reader, node, "two numbers: [x, z]");
    else if (vec_level_length(stick) > COORDINATE_MAX)
        FAIL(reader, node, "a stick goes from -1 to 1");
    else
        *(Vec *)member = stick;
}

static const FieldType two_numbers = {
    "[x, z]",
    JSON({"type" : "array", "items" : {"type" : "number"}, "minItems" : 2, "maxItems" : 2}),
    read_stick, .widget = "vector"};

/* The actions follow `actor` in the order of InputKind. */
static const Field live_input_fields[] = {
    {"actor", &actor_id, AT(Input, actor), "Who acts.", REQUIRED},
    {"cast", &FIELD_REFERENCE, AT(Input, skill), "Casts this skill.", .kind = KIND_SKILLS,
     .pick = PICK_EXACTLY_ONE},
    {"press", &FIELD_PRESS, AT(Input, button), "Presses this button.", .pick = PICK_EXACTLY_ONE},
    {"release", &FIELD_PRESS, AT(Input, button), "Lets go of this button.",
     .pick = PICK_EXACTLY_ONE},
    {"stick", &two_numbers, AT(Input, vector),
     "Holds the stick this way in the world, until the next. `[0, 0]` lets go.",
     .pick = PICK_EXACTLY_ONE},
    {"camera", &FIELD_CONSTANT, AT(Input, camera), "Turns its camera to this yaw.", .unit = "°",
     .pick = PICK_EXACTLY_ONE},
    {"aim", &FIELD_VECTOR, AT(Input, vector), "Aims at this point.", .unit = "m",
     .pick = PICK_EXACTLY_ONE},
    {"guard", &FIELD_BOOLEAN, AT(Input, guard), "Starts or stops guarding.",
     .pick = PICK_EXACTLY_ONE},
    {"target", &target_id, AT(Input, target),
     "Chooses its target. With null it is the nearest enemy again.", .pick = PICK_EXACTLY_ONE},
};

static void begin_input(Reader *reader, const Node *node, void *target)
{
    Input *input = target;
    input->actor = input->button = input->target = NONE;
    input->listed = pack_reader(reader)->live || !node ? NONE : node->index;
    for (InputKind kind = INPUT_CAST; kind <= INPUT_TARGET; kind++)
        if (node_has(node, live_input_fields[1 + kind].name))
            input->kind = kind;
}

const Record live_input_record = {
    .noun = "an input",
    FIELDS(live_input_fields),
    .size = sizeof(Input),
    .begin = begin_input,
};

static const Field input_fields[] = {
    {"tick", &FIELD_TICKS, AT(Input, tick), "When: a tick, from 0, or a time.", REQUIRED},
    {INCLUDE(live_input_record)},
};

const Record input_record = {
    "input",
    "an input",
    "What a player does on one tick.",
    FIELDS(input_fields),
    .size = sizeof(Input),
};
