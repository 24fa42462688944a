/* The top of the state table. */
#include "core/snapshot/rows.h"

static int32_t actor_room(const StateCursor *cursor)
{
    return cursor->world->layout.actors + 1;
}

static int32_t projectile_room(const StateCursor *cursor)
{
    return cursor->world->layout.projectiles + 1;
}

static int32_t area_room(const StateCursor *cursor)
{
    return cursor->world->layout.areas + 1;
}

static void *actor(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->actor_count ? actor_at(world, index) : NULL;
}

static const char *actor_id(const StateCursor *cursor, int32_t index)
{
    const Match *match = cursor->world->match;
    return index < match->actors.count ? match->actors.items[index].id : NULL;
}

static void *projectile(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->projectile_count ? &world->projectiles[index] : NULL;
}

static void *area(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->area_count ? &world->areas[index] : NULL;
}

static void *waiting_input(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return index < world->live_count ? &world->live[index] : NULL;
}

static void *perceived(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return (size_t)index < perception_size(world) ? &world->perception[index] : NULL;
}

static void *forecast(const StateCursor *cursor, int32_t index)
{
    const World *world = cursor->world;
    return world->forecasts && index < world->actor_count ? &world->forecasts[index] : NULL;
}

#define IN FaultSource
static const StateField fault_source_fields[] = {
    {ROW(skill), REFERENCE(skill_targets)},
    {ROW(buff), REFERENCE(buff_targets)},
};
static const StateTable fault_source_table = {TABLE(IN, fault_source_fields)};
#undef IN

#define IN FightState
static const StateField fight_fields[] = {
    {ROW(over), FLAG},
    {ROW(elimination), FLAG},
    {ROW(drew_luck), FLAG},
    {ROW(broke_tie), FLAG, UNHASHED},
    {ROW(winner), INDEX(NONE, count_teams)},
    {ROW(warned), BITS((1U << WARN_COUNT) - 1)},
    {ROW(division_by_zero), RECORD(fault_source_table)},
    {ROW(lost), RECORD(lost_walker_table)},
    {ROW(serials), COUNTER},
    {ROW(instances), COUNTER},
    {ROW(casts), COUNTER},
    {ROW(hits), COUNTER},
    {ROW(history), ANY_BITS},
    {ROW(buff_pool), DERIVED},
    {ROW(record_pool), DERIVED},
};
static const StateTable fight_table = {TABLE(IN, fight_fields), .settle = settle_fight};
#undef IN

/* A diff names the first row that differs, so the fight's totals come after their causes. */
#define IN World
static const StateField world_fields[] = {
    {ROW(tick), INTEGER(NONE, PACK_TICKS_MAX - 1)},
    {ROW(seed), ANY_BITS},
    {ROW(actor_count), INDEX(1, actor_room)},
    {STORE("actors", Actor, actor), RECORD(actor_table), .label = actor_id},
    {ROW(projectile_count), INDEX(0, projectile_room)},
    {STORE("projectiles", Projectile, projectile), RECORD(projectile_table)},
    {ROW(area_count), INDEX(0, area_room)},
    {STORE("areas", Area, area), RECORD(area_table)},
    {ROW(live_count), INTEGER(0, LIVE_INPUTS_MAX)},
    {STORE("waiting_inputs", Input, waiting_input), RECORD(waiting_input_table)},
    {STORE("perception", double, perceived), REAL(-1e12, 1e12)},
    {ROW(fight), RECORD(fight_table)},
    {STORE("forecasts", MotionForecast, forecast), RECORD(forecast_table), UNHASHED},
    {ROW(agenda), DERIVED},
};
const StateTable world_table = {TABLE(IN, world_fields)};
#undef IN
