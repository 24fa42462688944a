/* What pack_finish works out once, so that no run has to. */
#pragma once

#include "core/pack/match.h"

/* A skill's clock counts so many units a tick at 1 fps. The number divides by 10,000 and by all up
 * to 16, so that usual speeds, thirds and sevenths among them, add up with no error at all. */
#define CLOCK_UNITS INT64_C(90090000)

/* A place on a skill's clock at which something may happen. */
typedef struct Beat {
    int64_t position;
    int64_t next_that_matters; /* Of this beat or a later one, leaving out mere reports. */
    const Item *item;          /* Null where a window closes or a marker's rule begins. */
    const Item *closes;
    bool report_only;
} Beat;

/* A corner of the path that a skill's clips take, in the axes of its start. */
typedef struct RootKey {
    double frame; /* The clock's position, from 0. */
    Vec position;
    double yaw;
} RootKey;

typedef struct Schedule {
    int64_t frame_units, end;
    Beat *beats; /* In order. The last stands at `end`. */
    const Item *windows[SKILL_WINDOWS_MAX];
    /* Sets of windows, a bit for each. */
    uint64_t hits, moves, links, defences, hurtboxes, modifiers, triggers;
    uint64_t lingering;    /* They stay open for a move's last step. */
    uint64_t repeating;    /* Hits whose outcome can change with time alone. */
    bool yields;           /* A cast or the stick can cut it short, or walk while it plays. */
    int32_t attack_frames; /* A hit taken up to this frame is a counter-hit. */
    LIST(RootKey) root;
} Schedule;

typedef struct Plan {
    int32_t windows_max, modifiers_max;
    double tick_seconds;
    double hurtbox_reach, radius_max; /* The largest in the pack. */
    unsigned trigger_kinds;           /* A bit for each TriggerOn in use. */
    unsigned effect_types;            /* Likewise for each EffectType. */
    bool summons, grabs, objects, faces_targets, reads_stick, motion_inputs;
    bool frees_early; /* An actor can come to be able to walk between its thought and its step. */
} Plan;

void players_finish(Pack *pack);
bool schedule_build(Skill *skill, int32_t tick_rate, Region *region);

/* Gives `sizes` (radius, inner, angle, height and a box's three) to a shape. */
enum { SHAPE_SIZES = 7 };
void shape_def_sizes(const ShapeDef *def, const Expr *sizes[SHAPE_SIZES]);
Shape shape_def_sized(const ShapeDef *def, const double sizes[SHAPE_SIZES]);

static inline bool tags_have(Tags tags, Symbol tag)
{
    for (int32_t i = 0; i < tags.count; i++)
        if (tags.items[i] == tag)
            return true;
    return false;
}

static inline bool tags_meet(Tags a, Tags b)
{
    for (int32_t i = 0; i < a.count; i++)
        if (tags_have(b, a.items[i]))
            return true;
    return false;
}
