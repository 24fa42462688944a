/* The routes of single definitions. */
#include "api/document/members.h"
#include "api/pack/compile.h"
#include "service/http/conditions.h"
#include "service/simulation/play.h"
#include "service/store/damage.h"
#include "service/store/definitions.h"
#include "service/store/simulations.h"

#include <inttypes.h>

/* Checks If-Match and If-None-Match, and gives the current revision. */
static int64_t check_conditions(Request *request, Transaction *transaction)
{
    const int64_t revision = definitions_revision(transaction, request->kind, request->id);
    if (!conditions_hold(request, revision))
        request_refuse(request, reply_conflict(transaction, request->kind, request->id, revision));
    return revision;
}

/* Makes one change unless the request has failed, and commits. Gives the new revision. */
static int64_t commit_change(Request *request, Transaction *transaction, Kind kind, const char *id,
                             const json_t *definition)
{
    json_auto_t *changes = json_array();
    if (!request_failed(request))
        json_array_append_new(changes, definitions_put(transaction, kind, id, definition));
    changes = request_commit_changes(request, transaction, changes);
    return member_whole(json_array_get(changes, 0), "revision");
}

static Reply reply_saved(Request *request, unsigned status, int64_t revision)
{
    if (request_failed(request))
        return request_failure(request);
    return reply_json(status, json_pack("{sI so}", "revision", (json_int_t)revision, "warnings",
                                        problems_json(&request->problems, SEVERITY_WARNING)));
}

Reply list_definitions(Request *request)
{
    const Query *query = &request->query;
    Transaction *transaction = store_read(request->service->store);
    return request_answer(request, transaction,
                          definitions_list(transaction, request->kind, query->page, query->full),
                          NULL);
}

Reply get_definition(Request *request)
{
    const int64_t asked = request->query.revision;
    Transaction *transaction = store_read(request->service->store);
    const int64_t revision =
        asked ? asked : definitions_revision(transaction, request->kind, request->id);
    json_t *definition = definitions_get(transaction, request->kind, request->id, revision);
    if (asked)
        damage_forget(); /* Deleting or replacing a definition does not mend its history. */
    if (!definition && asked)
        request_refuse(request, reply_problem(404,
                                              "the %s \"%s\" has no revision %" PRId64
                                              "; it was never made, or was a removal, or is pruned",
                                              pack_kinds[request->kind].noun, request->id, asked));
    return reply_with_etag(
        request_answer(request, transaction, definition, pack_kinds[request->kind].noun), revision);
}

Reply put_definition(Request *request)
{
    const json_t *definition = request_document(request);
    if (request_failed(request))
        return request_failure(request);

    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    pack_check_definition(request->kind, request->id, definition, &library, &request->problems);
    const bool only_checks = !request->query.store && !request_failed(request);
    const int64_t current = only_checks ? check_conditions(request, transaction) : 0;
    request_commit(request, transaction);
    if (request_failed(request) || only_checks)
        return reply_saved(request, 200, current);

    transaction = store_write(request->service->store, SURVIVES_POWER_CUT);
    const int64_t before = check_conditions(request, transaction);
    const int64_t after =
        commit_change(request, transaction, request->kind, request->id, definition);
    return reply_with_etag(reply_saved(request, before ? 200 : 201, after), after);
}

Reply delete_definition(Request *request)
{
    Transaction *transaction = store_write_on_reserve(request->service->store);
    if (!check_conditions(request, transaction))
        request_refuse(request, reply_not_found(pack_kinds[request->kind].noun, request->id));
    commit_change(request, transaction, request->kind, request->id, NULL);
    return request_failed(request) ? request_failure(request) : reply_empty();
}

Reply list_revisions(Request *request)
{
    const Page page = request_numbered_page(request);
    Transaction *transaction = store_read(request->service->store);
    json_t *history = definitions_history(transaction, request->kind, request->id, page);
    if (member_whole(history, "total") == 0)
        request_refuse(request, reply_not_found(pack_kinds[request->kind].noun, request->id));
    return request_answer(request, transaction, history, NULL);
}

static void warn_of_differences(const json_t *document, const Library *library, Problems *problems)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (kind == KIND_SCENARIOS)
            continue;
        FOR_EACH_MEMBER (id, used, json_object_get(document, pack_kinds[kind].key)) {
            json_auto_t *current = library->find(library->context, kind, id);
            if (!json_equal(current, used))
                problems_add(problems, SEVERITY_WARNING, "",
                             "the %s \"%s\" that the simulation used %s, so the scenario may not "
                             "go the same way",
                             pack_kinds[kind].noun, id,
                             current ? "differs from the library's" : "is not in the library");
        }
    }
}

static const Field scenario_fields[] = {
    {"id", &FIELD_NAME, .help = "The new scenario's id. The reply is 412 if it is taken.",
     REQUIRED},
};
const Record scenario_request_record = {"ScenarioRequest", "the request", "Names a new scenario.",
                                        FIELDS(scenario_fields)};

Reply save_as_scenario(Request *request)
{
    const char *id = NULL;
    if (!request_read_body(request, &scenario_request_record, (void *)&id))
        return request_failure(request);

    Transaction *transaction = store_write(request->service->store, SURVIVES_POWER_CUT);
    json_auto_t *record = simulations_record(transaction, request_row(request));
    json_auto_t *document = simulations_pack(transaction, request_row(request));
    const int64_t taken = definitions_revision(transaction, KIND_SCENARIOS, id);
    if (!record)
        request_refuse(request, reply_not_found("simulation", request->id));
    else if (simulation_is_running(record))
        request_refuse(request, reply_still_running());
    else if (taken)
        request_refuse(request, reply_conflict(transaction, KIND_SCENARIOS, id, taken));

    const Library library = definitions_library(transaction);
    if (stored_rules(record) != RULES_VERSION)
        problems_add(&request->problems, SEVERITY_WARNING, "",
                     "the simulation followed version %d of the rules, and this release of Spar "
                     "plays by version %d, so the scenario may not go the same way",
                     stored_rules(record), RULES_VERSION);
    warn_of_differences(document, &library, &request->problems);
    const int64_t revision =
        commit_change(request, transaction, KIND_SCENARIOS, id, resolved_scenario(document));
    return reply_saved(request, 201, revision);
}
