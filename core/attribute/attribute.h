/* Attributes with their modifiers, and resources. */
#pragma once

#include "core/scope/scope.h"

/* base.c */
int32_t attribute_terms_most(const Match *match);
AttributeBases bases_of(const World *world, const Actor *actor);
void bases_reset(Scope *scope); /* For the scope's self. */
/* Evaluates a base anew. `terms` counts those of the bases before it, and then this one's too. */
double base_evaluate(World *world, Actor *actor, const Expr *base, int32_t *terms);
/* Whether the attribute is `other`, or is worked out from it. */
bool attribute_follows(const World *world, const Actor *actor, int32_t attribute, int32_t other);

/* attribute.c */
void attributes_reset(Scope *scope);
void attribute_refresh(World *world, Actor *actor, int32_t attribute);
/* Gives the actor the attributes that it would have without a buff. Call it with false to undo
 * that, before anything else reads them. */
void attributes_leave_out(World *world, Actor *actor, const Buff *buff, bool leaves_out);
/* Between these two calls, a maximum that dips and comes back cuts no hp and no resource. */
void attributes_hold_caps(World *world);
void attributes_enforce_caps(World *world);
double buff_modifier_value(const BuffInstance *instance, int32_t modifier); /* With its stacks. */
/* False where a stronger modifier of the buff's group takes its place. */
bool buff_modifier_counts(const World *world, const Actor *actor, const BuffInstance *instance,
                          int32_t modifier);

/* resource.c */
void resources_reset(Scope *scope);
void resources_refresh(World *world, Actor *actor); /* Evaluates each maximum and regen anew. */
bool resources_over_cap(const World *world, const Actor *actor);
void resources_cap(World *world, Actor *actor);
void resource_add(World *world, Actor *actor, int32_t index, Amount amount);
