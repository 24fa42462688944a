/* The inside of a world, which the core's systems share. Every field that lasts from one tick to
 * the next has a row in snapshot/NAME_fields.c. */
#pragma once

#include "core/base/hash.h"
#include "core/state/actor.h"
#include "core/state/entities.h"
#include "core/state/views.h"

#include <assert.h>
#include <setjmp.h>

enum { HOOKS_MAX = 8, LIVE_INPUTS_MAX = 256, FORECAST_POINTS_MAX = 128 };

typedef enum TickStep {
    STEP_TIMERS,
    STEP_CLOCKS,
    STEP_INPUT,
    STEP_TIMELINE,
    STEP_MOTION,
    STEP_FLIGHTS,
    STEP_HITS,
    STEP_DEATHS,
    STEP_COUNT,
} TickStep;

/* The path that events have told a client an actor will take. */
typedef struct MotionForecast {
    int32_t open; /* How many motions have begun and not ended. */
    Tick tick;
    bool linear;
    bool overtaken; /* A blink on this tick has made the path useless. */
    Vec start, end;
    double delay, ticks;
    int32_t point_count;
    Vec points[FORECAST_POINTS_MAX];
} MotionForecast;

/* A hitbox or an area that ended with the last tick, which a watcher still has to see. */
typedef struct EndedShape {
    int32_t actor; /* The hitbox's actor, or NONE for an area. */
    union {
        HitboxView hitbox;
        AreaView area;
    };
} EndedShape;

typedef struct MoveHookSlot {
    MoveHook function;
    void *context;
    int32_t priority;
    bool pending, removed;
} MoveHookSlot;

typedef struct MoveHookList {
    int32_t count;
    MoveHookSlot items[HOOKS_MAX];
} MoveHookList;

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
    Actor **found, **counted; /* A count has its own list, since it can run within a search. */
    int32_t looks;            /* How many entries the last search looked at. */
    /* Once searches for the nearest enemy have looked at many in vain, they share a tree. */
    int64_t wasted_looks;
    bool has_tree;
    struct TreeEntry *tree_entries;
    struct TreeNode *tree;
} Grid;

/* What selectors have worked out about a whole crowd, and share until something changes. */
typedef struct CrowdCache {
    uint64_t stamp[3];
    int32_t sorted_orders; /* A bit for each SelectOrder that has its list in `sorted`. */
    struct Candidate *sorted;
    Vec middle;
    Tick delay; /* The reaction time that `drift` is for, or 0. */
    double drift;
    struct Sieve *sieves;
    struct TreeEntry *entries;
    struct TreeNode *nodes;
    int32_t sieve_count, entry_count, node_count;
} CrowdCache;

/* Hands out the records of an array one by one, and keeps a list of those that come back. */
typedef struct Pool {
    int32_t used, free;
} Pool;

/* Where an actor's arrays lie, in bytes from its start, and how much each store holds. */
typedef struct WorldLayout {
    size_t bases, terms, resources, cooldowns, windows, trigger_dues, luck, cue_ends, actor_size;
    size_t buff_size, perception_width, perception_rows;
    int32_t term_count, actors, buffs, hit_records, projectiles, areas;
    int32_t entered, impacts, triggers, deeds, events;
} WorldLayout;

/* The state of a fight that belongs to no actor. */
typedef struct FightState {
    bool over, elimination, drew_luck;
    bool broke_tie; /* The seed has settled an exact tie. */
    int32_t winner;
    uint64_t history;             /* The sum of the combat events' hashes. */
    uint32_t warned;              /* A bit for each Warning. */
    FaultSource division_by_zero; /* Where an expression first divided by zero. */
    LostWalker lost;              /* The first that gave the warning `no_path`. */
    int32_t serials, instances, casts, hits;
    Pool buff_pool, record_pool;
} FightState;

