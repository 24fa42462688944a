/* A running fight. This header is all that the layers above the core need of one.
 *
 * A world allocates when it is made and never again. It belongs to one thread at a time. */
#pragma once

#include "core/input/controller.h"
#include "core/motion/hooks.h"
#include "core/snapshot/snapshot.h"
#include "core/tick/tick.h"

/* Gives a world that is ready to run with the match's seed, or null when memory has run out. The
 * match must outlive the world. */
World *world_create(const Match *match, unsigned flags);
void world_free(World *world);
void world_reset(World *world, uint64_t seed);

/* Runs one tick. It does nothing once the fight is over. */
void world_step(World *world);
/* Passes over idle ticks, and runs the next one on which something can happen if that is before
 * `limit`. Afterwards world_ticks is at most `limit`. */
void world_advance(World *world, Tick limit);
/* Advances until the fight is over or `limit` ticks have run. TICK_NEVER is no limit. */
void world_run(World *world, Tick limit);

/* Whether the pack's Stop ended one of those three, or a reset. The fight is then over, and its
 * state and its result mean nothing until the world is reset or restored. */
bool world_abandoned(const World *world);

const Pack *world_pack(const World *world);
const Match *world_match(const World *world);

/* The events of the last tick that ran. They are valid until the next tick. */
const Event *world_events(const World *world, int32_t *count);

/* Match.actors come first, in their order, and summons after them. */
int32_t world_actor_count(const World *world);
ActorView world_actor(const World *world, int32_t actor);

/* These list what the last tick left. Each gives item `index`, or false past the last. A watched
 * world also lists the hitboxes and areas that ended with that tick. */
bool world_hitbox(const World *world, int32_t actor, int32_t index, HitboxView *view);
bool world_projectile(const World *world, int32_t index, ProjectileView *view);
bool world_area(const World *world, int32_t index, AreaView *view);
bool world_buff(const World *world, int32_t actor, int32_t index, BuffView *view);
bool world_clip(const World *world, int32_t actor, int32_t index, ClipView *view);
bool world_bone(const World *world, int32_t actor, int32_t index, BoneView *view);
/* Whether the actor's hurtboxes are its character's own, and none is on a bone. */
bool world_hurtboxes_are_usual(const World *world, int32_t actor);
bool world_hurtbox(const World *world, int32_t actor, int32_t index, HurtboxView *view);

/* These take a place in Pack.resources and in Pack.attributes. */
Amount world_resource(const World *world, int32_t actor, int32_t resource);
double world_attribute(const World *world, int32_t actor, int32_t attribute);

CooldownView world_cooldown(const World *world, int32_t actor, const Skill *skill);

/* The tally of one of Match.actors. Its times are complete once a run is over. */
const ActorTally *world_tally(const World *world, int32_t actor);
