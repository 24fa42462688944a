/* The inside of a world, shared by the core's systems. */
#pragma once

#include "core/base/hash.h"
#include "core/world/actor.h"

enum { CHAIN_MAX = 12, HOOKS_MAX = 8, LIVE_INPUTS_MAX = 256, HERALD_POINTS = 128 };

typedef enum Step {
    STEP_TIMERS,
    STEP_CLOCKS,
    STEP_INPUT,
    STEP_TIMELINE,
    STEP_MOTION,
    STEP_FLIGHTS,
    STEP_HITS,
    STEP_DEATHS,
    STEP_COUNT,
} Step;

/* The triggers, each with its bearer, that led to something. */
typedef struct Chain {
    int32_t count;
    struct {
        int32_t trigger, bearer;
    } links[CHAIN_MAX];
} Chain;

/* Every pooled record starts with the index of the next in its list. */
typedef struct Mark {
    int32_t next, victim;
    Tick again; /* When the victim may be hit again. */
    bool landed, evaded, spared;
} Mark;

/* What `event` tells. */
typedef struct Occasion {
    const Tags *tags, *inherited;
    double amount, raw;
    int32_t order;
    bool crit, counter, intended;
} Occasion;

typedef struct BuffInstance {
    int32_t next, source, stacks;
    int32_t instance, applied; /* Serials of its first and its latest application. */
    Tick started, ends, next_pulse;
    int64_t pulses;
    const Buff *buff;
    CastRef cast; /* Of its latest application. */
    double period;
    Amount shield;
    Occasion occasion; /* Of its latest application, with its own tags. */
    double values[];   /* One for each modifier. */
} BuffInstance;

typedef struct Projectile {
    const ProjectileDef *def;
    Origin origin;
    int32_t owner, target, instance, marks, victims, pierce;
    Tick spawned;
    int32_t clash, corner;
    bool ended, homing, evaded;
    Pose pose, launch;
    ProjectileEndReason end_reason;
    Vec direction;
    double speed, turn; /* A tick's worth, in metres and degrees. */
    double range, radius, height, travelled;
    double first_radius, widening; /* `widening` is what the radius gains over the whole range. */
    double clash_share;
    int64_t clash_loss;
    double budget; /* What is left of this tick's flight. */
    Chain chain;
} Projectile;

typedef struct Area {
    const AreaDef *def;
    Origin origin;
    int32_t owner, target, instance, inside, victims;
    int32_t anchor; /* The actor that it follows, or NONE. */
    Tick started, ends, next_pulse;
    int64_t pulses;
    double period;
    bool fresh, ended, evaded;
    Pose pose;
    Pose attachment; /* Its pose in its anchor's axes. */
    Shape shape;
    Chain chain;
} Area;

/* The path that a client has been told an actor takes. */
typedef struct Herald {
    int32_t open; /* Motions begun and not ended. */
    Tick tick;
    bool linear;
    bool overtaken; /* By a blink, which leaves a client without a path. */
    Vec start, end;
    double delay, ticks;
    int32_t point_count;
    Vec points[HERALD_POINTS];
} Herald;

/* A hitbox or an area that ended with the last tick, which a watcher still has to see. */
typedef struct Glimpse {
    int32_t actor; /* A hitbox's; NONE for an area. */
    union {
        HitboxView hitbox;
        AreaView area;
    };
} Glimpse;

typedef struct Hook {
    MoveHook function;
    void *context;
    int32_t priority;
    bool pending, removed;
} Hook;

typedef struct Hooks {
    int32_t count;
    Hook items[HOOKS_MAX];
} Hooks;

typedef struct GridEntry {
    double x, z;
    Actor *actor;
    int32_t team, cell;
} GridEntry;

typedef struct Grid {
    bool in_use, stale;
    Vec corner;
    double columns_per_metre, rows_per_metre;
    int32_t rows, columns;
    int32_t *starts; /* Each cell's first entry. */
    GridEntry *entries, *unsorted;
    Actor **found;
} Grid;

/* Records that are taken and given back one by one. */
typedef struct Pool {
    int32_t used, free;
} Pool;

