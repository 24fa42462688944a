#include "service/stream/live.h"

#include "service/base/clock.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/simulation/record.h"

#include <assert.h>
#include <stdlib.h>

enum { WAITING_MAX = 256 };

static const double SAVE_EVERY_SECONDS = 5;

struct LiveSimulation {
    /* Only the simulation's thread uses these. */
    Playback *playback;
    World *world;
    json_t *record, *document, *inputs;
    int64_t events;
    double saved_at;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    Pace pace;
    bool begun, stopping;
    Tick ticks_begun;
    int streams;
    double left_at, heard_at; /* When the last stream closed, and the last command came. */
    StreamCommand waiting[WAITING_MAX]; /* A ring of the inputs from `taken` up to `received`. */
    int64_t taken, received;
};

bool live_reserve(PlaybackRegistry *registry)
{
    LOCK_SCOPE(&registry->lock);
    const bool room =
        !registry->closing && registry->live_count < limit_value(LIMIT_LIVE_SIMULATIONS);
    registry->live_count += room;
    return room;
}

void live_unreserve(PlaybackRegistry *registry)
{
    LOCK_SCOPE(&registry->lock);
    assert(registry->live_count > 0);
    registry->live_count--;
    pthread_cond_broadcast(&registry->live_ended);
}

/* Input that the world has no room for waits for the next tick. */
static void give_inputs(LiveSimulation *live)
{
    for (; live->taken < live->received; live->taken++) {
        StreamCommand *command = &live->waiting[live->taken % WAITING_MAX];
        command->input.tick = world_ticks(live->world);
        if (!world_input(live->world, &command->input))
            return;
        recording_add_input(live->playback->recording, &command->input);
        json_t *input = json_pack("{si}", "tick", command->input.tick);
        json_object_update_new(input, command->written);
        json_array_append_new(live->inputs, input);
    }
}

static double abandoned_at(const LiveSimulation *live)
{
    return live->streams > 0 ? live->heard_at + (double)limit_value(LIMIT_LIVE_IDLE_SECONDS)
                             : live->left_at + (double)limit_value(LIMIT_LIVE_ALONE_SECONDS);
}

/* Waits for the next tick and gives the world its input. Gives false when the fight should end.
 * Steps and input that came before a `stop` still run. */
static bool await_tick(LiveSimulation *live)
{
    LOCK_SCOPE(&live->lock);
    bool go;
    for (;;) {
        double due = abandoned_at(live);
        live->stopping |= clock_now() >= due;
        const double deadline = due;
        go = live->stopping ? live->pace.steps > 0 || live->taken < live->received
                            : pace_ready(&live->pace, &due);
        if (go || live->stopping)
            break;
        clock_wait(&live->changed, &live->lock, fmin(due, deadline));
    }
    if (go) {
        pace_advance(&live->pace, live->playback->pack->tick_rate);
        give_inputs(live);
        live->ticks_begun++;
    }
    return go;
}

static void step(LiveSimulation *live)
{
    world_step(live->world);
    int32_t count;
    world_events(live->world, &count);
    live->events += count;
    recording_mark(live->playback->recording, live->world);
}

static void publish_tick(LiveSimulation *live)
{
    atomic_store(&live->playback->length, world_ticks(live->world));
    hub_wake(live->playback->registry->hub);
}

static void save_progress(LiveSimulation *live)
{
    json_auto_t *document = simulation_cut(live->document, world_ticks(live->world), live->inputs);
    simulation_save(live->playback->registry->store, live->playback->id, live->record, document,
                    NULL);
    live->saved_at = clock_now();
}

/* Only the steps count toward the limit on work, though waiting takes processor time too. */
static void play(LiveSimulation *live)
{
    double worked = 0;
    for (bool going = !world_over(live->world); going && await_tick(live);) {
        const double before = clock_thread_cpu();
        step(live);
        worked += clock_thread_cpu() - before;
        going = !world_over(live->world) && live->events < limit_value(LIMIT_EVENTS) &&
                worked < (double)limit_value(LIMIT_WORK_SECONDS);
        if (!going)
            live_stop(live); /* Before the tick is seen, so that no later input is accepted. */
        publish_tick(live);
        if (clock_now() > live->saved_at + SAVE_EVERY_SECONDS)
            save_progress(live);
    }
    live_stop(live);
    if (world_ticks(live->world) == 0)
        step(live); /* A scenario has at least one tick. */
    if (!world_over(live->world))
        world_stop(live->world);
}

