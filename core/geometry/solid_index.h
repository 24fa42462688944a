/* Finds the solids near a place, seen from above. They come in the order of the arena's list, so a
 * query gives the same answer with the index as without it. */
#pragma once

#include "core/base/bits.h"
#include "core/base/number.h"
#include "core/base/region.h"
#include "core/geometry/arena.h"

enum { INDEX_STRIPS = 128 };

/* One axis, cut into strips. Each strip has two sets, with a bit for each solid: the solids that
 * begin in it or before it, and those that end in it or after it. */
typedef struct SolidStrips {
    double start, per_metre;
    uint64_t *begun, *unended;
} SolidStrips;

typedef struct SolidIndex {
    SolidStrips x, z;
    size_t words; /* In each set. */
} SolidIndex;

/* Null for a few solids, which need none, or when memory has run out. */
const SolidIndex *solid_index_build(const Terrain *terrain, Region *region);

typedef struct SolidCursor {
    const Solid *solids;     /* The one that the present word's first bit stands for. */
    int32_t count;           /* From there to the end of the list. */
    const uint64_t *sets[4]; /* The first is null where there is no index. */
    uint64_t left;
} SolidCursor;

static inline size_t strip_at(const SolidStrips *strips, double place)
{
    const double strip = (place - strips->start) * strips->per_metre;
    const double not_past = strip < INDEX_STRIPS - 1 ? strip : INDEX_STRIPS - 1;
    return (size_t)(int32_t)(not_past > 0 ? not_past : 0);
}

static inline uint64_t solid_cursor_word(const SolidCursor *cursor)
{
    if (cursor->sets[0])
        return *cursor->sets[0] & *cursor->sets[1] & *cursor->sets[2] & *cursor->sets[3];
    return cursor->count < 64 ? bit(cursor->count) - 1 : UINT64_MAX;
}

/* Lists at least every solid within `reach` of the rectangle between two points. */
static inline SolidCursor solids_near(const Terrain *terrain, Vec a, Vec b, double reach)
{
    const SolidIndex *index = terrain->index;
    SolidCursor cursor = {.solids = terrain->solids, .count = terrain->solid_count};
    if (index) {
        const SolidStrips *x = &index->x, *z = &index->z;
        reach += WALL_GAP;
        cursor.sets[0] = x->begun + index->words * strip_at(x, (a.x > b.x ? a.x : b.x) + reach);
        cursor.sets[1] = x->unended + index->words * strip_at(x, (a.x < b.x ? a.x : b.x) - reach);
        cursor.sets[2] = z->begun + index->words * strip_at(z, (a.z > b.z ? a.z : b.z) + reach);
        cursor.sets[3] = z->unended + index->words * strip_at(z, (a.z < b.z ? a.z : b.z) - reach);
    }
    cursor.left = solid_cursor_word(&cursor);
    return cursor;
}

static inline const Solid *solid_cursor_next(SolidCursor *cursor)
{
    while (!cursor->left) {
        if (cursor->count <= 64)
            return NULL;
        cursor->count -= 64;
        cursor->solids += 64;
        if (cursor->sets[0]) {
            cursor->sets[0]++;
            cursor->sets[1]++;
            cursor->sets[2]++;
            cursor->sets[3]++;
        }
        cursor->left = solid_cursor_word(cursor);
    }
    return cursor->solids + bits_take(&cursor->left);
}

/* The loop's body may use `break` and `continue`. */
// NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared cannot stand in parentheses.
#define FOR_SOLIDS_NEAR(terrain, a, b, reach, solid)                                               \
    for (SolidCursor solid##_cursor = solids_near(terrain, a, b, reach); solid##_cursor.count;     \
         solid##_cursor.count = 0)                                                                 \
        for (const Solid *solid; (solid = solid_cursor_next(&solid##_cursor));)
// NOLINTEND(bugprone-macro-parentheses)
