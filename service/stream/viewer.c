#include "service/stream/viewer.h"

#include "service/base/memory.h"
#include "service/stream/live.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

enum { NOTICES_MAX = 16 };

typedef struct Viewer {
    Channel channel;
    Fight *fight;
    Reel *reel;
    bool takes_part;       /* It has joined a live simulation, and does not only watch. */
    atomic_int references; /* The hub's, and the job's while that is out. */

    /* The hub's thread's own. */
    Buffer hello;    /* Until it is sent. It can be long, so the hub does not make it. */
    json_t *notices; /* Messages that go before the next tick. */
    Pace pace;
    bool following; /* The live clock is its own, until it has sent `end`. */
    bool ended;
    Tick tick; /* The next to send. */
    Batch *batch;
    size_t at, until; /* What is left to send, in the batch, of the tick before. */

    /* The pool makes each batch. */
    Job job;
    bool asked;
    Tick wanted;
    _Atomic(Batch *) delivered;
} Viewer;

static void release(Viewer *viewer)
{
    if (atomic_fetch_sub(&viewer->references, 1) > 1)
        return;
    batch_release(viewer->batch);
    batch_release(atomic_load(&viewer->delivered));
    if (viewer->reel != viewer->fight->reel)
        reel_free(viewer->reel);
    fight_release(viewer->fight);
    buffer_free(&viewer->hello);
    json_decref(viewer->notices);
    free(viewer);
}

static void make_batch(Job *job)
{
    Viewer *viewer = (Viewer *)((char *)job - offsetof(Viewer, job));
    Fight *fight = viewer->fight;
    atomic_store(&viewer->delivered,
                 reel_batch(viewer->reel, viewer->wanted, atomic_load(&fight->length),
                            atomic_load(&fight->viewers)));
    hub_wake(fight->theatre->hub);
    release(viewer);
}

/* Whether the next tick is at hand. If not, it is on its way. */
static bool fetch(Viewer *viewer)
{
    Batch *delivered = atomic_exchange(&viewer->delivered, NULL);
    if (delivered) {
        batch_release(viewer->batch);
        viewer->batch = delivered;
        viewer->asked = false;
    }
    if (batch_has(viewer->batch, viewer->tick))
        return true;
    if (!viewer->asked) {
        viewer->asked = true;
        viewer->wanted = viewer->tick;
        atomic_fetch_add(&viewer->references, 1);
        pool_submit(viewer->fight->theatre->pool, &viewer->job);
    }
    return false;
}

/* A client that sends bad commands and reads nothing is told of the first few. */
static void notify(Viewer *viewer, json_t *message)
{
    if (json_array_size(viewer->notices) < NOTICES_MAX)
        json_array_append(viewer->notices, message);
    json_decref(message);
}

static void refuse(Viewer *viewer, Refusal refusal)
{
    notify(viewer, json_pack("{ss ss ss*}", "type", "error", "detail", refusal.detail, "code",
                             refusal.code));
}

static void follow_live_clock(Viewer *viewer)
{
    const Pace pace = live_pace(viewer->fight->live);
    if (pace.paused == viewer->pace.paused && pace.speed == viewer->pace.speed)
        return;
    viewer->pace = (Pace){.speed = pace.speed, .paused = pace.paused};
    notify(viewer, json_pack("{ss sb so}", "type", "clock", "paused", pace.paused, "speed",
                             speed_json(pace.speed)));
}

static bool send_hello(Viewer *viewer, Buffer *out)
{
    buffer_add(out, viewer->hello.bytes, viewer->hello.size);
    buffer_free(&viewer->hello);
    return true;
}

static bool send_from_batch(Viewer *viewer, Buffer *out)
{
    const char *message = viewer->batch->text.bytes + viewer->at;
    const size_t size = strlen(message);
    buffer_add(out, message, size);
    viewer->at += size + 1;
    return true;
}

/* A stream plays the stored pack again, so `hello` and `end` say how that bears on what is stored.
 */
static void add_comparison(json_t *message, const Fight *fight)
{
    json_object_update_new(message, json_pack("{si si sb}", "rules_version", RULES_VERSION,
                                              "stored_rules_version", fight->stored_rules,
                                              "differs_from_stored", atomic_load(&fight->differs)));
}

static bool send_end(Viewer *viewer, const json_t *result, Buffer *out)
{
    if (!result || viewer->ended)
        return false;
    viewer->ended = true;
    viewer->following = false;
    viewer->pace.steps = 0;
    json_t *message = json_pack("{ss so}", "type", "end", "result", json_deep_copy(result));
    add_comparison(message, viewer->fight);
    buffer_add_json(out, message);
    json_decref(message);
    return true;
}

