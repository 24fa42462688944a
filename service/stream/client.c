#include "service/stream/client.h"

#include "service/base/memory.h"
#include "service/stream/live.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { NOTICES_MAX = 16 };

typedef struct StreamClient {
    Channel channel;
    Playback *playback;
    TickCache *cache;
    bool takes_part;       /* The client has joined a live simulation, without `watch`. */
    atomic_int references; /* One for the hub, and one for a pending task. */

    /* Only the hub's thread uses these. */
    Buffer hello;    /* Written off the hub's thread, since it can be long. */
    json_t *notices; /* Messages that go before the next tick. */
    Pace pace;
    bool following; /* The client follows the live clock, until it has been sent `end`. */
    bool ended;
    Tick tick; /* The next tick to send. */
    TickBatch *batch;
    size_t at, until; /* The unsent part of the current tick, in the batch. */

    /* The pool makes each batch, so that the hub's thread never simulates. */
    PoolTask task;
    bool asked;
    Tick wanted;
    _Atomic(TickBatch *) delivered;
} StreamClient;

static void release(StreamClient *client)
{
    if (atomic_fetch_sub(&client->references, 1) > 1)
        return;
    tick_batch_release(client->batch);
    tick_batch_release(atomic_load(&client->delivered));
    if (client->cache != client->playback->cache)
        tick_cache_free(client->cache);
    playback_release(client->playback);
    buffer_free(&client->hello);
    json_decref(client->notices);
    free(client);
}

static void make_batch(PoolTask *task)
{
    StreamClient *client = (StreamClient *)((char *)task - offsetof(StreamClient, task));
    Playback *playback = client->playback;
    atomic_store(&client->delivered,
                 tick_cache_batch(client->cache, client->wanted, atomic_load(&playback->length),
                                  atomic_load(&playback->clients)));
    hub_wake(playback->registry->hub);
    release(client);
}

/* Tells whether the next tick's batch is here. If not, the pool is asked for it. */
static bool fetch(StreamClient *client)
{
    TickBatch *delivered = atomic_exchange(&client->delivered, NULL);
    if (delivered) {
        tick_batch_release(client->batch);
        client->batch = delivered;
        client->asked = false;
    }
    if (tick_batch_has(client->batch, client->tick))
        return true;
    if (!client->asked) {
        client->asked = true;
        client->wanted = client->tick;
        atomic_fetch_add(&client->references, 1);
        pool_submit(client->playback->registry->pool, &client->task);
    }
    return false;
}

/* Notices past the limit are dropped, so a client that never reads cannot fill the memory. */
static void notify(StreamClient *client, json_t *message)
{
    if (json_array_size(client->notices) < NOTICES_MAX)
        json_array_append(client->notices, message);
    json_decref(message);
}

static void refuse(StreamClient *client, CommandRefusal refusal)
{
    notify(client, json_pack("{ss ss ss*}", "type", "error", "detail", refusal.detail, "code",
                             refusal.code));
}

static void follow_live_clock(StreamClient *client)
{
    const Pace pace = live_pace(client->playback->live);
    if (pace.paused == client->pace.paused && pace.speed == client->pace.speed)
        return;
    client->pace = (Pace){.speed = pace.speed, .paused = pace.paused};
    notify(client, json_pack("{ss sb so}", "type", "clock", "paused", pace.paused, "speed",
                             speed_json(pace.speed)));
}

static bool send_hello(StreamClient *client, Buffer *out)
{
    buffer_add(out, client->hello.bytes, client->hello.size);
    buffer_free(&client->hello);
    return true;
}

static bool send_from_batch(StreamClient *client, Buffer *out)
{
    const char *message = client->batch->text.bytes + client->at;
    const size_t size = strlen(message);
    buffer_add(out, message, size);
    client->at += size + 1;
    return true;
}

/* A stream replays the stored pack, so `hello` and `end` say whether it matches the stored
 * fight. */
static void add_comparison(json_t *message, const Playback *playback)
{
    json_object_update_new(message,
                           json_pack("{si si sb}", "rules_version", RULES_VERSION,
                                     "stored_rules_version", playback->stored_rules,
                                     "differs_from_stored", atomic_load(&playback->differs)));
}

