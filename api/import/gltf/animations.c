/* Checks and copies a glTF file's animations. */
#include "api/document/work.h"
#include "api/import/gltf/guard.h"

#include <stdio.h>

enum { CHANNELS_MAX = 200000 };

static const char *const PATHS[NODE_PROPERTIES] = {"translation", "rotation", "scale"};
static const char *const TYPES[] = {NULL, "SCALAR", "VEC2", "VEC3", "VEC4"};

static int component_size(int64_t type)
{
    return type <= GLTF_UBYTE ? 1 : type <= GLTF_USHORT ? 2 : 4;
}

/* Copies the bufferView and the byteOffset of `place`, if `count` elements of `size` bytes lie
 * there. glTF allows no gap between keys. */
static bool copy_place(const GltfGuard *guard, const json_t *place, int64_t count, int size,
                       json_t *copy)
{
    const json_t *view =
        gltf_item(guard->original, "bufferViews", gltf_member(place, "bufferView", NONE));
    const int64_t buffer = gltf_member(view, "buffer", NONE);
    const int64_t start = gltf_member(view, "byteOffset", 0);
    const int64_t length = gltf_member(view, "byteLength", NONE);
    const int64_t offset = gltf_member(place, "byteOffset", 0);
    json_object_set_new(copy, "bufferView", json_integer(buffer + 1));
    json_object_set_new(copy, "byteOffset", json_integer(start + offset));
    return start >= 0 && offset >= 0 && offset + count * size <= length &&
           start + length <=
               gltf_member(gltf_item(guard->original, "buffers", buffer), "byteLength", 0) &&
           gltf_member(view, "byteStride", size) == size;
}

/* Appends a copy of an accessor, or returns its fault. assimp copies a key's bytes as if they were
 * floats, so the copy calls them floats, and keys.c converts the quantised ones afterwards. */
