/* Every scenario of the example packs that is a real fight: its actors play by their policies. */
#include "api/document/document.h"
#include "service/base/clock.h"
#include "tests/support/bench.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"

#include <glob.h>
#include <string.h>

enum { ACTOR_RUNS = 400 };

static double best_seconds(const Pack *pack, unsigned flags, int runs)
{
    World *world = world_create(pack->match, flags);
    double best = INFINITY;
    for (int attempt = 0; attempt < 3; attempt++) {
        const double before = clock_thread_cpu();
        for (int run = 0; run < runs; run++) {
            world_reset(world, (uint64_t)run);
            world_run(world, TICK_NEVER);
        }
        best = fmin(best, clock_thread_cpu() - before);
    }
    world_free(world);
    return best;
}

static void measure_shortcuts(const char *label, const json_t *document, const char *scenario,
                              int runs)
{
    Pack *pack = fight_compile(document, scenario);
    bench_print(text_printf("%s: times as fast as with no shortcut", label),
                best_seconds(pack, WORLD_EXHAUSTIVE, runs) / best_seconds(pack, 0, runs), NO_BOUND,
                0);
    pack_free(pack);
}

static void measure_pack(const char *path)
{
    size_t size = 0;
    const char *bytes = file_read(path, &size);
    SyntaxError error;
    json_t *pack = document_parse(bytes, size, DOCUMENT_YAML, &error);
    const char *name = path + strlen("examples/");
    const char *id;
    json_t *scenario;
    json_object_foreach (json_object_get(pack, "scenarios"), id, scenario) {
        const int actors = (int)json_array_size(json_object_get(scenario, "actors"));
        if (json_object_get(scenario, "inputs") || actors < 2)
            continue;
        const int runs = ACTOR_RUNS / actors / actors + 1;
        const char *label = text_printf("%.*s %s", (int)strcspn(name, "/"), name, id);
        const Effort counted = bench_count(path, id, runs);
        bench_print(text_printf("%s: instructions per simulated second", label),
                    counted.instructions / counted.simulated_seconds, NO_BOUND, 0);
        measure_shortcuts(label, pack, id, 2 * runs);
    }
    json_decref(pack);
}

int main(void)
{
    glob_t packs;
    if (glob("examples/*/pack.yaml", 0, NULL, &packs) != 0)
        return 1;
    for (size_t i = 0; i < packs.gl_pathc; i++)
        measure_pack(packs.gl_pathv[i]);
    globfree(&packs);
    json_t *fights = json_load_file(BENCH_FIGHTS, 0, NULL);
    measure_shortcuts("the benchmark's duel", fights, "duel", ACTOR_RUNS);
    measure_shortcuts("its team fight", fights, "teamfight", ACTOR_RUNS / 10);
    json_decref(fights);
    return 0;
}