/* When each step next has work. The tick passes over steps and whole ticks that have none. */
typedef struct Agenda {
    Tick next;       /* Nothing can happen before this tick. */
    DueTicks actors; /* The earliest of all the actors'. */
    Tick areas, inputs, perception;
    int32_t next_input; /* In Match.inputs. */
    int32_t attacks;    /* How many hit windows are open and thrown bodies are flying. */
    bool corpses;       /* Some corpse has yet to come to rest. */
    bool areas_poll;    /* Some area follows an actor, or hits those who enter or leave. */
} Agenda;

/* The counts and flags that last for one tick. */
typedef struct TickScratch {
    TickStep step;
    bool changed;      /* Something changed after hitboxes and areas had looked for victims. */
    bool polling;      /* A hitbox or an area has to look again after such a change. */
    bool bodies_moved; /* Step 5 has run. */
    bool dying, decided, cleanup, fresh_areas, ended_flights, grab_broken, strides_measured,
        forecasting;
    int32_t entered, reports, deferred, impacts, impacts_done, triggers, triggers_done;
    bool waiting;   /* Some hit or deferred effect waits for its turn. */
    bool caps_held; /* Hp and resources are not cut to their maxima until the round is over. */
    bool over_cap, crowd_cached;
    bool deciding; /* Casts are being decided, in a pack that counts. */
    int32_t occasions, stakes, meetings, stretches;
    int32_t round_serial; /* FightState.serials before the present round. */
    int32_t movers, sweeps, pushed, candidate_lists, values, notes, influences;
    double longest_sweep;
    double longest_stride; /* It holds once `strides_measured` is set. */
} TickScratch;

struct World {
    /* Everything before `pack` is the head of a snapshot. */
    Tick tick; /* The tick that is running, or that ran last. */
    uint64_t seed;
    int32_t actor_count, projectile_count, area_count, live_count;
    FightState fight;
    Agenda agenda;

    const Pack *pack;
    const Match *match;
    const PackTraits *traits;
    unsigned flags;
    WorldLayout layout;

    /* The stores. A snapshot holds the part of each that is in use. */
    Actor *actors, *actors_end;
    BuffInstance *buffs;
    HitRecord *hit_records;
    Projectile *projectiles;
    Area *areas;
    Input *live;
    double *perception;
    MotionForecast *forecasts; /* Null when nobody watches. */

    /* These follow from the stores. */
    Actor **living; /* By id. */
    int32_t living_count;
    Grid grid;
    bool may_fast_forward;
    PathFinder *path_finder; /* Null unless the match has paths. */

    /* These let the pack's Stop end a tick. No result depends on them. */
    int32_t effort_left; /* Until the next time that the Stop is asked. */
    jmp_buf *escape;     /* Null unless a tick or a reset is running. */
    bool abandoned;

    /* These last for one tick. The queues carry work from lower systems up to the tick. */
    TickScratch now;
    struct EnteredItem *entered;
    struct ClockStretch *stretches;
    struct DeferredEffect *deferred;
    struct Impact *impacts;
    struct QueuedTrigger *triggers;
    struct Impact **round;
    struct RoundMark *round_marks; /* For each actor. */
    struct QueuedTrigger **firing;
    Projectile **meetings;
    struct ClashEntry *clashes;
    struct Deed *deeds;
    struct Stake *stakes;
    struct Decision *decisions;
    const Skill **claims; /* For each actor, a cast that has been decided and has yet to start. */
    struct Census *censuses; /* Those of the casts that are being decided. */
    int32_t census_count;
    struct TeamTotals *team_totals;
    struct Impact **wave;
    uint64_t *paused; /* For each actor, the round whose end it waits for. */
    uint64_t rounds;  /* Numbers the rounds and waves of every kind. */
    struct Candidate *candidates;
    CrowdCache crowd;
    struct MotionNote *notes;
    struct PushTotal *pushes;
    struct Sweep *sweeps;
    struct Carried *carried;
    Post *posts;
    Actor **jam;              /* The bodies that a walker is steering round. */
    Actor **movers, **pushed; /* In step 5: who has moved, and who is about to be pushed. */
    bool *followers;          /* For each attribute. */
    Amount *costs;
    double *values;
    struct Thought *thought;
    double *glimpse;
    ActionOdds *odds; /* ODDS_TOLD for each actor. */
    Influence *influences;
    Vec *points;
    Event *events; /* Null when nobody watches. */
    int32_t event_count;
    EndedShape *ended_shapes;
    int32_t ended_shape_count;

