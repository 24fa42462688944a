/* Where the values of a document that Spar has put together were written. */
#pragma once

#include "api/document/pointer.h"
#include "api/document/problems.h"
#include "core/base/region.h"

typedef struct SourceMap {
    Problems *problems;
    const struct SourceMap *outer; /* Was open before, and locates what this one gives. */
    const struct SourceEntry *last;
    Region region;
} SourceMap;

/* Until the map is closed, it locates every problem that is added to `problems`. */
void source_map_open(SourceMap *map, Problems *problems);
void source_map_close(SourceMap *map);

/* Notes that the value at `place`, with all that is in it, was written at `origin`. A later note
 * takes the place of an earlier one, and a value without any stands where it was written. */
void source_map_copied(SourceMap *map, const char *place, const char *origin);
/* Notes that nobody wrote the value at `place`, and that what stands at `origin` brought it about.
 */
void source_map_derived(SourceMap *map, const char *place, const char *origin);

/* Where the value at `place` was written. `map` may be null. */
Pointer source_map_locate(const SourceMap *map, const char *place);
