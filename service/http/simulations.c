/* The routes of stored simulations, and the WebSockets. */
#include "service/store/simulations.h"
#include "api/pack/compile.h"
#include "service/http/routes.h"
#include "service/simulation/play.h"
#include "service/stream/client.h"
#include "service/stream/live.h"

#include <string.h>
#include <unistd.h>

Reply list_simulations(Request *request)
{
    const Page page = request_numbered_page(request);
    Transaction *transaction = store_read(request->service->store);
    return request_answer(request, transaction, simulations_list(transaction, page), NULL);
}

Reply get_simulation(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    return request_answer(request, transaction,
                          simulations_record(transaction, request_row(request)), "simulation");
}

Reply get_events(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    json_t *record = simulations_record(transaction, request_row(request));
    const char *error = json_string_value(json_object_get(record, "error"));
    const Buffer events =
        error ? (Buffer){0} : simulations_events(transaction, request_row(request));
    const Reply reply =
        events.bytes ? reply_bytes("application/jsonl", events)
        : record     ? reply_problem(409, "%s", error ? error : "the simulation is still running")
                     : reply_not_found("simulation", request->id);
    json_decref(record);
    return reply_if_stored(store_commit(transaction), reply);
}

Reply get_simulation_pack(Request *request)
{
    Transaction *transaction = store_read(request->service->store);
    return request_answer(request, transaction, simulations_pack(transaction, request_row(request)),
                          "simulation");
}

Reply delete_simulation(Request *request)
{
    Transaction *transaction = store_write_on_reserve(request->service->store);
    const bool found = simulations_delete(transaction, request_row(request));
    const Reply reply = request_removed(request, transaction, found, "simulation", "simulations");
    Playback *playback = playback_find(request->service->playbacks, request_row(request));
    if (playback && playback->live && reply.status < 400)
        live_stop(playback->live);
    if (playback)
        playback_release(playback);
    return reply;
}

Reply delete_simulations(Request *request)
{
    const char *before = request_text(request, "before");
    if (!before || !row_named(before))
        return reply_problem(400,
                             "give the id of the first simulation to keep, as in ?before=1000");
    for (bool found = true; found && !request_failed(request);) {
        Transaction *transaction = store_write_on_reserve(request->service->store);
        found = simulations_delete_some(transaction, row_named(before));
        request_commit(request, transaction);
        usleep(1000); /* The store's lock is not fair, and other writers should have their turn. */
        if (found && atomic_load(request->budget.cancel))
            request_refuse(request, reply_stopping());
    }
    feed_publish_gap(request->service->feed);
    return request_failed(request) ? request_failure(request) : reply_empty();
}

static StreamOptions read_stream_options(Request *request)
{
    const char *speed = request_text(request, "speed");
    StreamOptions options = {0};
    options.pace.speed = speed && strcmp(speed, "max") == 0
                             ? SPEED_MAX
                             : request_number(request, "speed", 1, SPEED_SLOWEST, 1e9);
    options.pace.paused = request_flag(request, "paused", false);
    options.from = (Tick)request_whole_number(request, "from", 0, 0, PACK_TICKS_MAX);
    options.forecast = request_flag(request, "forecast", false);
    options.watch = request_flag(request, "watch", false);
    return options;
}

static double read_heartbeat(Request *request)
{
    return request_number(request, "heartbeat", 0, 0.1, 3600);
}

/* Null, with a refusal, if the stored pack does not compile or the budget is spent. */
static Playback *load_playback(Request *request, const json_t *record, const json_t *document)
{
    Problems problems = {.errors_only = true};
    Pack *pack = pack_compile(document, NULL, NULL, &problems);
    Playback *playback = pack ? playback_load(request->service->playbacks, request_row(request),
                                              record, document, pack, &request->budget)
                              : NULL;
    if (!pack) {
        json_t *cause = problems_first_error(&problems);
        request_refuse(request,
                       reply_problem(409,
                                     "this release of Spar cannot play the simulation's pack: %s",
                                     json_string_value(cause)));
        json_decref(cause);
    } else if (!playback) {
        request_refuse(request, reply_spent(&request->budget));
    }
    problems_free(&problems);
    return playback;
}

/* Null, with a refusal, if it cannot be opened. */
static Playback *open_playback(Request *request)
{
    PlaybackRegistry *playbacks = request->service->playbacks;
    const int64_t id = request_row(request);

    /* A live one is stored before it closes, so looking for it first finds it one way or the other.
     */
    Playback *playback = playback_find(playbacks, id);
    Transaction *transaction = store_read(request->service->store);
    json_t *record = simulations_record(transaction, id);
    json_t *document = playback ? NULL : simulations_pack(transaction, id);
    if (!record)
        request_refuse(request, reply_not_found("simulation", request->id));
    if (request_commit(request, transaction) && document)
        playback = load_playback(request, record, document);
    json_decref(record);
    json_decref(document);

    if (playback && request_failed(request))
        playback_release(playback);
    return request_failed(request) ? NULL : playback;
}

Reply stream_simulation(Request *request)
{
    const StreamOptions options = read_stream_options(request);
    const double heartbeat = read_heartbeat(request);
    Playback *playback = request_failed(request) ? NULL : open_playback(request);
    if (!playback)
        return request_failure(request);
    request->channel = stream_channel(playback, options);
    request->channel->heartbeat_seconds = heartbeat;
    return (Reply){.status = 101};
}

Reply stream_feed(Request *request)
{
    const double heartbeat = read_heartbeat(request);
    if (request_failed(request))
        return request_failure(request);
    request->channel = feed_channel(request->service->feed);
    request->channel->heartbeat_seconds = heartbeat;
    return (Reply){.status = 101};
}
