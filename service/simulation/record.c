#include "service/simulation/record.h"

#include "api/pack/compile.h"
#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/simulation/warnings.h"
#include "service/store/simulations.h"

#include <unistd.h>

enum { CROWDED_TRIES_MAX = 60 };

json_t *simulation_new_record(const RunRequest *request, const json_t *body, const ResolvedRun *run)
{
    const Timestamp now = clock_timestamp();
    const char *scenario = resolved_scenario_id(run->document);
    const bool named = json_is_string(request->scenario) || strcmp(scenario, INLINE_SCENARIO) != 0;
    json_t *record =
        json_pack("{ss ss? sI si sb si sO sn sO* ss* ss*}", "created_at", now.text, "scenario",
                  named ? scenario : NULL, "seed", (json_int_t)run->pack->match->seed, "tick_rate",
                  run->pack->tick_rate, "live", request->live, "rules_version", RULES_VERSION,
                  "warnings", run->warnings, "result", "players", json_object_get(body, "players"),
                  "simulation", request->simulation, "study", request->study);
    if (request->study)
        json_object_set_new(record, "run", json_integer(request->run));
    if (json_object_get(body, "point"))
        json_object_set_new(record, "point", json_integer(request->point));
    if (run->original_rules)
        json_object_set_new(record, "original_rules_version", json_integer(run->original_rules));
    return record;
}

StoreStatus simulation_add(Store *store, const json_t *record, const json_t *document,
                           const Buffer *events, int64_t *id)
{
    SimulationRow row = simulation_row(record, document, events);
    Transaction *transaction = store_write(store, SURVIVES_CRASH);
    const bool has_room = simulations_count(transaction) < limit_value(LIMIT_SIMULATIONS);
    const int64_t added = has_room ? simulations_add(transaction, &row) : 0;
    const StoreStatus status = store_commit(transaction);
    simulation_row_free(&row);
    *id = status == STORE_OK ? added : 0;
    return status;
}

json_t *simulation_cut(const json_t *document, Tick ticks, json_t *inputs)
{
    json_t *scenario = json_copy(resolved_scenario(document));
    json_t *all = json_array();
    json_array_extend(all, json_object_get(scenario, "inputs"));
    json_array_extend(all, inputs);
    json_object_set_new(scenario, "inputs", all);
    json_object_set_new(scenario, "duration", json_integer(ticks));

    json_t *cut = json_copy((json_t *)document);
    json_object_set_new(cut, "scenarios",
                        json_pack("{so}", resolved_scenario_id(document), scenario));
    return cut;
}

bool simulation_save(Store *store, int64_t id, const json_t *record, const json_t *document,
                     const Buffer *events)
{
    SimulationRow row = simulation_row(record, document, events);
    Transaction *transaction =
        events ? store_write_on_reserve(store) : store_write(store, SURVIVES_CRASH);
    const bool found = simulations_update(transaction, id, &row);
    simulation_row_free(&row);
    return store_commit(transaction) == STORE_OK && found;
}

/* Only the input is stored of a fight that an upgrade cut off, so the new rules play all of it. */
static void note_other_rules(json_t *record, const Problems *problems)
{
    const int rules = stored_rules(record);
    json_t *warnings = warnings_of_pack(problems);
    warnings_add_other_rules(warnings, "the one that was played live", rules);
    warnings_add_cut_off(warnings);
    json_object_update_new(record, json_pack("{si si so}", "original_rules_version", rules,
                                             "rules_version", RULES_VERSION, "warnings", warnings));
}

static void note_unplayable(json_t *record, const Problems *problems)
{
    json_auto_t *cause = problems_first_error(problems);
    json_object_set_new(
        record, "error",
        json_sprintf(
            "the fight was cut off before it had a result, and this release of Spar cannot "
            "play its pack: %s",
            json_string_value(cause)));
}

/* Changes `record`, and stores it with the result of playing the document. */
static bool replay_and_save(Store *store, int64_t id, json_t *record, const json_t *document)
{
    Problems problems = {0};
    Pack *pack = pack_compile(document, NULL, NULL, &problems);
    EventLog events = {0};
    buffer_add_text(&events.lines, "");
    if (pack) {
        if (stored_rules(record) != RULES_VERSION)
            note_other_rules(record, &problems);
        json_object_set_new(record, "result",
                            run_events(pack, &events, json_object_get(record, "warnings")));
        pack_free(pack);
    } else {
        note_unplayable(record, &problems);
    }
    const bool saved = simulation_save(store, id, record, document, &events.lines);
    event_log_free(&events);
    problems_free(&problems);
    return saved;
}

bool simulation_save_failed(Store *store, int64_t id, const char *cause, json_t *record)
{
    json_object_set_new(record, "error",
                        json_sprintf("the fight was cut off before it had a result: %s", cause));
    Transaction *transaction = store_write_on_reserve(store);
    const bool found = simulations_end(transaction, id, record);
    return store_commit(transaction) == STORE_OK && found;
}

bool simulation_save_stopped(Store *store, int64_t id, Limit met, json_t *record)
{
    const LimitWords words = limit_words(met);
    return simulation_save_failed(store, id, words.text, record);
}

bool simulation_save_ended(Store *store, int64_t id, json_t *record, const json_t *document,
                           Limit *met)
{
    Budget budget = {.scope = BUDGET_TIME_AND_MEMORY};
    for (int tries = 1;; tries++) {
        json_auto_t *ended = json_deep_copy(record);
        budget_enter(&budget);
        const bool saved = replay_and_save(store, id, ended, document);
        const bool unwanted = budget_is_unwanted();
        if (budget_leave(&budget)) {
            json_object_update(record, ended);
            return saved;
        }
        *met = unwanted && limit_passes(budget.met) ? LIMIT_NONE : budget.met;
        if (!limit_passes(*met) || tries == CROWDED_TRIES_MAX)
            return *met && simulation_save_stopped(store, id, *met, record);
        sleep(1);
    }
}
