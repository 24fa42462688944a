#include "core/analysis/forecast.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The parts of a skill that can still land a hit. Looking ahead stops once there are none. */
typedef struct Threat {
    bool running;
    int spawned; /* Projectiles, areas, and thrown actors, whose flight has no end event. */
} Threat;

/* One actor's casts of one skill, which are followed together. */
typedef struct CastSeries {
    int32_t actor;
    const Skill *skill;
    ActorName caster;
    Tick last_cast, horizon;
    Threat threat;
    LIST(Forecast) told; /* The latest forecast of each cast, oldest cast first. */

    /* The last look ahead found these. */
    Threat coming;
    ForecastHits expected;
} CastSeries;

struct Forecaster {
    World *coasting;
    void *snapshot;
    Tick next_tick;
    LIST(CastSeries) series;
    bool out_of_memory;
};

/* Gives the list's items with a copy of `item` at `index`, or as they were if memory runs out. */
static void *insert(Forecaster *forecaster, void *items, int32_t *count, int32_t index,
                    const void *item, size_t size)
{
    assert(index >= 0 && index <= *count);
    char *grown = realloc(items, (size_t)(*count + 1) * size);
    forecaster->out_of_memory |= !grown;
    if (!grown)
        return items;
    memmove(grown + (index + 1) * size, grown + index * size, (size_t)((*count)++ - index) * size);
    memcpy(grown + index * size, item, size);
    return grown;
}

#define INSERT_AT(forecaster, list, index, item)                                                   \
    ((list).items = insert(forecaster, (list).items, &(list).count, index, &(item), sizeof(item)))
#define REMOVE_AT(list, index)                                                                     \
    memmove((list).items + (index), (list).items + (index) + 1,                                    \
            (size_t)(--(list).count - (index)) * sizeof *(list).items)

static void drop_series(Forecaster *forecaster, int32_t index)
{
    const CastSeries *series = &forecaster->series.items[index];
    for (int32_t i = 0; i < series->told.count; i++)
        free(series->told.items[i].hits.items);
    free(series->told.items);
    free(series->expected.items);
    REMOVE_AT(forecaster->series, index);
}

static void forget(Forecaster *forecaster)
{
    for (int32_t i = forecaster->series.count; i-- > 0;)
        drop_series(forecaster, i);
}

Forecaster *forecaster_create(const Match *match)
{
    Forecaster *forecaster = calloc(1, sizeof *forecaster);
    World *coasting = forecaster ? world_create(match, WORLD_WATCHED | WORLD_COASTING) : NULL;
    void *snapshot = coasting ? calloc(1, world_snapshot_size(coasting)) : NULL;
    if (!snapshot) {
        world_free(coasting);
        free(forecaster);
        return NULL;
    }
    *forecaster = (Forecaster){.coasting = coasting, .snapshot = snapshot};
    return forecaster;
}

void forecaster_free(Forecaster *forecaster)
{
    forget(forecaster);
    free(forecaster->series.items);
    world_free(forecaster->coasting);
    free(forecaster->snapshot);
    free(forecaster);
}

static bool same_name(ActorName a, ActorName b)
{
    return a.actor == b.actor && a.serial == b.serial;
}

static CastSeries *series_of(const Forecaster *forecaster, const Event *event)
{
    for (int32_t i = 0; i < forecaster->series.count; i++) {
        CastSeries *series = &forecaster->series.items[i];
        if (series->actor == event->actor && series->skill == event->skill)
            return series;
    }
    return NULL;
}

static void begin_cast(Forecaster *forecaster, const World *world, const Event *event)
{
    const CastSeries first = {.actor = event->actor, .skill = event->skill};
    if (!series_of(forecaster, event))
        INSERT_AT(forecaster, forecaster->series, forecaster->series.count, first);
    CastSeries *series = series_of(forecaster, event);
    if (!series)
        return;
    series->caster = actor_name(world, event->actor);
    series->last_cast = event->tick;
    series->horizon = event->tick + FORECAST_SECONDS * world_pack(world)->tick_rate;
}

/* Damage goes to the tick's first hit on that target that has none yet, or else to its last. */
static void add_damage(CastSeries *series, ActorName target, const Event *event)
{
    ForecastHit *chosen = NULL;
    for (int32_t i = series->expected.count; i-- > 0;) {
        ForecastHit *hit = &series->expected.items[i];
        if (hit->tick != event->tick)
            break;
        if (same_name(hit->target, target) && (!chosen || hit->damage == 0))
            chosen = hit;
    }
    if (chosen)
        chosen->damage += event->damage.amount;
}

static void note_event(Forecaster *forecaster, CastSeries *series, const World *world,
                       const Event *event)
{
    const EventType type = event->type;
    if (type == EVENT_SKILL_START || type == EVENT_SKILL_END) {
        series->coming.running = type == EVENT_SKILL_START;
    } else if (type == EVENT_PROJECTILE_START || type == EVENT_AREA_START ||
               (type == EVENT_GRAB_END && event->grab_end.reason == GRAB_THROWN)) {
        series->coming.spawned++;
    } else if (type == EVENT_PROJECTILE_END || type == EVENT_AREA_END) {
        series->coming.spawned -= series->coming.spawned > 0;
    } else if (type == EVENT_DAMAGE && event->damage.cause != CAUSE_BUFF) {
        add_damage(series, actor_name(world, event->target), event);
    } else if (type == EVENT_HIT) {
        const ForecastHit hit = {event->tick, actor_name(world, event->target), event->hit.blocked,
                                 0};
        INSERT_AT(forecaster, series->expected, series->expected.count, hit);
    }
}

