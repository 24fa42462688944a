/* Converts a model's animations to clips. */
#include "api/import/base/again.h"
#include "api/import/model/motion.h"

static const double TWIST_WORTH_A_WARNING = 45; /* Degrees. */

static bool keys_fall_on_frames(const ModelAnimation *animation, double fps)
{
    for (size_t i = 0; i < animation->channel_count * NODE_PROPERTIES; i++) {
        const KeyList *keys = &animation->channels[i / NODE_PROPERTIES].keys[i % NODE_PROPERTIES];
        for (size_t k = 0; k < keys->count; k++)
            if (!clip_on_frame(key_time(keys, k) / animation->ticks_per_second * fps))
                return false;
    }
    return true;
}

/* A model states no frame rate, but exporters put its keys on the frames of the animator's rate. */
static double infer_fps(const ImportSource *source, const Model *model)
{
    static const double USUAL[] = {CLIP_DEFAULT_FPS, 24, 25, 60, 48, 50, 120};
    for (size_t i = 0; i < sizeof USUAL / sizeof *USUAL; i++) {
        bool fits = true;
        for (size_t k = 0; fits && k < model->animation_count; k++)
            fits = keys_fall_on_frames(&model->animations[k], USUAL[i]);
        if (fits)
            return USUAL[i];
    }
    import_warn(source, 0,
                "its keys fit no usual frame rate; the clips are at %d fps unless the fps option "
                "gives another",
                CLIP_DEFAULT_FPS);
    return CLIP_DEFAULT_FPS;
}

static void warn_of_twist(const ImportSource *source, const ClipMotion *motion)
{
    const ModelClip *clip = motion->clip;
    const JointPose first = joint_pose(&motion->root, clip->from);
    const JointPose last = joint_pose(&motion->root, clip->from + clip->seconds);
    const double twist = fabs(pose_yaw_since(first.rotation, last.rotation, 0));
    if (!isnan(motion->model->root.bob_height) && !source->part && twist > TWIST_WORTH_A_WARNING)
        import_warn(source, 0,
                    "\"%s\": the hips, \"%s\", end turned by %.0f°, which does not turn the actor; "
                    "if it should, animate a root joint on the ground, or give the clip a root_yaw",
                    clip->name, motion->root.nodes[0]->name, twist);
}

static const char *curving_node(const JointChain *chain)
{
    for (int i = 0; i < chain->length; i++)
        if (chain->channels[i] && chain->channels[i]->may_curve)
            return chain->nodes[i]->name;
    return NULL;
}

static void warn_of_curves(const ImportSource *source, const ClipMotion *motion,
                           const json_t *bones)
{
    const char *name = curving_node(&motion->root);
    FOR_EACH_MEMBER (bone, node, bones) {
        const JointChain chain =
            joint_chain(motion->model, (int)json_integer_value(node), motion->clip->animation);
        name = name ? name : curving_node(&chain);
    }
    if (name)
        import_warn(
            source, motion->clip->line,
            "\"%s\": the keys of \"%s\" lie frames apart, and are joined by straight lines; "
            "to keep their curves, export with the animation baked",
            motion->clip->name, name);
}

/* The bones that the library's clip has are baked anew, since the animation may have changed. */
static void bake_bones(const ImportSource *source, const ClipMotion *motion,
                       const ClipSource *animation, json_t *clip)
{
    const Model *model = motion->model;
    json_auto_t *old = clip_replaced(source, animation->name), *bones = json_object();
    FOR_EACH_MEMBER (name, keys, json_object_get(old, "bones")) {
        const int node = model_largest_node(model, NONE, name);
        if (node != NONE && model_check_chain(source, model, node))
            json_object_set_new(bones, name, json_integer(node));
    }
    for (int i = 0; i < model->bone_count; i++)
        json_object_set_new(bones, model->nodes[model->bones[i]].name,
                            json_integer(model->bones[i]));
    FOR_EACH_MEMBER (name, node, bones)
        if (import_ok(source))
            motion_bake(source, motion, (int)json_integer_value(node), animation, clip);
    warn_of_curves(source, motion, bones);
}

json_t *model_add_clip(const ImportSource *source, const Model *model, const ModelClip *cut,
                       json_t *clips)
{
    const ClipMotion motion = motion_of(model, cut, source->scale);
    const ClipSource animation = {.name = cut->name,
                                  .line = cut->line,
                                  .fps = model->fps > 0 ? model->fps : cut->animation->fps,
                                  .seconds = cut->seconds,
                                  .event_count = cut->event_count,
                                  .pose_at = model->root.node == NONE ? NULL : motion_root_at,
                                  .context = &motion};
    json_t *clip = clip_add(source, clips, &animation);
    if (clip) {
        warn_of_twist(source, &motion);
        bake_bones(source, &motion, &animation, clip);
    }
    return clip;
}

void model_begin(const ImportSource *source, Model *model)
{
    const ImportOptions *options = source->options;
    const bool states_fps = model->animation_count > 0 && model->animations[0].fps > 0;
    model->fps = source->fps > 0 || states_fps ? source->fps : infer_fps(source, model);
    model_count_joints(model);
    json_auto_t *names = model_joint_names(model);
    json_array_extend(source->result->joints, names);
    if (options->bone_count > CLIP_BONES_MAX)
        import_fail(source, IMPORT_BAD_OPTION, 0, "bone: a clip may have %d bones", CLIP_BONES_MAX);
    for (int i = 0; i < options->bone_count && import_ok(source); i++)
        model->bones[model->bone_count++] =
            model_chosen_joint(source, model, "bone", options->bones[i]);
}
