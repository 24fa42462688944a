/* Warns of bots that a change of skills has left behind. */
#pragma once

#include "api/pack/reader/state.h"

void outgrown_check(Reader *reader);

/* Whether a warning is one of these, and about that bot. */
bool outgrown_warning_is_of(const char *detail, const char *bot);
