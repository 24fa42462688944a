/* The table of a world's state. Each field that lasts from one tick to the next has one row, and
 * the hash, the diff and portable snapshots all follow from the rows. */
#pragma once

#include "core/state/state.h"

typedef enum StateKind {
    STATE_FLAG,
    STATE_INTEGER, /* Signed, or an enum. */
    STATE_BITS,    /* Unsigned. */
    STATE_REAL,
    STATE_REFERENCE, /* A pointer into the pack, or null. */
    STATE_RECORD,
    STATE_BUFF_LIST, /* These two are the first index of a list in a pool. */
    STATE_HIT_RECORD_LIST,
} StateKind;

typedef enum StateRole {
    ROLE_STATE,
    /* It is saved, but it is not in the hash, since it depends on whether the world is watched, on
       which ticks were skipped, or on where an input came from. */
    ROLE_UNHASHED,
    /* A cache, or scratch for one tick. It is neither saved nor hashed: import.c works it out. */
    ROLE_DERIVED,
} StateRole;

/* Where a walk over the state has got to. */
typedef struct StateCursor {
    World *world;
    Actor *actor; /* The actor that the record is a part of, or null. */
    void *record; /* The struct that holds the field. */
} StateCursor;

/* A list of things in the pack that a pointer can point at. */
typedef struct StateTargets {
    const void *(*at)(const StateCursor *cursor, int32_t index);        /* Null past the last. */
    int32_t (*index_of)(const StateCursor *cursor, const void *target); /* Null to search. */
    bool named; /* Each target begins with its id, which may be null. */
} StateTargets;

typedef struct StateField {
    const char *name;
    size_t offset, size; /* For an array, `size` is that of one item. */
    StateKind kind;
    StateRole role;

    /* What a snapshot may hold. The bounds keep the core's arithmetic from overflowing. */
    double low, high;
    int32_t (*limit)(const StateCursor *cursor); /* Null, or gives what an index is below. */

    const struct StateTable *table;
    const StateTargets *targets;

    /* An array's row gives each item that is in use, and then null. It may depend only on the rows
     * before it. `label` may be null, or give the name of an item or of a bit. */
    void *(*item)(const StateCursor *cursor, int32_t index);
    const char *(*label)(const StateCursor *cursor, int32_t index);
    size_t reserved; /* The bytes that an array takes in its struct. */
} StateField;

typedef struct StateTable {
    const char *name;
    size_t size;
    const StateField *fields;
    int32_t field_count;

    /* The core's shortcuts leave some fields out of date until they are read. This brings a copy of
     * the record up to date, so that the state does not depend on which shortcuts were taken. */
    void (*settle)(const StateCursor *cursor, void *copy);

    /* Null, or checks the fields of an imported record against each other. */
    bool (*possible)(const void *record);
} StateTable;

/* Room for a copy of any record that has `settle`. */
typedef union SettledCopy {
    FightState fight;
    SkillRun run;
    InputState input;
    Controller controller;
} SettledCopy;

/* Its rows cover a World from `tick` to `agenda`, and the stores. */
extern const StateTable world_table;

/* settle.c */
void settle_fight(const StateCursor *cursor, void *copy);
void settle_run(const StateCursor *cursor, void *copy);
void settle_input(const StateCursor *cursor, void *copy);
void settle_controller(const StateCursor *cursor, void *copy);

/* targets.c */
extern const StateTargets skill_targets, buff_targets, character_targets, projectile_targets,
    area_targets, thrown_hit_targets;
/* These two are for a SkillRun's own skill. */
extern const StateTargets timeline_targets, schedule_targets;
