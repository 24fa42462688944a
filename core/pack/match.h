/* One fight with a pack's definitions: who takes part, where, and how it ends.
 *
 * A pack comes with its scenario's match. For another line-up or start, copy that match, change the
 * copy and call match_finish. Nothing has to be compiled again. */
#pragma once

#include "core/pack/pack.h"
#include "core/path/map.h"

/* One of a scenario's `actors`, or of its arena's `objects`. */
typedef struct ActorDef {
    const char *id;
    Character *character;
    int32_t team; /* In Match.teams; NONE for an object that is given no team. */
    Vec position;
    double yaw;
    AttributeBases attributes; /* The character's, with the actor's own laid over them. */
    Player player;             /* Likewise. */
} ActorDef;

typedef enum InputKind {
    INPUT_CAST,
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_STICK,
    INPUT_CAMERA,
    INPUT_AIM,
    INPUT_GUARD,
    INPUT_TARGET,
} InputKind;

typedef struct Input {
    Tick tick;
    int32_t actor;
    InputKind kind;
    int32_t listed; /* Its index in the scenario's `inputs`; NONE for live input. */
    const Skill *skill;
    Button button;
    Vec vector; /* A stick's x and z, or the point aimed at. */
    double camera;
    bool guard;
    int32_t target; /* NONE, from a pack's null, goes back to the nearest enemy. */
} Input;

/* How many of each a world has room for. docs/limits.md states them. */
typedef struct Capacities {
    int32_t actors, buffs, hit_records, projectiles, areas;
    int32_t effects; /* On one tick. */
} Capacities;

typedef struct Match {
    const Pack *pack;
    Tick duration; /* At least 1. */
    Timeout timeout;
    uint64_t seed;
    Terrain terrain;
    LIST(ActorDef) actors; /* By id, compared as bytes. */
    LIST(Input) inputs;    /* By tick, then as listed. */
    Names teams;           /* By name, compared as bytes. */

    /* From match_finish. */
    Capacities capacities;
    int32_t fighting_teams, policy_entries_max;
    bool flat;                 /* The terrain is a floor, with no solids or water. */
    const PathAtlas *paths;    /* Null where nothing is in the way, or no policy finds paths. */
    LIST(int32_t) post_actors; /* The objects that are the atlas's posts. */
    bool has_bots;
    Vec low, high; /* Two corners of a box round the solids and the actors' starts. */
    Tick reaction_time_max;
    LIST(const Player *) delayed_players; /* One for each pair of reaction_time and think_every. */
    LIST(Expr) perceived_facts;           /* What the delayed players' policies read of others. */
} Match;

/* Gives an actor another of the pack's characters, with that character's attributes and player. */
void match_set_character(ActorDef *actor, Character *character);

/* Works out the members that follow from the others, in `region`, which must outlive the match.
 * False when memory has run out. */
bool match_finish(Match *match, Region *region);
