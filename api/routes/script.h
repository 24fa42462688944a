/* A player's gestures as JSON. */
#pragma once

#include "core/analysis/rehearsal.h"

#include <jansson.h>

/* A new list of a scenario's `inputs`, for the first two actors of the pack's match. */
json_t *script_write(const Pack *pack, const PlayerScript *script, DefenderGuard guard);

/* A new list of the skill's `buttons`. */
json_t *button_names(const Pack *pack, const Skill *skill);

/* A new text such as "236 light" or "light + heavy", or null where nothing is pressed. */
json_t *gesture_text(const Pack *pack, const Gesture *gesture);
