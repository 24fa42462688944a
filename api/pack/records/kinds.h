/* The one description of each kind of definition. */
#pragma once

#include "api/pack/reader/kind.h"

enum { CLIP_EVENTS_MAX = 1024 };

extern const KindDescriptor pack_kinds[KIND_COUNT];

/* KIND_COUNT where there is no such kind. */
Kind kind_named(const char *name);
