/* A run request as a self-contained pack document. */
#include "api/pack/compile.h"
#include "api/pack/reader/definitions.h"
#include "api/pack/records/scenario.h"
#include "api/pack/resolution.h"
#include "api/pack/run.h"

void pack_put_definition(Reader *reader, json_t *pack, Kind kind, const char *id, json_t *value)
{
    json_t *definitions = json_object_get(pack, pack_kinds[kind].key);
    if (!definitions)
        reader_put(reader, &pack, pack_kinds[kind].key, definitions = json_object());
    reader_put(reader, &definitions, id, value);
}

json_t *resolution_changeable(Resolution *resolution, Kind kind, const char *id)
{
    Reader *reader = &resolution->preparer.reader;
    const json_t *original = definition_value(reader, kind, id);
    const json_t *current = pack_definition(resolution->overlay, kind, id);
    if (!original || (current && current != original))
        return (json_t *)current;
    json_t *copy = json_deep_copy(original);
    pack_put_definition(reader, resolution->overlay, kind, id, copy);
    return copy;
}

static void lay_out(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    Resolution *resolution = reader->context;
    const Node *request = node_root(reader, resolution->request);
    const Node *scenario = node_member(reader, request, "scenario");
    if (!json_is_object(request->value))
        value_refuse(reader, request, "an object");
    if (resolution->own_pack &&
        !library_check_keys(resolution->own_pack, "/pack", reader->problems))
        reader->errors++;
    pack->document = resolution->overlay = reader_hold(reader, json_object());
    if (!resolution->overlay)
        reader_give_up(reader);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *definitions = json_object_get(resolution->own_pack, pack_kinds[kind].key);
        if (json_is_object(definitions))
            reader_put(reader, &resolution->overlay, pack_kinds[kind].key, json_copy(definitions));
    }
    resolution->is_inline = scenario && json_is_object(scenario->value);
    if (resolution->is_inline) {
        pack->scenario = INLINE_SCENARIO;
        pack_put_definition(reader, resolution->overlay, KIND_SCENARIOS, INLINE_SCENARIO,
                            json_incref((json_t *)scenario->value));
    } else if (scenario && json_is_string(scenario->value)) {
        pack->scenario = value_name(reader, scenario);
    } else if (scenario) {
        value_refuse(reader, scenario, "an id or an object");
    }
}

static void apply_changes(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    Resolution *resolution = reader->context;
    const Node *request = node_root(reader, resolution->request);
    const Node *overrides = node_member(reader, request, "overrides");
    const Node *seed = node_member(reader, request, "seed");
    if (overrides)
        overrides_apply(resolution, overrides);
    if (seed) {
        uint64_t value = 0;
        FIELD_SEED.read(reader, NULL, seed, &value);
        json_t *scenario = resolution_changeable(resolution, KIND_SCENARIOS, pack->scenario);
        if (json_is_object(scenario))
            reader_put(reader, &scenario, "seed", json_integer((json_int_t)value));
    }
    /* The compiler finds it in the overlay, so the library is asked only once. */
    if (!pack_definition(resolution->overlay, KIND_SCENARIOS, pack->scenario))
        pack_put_definition(
            reader, resolution->overlay, KIND_SCENARIOS, pack->scenario,
            json_incref((json_t *)definition_value(reader, KIND_SCENARIOS, pack->scenario)));
}

static void point_into_request(void *context, Pointer *pointer)
{
    const Resolution *resolution = context;
    const Pointer in_pack = *pointer;
    const char *rest = NULL, *path = in_pack.text;
    const Override *override = override_behind(resolution, in_pack.text, &rest);
    char kind[POINTER_BYTES_MAX] = "", id[POINTER_BYTES_MAX] = "";
    const bool named = pointer_take_step(&path, kind) && pointer_take_step(&path, id);
    *pointer = (Pointer){0};
    if (override) {
        pointer_add_key(pointer, "overrides");
        pointer_add_key(pointer, override->node->key);
    } else if (resolution->is_inline &&
               (rest = pointer_below(in_pack.text, "/scenarios/" INLINE_SCENARIO))) {
        pointer_add_key(pointer, "scenario");
    } else {
        if (named && json_object_get(json_object_get(resolution->own_pack, kind), id))
            pointer_add_key(pointer, "pack");
        rest = in_pack.text;
    }
    pointer_add_path(pointer, rest);
}

static void gather_document(Reader *reader)
{
    Resolution *resolution = reader->context;
    const Definitions reached = resolution->compiler.reached;
    reader_put(reader, &resolution->document, "format", json_integer(PACK_FORMAT));
    for (int32_t i = 0; i < reached.count; i++)
        pack_put_definition(reader, resolution->document, reached.items[i]->kind,
                            reached.items[i]->id, json_incref((json_t *)reached.items[i]->value));
    overrides_check(resolution);
}

/* A mistake in the request's pack is one even where the run does not reach it. */
static bool check_unreached(Resolution *resolution)
{
    bool any = false;
    const char *id = NULL;
    json_t *value = NULL;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_object_foreach (json_object_get(resolution->own_pack, pack_kinds[kind].key), id,
                             value) {
            any = any || !pack_definition(resolution->document, kind, id);
        }
    }
    if (!any)
        return true;
    Problems *problems = resolution->compiler.reader.problems;
    PackReader checker =
        pack_reader_for(resolution->overlay, resolution->compiler.library, problems);
    checker.reader.relocate = point_into_request;
    checker.reader.context = resolution;
    const bool errors_only = problems->errors_only;
    problems->errors_only = true;
    const bool sound = reader_guard(&checker.reader, pack_read) && checker.reader.errors == 0;
    problems->errors_only = errors_only;
    pack_reader_free(&checker);
    return sound;
}

json_t *pack_resolve(const json_t *request, const Library *library, Pack **compiled,
                     Problems *problems)
{
    Resolution resolution = {.request = request ? request : json_null(),
                             .own_pack = json_object_get(request, "pack")};
    Reader *preparer = &resolution.preparer.reader, *compiler = &resolution.compiler.reader;
    resolution.preparer = pack_reader_for(NULL, library, problems);
    resolution.preparer.scenario_at = "/scenario";
    preparer->context = &resolution;
    Pack *pack = NULL;
    bool sound = reader_guard(preparer, lay_out) && preparer->errors == 0 &&
                 run_find_scenario(preparer) && reader_guard(preparer, apply_changes);
    if (sound) {
        resolution.compiler = pack_reader_for(resolution.overlay, library, problems);
        resolution.compiler.scenario = resolution.preparer.scenario;
        compiler->relocate = point_into_request;
        compiler->context = &resolution;
        pack = run_compile(compiler);
        sound = !compiler->gave_up && reader_guard(preparer, gather_document) &&
                check_unreached(&resolution) && pack && preparer->errors == 0;
    }
    pack_reader_free(&resolution.compiler);
    pack_reader_free(&resolution.preparer);
    if (compiled)
        *compiled = sound ? pack : NULL;
    if (!sound || !compiled)
        pack_free(pack);
    if (!sound)
        json_decref(resolution.document);
    return sound ? resolution.document : NULL;
}