/* Where an actor's arrays lie, in bytes from its start, and how much each store holds. */
typedef struct Layout {
    size_t bases, resources, cooldowns, windows, trigger_dues, luck, actor_size;
    size_t buff_size, sight_row, sight_rows;
    int32_t actors, buffs, marks, projectiles, areas;
    int32_t entered, impacts, firings, events;
} Layout;

struct World {
    /* From here to `pack` is the head of a snapshot. */
    Tick tick; /* The one that is running, or ran last. */
    Tick due;  /* Nothing can happen before it. */
    bool over, elimination, drew_luck;
    int32_t winner;
    uint64_t seed, hash;
    uint32_t warned;
    Suspect divider; /* Where an expression first divided by zero. */
    int32_t serials, instances, casts, hits, next_input, live_count;
    int32_t actor_count, projectile_count, area_count;
    Dues dues; /* The earliest of every actor's. */
    Tick areas_due, script_due, sight_due;
    int32_t strikers; /* Open hit windows and thrown bodies. */
    Pool buff_pool, mark_pool;
    bool areas_watch; /* Some area follows an actor, or minds who comes and goes. */
    bool snapshot_watched;

    const Pack *pack;
    const Match *match;
    const Plan *plan;
    unsigned flags;
    Layout layout;

    /* The stores. A snapshot holds the part of each that is in use. */
    Actor *actors, *actors_end;
    BuffInstance *buffs;
    Mark *marks;
    Projectile *projectiles;
    Area *areas;
    Input *live;
    double *sights;
    Herald *heralds;

    /* Worked out from the stores. */
    Actor **living; /* By id. */
    int32_t living_count;
    Grid grid;
    bool may_cruise;

    /* What lasts one tick. */
    struct {
        Step step;
        bool stirred;  /* Something changed after hitboxes and areas had looked for victims. */
        bool watchful; /* Something is waiting for such a change. */
        bool dying, decided, tidy, fresh_areas, ended_flights, grab_broken, heralding;
        int32_t entered, reports, pending, impacts, impacts_done, firings, firings_done;
        int32_t movers, shoved, candidate_lists, values, notes, influences;
    } now;
    struct Entered *entered;
    struct Pending *pending;
    struct Impact *impacts;
    struct Firing *firings;
    struct Decision *decisions;
    uint64_t *paused; /* For each actor, the round of step 4 that it waits for the end of. */
    struct Candidate *candidates;
    struct Note *notes;
    struct Crowding *crowding;
    Actor **movers, **shoved; /* Step 5's: who has moved, and who is about to be pushed. */
    Amount *costs;
    double *values;
    Influence *influences;
    Vec *points;
    Event *events; /* Null when nobody watches. */
    int32_t event_count;
    uint64_t rounds; /* Of step 4, ever. */
    Glimpse *glimpses;
    int32_t glimpse_count;

    Hooks *hooks;
    int32_t hook_count;
    ActorTally *tallies;
    Region memory;
};

#define ACTOR_ARRAY(Type, world, actor, name) ((Type *)((char *)(actor) + (world)->layout.name))

#define FOR_ACTORS(world, actor)                                                                   \
    for (Actor *actor = (world)->actors; actor < (world)->actors_end;                              \
         actor = ACTOR_ARRAY(Actor, world, actor, actor_size))

static inline Actor *actor_at(const World *world, int32_t index)
{
    return (Actor *)((char *)world->actors + (size_t)index * world->layout.actor_size);
}

static inline Actor *actor_or_null(const World *world, int32_t index)
{
    return index == NONE ? NULL : actor_at(world, index);
}

static inline int32_t index_or_none(const Actor *actor)
{
    return actor ? actor->index : NONE;
}

static inline BuffInstance *buff_at(const World *world, int32_t index)
{
    return (BuffInstance *)((char *)world->buffs + (size_t)index * world->layout.buff_size);
}

#define FOR_BUFFS(world, actor, instance)                                                          \
    for (BuffInstance *instance = (actor)->buffs == NONE ? NULL : buff_at(world, (actor)->buffs);  \
         instance; instance = instance->next == NONE ? NULL : buff_at(world, instance->next))

static inline Window *run_windows(const World *world, const Actor *actor, const Run *run)
{
    return ACTOR_ARRAY(Window, world, actor, windows) +
           (ptrdiff_t)run->bank * world->plan->windows_max;
}

