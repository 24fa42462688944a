/* assimp reads a glTF file's buffers, accessors, transforms and keys. But it trusts counts and
 * offsets, opens any file that a model names, and crashes on some valid skins. So it is given a
 * checked copy of the document, with only the nodes and the animations. The guard also notes what
 * assimp's scene lacks: which nodes are joints, and how keys are interpolated. */
#pragma once

#include "api/import/model/model.h"
#include "core/base/region.h"

enum { GLTF_BYTE = 5120, GLTF_UBYTE, GLTF_SHORT, GLTF_USHORT, GLTF_UINT = 5125, GLTF_FLOAT };

typedef struct GltfGuard {
    const ImportSource *source;
    const json_t *original;
    /* In the copy, each node is named by its index, and buffer view N + 1 is all of buffer N. */
    json_t *copy;
    /* assimp 5 drops a spline's slopes, so each spline is also an animation of its own, in which
     * they pass for keys. These follow the model's animations in the copy. */
    json_t *splines;
    Region region;
    Model model;
    size_t *slots; /* For each node, the index of its channel in the animation in hand. */
    int64_t key_total, channel_total;
    int sparse_accessor; /* The lowest index of one that is in use, or NONE. */
} GltfGuard;

/* Each of these fills a part of the copy and of the model. It returns false if the import fails. */
bool gltf_copy_nodes(GltfGuard *guard);
bool gltf_copy_animations(GltfGuard *guard);

/* Gives the model the transforms and the keys that assimp has read from the copy. */
void gltf_bind_keys(GltfGuard *guard, const struct aiScene *scene);

/* Reads a count, an offset or an index, which may be written as 2.0. Returns `absent` for a null
 * value, and NONE for a value of any other kind. */
static inline int64_t gltf_whole(const json_t *value, int64_t absent)
{
    const double number = json_is_number(value) ? json_number_value(value) : value ? NONE : absent;
    return number >= 0 && number <= INT32_MAX && number == floor(number) ? (int64_t)number : NONE;
}

static inline int64_t gltf_member(const json_t *object, const char *key, int64_t absent)
{
    return gltf_whole(json_object_get(object, key), absent);
}

/* The item of an object's array, or null. */
static inline json_t *gltf_item(const json_t *object, const char *key, int64_t index)
{
    return index < 0 ? NULL : json_array_get(json_object_get(object, key), (size_t)index);
}

/* Appends to an object's array, taking over `item`, and returns the item's index. */
static inline int gltf_append(json_t *object, const char *key, json_t *item)
{
    json_array_append_new(json_object_get(object, key), item);
    return (int)json_array_size(json_object_get(object, key)) - 1;
}
