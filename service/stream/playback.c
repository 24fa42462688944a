#include "service/stream/playback.h"

#include "api/document/members.h"
#include "api/document/work.h"
#include "api/report/report.h"
#include "service/base/memory.h"
#include "service/base/threads.h"
#include "service/simulation/play.h"
#include "service/stream/live.h"

#include <assert.h>
#include <stdlib.h>

PlaybackRegistry *playback_registry_open(Store *store, Hub *hub, Feed *feed)
{
    PlaybackRegistry *registry = ALLOCATE(PlaybackRegistry);
    *registry = (PlaybackRegistry){.store = store,
                                   .hub = hub,
                                   .feed = feed,
                                   .lock = PTHREAD_MUTEX_INITIALIZER,
                                   .live_ended = PTHREAD_COND_INITIALIZER};
    return registry;
}

void playback_registry_close(PlaybackRegistry *registry)
{
    assert(LIST_EMPTY(&registry->playbacks) && registry->live_count == 0);
    free(registry);
}

static Playback *find_and_hold(PlaybackRegistry *registry, int64_t id)
{
    Playback *playback = LIST_FIRST(&registry->playbacks);
    while (playback && playback->id != id)
        playback = LIST_NEXT(playback, link);
    if (playback)
        playback->references++;
    return playback;
}

Playback *playback_find(PlaybackRegistry *registry, int64_t id)
{
    LOCK_SCOPE(&registry->lock);
    return find_and_hold(registry, id);
}

Playback *playback_create(PlaybackRegistry *registry, const json_t *record, const json_t *document,
                          Pack *pack, const World *world)
{
    const json_t *players = json_object_get(record, "players");
    json_t *hello = json_pack("{ss sn so so so}", "type", "hello", "id", "scenario",
                              json_deep_copy(json_object_get(record, "scenario")), "seed",
                              json_integer((json_int_t)pack->match->seed), "players",
                              players ? json_deep_copy(players) : json_array());
    json_object_set_new(hello, "created_at", json_deep_copy(json_object_get(record, "created_at")));
    json_object_set_new(hello, "data_id", json_string(store_data_id(registry->store)));
    json_object_update_new(hello, run_setting(pack, document));

    Playback *playback = ALLOCATE(Playback);
    Recording *recording = recording_create(world);
    *playback = (Playback){.registry = registry,
                           .pack = pack,
                           .hello = hello,
                           .stored_rules = stored_rules(record),
                           .recording = recording,
                           .cache = tick_cache_create(pack, recording, false),
                           .references = 1};
    return playback;
}

void playback_discard(Playback *playback)
{
    if (playback->live)
        live_free(playback->live);
    tick_cache_free(playback->cache);
    recording_free(playback->recording);
    json_decref(playback->hello);
    json_decref(atomic_load(&playback->result));
    pack_free(playback->pack);
    free(playback);
}

Playback *playback_share(Playback *playback, int64_t id)
{
    PlaybackRegistry *registry = playback->registry;
    playback->id = id;
    json_object_set_new(playback->hello, "id", stored_id(id));
    pthread_mutex_lock(&registry->lock);
    Playback *open = playback->live ? NULL : find_and_hold(registry, playback->id);
    if (!open)
        LIST_INSERT_HEAD(&registry->playbacks, playback, link);
    pthread_mutex_unlock(&registry->lock);
    if (open)
        playback_discard(playback);
    return open ? open : playback;
}

/* A later release may add members to a result, so only the stored members are compared. */
static bool agrees(const json_t *played, const json_t *stored)
{
    if (json_is_number(stored))
        return json_is_number(played) && json_number_value(played) == json_number_value(stored);
    if (!json_is_object(stored) && !json_is_array(stored))
        return json_equal(played, stored);
    FOR_EACH_MEMBER (key, member, stored)
        if (!agrees(json_object_get(played, key), member))
            return false;
    FOR_EACH_ITEM (i, member, stored)
        if (!agrees(json_array_get(played, i), member))
            return false;
    return true;
}

void playback_conclude(Playback *playback, json_t *result, const json_t *record)
{
    assert(!atomic_load(&playback->result));
    json_auto_t *stored = json_deep_copy(json_object_get(record, "result"));
    /* Each version of the rules hashes a state in its own way. */
    if (stored_rules(record) != RULES_VERSION)
        json_object_del(stored, "hash");
    atomic_store(&playback->differs, json_is_object(stored) && !agrees(result, stored));
    atomic_store(&playback->result, result);
}

Playback *playback_load(PlaybackRegistry *registry, int64_t id, const json_t *record,
                        const json_t *document, Pack *pack)
{
    World *world = world_create(pack->match, 0);
    if (!world) {
        pack_free(pack);
        return NULL;
    }
    Playback *playback = playback_create(registry, record, document, pack, world);
    while (!world_over(world) && !work_stopped()) {
        world_advance(world, recording_next_mark(playback->recording));
        recording_mark(playback->recording, world);
    }
    atomic_store(&playback->length, world_ticks(world));
    playback_conclude(playback, report_result(world), record);
    world_free(world);
    if (!work_stopped())
        return playback_share(playback, id);
    playback_discard(playback);
    return NULL;
}

void playback_release(Playback *playback)
{
    PlaybackRegistry *registry = playback->registry;
    pthread_mutex_lock(&registry->lock);
    const bool last = --playback->references == 0;
    if (last)
        LIST_REMOVE(playback, link);
    pthread_mutex_unlock(&registry->lock);
    if (last)
        playback_discard(playback);
}
