/* The parts of the state table's rows. A table defines IN as the struct that its rows are in. */
#pragma once

#include "core/snapshot/fields.h"

/* NOLINTNEXTLINE(bugprone-sizeof-expression): some members are pointers. */
#define SIZE_OF(member) sizeof(((IN *)0)->member)
#define ROW(member) #member, offsetof(IN, member), SIZE_OF(member)
/* An array that lies in the struct. */
#define ARRAY(member, items)                                                                       \
#member, offsetof(IN, member), SIZE_OF(member[0]), .reserved = SIZE_OF(member), .item = (items)
/* An array that lies elsewhere. */
#define STORE(name, Type, items) name, 0, sizeof(Type), .item = (items)

#define DERIVED .role = ROLE_DERIVED
#define UNHASHED .role = ROLE_UNHASHED

#define FLAG .kind = STATE_FLAG, .high = 1
#define INTEGER(least, most) .kind = STATE_INTEGER, .low = (least), .high = (most)
#define ANY_INTEGER INTEGER(INT32_MIN, INT32_MAX)
#define COUNTER INTEGER(0, 1 << 30)
#define INDEX(least, count) INTEGER(least, INT32_MAX), .limit = (count)
#define ACTOR INDEX(0, count_actors)
#define ACTOR_OR_NONE INDEX(NONE, count_actors)
#define PAST_TICK INTEGER(NONE, PACK_TICKS_MAX)
#define FUTURE_TICK INTEGER(NONE, TICK_NEVER)
#define TICK_COUNT INTEGER(0, TICKS_LONGEST)
#define BITS(most) .kind = STATE_BITS, .high = (most)
#define ANY_BITS BITS(0x1p64)
#define REAL(least, most) .kind = STATE_REAL, .low = (least), .high = (most)
#define FIGURE REAL(-2 * NUMBER_MAX, 2 * NUMBER_MAX) /* It comes from an expression. */
#define SIZE REAL(0, 2 * NUMBER_MAX)
#define PRODUCT REAL(-1e30, 1e30) /* It is several figures multiplied. */
#define REFERENCE(list) .kind = STATE_REFERENCE, .targets = &(list)
#define RECORD(of) .kind = STATE_RECORD, .table = &(of)
#define HIT_RECORDS .kind = STATE_HIT_RECORD_LIST, .table = &hit_record_table

#define NAME_OF(Type) #Type
#define TABLE(Type, rows)                                                                          \
    NAME_OF(Type), sizeof(Type), (rows), .field_count = sizeof(rows) / sizeof *(rows)

extern const StateTable position_table, velocity_table, direction_table, heading_table, pose_table,
    deadline_table, cast_ref_table, origin_table, hit_record_table;
extern const StateTable body_table, forecast_table, skill_state_table;
extern const StateTable input_state_table, input_buffers_table, controller_table,
    waiting_input_table, navigation_table, lost_walker_table;
extern const StateTable actor_table, buff_instance_table, projectile_table, area_table;

static inline int32_t count_actors(const StateCursor *cursor)
{
    return cursor->world->actor_count;
}

static inline int32_t count_buttons(const StateCursor *cursor)
{
    return cursor->world->pack->buttons.count;
}

static inline int32_t count_teams(const StateCursor *cursor)
{
    return cursor->world->match->teams.count;
}
