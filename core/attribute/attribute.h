/* Attributes with their modifiers, and resources. */
#pragma once

#include "core/scope/scope.h"

/* attribute.c */
void attributes_reset(Scope *scope, AttributeBases given); /* For the scope's self. */
void attribute_refresh(World *world, Actor *actor, int32_t attribute);
double buff_modifier_value(const BuffInstance *instance, int32_t modifier); /* With its stacks. */
/* False where a stronger modifier of the buff's group takes its place. */
bool buff_modifier_counts(const World *world, const Actor *actor, const BuffInstance *instance,
                          int32_t modifier);

/* resource.c */
void resources_reset(Scope *scope);
void resources_refresh(World *world, Actor *actor); /* Evaluates each maximum and regen anew. */
void resource_add(World *world, Actor *actor, int32_t index, Amount amount);
