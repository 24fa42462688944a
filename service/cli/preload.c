#include "service/cli/preload.h"

#include "api/document/members.h"
#include "api/pack/compile.h"
#include "service/assets.h"
#include "service/cli/cli.h"
#include "service/store/definitions.h"

static void put_examples(Transaction *transaction)
{
    json_auto_t *examples = examples_load();
    for (size_t i = 0; i < json_array_size(examples); i++)
        json_decref(definitions_put_pack(transaction, json_array_get(examples, i)));
    definitions_mark_as_examples(transaction);
}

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
    json_object_set_new(missing->stored, json_string_value(name),
                        json_boolean(definitions_is_example(missing->transaction, kind, id)));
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

bool preload_library(Store *store, const char *folder, const Packs *packs, bool examples)
{
    Transaction *transaction = store_write(store, SURVIVES_POWER_CUT);
    const bool sound = check_missing(transaction, folder, packs);
    if (sound) {
        if (store_first_time(transaction, "started") && examples && packs->count == 0)
            put_examples(transaction);
        json_decref(definitions_put_pack(transaction, packs->merged));
    }
    if (store_commit(transaction) == STORE_OK)
        return sound;
    cli_fail("cannot write to the data folder %s", folder);
    return false;
}
