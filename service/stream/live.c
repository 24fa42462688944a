#include "service/stream/live.h"

#include "api/pack/compile.h"
#include "service/base/clock.h"
#include "service/base/memory.h"
#include "service/jobs/run.h"
#include "service/jobs/warnings.h"
#include "service/store/simulations.h"

#include <stdlib.h>

enum { WAITING_MAX = 256 };

static const double SAVE_EVERY_SECONDS = 5;

struct Live {
    /* Its thread's own. */
    Fight *fight;
    World *world;
    json_t *record, *document, *inputs;
    int64_t events;
    double saved_at;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    Pace pace;
    bool begun, stopping;
    int streams;
    double left_at, heard_at;     /* When its last stream closed, and when a command last came. */
    Command waiting[WAITING_MAX]; /* A ring of the inputs from `taken` up to `received`. */
    int64_t taken, received;
};

bool live_reserve(Theatre *theatre)
{
    pthread_mutex_lock(&theatre->lock);
    const bool room =
        !theatre->closing && theatre->live_count < limit_value(LIMIT_LIVE_SIMULATIONS);
    theatre->live_count += room;
    pthread_mutex_unlock(&theatre->lock);
    return room;
}

void live_unreserve(Theatre *theatre)
{
    pthread_mutex_lock(&theatre->lock);
    theatre->live_count--;
    pthread_cond_broadcast(&theatre->live_ended);
    pthread_mutex_unlock(&theatre->lock);
}

json_t *live_document(const json_t *document, Tick ticks, json_t *inputs)
{
    json_t *scenario = json_copy(run_scenario(document));
    json_t *all = json_array();
    json_array_extend(all, json_object_get(scenario, "inputs"));
    json_array_extend(all, inputs);
    json_object_set_new(scenario, "inputs", all);
    json_object_set_new(scenario, "duration", json_integer(ticks));

    json_t *cut = json_copy((json_t *)document);
    json_object_set_new(cut, "scenarios", json_pack("{so}", run_scenario_id(document), scenario));
    return cut;
}

static bool save(Store *store, int64_t id, const json_t *record, const json_t *document,
                 const Buffer *events)
{
    SimulationRow row = simulation_row(record, document, events);
    Transaction *transaction =
        events ? store_write_on_reserve(store) : store_write(store, SURVIVES_CRASH);
    const bool found = simulations_update(transaction, id, &row);
    simulation_row_free(&row);
    return store_commit(store, transaction) == STORE_OK && found;
}

/* A fight that an upgrade cut off has only its input stored, so these rules play all of it. */
static void note_other_rules(json_t *record, const Problems *problems)
{
    const int rules = stored_rules(record);
    json_t *warnings = warnings_of_pack(problems);
    warnings_add_other_rules(warnings, "the one that was played live", rules);
    json_object_update_new(record, json_pack("{si si so}", "original_rules_version", rules,
                                             "rules_version", RULES_VERSION, "warnings", warnings));
}

static void note_unplayable(json_t *record, const Problems *problems)
{
    json_t *cause = problems_first_error(problems);
    json_object_set_new(
        record, "error",
        json_sprintf(
            "the fight was cut off before it had a result, and this release of Spar cannot "
            "play its pack: %s",
            json_string_value(cause)));
    json_decref(cause);
}

/* Its result and its events come from a replay, as every later stream's do. */
static bool save_ended(Store *store, int64_t id, json_t *record, const json_t *document)
{
    Problems problems = {0};
    Pack *pack = pack_compile(document, NULL, NULL, &problems);
    Buffer events = {0};
    buffer_add_text(&events, "");
    if (pack) {
        if (stored_rules(record) != RULES_VERSION)
            note_other_rules(record, &problems);
        json_object_set_new(record, "result",
                            run_events(pack, NULL, &events, json_object_get(record, "warnings")));
        pack_free(pack);
    } else {
        note_unplayable(record, &problems);
    }
    const bool saved = save(store, id, record, document, &events);
    buffer_free(&events);
    problems_free(&problems);
    return saved;
}

/* What the world has no room for waits for the next tick. */
static void give_inputs(Live *live)
{
    for (; live->taken < live->received; live->taken++) {
        Command *command = &live->waiting[live->taken % WAITING_MAX];
        command->input.tick = world_ticks(live->world);
        if (!world_input(live->world, &command->input))
            return;
        history_add_input(live->fight->history, &command->input);
        json_t *input = json_pack("{si}", "tick", command->input.tick);
        json_object_update_new(input, command->written);
        json_array_append_new(live->inputs, input);
    }
}

static double abandoned_at(const Live *live)
{
    return live->streams > 0 ? live->heard_at + (double)limit_value(LIMIT_LIVE_IDLE_SECONDS)
                             : live->left_at + (double)limit_value(LIMIT_LIVE_ALONE_SECONDS);
}

/* Waits for the next tick and gives the world its input. False when the fight is to end, which is
 * after the steps and the input that came before the `stop`. */
static bool await_tick(Live *live)
{
    pthread_mutex_lock(&live->lock);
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
        pace_advance(&live->pace, live->fight->pack->tick_rate);
        give_inputs(live);
    }
    pthread_mutex_unlock(&live->lock);
    return go;
}

static void step(Live *live)
{
    world_step(live->world);
    int32_t count;
    world_events(live->world, &count);
    live->events += count;
    history_mark(live->fight->history, live->world);
    atomic_store(&live->fight->length, world_ticks(live->world));
    hub_wake(live->fight->theatre->hub);
}

