/* Step 3: turns scripts, live input, agents and policies into casts and movement. */
#pragma once

#include "core/skill/skill.h"

/* What an actor has chosen to do. All actors choose before any choice is carried out. */
typedef struct Decision {
    Actor *actor;
    Cast cast;       /* Its skill is null for none. */
    Button movement; /* Jump, roll or NONE. */
} Decision;

static inline void actor_steer(World *world, Actor *actor, Vec stick, Heading heading)
{
    actor->input.stick = stick;
    actor->input.stick_heading = heading;
    actor->input.steering = stick.x != 0 || stick.z != 0;
    actor_wake_body(world, actor);
}

/* A held stick means another direction once its actor turns, so it is sampled on every tick. */
static inline bool stick_is_watched(const World *world, const Actor *actor)
{
    return world->traits->motion_inputs && actor->alive &&
           (actor->input.given_stick.x != 0 || actor->input.given_stick.z != 0);
}

/* controller.c */
void input_reset(Actor *actor, const Player *player);
void inputs_receive(World *world); /* From the script, the host and the agents. */

/* input.c */
void input_take(World *world, const Input *input);
bool input_act(World *world);                           /* False where no actor had to decide. */
Tick input_due(const World *world, const Actor *actor); /* Call it as the tick ends. */

/* reflexes.c */
bool player_lapses(World *world, const Actor *actor);
/* How long after this tick's decision a bot's press comes. */
Tick player_press_delay(World *world, const Actor *actor);
Tick player_late_thought(const Actor *actor, Tick from);

/* From 0 up to 1. It follows from the seed, the actor's id and the tick, and so needs no state. */
static inline double actor_draw(const Actor *actor, uint64_t stream, Tick tick)
{
    return hash_share(
        hash_scramble(hash_add(actor->key, stream) + HASH_GOLDEN * (uint64_t)(tick + 1)));
}

/* The first tick, from `from` on, on which a policy thinks. A policy's press comes with its
 * thought, so a level's spread makes the whole thought late. */
static inline Tick player_next_thought(const Actor *actor, Tick from)
{
    const Player *player = actor->controller.player;
    return player->press_spread
               ? player_late_thought(actor, from)
               : (from + player->think_every - 1) / player->think_every * player->think_every;
}

/* buttons.c */
typedef struct InputAttempt {
    bool used;
    const Skill *refused; /* The best match, where no skill could start. */
    CastRefusal refusal;
} InputAttempt;

int32_t press_record(const World *world, Actor *actor, Button button); /* Gives its serial. */
bool press_unused(const Actor *actor, int32_t serial);
const Skill *press_match(Actor *actor, int32_t serial); /* The character's best match, or null. */
/* For how long the stick has charged a direction, up to now. */
Tick stick_charge(const World *world, const Actor *actor, int32_t direction);
void stick_sample_record(const World *world, Actor *actor);
/* Lets a press do what it can. With `sequences_only`, the press starts only a skill that needs
 * several buttons or a motion. */
InputAttempt press_try(Scope *scope, int32_t serial, bool sequences_only, Decision *decision);
