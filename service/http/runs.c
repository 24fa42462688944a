/* The routes that run a fight: a preview, and a new simulation. */
#include "api/pack/compile.h"
#include "api/study/frames.h"
#include "api/study/study.h"
#include "service/base/clock.h"
#include "service/http/routes.h"
#include "service/jobs/run.h"
#include "service/store/definitions.h"
#include "service/store/simulations.h"
#include "service/store/studies.h"
#include "service/stream/live.h"

#include <string.h>

#define RUN_FIELDS "scenario seed pack overrides study run point"

typedef struct Run {
    json_t *document; /* Resolved. */
    Pack *pack;
    json_t *frame_data; /* For a preview of a skill. */
} Run;

static void run_free(Run *run)
{
    json_decref(run->document);
    json_decref(run->frame_data);
    if (run->pack)
        pack_free(run->pack);
}

static void complain(Request *request, const char *field, const char *detail)
{
    char pointer[32];
    snprintf(pointer, sizeof pointer, "/%s", field);
    problems_add(&request->problems, SEVERITY_ERROR, pointer, "`%s` %s", field, detail);
}

static void forbid(Request *request, const char *fields, const char *detail)
{
    const char *field;
    const json_t *value;
    json_object_foreach (request->document, field, value) {
        if (names_have(fields, field))
            complain(request, field, detail);
    }
}

static int64_t read_index(Request *request, const char *field, bool required)
{
    const json_t *value = json_object_get(request->document, field);
    if (value ? !json_is_integer(value) || json_integer_value(value) < 0 : required)
        complain(request, field, "takes a whole number, from 0");
    return json_integer_value(value);
}

static json_t *replay_request(Request *request, Transaction *transaction)
{
    forbid(request, "scenario seed pack overrides skill", "cannot stand beside `study`");
    const char *id = json_string_value(json_object_get(request->document, "study"));
    const int64_t run = read_index(request, "run", true);
    const int64_t point = read_index(request, "point", false);
    json_t *plan = id ? studies_plan(transaction, row_named(id)) : NULL;
    if (!plan)
        complain(request, "study", id ? "names no study" : "takes a study's id, as a text");
    json_t *result = plan ? studies_result(transaction, row_named(id)) : NULL;
    json_t *replay =
        request_failed(request) ? NULL : study_replay(plan, result, point, run, &request->problems);
    json_decref(plan);
    json_decref(result);
    return replay;
}

static json_t *trial_request(Request *request, const Library *library, Run *run)
{
    forbid(request, "scenario", "cannot stand beside `skill`");
    json_t *trial = frames_scenario(request->document, library, &request->problems);
    if (!trial)
        return NULL;
    run->frame_data = frames_measure(request->document, library, &request->problems);
    json_t *seed = json_object_get(request->document, "seed");
    if (seed)
        json_object_set(trial, "seed", seed);
    return trial;
}

static Run resolve(Request *request)
{
    Run run = {0};
    const bool replays = json_object_get(request->document, "study");
    const bool tries = json_object_get(request->document, "skill");
    if (!replays)
        forbid(request, "run point", "needs `study`");
    if (!tries)
        forbid(request, "dummy character distance", "needs `skill`");

    Transaction *transaction = store_read(request->service->store);
    const Library library = definitions_library(transaction);
    json_t *wanted = replays ? replay_request(request, transaction)
                     : tries ? trial_request(request, &library, &run)
                             : json_incref(request->document);
    if (wanted)
        run.document =
            pack_resolve(wanted, replays || tries ? NULL : &library, &run.pack, &request->problems);
    json_decref(wanted);
    request_commit(request, transaction);
    return run;
}

/* The ticks are many, so they go straight into the text, ahead of the other members. */
static Reply preview(Request *request, const Run *run, TickSpan span)
{
    Buffer text = {0};
    buffer_add_text(&text, "{\"ticks\":");
    json_t *result = run_ticks(run->pack, span, &request->budget, &text);
    if (!result) {
        buffer_free(&text);
        return reply_spent(&request->budget);
    }
    json_t *rest = run_setting(run->pack, run->document);
    json_object_update_new(rest, json_pack("{so so sO*}", "result", result, "warnings",
                                           problems_json(&request->problems, SEVERITY_WARNING),
                                           "frame_data", run->frame_data));
    const size_t seam = text.size;
    buffer_add_json(&text, rest);
    text.bytes[seam] = ',';
    buffer_add_text(&text, "\n");
    json_decref(rest);
    return reply_bytes("application/json", text);
}

static TickSpan read_span(Request *request)
{
    const TickSpan span = {
        .from = read_index(request, "from", false),
        .to =
            json_object_get(request->document, "to") ? read_index(request, "to", true) : INT64_MAX,
    };
    if (span.to < span.from && !request_failed(request))
        complain(request, "to", "is before `from`");
    return span;
}

Reply create_preview(Request *request)
{
    if (!request_object(request, RUN_FIELDS " live skill dummy character distance from to"))
        return request_failure(request);
    if (json_is_true(json_object_get(request->document, "live")))
        complain(request, "live", "is for simulations, not previews");
    const TickSpan span = read_span(request);
    Run run = resolve(request);
    const Reply reply =
        request_failed(request) ? request_failure(request) : preview(request, &run, span);
    run_free(&run);
    return reply;
}

