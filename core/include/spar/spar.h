/* Spar's combat core, for games.
 *
 *     SparPack *pack = spar_pack_load(text, length, NULL, 0);
 *     SparWorld *world = spar_world_create(pack, spar_pack_seed(pack));
 *     int32_t hero = spar_pack_find_actor(pack, "hero");
 *     while (!spar_world_is_over(world)) {
 *         if (attack_was_pressed())
 *             spar_input_press(world, hero, "attack");
 *         spar_world_step(world);
 *         SparEvent event;
 *         for (int32_t i = 0; spar_world_event(world, i, &event, sizeof event); i++)
 *             show(&event);
 *     }
 *     spar_world_free(world);
 *     spar_pack_free(pack);
 *
 * Determinism. Within one release, the same pack, seed and input give the same fight on every
 * processor and compiler.
 *
 * Threads. A pack never changes, so worlds on any threads may share one. A world belongs to one
 * thread at a time. There is no global state.
 *
 * Memory. Once a world is made, only spar_world_import and spar_world_tick_json allocate. Texts are
 * UTF-8; those that Spar gives last as long as the pack, and those that it is given are not kept.
 *
 * Later releases. Structs grow only at their end, and each is passed with its size, so a program
 * works with any later library. Expect statuses, event types and other names that you do not know.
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

#define SPAR_VERSION "1.1.0"

/* The release of the library that is running. Peers in one fight need the same. */
const char *spar_version(void);

/* A call that gives anything but SPAR_OK has changed nothing. */
typedef enum SparStatus {
    SPAR_OK = 0,
    SPAR_OUT_OF_MEMORY = 1,
    SPAR_UNKNOWN_ACTOR = 2,
    SPAR_UNKNOWN_SKILL = 3,
    SPAR_UNKNOWN_BUTTON = 4,
    SPAR_UNKNOWN_HOOK = 5,
    SPAR_BAD_NUMBER = 6,
    SPAR_BAD_SNAPSHOT = 7,
    SPAR_TOO_MANY_INPUTS = 8,
    SPAR_HOOK_REFUSED = 9,
    SPAR_OTHER_PACK = 10,
    SPAR_WORLDS_DIFFER = 11,
    SPAR_CONTROLLER_REFUSED = 12,
} SparStatus;

/* What it means, for a log. */
const char *spar_status_text(SparStatus status);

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
    const char *pointer;  /* A JSON Pointer into the pack, or one that starts with /overrides. */
    int32_t line, column; /* From 1, in the text that it points into. */
    bool is_error;        /* Otherwise a warning. */
} SparProblem;

