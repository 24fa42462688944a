/* A hundred actors who chase each other across a field, in the open and among fifty walls. */
#include "tests/support/bench.h"
#include "tests/support/files.h"
#include "tests/support/grammar.h"

enum { ACTORS = 100, WALLS = 50, RUNS = 100, TURNS = 15 };

/* The field is 60 m square. Each wall is 6 m long, and lies by lot in a plot of its own. */
static json_t *draw_walls(void)
{
    uint64_t series = random_series(1);
    json_t *solids = json_array();
    for (int i = 0; i < WALLS; i++) {
        const int row = i / 7;
        const double x = -26 + 8.5 * (i % 7) + (double)random_below(&series, 20) / 10;
        const double z = -26 + 7.3 * row + (double)random_below(&series, 10) / 10;
        const double wide = random_below(&series, 3) ? 3 : 0.2, deep = 3.2 - wide;
        json_array_append_new(solids,
                              json_pack("{ss s[fff] s[fff]}", "kind", "box", "min", x - wide, 0.0,
                                        z - deep, "max", x + wide, 3.0, z + deep));
    }
    return json_pack("{so}", "solids", solids);
}

/* The teams start on opposite sides, and each actor runs after one of the other team. */
static const char *write_chase(bool walled)
{
    json_t *actors = json_array(), *inputs = json_array();
    for (int i = 0; i < ACTORS; i++) {
        const int side = i % 2, place = i / 2, quarry = place * 7 % (ACTORS / 2) * 2 + !side;
        json_array_append_new(actors,
                              json_pack("{so ss ss s[fff]}", "id", json_sprintf("a%d", i),
                                        "character", "runner", "team", side ? "red" : "blue",
                                        "position", -30 + 1.2 * place, 0.0, side ? 32.0 : -32.0));
        json_array_append_new(inputs,
                              json_pack("{si so so}", "tick", 0, "actor", json_sprintf("a%d", i),
                                        "target", json_sprintf("a%d", quarry)));
    }
    json_t *pack = json_pack("{s{s{s{si} s[{ss}]}} s{s{ss so so so}}}", "characters", "runner",
                             "attributes", "hp", 1, "policy", "move", "toward_target", "scenarios",
                             "chase", "duration", "7s", "actors", actors, "inputs", inputs, "arena",
                             walled ? draw_walls() : json_object());
    const char *path = temp_file("chase.json", "");
    json_dump_file(pack, path, 0);
    json_decref(pack);
    return path;
}

static double nanoseconds(const char *pack)
{
    const Effort one = bench_time(pack, "chase", 1, 1), many = bench_time(pack, "chase", RUNS, 1);
    return 1e9 * (many.cpu_seconds - one.cpu_seconds) / (many.ticks - one.ticks) / ACTORS;
}

int main(void)
{
    const char *open = write_chase(false), *walled = write_chase(true);
    /* In turns, so that a slow spell of the machine falls on both sides of a ratio. */
    double in_the_open[TURNS], among_walls[TURNS], ratios[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        in_the_open[turn] = nanoseconds(open);
        among_walls[turn] = nanoseconds(walled);
        ratios[turn] = among_walls[turn] / in_the_open[turn];
    }
    bench_print("in the open: ns per actor and tick", bench_quantile(in_the_open, TURNS, 0.5),
                NO_BOUND, 0);
    bench_print("among 50 walls: ns per actor and tick", bench_quantile(among_walls, TURNS, 0.5),
                NO_BOUND, 0);
    bench_print("among walls over in the open", bench_quantile(ratios, TURNS, 0.5), AT_MOST, 2);
    return 0;
}
