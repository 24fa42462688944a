/* Spar's combat core, for games.
 *
 *     SparPack *pack = spar_pack_load(text, length, NULL, 0);
 *     SparWorld *world = spar_world_create(pack, 7);
 *     int32_t hero = spar_pack_find_actor(pack, "hero");
 *     while (!spar_world_is_over(world)) {
 *         if (attack_was_pressed())
 *             spar_press(world, hero, "attack");
 *         spar_world_step(world);
 *         SparEvent event;
 *         for (int32_t i = 0; spar_world_event(world, i, &event, sizeof event); i++)
 *             show(&event);
 *     }
 *     spar_world_free(world);
 *     spar_pack_free(pack);
 *
 * Determinism. The same pack, seed and input give the same fight on every processor and compiler.
 *
 * Threads. A pack never changes, so worlds on any threads may share one. A world belongs to one
 * thread at a time. There is no global state.
 *
 * Memory. Input, steps, reading and snapshots allocate nothing. Texts are UTF-8; those that Spar
 * gives last as long as the pack, and those that it is given are not kept.
 *
 * Later releases. Structs grow only at their end, and each is passed with its size, so a program
 * works with any later library. Pass over event types and other names that you do not know.
 *
 * Units. Metres, degrees and ticks. y is up; yaw 0 faces +z, and yaw 90 faces +x.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SparPack SparPack;
typedef struct SparWorld SparWorld;

typedef struct SparVec {
    double x, y, z;
} SparVec;

/* Actors are numbered from 0: a scenario's in the order of their ids, then summons. */
enum { SPAR_NO_ACTOR = -1 };

/* Packs ---------------------------------------------------------------------------------------- */

typedef struct SparProblem {
    const char *message;
    const char *pointer; /* A JSON Pointer into the pack. */
    int32_t line, column;
    bool is_error; /* Otherwise a warning. */
} SparProblem;

/* Zero it, then set what you need. */
typedef struct SparLoadOptions {
    const char *scenario; /* Its id. It may be null where the pack has only one. */
    void *context;        /* Passed to the three functions below. */

    /* Told of each error and warning. The problem lasts only for the call. */
    void (*report)(void *context, const SparProblem *problem);

    /* Memory for the pack and its worlds, aligned as malloc's is; by default malloc and free. It
     * may give null. `release` may be null, for an arena that is dropped as a whole. Parsing, while
     * loading, and the JSON functions use malloc for what they free again before they return. */
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
} SparLoadOptions;

/* Compiles one scenario of a JSON or YAML pack, with all that it uses. Null if there is an error.
 * `options` may be null. */
SparPack *spar_pack_load(const char *text, size_t length, const SparLoadOptions *options,
                         size_t options_size);

/* Free its worlds first. Null is allowed. */
void spar_pack_free(SparPack *pack);

/* How many steps make a second. */
int32_t spar_pack_tick_rate(const SparPack *pack);

/* The number of the scenario's actor with this id, or SPAR_NO_ACTOR. */
int32_t spar_pack_find_actor(const SparPack *pack, const char *id);

/* Worlds --------------------------------------------------------------------------------------- */

/* A fight before its first tick. The seed takes the place of the scenario's. Null if memory has run
 * out. */
SparWorld *spar_world_create(const SparPack *pack, uint64_t seed);

/* Null is allowed. */
void spar_world_free(SparWorld *world);

/* Goes back to before the first tick. */
void spar_world_reset(SparWorld *world, uint64_t seed);

/* Runs one tick. It does nothing once the fight is over. */
void spar_world_step(SparWorld *world);

/* Whether at most one of several teams is left, or the scenario's `duration` has passed. */
bool spar_world_is_over(const SparWorld *world);

/* How many ticks have run, which is the number of the next one. */
int32_t spar_world_ticks(const SparWorld *world);

/* The winning team, or null. */
const char *spar_world_winner(const SparWorld *world);

/* Stands for the combat so far and the present state. Peers compare it to notice a desync. */
uint64_t spar_world_hash(const SparWorld *world);

/* Input ---------------------------------------------------------------------------------------- */

/* Each gives one of the scenario's actors input on the next tick, in the order of the calls. False
 * for an actor, skill or button that the pack does not have, for a number beyond ±1,000,000, and
 * when too many inputs wait. A cast that cannot start gives a `cast_refused` event. */
bool spar_cast(SparWorld *world, int32_t actor, const char *skill);
bool spar_press(SparWorld *world, int32_t actor, const char *button);
bool spar_release(SparWorld *world, int32_t actor, const char *button);
/* In the world's axes. It holds until the next; 0, 0 lets go. */
bool spar_stick(SparWorld *world, int32_t actor, double x, double z);
bool spar_camera(SparWorld *world, int32_t actor, double yaw);
bool spar_aim(SparWorld *world, int32_t actor, double x, double y, double z);
bool spar_guard(SparWorld *world, int32_t actor, bool guarding);
/* One of the scenario's actors, or SPAR_NO_ACTOR for the nearest enemy. */
bool spar_target(SparWorld *world, int32_t actor, int32_t target);

