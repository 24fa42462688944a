/* The routes that run a fight: a preview, and a new simulation. */
#include "service/http/routes.h"
#include "service/simulation/record.h"
#include "service/stream/live.h"

/* The run is usable unless the request has failed. Free it either way. */
static ResolvedRun read_run(Request *request, const Record *record, RunRequest *asked)
{
    if (!request_read_body(request, record, asked) && !json_is_object(request->document))
        return (ResolvedRun){0};
    Transaction *transaction = store_read(request->service->store);
    const ResolvedRun run = run_resolve(asked, request->document, transaction, &request->problems);
    if (run.original_is_live)
        request_refuse(request, reply_still_running());
    request_commit(request, transaction);
    return run;
}

/* The ticks are many, so they go straight into the text, ahead of the other members. */
static Reply preview(const ResolvedRun *run, TickSpan span)
{
    Buffer text = {0};
    buffer_add_text(&text, "{\"ticks\":");
    json_t *result = run_ticks(run->pack, span, &text, run->warnings);
    if (!result) {
        buffer_free(&text);
        return (Reply){0};
    }
    json_auto_t *rest = run_setting(run->pack, run->document);
    json_object_update_new(rest, json_pack("{so sO sO*}", "result", result, "warnings",
                                           run->warnings, "frame_data", run->frame_data));
    const size_t seam = text.size;
    buffer_add_json(&text, rest);
    text.bytes[seam] = ',';
    buffer_add_text(&text, "\n");
    return reply_bytes("application/json", text);
}

Reply create_preview(Request *request)
{
    RunRequest asked = {0};
    ResolvedRun run = read_run(request, &preview_request_record, &asked);
    const Reply reply =
        request_failed(request) ? request_failure(request) : preview(&run, asked.span);
    run_free(&run);
    return reply;
}

/* These three give the new simulation's id, or 0 if the request has failed. */
static int64_t store(Request *request, const json_t *record, const json_t *document,
                     const Buffer *events)
{
    int64_t id;
    const StoreStatus status =
        simulation_add(request->service->store, record, document, events, &id);
    if (!id)
        request_refuse(request, reply_if_stored(status, reply_past_limit(LIMIT_SIMULATIONS)));
    return id;
}

static int64_t simulate(Request *request, json_t *record, const ResolvedRun *run)
{
    EventLog events = {0};
    json_t *result = run_events(run->pack, &events, json_object_get(record, "warnings"));
    int64_t id = 0;
    if (result) {
        json_object_set_new(record, "result", result);
        id = store(request, record, run->document, &events.lines);
    }
    event_log_free(&events);
    return id;
}

static int64_t go_live(Request *request, json_t *record, ResolvedRun *run)
{
    PlaybackRegistry *playbacks = request->service->playbacks;
    if (!live_reserve(playbacks)) {
        request_refuse(request, reply_past_limit(LIMIT_LIVE_SIMULATIONS));
        return 0;
    }
    json_auto_t *opening = simulation_cut(run->document, 1, NULL);
    LiveSimulation *live = live_prepare(playbacks, record, run->document, run->pack);
    run->pack = NULL;
    const int64_t id = live ? store(request, record, opening, NULL) : 0;
    if (id) {
        live_start(live, id);
        return id;
    }
    if (live)
        live_discard(live);
    live_unreserve(playbacks);
    return 0;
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
    RunRequest asked = {0};
    ResolvedRun run = read_run(request, &simulation_request_record, &asked);
    json_auto_t *record = NULL;
    int64_t id = 0;
    if (run.pack && !request_failed(request)) {
        record = simulation_new_record(&asked, request->document, &run);
        id = asked.live ? go_live(request, record, &run) : simulate(request, record, &run);
    }
    const Reply reply = id ? reply_created(request, id, record) : request_failure(request);
    run_free(&run);
    return reply;
}
