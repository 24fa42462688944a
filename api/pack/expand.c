#include "api/pack/expand.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/compile.h"

void pack_put_definition(Reader *reader, json_t *pack, Kind kind, const char *id, json_t *value)
{
    json_t *definitions = json_object_get(pack, pack_kinds[kind].key);
    if (!definitions)
        reader_put(reader, &pack, pack_kinds[kind].key, definitions = json_object());
    reader_put(reader, &definitions, id, value);
}

json_t *expansion_changeable(Expansion *expansion, Kind kind, const char *id)
{
    Reader *reader = &expansion->pack.reader;
    const json_t *written = definition_value(reader, kind, id);
    json_t *current = pack_definition(expansion->document, kind, id);
    if (!written || (current && current != written))
        return current;
    json_t *copy = work_copy(written);
    pack_put_definition(reader, expansion->document, kind, id, copy);
    return copy;
}

static void add_own_pack(Expansion *expansion, const Node *node)
{
    Reader *reader = &expansion->pack.reader;
    if (!library_check_keys(node->value, "/pack", reader->problems))
        reader->errors++;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_MEMBER (id, value, json_object_get(node->value, pack_kinds[kind].key))
            pack_put_definition(reader, expansion->document, kind, id, json_incref(value));
    pack_note_sources(&expansion->sources, node->value, "/pack");
}

static void add_scenario(Expansion *expansion, const Node *node)
{
    Reader *reader = &expansion->pack.reader;
    if (json_is_object(node->value)) {
        expansion->pack.scenario = INLINE_SCENARIO;
        pack_put_definition(reader, expansion->document, KIND_SCENARIOS, INLINE_SCENARIO,
                            json_incref((json_t *)node->value));
        source_map_copied(&expansion->sources, "/scenarios/" INLINE_SCENARIO, "/scenario");
    } else if (json_is_string(node->value)) {
        expansion->pack.scenario = value_name(reader, node);
    } else {
        value_refuse(reader, node, "an id or an object");
    }
}

static void set_seed(Expansion *expansion, const Node *node)
{
    Reader *reader = &expansion->pack.reader;
    uint64_t seed = 0;
    FIELD_SEED.read(reader, NULL, node, &seed);
    json_t *scenario = expansion_changeable(expansion, KIND_SCENARIOS, expansion->pack.scenario);
    if (json_is_object(scenario))
        reader_put(reader, &scenario, "seed", json_integer((json_int_t)seed));
    Pointer place = definition_place(KIND_SCENARIOS, expansion->pack.scenario);
    pointer_add_key(&place, "seed");
    source_map_copied(&expansion->sources, place.text, "/seed");
}

static void add_definitions(Reader *reader)
{
    Expansion *expansion = (Expansion *)reader;
    const Node *request = node_root(reader, expansion->request), *node;
    expansion->pack.document = expansion->document = reader_hold(reader, json_object());
    if (!expansion->document)
        reader_give_up(reader);
    if (!json_is_object(request->value))
        value_refuse(reader, request, "an object");
    if ((node = node_member(reader, request, "pack")))
        add_own_pack(expansion, node);
    if ((node = node_member(reader, request, "scenario")))
        add_scenario(expansion, node);
}

static void apply_changes(Reader *reader)
{
    Expansion *expansion = (Expansion *)reader;
    const Node *request = node_root(reader, expansion->request), *node;
    /* The compiler then finds the scenario in the document, so the library is asked only once. */
    const char *id = expansion->pack.scenario;
    pack_put_definition(reader, expansion->document, KIND_SCENARIOS, id,
                        json_incref((json_t *)definition_value(reader, KIND_SCENARIOS, id)));
    if ((node = node_member(reader, request, "overrides")))
        overrides_apply(expansion, node);
    if ((node = node_member(reader, request, "seed")))
        set_seed(expansion, node);
}

bool expansion_run(Expansion *expansion, const json_t *request, const Library *library,
                   Problems *problems)
{
    *expansion = (Expansion){pack_reader_for(NULL, library, problems),
                             .request = request ? request : json_null()};
    expansion->pack.scenario_at = "/scenario";
    source_map_open(&expansion->sources, problems);
    Reader *reader = &expansion->pack.reader;
    return reader_guard(reader, add_definitions) && reader->errors == 0 &&
           run_find_scenario(reader) && reader_guard(reader, apply_changes);
}

void expansion_free(Expansion *expansion)
{
    source_map_close(&expansion->sources);
    pack_reader_free(&expansion->pack);
}
