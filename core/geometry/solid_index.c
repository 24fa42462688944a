#include "core/geometry/solid_index.h"

enum { INDEXED_LEAST = 4 };

/* The strips span the solids' middles, so that one vast floor does not make them coarse. */
static bool strips_build(SolidStrips *strips, const Terrain *terrain, size_t words, bool along_x,
                         Region *region)
{
    double first = INFINITY, last = -INFINITY;
    for (int32_t i = 0; i < terrain->solid_count; i++) {
        const Vec middle = vec_lerp(terrain->solids[i].min, terrain->solids[i].max, 0.5);
        first = fmin(first, along_x ? middle.x : middle.z);
        last = fmax(last, along_x ? middle.x : middle.z);
    }
    const double margin = 4 + (last - first) / 8;
    *strips = (SolidStrips){first - margin, INDEX_STRIPS / (last - first + 2 * margin),
                            REGION_NEW(region, uint64_t, words * INDEX_STRIPS),
                            REGION_NEW(region, uint64_t, words * INDEX_STRIPS)};
    if (!strips->begun || !strips->unended)
        return false;
    for (int32_t i = 0; i < terrain->solid_count; i++) {
        const Solid *solid = &terrain->solids[i];
        const size_t begins = strip_at(strips, along_x ? solid->min.x : solid->min.z);
        const size_t ends = strip_at(strips, along_x ? solid->max.x : solid->max.z);
        for (size_t strip = begins; strip < INDEX_STRIPS; strip++)
            strips->begun[strip * words + (size_t)i / 64] |= bit(i % 64);
        for (size_t strip = 0; strip <= ends; strip++)
            strips->unended[strip * words + (size_t)i / 64] |= bit(i % 64);
    }
    return true;
}

const SolidIndex *solid_index_build(const Terrain *terrain, Region *region)
{
    SolidIndex *index =
        terrain->solid_count >= INDEXED_LEAST ? REGION_NEW(region, SolidIndex, 1) : NULL;
    if (!index)
        return NULL;
    index->words = ((size_t)terrain->solid_count + 63) / 64;
    return strips_build(&index->x, terrain, index->words, true, region) &&
                   strips_build(&index->z, terrain, index->words, false, region)
               ? index
               : NULL;
}
