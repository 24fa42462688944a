/* Converts a model's animations to clips. */
#include "api/import/model/model.h"

static const double TWIST_WORTH_A_WARNING = 45; /* Degrees. */

typedef struct RootMotion {
    JointChain chain;
    double bob_height;
} RootMotion;

/* Hips twist and bob in a clip that goes nowhere, so only their travel and their leaps count. */
static RootPose root_pose_at(const void *context, double seconds)
{
    const RootMotion *motion = context;
    const RootPose pose = joint_pose(&motion->chain, seconds);
    if (isnan(motion->bob_height))
        return pose;
    const double leap = fmax(0, pose.position[1] - motion->bob_height);
    return (RootPose){{pose.position[0], leap, pose.position[2]}, {0, 0, 0, 1}};
}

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

static void warn_about_root(const ImportSource *source, const json_t *clip,
                            const ClipSource *animation, const RootMotion *motion)
{
    const JointChain *chain = &motion->chain;
    bool cubic = false;
    for (int i = 0; i < chain->length; i++)
        for (int k = 0; chain->channels[i] && k < NODE_PROPERTIES; k++)
            cubic |= chain->channels[i]->keys[k].cubic;
    if (cubic && json_object_get(clip, "root"))
        import_warn(source, 0,
                    "\"%s\": its root's spline keys are joined by straight lines; export sampled "
                    "animations to keep the curve",
                    animation->name);
    const RootPose first = joint_pose(chain, 0), last = joint_pose(chain, animation->seconds);
    const double twist = fabs(clip_yaw_since(first.rotation, last.rotation, 0));
    if (!isnan(motion->bob_height) && twist > TWIST_WORTH_A_WARNING)
        import_warn(source, 0,
                    "\"%s\": the hips, \"%s\", end turned by %.0f°, which does not turn the actor; "
                    "if it should, animate a root joint on the ground, or give the clip a root_yaw",
                    animation->name, chain->nodes[0]->name, twist);
}

void model_add_clips(const ImportSource *source, Model *model, json_t *clips)
{
    const double fps = source->fps > 0 ? source->fps : infer_fps(source, model);
    const ModelRoot root = source->result->root = model_find_root(source, model);
    for (size_t i = 0; import_ok(source) && i < model->animation_count; i++) {
        const ModelAnimation *keys = &model->animations[i];
        const RootMotion motion = {joint_chain(model, root.node, keys), root.bob_height};
        const ClipSource animation = {.name = keys->name,
                                      .fps = fps,
                                      .seconds = keys->end - keys->start,
                                      .pose_at = root.node == NONE ? NULL : root_pose_at,
                                      .context = &motion};
        const json_t *clip = clip_add(source, clips, &animation);
        if (clip)
            warn_about_root(source, clip, &animation, &motion);
    }
}
