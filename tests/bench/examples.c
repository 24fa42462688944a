/* Every scenario of the example packs that is a real fight: its actors play by their policies. */
#include "api/pack/document.h"
#include "tests/support/bench.h"
#include "tests/support/files.h"

#include <glob.h>
#include <string.h>

enum { ACTOR_RUNS = 400 };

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
        const Effort counted = bench_count(path, id, ACTOR_RUNS / actors / actors + 1);
        bench_print(text_printf("%.*s %s: instructions per simulated second",
                                (int)strcspn(name, "/"), name, id),
                    counted.instructions / counted.simulated_seconds, NO_BOUND, 0);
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
    return 0;
}
