/* Accessors as plain floats. assimp copies an animation's keys as if they were floats, whatever
 * their type, so it misreads quantised rotations. */
#include "api/import/gltf_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

static const char OUTSIDE[] = "has keys that lie outside their buffer";
static const char NO_MEMORY[] = "has more keys than there is memory for";

static int64_t bytes_of(int64_t type)
{
    if (type == BYTE || type == UNSIGNED_BYTE)
        return 1;
    return type == SHORT || type == UNSIGNED_SHORT ? 2 : 4;
}

static float number_at(const char *bytes, int64_t type, bool normalised)
{
    uint32_t bits = 0;
    for (int64_t i = bytes_of(type); i-- > 0;)
        bits = bits << 8 | (unsigned char)bytes[i];
    float number;
    memcpy(&number, &bits, sizeof number);
    if (type == FLOAT)
        return number;
    const bool is_signed = type == BYTE || type == SHORT;
    const double range = ldexp(1, 8 * (int)bytes_of(type));
    const double whole = is_signed && bits >= range / 2 ? bits - range : bits;
    return (float)(normalised ? fmax(-1, whole / ((is_signed ? range / 2 : range) - 1)) : whole);
}

typedef struct Layout {
    int64_t type, count;
    int components;
    bool normalised;
} Layout;

/* `place` has a bufferView and perhaps a byteOffset. False if the numbers do not all lie there. */
static bool read_numbers(const GltfModel *model, const json_t *place, Layout layout, float *numbers)
{
    const json_t *view =
        gltf_item(model->original, "bufferViews", json_object_get(place, "bufferView"));
    const int64_t size = bytes_of(layout.type), element = layout.components * size;
    const int64_t buffer = gltf_size(view, "buffer", -1), room = gltf_size(view, "byteLength", -1);
    const int64_t start = gltf_size(view, "byteOffset", 0);
    const int64_t stride = gltf_size(view, "byteStride", element);
    const int64_t offset = gltf_size(place, "byteOffset", 0);
    if (offset < 0 || start < 0 || stride < element ||
        offset + (layout.count - 1) * stride + element > room || buffer < 0 ||
        (size_t)buffer >= model->buffer_count ||
        (size_t)(start + room) > model->buffers[buffer].size)
        return false;
    const char *bytes = model->buffers[buffer].bytes + start + offset;
    for (int64_t i = 0; i < layout.count; i++)
        for (int k = 0; k < layout.components; k++)
            *numbers++ = number_at(bytes + i * stride + k * size, layout.type, layout.normalised);
    return true;
}

/* A sparse accessor replaces some elements. A float holds every index below GLTF_KEYS_MAX. */
static const char *replace_some(const GltfModel *model, const json_t *sparse, Layout whole,
                                float *numbers)
{
    const json_t *indices = json_object_get(sparse, "indices");
    Layout some = whole;
    some.count = gltf_size(sparse, "count", -1);
    const Layout listed = {gltf_size(indices, "componentType", 0), some.count, 1, false};
    if (some.count < 1 || some.count > whole.count ||
        (listed.type != UNSIGNED_BYTE && listed.type != UNSIGNED_SHORT &&
         listed.type != UNSIGNED_INT))
        return "has sparse keys without a valid count or type of index";
    float *places = calloc((size_t)(some.count * (1 + some.components)), sizeof *places);
    if (!places)
        return NO_MEMORY;
    float *values = places + some.count;
    bool within = read_numbers(model, indices, listed, places) &&
                  read_numbers(model, json_object_get(sparse, "values"), some, values);
    for (int64_t i = 0; within && i < some.count; i++) {
        within = places[i] < (float)whole.count;
        if (within)
            memcpy(numbers + (int64_t)places[i] * some.components, values + i * some.components,
                   (size_t)some.components * sizeof *values);
    }
    free(places);
    return within ? NULL : OUTSIDE;
}

static float *zeros_after(GltfModel *model, size_t count)
{
    if (model->key_count + count > model->key_room) {
        const size_t room = (model->key_count + count) * 3 / 2;
        float *grown = realloc(model->keys, room * sizeof *grown);
        if (!grown)
            return NULL;
        model->keys = grown;
        model->key_room = room;
    }
    return memset(model->keys + model->key_count, 0, count * sizeof *model->keys);
}

const char *gltf_copy_keys(GltfModel *model, const json_t *accessor, int components)
{
    static const char *const TYPES[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    const Layout layout = {gltf_size(accessor, "componentType", 0), gltf_size(accessor, "count", 0),
                           components, json_is_true(json_object_get(accessor, "normalized"))};
    const bool quantised =
        layout.normalised && layout.type >= BYTE && layout.type <= UNSIGNED_SHORT;
    if (!gltf_has_text(accessor, "type", TYPES[components]) || layout.count < 1)
        return "names an accessor that is missing, empty or of the wrong type";
    if (layout.type != FLOAT && !(quantised && components == 4))
        return "has quantised keys, which glTF allows only for normalized rotations";
    const size_t count = (size_t)(layout.count * components);
    float *numbers = zeros_after(model, count);
    if (!numbers)
        return NO_MEMORY;
    if (json_object_get(accessor, "bufferView") && !read_numbers(model, accessor, layout, numbers))
        return OUTSIDE;
    const json_t *sparse = json_object_get(accessor, "sparse");
    const char *fault = sparse ? replace_some(model, sparse, layout, numbers) : NULL;
    if (fault)
        return fault;

    json_array_append_new(json_object_get(model->document, "accessors"),
                          json_pack("{sisIsisIss}", "bufferView", 0, "byteOffset",
                                    (json_int_t)model->key_count * (json_int_t)sizeof *numbers,
                                    "componentType", FLOAT, "count", (json_int_t)layout.count,
                                    "type", TYPES[components]));
    model->key_count += count;
    return NULL;
}
