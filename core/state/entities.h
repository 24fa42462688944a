/* The things that actors put into a world. The combat system owns them. */
#pragma once

#include "core/state/skill_run.h"

enum { CHAIN_MAX = 12, STACKS_MAX = 1000000 };

#define PERIOD_MIN (1.0 / 16) /* In ticks. */

/* The triggers that led to an effect, each with the actor that bore it. */
typedef struct TriggerLink {
    int32_t trigger, bearer;
} TriggerLink;

typedef struct TriggerChain {
    int32_t count;
    TriggerLink links[CHAIN_MAX];
} TriggerChain;

/* What an expression reads as `event`. */
typedef struct EventFacts {
    const Tags *tags, *inherited;
    double amount, raw;
    int32_t order;
    bool crit, counter, intended;
} EventFacts;

/* What an attack remembers of one actor that it has met. Like every pooled record, it starts with
 * the index of the next one in its list. */
typedef struct HitRecord {
    int32_t next, victim;
    Deadline again; /* When the victim may be hit again. */
    bool landed, evaded, spared;
} HitRecord;

typedef struct BuffInstance {
    int32_t next, source, stacks;
    int32_t instance, applied; /* The serials of the first and the latest application. */
    Tick started, ends, next_pulse;
    /* While an aura holds the buff, it does not end. It then lingers for so many ticks, or lasts
     * until an effect's application ends. `lingers` is otherwise NONE. */
    Tick lingers, applied_until;
    int64_t pulses;
    const Buff *buff;
    CastRef cast; /* The cast behind the latest application. */
    double period;
    Amount shield, stack_shield; /* What is left, and what a whole stack absorbs. */
    EventFacts event;            /* The latest application's, with the buff's own tags. */
    double values[];             /* One for each modifier. */
} BuffInstance;

typedef struct Projectile {
    const ProjectileDef *def;
    Origin origin;
    int32_t owner, target, instance, records, victims, pierce;
    Tick spawned;
    int32_t clash, corner;
    int32_t ray;   /* Its place in its fan, from 0. */
    int32_t rival; /* The projectile that it clashes with at `meets_at`. */
    int32_t entry; /* Its place among this tick's ClashEntries. */
    bool ended, homing, evaded;
    Pose pose, launch;
    Vec direction;
    double speed, turn; /* In metres and degrees a tick. */
    double range, radius, height, travelled;
    double first_radius, widening; /* `widening` is what the radius gains over the whole range. */
    /* From beside its owner to where it has spawned. Its first flight begins with this stretch. */
    Vec barrel;
    bool spawned_on_target; /* Its barrel starts at its target, and does not hit that. */
    bool from_body;         /* It has spawned on this tick, from its owner's body. */

    /* How much of this tick it has flown, up to 1. It passes through its barrel from -1 to 0. */
    double moment;
    double steered_until; /* The moment of its next turn toward its target. */
    double meets_at;      /* The moment of its next clash, or of a pellet's next victim. */
    TriggerChain chain;
    ProjectileEndReason end_reason;
} Projectile;

typedef struct Area {
    const AreaDef *def;
    Origin origin;
    int32_t owner, target, instance, victims;
    int32_t inside, holding; /* Lists of HitRecords, for its hit and for its aura. */
    int32_t anchor;          /* The actor that the area follows, or NONE. */
    Tick started, ends, next_pulse;
    int64_t pulses;
    double period;
    bool fresh, ended, evaded;
    Pose pose;
    Pose attachment; /* The area's pose in its anchor's axes. */
    double sizes[SHAPE_SIZES];
    Shape shape;
    TriggerChain chain;
} Area;

/* The tick of a buff's or an area's pulse, counted from 1. */
static inline Tick pulse_tick(Tick started, double period, int64_t pulse)
{
    return started + ticks_of(period * (double)pulse);
}
