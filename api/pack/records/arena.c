#include "api/pack/records/scenario.h"

enum { HEIGHTS_SIDE_MAX = 1025 };

static const Choice solid_kinds[] = {
    {"box", "A wall, a step or a platform."},
    {"ramp", "A slope, from the bottom of its box to the top."},
    {"heightfield", "Uneven ground."},
};
static const Choice rises[] = {
    {"+x", "Toward greater x."},
    {"-x", "Toward lesser x."},
    {"+z", "Toward greater z."},
    {"-z", "Toward lesser z."},
};

static void read_row(Reader *reader, const Node *row, const Solid *solid, double *heights)
{
    for (int32_t i = 0; i < solid->columns; i++) {
        const json_t *value = json_array_get(row->value, (size_t)i);
        heights[i] = json_number_value(value);
        const bool within = heights[i] >= solid->min.y && heights[i] <= solid->max.y;
        if (!json_is_number(value))
            value_refuse(reader, node_item(reader, row, i), "a number");
        else if (!within && solid->min.y < solid->max.y)
            FAIL(reader, node_item(reader, row, i),
                 "a height must lie between the y of \"min\" and \"max\", %.15g and %.15g",
                 solid->min.y, solid->max.y);
    }
}

static void read_heights(Reader *reader, const Field *field, const Node *node, void *member)
{
    Solid *solid = member;
    if (!value_is_list(reader, field, node))
        return;
    solid->rows = (int32_t)json_array_size(node->value);
    solid->columns = (int32_t)json_array_size(json_array_get(node->value, 0));
    for (int32_t i = 0; i < solid->rows; i++) {
        const Node *row = node_item(reader, node, i);
        if (!value_is_list(reader, field, row))
            return;
        if (json_array_size(row->value) != (size_t)solid->columns) {
            FAIL(reader, row, "each row needs as many heights as the first: %d", solid->columns);
            return;
        }
    }
    double *heights = NEW(reader, double, (size_t)solid->rows *(size_t)solid->columns);
    for (int32_t i = 0; i < solid->rows; i++)
        read_row(reader, node_item(reader, node, i), solid, heights + i * solid->columns);
    solid->heights = heights;
}

static const FieldType rows_of_heights = {
    "rows of numbers", JSON({
        "type" : "array",
        "minItems" : 2,
        "maxItems" : 1025,
        "items" :
            {"type" : "array", "minItems" : 2, "maxItems" : 1025, "items" : {"type" : "number"}}
    }),
    read_heights, .widget = "json"};

static void check_corners(Reader *reader, const Node *node, Vec min, Vec max)
{
    const char *axis = min.x >= max.x ? "x" : min.y >= max.y ? "y" : min.z >= max.z ? "z" : NULL;
    if (axis && node_has(node, "min") && node_has(node, "max"))
        FAIL(reader, node_at(reader, node, "max"),
             "the %s of \"max\" must be above that of \"min\"", axis);
}

static const Field solid_fields[] = {
    {"kind", &FIELD_CHOICE, AT(Solid, kind), "The geometric form.", CHOICES(solid_kinds), REQUIRED},
    {"min", &FIELD_VECTOR, AT(Solid, min), "Its lowest corner.", .unit = "m", REQUIRED},
    {"max", &FIELD_VECTOR, AT(Solid, max), "Its highest corner.", .unit = "m", REQUIRED},
    {"rises", &FIELD_CHOICE, AT(Solid, rises), "The direction in which the ramp rises.",
     CHOICES(rises), REQUIRED, .only = VARIANT(SOLID_RAMP)},
    {"heights", &rows_of_heights, NOWHERE,
     "The y of its top, on an even grid: rows from the least z to the greatest, each from the "
     "least x to the greatest.",
     .unit = "m", .fewest = 2, .most = HEIGHTS_SIDE_MAX, REQUIRED,
     .only = VARIANT(SOLID_HEIGHTFIELD)},
    {"climbable", &FIELD_BOOLEAN, AT(Solid, climbable), "Walking into its side climbs it.",
     .fallback = "false"},
    NOTES_ROW,
};

static void finish_solid(Reader *reader, const Node *node, void *target)
{
    const Solid *solid = target;
    check_corners(reader, node, solid->min, solid->max);
}

static const Record solid_record = {
    "solid",
    "a solid",
    "A fixed part of an arena that stops bodies and projectiles.",
    FIELDS(solid_fields),
    .size = sizeof(Solid),
    .variety = VARIES_IN_TYPE,
    .finish = finish_solid,
};

static const Field water_fields[] = {
    {"min", &FIELD_VECTOR, AT(Water, min), "Its lowest corner.", .unit = "m", REQUIRED},
    {"max", &FIELD_VECTOR, AT(Water, max), "Its highest corner, on the surface.", .unit = "m",
     REQUIRED},
    NOTES_ROW,
};

static void finish_water(Reader *reader, const Node *node, void *target)
{
    const Water *water = target;
    check_corners(reader, node, water->min, water->max);
}

static const Record water_record = {
    "water",
    "a body of water",
    "A box in which actors swim.",
    FIELDS(water_fields),
    .size = sizeof(Water),
    .finish = finish_water,
};

typedef struct ArenaDraft {
    ArenaDef arena;
    LIST(Solid) solids;
    LIST(Water) water;
} ArenaDraft;

static const Field arena_fields[] = {
    {"ground", &FIELD_BOOLEAN, AT(ArenaDef, terrain.ground), "An endless floor at y = 0.",
     .fallback = "true"},
    {"solids", &FIELD_RECORD, AT(ArenaDraft, solids), "Walls, slopes and uneven ground.",
     .form = AS_LIST, .record = &solid_record},
    {"water", &FIELD_RECORD, AT(ArenaDraft, water), "Where actors swim.", .form = AS_LIST,
     .record = &water_record},
    {"objects", &FIELD_RECORD, AT(ArenaDef, objects),
     "Props and traps: actors whose character has `object`.", .form = AS_LIST,
     .record = &actor_record, .most = PACK_ACTORS_MAX, .read = actors_read},
    NOTES_ROW,
};

static void finish_arena(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    (void)node;
    ArenaDraft *draft = target;
    Terrain *terrain = &draft->arena.terrain;
    terrain->solids = draft->solids.items;
    terrain->solid_count = draft->solids.count;
    terrain->water = draft->water.items;
    terrain->water_count = draft->water.count;
}

const Record arena_record = {
    "arena",
    "an arena",
    "The place of a fight.",
    FIELDS(arena_fields),
    .size = sizeof(ArenaDef),
    .draft_size = sizeof(ArenaDraft),
    .finish = finish_arena,
};
