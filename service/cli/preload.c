#include "service/cli/preload.h"

#include "api/document/members.h"
#include "api/pack/compile.h"
#include "service/assets.h"
#include "service/cli/breakage.h"
#include "service/cli/cli.h"
#include "service/cli/merge.h"
#include "service/cli/paths.h"
#include "service/store/definitions.h"

#include <stdlib.h>

/* The definitions that the packs use and lack, and that the library has. */
typedef struct MissingDefinitions {
    Transaction *transaction;
    json_t *stored; /* Maps a name such as `buff "dazed"` to whether it is an example. */
} MissingDefinitions;

/* This library finds nothing, so pack_check warns at each place that needs the definition. */
static json_t *note_missing(void *context, Kind kind, const char *id)
{
    const MissingDefinitions *missing = context;
    if (!definitions_revision(missing->transaction, kind, id))
        return NULL;
    json_auto_t *name = json_sprintf("%s \"%s\"", pack_kinds[kind].noun, id);
    const Standing standing = preloaded_standing(missing->transaction, kind, id, NULL);
    json_object_set_new(missing->stored, json_string_value(name),
                        json_boolean(standing.is_example && standing.is_untouched));
    return NULL;
}

/* Prints each missing definition that the library supplies. Gives false if one is an example, since
 * nobody chose to use that. */
static bool check_missing(Transaction *transaction, const char *folder, const Packs *packs)
{
    MissingDefinitions missing = {transaction, json_object()};
    Problems problems = {0};
    pack_check(packs->merged, &(Library){.find = note_missing, .context = &missing}, &problems);
    packs_print_problems(packs, &problems, SEVERITY_WARNING, stderr);
    bool sound = true;
    FOR_EACH_MEMBER (name, is_example, missing.stored) {
        if (json_is_true(is_example)) {
            cli_fail("the packs lack the %s, and fights would use the example of that id in %s; "
                     "define it in a pack, or give another --data",
                     name, folder);
            sound = false;
        } else {
            fprintf(stderr,
                    "spar: warning: the packs lack the %s, so fights use the one stored in %s\n",
                    name, folder);
        }
    }
    problems_free(&problems);
    json_decref(missing.stored);
    return sound;
}

static void add_file(json_t *sources, const SourceFile *file)
{
    char *path = path_absolute(file->path);
    json_object_set_nocheck(sources, path, file->document);
    free(path);
}

static json_t *real_paths_of(Arguments paths)
{
    json_t *named = json_object();
    for (int i = 0; i < paths.count; i++) {
        char *path = path_absolute(paths.items[i]);
        char *real = packs_is_folder(path) ? realpath(path, NULL) : path_real_file(path);
        if (real)
            json_object_set_nocheck(named, real, json_true());
        free(real);
        free(path);
    }
    return named;
}

static json_t *merged_examples(void)
{
    json_auto_t *examples = examples_load();
    json_t *merged = json_object();
    Problems ignored = {0};
    FOR_EACH_ITEM (i, pack, examples)
        library_merge(merged, pack, &ignored);
    problems_free(&ignored);
    return merged;
}

/* Only a library that began with the examples follows them. */
static json_t *sources_of(Transaction *transaction, const Preload *preload, bool is_new)
{
    json_t *sources = json_object();
    for (int i = 0; i < preload->packs->count; i++)
        add_file(sources, &preload->packs->files[i]);
    if (preload->packs->count == 0 && preload->examples) {
        json_auto_t *noted = preloaded_by_source(transaction);
        if (is_new || json_object_get(noted, SOURCE_EXAMPLES))
            json_object_set_new(sources, SOURCE_EXAMPLES, merged_examples());
    }
    return sources;
}

bool preload_library(Store *store, const char *folder, const Preload *preload)
{
    Transaction *transaction = store_write(store, SURVIVES_POWER_CUT);
    const bool is_new = store_first_time(transaction, "started");
    json_auto_t *sources = sources_of(transaction, preload, is_new);
    json_auto_t *named = real_paths_of(preload->paths);
    json_auto_t *preferred = json_object(), *changed = json_object();
    Buffer notes = {0};
    LibraryMerge merge = {transaction, sources, named, preferred, changed, buffer_open(&notes)};
    const char *unknown = merge_prefer(&merge, preload->preferred);
    if (unknown)
        cli_fail("--prefer-files takes \"all\", or definitions of the packs such as skills/slash, "
                 "not \"%s\"",
                 unknown);
    else
        merge_into_library(&merge);
    fclose(merge.notes);

    bool stocked = !unknown && check_missing(transaction, folder, preload->packs);
    if (stocked) {
        const StoreStatus status = store_commit(transaction);
        stocked = status == STORE_OK;
        if (!stocked)
            cli_fail("cannot write to the data folder %s: %s", folder, store_status_text(status));
    } else {
        store_roll_back(transaction);
    }
    if (stocked && notes.bytes)
        fputs(notes.bytes, stderr);
    buffer_free(&notes);
    const json_t *examples = json_object_get(sources, SOURCE_EXAMPLES);
    if (stocked && !is_new)
        breakage_report(store, changed, examples ? examples : preload->packs->merged);
    return stocked;
}