/* The open windows of a run that belong to one of its schedule's sets. */
#define RUN_OPEN(run, set) ((run)->open ? (run)->open & (run)->skill->schedule->set : 0)

static inline Tick actor_time(const World *world, const Actor *actor)
{
    return tick_max(world->tick, actor->frozen_until) - actor->frozen_total;
}

static inline bool actor_frozen(const World *world, const Actor *actor)
{
    return world->tick <= actor->frozen_until && world->tick >= actor->frozen_from;
}

/* The next tick on which its time moves. */
static inline Tick actor_next_tick(const World *world, const Actor *actor)
{
    return tick_max(world->tick, actor->frozen_until) + 1;
}

static inline bool actor_stunned(const Actor *actor)
{
    return actor->hindrance || (actor->control & CONTROL_STUN);
}

/* Has step 5 look at it, on this tick if that is still to come. */
static inline void actor_stir(World *world, Actor *actor)
{
    if (actor->alive)
        world->dues.motion = actor->due.motion = world->tick;
}

/* Likewise for step 3: it may be able to act now, or have input to act on. */
static inline void actor_wake(World *world, Actor *actor)
{
    world->dues.input = actor->due.input = world->tick;
    actor->changes++;
}

/* Something that a policy could read of it has changed. */
static inline void actor_changed(Actor *actor)
{
    actor->changes++;
}

static inline void actor_leave_untidy(World *world, Actor *actor)
{
    world->now.tidy = actor->untidy = true;
}

static inline void strikers_add(World *world, Actor *actor, int32_t count)
{
    world->strikers += count;
    actor->strikers += count;
}

static inline ActorTally *tally_of(const World *world, const Actor *actor)
{
    return &world->tallies[actor->owner];
}

/* Times are tallied by taking the tick off when they begin, and adding it when they end. */
static inline void tally_time(const World *world, const Actor *actor, int64_t *total, bool begins)
{
    if (actor->owner == actor->index)
        *total += begins ? -world->tick : world->tick;
}

/* Makes a combat event part of the run's hash, and counts it as a change to its actor. */
static inline void world_fold(World *world, EventType type, Actor *actor, uint64_t value)
{
    actor_changed(actor);
    const uint64_t head = (uint64_t)world->tick << 32 | (uint64_t)actor->index << 8 | type;
    world->hash = hash_add(hash_add(world->hash, head), value);
}

/* events.c. Only a watched world takes events; one that is full gives a slot that nobody reads. */
Event *event_add(World *world, EventType type, const Actor *actor, CastRef cast);
/* Gives the event, or null where nobody watches or the run has met that warning before. */
Event *world_warn(World *world, Warning warning);

/* pool.c */
int32_t pool_take(Pool *pool, void *records, size_t size, int32_t capacity);
void pool_give_back(Pool *pool, void *records, size_t size, int32_t index);
Mark *mark_find(const World *world, int32_t list, const Actor *victim);
Mark *mark_add(World *world, int32_t *list, const Actor *victim); /* Null when none is left. */
void mark_remove(World *world, int32_t *list, const Actor *victim);
void marks_clear(World *world, int32_t *list);

/* actor.c */
void actor_enter(World *world, Actor *actor, const ActorDef *def, Actor *summoner);
bool actors_opposed(const Actor *actor, const Actor *other);

/* neighbours.c */
Actor *actor_target(World *world, Actor *actor);

/* cruise.c. Passes over ticks before `limit` on which things only hold their course. */
void world_cruise(World *world, Tick limit);

/* attributes.c */
void attribute_refresh(World *world, Actor *actor, int32_t attribute);
void resources_refresh(World *world, Actor *actor);
double buff_modifier_value(const BuffInstance *instance, int32_t modifier); /* With its stacks. */
bool buff_modifier_counts(const World *world, const Actor *actor, const BuffInstance *instance,
                          int32_t modifier);
Amount resource_value(const World *world, const Actor *actor, int32_t resource);
void resource_add(World *world, Actor *actor, int32_t index, Amount amount);

/* view.c */
void hitbox_keep_for_view(World *world, const Actor *actor, const Run *run, const Item *item);
void area_keep_for_view(World *world, const Area *area);

/* death.c */
void deaths_settle(World *world);
void fight_end(World *world, bool elimination);
