#include "service/jobs/resume.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/document/work.h"
#include "api/pack/records/retime.h"
#include "core/world/world.h"
#include "service/base/budget.h"
#include "service/base/log.h"
#include "service/store/attempts.h"
#include "service/store/studies.h"

/* Stores the study as failed, and takes over the reason. */
static void give_up(Store *store, int64_t id, json_t *summary, json_t *reason)
{
    log_line("study %lld has failed: %s", (long long)id, json_string_value(reason));
    json_object_update_new(summary, json_pack("{ss so}", "state", "failed", "error", reason));
    Transaction *transaction = store_write_on_reserve(store);
    studies_end(transaction, id, summary, NULL);
    store_commit(transaction);
}

static bool store_restart(Store *store, int64_t id, json_t *summary, const json_t *plan)
{
    log_line("study %lld starts again, since the rules have changed", (long long)id);
    json_object_update_new(summary,
                           json_pack("{si si}", "original_rules_version", stored_rules(summary),
                                     "rules_version", RULES_VERSION));
    Transaction *transaction = store_write_on_reserve(store);
    studies_restart(transaction, id, summary, plan);
    return store_commit(transaction) == STORE_OK;
}

/* Release 1.0.0 worked an override of a phase's length into its plan without moving the timeline,
 * and did not keep the length that it replaced. So the study's question cannot be asked again. */
static void refuse_lost_lengths(const json_t *old_plan, Problems *problems)
{
    json_t *overrides = json_object_get(json_object_get(old_plan, "request"), "overrides");
    FOR_EACH_MEMBER (pointer, value, json_object_get(old_plan, "scenario") ? overrides : NULL) {
        char id[POINTER_BYTES_MAX];
        const char *field = pointer_below(pointer, "/skills");
        if (field && pointer_take_step(&field, id) && retime_is_length(field))
            problems_add(problems, SEVERITY_ERROR, "/overrides",
                         "%s now moves the skill's timeline, and the skill's earlier length "
                         "was not stored; post the study's request again",
                         pointer);
    }
}

/* Replaces the stored plan, and drops its chunks, in one commit. */
static bool restart(Store *store, int64_t id, json_t *summary, const json_t *old_plan)
{
    Problems problems = {0};
    if (stored_rules(summary) == 1)
        refuse_lost_lengths(old_plan, &problems);
    json_auto_t *plan = problems.errors ? NULL : study_replan(old_plan, &problems);
    const bool restarted = plan && store_restart(store, id, summary, plan);
    if (!plan && !budget_is_spent()) {
        json_auto_t *cause = problems_first_error(&problems);
        give_up(store, id, summary,
                json_sprintf("it was begun under version %d of the rules, and cannot start again "
                             "under version %d: %s",
                             stored_rules(summary), RULES_VERSION, json_string_value(cause)));
    }
    problems_free(&problems);
    return restarted;
}

/* Restarts a study from other rules. Gives false if the study still does not follow these. */
static bool bring_to_these_rules(Store *store, int64_t id)
{
    Transaction *transaction = store_read(store);
    json_auto_t *summary = studies_summary(transaction, id);
    json_auto_t *old_plan =
        stored_rules(summary) == RULES_VERSION ? NULL : studies_plan(transaction, id);
    store_commit(transaction);
    return !old_plan || restart(store, id, summary, old_plan);
}

static OpenStudy reopen(Store *store, int64_t id)
{
    const int64_t before = heap_account().balance;
    Transaction *transaction = store_read(store);
    json_t *summary = studies_summary(transaction, id);
    json_t *plan = studies_plan(transaction, id);
    Study *study = plan && stored_rules(summary) == RULES_VERSION ? study_open(plan) : NULL;
    for (const SqlRows chunks = studies_chunks(transaction, id); study && rows_next(chunks);) {
        work_begin_run();
        json_auto_t *report = rows_json(chunks, 0);
        study_merge(study, report);
    }
    store_commit(transaction);
    if (study && !budget_is_spent())
        return (OpenStudy){plan, summary, study, heap_account().balance - before};
    study_free(study);
    if (summary && !budget_is_spent())
        give_up(store, id, summary, json_string("its stored plan cannot be read; start it again"));
    json_decref(plan);
    json_decref(summary);
    return (OpenStudy){0};
}

/* Takes over the reason. */
static void fail_stored(Store *store, int64_t id, json_t *reason)
{
    Transaction *transaction = store_read(store);
    json_auto_t *summary = studies_summary(transaction, id);
    store_commit(transaction);
    if (summary)
        give_up(store, id, summary, reason);
    else
        json_decref(reason);
}

/* A study that has got further since the last start did not end the process with the same chunk. */
static bool may_attempt(Store *store, int64_t id)
{
    Transaction *transaction = store_read(store);
    const int64_t chunk = studies_first_missing_chunk(transaction, id);
    store_commit(transaction);
    return attempts_begin(store, "study", id, chunk);
}

OpenStudy resume_study(Store *store, int64_t id)
{
    if (!may_attempt(store, id)) {
        fail_stored(store, id, json_string(ATTEMPTS_USED_UP));
        return (OpenStudy){0};
    }
    /* A commit lifts a budget, so each step has its own. */
    Budget budget = {.scope = BUDGET_TIME_AND_MEMORY};
    budget_enter(&budget);
    const bool current = bring_to_these_rules(store, id);
    OpenStudy open = {0};
    if (budget_leave(&budget) && current) {
        budget.scope = BUDGET_LONG;
        budget_enter(&budget);
        open = reopen(store, id);
        budget_leave(&budget);
    }
    if (budget.met) {
        const LimitWords words = limit_words(budget.met);
        fail_stored(store, id, json_sprintf("it cannot go on after a restart: %s", words.text));
    }
    return open;
}
