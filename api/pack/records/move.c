#include "api/pack/records/common.h"

static const Choice modes[] = {
    {"continuous", "Covers `distance` evenly over its frames."},
    {"compensatory", "The clip's root motion, and `extra` more in the same direction."},
    {"instant", "A blink, on one frame."},
};

static void read_track(Reader *reader, const Field *field, const Node *node, void *member)
{
    const Field rate = {.name = field->name, .type = &FIELD_EXPRESSION, FROM_ZERO};
    if (json_is_true(node->value))
        *(Expr *)member = (Expr){.op = OP_CONSTANT, .value = NUMBER_MAX};
    else if (!json_is_false(node->value))
        FIELD_EXPRESSION.read(reader, &rate, node, member);
}

static const FieldType tracking = {
    "true, or an expression", JSON({"type" : [ "boolean", "number", "string" ], "minimum" : 0}),
    read_track, .widget = "condition"};

#define SWEPT (VARIANT(MOVE_CONTINUOUS) | VARIANT(MOVE_COMPENSATORY))

static const Field move_fields[] = {
    {"mode", &FIELD_CHOICE, AT(Move, mode), "How the actor moves.", .fallback = "continuous",
     CHOICES(modes)},
    {"direction", &FIELD_CHOICE, AT(Move, direction), "Which way. It is read as the window opens.",
     .fallback = "facing", CHOICES(direction_choices)},
    {"distance", &FIELD_EXPRESSION, AT(Move, distance), "How far; below 0, backward.", .unit = "m",
     .needed = ~VARIANT(MOVE_COMPENSATORY)},
    {"height", &FIELD_EXPRESSION, AT(Move, height),
     "Makes it a hop: an arc with its top this high, which comes down on its last frame.",
     FROM_ZERO, .unit = "m", .only = VARIANT(MOVE_CONTINUOUS)},
    {"track", &tracking, AT(Move, track),
     "Bends it toward the target this fast; with `true`, at once.", .unit = "°/s",
     .only = VARIANT(MOVE_CONTINUOUS)},
    {"extra", &FIELD_EXPRESSION, AT(Move, extra), "What it adds on each frame.", .fallback = "0",
     .unit = "m", .only = VARIANT(MOVE_COMPENSATORY)},
    {"push", &FIELD_BOOLEAN, AT(Move, push), "It carries along a body that it meets.",
     .fallback = "false", .only = SWEPT},
    {"through_bodies", &FIELD_BOOLEAN, AT(Move, through_bodies),
     "Other actors do not stop the move.", .fallback = "false", .only = SWEPT},
    {"overshoot", &FIELD_EXPRESSION, AT(Move, overshoot),
     "How much farther it may land, where the actor does not fit.", .fallback = "0", FROM_ZERO,
     .unit = "m", .only = VARIANT(MOVE_INSTANT)},
    {"snap", &FIELD_EXPRESSION, AT(Move, snap), "How far above or below it looks for ground.",
     .fallback = "2", FROM_ZERO, .unit = "m", .only = VARIANT(MOVE_INSTANT)},
    {"through_walls", &FIELD_BOOLEAN, AT(Move, through_walls), "Walls on the way do not stop it.",
     .fallback = "true", .only = VARIANT(MOVE_INSTANT)},
};

static void finish_move(Reader *reader, const Node *node, void *target)
{
    const Move *move = target;
    if (move->mode == MOVE_COMPENSATORY)
        warn_idle(reader, node, "distance", "where \"mode\" is \"compensatory\"; use \"extra\"");
    if (move->push && move->through_bodies)
        refuse_idle(reader, node, "push", "beside \"through_bodies\"");
}

const Record move_record = {
    FIELDS(move_fields),
    .size = sizeof(Move),
    .variety = VARIES_IN_FIELDS,
    .finish = finish_move,
};
