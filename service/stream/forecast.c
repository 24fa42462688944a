#include "service/stream/forecast.h"

#include "api/report/report.h"
#include "service/base/buffer.h"
#include "service/base/memory.h"

#include <stdlib.h>
#include <string.h>

/* What of a skill can still land a hit. Without any, looking ahead stops early. */
typedef struct Threat {
    bool running;
    int spawned; /* Projectiles, areas, and what it has thrown, whose flight has no end event. */
} Threat;

/* One actor's casts of one skill. A hit does not say which of them it came from, so they are
 * followed together. */
typedef struct Track {
    int32_t actor;
    const Skill *skill;
    json_t *actor_id;
    Tick last_cast, horizon;
    Threat threat;
    json_t *casts; /* {"cast_tick", "hits"}: what the viewer has been told, oldest first. */

    /* While looking ahead. */
    Threat coming;
    json_t *hits;
} Track;

struct Forecaster {
    World *coasting;
    void *snapshot;
    Tick next_tick;
    Buffer tracks; /* Of Track. */
};

static Track *first_track(const Forecaster *forecaster)
{
    return (Track *)forecaster->tracks.bytes;
}

static Track *end_of_tracks(const Forecaster *forecaster)
{
    return first_track(forecaster) + forecaster->tracks.size / sizeof(Track);
}

static void drop(Forecaster *forecaster, Track *track)
{
    json_decref(track->actor_id);
    json_decref(track->casts);
    Track *next = track + 1;
    memmove(track, next, (size_t)(end_of_tracks(forecaster) - next) * sizeof *track);
    forecaster->tracks.size -= sizeof *track;
}

static void forget(Forecaster *forecaster)
{
    while (forecaster->tracks.size)
        drop(forecaster, end_of_tracks(forecaster) - 1);
}

Forecaster *forecaster_create(const Pack *pack)
{
    Forecaster *forecaster = ALLOCATE(Forecaster);
    forecaster->coasting = memory_check(world_create(pack->match, WORLD_WATCHED | WORLD_COASTING));
    forecaster->snapshot = memory_take(1, world_snapshot_size(forecaster->coasting));
    buffer_add(&forecaster->tracks, NULL, 0);
    return forecaster;
}

void forecaster_free(Forecaster *forecaster)
{
    forget(forecaster);
    buffer_free(&forecaster->tracks);
    world_free(forecaster->coasting);
    free(forecaster->snapshot);
    free(forecaster);
}

static Track *track_of(const Forecaster *forecaster, const Event *event)
{
    for (Track *track = first_track(forecaster); track < end_of_tracks(forecaster); track++) {
        if (track->actor == event->actor && track->skill == event->skill)
            return track;
    }
    return NULL;
}

static json_t *field_of(const World *world, const Event *event, const char *name)
{
    json_t *report = report_event(world, event);
    json_t *value = json_incref(json_object_get(report, name));
    json_decref(report);
    return value;
}

static void begin_cast(Forecaster *forecaster, const World *world, const Event *event)
{
    if (!track_of(forecaster, event)) {
        const Track track = {.actor = event->actor,
                             .skill = event->skill,
                             .actor_id = field_of(world, event, "actor"),
                             .casts = json_array()};
        buffer_add(&forecaster->tracks, &track, sizeof track);
    }
    Track *track = track_of(forecaster, event);
    track->last_cast = event->tick;
    track->horizon = event->tick + FORECAST_SECONDS * world_pack(world)->tick_rate;
}

static Tick tick_of(const json_t *hit)
{
    return (Tick)json_integer_value(json_object_get(hit, "tick"));
}

static void add_damage(Track *track, const World *world, const Event *event)
{
    json_t *target = field_of(world, event, "target");
    json_t *chosen = NULL;
    for (size_t i = json_array_size(track->hits); i-- > 0;) {
        json_t *hit = json_array_get(track->hits, i);
        if (tick_of(hit) != event->tick)
            break;
        if (json_equal(json_object_get(hit, "target"), target) &&
            (!chosen || json_number_value(json_object_get(hit, "damage")) == 0))
            chosen = hit;
    }
    const double before = json_number_value(json_object_get(chosen, "damage"));
    json_object_set_new(chosen, "damage",
                        report_number(before + amount_value(event->damage.amount)));
    json_decref(target);
}

static void note(Track *track, const World *world, const Event *event)
{
    const EventType type = event->type;
    if (type == EVENT_SKILL_START || type == EVENT_SKILL_END)
        track->coming.running = type == EVENT_SKILL_START;
    else if (type == EVENT_PROJECTILE_START || type == EVENT_AREA_START ||
             (type == EVENT_GRAB_END && event->grab_end.reason == GRAB_THROWN))
        track->coming.spawned++;
    else if ((type == EVENT_PROJECTILE_END || type == EVENT_AREA_END) && track->coming.spawned > 0)
        track->coming.spawned--;
    else if (type == EVENT_DAMAGE && event->damage.cause != CAUSE_BUFF)
        add_damage(track, world, event);
    else if (type == EVENT_HIT)
        json_array_append_new(track->hits, json_pack("{si so sb si}", "tick", event->tick, "target",
                                                     field_of(world, event, "target"), "blocked",
                                                     event->hit.blocked, "damage", 0));
}

static void note_tick(Forecaster *forecaster, const World *world)
{
    int32_t count;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count; i++) {
        Track *track = track_of(forecaster, &events[i]);
        if (track && events[i].tick <= track->horizon)
            note(track, world, &events[i]);
    }
}

