/* The state table's rows for the way that a policy walks. */
#include "core/snapshot/rows.h"

#define IN Errand
static const StateField errand_fields[] = {
    {ROW(kind), INTEGER(ERRAND_CHASE, ERRAND_FLEE)},
    {ROW(target), ACTOR_OR_NONE},
    {ROW(place), RECORD(position_table)},
    {ROW(entry), INTEGER(0, INT32_MAX)},
};
static const StateTable errand_table = {TABLE(IN, errand_fields)};
#undef IN

static void *waypoint(const StateCursor *cursor, int32_t index)
{
    Waypoints *waypoints = &cursor->actor->controller.navigation.waypoints;
    return index < waypoints->count ? &waypoints->points[index] : NULL;
}

#define IN Waypoints
static const StateField waypoints_fields[] = {
    {ROW(count), INTEGER(0, WAYPOINTS_MAX)},
    {ARRAY(points, waypoint), RECORD(position_table)},
    {ROW(partial), FLAG},
    {ROW(beyond), REAL(0, 1e30)},
};
static const StateTable waypoints_table = {TABLE(IN, waypoints_fields)};
#undef IN

#define IN Stumble
static const StateField stumble_fields[] = {
    {ROW(from), RECORD(position_table)},
    {ROW(to), RECORD(position_table)},
    {ROW(times), COUNTER},
};
static const StateTable stumble_table = {TABLE(IN, stumble_fields)};
#undef IN

static void *stumble(const StateCursor *cursor, int32_t index)
{
    Stumbles *stumbles = &cursor->actor->controller.navigation.stumbles;
    return index < stumbles->count ? &stumbles->legs[index] : NULL;
}

#define IN Stumbles
static const StateField stumbles_fields[] = {
    {ROW(count), INTEGER(0, STUMBLES_MAX)},
    {ARRAY(legs, stumble), RECORD(stumble_table)},
};
static const StateTable stumbles_table = {TABLE(IN, stumbles_fields)};
#undef IN

#define IN Navigation
static const StateField navigation_fields[] = {
    {ROW(sidestep_until), FUTURE_TICK},
    {ROW(sidestep_since), PAST_TICK},
    {ROW(sidestep_side), INTEGER(-1, 1)},
    {ROW(between_thoughts), FLAG},
    {ROW(jumped), FLAG},
    {ROW(warned), FLAG},
    {ROW(way), INTEGER(WAY_UNKNOWN, WAY_ESCAPE)},
    {ROW(errand), RECORD(errand_table)},
    {ROW(review_on), FUTURE_TICK},
    {ROW(planned_goal), RECORD(position_table)},
    {ROW(leg_start), RECORD(position_table)},
    {ROW(terms), ANY_BITS},
    {ROW(waypoints), RECORD(waypoints_table)},
    {ROW(set_out_from), RECORD(position_table)},
    {ROW(reviewed_at), RECORD(position_table)},
    {ROW(cut_off), FLAG},
    {ROW(balked), FLAG},
    {ROW(stumbles), RECORD(stumbles_table)},
    {ROW(barrier), ACTOR_OR_NONE},
    {ROW(walled_side), INTEGER(-1, 1)},
    {ROW(look_on), FUTURE_TICK},
    {ROW(lost_entry), INTEGER(NONE, INT32_MAX)},
    {ROW(lost_since), PAST_TICK},
    {ROW(given_up_until), FUTURE_TICK},
    {ROW(given_up), ANY_BITS},
    {ROW(chase_since), PAST_TICK},
    {ROW(chase_until), FUTURE_TICK},
    {ROW(lap_since), PAST_TICK},
    {ROW(searched_on), PAST_TICK},
    {ROW(wait_until), FUTURE_TICK},
    {ROW(lap_length), REAL(0, 1e30)},
};
const StateTable navigation_table = {TABLE(IN, navigation_fields)};
#undef IN

static int32_t count_cast(const StateCursor *cursor)
{
    return cursor->world->match->actors.count;
}

#define IN ActorName
static const StateField actor_name_fields[] = {
    {ROW(actor), INDEX(NONE, count_cast)},
    {ROW(serial), COUNTER},
};
static const StateTable actor_name_table = {TABLE(IN, actor_name_fields)};
#undef IN

#define IN LostWalker
static const StateField lost_walker_fields[] = {
    {ROW(actor), RECORD(actor_name_table)},
    {ROW(target), RECORD(actor_name_table)},
    {ROW(goal), RECORD(position_table)},
};
const StateTable lost_walker_table = {TABLE(IN, lost_walker_fields)};
#undef IN