static void *run(void *context)
{
    LiveSimulation *live = context;
    Playback *playback = live->playback;
    PlaybackRegistry *registry = playback->registry;
    play(live);

    json_t *document = simulation_cut(live->document, world_ticks(live->world), live->inputs);
    if (simulation_save_ended(registry->store, playback->id, live->record, document))
        feed_publish(registry->feed, "simulation",
                     stored_record(playback->id, json_incref(live->record)));
    json_decref(document); /* It shares values with `live`, which another thread may soon free. */
    playback_conclude(playback, live->world, live->record);
    hub_wake(registry->hub);
    playback_release(playback);
    live_unreserve(registry);
    return NULL;
}

void live_start(PlaybackRegistry *registry, int64_t id, const json_t *record,
                const json_t *document, Pack *pack)
{
    LiveSimulation *live = ALLOCATE(LiveSimulation);
    live->world = memory_check(world_create(pack->match, WORLD_WATCHED));
    live->record = json_deep_copy(record);
    live->document = json_deep_copy(document);
    live->inputs = json_array();
    live->pace = (Pace){.speed = 1, .paused = true};
    live->saved_at = live->left_at = clock_now();
    pthread_mutex_init(&live->lock, NULL);
    pthread_cond_init(&live->changed, NULL);
    live->playback = playback_create(registry, id, record, document, pack, live->world);
    live->playback->live = live;
    playback_share(live->playback);

    pthread_mutex_lock(&registry->lock);
    if (registry->closing)
        live_stop(live);
    pthread_mutex_unlock(&registry->lock);
    pthread_t thread;
    memory_check(pthread_create(&thread, NULL, run, live) ? NULL : live);
    pthread_detach(thread);
}

void live_free(LiveSimulation *live)
{
    for (; live->taken < live->received; live->taken++)
        json_decref(live->waiting[live->taken % WAITING_MAX].written);
    world_free(live->world);
    json_decref(live->record);
    json_decref(live->document);
    json_decref(live->inputs);
    free(live);
}

void live_join(LiveSimulation *live, Pace pace)
{
    pthread_mutex_lock(&live->lock);
    if (!live->begun)
        live->pace = pace;
    live->begun = true;
    live->streams++;
    live->heard_at = clock_now();
    pthread_cond_signal(&live->changed);
    pthread_mutex_unlock(&live->lock);
    hub_wake(live->playback->registry->hub); /* Watching clients hear of the new clock. */
}

void live_leave(LiveSimulation *live)
{
    LOCK_SCOPE(&live->lock);
    assert(live->streams > 0);
    live->streams--;
    live->left_at = clock_now();
    pthread_cond_signal(&live->changed);
}

static LiveAnswer queue_input(LiveSimulation *live, const StreamCommand *command)
{
    if (live->received >= limit_value(LIMIT_LIVE_INPUTS))
        return (LiveAnswer){.refusal = "it has had as many inputs as the limit live_inputs allows"};
    /* Waiting on a paused fight would also hold back the `step` that makes room. */
    if (live->received - live->taken == WAITING_MAX)
        return live->pace.paused && live->pace.steps == 0
                   ? (LiveAnswer){.refusal = "the limit is 256 inputs that wait for a tick"}
                   : (LiveAnswer){.later = true};
    StreamCommand *queued = &live->waiting[live->received++ % WAITING_MAX];
    *queued = *command;
    queued->written = json_deep_copy(command->written);
    return (LiveAnswer){0};
}

LiveAnswer live_command(LiveSimulation *live, const StreamCommand *command)
{
    LiveAnswer answer = {0};
    LOCK_SCOPE(&live->lock);
    live->heard_at = clock_now();
    if (live->stopping)
        answer.later = true;
    else if (command->type == COMMAND_STOP)
        live->stopping = true;
    else if (command->type == COMMAND_INPUT)
        answer = queue_input(live, command);
    else
        command_set_pace(command, &live->pace);
    answer.length = live->ticks_begun + live->pace.steps;
    pthread_cond_signal(&live->changed);
    return answer;
}

bool live_is_ending(LiveSimulation *live)
{
    LOCK_SCOPE(&live->lock);
    return live->stopping;
}

void live_stop(LiveSimulation *live)
{
    LOCK_SCOPE(&live->lock);
    live->stopping = true;
    live->pace.steps = 0;
    pthread_cond_signal(&live->changed);
}

Pace live_pace(LiveSimulation *live)
{
    LOCK_SCOPE(&live->lock);
    return live->pace;
}

void live_stop_all(PlaybackRegistry *registry)
{
    LOCK_SCOPE(&registry->lock);
    registry->closing = true;
    for (Playback *playback = LIST_FIRST(&registry->playbacks); playback;
         playback = LIST_NEXT(playback, link)) {
        if (playback->live)
            live_stop(playback->live);
    }
    while (registry->live_count > 0)
        pthread_cond_wait(&registry->live_ended, &registry->lock);
}