static bool send_end(StreamClient *client, const json_t *result, Buffer *out)
{
    if (!result || client->ended)
        return false;
    client->ended = true;
    client->following = false;
    client->pace.steps = 0;
    json_auto_t *message = json_pack("{ss so}", "type", "end", "result", json_deep_copy(result));
    add_comparison(message, client->playback);
    buffer_add_json(out, message);
    return true;
}

static bool next(Channel *channel, Buffer *out, double *due)
{
    StreamClient *client = (StreamClient *)channel;
    Playback *playback = client->playback;
    if (client->hello.size)
        return send_hello(client, out);
    if (client->at < client->until)
        return send_from_batch(client, out);
    if (client->following && !json_array_size(client->notices))
        follow_live_clock(client);
    if (json_array_size(client->notices)) {
        buffer_add_json(out, json_array_get(client->notices, 0));
        json_array_remove(client->notices, 0);
        return true;
    }

    /* The result is read first, since a result makes the length final. */
    const json_t *result = atomic_load(&playback->result);
    if (client->tick >= atomic_load(&playback->length))
        return send_end(client, result, out);
    if (!fetch(client) || (!client->following && !pace_ready(&client->pace, due)))
        return false;

    pace_advance(&client->pace, playback->pack->tick_rate);
    const Tick index = client->tick++ - client->batch->first;
    client->at = client->batch->starts[index];
    client->until = client->batch->starts[index + 1];
    return send_from_batch(client, out);
}

static void obey(StreamClient *client, const StreamCommand *command)
{
    CommandRefusal refusal = {0};
    if (command->type == COMMAND_SEEK) {
        client->tick = (Tick)command->ticks;
        client->pace.steps = 1;
        client->ended = false;
    } else if (client->following && !client->takes_part) {
        refusal = (CommandRefusal){
            "a stream with `watch` takes only `seek` while the simulation is live", "watching"};
    } else if (client->following) {
        refusal = live_command(client->playback->live, command);
        hub_wake(client->playback->registry->hub); /* Other clients hear of the new clock. */
    } else if (command->type == COMMAND_INPUT || command->type == COMMAND_STOP) {
        refusal = REFUSAL_ENDED;
    } else {
        command_set_pace(command, &client->pace);
    }
    if (refusal.detail)
        refuse(client, refusal);
}

static void receive(Channel *channel, const char *bytes, size_t size)
{
    StreamClient *client = (StreamClient *)channel;
    Problems problems = {0};
    StreamCommand command;
    if (command_read(bytes, size, client->playback->pack, &command, &problems))
        obey(client, &command);
    for (int i = 0; i < problems.count; i++) {
        if (problems.items[i].severity == SEVERITY_ERROR)
            refuse(client, (CommandRefusal){.detail = problems.items[i].detail});
    }
    json_decref(command.written);
    problems_free(&problems);
}

static void close_client(Channel *channel)
{
    StreamClient *client = (StreamClient *)channel;
    atomic_fetch_sub(&client->playback->clients, 1);
    if (client->takes_part)
        live_leave(client->playback->live);
    release(client);
}

static Buffer write_hello(const StreamClient *client)
{
    json_auto_t *message = json_deep_copy(client->playback->hello);
    json_object_update_new(
        message, json_pack("{sb si si so sb}", "live", client->following, "length",
                           atomic_load(&client->playback->length), "from", client->tick, "speed",
                           speed_json(client->pace.speed), "paused", client->pace.paused));
    add_comparison(message, client->playback);
    return buffer_of_json(message);
}

Channel *stream_channel(Playback *playback, StreamOptions options)
{
    StreamClient *client = ALLOCATE(StreamClient);
    *client = (StreamClient){
        .channel = {.next = next, .receive = receive, .close = close_client},
        .playback = playback,
        .cache = options.forecast ? tick_cache_create(playback->pack, playback->recording, true)
                                  : playback->cache,
        .takes_part = playback->live && !options.watch,
        .references = 1,
        .notices = json_array(),
        .pace = options.pace,
        .following = !atomic_load(&playback->result),
        .tick = options.from,
        .task = {.run = make_batch},
    };
    atomic_fetch_add(&playback->clients, 1);
    if (client->takes_part)
        live_join(playback->live, options.pace);
    if (client->following) {
        const Pace pace = live_pace(playback->live);
        client->pace = (Pace){.speed = pace.speed, .paused = pace.paused};
    }
    client->hello = write_hello(client);
    return &client->channel;
}
