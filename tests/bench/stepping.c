/* The duel without skipping, and what a snapshot costs beside a tick. To count instructions, the
 * program runs itself under callgrind with the name of some work and how often to do it. */
#include "core/world/world.h"
#include "service/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/files.h"

#include <stdlib.h>
#include <string.h>

enum { MID_FIGHT = 600 };

static double copy_states(World *world, int times)
{
    void *snapshot = malloc(world_snapshot_size(world));
    world_run(world, MID_FIGHT);
    for (int i = 0; snapshot && i < times; i++) {
        world_save(world, snapshot);
        world_restore(world, snapshot);
    }
    free(snapshot);
    return times;
}

static double hash_states(World *world, int times)
{
    world_run(world, MID_FIGHT);
    for (int i = 0; i < times; i++)
        world_hash(world);
    return times;
}

static double step_fights(World *world, int times)
{
    double ticks = 0;
    for (int i = 0; i < times; i++) {
        world_reset(world, (uint64_t)i);
        while (!world_over(world))
            world_step(world);
        ticks += world_ticks(world);
    }
    return ticks;
}

/* Gives how many ticks or snapshots that came to. */
static double work(const char *name, int times)
{
    Pack *pack = bench_compile("duel");
    World *world =
        world_create(pack->match, strcmp(name, "exhaustive") == 0 ? WORLD_EXHAUSTIVE : 0);
    const double units = strcmp(name, "snapshot") == 0 ? copy_states(world, times)
                         : strcmp(name, "hash") == 0   ? hash_states(world, times)
                                                       : step_fights(world, times);
    world_free(world);
    pack_free(pack);
    return units;
}

static double instructions_each(const char *self, const char *name, const char *times)
{
    const char *units = NULL;
    const double more = bench_instructions((const char *const[]){self, name, times, NULL}, &units);
    const double none = bench_instructions((const char *const[]){self, name, "0", NULL}, NULL);
    return (more - none) / strtod(units, NULL);
}

static double nanoseconds_each(const char *name, int times)
{
    double best = INFINITY;
    for (int i = 0; i < 3; i++) {
        const double before = clock_thread_cpu();
        const double units = work(name, times);
        best = fmin(best, 1e9 * (clock_thread_cpu() - before) / units);
    }
    return best;
}

int main(int argc, char **argv)
{
    if (argc == 3) {
        printf("%.0f\n", work(argv[1], (int)strtol(argv[2], NULL, 10)));
        return 0;
    }
    bench_print("world_step on every tick: instructions per simulated second",
                60 * instructions_each(argv[0], "stepped", "100"), NO_BOUND, 0);
    bench_print("every system on every tick: instructions per simulated second",
                60 * instructions_each(argv[0], "exhaustive", "100"), NO_BOUND, 0);
    const double tick = nanoseconds_each("stepped", 2000);
    const double snapshot = nanoseconds_each("snapshot", 1000000);
    bench_print("ns per stepped tick", tick, NO_BOUND, 0);
    bench_print("ns per snapshot and restore", snapshot, NO_BOUND, 0);
    bench_print("snapshot and restore, in stepped ticks", snapshot / tick, AT_MOST, 10);
    bench_print("ns per hash of the whole state", nanoseconds_each("hash", 20000), NO_BOUND, 0);
    return 0;
}
