/* The team fight, and crowds made of copies of it side by side. */
#include "api/study/members.h"
#include "tests/support/bench.h"
#include "tests/support/files.h"

enum { TEAMFIGHT_ACTORS = 10 };

#define TEAMFIGHT_WIDTH 12.5

/* Both crowds stop at the same time, since the long tail of a large fight, with most of its actors
 * dead, would flatter it. */
static const char *write_crowd(int count)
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
    const char *path = temp_file("crowd.json", "");
    json_dump_file(pack, path, 0);
    json_decref(pack);
    return path;
}

/* Gives the nanoseconds per actor and tick. One run's time is taken off, which leaves out reading
 * the pack and printing the result. */
static double measure(const char *name, const char *pack, int actors)
{
    const Effort timed = bench_best_time(pack, "teamfight");
    Effort one = bench_time(pack, "teamfight", 1, 1);
    for (int i = 0; i < 2; i++)
        one.cpu_seconds = fmin(one.cpu_seconds, bench_time(pack, "teamfight", 1, 1).cpu_seconds);
    const double nanoseconds =
        1e9 * (timed.cpu_seconds - one.cpu_seconds) / (timed.ticks - one.ticks) / actors;
    bench_print(text_printf("%s: ns per actor and tick", name), nanoseconds, NO_BOUND, 0);
    return nanoseconds;
}

int main(void)
{
    const Effort counted = bench_count(BENCH_FIGHTS, "teamfight", 40);
    bench_print("teamfight: instructions per actor and tick",
                counted.instructions / counted.ticks / TEAMFIGHT_ACTORS, NO_BOUND, 0);
    measure("teamfight", BENCH_FIGHTS, TEAMFIGHT_ACTORS);
    const double hundred = measure("100 actors", write_crowd(100), 100);
    const double thousand = measure("1,000 actors", write_crowd(1000), 1000);
    bench_print("time per actor at 1,000 over that at 100", thousand / hundred, AT_MOST, 1.5);
    return 0;
}