/* Zero it, then set what you need. */
typedef struct SparLoadOptions {
    const char *scenario; /* Its id. It may be null where the pack has only one. */

    /* Null, or a JSON or YAML object of JSON Pointers and the values to put there, such as the
     * players' choices: {"/scenario/actors/0/character": "knight"}. */
    const char *overrides;

    void *context; /* Passed to the three functions below. */

    /* Told of each error and warning. The problem lasts only for the call. */
    void (*report)(void *context, const SparProblem *problem);

    /* Memory for the pack and its worlds, aligned as malloc's is; by default malloc and free. It
     * may give null. `release` may be null, for an arena that is dropped as a whole. Both must be
     * safe on the threads that make and free worlds. spar_pack_load and spar_world_tick_json also
     * use malloc, for what they free again before they return. */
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

/* The scenario's own seed, with which `spar run` plays it. */
uint64_t spar_pack_seed(const SparPack *pack);

/* The number of the scenario's actor with this id, or SPAR_NO_ACTOR. */
int32_t spar_pack_find_actor(const SparPack *pack, const char *id);

/* Worlds --------------------------------------------------------------------------------------- */

/* A fight before its first tick, with the luck of this seed. Null if memory has run out. */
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

/* Stands for the whole state and the combat so far. Peers compare it to notice a desync, and
 * spar_world_diff then says where they differ. */
uint64_t spar_world_hash(const SparWorld *world);

/* Input ---------------------------------------------------------------------------------------- */

/* Each gives one of the scenario's actors input on the next tick, in the order of the calls.
 * Numbers lie within 1,000,000 of 0. A cast that cannot start is SPAR_OK here, and gives a
 * `cast_refused` event. Once the fight is over, input has no effect. */
SparStatus spar_input_cast(SparWorld *world, int32_t actor, const char *skill);
SparStatus spar_input_press(SparWorld *world, int32_t actor, const char *button);
SparStatus spar_input_release(SparWorld *world, int32_t actor, const char *button);
/* In the world's axes. It holds until the next; 0, 0 lets go. */
SparStatus spar_input_stick(SparWorld *world, int32_t actor, double x, double z);
SparStatus spar_input_camera(SparWorld *world, int32_t actor, double yaw);
SparStatus spar_input_aim(SparWorld *world, int32_t actor, double x, double y, double z);
SparStatus spar_input_guard(SparWorld *world, int32_t actor, bool guarding);
/* One of the scenario's actors, or SPAR_NO_ACTOR for the nearest enemy. */
SparStatus spar_input_target(SparWorld *world, int32_t actor, int32_t target);

typedef enum SparController {
    SPAR_CONTROLLER_INPUT = 0,  /* Only input moves the actor. */
    SPAR_CONTROLLER_POLICY = 1, /* Its bot, or else its policy. Input still reaches it. */
} SparController;

/* Hands one of the scenario's actors to a player or back to its policy, at any time between ticks.
 * A change releases the actor's stick, guard, buttons, aim and target, and a change to the policy
 * also drops the input that waits for the next tick. It is part of the state, like input, so peers
 * make it on the same tick. SPAR_CONTROLLER_REFUSED where the actor has no bot or policy.
 */
SparStatus spar_world_set_controller(SparWorld *world, int32_t actor, SparController controller);

/* Events and state ----------------------------------------------------------------------------- */

/* These read what the last tick left. Each fills in item `index`, counted from 0, or gives false
 * past the last. The manual's page on events explains the types and the names. */

/* What a type of event does not have is null, 0 or SPAR_NO_ACTOR. */
typedef struct SparEvent {
    const char *type; /* "hit", "damage", "sound", … */
    const char *skill;
    /* Of the phase, marker, cue, buff, resource, projectile, area or state; for a hit, the part. */
    const char *name;
    const char *reason; /* Or the cause, a move's mode, a warning's message or a cue's type. */
    int32_t tick, frame;
    int32_t actor;
    int32_t target;        /* For a buff its source, and for a death the killer. */
    int32_t instance;      /* Of a buff, projectile or area. */
    bool blocked, counter; /* hit */
    bool crit;             /* damage */
    double amount;         /* Of damage, healing or a resource; a buff's stacks; a hit's force. */
    SparVec position;      /* For a hit, the point of contact. */
    SparVec direction;     /* hit */
    int32_t cast;          /* The cast that caused it. A run's casts are numbered from 1. */

    /* For a sound or a particle. A `cue_end` has the same `cast` and `name`. */
    int32_t duration; /* In ticks. */
    const char *bone;
    SparVec offset; /* From the bone, or else from the feet: right, up, forward. */
    bool attached;  /* It plays on the actor, and not at a projectile or an area. */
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
    int32_t frame;      /* Of its skill, from 1. */
    int32_t combo_hits; /* Taken since it could last act. */
    bool alive, stunned, in_hitstop, guarding, airborne, invulnerable, armored;
    /* Since 1.1. */
    double legs_yaw;     /* As `yaw`, unless it walks while an upper-body skill keeps its aim. */
    int32_t armor_level; /* 0 without armor. */
} SparActor;

bool spar_world_actor(const SparWorld *world, int32_t index, SparActor *actor, size_t size);

/* An actor's attribute or resource, as it is now; 0 where it has none of that name. The attribute
 * `hp` is the maximum. */
double spar_world_value(const SparWorld *world, int32_t actor, const char *name);

typedef struct SparCooldown {
    int32_t charges;    /* That are ready. */
    int32_t ticks_left; /* Until the next one is back; 0 when all are. */
} SparCooldown;

/* False for an actor or a skill that the fight does not have. */
bool spar_world_cooldown(const SparWorld *world, int32_t actor, const char *skill,
                         SparCooldown *cooldown, size_t size);

typedef struct SparBuff {
    const char *id;
    int32_t stacks;
} SparBuff;

bool spar_world_buff(const SparWorld *world, int32_t actor, int32_t index, SparBuff *buff,
                     size_t size);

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

typedef struct SparArea {
    const char *id; /* Null when it is inline. */
    int32_t instance, actor;
    SparVec position; /* Of its shape's centre. */
    double yaw;
} SparArea;

bool spar_world_area(const SparWorld *world, int32_t index, SparArea *area, size_t size);

/* A quaternion. Spar's axes are Unity's, so there it can be used as it is. */
typedef struct SparRotation {
    double x, y, z, w;
} SparRotation;

/* A hitbox or a hurtbox, in the world's axes. The sizes that its kind does not have are 0. */
typedef struct SparShape {
    const char *kind; /* "sphere", "box", "capsule", "sector" or "ring" */
    const char *name; /* A hitbox's skill, or a hurtbox's part. */
    const char *bone; /* Null unless it is on one. */
    SparVec center;
    SparRotation rotation; /* From its own axes to the world's. */
    SparVec size;
    double radius, inner, angle;
    double height; /* Infinite for a sector or a ring that has no top or bottom. */
    int32_t axis;  /* That a capsule lies along: 0 for x, 1 for y and 2 for z. */
} SparShape;

bool spar_world_hitbox(const SparWorld *world, int32_t actor, int32_t index, SparShape *shape,
                       size_t size);
bool spar_world_hurtbox(const SparWorld *world, int32_t actor, int32_t index, SparShape *shape,
                        size_t size);

/* The last tick in full, as the JSON of a stream's `tick` message: every field of every event, and
 * the shapes of areas and hitboxes. Like snprintf, it gives the length that the whole text has, and
 * writes the text if that is below `size`. 0 if memory has run out. */
size_t spar_world_tick_json(const SparWorld *world, char *buffer, size_t size);

/* Move hooks ----------------------------------------------------------------------------------- */

/* Called on each tick with the actor's step so far, to change it: wind, a conveyor, a grapple.
 * Collision follows. It may read the world, and add and remove hooks, but do nothing else to it. */
typedef void (*SparMoveHook)(void *context, int32_t actor, SparVec *step);

/* Hooks run in ascending priority, among the built-in ones: locomotion 10, root motion 20, a
 * skill's moves 30, a hit reaction 40 and gravity 50. Adding and removing take effect between runs
 * of the list. SPAR_HOOK_REFUSED where the priority is taken, or the actor has 8 hooks.
 *
 * Hooks are no part of a snapshot, and stay through a reset: a game that rolls back puts them right
 * itself. */
SparStatus spar_world_add_hook(SparWorld *world, int32_t actor, int32_t priority, SparMoveHook hook,
                               void *context);
SparStatus spar_world_remove_hook(SparWorld *world, int32_t actor, int32_t priority);

/* Snapshots ------------------------------------------------------------------------------------ */

/* A snapshot fits any world of the same SparPack, for as long as that is loaded. It is for rollback
 * and look-ahead. For a file or the network, use spar_world_export. Equal worlds need not give
 * equal bytes, so compare spar_world_hash. */

/* The most bytes that a snapshot of this pack can take. Most take far fewer. */
size_t spar_world_snapshot_capacity(const SparWorld *world);

/* Gives how many bytes it wrote, and only those need be kept; 0 if `size` is below the capacity.
 * Input that waits for the next tick is saved too. */
size_t spar_world_save(const SparWorld *world, void *snapshot, size_t size);

/* `size` is at least what the save gave. SPAR_BAD_SNAPSHOT for one of another SparPack, and for one
 * that is cut short or damaged; its checksum is no guard against a forger. Afterwards there are no
 * events until the next step. */
SparStatus spar_world_restore(SparWorld *world, const void *snapshot, size_t size);

/* Exports -------------------------------------------------------------------------------------- */

/* An export is a snapshot for a save file or another machine. It fits any world of the same release
 * whose pack was loaded with the same scenario and the same definitions, on any processor. */

/* Like snprintf, it gives the length that the export has, and writes the export if `size` is at
 * least that. */
size_t spar_world_export(const SparWorld *world, void *bytes, size_t size);

/* The next two write a sentence to `reason`, as snprintf would, that explains any status but
 * SPAR_OK. `reason_size` may be 0. They give SPAR_OTHER_PACK for an export of another pack,
 * scenario or release, and SPAR_BAD_SNAPSHOT for one that is damaged. */

/* Checks every value, so the bytes may come from anyone. It makes and frees a second world to try
 * them in. Afterwards there are no events until the next step. */
SparStatus spar_world_import(SparWorld *world, const void *bytes, size_t size, char *reason,
                             size_t reason_size);

/* Compares the world with a peer's export of the same tick. With SPAR_WORLDS_DIFFER, the reason
 * names the first field that differs: `actors[hero].hp is 90000 here, and 80000 in the export`.
 */
SparStatus spar_world_diff(const SparWorld *world, const void *bytes, size_t size, char *reason,
                           size_t reason_size);

#ifdef __cplusplus
}
#endif
