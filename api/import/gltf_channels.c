/* A model's animations, cut down to the channels that assimp can read safely. */
#include "api/import/clip.h"
#include "api/import/gltf_model.h"

#include <stdio.h>
#include <string.h>

enum { COMPONENT_FLOAT = 5126, FLOAT_BYTES = 4, KEYS_MAX = 10000000, CHANNELS_MAX = 200000 };

typedef struct Reducing {
    GltfModel *model;
    json_t *channels, *samplers; /* Of the animation in hand. */
    int64_t keys, channel_count; /* Of all so far. */
} Reducing;

static const char *const PACKED = "has sparse, quantised or compressed keys";

json_t *gltf_animation_name(const GltfModel *model, size_t index)
{
    const json_t *animation = json_array_get(json_object_get(model->original, "animations"), index);
    json_t *name = json_object_get(animation, "name");
    return json_string_length(name) ? json_incref(name) : json_sprintf("animation_%zu", index);
}

static bool has_text(const json_t *owner, const char *name, const char *text)
{
    const char *value = json_string_value(json_object_get(owner, name));
    return value && strcmp(value, text) == 0;
}

/* Appends a checked copy of an accessor, with a view of its own; or gives what is wrong with it. */
static const char *copy_accessor(const GltfModel *model, const json_t *accessor, int components)
{
    static const char *const TYPES[] = {[1] = "SCALAR", [3] = "VEC3", [4] = "VEC4"};
    const json_t *view =
        gltf_item(model->original, "bufferViews", json_object_get(accessor, "bufferView"));
    if (!has_text(accessor, "type", TYPES[components]))
        return "names an accessor that is missing or of the wrong type";
    if (gltf_size(accessor, "componentType", 0) != COMPONENT_FLOAT || !view ||
        json_object_get(accessor, "sparse"))
        return PACKED;
    const int64_t element = components * FLOAT_BYTES, count = gltf_size(accessor, "count", -1);
    const int64_t buffer = gltf_size(view, "buffer", -1), room = gltf_size(view, "byteLength", -1);
    const int64_t start = gltf_size(view, "byteOffset", 0);
    const int64_t offset = gltf_size(accessor, "byteOffset", 0);
    if (gltf_size(view, "byteStride", element) != element)
        return PACKED;
    if (count < 1 || offset < 0 || start < 0 || offset + count * element > room || buffer < 0 ||
        (size_t)buffer >= model->buffer_count ||
        (size_t)(start + room) > model->buffers[buffer].size)
        return "has keys that lie outside their buffer";

    json_t *views = json_object_get(model->document, "bufferViews");
    json_array_append_new(json_object_get(model->document, "accessors"),
                          json_pack("{sisisiss}", "bufferView", (int)json_array_size(views),
                                    "componentType", COMPONENT_FLOAT, "count", (int)count, "type",
                                    TYPES[components]));
    json_array_append_new(views, json_pack("{sisIsI}", "buffer", (int)buffer, "byteOffset",
                                           (json_int_t)start + offset, "byteLength",
                                           (json_int_t)count * element));
    return NULL;
}

static const char *copy_channel(Reducing *reducing, const json_t *sampler, const json_t *target)
{
    const GltfModel *model = reducing->model;
    const json_t *input =
        gltf_item(model->original, "accessors", json_object_get(sampler, "input"));
    const json_t *output =
        gltf_item(model->original, "accessors", json_object_get(sampler, "output"));
    const bool cubic = has_text(sampler, "interpolation", "CUBICSPLINE");
    const bool step = has_text(sampler, "interpolation", "STEP");
    const int first = (int)json_array_size(json_object_get(model->document, "accessors"));
    if (!sampler || !gltf_item(model->original, "nodes", json_object_get(target, "node")))
        return "names a sampler or a node that is missing";
    if (!cubic && !step && json_object_get(sampler, "interpolation") &&
        !has_text(sampler, "interpolation", "LINEAR"))
        return "has an unknown interpolation";
    const char *fault = copy_accessor(model, input, 1);
    if (fault || (fault = copy_accessor(model, output, has_text(target, "path", "rotation") + 3)))
        return fault;
    const int64_t keys = gltf_size(input, "count", 0);
    if (gltf_size(output, "count", 0) != keys * (cubic ? 3 : 1))
        return "does not have a value for each time";
    if ((reducing->keys += keys) > KEYS_MAX)
        return "takes the file past 10,000,000 keys";

    json_array_append_new(reducing->channels,
                          json_pack("{sis{sisO}}", "sampler",
                                    (int)json_array_size(reducing->samplers), "target", "node",
                                    (int)gltf_size(target, "node", -1), "path",
                                    json_object_get(target, "path")));
    json_array_append_new(reducing->samplers, json_pack("{sisiss}", "input", first, "output",
                                                        first + 1, "interpolation",
                                                        cubic  ? "CUBICSPLINE"
                                                        : step ? "STEP"
                                                               : "LINEAR"));
    return NULL;
}

static bool carries_root(const GltfModel *model, int64_t node)
{
    for (int above = model->root; above >= 0; above = model->parents[above])
        if (above == node)
            return true;
    return false;
}

/* A target without a node is an extension's. */
static bool moves_a_node(const json_t *target)
{
    return json_object_get(target, "node") &&
           (has_text(target, "path", "translation") || has_text(target, "path", "rotation") ||
            has_text(target, "path", "scale"));
}

/* Fills `why` and gives false if the animation cannot be used. */
static bool copy_channels(Reducing *reducing, size_t index, char *why, size_t why_size)
{
    const GltfModel *model = reducing->model;
    const json_t *animation = json_array_get(json_object_get(model->original, "animations"), index);
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i);
        const json_t *target = json_object_get(channel, "target");
        if (!moves_a_node(target))
            continue;
        const json_t *sampler =
            gltf_item(animation, "samplers", json_object_get(channel, "sampler"));
        const char *fault = ++reducing->channel_count > CHANNELS_MAX
                                ? "takes the file past 200,000 channels"
                                : copy_channel(reducing, sampler, target);
        /* Other bones only tell the length, which the remaining channels do too. */
        if (fault && (fault != PACKED || carries_root(model, gltf_size(target, "node", -1)))) {
            snprintf(why, why_size, "/animations/%zu/channels/%zu %s", index, i, fault);
            return false;
        }
    }
    snprintf(why, why_size, "/animations/%zu has no plain keys that move a node", index);
    return json_array_size(reducing->channels) > 0;
}

bool gltf_reduce_animations(GltfModel *model, const Source *source)
{
    json_object_update_new(model->document,
                           json_pack("{s[]s[]s[]}", "animations", "accessors", "bufferViews"));
    json_t *animations = json_object_get(model->document, "animations");
    Reducing reducing = {.model = model};
    for (size_t i = 0; i < json_array_size(json_object_get(model->original, "animations")); i++) {
        reducing.channels = json_array();
        reducing.samplers = json_array();
        char why[160];
        if (copy_channels(&reducing, i, why, sizeof why)) {
            json_array_append_new(animations,
                                  json_pack("{sosOsO}", "name", json_sprintf("%zu", i), "channels",
                                            reducing.channels, "samplers", reducing.samplers));
        } else {
            json_t *name = gltf_animation_name(model, i);
            clip_leave_out(source, json_string_value(name), 0, why);
            json_decref(name);
        }
        json_decref(reducing.channels);
        json_decref(reducing.samplers);
    }
    if (json_array_size(animations) == 0)
        source_fail(source, IMPORT_BAD_CONTENT, 0, "it holds no clip that can be read");
    return json_array_size(animations) > 0;
}
