/* Holds what names a bone to the clips that play meanwhile. */
#pragma once

#include "api/pack/reader/state.h"

/* Reports each clip that lacks a bone, and gives each hurtbox on a bone its `bone_reach`. The
 * definitions must have been read without errors, but their references may lead nowhere. */
void bones_link(Reader *reader);