static void save_progress(Live *live)
{
    json_t *document = live_document(live->document, world_ticks(live->world), live->inputs);
    save(live->fight->theatre->store, live->fight->id, live->record, document, NULL);
    json_decref(document);
    live->saved_at = clock_now();
}

/* The waits between ticks take processor time too, so only the steps are counted. */
static void play(Live *live)
{
    double worked = 0;
    while (!world_over(live->world) && live->events < limit_value(LIMIT_EVENTS) &&
           worked < (double)limit_value(LIMIT_WORK_SECONDS) && await_tick(live)) {
        const double before = clock_worked();
        step(live);
        worked += clock_worked() - before;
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
    Live *live = context;
    Fight *fight = live->fight;
    Theatre *theatre = fight->theatre;
    play(live);

    json_t *document = live_document(live->document, world_ticks(live->world), live->inputs);
    if (save_ended(theatre->store, fight->id, live->record, document))
        feed_publish(theatre->feed, "simulation",
                     stored_record(fight->id, json_incref(live->record)));
    json_decref(document);
    fight_conclude(fight, live->world, live->record);
    hub_wake(theatre->hub);
    fight_release(fight);
    live_unreserve(theatre);
    return NULL;
}

void live_start(Theatre *theatre, int64_t id, const json_t *record, const json_t *document,
                Pack *pack)
{
    Live *live = NEW(Live);
    live->world = memory_check(world_create(pack, WORLD_WATCHED));
    live->record = json_deep_copy(record);
    live->document = json_deep_copy(document);
    live->inputs = json_array();
    live->pace = (Pace){.speed = 1, .paused = true};
    live->saved_at = live->left_at = clock_now();
    pthread_mutex_init(&live->lock, NULL);
    pthread_cond_init(&live->changed, NULL);
    live->fight = fight_create(theatre, id, record, document, pack, live->world);
    live->fight->live = live;
    fight_share(live->fight);

    pthread_mutex_lock(&theatre->lock);
    if (theatre->closing)
        live_stop(live);
    pthread_mutex_unlock(&theatre->lock);
    pthread_t thread;
    memory_check(pthread_create(&thread, NULL, run, live) ? NULL : live);
    pthread_detach(thread);
}

void live_free(Live *live)
{
    for (; live->taken < live->received; live->taken++)
        json_decref(live->waiting[live->taken % WAITING_MAX].written);
    world_free(live->world);
    json_decref(live->record);
    json_decref(live->document);
    json_decref(live->inputs);
    free(live);
}

void live_join(Live *live, Pace pace)
{
    pthread_mutex_lock(&live->lock);
    if (!live->begun)
        live->pace = pace;
    live->begun = true;
    live->streams++;
    live->heard_at = clock_now();
    pthread_cond_signal(&live->changed);
    pthread_mutex_unlock(&live->lock);
    hub_wake(live->fight->theatre->hub); /* Those who watch hear of the clock. */
}

void live_leave(Live *live)
{
    pthread_mutex_lock(&live->lock);
    live->streams--;
    live->left_at = clock_now();
    pthread_cond_signal(&live->changed);
    pthread_mutex_unlock(&live->lock);
}

static const char *queue_input(Live *live, const Command *command)
{
    if (live->received >= limit_value(LIMIT_LIVE_INPUTS))
        return "it has had as many inputs as the limit live_inputs allows";
    if (live->received - live->taken == WAITING_MAX)
        return "the limit is 256 inputs that wait for a tick";
    Command *queued = &live->waiting[live->received++ % WAITING_MAX];
    *queued = *command;
    queued->written = json_deep_copy(command->written);
    return NULL;
}

Refusal live_command(Live *live, const Command *command)
{
    Refusal refusal = {0};
    pthread_mutex_lock(&live->lock);
    live->heard_at = clock_now();
    if (command->type == COMMAND_STOP)
        live->stopping = true;
    else if (live->stopping)
        refusal = REFUSAL_ENDED;
    else if (command->type == COMMAND_INPUT)
        refusal.detail = queue_input(live, command);
    else
        command_set_pace(command, &live->pace);
    pthread_cond_signal(&live->changed);
    pthread_mutex_unlock(&live->lock);
    return refusal;
}

void live_stop(Live *live)
{
    pthread_mutex_lock(&live->lock);
    live->stopping = true;
    live->pace.steps = 0;
    pthread_cond_signal(&live->changed);
    pthread_mutex_unlock(&live->lock);
}

Pace live_pace(Live *live)
{
    pthread_mutex_lock(&live->lock);
    const Pace pace = live->pace;
    pthread_mutex_unlock(&live->lock);
    return pace;
}

void live_stop_all(Theatre *theatre)
{
    pthread_mutex_lock(&theatre->lock);
    theatre->closing = true;
    for (Fight *fight = LIST_FIRST(&theatre->fights); fight; fight = LIST_NEXT(fight, link)) {
        if (fight->live)
            live_stop(fight->live);
    }
    while (theatre->live_count > 0)
        pthread_cond_wait(&theatre->live_ended, &theatre->lock);
    pthread_mutex_unlock(&theatre->lock);
}

void live_recover(Store *store)
{
    Transaction *transaction = store_read(store);
    for (int64_t id = 0; (id = simulations_next_running(transaction, id));) {
        json_t *record = simulations_record(transaction, id);
        json_t *document = simulations_pack(transaction, id);
        if (record && document)
            save_ended(store, id, record, document);
        json_decref(record);
        json_decref(document);
    }
    store_commit(store, transaction);
}
