/* When, and in which direction, a character can dodge a skill. */
#pragma once

#include "api/frames/setup.h"

/* Gives frame data its `dodges`, by the request's dodger. False with problems. */
bool dodges_add(json_t *data, const FramesRequest *request, const Library *library,
                Problems *problems);

/* Adds the inputs of one dodge to the set-up's scenario, and makes `duration` long enough for it.
 * False with problems. */
bool dodge_script(const TrialSetup *setup, const DodgeRequest *request, Tick *duration);
