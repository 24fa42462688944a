#include "api/import/unity/read.h"

#include "api/import/base/clip.h"
#include "api/import/unity/curve.h"
#include "api/import/unity/file.h"

#include <stdio.h>
#include <string.h>

static const char *const COMPONENTS[] = {"x", "y", "z", "w"};
static const double RADIANS_PER_DEGREE = 0.017453292519943295;

typedef struct UnityRoot {
    Region region; /* It holds the keys. */
    Curve position[3], rotation[4], euler_yaw;
    double start;
    double facing; /* The yaw in the curves, in radians, that is the actor's forward. */
    bool mirrored, follows_body;
} UnityRoot;

/* Returns the item of a list of curves that animates the object itself, rather than a bone. */
static const json_t *own_binding(const json_t *clip, const char *list, const char *attribute)
{
    FOR_EACH_ITEM (i, binding, json_object_get(clip, list))
        if (!*unity_text(binding, "path") && !strcmp(unity_text(binding, "attribute"), attribute))
            return binding;
    return NULL;
}

static bool find_float_curves(UnityRoot *root, const json_t *clip, const char *name, Curve *curves,
                              int count)
{
    bool found = false;
    for (int i = 0; i < count; i++) {
        char attribute[16];
        snprintf(attribute, sizeof attribute, "%s.%s", name, COMPONENTS[i]);
        curves[i] = curve_read(&root->region, own_binding(clip, "m_FloatCurves", attribute), NULL);
        found |= curves[i].count > 0;
    }
    return found;
}

static Curve own_curve(UnityRoot *root, const json_t *clip, const char *list, const char *component)
{
    return curve_read(&root->region, own_binding(clip, list, ""), component);
}

/* Unity prefers generated motion curves, then the body's curves, then the object's transform. */
static void find_root(const json_t *clip, UnityRoot *root)
{
    const bool generated = find_float_curves(root, clip, "MotionT", root->position, 3);
    root->follows_body = !generated && find_float_curves(root, clip, "RootT", root->position, 3);
    if (!generated && !root->follows_body)
        for (int i = 0; i < 3; i++)
            root->position[i] = own_curve(root, clip, "m_PositionCurves", COMPONENTS[i]);
    if (find_float_curves(root, clip, "MotionQ", root->rotation, 4) ||
        find_float_curves(root, clip, "RootQ", root->rotation, 4))
        return;
    for (int i = 0; i < 4; i++)
        root->rotation[i] = own_curve(root, clip, "m_RotationCurves", COMPONENTS[i]);
    root->euler_yaw = own_curve(root, clip, "m_EulerCurves", "y");
}

static bool has_keys(const UnityRoot *root)
{
    size_t count = root->euler_yaw.count;
    for (int i = 0; i < 3; i++)
        count += root->position[i].count + root->rotation[i].count;
    return count > 0;
}

/* "Based Upon: Body Orientation" turns the clip, so that the body starts out facing forward. */
static void face_with_body(const json_t *settings, UnityRoot *root)
{
    static const double UNTURNED[4] = {0, 0, 0, 1};
    if (!root->follows_body || unity_flag(settings, "m_KeepOriginalOrientation"))
        return;
    double body[4];
    for (int i = 0; i < 4; i++)
        body[i] = curve_at(root->rotation[i], root->start, UNTURNED[i]);
    root->facing = pose_yaw_since(UNTURNED, body, 0) * RADIANS_PER_DEGREE;
}

/* What is baked into the pose does not move the character. */
static void drop_baked(const json_t *settings, UnityRoot *root)
{
    if (unity_flag(settings, "m_LoopBlendPositionXZ"))
        root->position[0] = root->position[2] = (Curve){0};
    if (unity_flag(settings, "m_LoopBlendPositionY"))
        root->position[1] = (Curve){0};
    if (unity_flag(settings, "m_LoopBlendOrientation")) {
        memset(root->rotation, 0, sizeof root->rotation);
        root->euler_yaw = (Curve){0};
    }
}

