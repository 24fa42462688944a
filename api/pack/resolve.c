/* A run request as a self-contained pack document. */
#include "api/pack/compile.h"
#include "api/pack/document.h"
#include "api/pack/reader/definitions.h"
#include "api/pack/reader/names.h"
#include "api/pack/reader/run.h"
#include "api/pack/records/scenario.h"

#include <stdlib.h>
#include <string.h>

typedef struct Override {
    const Node *node; /* In the request. */
    Kind kind;
    const char *id;
    const char *target;  /* As a pointer into the pack. */
    const char *created; /* The first value on the way that was not there, or null. */
    const char *new_attribute;
} Override;

typedef struct Resolution {
    const json_t *request, *own_pack;
    bool is_inline;
    json_t *overlay; /* The request's pack and scenario, and the definitions that it changes. */
    json_t *document;
    Reader preparer; /* Reports on the request itself. */
    Reader compiler;
    LIST(Override) overrides;
} Resolution;

static void put_definition(Reader *reader, json_t *pack, Kind kind, const char *id, json_t *value)
{
    json_t *definitions = json_object_get(pack, kind_names[kind]);
    if (!definitions)
        reader_put(reader, &pack, kind_names[kind], definitions = json_object());
    reader_put(reader, &definitions, id, value);
}

static const json_t *find_in(const json_t *pack, Kind kind, const char *id)
{
    return json_object_get(json_object_get(pack, kind_names[kind]), id);
}

/* A copy in the overlay, made once. Null where there is no such definition. */
static json_t *changeable(Resolution *resolution, Kind kind, const char *id)
{
    Reader *reader = &resolution->preparer;
    const json_t *original = definition_value(reader, kind, id);
    const json_t *current = find_in(resolution->overlay, kind, id);
    if (!original || (current && current != original))
        return (json_t *)current;
    json_t *copy = json_deep_copy(original);
    put_definition(reader, resolution->overlay, kind, id, copy);
    return copy;
}

/* Finds the definition that an override leads into, and gives the rest of its pointer. */
static const char *aim_override(Reader *reader, Override *override)
{
    const char *path = override->node->key;
    char step[POINTER_BYTES_MAX] = "";
    const bool starts = pointer_take_step(&path, step);
    override->kind = kind_named(step);
    if (starts && strcmp(step, "scenario") == 0) {
        override->kind = KIND_SCENARIOS;
        override->id = reader->scenario;
        return path;
    }
    if (override->kind == KIND_COUNT || !pointer_take_step(&path, step)) {
        const Suggestion near = names_nearest((Names){(const char **)kind_names, KIND_COUNT}, step);
        at_key(FAIL(reader, override->node,
                    "an override's pointer starts with a kind and an id, as in "
                    "/skills/slash/startup, or with /scenario%s",
                    override->kind == KIND_COUNT ? did_you_mean(reader, &near, "") : ""));
        return NULL;
    }
    override->id = reader_keep_text(reader, step);
    if (!id_fault(step) && definition_value(reader, override->kind, step))
        return path;
    const Suggestion near = definitions_nearest(reader, override->node, override->kind, step);
    at_key(FAIL(reader, override->node, "this leads nowhere: \"%s\" has no \"%.200s\"%s",
                kind_names[override->kind], step, did_you_mean(reader, &near, "")));
    return NULL;
}

static void refuse_step(Reader *reader, const Override *override, const json_t *holder,
                        const char *at)
{
    if (json_is_array(holder))
        at_key(FAIL(reader, override->node,
                    "this leads nowhere: %s is a list of %zu, counted from 0", at,
                    json_array_size(holder)));
    else if (json_is_string(holder))
        at_key(FAIL(reader, override->node,
                    "this leads nowhere: %s is the text \"%.200s\"; if that is an id, start at the "
                    "definition itself",
                    at, json_string_value(holder)));
    else
        at_key(FAIL(reader, override->node, "this leads nowhere: %s has nothing in it", at));
}

/* A null takes a field away, so that it has its default. */
static bool set_in(Reader *reader, json_t *holder, const char *step, const json_t *value)
{
    const long index = pointer_index(step);
    if (json_is_object(holder) && json_is_null(value))
        json_object_del(holder, step);
    else if (json_is_object(holder))
        reader_put(reader, &holder, step, json_deep_copy(value));
    else if (strcmp(step, "-") == 0)
        return json_array_append_new(holder, json_deep_copy(value)) == 0;
    else
        return index >= 0 && json_array_set_new(holder, (size_t)index, json_deep_copy(value)) == 0;
    return true;
}

