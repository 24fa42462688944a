/* A model's animations, cut down to the channels that assimp can read safely. */
#include "api/import/clip.h"
#include "api/import/gltf_model.h"

#include <math.h>
#include <stdio.h>

enum { CHANNELS_MAX = 200000 };

typedef struct Reducing {
    GltfModel *model;
    json_t *channels, *samplers, *morph_span; /* Of the animation in hand. */
    int64_t keys, channel_count;              /* Of all so far. */
} Reducing;

json_t *gltf_animation_name(const GltfModel *model, size_t index)
{
    const json_t *animation = json_array_get(json_object_get(model->original, "animations"), index);
    json_t *name = json_object_get(animation, "name");
    return json_string_length(name) ? json_incref(name) : json_sprintf("animation_%zu", index);
}

static const char *copy_channel(Reducing *reducing, const json_t *sampler, const json_t *target)
{
    GltfModel *model = reducing->model;
    const json_t *input =
        gltf_item(model->original, "accessors", json_object_get(sampler, "input"));
    const json_t *output =
        gltf_item(model->original, "accessors", json_object_get(sampler, "output"));
    const bool cubic = gltf_has_text(sampler, "interpolation", "CUBICSPLINE");
    const bool step = gltf_has_text(sampler, "interpolation", "STEP");
    const int first = (int)json_array_size(json_object_get(model->document, "accessors"));
    if (!sampler || !gltf_item(model->original, "nodes", json_object_get(target, "node")))
        return "names a sampler or a node that is missing";
    if (!cubic && !step && json_object_get(sampler, "interpolation") &&
        !gltf_has_text(sampler, "interpolation", "LINEAR"))
        return "has an unknown interpolation";
    const int64_t times = gltf_size(input, "count", 0), values = gltf_size(output, "count", 0);
    const int64_t keys = times > values ? times : values;
    if (keys > GLTF_KEYS_MAX - reducing->keys)
        return "takes the file past 10,000,000 keys";
    reducing->keys += keys > 0 ? keys : 0;
    const char *fault = gltf_copy_keys(model, input, 1);
    if (fault ||
        (fault = gltf_copy_keys(model, output, gltf_has_text(target, "path", "rotation") + 3)))
        return fault;
    if (values != times * (cubic ? 3 : 1))
        return "does not have a value for each time";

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

/* assimp would need the meshes to read a morph's keys. They only tell the animation's length, and
 * glTF requires the first and the last time beside them. */
static const char *note_morph(const Reducing *reducing, const json_t *sampler)
{
    json_t *input =
        gltf_item(reducing->model->original, "accessors", json_object_get(sampler, "input"));
    double first, last, start = INFINITY, end = 0;
    if (json_unpack(input, "{s[F]s[F]}", "min", &first, "max", &last) != 0)
        return "has times without a min and a max";
    json_unpack(reducing->morph_span, "{s?Fs?F}", "start", &start, "end", &end);
    if (first < last)
        json_object_set_new(reducing->morph_span, "start", json_real(fmin(start, first)));
    json_object_set_new(reducing->morph_span, "end", json_real(fmax(end, last)));
    return NULL;
}

/* A target without a node is an extension's. */
bool gltf_moves_a_node(const json_t *target)
{
    return json_object_get(target, "node") &&
           (gltf_has_text(target, "path", "translation") ||
            gltf_has_text(target, "path", "rotation") || gltf_has_text(target, "path", "scale"));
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
        const json_t *sampler =
            gltf_item(animation, "samplers", json_object_get(channel, "sampler"));
        const char *fault = NULL;
        if (gltf_has_text(target, "path", "weights"))
            fault = note_morph(reducing, sampler);
        else if (gltf_moves_a_node(target))
            fault = ++reducing->channel_count > CHANNELS_MAX
                        ? "takes the file past 200,000 channels"
                        : copy_channel(reducing, sampler, target);
        if (fault) {
            snprintf(why, why_size, "/animations/%zu/channels/%zu %s", index, i, fault);
            return false;
        }
    }
    snprintf(why, why_size, "/animations/%zu has no keys that move a node", index);
    return json_array_size(reducing->channels) > 0;
}

bool gltf_reduce_animations(GltfModel *model, const Source *source)
{
    json_object_update_new(model->document, json_pack("{s[]s[]}", "animations", "accessors"));
    json_t *animations = json_object_get(model->document, "animations");
    Reducing reducing = {.model = model};
    for (size_t i = 0; i < json_array_size(json_object_get(model->original, "animations")); i++) {
        reducing.channels = json_array();
        reducing.samplers = json_array();
        reducing.morph_span = json_object();
        char why[160];
        if (copy_channels(&reducing, i, why, sizeof why)) {
            json_array_append_new(animations,
                                  json_pack("{sosOsOsO}", "name", json_sprintf("%zu", i),
                                            "channels", reducing.channels, "samplers",
                                            reducing.samplers, "extras", reducing.morph_span));
        } else {
            json_t *name = gltf_animation_name(model, i);
            clip_leave_out(source, json_string_value(name), 0, why);
            json_decref(name);
        }
        json_decref(reducing.channels);
        json_decref(reducing.samplers);
        json_decref(reducing.morph_span);
    }
    const json_int_t size = (json_int_t)model->key_count * (json_int_t)sizeof *model->keys;
    json_object_update_new(model->document,
                           json_pack("{s[{sssI}]s[{sisI}]}", "buffers", "uri", GLTF_KEYS_NAME,
                                     "byteLength", size, "bufferViews", "buffer", 0, "byteLength",
                                     size));
    if (json_array_size(animations) == 0)
        source_fail(source, IMPORT_BAD_CONTENT, 0, "it holds no clip that can be read");
    return json_array_size(animations) > 0;
}
