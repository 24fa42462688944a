#include "api/import/fbx/read.h"

#include "api/import/fbx/scene.h"
#include "api/import/fbx/skeleton.h"
#include "api/import/unity/meta.h"

#include <assimp/cimport.h>
#include <string.h>

/* In metres. A skeleton outside these is in the wrong unit. */
static const double SKELETON_SMALLEST = 0.1, SKELETON_LARGEST = 30;

static bool is_lifelike(double size)
{
    return size >= SKELETON_SMALLEST && size <= SKELETON_LARGEST;
}

/* Unity fits a humanoid clip to the avatar that plays it, so nobody notices if the clip's own scale
 * factor is a hundred times too large. */
static void apply_scale(const ImportSource *source, FbxSkeleton *skeleton, const UnityMeta *meta)
{
    const double own = fbx_unit(skeleton), own_size = model_skeleton_size(&skeleton->model);
    double unit = meta ? unity_meta_unit(meta, own) : own, size = own_size * unit / own;
    if (meta && meta->is_humanoid && !is_lifelike(size) && is_lifelike(own_size)) {
        import_warn(
            source, 0,
            "the .meta's scale would make the skeleton %.3g m across; Unity fits a humanoid "
            "clip to its avatar, so here it has the FBX's own size, %.3g m",
            size, own_size);
        unit = own;
        size = own_size;
    }
    if (own_size > 0 && !is_lifelike(size * source->scale))
        import_warn(
            source, 0,
            "the skeleton is %.3g m across; if it is not meant to be, mend the file's unit, or "
            "give the scale option",
            size * source->scale);
    fbx_set_unit(skeleton, unit);
}

static void warn_of_unread(const ImportSource *source, const FbxSkeleton *skeleton)
{
    if (fbx_has_layers(source))
        import_warn(source, 0,
                    "a take has several animation layers, which are not blended here; if more than "
                    "one has keys, merge them and export again");
    const ModelNode *nodes = skeleton->model.nodes;
    for (int node = 1; node < skeleton->model.node_count; node++)
        if (skeleton->nodes[node].sheds_scale && skeleton->nodes[nodes[node].parent].is_scaled) {
            import_warn(
                source, 0,
                "\"%s\" has Segment Scale Compensate, which is not applied, so here it takes "
                "on the scale of \"%s\"",
                nodes[node].name, nodes[nodes[node].parent].name);
            return;
        }
}

/* Mixamo and Autodesk give every take the same name, and Unity then goes by "model@clip.fbx". */
static const char *clip_name(const ImportSource *source, FbxSkeleton *skeleton, const char *take)
{
    const char *slash = strrchr(source->name, '/'), *file = slash ? slash + 1 : source->name;
    const char *at = strchr(file, '@'), *start = at ? at + 1 : file;
    const size_t length = (size_t)(strrchr(start, '.') - start);
    const bool nameless =
        !*take || strcmp(take, "mixamo.com") == 0 || strcmp(take, "Take 001") == 0;
    const char *name = length > 0 && (nameless || (at && skeleton->model.animation_count == 1))
                           ? region_copy_text(&skeleton->region, start, length)
                           : NULL;
    return name ? name : take;
}

static void add_takes(const ImportSource *source, FbxSkeleton *skeleton, const UnityMeta *meta,
                      json_t *clips)
{
    const Model *model = &skeleton->model;
    /* The pose at rest is only the one in which the scene was saved, so the root is centred. */
    const RootSettings plain = {.turn_in_pose = !isnan(model->root.bob_height),
                                .original_facing = true};
    const RootSettings settings = meta ? unity_meta_settings(meta, NULL) : plain;
    for (size_t i = 0; i < model->animation_count && import_ok(source); i++) {
        const ModelAnimation *take = &model->animations[i];
        const ModelClip whole = {clip_name(source, skeleton, take->name), take,
                                 .seconds = take->end, .settings = &settings};
        model_add_clip(source, model, &whole, clips);
    }
}

static void add_clips(const ImportSource *source, FbxSkeleton *skeleton, UnityMeta *meta,
                      json_t *clips)
{
    Model *model = &skeleton->model;
    model_begin(source, model);
    apply_scale(source, skeleton, meta);
    warn_of_unread(source, skeleton);
    if (!import_ok(source))
        return;
    source->result->root = model->root =
        meta ? unity_meta_root(meta, model) : model_find_root(source, model);
    if (meta && json_array_size(meta->clips) > 0 && import_ok(source)) {
        json_auto_t *first_frames = fbx_first_frames(source, skeleton->scene);
        unity_meta_add_clips(meta, model, first_frames, clips);
    } else {
        add_takes(source, skeleton, meta, clips);
    }
}

void fbx_read(const ImportSource *source, json_t *clips)
{
    UnityMeta meta = {0};
    const bool paired = source->options->meta;
    json_auto_t *indices = json_object();
    FbxSkeleton skeleton = {source, .indices = indices};
    if ((!paired || unity_meta_read(&meta, source)) && (skeleton.scene = fbx_load(source))) {
        if (fbx_read_nodes(&skeleton) && fbx_read_takes(&skeleton))
            add_clips(source, &skeleton, paired ? &meta : NULL, clips);
        aiReleaseImport(skeleton.scene);
    }
    region_free(&skeleton.region);
    unity_meta_free(&meta);
}