static json_t *actor_named(const json_t *scenario, const json_t *id)
{
    size_t i;
    json_t *actor;
    json_array_foreach (json_object_get(scenario, "actors"), i, actor) {
        if (json_equal(json_object_get(actor, "id"), id))
            return actor;
    }
    return NULL;
}

static void switch_off_policies(Request *request, const json_t *players, Run *run)
{
    json_t *document = json_deep_copy(run->document);
    for (size_t i = 0; i < json_array_size(players); i++) {
        json_t *actor = actor_named(run_scenario(document), json_array_get(players, i));
        char pointer[32];
        snprintf(pointer, sizeof pointer, "/players/%zu", i);
        if (actor)
            json_object_set_new(actor, "policy", json_array());
        else
            problems_add(&request->problems, SEVERITY_ERROR, pointer,
                         "expected the id of one of the scenario's actors");
    }
    run_free(run);
    *run =
        (Run){.document = document, .pack = pack_compile(document, NULL, NULL, &request->problems)};
}

static json_t *begin_record(const json_t *body, const Run *run)
{
    const Timestamp now = clock_timestamp();
    const char *scenario = run_scenario_id(run->document);
    const bool named =
        json_is_string(json_object_get(body, "scenario")) || strcmp(scenario, INLINE_SCENARIO) != 0;
    return json_pack("{ss ss? sI si sb sO* sO* sO* sO* sn}", "created_at", now.text, "scenario",
                     named ? scenario : NULL, "seed", (json_int_t)run->pack->seed, "tick_rate",
                     run->pack->tick_rate, "live", json_is_true(json_object_get(body, "live")),
                     "players", json_object_get(body, "players"), "study",
                     json_object_get(body, "study"), "run", json_object_get(body, "run"), "point",
                     json_object_get(body, "point"), "result");
}

/* Gives its id, or 0 with a refusal. */
static int64_t store(Request *request, const json_t *record, const json_t *document,
                     const Buffer *events)
{
    SimulationRow row = simulation_row(record, document, events);
    Transaction *transaction = store_write(request->service->store, SURVIVES_CRASH);
    int64_t id = 0;
    if (simulations_count(transaction) < limit_value(LIMIT_SIMULATIONS))
        id = simulations_add(transaction, &row);
    else
        request_refuse(request, reply_past_limit(LIMIT_SIMULATIONS));
    const bool stored = request_commit(request, transaction);
    simulation_row_free(&row);
    return stored ? id : 0;
}

static int64_t simulate(Request *request, json_t *record, const Run *run)
{
    Buffer events = {0};
    json_t *result = run_events(run->pack, &request->budget, &events);
    int64_t id = 0;
    if (result) {
        json_object_set_new(record, "result", result);
        id = store(request, record, run->document, &events);
    } else {
        request_refuse(request, reply_spent(&request->budget));
    }
    buffer_free(&events);
    return id;
}

static int64_t go_live(Request *request, json_t *record, Run *run)
{
    Theatre *theatre = request->service->theatre;
    if (!live_reserve(theatre)) {
        request_refuse(request, reply_past_limit(LIMIT_LIVE_SIMULATIONS));
        return 0;
    }
    json_t *opening = live_document(run->document, 1, NULL);
    const int64_t id = store(request, record, opening, NULL);
    json_decref(opening);
    if (id) {
        live_start(theatre, id, record, run->document, run->pack);
        run->pack = NULL;
    } else {
        live_unreserve(theatre);
    }
    return id;
}

static Reply reply_created(Request *request, int64_t id, json_t *record)
{
    json_t *simulation = stored_record(id, json_incref(record));
    feed_publish(request->service->feed, "simulation", json_incref(simulation));
    json_object_set_new(simulation, "warnings",
                        problems_json(&request->problems, SEVERITY_WARNING));
    Reply reply = reply_json(201, simulation);
    reply_header(&reply, "Location", "/v1/simulations/%lld", (long long)id);
    return reply;
}

Reply create_simulation(Request *request)
{
    const json_t *body = request_object(request, RUN_FIELDS " live players");
    if (!body)
        return request_failure(request);
    const json_t *live = json_object_get(body, "live");
    const json_t *players = json_object_get(body, "players");
    if (live && !json_is_boolean(live))
        complain(request, "live", "is true or false");
    if (players && !(json_is_true(live) && json_is_array(players)))
        complain(request, "players", "is a list of actors' ids, and needs \"live\": true");

    Run run = resolve(request);
    if (players && run.pack)
        switch_off_policies(request, players, &run);
    json_t *record = NULL;
    int64_t id = 0;
    if (run.pack && !request_failed(request)) {
        record = begin_record(body, &run);
        id = json_is_true(live) ? go_live(request, record, &run) : simulate(request, record, &run);
    }
    const Reply reply = id ? reply_created(request, id, record) : request_failure(request);
    json_decref(record);
    run_free(&run);
    return reply;
}
