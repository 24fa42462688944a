#include "api/pack/records/bone.h"

#include <string.h>

static const Choice kinds[] = {
    {"sphere", "A ball."},
    {"box", "A box that turns with its owner."},
    {"capsule", "A cylinder with round ends."},
    {"sector", "A slice of an upright cylinder, opening forward."},
    {"ring", "An upright cylinder with a hole."},
};
static const Choice axes[] = {{"x", "Across."}, {"y", "Upright."}, {"z", "Forward."}};

static void read_size(Reader *reader, const Field *field, const Node *node, void *member)
{
    const Field side = {.name = field->name, .type = &FIELD_EXPRESSION, RANGE(0, COORDINATE_MAX)};
    if (json_array_size(node->value) != 3) {
        value_refuse(reader, node, "three sizes: [width, height, depth]");
        return;
    }
    for (int32_t i = 0; i < 3; i++)
        FIELD_EXPRESSION.read(reader, &side, node_item(reader, node, i), (Expr *)member + i);
}

static const FieldType three_sizes = {
    "three expressions", JSON({
        "type" : "array",
        "items" : {"type" : [ "number", "string" ], "minimum" : 0},
        "minItems" : 3,
        "maxItems" : 3
    }),
    read_size, .widget = "vector"};

#define SIZE RANGE(0, COORDINATE_MAX), .unit = "m"

static const Field shape_fields[] = {
    {"kind", &FIELD_CHOICE, AT(ShapeDef, kind), "The geometric form.", CHOICES(kinds), REQUIRED},
    {"radius", &FIELD_EXPRESSION, AT(ShapeDef, radius), "The radius.", SIZE, REQUIRED,
     .only = ~VARIANT(SHAPE_BOX)},
    {"size", &three_sizes, AT(ShapeDef, size), "Its full width, height and depth.", REQUIRED,
     .unit = "m", .only = VARIANT(SHAPE_BOX)},
    {"inner", &FIELD_EXPRESSION, AT(ShapeDef, inner), "The radius of the hole.", SIZE, REQUIRED,
     .only = VARIANT(SHAPE_RING)},
    {"angle", &FIELD_EXPRESSION, AT(ShapeDef, angle), "The full angle of the slice.", RANGE(0, 360),
     .unit = "°", REQUIRED, .only = VARIANT(SHAPE_SECTOR)},
    {"height", &FIELD_EXPRESSION, AT(ShapeDef, height), "Its full length, the ends included.", SIZE,
     REQUIRED, .only = VARIANT(SHAPE_CAPSULE)},
    {"height", &FIELD_EXPRESSION, AT(ShapeDef, height),
     "Its full height. Without it, it has no top or bottom.", SIZE,
     .only = VARIANT(SHAPE_SECTOR) | VARIANT(SHAPE_RING)},
    {"axis", &FIELD_CHOICE, AT(ShapeDef, axis), "The axis along which the capsule lies.",
     .fallback = "y", CHOICES(axes), .only = VARIANT(SHAPE_CAPSULE)},
    {"bone", &FIELD_BONE, AT(ShapeDef, bone),
     "A bone of the clip, which the shape moves and turns with. Only for a hurtbox, or a hit "
     "window on a timeline.",
     .only = VARIANT(SHAPE_SPHERE) | VARIANT(SHAPE_BOX) | VARIANT(SHAPE_CAPSULE)},
    {"offset", &FIELD_VECTOR, AT(ShapeDef, offset),
     "Its centre from its owner's feet, or from its `bone`: right, up, forward.",
     .fallback = "[0, 0, 0]", .unit = "m"},
};

/* Only an item of a timeline, or a hurtbox, has a clip to follow. */
static bool may_have_bone(const Node *shape)
{
    const Node *holder = shape->parent;
    const char *list = holder && !holder->key && holder->parent ? holder->parent->key : NULL;
    return list && (strcmp(list, "timeline") == 0 || strstr(list, "hurtboxes"));
}

static void finish_shape(Reader *reader, const Node *node, void *target)
{
    const ShapeDef *shape = target;
    if (!may_have_bone(node))
        refuse_idle(reader, node, "bone", "outside a hurtbox or a hit window of a timeline");
    if (shape->inner.op == OP_CONSTANT && shape->radius.op == OP_CONSTANT &&
        shape->inner.value > shape->radius.value)
        FAIL(reader, node_at(reader, node, "inner"), "\"inner\" must be at most \"radius\", %.15g",
             shape->radius.value);
}

const Record shape_record = {
    "shape",
    "a shape",
    "A hitbox, a hurtbox or an area's extent. It is centred on its offset and turns with its "
    "owner. Its sizes are read once, when it appears.",
    FIELDS(shape_fields),
    .size = sizeof(ShapeDef),
    .variety = VARIES_IN_TYPE,
    .finish = finish_shape,
};

static const Field hurtbox_fields[] = {
    {"part", &FIELD_NAME, AT(Hurtbox, part), "The name that hit events give it.",
     .fallback = "body"},
    {"shape", &FIELD_RECORD, AT(Hurtbox, shape), "Where it is. Its sizes must be constant.",
     .record = &shape_record, REQUIRED, .blind = SEES_ALL},
    {"multiplier", &FIELD_CONSTANT, AT(Hurtbox, multiplier),
     "Multiplies damage. Of several touched, the highest counts.", .fallback = "1", FROM_ZERO},
};

const Record hurtbox_record = {
    "hurtbox",
    "a hurtbox",
    "A part of a body that hits can touch.",
    FIELDS(hurtbox_fields),
    .size = sizeof(Hurtbox),
};
