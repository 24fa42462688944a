/* What a watched world reports. docs/events.md says which members each type uses. */
#pragma once

#include "core/pack/match.h"

typedef enum EventType {
    EVENT_SKILL_START,
    EVENT_SKILL_END,
    EVENT_CAST_REFUSED,
    EVENT_PHASE,
    EVENT_MARKER,
    EVENT_LOOP,
    EVENT_HOLD_START,
    EVENT_HOLD_END,
    EVENT_SOUND,
    EVENT_PARTICLE,
    EVENT_HIT,
    EVENT_EVADE,
    EVENT_DAMAGE,
    EVENT_HEAL,
    EVENT_RESOURCE,
    EVENT_STUN_END,
    EVENT_BUFF_START,
    EVENT_BUFF_REFRESH,
    EVENT_BUFF_END,
    EVENT_PROJECTILE_START,
    EVENT_PROJECTILE_END,
    EVENT_AREA_START,
    EVENT_AREA_END,
    EVENT_MOVE_START,
    EVENT_MOVE_UPDATE,
    EVENT_MOVE_END,
    EVENT_MOVE_FAILED,
    EVENT_STATE,
    EVENT_LAND,
    EVENT_STEP_UP,
    EVENT_REBOUND,
    EVENT_GRAB_START,
    EVENT_GRAB_END,
    EVENT_TOUCH,
    EVENT_SUMMON,
    EVENT_DEATH,
    EVENT_WARNING,
    EVENT_TYPE_COUNT,
} EventType;

/* Each gives one `warning` event a run. */
typedef enum Warning {
    WARN_DIVISION_BY_ZERO,
    WARN_OVERFLOW,
    WARN_BUFFS,
    WARN_MARKS,
    WARN_PROJECTILES,
    WARN_AREAS,
    WARN_SUMMONS,
    WARN_EFFECTS,
    WARN_CHAIN,
    WARN_CASTS,
    WARN_PASSES,
    WARN_PERIOD,
    WARN_REQUESTS,
    WARN_EVENTS,
    WARN_BURIED,
    WARN_COUNT,
} Warning;

typedef struct WarningText {
    const char *code, *message;
} WarningText;

extern const WarningText warning_texts[WARN_COUNT];

/* The definition that a faulty expression was read for. Both are null for a policy or a passive. */
typedef struct Suspect {
    const Skill *skill;
    const Buff *buff;
} Suspect;

/* The cast that something is traced back to. A run's casts are numbered from 1. */
typedef struct CastRef {
    const Skill *skill;
    int32_t number;
} CastRef;

#define NO_CAST ((CastRef){0})

/* A modifier or a shield that had a part in some damage. */
typedef struct Influence {
    int32_t actor;
    const char *buff, *skill; /* Whichever it belongs to. */
    int32_t attribute;        /* NONE for a shield, whose value is what it took. */
    ModifierKind kind;
    double value;
} Influence;

typedef struct HitDetail {
    const char *part, *side;
    bool blocked, counter;
    Vec direction;
    double force;
    Tick stun, hitstop;
    const Reaction *reaction;
} HitDetail;

typedef struct DamageDetail {
    double base, part_multiplier, crit_multiplier, raw;
    Amount absorbed, hp_lost, overkill;
    bool crit;
    const Influence *influences;
    int32_t influence_count;
} DamageDetail;

typedef struct MoveDetail {
    const char *formula;
    Vec end;
    double ticks, delay;
    const Vec *points; /* For the formula "points": the place after each tick from this one on. */
    int32_t point_count;
} MoveDetail;

typedef struct Event {
    EventType type;
    Tick tick;
    int32_t actor, target; /* NONE where there is none. */
    const Skill *skill;
    int32_t cast;       /* Its number, or 0. */
    const char *name;   /* Of the phase, marker, cue, buff, resource, projectile, area or state. */
    const char *reason; /* Or the cause, or a move's mode. */
    int32_t frame;
    /* An instance, a pass, a hit's number, a Warning, or the index of an input or a policy entry.
     */
    int32_t number;
    Amount amount, hp;
    Vec position;
    union {
        HitDetail hit;
        DamageDetail damage;
        MoveDetail move;
        Amount overheal;    /* heal */
        const char *button; /* skill_start */
        struct {
            const char *message;
            Suspect suspect;
        };             /* warning */
        double figure; /* land: the speed. step_up: the height. */
    };
} Event;
