/* The team fight, and crowds made of copies of it side by side, in the open and among walls. */
#include "api/document/members.h"
#include "tests/support/bench.h"
#include "tests/support/files.h"

enum { TEAMFIGHT_ACTORS = 10, ACTOR_RUNS = 16000, TURNS = 7 };

#define TEAMFIGHT_WIDTH 12.5

/* Five walls for each team fight, in three rows between the teams. They bar every straight way. */
static json_t *walls_for(int count)
{
    static const Vec middles[] = {{-3, 0, -3}, {3, 0, -3}, {0, 0, 0}, {6, 0, 0}, {-4, 0, 3}};
    json_t *solids = json_array();
    for (int i = 0; i < count / 2; i++) {
        const int copy = i / 5;
        const double x = middles[i % 5].x + copy * TEAMFIGHT_WIDTH, z = middles[i % 5].z;
        json_array_append_new(solids, json_pack("{ss s[fff] s[fff]}", "kind", "box", "min", x - 2,
                                                0.0, z - 0.2, "max", x + 2, 3.0, z + 0.2));
    }
    return json_pack("{so}", "solids", solids);
}

/* The crowds stop at the same time, since the long tail of a large fight, with most of its actors
 * dead, would flatter it. */
static const char *write_crowd(int count, bool walled)
{
    json_t *pack = json_load_file(BENCH_FIGHTS, 0, NULL);
    json_t *scenario = json_object_get(json_object_get(pack, "scenarios"), "teamfight");
    json_t *actors = json_array();
    for (int i = 0; i < count; i++) {
        const int copy = i / TEAMFIGHT_ACTORS;
        json_t *actor = json_deep_copy(
            json_array_get(json_object_get(scenario, "actors"), i % TEAMFIGHT_ACTORS));
        json_t *position = json_object_get(actor, "position");
        json_array_set_new(
            position, 0,
            json_real(json_number_value(json_array_get(position, 0)) + copy * TEAMFIGHT_WIDTH));
        json_object_set_new(actor, "id", json_sprintf("%s-%d", member_text(actor, "id"), copy));
        json_array_append_new(actors, actor);
    }
    json_object_set_new(scenario, "actors", actors);
    json_object_set_new(scenario, "duration", json_string("20s"));
    if (walled)
        json_object_set_new(scenario, "arena", walls_for(count));
    const char *path = temp_file("crowd.json", "");
    json_dump_file(pack, path, 0);
    json_decref(pack);
    return path;
}

typedef struct Crowd {
    const char *name, *pack;
    int actors;
    Effort one, many; /* The quickest of each. */
} Crowd;

static void keep_quickest(Effort *best, const Crowd *crowd, int runs)
{
    const Effort effort = bench_time(crowd->pack, "teamfight", runs, 1);
    if (!best->runs || effort.cpu_seconds < best->cpu_seconds)
        *best = effort;
}

/* One run's time is taken off, which leaves out reading the pack and printing the result. */
static double nanoseconds_per_actor_tick(const Crowd *crowd)
{
    return 1e9 * (crowd->many.cpu_seconds - crowd->one.cpu_seconds) /
           (crowd->many.ticks - crowd->one.ticks) / crowd->actors;
}

int main(void)
{
    const Effort counted = bench_count(BENCH_FIGHTS, "teamfight", 40);
    bench_print("teamfight: instructions per actor and tick",
                counted.instructions / counted.ticks / TEAMFIGHT_ACTORS, NO_BOUND, 0);
    Crowd crowds[] = {{"teamfight", BENCH_FIGHTS, .actors = TEAMFIGHT_ACTORS},
                      {"100 actors", write_crowd(100, false), .actors = 100},
                      {"1,000 actors", write_crowd(1000, false), .actors = 1000},
                      {"100 actors among 50 walls", write_crowd(100, true), .actors = 100}};
    const Crowd *end = crowds + sizeof crowds / sizeof *crowds;
    /* In turns, so that a slow spell of the machine falls on all alike. */
    for (int turn = 0; turn < TURNS; turn++) {
        for (Crowd *crowd = crowds; crowd < end; crowd++) {
            keep_quickest(&crowd->one, crowd, 1);
            keep_quickest(&crowd->many, crowd, ACTOR_RUNS / crowd->actors);
        }
    }
    for (const Crowd *crowd = crowds; crowd < end; crowd++)
        bench_print(text_printf("%s: ns per actor and tick", crowd->name),
                    nanoseconds_per_actor_tick(crowd), NO_BOUND, 0);
    bench_print("time per actor at 1,000 over that at 100",
                nanoseconds_per_actor_tick(&crowds[2]) / nanoseconds_per_actor_tick(&crowds[1]),
                AT_MOST, 1.5);
    bench_print("time for 100 actors among walls over that in the open",
                nanoseconds_per_actor_tick(&crowds[3]) / nanoseconds_per_actor_tick(&crowds[1]),
                AT_MOST, 2);
    return 0;
}