/* Events and state ----------------------------------------------------------------------------- */

/* These read what the last tick left. Each fills in item `index`, counted from 0, or gives false
 * past the last. The manual's page on events explains the types and the names. */

/* What a type of event does not have is null, 0 or SPAR_NO_ACTOR. */
typedef struct SparEvent {
    const char *type; /* "hit", "damage", "sound", … */
    const char *skill;
    /* Of the phase, marker, cue, buff, resource, projectile, area or state; for a hit, the part. */
    const char *name;
    const char *reason; /* Or the cause, or a move's mode. */
    int32_t tick, frame;
    int32_t actor;
    int32_t target;    /* For a buff its source, and for a death the killer. */
    int32_t instance;  /* Of a buff, projectile or area. */
    bool blocked;      /* hit */
    bool crit;         /* damage */
    double amount;     /* Of damage, healing or a resource; a buff's stacks; a hit's force. */
    SparVec position;  /* For a hit, the point of contact. */
    SparVec direction; /* hit */
} SparEvent;

bool spar_world_event(const SparWorld *world, int32_t index, SparEvent *event, size_t size);

typedef struct SparActor {
    /* A summon has the id of the scenario's actor that it goes back to, and a serial from 1. Once
     * it is gone its number is free, with a null id, and may be taken by another. */
    const char *id;
    const char *character; /* Null when it is inline. */
    const char *team;
    const char *skill, *phase; /* Null while no skill runs. */
    const char *state;         /* "idle", "run", "jump", … */
    SparVec position;          /* Of its feet. */
    double yaw, hp, max_hp;
    int32_t serial;
    int32_t frame; /* Of its skill, from 1. */
    bool alive, stunned, in_hitstop, guarding, airborne;
} SparActor;

bool spar_world_actor(const SparWorld *world, int32_t index, SparActor *actor, size_t size);

/* An actor's attribute or resource, as it is now; 0 where it has none of that name. The attribute
 * `hp` is the maximum. */
double spar_world_value(const SparWorld *world, int32_t actor, const char *name);

/* An animation that an actor shows. */
typedef struct SparClip {
    const char *id; /* Null when it is inline. */
    double seconds; /* Into the clip. */
    double weight;
    bool upper; /* It is laid over the others, on the upper body. */
} SparClip;

bool spar_world_clip(const SparWorld *world, int32_t actor, int32_t index, SparClip *clip,
                     size_t size);

typedef struct SparProjectile {
    const char *id; /* Null when it is inline. */
    int32_t instance, actor;
    SparVec position;
    double radius;
} SparProjectile;

bool spar_world_projectile(const SparWorld *world, int32_t index, SparProjectile *projectile,
                           size_t size);

/* The last tick in full, as the JSON of a stream's `tick` message: every field of every event, and
 * buffs, areas and hitboxes too. Like snprintf, it gives the length that the whole text has, and
 * writes the text if that is below `size`. 0 if memory has run out. */
size_t spar_world_tick_json(const SparWorld *world, char *buffer, size_t size);

/* Move hooks ----------------------------------------------------------------------------------- */

/* Called on each tick with the actor's step so far, to change it: wind, a conveyor, a grapple.
 * Collision follows. It may read the world, and add and remove hooks. */
typedef void (*SparMoveHook)(void *context, int32_t actor, SparVec *step);

/* Hooks run in ascending priority, among the built-in ones: locomotion 10, root motion 20, a
 * skill's moves 30, a hit reaction 40 and gravity 50. Adding and removing take effect between runs
 * of the list. False where the priority is taken, or the actor has too many hooks.
 *
 * Hooks are no part of a snapshot, and stay through a reset: a game that rolls back puts them right
 * itself. */
bool spar_world_add_hook(SparWorld *world, int32_t actor, int32_t priority, SparMoveHook hook,
                         void *context);
bool spar_world_remove_hook(SparWorld *world, int32_t actor, int32_t priority);

/* Snapshots ------------------------------------------------------------------------------------ */

/* A snapshot fits any world of the same SparPack, for as long as that is loaded. It is for rollback
 * and look-ahead, not for files or the network: to keep or send a fight, keep its input. Its size
 * is the same for all of them, though a save copies only what is in use. */
size_t spar_world_snapshot_size(const SparWorld *world);

/* False if `size` is too small. Input that waits for the next tick is saved too. */
bool spar_world_save(const SparWorld *world, void *snapshot, size_t size);

/* False, with the world unchanged, if it is not a snapshot of this pack. Afterwards there are no
 * events until the next step. */
bool spar_world_restore(SparWorld *world, const void *snapshot, size_t size);

#ifdef __cplusplus
}
#endif