static void note_tick(Forecaster *forecaster, const World *world)
{
    int32_t count;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count; i++) {
        CastSeries *series = series_of(forecaster, &events[i]);
        if (series && events[i].tick <= series->horizon)
            note_event(forecaster, series, world, &events[i]);
    }
}

/* Gives the tick before which some series can still land a hit. */
static Tick farthest_threat(const Forecaster *forecaster)
{
    Tick limit = 0;
    for (int32_t i = 0; i < forecaster->series.count; i++) {
        const CastSeries *series = &forecaster->series.items[i];
        if (series->coming.running || series->coming.spawned > 0)
            limit = tick_max(limit, series->horizon + 1);
    }
    return limit;
}

/* Sets each series' expected hits to those of the world's last tick, and those still to come. */
static void look_ahead(Forecaster *forecaster, const World *world)
{
    CastSeries *all = forecaster->series.items;
    for (int32_t i = 0; i < forecaster->series.count; i++) {
        all[i].coming = all[i].threat;
        all[i].expected.count = 0;
    }
    note_tick(forecaster, world);
    for (int32_t i = 0; i < forecaster->series.count; i++)
        all[i].threat = all[i].coming;

    World *coasting = forecaster->coasting;
    world_save(world, forecaster->snapshot);
    world_restore(coasting, forecaster->snapshot);
    for (Tick limit;
         !world_over(coasting) && world_ticks(coasting) < (limit = farthest_threat(forecaster));) {
        world_advance(coasting, limit);
        note_tick(forecaster, coasting);
    }
}

static bool take_equal(ForecastHits *hits, ForecastHit wanted)
{
    for (int32_t i = 0; i < hits->count; i++) {
        const ForecastHit hit = hits->items[i];
        if (hit.tick == wanted.tick && same_name(hit.target, wanted.target) &&
            hit.blocked == wanted.blocked && hit.damage == wanted.damage) {
            REMOVE_AT(*hits, i);
            return true;
        }
    }
    return false;
}

/* Keeps the forecast's hits that are still expected, and takes those out of `expected`. If it has
 * promised another hit for now or later, the forecast becomes a correction from `now`. */
static void confirm(Forecast *forecast, ForecastHits *expected, Tick now)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < forecast->hits.count; i++) {
        const ForecastHit hit = forecast->hits.items[i];
        if (take_equal(expected, hit))
            forecast->hits.items[kept++] = hit;
        else if (hit.tick >= now)
            forecast->tick = now;
    }
    forecast->hits.count = kept;
}

static void merge_by_tick(Forecaster *forecaster, ForecastHits *hits, ForecastHits more)
{
    for (int32_t i = 0, at = 0; i < more.count; i++) {
        while (at < hits->count && hits->items[at].tick <= more.items[i].tick)
            at++;
        INSERT_AT(forecaster, *hits, at, more.items[i]);
    }
}

/* Gives the expected hits that no forecast has promised to a new cast, or else to the first cast
 * whose forecast was wrong, or else to the latest. Each changed forecast gets `now` as its tick. */
static void reconcile(Forecaster *forecaster, CastSeries *series, Tick now)
{
    int32_t heir = series->told.count - 1;
    for (int32_t i = 0; i < series->told.count; i++) {
        confirm(&series->told.items[i], &series->expected, now);
        if (series->told.items[i].tick == now && i < heir)
            heir = i;
    }
    if (series->last_cast == now) {
        const Forecast fresh = {now, now, series->caster, series->skill, {0}};
        heir = series->told.count;
        INSERT_AT(forecaster, series->told, heir, fresh);
    }
    if (series->expected.count > 0 && !forecaster->out_of_memory) {
        merge_by_tick(forecaster, &series->told.items[heir].hits, series->expected);
        series->told.items[heir].tick = now;
    }
}

static void drop_spent_casts(CastSeries *series)
{
    while (series->told.count > 1 && series->told.items[0].hits.count == 0) {
        free(series->told.items[0].hits.items);
        REMOVE_AT(series->told, 0);
    }
}

static bool hit_is_due(const Forecaster *forecaster, Tick now)
{
    for (int32_t i = 0; i < forecaster->series.count; i++) {
        const CastSeries *series = &forecaster->series.items[i];
        for (int32_t cast = 0; cast < series->told.count; cast++)
            for (int32_t hit = 0; hit < series->told.items[cast].hits.count; hit++)
                if (series->told.items[cast].hits.items[hit].tick == now)
                    return true;
    }
    return false;
}

bool forecaster_follow(Forecaster *forecaster, const World *world, ForecastListener *listener,
                       void *context)
{
    assert(world_match(world) == world_match(forecaster->coasting));
    const Tick now = world_ticks(world) - 1;
    if (now != forecaster->next_tick)
        forget(forecaster);
    forecaster->next_tick = now + 1;

    int32_t count;
    const Event *events = world_events(world, &count);
    for (int32_t i = 0; i < count; i++)
        if (events[i].type == EVENT_SKILL_START)
            begin_cast(forecaster, world, &events[i]);

    /* Nearly every change of course gives an event. Any other shows when a promised hit is due. */
    if (forecaster->series.count == 0 || (count == 0 && !hit_is_due(forecaster, now)))
        return !forecaster->out_of_memory;
    look_ahead(forecaster, world);
    for (int32_t i = 0; i < forecaster->series.count;) {
        CastSeries *series = &forecaster->series.items[i];
        reconcile(forecaster, series, now);
        for (int32_t cast = 0; cast < series->told.count; cast++)
            if (series->told.items[cast].tick == now)
                listener(context, &series->told.items[cast]);
        drop_spent_casts(series);
        if (now < series->horizon)
            i++;
        else
            drop_series(forecaster, i);
    }
    return !forecaster->out_of_memory;
}
