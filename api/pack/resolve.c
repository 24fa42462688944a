/* A run request as a self-contained pack document. */
#include "api/document/members.h"
#include "api/pack/compile.h"
#include "api/pack/expand.h"

typedef struct Resolution {
    Expansion expansion;
    PackReader compiler;
    json_t *used; /* The definitions that the run reaches, as a pack document. */
} Resolution;

static void gather_used(Reader *reader)
{
    Resolution *resolution = (Resolution *)reader;
    const Definitions reached = resolution->compiler.reached;
    reader_put(reader, &resolution->used, "format", json_integer(PACK_FORMAT));
    for (int32_t i = 0; i < reached.count; i++)
        pack_put_definition(reader, resolution->used, reached.items[i]->kind, reached.items[i]->id,
                            json_incref((json_t *)reached.items[i]->value));
    overrides_check(&resolution->expansion, &resolution->compiler.reader, resolution->used);
}

/* A mistake in the request's pack is an error even where the run does not reach it. */
static bool check_unused(const Resolution *resolution, const Library *library, Problems *problems)
{
    const json_t *own = json_object_get(resolution->expansion.request, "pack");
    bool any = false;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_MEMBER (id, value, json_object_get(own, pack_kinds[kind].key))
            any = any || !pack_definition(resolution->used, kind, id);
    const bool errors_only = problems->errors_only;
    problems->errors_only = true;
    const bool sound = !any || pack_check(resolution->expansion.document, library, problems);
    problems->errors_only = errors_only;
    return sound;
}

json_t *pack_resolve(const json_t *request, const Library *library, Pack **compiled,
                     Problems *problems)
{
    return pack_resolve_with(request, library, &(Allocator){0}, compiled, problems);
}

json_t *pack_resolve_with(const json_t *request, const Library *library, const Allocator *allocator,
                          Pack **compiled, Problems *problems)
{
    Resolution resolution = {0};
    Expansion *expansion = &resolution.expansion;
    Reader *expander = &expansion->pack.reader, *compiler = &resolution.compiler.reader;
    Pack *pack = NULL;
    bool sound = expansion_run(expansion, request, library, problems);
    if (sound) {
        resolution.compiler = pack_reader_for(expansion->document, library, problems);
        resolution.compiler.scenario = expansion->pack.scenario;
        compiler->lasting.allocator = compiler->scratch.allocator = *allocator;
        pack = run_compile(compiler);
        sound = !compiler->gave_up && reader_guard(expander, gather_used) &&
                check_unused(&resolution, library, problems) && pack && expander->errors == 0;
    }
    pack_reader_free(&resolution.compiler);
    expansion_free(expansion);
    if (compiled)
        *compiled = sound ? pack : NULL;
    if (!sound || !compiled)
        pack_free(pack);
    if (!sound)
        json_decref(resolution.used);
    return sound ? resolution.used : NULL;
}

json_t *resolved_scenario(const json_t *document)
{
    return json_object_iter_value(json_object_iter(json_object_get(document, "scenarios")));
}

const char *resolved_scenario_id(const json_t *document)
{
    return json_object_iter_key(json_object_iter(json_object_get(document, "scenarios")));
}
