/* The pieces that events, ticks and settings are made of. A `key` is as in writer.h. */
#pragma once

#include "api/report/report.h"

void write_amount(Writer *out, const char *key, Amount amount);
void write_number(Writer *out, const char *key, double value);
void write_vec(Writer *out, const char *key, Vec vec);
void write_rotation(Writer *out, const char *key, Rotation rotation);
void write_yaw(Writer *out, const char *key, Heading facing);
void write_actor_name(Writer *out, const char *key, const Match *match, ActorName name);
void write_actor_id(Writer *out, const char *key, const World *world, int32_t actor);
void write_team(Writer *out, const char *key, const Pack *pack, int32_t team);
void write_character_key(Writer *out, const char *key, const Character *character);

/* Writes "shape": in world axes if there is a pose, and otherwise as a pack writes it. */
void write_shape(Writer *out, const Shape *shape, const char *bone, const Pose *pose);

/* Writes a hurtbox as an item of an array. */
void write_hurtbox(Writer *out, const HurtboxView *hurtbox);
