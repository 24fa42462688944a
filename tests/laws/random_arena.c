#include "tests/laws/random_arena.h"

#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/grammar.h"
#include "tests/unit/packs.h"

enum { SOLIDS = 16 };

typedef enum Piece {
    PIECE_WALL,
    PIECE_PILLAR,
    PIECE_PLATFORM,
    PIECE_RAMP,
    PIECE_BRIDGE,
    PIECE_LADDER,
    PIECE_HILL,
    PIECE_COUNT,
} Piece;

/* In half of the arenas this gives quarters of a metre, so that edges meet as a designer's do. */
typedef struct Lots {
    uint64_t *series;
    bool round;
} Lots;

static double between(const Lots *lots, double low, double high)
{
    const double value = low + (high - low) * (double)random_below(lots->series, 1001) / 1000;
    return lots->round ? fmax(low, floor(value * 4) / 4) : value;
}

static json_t *place_box(const Lots *lots, double wide, double deep, double bottom, double top)
{
    const bool turned = random_below(lots->series, 2);
    const double x_size = turned ? deep : wide, z_size = turned ? wide : deep,
                 edge = ARENA_REACH - 2;
    const double x = between(lots, -edge, edge - x_size), z = between(lots, -edge, edge - z_size);
    return json_pack("{s[fff] s[fff]}", "min", x, bottom, z, "max", x + x_size, top, z + z_size);
}

typedef struct Sizes {
    double wide[2], deep[2], top[2];
} Sizes;

static json_t *draw_solid(const Lots *lots, Piece piece, double bottom)
{
    static const Sizes sizes[PIECE_COUNT] = {
        [PIECE_WALL] = {{3, 14}, {0.1, 0.6}, {3, 8}},
        [PIECE_PILLAR] = {{0.3, 3}, {0.3, 3}, {3, 8}},
        [PIECE_PLATFORM] = {{2, 9}, {1, 6}, {0.1, 2}},
        [PIECE_RAMP] = {{1.5, 7}, {1.5, 6}, {0.5, 3}},
        [PIECE_BRIDGE] = {{4, 12}, {1, 3}, {1, 3}},
        [PIECE_LADDER] = {{1, 4}, {1, 3}, {1, 4}},
        [PIECE_HILL] = {{4, 9}, {4, 9}, {3, 3}},
    };
    static const char *const rises[] = {"+x", "-x", "+z", "-z"};
    const Sizes *size = &sizes[piece];
    const double wide = between(lots, size->wide[0], size->wide[1]);
    const double deep = between(lots, size->deep[0], size->deep[1]);
    const double top = between(lots, size->top[0], size->top[1]);
    json_t *solid = place_box(lots, wide, deep, piece == PIECE_BRIDGE ? top - 0.25 : bottom, top);
    json_object_set_new(solid, "kind",
                        json_string(piece == PIECE_RAMP   ? "ramp"
                                    : piece == PIECE_HILL ? "heightfield"
                                                          : "box"));
    if (piece == PIECE_RAMP)
        json_object_set_new(solid, "rises", json_string(rises[random_below(lots->series, 4)]));
    if (piece == PIECE_LADDER)
        json_object_set_new(solid, "climbable", json_true());
    if (piece != PIECE_HILL)
        return solid;
    json_t *rows = json_pack("[[][][][]]");
    for (size_t i = 0; i < 16; i++)
        json_array_append_new(json_array_get(rows, i / 4), json_real(between(lots, 0, 2.5)));
    json_object_set_new(solid, "heights", rows);
    return solid;
}

static json_t *draw_island(const Lots *lots)
{
    if (random_below(lots->series, 4) == 0)
        return draw_solid(lots, random_below(lots->series, 2) ? PIECE_RAMP : PIECE_PILLAR, 0);
    const double wide = between(lots, 4, 14), deep = between(lots, 1, 3);
    json_t *island = place_box(lots, wide, deep, -1, 0);
    json_object_set_new(island, "kind", json_string("box"));
    return island;
}

static json_t *draw_arena(const Lots *lots, ArenaKind kind)
{
    static const Piece last[] = {PIECE_PILLAR, PIECE_BRIDGE, PIECE_HILL};
    json_t *solids = json_array(), *water = json_array();
    for (int i = 0; i < SOLIDS; i++)
        json_array_append_new(
            solids, kind == ARENA_ISLANDS
                        ? draw_island(lots)
                        : draw_solid(lots, (Piece)random_below(lots->series, last[kind] + 1), 0));
    if (kind == ARENA_WILD)
        json_array_append_new(water, place_box(lots, 9, 5, 0, between(lots, 0.5, 3)));
    /* Where the two start. */
    if (kind == ARENA_ISLANDS)
        json_array_extend(solids, yaml("[{kind: box, min: [-2, -1, -2], max: [2, 0, 2]},"
                                       " {kind: box, min: [98, -1, -2], max: [102, 0, 2]}]"));
    return json_pack("{sb so so}", "ground", kind != ARENA_ISLANDS, "solids", solids, "water",
                     water);
}

json_t *random_arena(ArenaKind kind, uint64_t *series)
{
    static const char *const bodies[] = {"radius: 0.4, height: 1.8", "radius: 0.4, height: 1.8",
                                         "radius: 0.25, height: 1.2", "radius: 0.8, height: 2.6"};
    static const char *const legs[] = {
        "step_height: 0.3, max_slope: 45", "step_height: 0.3, max_slope: 45",
        "step_height: 0.3, max_slope: 45, vault_height: 1.2",
        "step_height: 0.3, max_slope: 45, swim_speed: 0, move_speed: 9",
        "step_height: 0.6, max_slope: 30"};
    static const char *const players[] = {"", "", "think_every: 150ms, reaction_time: 200ms"};
    const Lots lots = {series, random_below(series, 2)};
    const char *body = bodies[random_below(series, sizeof bodies / sizeof *bodies)];
    const char *leg = legs[random_below(series, sizeof legs / sizeof *legs)];
    const char *player = players[random_below(series, sizeof players / sizeof *players)];
    json_t *document = fight_parse(text_printf(
        "characters: {walker: {%s, attributes: {hp: 1, %s}}}\n"
        "scenarios: {s: {duration: 120s, actors: [\n"
        "  {id: a, character: walker, policy: [{move: toward_target}], %s},\n"
        "  {id: b, character: walker, position: [100, 0, 0], attributes: {mass: 1000}}]}}",
        body, leg, player));
    json_object_set_new(json_object_get(json_object_get(document, "scenarios"), "s"), "arena",
                        draw_arena(&lots, kind));
    return document;
}
