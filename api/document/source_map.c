#include "api/document/source_map.h"

#include <assert.h>
#include <string.h>

typedef struct SourceEntry {
    const struct SourceEntry *earlier;
    const char *place, *origin;
    bool copied;
} SourceEntry;

void source_map_open(SourceMap *map, Problems *problems)
{
    *map = (SourceMap){problems, .outer = problems->sources};
    problems->sources = map;
}

void source_map_close(SourceMap *map)
{
    assert(map->problems->sources == map);
    map->problems->sources = map->outer;
    region_free(&map->region);
}

/* If memory runs out the note is dropped, which only makes a problem's pointer less exact. */
static void add_entry(SourceMap *map, const char *place, const char *origin, bool copied)
{
    SourceEntry *entry = REGION_NEW(&map->region, SourceEntry, 1);
    const SourceEntry added = {map->last, region_copy_text(&map->region, place, strlen(place)),
                               region_copy_text(&map->region, origin, strlen(origin)), copied};
    if (entry && added.place && added.origin)
        map->last = memcpy(entry, &added, sizeof added);
}

void source_map_copied(SourceMap *map, const char *place, const char *origin)
{
    add_entry(map, place, origin, true);
}

void source_map_derived(SourceMap *map, const char *place, const char *origin)
{
    add_entry(map, place, origin, false);
}

Pointer source_map_locate(const SourceMap *map, const char *place)
{
    Pointer pointer = {0};
    for (const SourceEntry *entry = map ? map->last : NULL; entry; entry = entry->earlier) {
        const char *rest = pointer_below(place, entry->place);
        if (rest && (entry->copied || !*rest)) {
            pointer_add_path(&pointer, entry->origin);
            place = rest;
            break;
        }
    }
    pointer_add_path(&pointer, place);
    return map && map->outer ? source_map_locate(map->outer, pointer.text) : pointer;
}
