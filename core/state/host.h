/* The types through which a world's host configures it and takes part in it. */
#pragma once

#include "core/pack/match.h"

/* Stored simulations and studies record this. Raise it with any change that can make a fight go
 * differently, or that changes the form or the numbering of a study's plan, chunks or reports. */
enum { RULES_VERSION = 2 };

typedef struct World World;

typedef enum WorldFlags {
    WORLD_WATCHED = 1, /* The world records events. */
    WORLD_EXHAUSTIVE =
        2,              /* The world skips no tick and takes no shortcut, to test those that do. */
    WORLD_COASTING = 4, /* No scripted input comes and no controller thinks, for a forecast. */
} WorldFlags;

/* A game's own share in an actor's motion. It is given the tick's step so far, and changes it. */
typedef void (*MoveHook)(void *context, int32_t actor, Vec *step);

/* Who plays an actor. Scripted and live input reach the actor under any controller. */
typedef enum ControllerKind {
    CONTROLLER_INPUT,  /* Only a script or a person. */
    CONTROLLER_POLICY, /* The actor's list of rules. */
    CONTROLLER_BOT,    /* The actor's learned player. */
    CONTROLLER_AGENT,  /* A function of the host's. */
} ControllerKind;

/* The controller that the pack gives a player. */
static inline ControllerKind player_controller(const Player *player)
{
    return player->fit ? CONTROLLER_BOT : player->policy ? CONTROLLER_POLICY : CONTROLLER_INPUT;
}

/* What a player does with the controls on one tick. */
typedef struct Command {
    const Skill *cast; /* Null for none. */
    uint64_t held;     /* A bit for each Button. */
    Vec stick;
    bool guard;
    bool aims; /* Whether `aim` is given. An aim stays until the next one. */
    Vec aim;
    int32_t target; /* NONE for the nearest enemy. */
} Command;

typedef struct Agent {
    /* Is called in step 3, before any actor acts. It reads the world through world.h, and changes
     * `command`, which starts as the actor's controls are now. */
    void (*decide)(void *context, const World *world, int32_t actor, Command *command);
    void *context;
    Tick think_every; /* At least 1. */
} Agent;
