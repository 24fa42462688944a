/* The routes of studies. */
#include "service/store/studies.h"
#include "api/document/members.h"
#include "api/document/work.h"
#include "api/study/study.h"
#include "service/base/clock.h"
#include "service/http/routes.h"
#include "service/store/definitions.h"

#include <string.h>

/* Gives null, with a refusal or problems, for a study that cannot run. */
static json_t *plan_study(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    const json_t *wanted = json_object_get(request->document, "library");
    const Library library =
        json_is_false(wanted) ? library_of(NULL) : definitions_library(transaction);
    json_t *plan = study_plan(request->document, &library, &request->problems);
    if (request_commit(request, transaction) && !request_failed(request))
        return plan;
    json_decref(plan);
    return NULL;
}

Reply create_study(Request *request)
{
    json_auto_t *plan = request_document(request) ? plan_study(request) : NULL;
    if (!plan)
        return request_failure(request);
    json_t *summary;
    const StoreStatus status = scheduler_add(request->service->scheduler, plan, &summary);
    if (!summary)
        return reply_if_stored(status, reply_past_limit(LIMIT_STUDIES));

    Reply reply = reply_json(202, json_incref(summary));
    reply_header(&reply, "Location", "/v1/studies/%s", member_text(summary, "id"));
    json_decref(summary);
    return reply;
}

Reply list_studies(Request *request)
{
    const Page wanted = request_numbered_page(request);
    Transaction *transaction = store_read(request->service->store);
    json_t *page = studies_list(transaction, wanted);
    FOR_EACH_ITEM (i, summary, json_object_get(page, "items")) {
        json_t *now = scheduler_describe(request->service->scheduler,
                                         stored_row(member_text(summary, "id")), false);
        json_object_update_new(summary, now);
    }
    return request_answer(request, transaction, page, NULL);
}

static bool is_done(const json_t *summary)
{
    const char *state = member_text(summary, "state");
    return state && strcmp(state, "done") == 0;
}

/* Gives the summary with the "result" or the "partial" one, or null if there is no such study. */
static json_t *describe_study(const Request *request, Transaction **transaction)
{
    /* A study leaves the scheduler only after its end is stored, so this order cannot miss it. */
    const int64_t id = request_row(request);
    json_t *study = scheduler_describe(request->service->scheduler, id, true);
    *transaction = store_read(request->service->store);
    json_t *result = study ? NULL : studies_result(*transaction, id);
    study = study ? study : studies_summary(*transaction, id);
    json_object_set_new(study, "result", json_null());
    json_object_set_new(study, is_done(study) ? "result" : "partial", result);
    return study;
}

static Reply reply_study(Request *request)
{
    Transaction *transaction;
    json_t *study = describe_study(request, &transaction);
    json_object_set_new(study, "request", studies_request(transaction, request_row(request)));
    return request_answer(request, transaction, study, "study");
}

Reply get_study_tables(Request *request)
{
    Transaction *transaction;
    json_auto_t *study = describe_study(request, &transaction);
    const TableWriter writer = {TABLES_JSON, .partial = !is_done(study)};
    const json_t *result = json_object_get(study, writer.partial ? "partial" : "result");
    return request_answer(request, transaction, study ? study_write_tables(result, writer) : NULL,
                          "study");
}

Reply get_study(Request *request)
{
    const double deadline = clock_now() + request->query.wait;
    /* The wait is cut into seconds, to notice a client that has gone. */
    while (!scheduler_wait(request->service->scheduler, request_row(request),
                           fmin(deadline, clock_now() + 1)) &&
           clock_now() < deadline && !budget_is_unwanted())
        continue;
    semaphore_acquire(request->turns);
    const Reply reply = reply_study(request);
    semaphore_release(request->turns);
    return reply;
}

Reply cancel_study(Request *request)
{
    const StoreStatus status = scheduler_cancel(request->service->scheduler, request_row(request));
    return reply_if_stored(status, reply_study(request));
}

Reply delete_study(Request *request)
{
    const StoreStatus status = scheduler_cancel(request->service->scheduler, request_row(request));
    if (status != STORE_OK)
        return reply_if_stored(status, reply_empty());
    Transaction *transaction = store_write_on_reserve(request->service->store);
    return request_removed(request, transaction, studies_delete(transaction, request_row(request)),
                           "study", "studies");
}

static Reply reply_csv(const Request *request, const json_t *result)
{
    Buffer text = {0};
    FILE *out = buffer_open(&text);
    study_write_tables(result, (TableWriter){TABLES_CSV, .out = out});
    fclose(out);
    Reply reply = reply_bytes("text/csv; charset=utf-8", text);
    reply_header(&reply, "Content-Disposition", "attachment; filename=\"study-%lld.csv\"",
                 (long long)request_row(request));
    return reply;
}

Reply get_study_csv(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    json_auto_t *summary = studies_summary(transaction, request_row(request));
    json_auto_t *result =
        is_done(summary) ? studies_result(transaction, request_row(request)) : NULL;
    const StoreStatus status = store_commit(transaction);
    const Reply reply = result    ? reply_csv(request, result)
                        : summary ? reply_problem(409, "only a study that is done has a result")
                                  : reply_not_found("study", request->id);
    return reply_if_stored(status, reply);
}

/* Runs the diff on the request's thread, and stores nothing. */
static Reply run_diff(Request *request, const json_t *plan)
{
    Study *study = study_open(plan);
    if (!study)
        return request_failure(request);
    for (json_t *chunk; !work_stopped() && (chunk = study_next(study));) {
        json_auto_t *report = study_run_chunk(plan, chunk);
        study_merge(study, report);
        json_decref(chunk);
    }
    if (study_failure(study))
        problems_add(&request->problems, SEVERITY_ERROR, "", "%s", study_failure(study));
    const Reply reply =
        request_failed(request) ? request_failure(request) : reply_json(200, study_result(study));
    study_free(study);
    return reply;
}

Reply create_diff(Request *request)
{
    json_t *body = request_document(request);
    if (json_object_get(body, "kind"))
        problems_add(&request->problems, SEVERITY_ERROR, "/kind", "this route takes no \"kind\"");
    json_object_set_new(body, "kind", json_string("diff"));
    json_auto_t *plan = body ? plan_study(request) : NULL;
    return plan ? run_diff(request, plan) : request_failure(request);
}