static JointPose root_at(const void *context, double seconds)
{
    const UnityRoot *root = context;
    const double time = root->start + seconds;
    JointPose pose;
    for (int i = 0; i < 3; i++)
        pose.position[i] = curve_at(root->position[i], time, 0);
    const double x = pose.position[0], z = pose.position[2];
    pose.position[0] = x * cos(root->facing) - z * sin(root->facing);
    pose.position[2] = x * sin(root->facing) + z * cos(root->facing);
    const double half_yaw = curve_at(root->euler_yaw, time, 0) * RADIANS_PER_DEGREE / 2;
    const double turned[4] = {0, sin(half_yaw), 0, cos(half_yaw)};
    for (int i = 0; i < 4; i++)
        pose.rotation[i] = curve_at(root->rotation[i], time, turned[i]);
    if (root->mirrored) {
        pose.position[0] *= -1;
        pose.rotation[1] *= -1;
        pose.rotation[2] *= -1;
    }
    return pose;
}

/* A legacy clip has no stop time: it lasts until its last key. */
static double last_key_time(const json_t *clip)
{
    static const char *const LISTS[] = {"m_FloatCurves", "m_PositionCurves", "m_RotationCurves",
                                        "m_EulerCurves", "m_ScaleCurves"};
    double last = 0;
    for (size_t list = 0; list < sizeof LISTS / sizeof *LISTS; list++)
        FOR_EACH_ITEM (i, binding, json_object_get(clip, LISTS[list]))
            last = fmax(last, curve_end(binding));
    return last;
}

/* Which bone is a generic rig's root is a setting of the model, and the clip does not have it. */
static void warn_of_travelling_bone(const ImportSource *source, const json_t *unity,
                                    const char *name)
{
    const json_t *top = NULL;
    FOR_EACH_ITEM (i, binding, json_object_get(unity, "m_PositionCurves"))
        if (!top || strlen(unity_text(binding, "path")) < strlen(unity_text(top, "path")))
            top = binding;
    bool travels = false;
    Region region = {0};
    for (int i = 0; i < 3; i++) {
        const Curve curve = curve_read(&region, top, COMPONENTS[i]);
        travels |= fabs(curve_at(curve, curve_end(top), 0) - curve_at(curve, 0, 0)) >= 0.001;
    }
    region_free(&region);
    if (travels && *unity_text(top, "path"))
        import_warn(source, unity_line(top),
                    "\"%s\" has no root motion, though the bone %s travels; choose a root node in "
                    "the model's import settings, and copy the clip out again",
                    name, unity_text(top, "path"));
}

static void warn_about_root(const ImportSource *source, const json_t *unity, const json_t *clip)
{
    const char *name = unity_text(unity, "m_Name");
    const json_t *settings = json_object_get(unity, "m_AnimationClipSettings");
    const json_t *body = NULL;
    for (int i = 0; !body && i < 3; i++) {
        char attribute[16];
        snprintf(attribute, sizeof attribute, "RootT.%s", COMPONENTS[i]);
        body = own_binding(unity, "m_FloatCurves", attribute);
    }
    const bool moves = json_object_get(clip, "root");
    if (!moves && !body)
        warn_of_travelling_bone(source, unity, name);
    if (moves && body)
        import_warn(source, unity_line(body),
                    "\"%s\": Unity scales a humanoid's root motion by its avatar's size; here a "
                    "unit is a metre",
                    name);
    if (moves && unity_number(settings, "m_OrientationOffsetY", 0) != 0)
        import_warn(source, unity_line(settings),
                    "\"%s\": its rotation offset is not applied to the root motion", name);
    if (moves && body && unity_flag(settings, "m_HeightFromFeet") &&
        !unity_flag(settings, "m_KeepOriginalPositionY") &&
        !unity_flag(settings, "m_LoopBlendPositionY"))
        import_warn(source, unity_line(settings),
                    "\"%s\": its height is based upon the feet, which only its avatar can place; "
                    "here the height follows the centre of mass",
                    name);
}

