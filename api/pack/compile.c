#include "api/pack/compile.h"

#include "api/document/source_map.h"
#include "api/pack/records/common.h"
#include "api/pack/run.h"

static bool read_with(PackReader *pack, void (*work)(Reader *reader))
{
    const bool sound = reader_guard(&pack->reader, work) && pack->reader.errors == 0;
    pack_reader_free(pack);
    return sound;
}

bool pack_check(const json_t *pack, const Library *library, Problems *problems)
{
    const bool keys_are_sound = library_check_keys(pack, "", problems);
    PackReader reader = pack_reader_for(pack, library, problems);
    return read_with(&reader, pack_read) && keys_are_sound;
}

bool pack_check_definition(Kind kind, const char *id, const json_t *definition,
                           const Library *library, Problems *problems)
{
    json_auto_t *pack =
        id_fault(id) ? NULL : json_pack("{s{sO}}", pack_kinds[kind].key, id, definition);
    if (!pack) {
        problems_add(problems, SEVERITY_ERROR, "", "%s",
                     id_fault(id) ? id_fault(id) : "out of memory");
        return false;
    }
    SourceMap sources;
    source_map_open(&sources, problems);
    const Pointer place = definition_place(kind, id);
    source_map_copied(&sources, place.text, "");
    const bool sound = pack_check(pack, library, problems);
    source_map_close(&sources);
    return sound;
}

json_t *pack_skill_layout(const json_t *skill, const Library *library, Problems *problems)
{
    Problems ignored = {.errors_only = true};
    json_auto_t *pack = json_pack("{s{sO}}", pack_kinds[KIND_SKILLS].key, "draft", skill);
    PackReader reader = pack_reader_for(pack, library, &ignored);
    reader.layout = json_object();
    read_with(&reader, definitions_read);
    problems_free(&ignored);
    if (json_is_object(skill) && !reader.reader.gave_up)
        return reader.layout;
    problems_add(problems, SEVERITY_ERROR, "", "%s",
                 json_is_object(skill) ? "the skill is too large to read"
                                       : "a skill is an object, in { }");
    json_decref(reader.layout);
    return NULL;
}

Pack *pack_compile(const json_t *pack, const char *scenario, const Allocator *allocator,
                   Problems *problems)
{
    if (!library_check_keys(pack, "", problems))
        return NULL;
    PackReader compiler = pack_reader_for(pack, NULL, problems);
    Reader *reader = &compiler.reader;
    compiler.scenario = scenario;
    compiler.scenario_at = "/scenarios";
    if (allocator)
        reader->lasting.allocator = reader->scratch.allocator = *allocator;
    Pack *compiled = run_find_scenario(reader) ? run_compile(reader) : NULL;
    pack_reader_free(&compiler);
    return compiled;
}

static void read_input(Reader *reader)
{
    PackScope *scope = scope_change(reader);
    scope->fps = scope->tick_rate = pack_reader(reader)->live->tick_rate;
    record_read(reader, &live_input_record, node_root(reader, pack_reader(reader)->document),
                reader->context);
}

bool pack_read_input(const Pack *pack, const json_t *value, Input *input, Problems *problems)
{
    *input = (Input){0};
    PackReader reader = pack_reader_for(value ? value : json_null(), NULL, problems);
    reader.live = pack;
    reader.reader.context = input;
    return read_with(&reader, read_input);
}
