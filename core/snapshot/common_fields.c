/* The state table's rows for the small structs that many others hold. */
#include "core/snapshot/rows.h"

/* A body stays within NUMBER_MAX, and its projectiles and areas within a few times that. */
#define COORDINATE REAL(-1e12, 1e12)

#define IN Vec
static const StateField position_fields[] = {
    {ROW(x), COORDINATE},
    {ROW(y), COORDINATE},
    {ROW(z), COORDINATE},
};
const StateTable position_table = {TABLE(IN, position_fields)};
#undef IN

#define IN Vec
static const StateField velocity_fields[] = {
    {ROW(x), PRODUCT},
    {ROW(y), PRODUCT},
    {ROW(z), PRODUCT},
};
const StateTable velocity_table = {TABLE(IN, velocity_fields)};
#undef IN

/* A homing projectile's direction drifts from the length 1 while its target is right behind it. */
static bool is_short(const void *record)
{
    return vec_length(*(const Vec *)record) < 100;
}

const StateTable direction_table = {TABLE(Vec, position_fields), .possible = is_short};

/* This is stricter than world_validate, since each turn multiplies two headings' errors. */
static bool is_unit_or_unset(const void *record)
{
    const double length = vec_length(vec_along(*(const Heading *)record, 1));
    return length == 0 || fabs(length - 1) < 1e-7;
}

#define IN Heading
static const StateField heading_fields[] = {
    {ROW(x), REAL(-2, 2)},
    {ROW(z), REAL(-2, 2)},
};
const StateTable heading_table = {TABLE(IN, heading_fields), .possible = is_unit_or_unset};
#undef IN

#define IN Pose
static const StateField pose_fields[] = {
    {ROW(position), RECORD(position_table)},
    {ROW(facing), RECORD(heading_table)},
};
const StateTable pose_table = {TABLE(IN, pose_fields)};
#undef IN

#define IN CastRef
static const StateField cast_ref_fields[] = {
    {ROW(skill), REFERENCE(skill_targets)},
    {ROW(number), ANY_INTEGER},
};
const StateTable cast_ref_table = {TABLE(IN, cast_ref_fields)};
#undef IN

static int32_t count_sources(const StateCursor *cursor)
{
    return cursor->world->pack->skills.count + cursor->world->pack->buffs.count + 1;
}

#define IN Origin
static const StateField origin_fields[] = {
    {ROW(skill), REFERENCE(skill_targets)},
    {ROW(source), INDEX(0, count_sources)},
    {ROW(cast), ANY_INTEGER},
    {ROW(frame), INTEGER(0, SKILL_FRAMES_MAX)},
    {ROW(held), PAST_TICK},
    {ROW(applied_by), ANY_INTEGER},
};
const StateTable origin_table = {TABLE(IN, origin_fields)};
#undef IN

#define IN Deadline
static const StateField deadline_fields[] = {
    {ROW(due), FUTURE_TICK},
    {ROW(spare), REAL(0, 1)},
};
const StateTable deadline_table = {TABLE(IN, deadline_fields)};
#undef IN

#define IN HitRecord
static const StateField hit_record_fields[] = {
    {ROW(next), DERIVED}, {ROW(victim), ACTOR}, {ROW(again), RECORD(deadline_table)},
    {ROW(landed), FLAG},  {ROW(evaded), FLAG},  {ROW(spared), FLAG},
};
const StateTable hit_record_table = {TABLE(IN, hit_record_fields)};
#undef IN