    /* These belong to the host, and no snapshot or reset changes them. */
    MoveHookList *hooks;
    int32_t hook_count;
    Agent *agents;
    bool has_agents;
    const struct Coach *coach; /* Null unless bots are being trained or tried. */
    ActorTally *tallies;
    Region memory;
};

/* effort.c */
void world_ask_stop(World *world) __attribute__((cold));

/* Call this wherever a pack can make a tick long. A unit is a step such as one expression, or a
 * look at one actor. The call does not return if the world is abandoned. Effort is no part of the
 * state, so functions that only read a world spend it too. */
static inline void world_spend(const World *world, int32_t effort)
{
    if ((((World *)world)->effort_left -= effort) < 0)
        world_ask_stop((World *)world);
}

/* Gives the terrain for a query, which may look at every solid and every body of water. */
static inline const Terrain *world_terrain(const World *world)
{
    const Terrain *terrain = &world->match->terrain;
    world_spend(world, terrain->solid_count + terrain->water_count);
    return terrain;
}

#define ACTOR_ARRAY(Type, world, actor, name) ((Type *)((char *)(actor) + (world)->layout.name))

#define FOR_ACTORS(world, actor)                                                                   \
    for (Actor *actor = (world)->actors; actor < (world)->actors_end;                              \
         actor = ACTOR_ARRAY(Actor, world, actor, actor_size))

static inline Actor *actor_at(const World *world, int32_t index)
{
    assert(index >= 0 && index < world->actor_count);
    return (Actor *)((char *)world->actors + (size_t)index * world->layout.actor_size);
}

static inline void actors_set_count(World *world, int32_t count)
{
    assert(count <= world->layout.actors);
    world->actor_count = count;
    world->actors_end = (Actor *)((char *)world->actors + (size_t)count * world->layout.actor_size);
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
    assert(index >= 0 && index < world->fight.buff_pool.used);
    return (BuffInstance *)((char *)world->buffs + (size_t)index * world->layout.buff_size);
}

static inline BuffInstance *buff_or_null(const World *world, int32_t index)
{
    return index == NONE ? NULL : buff_at(world, index);
}

#define FOR_BUFFS(world, actor, instance)                                                          \
    for (BuffInstance *instance = buff_or_null(world, (actor)->combat.buffs); instance;            \
         world_spend(world, 1), instance = buff_or_null(world, instance->next))

/* How many numbers of World.perception are in use. */
static inline size_t perception_size(const World *world)
{
    return (size_t)world->actor_count * world->layout.perception_rows *
           world->layout.perception_width;
}

static inline Window *run_windows(const World *world, const Actor *actor, const SkillRun *run)
{
    return ACTOR_ARRAY(Window, world, actor, windows) +
           (ptrdiff_t)run->bank * world->traits->windows_max;
}

/* The world's tick, less all the hitstop that the actor has had. */
static inline Tick actor_time(const World *world, const Actor *actor)
{
    return tick_max(world->tick, actor->status.frozen_until) - actor->status.frozen_total;
}

static inline bool actor_frozen(const World *world, const Actor *actor)
{
    return world->tick <= actor->status.frozen_until && world->tick >= actor->status.frozen_from;
}

/* How far a living actor has travelled in step 5 of this tick. A blink is no travel. */
static inline Vec actor_stride(const World *world, const Actor *actor)
{
    const Body *body = &actor->body;
    if (!world->now.bodies_moved)
        return (Vec){0, 0, 0};
    return vec_sub(body->pose.position, body->previous_position);
}

/* The next tick on which the actor's own time moves. */
static inline Tick actor_next_tick(const World *world, const Actor *actor)
{
    return tick_max(world->tick, actor->status.frozen_until) + 1;
}

