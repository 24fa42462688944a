#include "service/cli/breakage.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/pack/compile.h"
#include "api/pack/definition_set.h"
#include "service/base/budget.h"
#include "service/base/process.h"
#include "service/cli/cli.h"
#include "service/store/definitions.h"
#include "service/store/preloaded.h"

typedef struct MergedLibrary {
    Transaction *transaction;
    Library library;
    const json_t *offered;
} MergedLibrary;

static json_t *find_definition(const MergedLibrary *merged, DefinitionKey key)
{
    return merged->library.find(merged->library.context, key.kind, key.id);
}

/* A check only warns of a reference that leads nowhere, but every run that needs it fails. */
static json_t *find_deleted_reference(const MergedLibrary *merged, Kind user,
                                      const json_t *definition)
{
    json_auto_t *named = references_of(user, definition, USE_BRINGS);
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        FOR_EACH_MEMBER (id, unused, json_object_get(named, pack_kinds[kind].key))
            if (!definitions_revision(merged->transaction, kind, id) &&
                preloaded_standing(merged->transaction, kind, id, NULL).was_stored)
                return json_sprintf("it needs the %s \"%s\", which is deleted",
                                    pack_kinds[kind].noun, id);
    return NULL;
}

/* Gives a new text that says why a definition cannot be used, or null. */
static json_t *find_fault(const MergedLibrary *merged, DefinitionKey key)
{
    json_auto_t *definition = find_definition(merged, key);
    if (!definition)
        return NULL;
    Problems problems = {.errors_only = true};
    if (key.kind == KIND_SCENARIOS) {
        json_auto_t *request = json_pack("{ss}", "scenario", key.id);
        json_decref(pack_resolve(request, &merged->library, NULL, &problems));
    } else {
        json_auto_t *pack = json_pack("{s{sO}}", pack_kinds[key.kind].key, key.id, definition);
        pack_check(pack, &merged->library, &problems);
    }
    json_t *fault = problems.errors ? problems_first_error(&problems)
                                    : find_deleted_reference(merged, key.kind, definition);
    problems_free(&problems);
    return fault;
}

/* Gives a new list for --prefer-files, of the edits and deletions that a definition rests on. */
static json_t *find_edits_below(const MergedLibrary *merged, DefinitionKey key)
{
    json_auto_t *names = json_array();
    DefinitionSet reached = definition_set();
    definition_set_add(&reached, key.kind, key.id);
    while (!work_stopped() && definition_set_next(&reached, &key)) {
        const json_t *offered = pack_definition(merged->offered, key.kind, key.id);
        if (offered && !preloaded_standing(merged->transaction, key.kind, key.id, offered).agrees)
            json_array_append_new(names, json_sprintf("%s/%s", pack_kinds[key.kind].key, key.id));
        json_auto_t *definition = find_definition(merged, key);
        json_auto_t *named = references_of(key.kind, definition, USE_BRINGS);
        definition_set_add_all(&reached, named);
    }
    definition_set_free(&reached);
    return items_join(names, ",");
}

static void warn_if_broken(const MergedLibrary *merged, DefinitionKey key)
{
    json_auto_t *fault = find_fault(merged, key);
    if (!fault)
        return;
    json_auto_t *edits = find_edits_below(merged, key);
    json_auto_t *other_way =
        json_string_length(edits)
            ? json_sprintf(", or start once with --prefer-files '%s'", json_string_value(edits))
            : json_string("");
    if (!work_stopped() && merged->transaction->status == STORE_OK)
        cli_print_line(stderr,
                       "spar: warning: after the merge, the %s \"%s\" cannot be used (%s); mend "
                       "that in the library or in the files%s",
                       pack_kinds[key.kind].noun, key.id, json_string_value(fault),
                       json_string_value(other_way));
}

static bool is_wanted(void *context)
{
    (void)context;
    return !signals_stop_is_pending();
}

/* The check has a budget and its own transaction, so that no costly or damaged definition can keep
 * the service from starting. */
void breakage_report(Store *store, const json_t *changed, const json_t *offered)
{
    Budget budget = {.scope = BUDGET_TIME_AND_MEMORY, .wanted = is_wanted};
    budget_enter(&budget);
    Transaction *transaction = store_read(store);
    const MergedLibrary merged = {transaction, definitions_library(transaction), offered};
    DefinitionSet affected = definition_set();
    definition_set_add_all(&affected, changed);
    for (DefinitionKey key; !work_stopped() && definition_set_next(&affected, &key);) {
        warn_if_broken(&merged, key);
        json_auto_t *users = merged.library.users(transaction, key.kind, key.id);
        definition_set_add_all(&affected, users);
    }
    definition_set_free(&affected);
    const StoreStatus status = store_commit(transaction);
    const bool in_budget = budget_leave(&budget);
    if (!in_budget || status != STORE_OK)
        cli_print_line(stderr, "spar: warning: not all that the merge changed could be checked: %s",
                       in_budget ? store_status_text(status)
                                 : "the check met a limit, or was stopped");
}
