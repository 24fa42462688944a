#include "service/simulation/resolve.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/frames/frames.h"
#include "api/pack/compile.h"
#include "api/study/study.h"
#include "service/simulation/warnings.h"
#include "service/store/definitions.h"
#include "service/store/simulations.h"
#include "service/store/studies.h"

static ResolvedRun resolve(const json_t *body, const Library *library, Problems *problems)
{
    ResolvedRun run = {0};
    if (body)
        run.document = pack_resolve(body, library, &run.pack, problems);
    run.warnings = warnings_of_pack(problems);
    return run;
}

/* Resolves with a stored pack as the library. `original` names the stored fight in a warning. */
static ResolvedRun resolve_stored(const json_t *body, const json_t *pack, const char *original,
                                  int rules, Problems *problems)
{
    const Library library = library_of(pack);
    ResolvedRun run = resolve(pack ? body : NULL, &library, problems);
    if (rules != RULES_VERSION) {
        run.original_rules = rules;
        warnings_add_other_rules(run.warnings, original, rules);
    }
    return run;
}

/* A plan from other rules may have another form, so the study is planned again. */
static json_t *current_plan(Transaction *transaction, int64_t id, int rules, Problems *problems)
{
    json_t *stored = studies_plan(transaction, id);
    if (!stored || rules == RULES_VERSION)
        return stored;
    Problems found = {0};
    json_t *plan = study_replan(stored, &found);
    for (int i = 0; i < found.count; i++) {
        if (found.items[i].severity == SEVERITY_ERROR)
            problems_add(problems, SEVERITY_ERROR, "/study",
                         "the study followed version %d of the rules, and version %d refuses "
                         "it: %s: %s",
                         rules, RULES_VERSION, found.items[i].pointer, found.items[i].detail);
    }
    problems_free(&found);
    json_decref(stored);
    return plan;
}

static ResolvedRun resolve_study_run(const RunRequest *request, Transaction *transaction,
                                     Problems *problems)
{
    const int64_t id = stored_row(request->study);
    json_auto_t *summary = studies_summary(transaction, id);
    const int rules = stored_rules(summary);
    if (!summary)
        problems_add(problems, SEVERITY_ERROR, "/study", "there is no study \"%s\"",
                     request->study);
    if (problems->errors)
        return (ResolvedRun){0};

    json_auto_t *plan = current_plan(transaction, id, rules, problems);
    json_auto_t *result = study_replay_needs_result(plan) ? studies_result(transaction, id) : NULL;
    json_auto_t *replay =
        plan ? study_replay(plan, result, request->point, request->run, problems) : NULL;
    json_auto_t *pack = json_incref(json_object_get(replay, "pack"));
    json_object_del(replay, "pack");
    char original[64];
    snprintf(original, sizeof original, "the run that study %s counted", request->study);
    return resolve_stored(replay, pack, original, rules, problems);
}

static ResolvedRun resolve_simulation(const char *name, const json_t *body,
                                      Transaction *transaction, Problems *problems)
{
    json_auto_t *record = simulations_record(transaction, stored_row(name));
    ResolvedRun run = {.original_is_live = record && simulation_is_running(record)};
    if (!record)
        problems_add(problems, SEVERITY_ERROR, "/simulation", "there is no simulation \"%s\"",
                     name);
    if (!problems->errors && !run.original_is_live) {
        json_auto_t *pack = simulations_pack(transaction, stored_row(name));
        char original[64];
        snprintf(original, sizeof original, "simulation %s", name);
        run = resolve_stored(body, pack, original, stored_rules(record), problems);
    }
    return run;
}

static ResolvedRun resolve_skill(const FramesRequest *request, const json_t *body,
                                 const Library *library, Problems *problems)
{
    json_auto_t *trial = frames_scenario(request, library, problems);
    json_t *frame_data = trial ? frames_measure(request, library, problems) : NULL;
    member_copy(trial, body, "seed");
    ResolvedRun run = resolve(trial, NULL, problems);
    run.frame_data = frame_data;
    return run;
}

/* Takes away a player's policy, bot and scripted inputs. Gives false if there is no such actor. */
static bool hand_to_player(json_t *scenario, const char *id)
{
    json_t *inputs = json_object_get(scenario, "inputs");
    for (size_t i = json_array_size(inputs); i-- > 0;)
        if (strcmp(member_text(json_array_get(inputs, i), "actor"), id) == 0)
            json_array_remove(inputs, i);
    FOR_EACH_ITEM (i, actor, json_object_get(scenario, "actors"))
        if (strcmp(member_text(actor, "id"), id) == 0) {
            character_remove_player(actor);
            return json_object_set_new(actor, "policy", json_array()) == 0;
        }
    return false;
}

/* A live fight must give the same hash as its replay, so it is compiled from the document that is
 * stored, in which the players have no policy. */
static void hand_to_players(ResolvedRun *run, Names players, Problems *problems)
{
    json_t *document = work_copy(run->document);
    for (int32_t i = 0; i < players.count; i++) {
        char pointer[32];
        snprintf(pointer, sizeof pointer, "/players/%d", i);
        if (!hand_to_player(resolved_scenario(document), players.items[i]))
            problems_add(problems, SEVERITY_ERROR, pointer, "there is no actor \"%s\"",
                         players.items[i]);
    }
    json_decref(run->document);
    pack_free(run->pack);
    run->document = document;
    run->pack = pack_compile(document, NULL, NULL, problems);
}

ResolvedRun run_resolve(const RunRequest *request, const json_t *body, Transaction *transaction,
                        Problems *problems)
{
    const Library library = request->library ? definitions_library(transaction) : library_of(NULL);
    const bool has_other_source = json_object_get(body, "study") ||
                                  json_object_get(body, "simulation") ||
                                  json_object_get(body, "skill");
    ResolvedRun run = {0};
    if (request->study)
        run = resolve_study_run(request, transaction, problems);
    else if (request->simulation)
        run = resolve_simulation(request->simulation, body, transaction, problems);
    else if (request->frames.skill && !problems->errors)
        run = resolve_skill(&request->frames, body, &library, problems);
    else if (!has_other_source)
        run = resolve(body, &library, problems);
    if (run.pack && request->players.count > 0 && !problems->errors)
        hand_to_players(&run, request->players, problems);
    return run;
}

void run_free(ResolvedRun *run)
{
    json_decref(run->document);
    json_decref(run->warnings);
    json_decref(run->frame_data);
    pack_free(run->pack);
}