static void read_clip(const ImportSource *source, const json_t *unity, json_t *clips)
{
    const json_t *settings = json_object_get(unity, "m_AnimationClipSettings");
    const bool legacy = unity_flag(unity, "m_Legacy");
    UnityRoot root = {.start = unity_number(settings, "m_StartTime", 0),
                      .mirrored = unity_flag(settings, "m_Mirror")};
    const double stop = legacy ? last_key_time(unity) : unity_number(settings, "m_StopTime", NAN);
    const double rate = unity_number(unity, "m_SampleRate", NAN);
    const json_t *events = json_object_get(unity, "m_Events");
    /* Unity writes the events last, so a file without them is cut short. */
    const char *missing = !isfinite(rate)          ? "m_SampleRate"
                          : !isfinite(stop)        ? "m_StopTime"
                          : !isfinite(root.start)  ? "m_StartTime"
                          : !json_is_array(events) ? "m_Events"
                                                   : NULL;
    if (missing) {
        import_fail(source, IMPORT_BAD_CONTENT, unity_line(unity),
                    "this clip's %s is missing or broken; the file may be cut short", missing);
        return;
    }
    find_root(unity, &root);
    face_with_body(settings, &root);
    drop_baked(settings, &root);
    const ClipSource animation = {
        .name = unity_text(unity, "m_Name"),
        .line = unity_line(unity),
        .fps = source->fps > 0 ? source->fps : rate,
        .seconds = stop - root.start,
        .event_count = json_array_size(events),
        .pose_at = has_keys(&root) ? root_at : NULL,
        .context = &root,
    };
    if (root.region.exhausted)
        import_fail_for_memory(source);
    json_t *clip = clip_add(source, clips, &animation);
    region_free(&root.region);
    if (!clip)
        return;
    unity_add_events(source, clip, events, root.start, animation.fps);
    warn_about_root(source, unity, clip);
}

/* A bone's curves are relative to its parents, whose poses only the model has. */
static void check_model_options(const ImportSource *source)
{
    if (source->options->root)
        import_warn(
            source, 0,
            "the root option is for models, and is not used; in Unity, choose the root node "
            "in the model's import settings");
    if (source->options->bone_count > 0)
        import_fail(source, IMPORT_BAD_OPTION, 0,
                    "bone: this file has no skeleton to bake from; import the model itself");
}

void unity_read_anim(const ImportSource *source, json_t *clips)
{
    check_model_options(source);
    json_auto_t *documents = unity_parse(source);
    bool found = false;
    FOR_EACH_ITEM (i, document, documents) {
        const json_t *clip = json_object_get(document, "AnimationClip");
        if (clip)
            read_clip(source, clip, clips);
        found |= clip != NULL;
    }
    if (documents && !found)
        import_fail(source, IMPORT_BAD_CONTENT, 0, "it has no AnimationClip");
}

static void read_model_clip(const ImportSource *source, const json_t *unity, json_t *clips)
{
    double first, last;
    if (!unity_clip_frames(source, unity, &first, &last))
        return;
    const double frames = last - first, fps = source->fps > 0 ? source->fps : CLIP_DEFAULT_FPS;
    const json_t *events = json_object_get(unity, "events");
    const ClipSource animation = {.name = unity_text(unity, "name"),
                                  .line = unity_line(unity),
                                  .fps = fps,
                                  .seconds = frames / fps,
                                  .event_count = json_array_size(events)};
    json_t *clip = clip_add(source, clips, &animation);
    /* Here an event's time is a share of the clip. */
    if (clip)
        unity_add_events(source, clip, events, 0, frames);
}

void unity_read_meta(const ImportSource *source, json_t *clips)
{
    check_model_options(source);
    json_auto_t *documents = unity_parse(source);
    if (!documents)
        return;
    const json_t *importer = json_object_get(json_array_get(documents, 0), "ModelImporter");
    const json_t *list = json_object_get(json_object_get(importer, "animations"), "clipAnimations");
    if (!importer)
        import_fail(source, IMPORT_BAD_CONTENT, 0,
                    "it has no ModelImporter; only a model's .meta file defines clips");
    else if (json_array_size(list) == 0)
        import_fail(source, IMPORT_BAD_CONTENT, unity_line(importer),
                    "clipAnimations is empty; Unity fills it once a clip has been changed in the "
                    "model's Animation tab");
    else if (source->fps == 0)
        import_warn(source, 0,
                    "a .meta file has no frame rate and no root motion; the clips are at %d fps "
                    "unless the fps option gives the model's; import the FBX itself to get both",
                    CLIP_DEFAULT_FPS);
    FOR_EACH_ITEM (i, clip, list)
        read_model_clip(source, clip, clips);
}
