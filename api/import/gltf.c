/* A glTF model's animations as clips. The viewer takes the same root motion out of the model that
 * it draws, so web/src/stage/root.ts follows the same rules, with the same figures. */
#include "api/import/gltf_rig.h"

#include <assimp/cimport.h>
#include <ctype.h>
#include <math.h>
#include <string.h>

enum { STILLNESS_SAMPLES = 8 };

static const double TRAVEL_LEAST = 0.1; /* Metres. */
static const double HIPS_LOWEST = 0.1;  /* Metres. */
static const double BOB_HIGHEST = 1.1;  /* Of the hips' height at rest. */
static const double TWIST_WORTH_A_WARNING = 45;

/* The joint that carries the character. */
typedef struct Root {
    const Rig *rig;
    int link;
    bool is_hips;
    double rest_height;
} Root;

static bool is_named_hips(const char *name)
{
    char lower[256] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    return strstr(lower, "hips") || strstr(lower, "pelvis");
}

/* A joint that is made to carry root motion lies on the ground, and hips rest above it. */
static Root root_at_link(const GltfModel *model, const Rig *rest, int link)
{
    const double height = rig_pose(rest, link, 0).position[1];
    const bool raised = height - rig_pose(rest, link - 1, 0).position[1] > HIPS_LOWEST;
    const bool named = is_named_hips(gltf_node_name(model, rest->links[link].index));
    return (Root){rest, link, named || (raised && model->skinned), height};
}

/* Hips twist and bob in a clip that goes nowhere, so only their travel and their leaps count. */
static RootPose root_at(const void *context, double seconds)
{
    const Root *root = context;
    const RootPose pose = rig_pose(root->rig, root->link, seconds);
    if (!root->is_hips)
        return pose;
    const double leap = pose.position[1] - BOB_HIGHEST * root->rest_height;
    const bool leaps = root->rest_height > HIPS_LOWEST && leap > 0;
    return (RootPose){{pose.position[0], leaps ? leap : 0, pose.position[2]}, {0, 0, 0, 1}};
}

/* What a joint does in all of a model's animations. */
typedef struct Activity {
    bool moves;
    double travel; /* The farthest along the ground that one ends from its start. */
} Activity;

static Activity activity_of(const GltfModel *model, const struct aiScene *scene, Root joint)
{
    Activity activity = {0};
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        Rig rig = *joint.rig;
        if (!rig_animate(&rig, model, scene, i))
            continue;
        const RootPose start = rig_pose(&rig, joint.link, 0);
        const double *p = start.position, *q = start.rotation;
        for (int k = 1; k <= STILLNESS_SAMPLES; k++) {
            const RootPose now = rig_pose(&rig, joint.link, rig.seconds * k / STILLNESS_SAMPLES);
            const double *r = now.rotation;
            const double along = hypot(now.position[0] - p[0], now.position[2] - p[2]);
            activity.moves |= hypot(along, now.position[1] - p[1]) > 0.001 ||
                              fabs(q[0] * r[0] + q[1] * r[1] + q[2] * r[2] + q[3] * r[3]) < 0.9999;
            if (k == STILLNESS_SAMPLES)
                activity.travel = fmax(activity.travel, along);
        }
    }
    return activity;
}

/* Some exporters put a joint that never moves above the one that travels. */
static Root find_root(const Source *source, const GltfModel *model, const struct aiScene *scene,
                      const Rig *rest)
{
    int link = rest->count - 1;
    while (link > 0 && rest->links[link].index != model->root)
        link--;
    const Root top = root_at_link(model, rest, link);
    Root joint = top;
    Activity activity = activity_of(model, scene, joint);
    while (!activity.moves && !joint.is_hips && joint.link + 1 < rest->count) {
        joint = root_at_link(model, rest, joint.link + 1);
        activity = activity_of(model, scene, joint);
    }
    if (joint.link == top.link || !(activity.travel > TRAVEL_LEAST))
        return top;
    source_warn(source, 0,
                "the topmost joint \"%s\" never moves, so root motion comes from \"%s\", which "
                "travels up to %.2f m; the root option chooses another joint",
                gltf_node_name(model, model->root),
                gltf_node_name(model, rest->links[joint.link].index), activity.travel);
    return joint;
}

/* glTF has only seconds, but exporters put keys on the frames of the rate that was worked at. */
static double rate_of(const Source *source, const struct aiScene *scene)
{
    static const double USUAL[] = {CLIP_DEFAULT_FPS, 24, 25, 60, 48, 50, 120};
    if (source->fps > 0)
        return source->fps;
    for (size_t i = 0; i < sizeof USUAL / sizeof *USUAL; i++)
        if (rig_keys_fall_on_frames(scene, USUAL[i]))
            return USUAL[i];
    source_warn(source, 0,
                "its keys fit no usual frame rate; the clips are at %d fps unless the fps option "
                "gives another",
                CLIP_DEFAULT_FPS);
    return CLIP_DEFAULT_FPS;
}

static void warn_about_root(const Source *source, const GltfModel *model, const json_t *clip,
                            const Animation *animation)
{
    const Root *root = animation->context;
    bool cubic = false;
    for (int i = 0; i <= root->link; i++)
        cubic |= root->rig->links[i].cubic;
    if (cubic && json_object_get(clip, "root"))
        source_warn(source, 0,
                    "\"%s\": its root's spline keys are joined by straight lines; export sampled "
                    "animations to keep the curve",
                    animation->name);
    const RootPose first = rig_pose(root->rig, root->link, 0);
    const RootPose last = rig_pose(root->rig, root->link, animation->seconds);
    const double twist = fabs(clip_yaw_since(first.rotation, last.rotation, 0));
    if (root->is_hips && twist > TWIST_WORTH_A_WARNING)
        source_warn(source, 0,
                    "\"%s\": the hips, \"%s\", end turned by %.0f°, which does not turn the actor; "
                    "if it should, animate a root joint on the ground, or give the clip a root_yaw",
                    animation->name, gltf_node_name(model, root->rig->links[root->link].index),
                    twist);
}

static void add_clips(const Source *source, const GltfModel *model, const struct aiScene *scene,
                      json_t *clips)
{
    Rig rest;
    if (!rig_at_rest(&rest, model, scene)) {
        source_fail(source, IMPORT_BAD_CONTENT, 0, "/nodes/%d: this joint is more than %d deep",
                    model->lowest_root, RIG_LINKS_MAX);
        return;
    }
    const double fps = rate_of(source, scene);
    const Root found = find_root(source, model, scene, &rest);
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        json_t *name =
            gltf_animation_name(model, (size_t)gltf_index_in(&scene->mAnimations[i]->mName));
        Rig rig = rest;
        const bool ordered = rig_animate(&rig, model, scene, i);
        Root root = found;
        root.rig = &rig;
        const Animation animation = {.name = json_string_value(name),
                                     .fps = fps,
                                     .seconds = rig.seconds,
                                     .pose_at = model->rootless ? NULL : root_at,
                                     .context = &root};
        const json_t *clip = ordered ? clip_add(source, clips, &animation) : NULL;
        if (clip && animation.pose_at)
            warn_about_root(source, model, clip, &animation);
        if (!ordered)
            clip_leave_out(source, animation.name, 0, "its keys' times are out of order");
        json_decref(name);
    }
}

void gltf_read(const Source *source, json_t *clips)
{
    GltfModel model;
    const struct aiScene *scene =
        gltf_open(&model, source) ? gltf_scene_load(&model, source) : NULL;
    if (scene) {
        add_clips(source, &model, scene, clips);
        aiReleaseImport(scene);
    }
    gltf_close(&model);
}
