/* A skill's timeline, laid out along its clock. */
#pragma once

#include "core/base/region.h"
#include "core/pack/skill.h"

/* A skill's clock counts so many units a tick at 1 fps. The number divides by 10,000 and by all up
 * to 16, so that usual speeds, thirds and sevenths among them, add up with no error at all. */
#define CLOCK_UNITS INT64_C(90090000)
#define CLOCK_SPEED_MAX 1e6

/* A place on a skill's clock at which something may happen. */
typedef struct ScheduleEntry {
    int64_t position;
    int64_t next_effective; /* The position of the first entry from here on that does more than
                               report. */
    const Item *item;       /* Null where a window closes or a marker's rule begins. */
    const Item *closes;
    bool report_only;
    bool skippable; /* It only reports, and draws no luck, so an unwatched world passes it over. */
} ScheduleEntry;

/* A corner of the path that a skill's clips take, in the axes of its start. */
typedef struct RootKey {
    double frame; /* The clock's position, from 0. */
    Vec position;
    double yaw;
} RootKey;

typedef struct Schedule {
    int64_t frame_units, end;
    ScheduleEntry *entries; /* In order. The last stands at `end`. */
    int32_t entry_count;
    const Item *windows[SKILL_WINDOWS_MAX];
    const Item **links; /* Null without any. Otherwise the last is null. */
    /* Sets of windows, a bit for each. */
    uint64_t hits, moves, defences, hurtboxes, modifiers, triggers;
    uint64_t closing_late; /* They stay open for a move's last step. */
    uint64_t trailing;     /* Those of them that then hit only whom the step carries them past. */
    uint64_t repeating;    /* Hits whose outcome can change with time alone. */
    uint64_t blades;       /* Hits whose shape is on a bone. */
    bool yields;  /* A cast or the stick can cut the skill short, or the actor can walk while the
                     skill plays. */
    bool lingers; /* It has a combo, or some skill comes `after` it. */
    int32_t attack_frames; /* A hit taken up to this frame is a counter-hit. */
    LIST(RootKey) root;
} Schedule;

bool schedule_build(Skill *skill, int32_t tick_rate, Region *region);

/* The key that starts the step of the root's path in which `frame` lies. */
static inline const RootKey *root_key_before(const Schedule *schedule, double frame)
{
    const RootKey *low = schedule->root.items, *high = low + schedule->root.count - 1;
    while (high - low > 1) {
        const RootKey *middle = low + (high - low) / 2;
        *(middle->frame <= frame ? &low : &high) = middle;
    }
    return low;
}
