#include "service/stream/client.h"

#include "api/document/work.h"
#include "service/base/budget.h"
#include "service/base/memory.h"
#include "service/stream/live.h"

#include <stdlib.h>
#include <string.h>

typedef struct StreamClient {
    Channel channel;
    Playback *playback;
    TickCache *cache;
    bool takes_part; /* The client has joined a live simulation, without `watch`. */

    Pace pace;
    bool following; /* The client follows the live clock, until it has been sent `end`. */
    bool ended;
    Tick tick; /* The next tick to send. */

    /* `hello` and `end` can be long, so they too are written off the hub's thread. */
    Buffer hello, end;
    TickBatch *batch;
    Tick wanted;        /* The tick whose batch `work` makes, or TICK_NEVER for `end`. */
    const char *unsent; /* Messages, each ended by a NUL, that go out before any other. */
    size_t unsent_size;

    /* A command waits for the earlier ones, and so do the errors that it causes. */
    StreamCommand command;
    Problems problems;
    json_t *errors;
    Tick owed;       /* Earlier commands have asked for the ticks before this one. */
    Tick stepped_to; /* The live fight's length once this client's steps have run. */
} StreamClient;

/* A stream replays the stored pack, so `hello` and `end` say whether it matches the stored
 * fight. */
static void add_comparison(json_t *message, const Playback *playback)
{
    json_object_update_new(message,
                           json_pack("{si si sb}", "rules_version", RULES_VERSION,
                                     "stored_rules_version", playback->stored_rules,
                                     "differs_from_stored", atomic_load(&playback->differs)));
}

static Buffer write_end(const Playback *playback)
{
    json_auto_t *message = json_pack("{ss so}", "type", "end", "result",
                                     json_deep_copy(atomic_load(&playback->result)));
    add_comparison(message, playback);
    return buffer_of_json(message);
}

static void work(Channel *channel)
{
    StreamClient *client = (StreamClient *)channel;
    Playback *playback = client->playback;
    if (client->wanted == TICK_NEVER && json_is_null(atomic_load(&playback->result)))
        budget_spend(playback->met);
    else if (client->wanted == TICK_NEVER)
        client->end = write_end(playback);
    else
        client->batch =
            tick_cache_make(client->cache, client->wanted, atomic_load(&playback->length),
                            atomic_load(&playback->clients));
}

static ChannelOffer ask_for(StreamClient *client, Tick wanted)
{
    client->wanted = wanted;
    return OFFER_WORK;
}

static ChannelOffer offer_unsent(StreamClient *client, Buffer *out)
{
    const size_t size = strnlen(client->unsent, CHANNEL_PART_BYTES);
    const bool last = client->unsent[size] == '\0';
    buffer_add(out, client->unsent, size);
    client->unsent += size + last;
    client->unsent_size -= size + last;
    return last ? OFFER_MESSAGE : OFFER_PART;
}

static void queue_text(StreamClient *client, const Buffer *text)
{
    client->unsent = text->bytes;
    client->unsent_size = text->size + 1;
}

static ChannelOffer offer_end(StreamClient *client, Buffer *out)
{
    if (!client->end.size)
        return ask_for(client, TICK_NEVER);
    client->ended = true;
    client->following = false;
    queue_text(client, &client->end);
    return offer_unsent(client, out);
}

static ChannelOffer offer_tick(StreamClient *client, Buffer *out, double *due)
{
    if (!tick_batch_has(client->batch, client->tick)) {
        bool mine;
        tick_batch_release(client->batch);
        client->batch = tick_cache_find(client->cache, client->tick, &mine);
        if (!client->batch)
            return mine ? ask_for(client, client->tick) : OFFER_NOTHING;
    }
    if (!client->following && !pace_ready(&client->pace, due))
        return OFFER_NOTHING;

    pace_advance(&client->pace, client->playback->pack->tick_rate);
    const size_t *start = &client->batch->starts[client->tick++ - client->batch->first];
    client->unsent = client->batch->text.bytes + start[0];
    client->unsent_size = start[1] - start[0];
    return offer_unsent(client, out);
}

/* Adds a message if the live clock has changed. */
static bool follow_live_clock(StreamClient *client, Buffer *out)
{
    const Pace pace = live_pace(client->playback->live);
    if (pace.paused == client->pace.paused && pace.speed == client->pace.speed)
        return false;
    client->pace = (Pace){.speed = pace.speed, .paused = pace.paused};
    json_auto_t *message = json_pack("{ss sb so}", "type", "clock", "paused", pace.paused, "speed",
                                     speed_json(pace.speed));
    buffer_add_json(out, message);
    return true;
}

/* Tells whether the client has had every tick that it asked for, and an `end` that follows them. */
static bool is_served(const StreamClient *client)
{
    const Playback *playback = client->playback;
    if (client->ended || client->tick < client->owed)
        return client->ended;
    return client->tick < atomic_load(&playback->length) ||
           (client->following && !live_is_ending(playback->live));
}

