#include "api/pack/records/common.h"

static const Field repeating_hit_fields[] = {
    {INCLUDE(hit_record)},
    {"every", &FIELD_DURATION, AT(Hit, every), "It can land on the same victim again after this.",
     POSITIVE, .group = "Victims"},
};

static const Record projectile_hit_record = {
    "projectile_hit",
    "a projectile's hit",
    "What a projectile does to a victim that its radius touches.",
    FIELDS(repeating_hit_fields),
    .size = sizeof(Hit),
};

static const Choice paths[] = {
    {"line", "Straight ahead."},
    {"parabola", "An arc that lands `range` away."},
    {"polyline", "Through its `points`."},
    {"homing", "After its target, or to where that last stood."},
};

static const Field projectile_fields[] = {
    {"path", &FIELD_CHOICE, AT(ProjectileDef, path), "The path that the projectile follows.",
     .fallback = "line", CHOICES(paths)},
    FPS_ROW,
    {"speed", &FIELD_EXPRESSION, AT(ProjectileDef, speed), "The projectile's speed.", POSITIVE,
     .unit = "m/s", REQUIRED},
    {"range", &FIELD_EXPRESSION, AT(ProjectileDef, range),
     "How far it flies along its path; for a parabola, the level distance to where it lands. A "
     "polyline ends with its points.",
     .fallback = "100", POSITIVE, .unit = "m", .needed = VARIANT(PATH_PARABOLA)},
    {"radius", &FIELD_EXPRESSION, AT(ProjectileDef, radius), "The radius.", .fallback = "0",
     RANGE(0, COORDINATE_MAX), .unit = "m"},
    {"end_radius", &FIELD_EXPRESSION, AT(ProjectileDef, end_radius),
     "Its radius at the end of its `range`, which it grows or shrinks to evenly.",
     RANGE(0, COORDINATE_MAX), .unit = "m", .needs = "range"},
    {"height", &FIELD_EXPRESSION, AT(ProjectileDef, height), "The top of its arc.", FROM_ZERO,
     .unit = "m", REQUIRED, .only = VARIANT(PATH_PARABOLA)},
    {"points", &FIELD_VECTOR, AT(ProjectileDef, points),
     "Its corners, from where it starts: right, up, forward.", .form = AS_LIST, .fewest = 1,
     .most = 256, .unit = "m", REQUIRED, .only = VARIANT(PATH_POLYLINE)},
    {"turn_rate", &FIELD_EXPRESSION, AT(ProjectileDef, turn_rate),
     "How fast it turns. Without it, at once.", FROM_ZERO, .unit = "°/s",
     .only = VARIANT(PATH_HOMING)},
    {"homes_while", &FIELD_CONDITION, AT(ProjectileDef, homes_while),
     "Read on each tick. Once it fails, the projectile has lost its target, and flies straight on.",
     .sees = SEES_TRAVELLED, .only = VARIANT(PATH_HOMING)},
    {"hit", &FIELD_RECORD, AT(ProjectileDef, hit), "The hit that each victim takes.",
     .form = AS_POINTER, .record = &projectile_hit_record, .sees = SEES_TRAVELLED,
     .group = "What it meets"},
    {"pierce", &FIELD_EXPRESSION, AT(ProjectileDef, pierce),
     "How many further victims it can have.", .fallback = "0", FROM_ZERO},
    {"bounce_range", &FIELD_EXPRESSION, AT(ProjectileDef, bounce_range),
     "After a victim it homes on the nearest new one within this distance, while `pierce` lasts.",
     FROM_ZERO, .unit = "m", .needs = "pierce"},
    {"only_target", &FIELD_BOOLEAN, AT(ProjectileDef, only_target),
     "The projectile passes through all but its target.", .fallback = "false"},
    {"through_walls", &FIELD_BOOLEAN, AT(ProjectileDef, through_walls),
     "Walls do not stop the projectile.", .fallback = "false"},
    {"volley", &FIELD_BOOLEAN, AT(ProjectileDef, volley),
     "The projectiles of one cast hit each victim only once in all.", .fallback = "false"},
    {"clash", &FIELD_WHOLE, AT(ProjectileDef, clash),
     "Its strength against enemy projectiles that have one: they wear each other down. With 0 "
     "they pass.",
     .fallback = "0", RANGE(0, 1000000)},
    {"triggers", &FIELD_RECORD, AT(ProjectileDef, triggers),
     "On `start`, `hit`, `blocked`, `kill` or `end`. What they spawn starts where it is.",
     TRIGGER_LIST, .sees = SEES_TRAVELLED},
    NOTES_ROW,
};

static void finish_projectile(Reader *reader, const Node *node, void *target)
{
    triggers_check(reader, node, ((const ProjectileDef *)target)->triggers, SPAWNED_EVENTS,
                   "a projectile");
}

const Record projectile_record = {
    "projectile",
    "a projectile",
    "Flies by itself, from the tick after it spawns. In its expressions `self` is its owner.",
    FIELDS(projectile_fields),
    .size = sizeof(ProjectileDef),
    .variety = VARIES_IN_FIELDS,
    .finish = finish_projectile,
};