static const char *copy_accessor(GltfGuard *guard, int64_t index, int components)
{
    const json_t *accessor = gltf_item(guard->original, "accessors", index);
    const json_t *sparse = json_object_get(accessor, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    const int64_t type = gltf_member(accessor, "componentType", 0);
    const int64_t count = gltf_member(accessor, "count", 0), some = gltf_member(sparse, "count", 0);
    const int64_t index_type = sparse ? gltf_member(indices, "componentType", 0) : GLTF_UBYTE;
    const bool quantised = json_is_true(json_object_get(accessor, "normalized")) &&
                           type >= GLTF_BYTE && type <= GLTF_USHORT;
    if (!member_is(accessor, "type", TYPES[components]) || count < 1)
        return "names an accessor that is missing, empty or of the wrong type";
    if (type != GLTF_FLOAT && !(quantised && components == 4))
        return "has quantised keys, which glTF allows only for normalized rotations";
    if ((sparse && some < 1) || some > count ||
        (index_type != GLTF_UBYTE && index_type != GLTF_USHORT && index_type != GLTF_UINT))
        return "has sparse keys without a valid count or type of index";

    const int size = components * component_size(type);
    const bool has_view = json_object_get(accessor, "bufferView");
    json_t *copy = json_pack("{si sI ss}", "componentType", GLTF_FLOAT, "count", (json_int_t)count,
                             "type", TYPES[size / sizeof(float)]);
    gltf_append(guard->copy, "accessors", copy);
    bool inside = !has_view || copy_place(guard, accessor, count, size, copy);
    /* An accessor without a view is all zeros, which assimp accepts only if it is sparse. */
    json_t *patch =
        sparse || !has_view
            ? json_pack("{sI s{sisI} s{si}}", "count", (json_int_t)some, "indices", "bufferView", 0,
                        "componentType", (json_int_t)index_type, "values", "bufferView", 0)
            : NULL;
    json_object_set_new(copy, "sparse", patch);
    if (sparse) {
        inside &= copy_place(guard, indices, some, component_size(index_type),
                             json_object_get(patch, "indices")) &&
                  copy_place(guard, json_object_get(sparse, "values"), some, size,
                             json_object_get(patch, "values"));
        if (guard->sparse_accessor == NONE || index < guard->sparse_accessor)
            guard->sparse_accessor = (int)index;
    }
    return inside ? NULL : "has keys that lie outside their buffer, or a byteStride between them";
}

/* Appends a sampler to an animation's `copy` and describes it in `keys`, or returns its fault. */
static const char *copy_sampler(GltfGuard *guard, const json_t *sampler, int components,
                                json_t *copy, KeyList *keys)
{
    const int64_t input = gltf_member(sampler, "input", NONE);
    const int64_t output = gltf_member(sampler, "output", NONE);
    const json_t *values = gltf_item(guard->original, "accessors", output);
    const int64_t time_count =
        gltf_member(gltf_item(guard->original, "accessors", input), "count", 0);
    const int64_t value_count = gltf_member(values, "count", 0);
    const int64_t count = time_count > value_count ? time_count : value_count;
    *keys = (KeyList){.count = (size_t)time_count,
                      .stepped = member_is(sampler, "interpolation", "STEP"),
                      .cubic = member_is(sampler, "interpolation", "CUBICSPLINE"),
                      .stored_as = (int)gltf_member(values, "componentType", 0)};
    if (!keys->stepped && !keys->cubic && json_object_get(sampler, "interpolation") &&
        !member_is(sampler, "interpolation", "LINEAR"))
        return "has an unknown interpolation";
    if (count > MODEL_KEYS_MAX - guard->key_total)
        return "takes the file past 10,000,000 keys";
    guard->key_total += count > 0 ? count : 0;

    const int first = (int)json_array_size(json_object_get(guard->copy, "accessors"));
    gltf_append(copy, "samplers",
                json_pack("{sisiss*}", "input", first, "output", first + 1, "interpolation",
                          member_text(sampler, "interpolation")));
    const char *fault = copy_accessor(guard, input, 1);
    if (fault || (fault = copy_accessor(guard, output, components)))
        return fault;
    return value_count == time_count * (keys->cubic ? 3 : 1)
               ? NULL
               : "does not have a value for each time";
}

/* The last accessor of the copy holds the spline's keys. Their times are all 0. */
static void copy_spline(GltfGuard *guard, int property, KeyList *keys)
{
    const int times = gltf_append(
        guard->copy, "accessors",
        json_pack("{si sI ss s{si s{sisi} s{si}}}", "componentType", GLTF_FLOAT, "count",
                  3 * (json_int_t)keys->count, "type", "SCALAR", "sparse", "count", 0, "indices",
                  "bufferView", 0, "componentType", GLTF_UBYTE, "values", "bufferView", 0));
    keys->spline_index = json_array_size(guard->splines);
    json_array_append_new(
        guard->splines, json_pack("{s[{sis{siss}}] s[{sisi}]}", "channels", "sampler", 0, "target",
                                  "node", guard->model.node_count, "path", PATHS[property],
                                  "samplers", "input", times, "output", times - 1));
}

/* A morph's keys affect only the animation's length, and glTF requires the accessor to state it. */
static const char *note_morph(const GltfGuard *guard, const json_t *sampler,
                              ModelAnimation *animation)
{
    json_t *input = gltf_item(guard->original, "accessors", gltf_member(sampler, "input", NONE));
    double first, last;
    if (json_unpack(input, "{s[F]s[F]}", "min", &first, "max", &last) != 0)
        return "has times without a min and a max";
    animation_cover(animation, first, last, first >= last);
    return NULL;
}

/* Appends a channel to an animation's `copy` and notes it in `animation`, or returns its fault. */
static const char *copy_channel(GltfGuard *guard, const json_t *target, const json_t *sampler,
                                json_t *copy, ModelAnimation *animation)
{
    if (member_is(target, "path", "weights"))
        return note_morph(guard, sampler, animation);
    int property = 0;
    while (property < NODE_PROPERTIES && !member_is(target, "path", PATHS[property]))
        property++;
    /* Such a target belongs to an extension. assimp would give its keys to some node. */
    if (property == NODE_PROPERTIES || !json_object_get(target, "node"))
        return NULL;
    const int node = (int)gltf_member(target, "node", NONE);
    if (++guard->channel_total > CHANNELS_MAX)
        return "takes the file past 200,000 channels";
    if (!sampler || node == NONE || node >= guard->model.node_count)
        return "names a sampler or a node that is missing";
    size_t *slot = &guard->slots[node];
    if (*slot >= animation->channel_count || animation->channels[*slot].node != node)
        animation->channels[ *slot = animation->channel_count++].node = node;
    gltf_append(copy, "channels",
                json_pack("{sis{siss}}", "sampler",
                          (int)json_array_size(json_object_get(copy, "samplers")), "target", "node",
                          node, "path", PATHS[property]));
    KeyList *keys = &animation->channels[*slot].keys[property];
    const char *fault = copy_sampler(guard, sampler, property == NODE_ROTATION ? 4 : 3, copy, keys);
    if (!fault && keys->cubic)
        copy_spline(guard, property, keys);
    return fault;
}

/* Adds the animation to the copy and to the model, or leaves it out with a warning. */
static void copy_animation(GltfGuard *guard, const json_t *original, size_t index)
{
    const json_t *channels = json_object_get(original, "channels");
    char text[160];
    const int length = snprintf(text, sizeof text, "animation_%zu", index);
    const char *name = member_text(original, "name"), *fault = NULL;
    ModelAnimation animation = {
        .name = name && *name ? name : region_copy_text(&guard->region, text, (size_t)length),
        .channels = REGION_NEW(&guard->region, NodeChannel, json_array_size(channels)),
        .start = INFINITY};
    if (guard->region.exhausted)
        return;
    json_auto_t *copy = json_pack("{s[]s[]}", "channels", "samplers");
    snprintf(text, sizeof text, "/animations/%zu has no keys that move a node", index);
    for (size_t i = 0; !fault && i < json_array_size(channels) && !work_stopped(); i++) {
        const json_t *channel = json_array_get(channels, i);
        const json_t *sampler =
            gltf_item(original, "samplers", gltf_member(channel, "sampler", NONE));
        fault = copy_channel(guard, json_object_get(channel, "target"), sampler, copy, &animation);
        if (fault)
            snprintf(text, sizeof text, "/animations/%zu/channels/%zu %s", index, i, fault);
    }
    if (fault || animation.channel_count == 0) {
        clip_leave_out(guard->source, animation.name, 0, text);
    } else {
        gltf_append(guard->copy, "animations", json_incref(copy));
        guard->model.animations[guard->model.animation_count++] = animation;
    }
}

bool gltf_copy_animations(GltfGuard *guard)
{
    const json_t *list = json_object_get(guard->original, "animations");
    guard->model.animations = REGION_NEW(&guard->region, ModelAnimation, json_array_size(list));
    guard->slots = REGION_NEW(&guard->region, size_t, (size_t)guard->model.node_count);
    for (size_t i = 0; !guard->region.exhausted && i < json_array_size(list) && !work_stopped();
         i++)
        copy_animation(guard, json_array_get(list, i), i);
    json_array_extend(json_object_get(guard->copy, "animations"), guard->splines);
    return (!guard->region.exhausted && !work_stopped()) || import_fail_for_memory(guard->source);
}
