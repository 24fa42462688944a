/* The routes of stored simulations, and the WebSockets. */
#include "service/store/simulations.h"
#include "api/document/members.h"
#include "api/pack/compile.h"
#include "service/http/routes.h"
#include "service/simulation/play.h"
#include "service/stream/client.h"
#include "service/stream/live.h"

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
    json_auto_t *record = simulations_record(transaction, request_row(request));
    const char *error = member_text(record, "error");
    const Buffer events =
        error ? (Buffer){0} : simulations_events(transaction, request_row(request));
    const Reply reply = events.bytes ? reply_bytes("application/jsonl", events)
                        : error      ? reply_problem(409, "%s", error)
                        : record     ? reply_still_running()
                                     : reply_not_found("simulation", request->id);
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

/* Gives null, with a refusal, if the stored pack does not compile. Stopped work gives null too. */
static Playback *load_playback(Request *request, const json_t *record, const json_t *document)
{
    Problems problems = {.errors_only = true};
    Pack *pack = pack_compile(document, NULL, NULL, &problems);
    Playback *playback = pack ? playback_load(request->service->playbacks, request_row(request),
                                              record, document, pack)
                              : NULL;
    if (!pack) {
        json_auto_t *cause = problems_first_error(&problems);
        request_refuse(request,
                       reply_problem(409,
                                     "this release of Spar cannot play the simulation's pack: %s",
                                     json_string_value(cause)));
    }
    problems_free(&problems);
    return playback;
}

/* Gives null, with a refusal, if the simulation cannot be played. */
static Playback *open_playback(Request *request)
{
    PlaybackRegistry *playbacks = request->service->playbacks;
    const int64_t id = request_row(request);

    /* A live simulation is stored before its playback closes, so this order cannot miss it. */
    Playback *playback = playback_find(playbacks, id);
    Transaction *transaction = store_read(request->service->store);
    json_auto_t *record = simulations_record(transaction, id);
    json_auto_t *document = playback ? NULL : simulations_pack(transaction, id);
    if (!record)
        request_refuse(request, reply_not_found("simulation", request->id));
    if (request_commit(request, transaction) && document)
        playback = load_playback(request, record, document);

    if (playback && request_failed(request))
        playback_release(playback);
    return request_failed(request) ? NULL : playback;
}

static Reply reply_with_channel(Request *request, Channel *channel)
{
    channel->heartbeat_seconds = request->query.heartbeat;
    request->channel = channel;
    return (Reply){.status = 101};
}

Reply stream_simulation(Request *request)
{
    Playback *playback = open_playback(request);
    return playback ? reply_with_channel(request, stream_channel(playback, request->query.stream))
                    : request_failure(request);
}

Reply stream_feed(Request *request)
{
    return reply_with_channel(request, feed_channel(request->service->feed));
}
