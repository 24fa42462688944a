/* The routes that run a fight: a preview, and a new simulation. */
#include "api/pack/compile.h"
#include "service/base/clock.h"
#include "service/http/routes.h"
#include "service/http/run_request.h"
#include "service/simulation/play.h"
#include "service/store/simulations.h"
#include "service/stream/live.h"

#include <string.h>

/* The ticks are many, so they go straight into the text, ahead of the other members. */
static Reply preview(Request *request, const ResolvedRun *run, TickSpan span)
{
    Buffer text = {0};
    buffer_add_text(&text, "{\"ticks\":");
    json_t *result = run_ticks(run->pack, span, &request->budget, &text, run->warnings);
    if (!result) {
        buffer_free(&text);
        return reply_spent(&request->budget);
    }
    json_t *rest = run_setting(run->pack, run->document);
    json_object_update_new(rest, json_pack("{so sO sO*}", "result", result, "warnings",
                                           run->warnings, "frame_data", run->frame_data));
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
        .from = request_index(request, "from", false),
        .to = json_object_get(request->document, "to") ? request_index(request, "to", true)
                                                       : INT64_MAX,
    };
    if (span.to < span.from && !request_failed(request))
        request_complain(request, "to", "is before `from`");
    return span;
}

Reply create_preview(Request *request)
{
    if (!request_object(request, RUN_FIELDS " live skill dummy character distance from to"))
        return request_failure(request);
    if (json_is_true(json_object_get(request->document, "live")))
        request_complain(request, "live", "is for simulations, not previews");
    const TickSpan span = read_span(request);
    ResolvedRun run = run_resolve(request);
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

static void drop_inputs_of(json_t *scenario, const json_t *actor_id)
{
    json_t *inputs = json_object_get(scenario, "inputs");
    for (size_t i = json_array_size(inputs); i-- > 0;)
        if (json_equal(json_object_get(json_array_get(inputs, i), "actor"), actor_id))
            json_array_remove(inputs, i);
}

/* A player's actor follows neither its policy nor the scenario's script. */
static void hand_to_players(Request *request, const json_t *players, ResolvedRun *run)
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
        drop_inputs_of(run_scenario(document), json_array_get(players, i));
    }
    json_decref(run->document);
    pack_free(run->pack);
    run->document = document;
    run->pack = pack_compile(document, NULL, NULL, &request->problems);
}

static json_t *begin_record(const json_t *body, const ResolvedRun *run)
{
    const Timestamp now = clock_timestamp();
    const char *scenario = run_scenario_id(run->document);
    const bool named =
        json_is_string(json_object_get(body, "scenario")) || strcmp(scenario, INLINE_SCENARIO) != 0;
    json_t *record =
        json_pack("{ss ss? sI si sb si sO sn}", "created_at", now.text, "scenario",
                  named ? scenario : NULL, "seed", (json_int_t)run->pack->match->seed, "tick_rate",
                  run->pack->tick_rate, "live", json_is_true(json_object_get(body, "live")),
                  "rules_version", RULES_VERSION, "warnings", run->warnings, "result");
    const char *field;
    json_t *value;
    json_object_foreach ((json_t *)body, field, value) {
        if (names_have("players study run point simulation", field))
            json_object_set(record, field, value);
    }
    if (run_has_other_rules(run))
        json_object_set_new(record, "original_rules_version", json_integer(run->original_rules));
    return record;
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

static int64_t simulate(Request *request, json_t *record, const ResolvedRun *run)
{
    Buffer events = {0};
    json_t *result =
        run_events(run->pack, &request->budget, &events, json_object_get(record, "warnings"));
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

static int64_t go_live(Request *request, json_t *record, ResolvedRun *run)
{
    PlaybackRegistry *playbacks = request->service->playbacks;
    if (!live_reserve(playbacks)) {
        request_refuse(request, reply_past_limit(LIMIT_LIVE_SIMULATIONS));
        return 0;
    }
    json_t *opening = live_document(run->document, 1, NULL);
    const int64_t id = store(request, record, opening, NULL);
    json_decref(opening);
    if (id) {
        live_start(playbacks, id, record, run->document, run->pack);
        run->pack = NULL;
    } else {
        live_unreserve(playbacks);
    }
    return id;
}

static Reply reply_created(Request *request, int64_t id, json_t *record)
{
    json_t *simulation = stored_record(id, json_incref(record));
    feed_publish(request->service->feed, "simulation", json_incref(simulation));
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
        request_complain(request, "live", "is true or false");
    if (players && !(json_is_true(live) && json_is_array(players)))
        request_complain(request, "players", "is a list of actors' ids, and needs \"live\": true");

    ResolvedRun run = run_resolve(request);
    if (players && run.pack)
        hand_to_players(request, players, &run);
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
