/* The state table's rows for the motion system. */
#include "core/snapshot/rows.h"

#define IN ReactionState
static const StateField reaction_fields[] = {
    {ROW(stage), INTEGER(STAGE_NONE, STAGE_DOWN)},
    {ROW(kind), INTEGER(REACTION_BACK, REACTION_RISE)},
    {ROW(ease), INTEGER(EASE_NONE, EASE_IN_OUT)},
    {ROW(hang), TICK_COUNT},
    {ROW(cast), RECORD(cast_ref_table)},
    {ROW(heading), RECORD(heading_table)},
    {ROW(speed), PRODUCT},
    {ROW(height), FIGURE},
    {ROW(rebound), SIZE},
    {ROW(start), PAST_TICK},
    {ROW(duration), TICK_COUNT},
    {ROW(down_time), TICK_COUNT},
    {ROW(get_up_time), TICK_COUNT},
    {ROW(lies_until), FUTURE_TICK},
    {ROW(bounced), FLAG},
};
static const StateTable reaction_table = {TABLE(IN, reaction_fields)};
#undef IN

#define IN Shove
static const StateField shove_fields[] = {
    {ROW(step), RECORD(velocity_table)},
    {ROW(speed), PRODUCT},
    {ROW(given_on), PAST_TICK},
    {ROW(duration), TICK_COUNT},
};
static const StateTable shove_table = {TABLE(IN, shove_fields)};
#undef IN

#define IN PushbackState
static const StateField pushback_fields[] = {
    {ROW(cast), RECORD(cast_ref_table)}, {ROW(step), RECORD(velocity_table)},
    {ROW(given_on), PAST_TICK},          {ROW(start), PAST_TICK},
    {ROW(ticks_left), TICK_COUNT},
};
static const StateTable pushback_table = {TABLE(IN, pushback_fields)};
#undef IN

#define IN Pusher
static const StateField pusher_fields[] = {
    {ROW(step), RECORD(velocity_table)},
    {ROW(actor), ACTOR},
};
static const StateTable pusher_table = {TABLE(IN, pusher_fields)};
#undef IN

static void *pusher_at(const StateCursor *cursor, int32_t index)
{
    Body *body = cursor->record;
    return index < body->pusher_count ? &body->pushers[index] : NULL;
}

static const void *pairing_at(const StateCursor *cursor, int32_t index)
{
    const Pairing *pairing = cursor->world->traits->last_pairing;
    while (pairing && pairing->number - 1 != index)
        pairing = pairing->previous;
    return pairing;
}

static int32_t pairing_index(const StateCursor *cursor, const void *pairing)
{
    (void)cursor;
    return ((const Pairing *)pairing)->number - 1;
}

static const StateTargets pairing_targets = {pairing_at, pairing_index, .named = false};

#define IN Grab
static const StateField grab_fields[] = {
    {ROW(holder), ACTOR_OR_NONE},
    {ROW(holding), ACTOR_OR_NONE},
    {ROW(cast), RECORD(cast_ref_table)},
    {ROW(offset), RECORD(position_table)},
    {ROW(ends_with), COUNTER},
    {ROW(break_button), INDEX(NONE, count_buttons)},
    {ROW(until), FUTURE_TICK},
    {ROW(break_until), FUTURE_TICK},
    {ROW(pairing), REFERENCE(pairing_targets)},
    {ROW(lead), ACTOR},
    {ROW(broken), DERIVED},
};
static const StateTable grab_table = {TABLE(IN, grab_fields)};
#undef IN

#define IN Struck
static const StateField struck_fields[] = {
    {ROW(on), PAST_TICK},
    {ROW(since), PAST_TICK},
    {ROW(side), INTEGER(NONE, HIT_SIDE_RIGHT)},
    {ROW(force), PRODUCT},
};
static const StateTable struck_table = {TABLE(IN, struck_fields)};
#undef IN

#define IN Corpse
static const StateField corpse_fields[] = {
    {ROW(moves_until), FUTURE_TICK},
    {ROW(floored), FLAG},
};
static const StateTable corpse_table = {TABLE(IN, corpse_fields)};
#undef IN

#define IN Body
static const StateField body_fields[] = {
    {ROW(pose), RECORD(pose_table)},
    {ROW(state), INTEGER(0, STATE_COUNT - 1)},
    {ROW(grounded), FLAG},
    {ROW(ducked), FLAG},
    {ROW(rise), PRODUCT},
    {ROW(drift), RECORD(velocity_table)},
    {ROW(takeoff), RECORD(velocity_table)},
    {ROW(boost), SIZE},
    {ROW(remaining), FIGURE},
    {ROW(ledge), FIGURE},
    {ROW(air_jumps_used), COUNTER},
    {ROW(state_since), PAST_TICK},
    {ROW(reaction_on), PAST_TICK},
    {ROW(floored_on), PAST_TICK},
    {ROW(cramped_on), PAST_TICK},
    {ROW(obstructed_until), FUTURE_TICK},
    {ROW(touching), HIT_RECORDS},
    {ROW(reaction), RECORD(reaction_table)},
    {ROW(pushback), RECORD(pushback_table)},
    {ROW(grab), RECORD(grab_table)},
    {ROW(pusher_count), INTEGER(0, PUSHERS_MAX)},
    {ARRAY(pushers, pusher_at), RECORD(pusher_table)},
    {ROW(shove), RECORD(shove_table)},
    {ROW(plunged), COUNTER},
    {ROW(struck), RECORD(struck_table)},
    {ROW(corpse), RECORD(corpse_table)},
    {ROW(previous_position), DERIVED},
    {ROW(grid_x), DERIVED},
    {ROW(grid_z), DERIVED},
    {ROW(open_floor), DERIVED},
};
const StateTable body_table = {TABLE(IN, body_fields)};
#undef IN

static void *forecast_point(const StateCursor *cursor, int32_t index)
{
    MotionForecast *forecast = cursor->record;
    return index < forecast->point_count ? &forecast->points[index] : NULL;
}

#define IN MotionForecast
static const StateField forecast_fields[] = {
    {ROW(open), COUNTER},
    {ROW(tick), PAST_TICK},
    {ROW(linear), FLAG},
    {ROW(start), RECORD(position_table)},
    {ROW(end), RECORD(position_table)},
    {ROW(delay), PRODUCT},
    {ROW(ticks), PRODUCT},
    {ROW(point_count), INTEGER(0, FORECAST_POINTS_MAX)},
    {ARRAY(points, forecast_point), RECORD(position_table)},
    {ROW(overtaken), DERIVED},
};
const StateTable forecast_table = {TABLE(IN, forecast_fields)};
#undef IN
