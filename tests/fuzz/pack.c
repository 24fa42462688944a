/* Reads any bytes as a pack, and runs the start of each scenario that compiles. */
#include "api/pack/compile.h"
#include "api/pack/document.h"
#include "api/report/report.h"

#include <stdlib.h>

enum { TICKS_MAX = 240, SCENARIOS_MAX = 2 };

static void run(const Pack *pack)
{
    World *watched = world_create(pack, WORLD_WATCHED), *skipping = world_create(pack, 0);
    if (watched && skipping) {
        while (!world_over(watched) && world_ticks(watched) < TICKS_MAX) {
            world_step(watched);
            if (world_ticks(watched) % 32 == 1)
                json_decref(report_tick(watched));
        }
        world_run(skipping, TICKS_MAX);
        if (world_result(watched).hash != world_result(skipping).hash)
            abort();
    }
    world_free(watched);
    world_free(skipping);
}

/* A scenario's `meta` serves as overrides. What resolves must compile by itself. */
static void resolve(const json_t *document, const char *id, const json_t *scenario,
                    Problems *problems)
{
    const Library library = library_of(document);
    json_t *request =
        json_pack("{sssO*}", "scenario", id, "overrides", json_object_get(scenario, "meta"));
    json_t *resolved = pack_resolve(request, &library, NULL, problems);
    Pack *pack = resolved ? pack_compile(resolved, NULL, NULL, problems) : NULL;
    if (resolved && !pack)
        abort();
    if (pack)
        run(pack);
    pack_free(pack);
    json_decref(resolved);
    json_decref(request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SyntaxError error;
    json_t *document = document_parse((const char *)data, size, DOCUMENT_ANY, &error);
    if (!document)
        return 0;
    Problems problems = {0};
    pack_check(document, NULL, &problems);
    int scenarios = 0;
    const char *id = NULL;
    json_t *scenario = NULL;
    json_object_foreach (json_object_get(document, "scenarios"), id, scenario)
        if (scenarios++ < SCENARIOS_MAX)
            resolve(document, id, scenario, &problems);

    DocumentMap *map = document_map((const char *)data, size, DOCUMENT_ANY);
    for (const Problem *at = problems.items; at && at < problems.items + problems.count; at++)
        document_locate(map, at->pointer, at->at_key, at->column);
    document_map_free(map);
    json_decref(problems_json(&problems, SEVERITY_ERROR));
    problems_free(&problems);
    json_decref(document);
    return 0;
}
