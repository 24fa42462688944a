#include "service/stream/fight.h"

#include "api/report/report.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/jobs/run.h"
#include "service/stream/live.h"

#include <stdlib.h>

Theatre *theatre_open(Store *store, Hub *hub, Feed *feed)
{
    Theatre *theatre = NEW(Theatre);
    *theatre = (Theatre){.store = store,
                         .hub = hub,
                         .feed = feed,
                         .pool = pool_start(threads_available() + 1),
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .live_ended = PTHREAD_COND_INITIALIZER};
    return theatre;
}

void theatre_close(Theatre *theatre)
{
    pool_stop(theatre->pool);
    free(theatre);
}

static Fight *find_and_hold(Theatre *theatre, int64_t id)
{
    Fight *fight = LIST_FIRST(&theatre->fights);
    while (fight && fight->id != id)
        fight = LIST_NEXT(fight, link);
    if (fight)
        fight->references++;
    return fight;
}

Fight *fight_find(Theatre *theatre, int64_t id)
{
    pthread_mutex_lock(&theatre->lock);
    Fight *fight = find_and_hold(theatre, id);
    pthread_mutex_unlock(&theatre->lock);
    return fight;
}

Fight *fight_create(Theatre *theatre, int64_t id, const json_t *record, const json_t *document,
                    Pack *pack, const World *world)
{
    const json_t *players = json_object_get(record, "players");
    json_t *hello = json_pack("{ss so so so so}", "type", "hello", "id", stored_id(id), "scenario",
                              json_deep_copy(json_object_get(record, "scenario")), "seed",
                              json_integer((json_int_t)pack->seed), "players",
                              players ? json_deep_copy(players) : json_array());
    json_object_set_new(hello, "created_at", json_deep_copy(json_object_get(record, "created_at")));
    json_object_set_new(hello, "data_id", json_string(store_data_id(theatre->store)));
    json_object_update_new(hello, run_setting(pack, document));

    Fight *fight = NEW(Fight);
    History *history = history_create(world);
    *fight = (Fight){.theatre = theatre,
                     .id = id,
                     .pack = pack,
                     .hello = hello,
                     .stored_rules = stored_rules(record),
                     .history = history,
                     .reel = reel_create(pack, history, false),
                     .references = 1};
    return fight;
}

static void destroy(Fight *fight)
{
    if (fight->live)
        live_free(fight->live);
    reel_free(fight->reel);
    history_free(fight->history);
    json_decref(fight->hello);
    json_decref(atomic_load(&fight->result));
    pack_free(fight->pack);
    free(fight);
}

Fight *fight_share(Fight *fight)
{
    Theatre *theatre = fight->theatre;
    pthread_mutex_lock(&theatre->lock);
    Fight *open = fight->live ? NULL : find_and_hold(theatre, fight->id);
    if (!open)
        LIST_INSERT_HEAD(&theatre->fights, fight, link);
    pthread_mutex_unlock(&theatre->lock);
    if (open)
        destroy(fight);
    return open ? open : fight;
}

/* A later release may add members to a result, which is no difference. */
static bool agrees(const json_t *played, const json_t *stored)
{
    if (json_is_number(stored))
        return json_is_number(played) && json_number_value(played) == json_number_value(stored);
    if (!json_is_object(stored) && !json_is_array(stored))
        return json_equal(played, stored);
    const char *key;
    const json_t *member;
    json_object_foreach ((json_t *)stored, key, member) {
        if (!agrees(json_object_get(played, key), member))
            return false;
    }
    size_t i;
    json_array_foreach (stored, i, member) {
        if (!agrees(json_array_get(played, i), member))
            return false;
    }
    return true;
}

void fight_conclude(Fight *fight, const World *world, const json_t *record)
{
    json_t *result = report_result(world);
    const json_t *stored = json_object_get(record, "result");
    atomic_store(&fight->differs, json_is_object(stored) && !agrees(result, stored));
    atomic_store(&fight->length, world_ticks(world));
    atomic_store(&fight->result, result);
}

Fight *fight_load(Theatre *theatre, int64_t id, const json_t *record, const json_t *document,
                  Pack *pack, Budget *budget)
{
    World *world = memory_check(world_create(pack, 0));
    Fight *fight = fight_create(theatre, id, record, document, pack, world);
    while (!world_over(world) && !budget_spent(budget)) {
        world_advance(world, history_next_mark(fight->history));
        history_mark(fight->history, world);
    }
    const bool whole = world_over(world);
    if (whole)
        fight_conclude(fight, world, record);
    world_free(world);
    if (whole)
        return fight_share(fight);
    destroy(fight);
    return NULL;
}

void fight_release(Fight *fight)
{
    Theatre *theatre = fight->theatre;
    pthread_mutex_lock(&theatre->lock);
    const bool last = --fight->references == 0;
    if (last)
        LIST_REMOVE(fight, link);
    pthread_mutex_unlock(&theatre->lock);
    if (last)
        destroy(fight);
}