static void apply_below(Reader *reader, Override *override, json_t *holder, Pointer *at,
                        const char *path)
{
    char step[POINTER_BYTES_MAX];
    bool in_attributes = false;
    while (pointer_take_step(&path, step)) {
        json_t *next = json_is_array(holder) ? json_array_get(holder, (size_t)pointer_index(step))
                                             : json_object_get(holder, step);
        const bool is_new = !next && json_is_object(holder);
        const size_t size = json_array_size(holder);
        if (is_new && *path)
            reader_put(reader, &holder, step, next = json_object());
        /* A null for a field that is not there is left for the reader to refuse. */
        if (is_new && !*path && json_is_null(override->node->value))
            reader_put(reader, &holder, step, json_null());
        else if (*path ? !next : !set_in(reader, holder, step, override->node->value)) {
            refuse_step(reader, override, holder, at->text);
            return;
        }
        if (!next && !is_new)
            pointer_add_index(at, size);
        else
            pointer_add_key(at, step);
        if (is_new && !override->created)
            override->created = reader_keep_text(reader, at->text);
        if (is_new && in_attributes && !*path)
            override->new_attribute = reader_keep_text(reader, step);
        in_attributes = strcmp(step, "attributes") == 0;
        holder = next;
    }
    if (*path)
        at_key(
            FAIL(reader, override->node, "this is not a JSON Pointer: write ~ as ~0 and / as ~1"));
}

static size_t count_steps(const char *path)
{
    size_t steps = 0;
    for (; *path; path++)
        steps += *path == '/';
    return steps;
}

static void apply_override(Resolution *resolution, Override *override)
{
    Reader *reader = &resolution->preparer;
    const char *path = aim_override(reader, override);
    if (!path)
        return;
    if (count_steps(override->node->key) > DOCUMENT_DEPTH_MAX) {
        at_key(FAIL(reader, override->node, "a pointer may have at most %d steps",
                    DOCUMENT_DEPTH_MAX));
        return;
    }
    Pointer at = {0};
    pointer_add_key(&at, kind_names[override->kind]);
    pointer_add_key(&at, override->id);
    json_t *definition = changeable(resolution, override->kind, override->id);
    if (*path)
        apply_below(reader, override, definition, &at, path);
    else
        put_definition(reader, resolution->overlay, override->kind, override->id,
                       json_deep_copy(override->node->value));
    override->target = reader_keep_text(reader, at.text);
}

static int compare_overrides(const void *a, const void *b)
{
    return strcmp(((const Override *)a)->node->key, ((const Override *)b)->node->key);
}

/* By pointer, so that a value is replaced before what lies within it. */
static void apply_overrides(Resolution *resolution, const Node *node)
{
    Reader *reader = &resolution->preparer;
    if (!json_is_object(node->value)) {
        value_refuse(reader, node, "an object that maps JSON Pointers to values");
        return;
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)node->value, key, value) {
        PUSH(reader, Override, resolution->overrides,
             ((Override){.node = node_member(reader, node, key)}));
    }
    if (resolution->overrides.count > 0)
        qsort(resolution->overrides.items, (size_t)resolution->overrides.count, sizeof(Override),
              compare_overrides);
    for (int32_t i = 0; i < resolution->overrides.count; i++)
        apply_override(resolution, &resolution->overrides.items[i]);
}

static void lay_out(Reader *reader)
{
    Resolution *resolution = reader->context;
    const Node *request = node_root(reader, resolution->request);
    const Node *scenario = node_member(reader, request, "scenario");
    reader->output = &reader->scratch;
    if (!json_is_object(request->value))
        value_refuse(reader, request, "an object");
    if (resolution->own_pack &&
        !library_check_keys(resolution->own_pack, "/pack", reader->problems))
        reader->errors++;
    reader->pack = resolution->overlay = reader_hold(reader, json_object());
    if (!resolution->overlay)
        reader_give_up(reader);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *definitions = json_object_get(resolution->own_pack, kind_names[kind]);
        if (json_is_object(definitions))
            reader_put(reader, &resolution->overlay, kind_names[kind], json_copy(definitions));
    }
    resolution->is_inline = scenario && json_is_object(scenario->value);
    if (resolution->is_inline) {
        reader->scenario = INLINE_SCENARIO;
        put_definition(reader, resolution->overlay, KIND_SCENARIOS, INLINE_SCENARIO,
                       json_incref((json_t *)scenario->value));
    } else if (scenario && json_is_string(scenario->value)) {
        reader->scenario = value_name(reader, scenario);
    } else if (scenario) {
        value_refuse(reader, scenario, "an id or an object");
    }
}

static void apply_changes(Reader *reader)
{
    Resolution *resolution = reader->context;
    const Node *request = node_root(reader, resolution->request);
    const Node *overrides = node_member(reader, request, "overrides");
    const Node *seed = node_member(reader, request, "seed");
    if (overrides)
        apply_overrides(resolution, overrides);
    if (seed) {
        uint64_t value = 0;
        seed_read(reader, NULL, seed, &value);
        json_t *scenario = changeable(resolution, KIND_SCENARIOS, reader->scenario);
        if (json_is_object(scenario))
            reader_put(reader, &scenario, "seed", json_integer((json_int_t)value));
    }
    /* The compiler finds it in the overlay, so the library is asked only once. */
    if (!find_in(resolution->overlay, KIND_SCENARIOS, reader->scenario))
        put_definition(
            reader, resolution->overlay, KIND_SCENARIOS, reader->scenario,
            json_incref((json_t *)definition_value(reader, KIND_SCENARIOS, reader->scenario)));
}