static ChannelOffer next(Channel *channel, Buffer *out, double *due)
{
    StreamClient *client = (StreamClient *)channel;
    Playback *playback = client->playback;
    if (client->unsent_size)
        return offer_unsent(client, out);
    buffer_free(&client->hello);
    if (client->following && follow_live_clock(client, out))
        return OFFER_MESSAGE;
    if (json_array_size(client->errors) && is_served(client)) {
        buffer_add_json(out, json_array_get(client->errors, 0));
        json_array_remove(client->errors, 0);
        return OFFER_MESSAGE;
    }

    /* The result is read first, since a result makes the length final. */
    const json_t *result = atomic_load(&playback->result);
    if (client->tick < atomic_load(&playback->length))
        return offer_tick(client, out, due);
    return result && !client->ended ? offer_end(client, out) : OFFER_NOTHING;
}

/* `code` may be null. */
static void refuse(StreamClient *client, const char *detail, const char *code)
{
    json_array_append_new(
        client->errors, json_pack("{ss ss ss*}", "type", "error", "detail", detail, "code", code));
}

static void seek(StreamClient *client, Tick tick)
{
    client->tick = tick;
    client->pace.steps = 1;
    client->ended = false;
    /* A live fight's future may need this client's next command, so that cannot wait for it. */
    client->owed = tick_min(tick + 1, atomic_load(&client->playback->length));
}

static bool command_live_fight(StreamClient *client, const StreamCommand *command)
{
    const LiveAnswer answer = live_command(client->playback->live, command);
    if (answer.later)
        return false;
    if (answer.refusal)
        refuse(client, answer.refusal, NULL);
    if (command->type == COMMAND_STEP)
        client->owed = client->stepped_to = answer.length;
    if (command->type != COMMAND_INPUT)
        hub_wake(client->playback->registry->hub); /* Other clients hear of the new clock. */
    client->owed = command->type == COMMAND_STOP ? TICK_NEVER : client->owed;
    return true;
}

/* Gives false if the command must wait. A live fight does not wait for its ticks to be read. */
static bool carry_out(StreamClient *client, const StreamCommand *command)
{
    if (client->following && client->takes_part && command->type != COMMAND_SEEK)
        return command_live_fight(client, command);
    if (!is_served(client))
        return false;
    if (command->type == COMMAND_SEEK) {
        seek(client, (Tick)command->ticks);
    } else if (client->following) {
        refuse(client, "a stream with `watch` takes only `seek` while the simulation is live",
               "watching");
    } else if (command->type == COMMAND_INPUT || command->type == COMMAND_STOP) {
        refuse(client, "the simulation has ended", "ended");
    } else {
        command_set_pace(command, &client->pace);
        client->owed = client->tick + client->pace.steps;
    }
    return true;
}

static void forget_command(StreamClient *client)
{
    json_decref(client->command.written);
    problems_free(&client->problems);
    client->command = (StreamCommand){0};
    client->problems = (Problems){0};
}

static void receive(Channel *channel, const char *bytes, size_t size)
{
    StreamClient *client = (StreamClient *)channel;
    command_read(bytes, size, client->playback->pack, &client->command, &client->problems);
}

static bool obey(Channel *channel)
{
    StreamClient *client = (StreamClient *)channel;
    const Problems *problems = &client->problems;
    if (json_array_size(client->errors) ||
        (client->following && atomic_load(&client->playback->length) < client->stepped_to) ||
        (!problems->errors && !carry_out(client, &client->command)))
        return false;
    for (int i = 0; i < problems->count; i++) {
        if (problems->items[i].severity == SEVERITY_ERROR)
            refuse(client, problems->items[i].detail, NULL);
    }
    forget_command(client);
    return true;
}

static void close_client(Channel *channel)
{
    StreamClient *client = (StreamClient *)channel;
    atomic_fetch_sub(&client->playback->clients, 1);
    if (client->takes_part)
        live_leave(client->playback->live);
    tick_batch_release(client->batch);
    if (client->cache != client->playback->cache)
        tick_cache_free(client->cache);
    playback_release(client->playback);
    buffer_free(&client->hello);
    buffer_free(&client->end);
    forget_command(client);
    json_decref(client->errors);
    free(client);
}

static Buffer write_hello(const StreamClient *client)
{
    json_auto_t *message = work_copy(client->playback->hello);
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
        .channel =
            {.next = next, .work = work, .receive = receive, .obey = obey, .close = close_client},
        .playback = playback,
        .cache = options.forecast ? tick_cache_create(playback->pack, playback->recording, true)
                                  : playback->cache,
        .takes_part = playback->live && !options.watch,
        .errors = json_array(),
        .pace = options.pace,
        .following = !atomic_load(&playback->result),
        .tick = options.from,
    };
    atomic_fetch_add(&playback->clients, 1);
    if (client->takes_part)
        live_join(playback->live, options.pace);
    if (client->following) {
        const Pace pace = live_pace(playback->live);
        client->pace = (Pace){.speed = pace.speed, .paused = pace.paused};
    }
    client->hello = write_hello(client);
    queue_text(client, &client->hello);
    return &client->channel;
}