static bool threatens(Threat threat)
{
    return threat.running || threat.spawned > 0;
}

/* The tick before which some track can still land a hit. */
static Tick farthest_threat(const Forecaster *forecaster)
{
    Tick limit = 0;
    for (const Track *track = first_track(forecaster); track < end_of_tracks(forecaster); track++) {
        if (threatens(track->coming))
            limit = tick_max(limit, track->horizon + 1);
    }
    return limit;
}

/* Fills each track's `hits` with those of the world's last tick, and those still to come. */
static void look_ahead(Forecaster *forecaster, const World *world)
{
    for (Track *track = first_track(forecaster); track < end_of_tracks(forecaster); track++) {
        track->coming = track->threat;
        track->hits = json_array();
    }
    note_tick(forecaster, world);
    for (Track *track = first_track(forecaster); track < end_of_tracks(forecaster); track++)
        track->threat = track->coming;

    World *coasting = forecaster->coasting;
    world_save(world, forecaster->snapshot);
    world_restore(coasting, forecaster->snapshot);
    for (Tick limit;
         !world_over(coasting) && world_ticks(coasting) < (limit = farthest_threat(forecaster));) {
        world_advance(coasting, limit);
        note_tick(forecaster, coasting);
    }
}

static bool take_equal(json_t *hits, const json_t *hit)
{
    for (size_t i = 0; i < json_array_size(hits); i++) {
        if (json_equal(json_array_get(hits, i), hit))
            return json_array_remove(hits, i) == 0;
    }
    return false;
}

/* Keeps those of a cast's hits that are still `expected`, and takes them from there. True if one
 * that it had promised is not. */
static bool confirm(json_t *promised, json_t *expected, Tick now)
{
    bool wrong = false;
    for (size_t i = 0; i < json_array_size(promised);) {
        const json_t *hit = json_array_get(promised, i);
        if (take_equal(expected, hit)) {
            i++;
            continue;
        }
        wrong |= tick_of(hit) >= now;
        json_array_remove(promised, i);
    }
    return wrong;
}

static void merge_by_tick(json_t *hits, const json_t *more)
{
    size_t at = 0;
    for (size_t i = 0; i < json_array_size(more); i++) {
        json_t *hit = json_array_get(more, i);
        while (at < json_array_size(hits) && tick_of(json_array_get(hits, at)) <= tick_of(hit))
            at++;
        json_array_insert(hits, at, hit);
    }
}

static json_t *message(const char *type, const Track *track, const json_t *cast, Tick now)
{
    return json_pack("{ss si sO sO ss so}", "type", type, "tick", now, "cast_tick",
                     json_object_get(cast, "cast_tick"), "actor", track->actor_id, "skill",
                     track->skill->id, "hits", json_deep_copy(json_object_get(cast, "hits")));
}

/* Hits that no cast has promised go to a new one, or else to the first that was wrong, or else to
 * the latest. */
static void reconcile(Track *track, Tick now, json_t *messages)
{
    const bool fresh = track->last_cast == now;
    const size_t count = json_array_size(track->casts);
    bool *wrong = memory_take(count, sizeof *wrong);
    size_t heir = count - 1;
    for (size_t i = 0; i < count; i++) {
        wrong[i] =
            confirm(json_object_get(json_array_get(track->casts, i), "hits"), track->hits, now);
        heir = wrong[i] && i < heir ? i : heir;
    }
    if (!fresh && json_array_size(track->hits)) {
        merge_by_tick(json_object_get(json_array_get(track->casts, heir), "hits"), track->hits);
        wrong[heir] = true;
    }
    for (size_t i = 0; i < count; i++) {
        if (wrong[i])
            json_array_append_new(
                messages, message("correction", track, json_array_get(track->casts, i), now));
    }
    if (fresh) {
        json_t *cast = json_pack("{si sO}", "cast_tick", now, "hits", track->hits);
        json_array_append_new(messages, message("forecast", track, cast, now));
        json_array_append_new(track->casts, cast);
    }
    while (json_array_size(track->casts) > 1 &&
           !json_array_size(json_object_get(json_array_get(track->casts, 0), "hits")))
        json_array_remove(track->casts, 0);
    json_decref(track->hits);
    free(wrong);
}

static bool hit_is_due(const Forecaster *forecaster, Tick now)
{
    for (const Track *track = first_track(forecaster); track < end_of_tracks(forecaster); track++) {
        for (size_t i = 0; i < json_array_size(track->casts); i++) {
            const json_t *hits = json_object_get(json_array_get(track->casts, i), "hits");
            for (size_t j = 0; j < json_array_size(hits); j++) {
                if (tick_of(json_array_get(hits, j)) == now)
                    return true;
            }
        }
    }
    return false;
}

json_t *forecaster_follow(Forecaster *forecaster, const World *world)
{
    const Tick now = world_ticks(world) - 1;
    if (now != forecaster->next_tick)
        forget(forecaster);
    forecaster->next_tick = now + 1;

    int32_t count;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count; i++) {
        if (events[i].type == EVENT_SKILL_START)
            begin_cast(forecaster, world, &events[i]);
    }

    /* A change of course gives an event. The rare one that does not shows when a hit is missed. */
    json_t *messages = json_array();
    if (!forecaster->tracks.size || (count == 0 && !hit_is_due(forecaster, now)))
        return messages;
    look_ahead(forecaster, world);
    for (Track *track = first_track(forecaster); track < end_of_tracks(forecaster);) {
        reconcile(track, now, messages);
        if (now < track->horizon)
            track++;
        else
            drop(forecaster, track);
    }
    return messages;
}
