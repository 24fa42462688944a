#include "api/pack/compile.h"

#include "api/pack/reader/definitions.h"
#include "api/pack/run.h"

#include <string.h>

static bool check(Reader *reader)
{
    const bool sound = reader_guard(reader, definitions_read) && reader->errors == 0;
    reader_free(reader);
    return sound;
}

bool pack_check(const json_t *pack, const Library *library, Problems *problems)
{
    const bool keys_are_sound = library_check_keys(pack, "", problems);
    Reader reader = {.pack = pack, .library = library, .problems = problems};
    return check(&reader) && keys_are_sound;
}

static void leave_out_kind_and_id(void *context, Pointer *pointer)
{
    (void)context;
    const char *path = pointer->text;
    for (int step = 0; step < 2 && *path; step++)
        path += 1 + strcspn(path + 1, "/");
    pointer->length = strlen(path);
    memmove(pointer->text, path, pointer->length + 1);
}

bool pack_check_definition(Kind kind, const char *id, const json_t *definition,
                           const Library *library, Problems *problems)
{
    json_t *pack = id_fault(id) ? NULL : json_pack("{s{sO}}", pack_kinds[kind].key, id, definition);
    if (!pack) {
        problems_add(problems, SEVERITY_ERROR, "", "%s",
                     id_fault(id) ? id_fault(id) : "out of memory");
        return false;
    }
    Reader reader = {
        .pack = pack, .library = library, .problems = problems, .relocate = leave_out_kind_and_id};
    const bool sound = check(&reader);
    json_decref(pack);
    return sound;
}

Pack *pack_compile(const json_t *pack, const char *scenario, const Allocator *allocator,
                   Problems *problems)
{
    if (!library_check_keys(pack, "", problems))
        return NULL;
    Reader reader = {
        .pack = pack, .scenario = scenario, .scenario_at = "/scenarios", .problems = problems};
    if (allocator)
        reader.lasting.allocator = reader.scratch.allocator = *allocator;
    Pack *compiled = run_find_scenario(&reader) ? run_compile(&reader) : NULL;
    reader_free(&reader);
    return compiled;
}

static void read_input(Reader *reader)
{
    reader->output = &reader->scratch;
    reader->scope.fps = reader->scope.tick_rate = reader->live->tick_rate;
    record_read(reader, &live_input_record, node_root(reader, reader->pack), reader->context);
}

bool pack_read_input(const Pack *pack, const json_t *value, Input *input, Problems *problems)
{
    *input = (Input){0};
    Reader reader = {
        .pack = value ? value : json_null(), .live = pack, .problems = problems, .context = input};
    const bool sound = reader_guard(&reader, read_input) && reader.errors == 0;
    reader_free(&reader);
    return sound;
}