/* The last override that made the place in question, and the way on from it. */
static const Override *override_behind(const Resolution *resolution, const char *path,
                                       const char **rest)
{
    for (int32_t i = resolution->overrides.count - 1; i >= 0; i--) {
        const Override *override = &resolution->overrides.items[i];
        *rest = override->target ? pointer_below(path, override->target) : NULL;
        if (*rest)
            return override;
        *rest = "";
        if (override->created && pointer_below(path, override->created) &&
            pointer_below(override->target, path))
            return override;
    }
    return NULL;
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

static void check_override(Resolution *resolution, const Override *override)
{
    Reader *reader = &resolution->preparer;
    const char *name = override->new_attribute;
    bool built_in = false;
    for (int i = 0; name && i < ATTRIBUTE_BUILT_IN_COUNT; i++)
        built_in = built_in || strcmp(built_in_attributes[i].name, name) == 0;
    if (override->target && !find_in(resolution->document, override->kind, override->id)) {
        at_key(FAIL(reader, override->node,
                    "this changes nothing: the scenario \"%s\" does not use the %s \"%s\"",
                    reader->scenario, kind_nouns[override->kind], override->id));
    } else if (name && !built_in && !fact_holds(&resolution->compiler, FACT_READ, name)) {
        const Suggestion near = reader_searches(reader, override->node)
                                    ? fact_nearest(&resolution->compiler, FACT_ATTRIBUTE, name)
                                    : (Suggestion){0};
        at_key(FAIL(reader, override->node,
                    "this changes nothing: nothing in the run reads the attribute \"%s\"%s", name,
                    did_you_mean(reader, &near, "")));
    }
}

static void gather_document(Reader *reader)
{
    Resolution *resolution = reader->context;
    const Definitions reached = resolution->compiler.reached;
    reader_put(reader, &resolution->document, "format", json_integer(PACK_FORMAT));
    for (int32_t i = 0; i < reached.count; i++)
        put_definition(reader, resolution->document, reached.items[i]->kind, reached.items[i]->id,
                       json_incref((json_t *)reached.items[i]->value));
    for (int32_t i = 0; i < resolution->overrides.count; i++)
        check_override(resolution, &resolution->overrides.items[i]);
}

/* A mistake in the request's pack is one even where the run does not reach it. */
static bool check_unreached(Resolution *resolution)
{
    bool any = false;
    const char *id = NULL;
    json_t *value = NULL;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_object_foreach (json_object_get(resolution->own_pack, kind_names[kind]), id, value) {
            any = any || !find_in(resolution->document, kind, id);
        }
    }
    if (!any)
        return true;
    Reader checker = {.pack = resolution->overlay,
                      .library = resolution->compiler.library,
                      .problems = resolution->compiler.problems,
                      .relocate = point_into_request,
                      .context = resolution};
    const bool errors_only = checker.problems->errors_only;
    checker.problems->errors_only = true;
    const bool sound = reader_guard(&checker, definitions_read) && checker.errors == 0;
    checker.problems->errors_only = errors_only;
    reader_free(&checker);
    return sound;
}

json_t *pack_resolve(const json_t *request, const Library *library, Pack **compiled,
                     Problems *problems)
{
    Resolution resolution = {.request = request ? request : json_null(),
                             .own_pack = json_object_get(request, "pack")};
    Reader *preparer = &resolution.preparer, *compiler = &resolution.compiler;
    *preparer = (Reader){.library = library,
                         .scenario_at = "/scenario",
                         .problems = problems,
                         .context = &resolution};
    Pack *pack = NULL;
    bool sound = reader_guard(preparer, lay_out) && preparer->errors == 0 &&
                 run_find_scenario(preparer) && reader_guard(preparer, apply_changes);
    if (sound) {
        *compiler = (Reader){.pack = resolution.overlay,
                             .library = library,
                             .scenario = preparer->scenario,
                             .problems = problems,
                             .relocate = point_into_request,
                             .context = &resolution};
        pack = run_compile(compiler);
        sound = !compiler->gave_up && reader_guard(preparer, gather_document) &&
                check_unreached(&resolution) && pack && preparer->errors == 0;
    }
    reader_free(compiler);
    reader_free(preparer);
    if (compiled)
        *compiled = sound ? pack : NULL;
    if (!sound || !compiled)
        pack_free(pack);
    if (!sound)
        json_decref(resolution.document);
    return sound ? resolution.document : NULL;
}