static bool next(Channel *channel, Buffer *out, double *due)
{
    Viewer *viewer = (Viewer *)channel;
    Fight *fight = viewer->fight;
    if (viewer->hello.size)
        return send_hello(viewer, out);
    if (viewer->at < viewer->until)
        return send_from_batch(viewer, out);
    if (viewer->following && !json_array_size(viewer->notices))
        follow_live_clock(viewer);
    if (json_array_size(viewer->notices)) {
        buffer_add_json(out, json_array_get(viewer->notices, 0));
        json_array_remove(viewer->notices, 0);
        return true;
    }

    const json_t *result =
        atomic_load(&fight->result); /* First, since it makes the length final. */
    if (viewer->tick >= atomic_load(&fight->length))
        return send_end(viewer, result, out);
    if (!fetch(viewer) || (!viewer->following && !pace_ready(&viewer->pace, due)))
        return false;

    pace_advance(&viewer->pace, fight->pack->tick_rate);
    const Tick index = viewer->tick++ - viewer->batch->first;
    viewer->at = viewer->batch->starts[index];
    viewer->until = viewer->batch->starts[index + 1];
    return send_from_batch(viewer, out);
}

static void obey(Viewer *viewer, const Command *command)
{
    Refusal refusal = {0};
    if (command->type == COMMAND_SEEK) {
        viewer->tick = command->ticks;
        viewer->pace.steps = 1;
        viewer->ended = false;
    } else if (viewer->following && !viewer->takes_part) {
        refusal = (Refusal){"a stream with `watch` takes only `seek` while the simulation is live",
                            "watching"};
    } else if (viewer->following) {
        refusal = live_command(viewer->fight->live, command);
        hub_wake(viewer->fight->theatre->hub); /* The others hear of a change to the clock. */
    } else if (command->type == COMMAND_INPUT || command->type == COMMAND_STOP) {
        refusal = REFUSAL_ENDED;
    } else {
        command_set_pace(command, &viewer->pace);
    }
    if (refusal.detail)
        refuse(viewer, refusal);
}

static void receive(Channel *channel, const char *bytes, size_t size)
{
    Viewer *viewer = (Viewer *)channel;
    Problems problems = {0};
    Command command;
    if (command_read(bytes, size, viewer->fight->pack, &command, &problems))
        obey(viewer, &command);
    for (int i = 0; i < problems.count; i++) {
        if (problems.items[i].severity == SEVERITY_ERROR)
            refuse(viewer, (Refusal){.detail = problems.items[i].detail});
    }
    json_decref(command.written);
    problems_free(&problems);
}

static void close_viewer(Channel *channel)
{
    Viewer *viewer = (Viewer *)channel;
    atomic_fetch_sub(&viewer->fight->viewers, 1);
    if (viewer->takes_part)
        live_leave(viewer->fight->live);
    release(viewer);
}

static Buffer write_hello(const Viewer *viewer)
{
    json_t *message = json_deep_copy(viewer->fight->hello);
    json_object_update_new(message, json_pack("{sb si si so sb}", "live", viewer->following,
                                              "length", atomic_load(&viewer->fight->length), "from",
                                              viewer->tick, "speed", speed_json(viewer->pace.speed),
                                              "paused", viewer->pace.paused));
    add_comparison(message, viewer->fight);
    const Buffer text = buffer_of_json(message);
    json_decref(message);
    return text;
}

Channel *viewer_channel(Fight *fight, ViewerOptions options)
{
    Viewer *viewer = NEW(Viewer);
    *viewer = (Viewer){
        .channel = {.next = next, .receive = receive, .close = close_viewer},
        .fight = fight,
        .reel = options.forecast ? reel_create(fight->pack, fight->history, true) : fight->reel,
        .takes_part = fight->live && !options.watch,
        .references = 1,
        .notices = json_array(),
        .pace = options.pace,
        .following = !atomic_load(&fight->result),
        .tick = options.from,
        .job = {.run = make_batch},
    };
    atomic_fetch_add(&fight->viewers, 1);
    if (viewer->takes_part)
        live_join(fight->live, options.pace);
    if (viewer->following) {
        const Pace pace = live_pace(fight->live);
        viewer->pace = (Pace){.speed = pace.speed, .paused = pace.paused};
    }
    viewer->hello = write_hello(viewer);
    return &viewer->channel;
}
