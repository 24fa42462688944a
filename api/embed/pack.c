#include "api/document/document.h"
#include "api/document/pointer.h"
#include "api/embed/embed.h"
#include "api/pack/compile.h"
#include "core/base/hash.h"

#include <string.h>
#include <time.h>

#define OVERRIDES "/overrides"

static void report(const SparLoadOptions *options, const char *message, const char *pointer,
                   Location location, bool is_error)
{
    const SparProblem problem = {message, pointer, location.line, location.column, is_error};
    if (options->report)
        options->report(options->context, &problem);
}

static void report_all(const SparLoadOptions *options, const char *text, size_t length,
                       const Problems *problems)
{
    const char *overrides = options->overrides ? options->overrides : "";
    DocumentMap *pack_map = document_map(text, length, DOCUMENT_ANY);
    DocumentMap *overrides_map = document_map(overrides, strlen(overrides), DOCUMENT_ANY);
    for (int i = 0; options->report && i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        const char *below = options->overrides ? pointer_below(problem->pointer, OVERRIDES) : NULL;
        const Location location =
            document_locate(below ? overrides_map : pack_map, below ? below : problem->pointer,
                            problem->at_key, problem->column);
        report(options, problem->detail, problem->pointer, location,
               problem->severity == SEVERITY_ERROR);
    }
    document_map_free(overrides_map);
    document_map_free(pack_map);
}

static json_t *parse(const SparLoadOptions *options, const char *text, size_t length,
                     const char *pointer)
{
    SyntaxError error;
    json_t *document = document_parse(text, length, DOCUMENT_ANY, &error);
    if (!document)
        report(options, error.message, pointer, error.location, true);
    return document;
}

static int add_to_fingerprint(const char *text, size_t length, void *fingerprint)
{
    for (size_t i = 0; i < length; i++)
        *(uint64_t *)fingerprint = hash_add(*(uint64_t *)fingerprint, (unsigned char)text[i]);
    return 0;
}

static Pack *compile(const json_t *document, const SparLoadOptions *options, uint64_t *fingerprint,
                     Problems *problems)
{
    const char *text = options->overrides ? options->overrides : "{}";
    json_t *overrides = parse(options, text, strlen(text), OVERRIDES);
    json_auto_t *request =
        json_pack("{ss* so}", "scenario", options->scenario, "overrides", overrides);
    if (!overrides || !library_check_keys(document, "", problems))
        return NULL;
    const Allocator allocator = {options->allocate, options->release, options->context};
    const Library library = library_of(document);
    Pack *pack;
    json_auto_t *resolved = pack_resolve_with(request, &library, &allocator, &pack, problems);
    /* No fight depends on notes, so editing them keeps a game's exports valid. */
    pack_remove_notes(resolved);
    *fingerprint = hash_text(0, SPAR_VERSION);
    json_dump_callback(resolved, add_to_fingerprint, fingerprint, JSON_COMPACT | JSON_SORT_KEYS);
    return pack;
}

/* Two packs that are loaded differ in their address, and two at one address in their time. */
static uint64_t stamp_for(const Pack *pack)
{
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return hash_add(hash_add(hash_scramble((uintptr_t)pack), (uint64_t)now.tv_sec),
                    (uint64_t)now.tv_nsec);
}

static SparPack *make_handle(Pack *core, uint64_t fingerprint, Problems *problems)
{
    SparPack *pack = REGION_NEW(&core->region, SparPack, 1);
    if (!pack) {
        problems_add(problems, SEVERITY_ERROR, "", "%s", spar_status_text(SPAR_OUT_OF_MEMORY));
        pack_free(core);
        return NULL;
    }
    *pack = (SparPack){core, stamp_for(core), fingerprint};
    return pack;
}

static bool has_later_options(const SparLoadOptions *options, size_t size)
{
    for (size_t i = sizeof *options; i < size; i++)
        if (((const char *)options)[i])
            return true;
    return false;
}

SparPack *spar_pack_load(const char *text, size_t length, const SparLoadOptions *options,
                         size_t options_size)
{
    SparLoadOptions known = {0};
    if (options)
        embed_copy(&known, sizeof known, options, options_size);
    if (options && has_later_options(options, options_size)) {
        report(&known, "an option is set that needs a later release than " SPAR_VERSION, "",
               (Location){1, 1}, true);
        return NULL;
    }
    json_auto_t *document = parse(&known, text, text ? length : 0, "");
    if (!document)
        return NULL;
    Problems problems = {0};
    uint64_t fingerprint;
    Pack *core = compile(document, &known, &fingerprint, &problems);
    SparPack *pack = core ? make_handle(core, fingerprint, &problems) : NULL;
    report_all(&known, text, length, &problems);
    problems_free(&problems);
    return pack;
}

void spar_pack_free(SparPack *pack)
{
    if (pack)
        pack_free(pack->core);
}

int32_t spar_pack_tick_rate(const SparPack *pack)
{
    return pack->core->tick_rate;
}

uint64_t spar_pack_seed(const SparPack *pack)
{
    return pack->core->match->seed;
}

int32_t spar_pack_find_actor(const SparPack *pack, const char *id)
{
    for (int32_t i = 0; id && i < pack->core->match->actors.count; i++)
        if (strcmp(pack->core->match->actors.items[i].id, id) == 0)
            return i;
    return SPAR_NO_ACTOR;
}