/* Call this after any change that could set the actor's body moving. Step 5 then looks at the
 * actor, on this tick if that step is still to come. */
static inline void actor_wake_body(World *world, Actor *actor)
{
    if (actor->alive)
        world->agenda.actors.motion = actor->due.motion = world->tick;
}

/* Call this after any change that could let the actor act, so that step 3 looks at it. */
static inline void actor_wake_input(World *world, Actor *actor)
{
    world->agenda.actors.input = actor->due.input = world->tick;
    actor->changes++;
}

/* Call this after any change that a policy could read. */
static inline void actor_changed(Actor *actor)
{
    actor->changes++;
}

static inline void actor_request_cleanup(World *world, Actor *actor)
{
    world->now.cleanup = actor->needs_cleanup = true;
}

/* What Actor.attacks must be: the open hit windows, and the actor's body while it is thrown. */
static inline int32_t attacks_count(const Actor *actor)
{
    int32_t count = actor->combat.thrown.hit != NULL;
    for (uint64_t open = RUN_OPEN(&actor->skills.run, hits); open; bits_take(&open))
        count++;
    return count;
}

static inline void attacks_add(World *world, Actor *actor, int32_t count)
{
    world->agenda.attacks += count;
    actor->attacks += count;
    assert(actor->attacks >= 0);
}

static inline ActorTally *tally_of(const World *world, const Actor *actor)
{
    return &world->tallies[actor->owner];
}

/* Counts a hit window, a projectile or an area that has ended. */
static inline void tally_attack(const World *world, const Actor *actor, int32_t source, bool landed,
                                bool evaded)
{
    SourceTally *tally = &tally_of(world, actor)->sources[source];
    tally->attacks++;
    tally->misses += !landed;
    tally->whiffs += !landed && !evaded;
}

/* A span of time is tallied by subtracting the tick on which it begins, and adding the tick on
 * which it ends. */
static inline void tally_time(const World *world, const Actor *actor, int64_t *total, bool begins)
{
    if (actor->owner == actor->index)
        *total += begins ? -world->tick : world->tick;
}

/* Settles an exact tie by the seed, and notes that the fight may depend on its seed. */
static inline bool tie_goes_to(World *world, const Actor *actor, const Actor *other)
{
    world->fight.broke_tie = true;
    return actor_wins_tie(actor, other);
}

/* Settles by the seed which way an actor, or its shot, turns to what is straight behind it. */
static inline bool tie_goes_left(World *world, const Actor *actor)
{
    world->fight.broke_tie = true;
    return hash_scramble(actor->key) % 2;
}

/* Adds a combat event to the fight's history, and counts it as a change to its actor. The order
 * within a tick does not count, so a tie that only reorders events leaves the fight the same. */
static inline void history_add(World *world, EventType type, Actor *actor, uint64_t value)
{
    actor_changed(actor);
    const uint64_t head = (uint64_t)world->tick << 32 | (uint64_t)actor->index << 8 | type;
    world->fight.history += hash_scramble(head * HASH_GOLDEN + value);
}

/* events.c. Only a watched world takes events. When it is full, it gives a slot that nobody reads.
 */
Event *event_add(World *world, EventType type, const Actor *actor, CastRef cast);
/* Gives the event, or null where nobody watches or the run has met that warning before. */
Event *world_warn(World *world, Warning warning);
/* Like world_warn, for a warning that names an actor, and so can come more than once. */
Event *actor_warn(World *world, const Actor *actor, Warning warning);

/* pool.c */
int32_t pool_take(Pool *pool, void *records, size_t size, int32_t capacity); /* NONE when full. */
void pool_give_back(Pool *pool, void *records, size_t size, int32_t index);
HitRecord *hit_record_find(const World *world, int32_t list, const Actor *victim);
HitRecord *hit_record_add(World *world, int32_t *list, const Actor *victim); /* Null when full. */
void hit_record_remove(World *world, int32_t *list, const Actor *victim);
void hit_records_clear(World *world, int32_t *list);
