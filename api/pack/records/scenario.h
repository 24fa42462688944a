/* Scenarios, with their arenas and actors, before they become a Pack. */
#pragma once

#include "api/pack/records/common.h"

typedef struct ActorDraft {
    ActorDef def; /* Until actor_link, it lacks what the actor inherits from its character. */
    const Node *node;
    const char *team;
    Entries attributes;
} ActorDraft;
typedef LIST(ActorDraft *) ActorDrafts;

typedef struct ArenaDef {
    Terrain terrain;
    ActorDrafts objects;
} ArenaDef;

typedef struct Scenario {
    int32_t tick_rate;
    Tick duration;
    uint64_t seed;
    ArenaDef *arena;
    Rules *rules;
    ActorDrafts actors;
    ActorDrafts cast; /* The scenario's actors and its arena's objects, sorted by id. */
    bool whole_cast;  /* False if an error or a missing arena may hide some actors. */
    LIST(Input) inputs;
} Scenario;

/* Reads a list of actors, in the order of their ids. */
void actors_read(Reader *reader, const Field *field, const Node *node, void *member);
void actors_sort(ActorDrafts actors);

/* Lays an actor over its character, once that has been read. */
void actor_link(Reader *reader, ActorDraft *actor);

/* Links the actors of every scenario and arena. */
void scenarios_link(Reader *reader);
