/* The pieces that events, ticks and settings are made of. Each gives a new reference. */
#pragma once

#include "api/report/report.h"

#define PUT json_object_set_new_nocheck

json_t *report_amount(Amount amount);
json_t *report_vec(Vec vec);
json_t *report_yaw(Heading facing);
json_t *report_text(const char *text); /* Null for null. */
json_t *report_actor_id(const World *world, int32_t actor);
json_t *report_team(const Pack *pack, int32_t team);
json_t *report_character_key(const Character *character);

/* In the world where there is a pose, and otherwise as a pack writes it. */
json_t *report_shape(const Shape *shape, const Pose *pose);
json_t *report_hurtbox(const char *part, double multiplier, const Shape *shape);
