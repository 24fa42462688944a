#include "service/stream/live.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/report/report.h"
#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/simulation/record.h"
#include "service/simulation/warnings.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

enum { WAITING_MAX = 256 };

static const double SAVE_EVERY_SECONDS = 5;

struct LiveSimulation {
    /* Only the simulation's thread uses these. */
    Playback *playback;
    World *world;
    json_t *record, *document, *inputs;
    json_t *warnings; /* The record's, and those of the ticks so far. */
    EventLog events;
    double save_due; /* Infinity while every tick is saved. */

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
        command->input.listed = live->playback->pack->match->inputs.count + (int32_t)live->taken;
        if (!world_input_numbered(live->world, &command->input, command->input.listed))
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

typedef enum LiveTurn { TURN_TICK, TURN_SAVE, TURN_END } LiveTurn;

/* Waits for the next tick and gives the world its input, unless it is time to save or to end. Steps
 * and input that came before a `stop` still run. */
static LiveTurn await_turn(LiveSimulation *live)
{
    LOCK_SCOPE(&live->lock);
    bool go;
    for (;;) {
        if (clock_now() >= live->save_due)
            return TURN_SAVE;
        double due = abandoned_at(live);
        live->stopping |= clock_now() >= due;
        const double deadline = fmin(due, live->save_due);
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
    return go ? TURN_TICK : TURN_END;
}

/* Gives false if the tick was stopped, which leaves the world and the events of no use. */
static bool step(LiveSimulation *live, Budget *budget)
{
    budget_enter(budget);
    world_step(live->world);
    warnings_add_events(live->warnings, live->world);
    event_log_add(&live->events, live->world);
    recording_mark(live->playback->recording, live->world);
    return budget_leave(budget);
}

static void publish_tick(LiveSimulation *live)
{
    atomic_store(&live->playback->length, world_ticks(live->world));
    hub_wake(live->playback->registry->hub);
}

/* Gives the document of the ticks that are published. */
static json_t *played_so_far(const LiveSimulation *live)
{
    return simulation_cut(live->document, tick_max(atomic_load(&live->playback->length), 1),
                          live->inputs);
}

/* Without `events`, it stores the fight as still running. Gives false if it stores nothing. */
static bool save(LiveSimulation *live, const json_t *record, const Buffer *events)
{
    Budget budget = {.scope = BUDGET_LONG};
    budget_enter(&budget);
    json_auto_t *document = played_so_far(live);
    const bool saved = simulation_save(live->playback->registry->store, live->playback->id, record,
                                       document, events);
    const bool stored = budget_leave(&budget) && saved;
    live->save_due = stored ? INFINITY : clock_now() + SAVE_EVERY_SECONDS;
    return stored;
}

/* Gives false if a tick was stopped. Only the steps count toward the limit on work, though waiting
 * takes processor time too. */
static bool play(LiveSimulation *live, Budget *budget)
{
    double worked = 0;
    for (bool going = true; going;) {
        const LiveTurn turn = await_turn(live);
        if (turn == TURN_END)
            break;
        if (turn == TURN_SAVE) {
            save(live, live->record, NULL);
            continue;
        }
        const double before = clock_thread_cpu();
        if (!step(live, budget))
            return false;
        worked += clock_thread_cpu() - before;
        going = !world_over(live->world) && worked < (double)limit_value(LIMIT_WORK_SECONDS);
        if (!going)
            live_stop(live); /* Before the tick is seen, so that no later input is accepted. */
        publish_tick(live);
        live->save_due = fmin(live->save_due, clock_now() + SAVE_EVERY_SECONDS);
    }
    /* A scenario has at least one tick. */
    return world_ticks(live->world) > 0 || step(live, budget);
}

static bool end_as_played(LiveSimulation *live)
{
    world_stop(live->world);
    publish_tick(live);
    buffer_add_text(&live->events.lines, "");
    json_t *record =
        members_with(live->record, json_pack("{so sO}", "result", report_result(live->world),
                                             "warnings", live->warnings));
    const bool saved = save(live, record, &live->events.lines);
    json_decref(saved ? live->record : record);
    live->record = saved ? record : live->record;
    return saved;
}

/* Ends the fight with its last whole tick, by playing it again. If the service is stopping, that is
 * left to the next start. */
static bool end_by_replay(LiveSimulation *live, Limit *met)
{
    const Playback *playback = live->playback;
    const Tick length = atomic_load(&playback->length);
    for (size_t i = json_array_size(live->inputs);
         i-- > 0 && member_whole(json_array_get(live->inputs, i), "tick") >= length;)
        json_array_remove(live->inputs, i);
    if (length == 0 && *met)
        return simulation_save_stopped(playback->registry->store, playback->id, *met, live->record);
    save(live, live->record, NULL);
    json_auto_t *document = played_so_far(live);
    return simulation_save_ended(playback->registry->store, playback->id, live->record, document,
                                 met);
}

static void announce_stored(const LiveSimulation *live)
{
    feed_publish(live->playback->registry->feed, "simulation",
                 stored_record(live->playback->id, json_incref(live->record)));
}

static bool is_closing(PlaybackRegistry *registry)
{
    LOCK_SCOPE(&registry->lock);
    return registry->closing;
}

/* Keeps a fight that ended while the store was failing, until the store works again. */
static void end_when_store_is_back(LiveSimulation *live, json_t *running)
{
    PlaybackRegistry *registry = live->playback->registry;
    for (bool last_try = false; !last_try;) {
        usleep(200000);
        last_try = is_closing(registry) || store_check(registry->store) == STORE_OK;
    }
    json_decref(live->record);
    live->record = json_incref(running);
    Limit met = LIMIT_NONE;
    if (end_by_replay(live, &met))
        announce_stored(live);
}

static void *run(void *context)
{
    LiveSimulation *live = context;
    Playback *playback = live->playback;
    PlaybackRegistry *registry = playback->registry;
    Budget tick_budget = {.scope = BUDGET_TIME_AND_MEMORY};
    const bool whole = play(live, &tick_budget);
    live_stop(live);
    bool saved = whole && end_as_played(live);
    json_t *result = whole ? report_result(live->world) : NULL;
    event_log_free(&live->events);
    world_free(live->world);
    live->world = NULL;

    playback->met = tick_budget.met;
    json_t *running = saved ? NULL : json_deep_copy(live->record);
    saved = saved || end_by_replay(live, &playback->met);
    if (saved)
        announce_stored(live);
    playback_conclude(playback,
                      result ? result : json_deep_copy(json_object_get(live->record, "result")),
                      live->record);
    hub_wake(registry->hub);
    if (!saved && !is_closing(registry))
        end_when_store_is_back(live, running);
    json_decref(running);
    playback_release(playback);
    live_unreserve(registry);
    return NULL;
}

LiveSimulation *live_prepare(PlaybackRegistry *registry, const json_t *record,
                             const json_t *document, Pack *pack)
{
    World *world = world_create(pack->match, WORLD_WATCHED);
    if (!world) {
        pack_free(pack);
        return NULL;
    }
    LiveSimulation *live = ALLOCATE(LiveSimulation);
    live->world = world;
    live->record = json_deep_copy(record);
    live->warnings = json_deep_copy(json_object_get(record, "warnings"));
    live->document = work_copy(document);
    live->inputs = json_array();
    live->pace = (Pace){.speed = 1, .paused = true};
    pthread_mutex_init(&live->lock, NULL);
    pthread_cond_init(&live->changed, NULL);
    live->playback = playback_create(registry, record, document, pack, world);
    live->playback->live = live;
    if (!work_stopped())
        return live;
    live_discard(live);
    return NULL;
}

void live_discard(LiveSimulation *live)
{
    playback_discard(live->playback);
}

void live_start(LiveSimulation *live, int64_t id)
{
    PlaybackRegistry *registry = live->playback->registry;
    live->left_at = clock_now();
    live->save_due = INFINITY;
    playback_share(live->playback, id);

    pthread_mutex_lock(&registry->lock);
    if (registry->closing)
        live_stop(live);
    pthread_mutex_unlock(&registry->lock);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, live) == 0) {
        pthread_detach(thread);
    } else {
        live_stop(live); /* With no thread to be had, the fight ends after its first tick. */
        run(live);
    }
}

void live_free(LiveSimulation *live)
{
    for (; live->taken < live->received; live->taken++)
        json_decref(live->waiting[live->taken % WAITING_MAX].written);
    world_free(live->world);
    json_decref(live->record);
    json_decref(live->document);
    json_decref(live->inputs);
    json_decref(live->warnings);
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
