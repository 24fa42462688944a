#include "api/embed/embed.h"
#include "api/pack/compile.h"
#include "api/pack/document.h"

#include <string.h>

void embed_copy(void *to, size_t to_size, const void *from, size_t from_size)
{
    memset(to, 0, to_size);
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

int32_t embed_find_name(Names names, const char *name)
{
    for (int32_t i = 0; name && i < names.count; i++)
        if (strcmp(names.items[i], name) == 0)
            return i;
    return NONE;
}

static void report(const SparLoadOptions *options, const char *message, const char *pointer,
                   Location location, bool is_error)
{
    const SparProblem problem = {message, pointer, location.line, location.column, is_error};
    if (options->report)
        options->report(options->context, &problem);
}

SparPack *spar_pack_load(const char *text, size_t length, const SparLoadOptions *options,
                         size_t options_size)
{
    SparLoadOptions known = {0};
    if (options)
        embed_copy(&known, sizeof known, options, options_size);
    SyntaxError error;
    json_t *document = document_parse(text, text ? length : 0, DOCUMENT_ANY, &error);
    if (!document) {
        report(&known, error.message, "", error.location, true);
        return NULL;
    }
    const Allocator allocator = {known.allocate, known.release, known.context};
    Problems problems = {0};
    Pack *pack = pack_compile(document, known.scenario, &allocator, &problems);
    json_decref(document);

    DocumentMap *map = known.report ? document_map(text, length, DOCUMENT_ANY) : NULL;
    for (int i = 0; i < problems.count; i++) {
        const Problem *problem = &problems.items[i];
        report(&known, problem->detail, problem->pointer,
               document_locate(map, problem->pointer, problem->at_key, problem->column),
               problem->severity == SEVERITY_ERROR);
    }
    document_map_free(map);
    problems_free(&problems);
    return (SparPack *)pack;
}

void spar_pack_free(SparPack *pack)
{
    pack_free((Pack *)pack);
}

int32_t spar_pack_tick_rate(const SparPack *pack)
{
    return embed_pack(pack)->tick_rate;
}

int32_t spar_pack_find_actor(const SparPack *pack, const char *id)
{
    for (int32_t i = 0; id && i < embed_pack(pack)->actors.count; i++)
        if (strcmp(embed_pack(pack)->actors.items[i].id, id) == 0)
            return i;
    return SPAR_NO_ACTOR;
}
