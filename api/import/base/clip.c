#include "api/import/base/clip.h"

#include "core/pack/skill.h"

#include <fnmatch.h>
#include <string.h>

enum { ROOT_FRAMES_MAX = 1000000 }; /* This limit is for a whole file. */

/* Times are saved as floats, and often with only seven digits. */
static double noise_of(double position)
{
    return 1e-3 + fabs(position) * 5e-7;
}

bool clip_on_frame(double position)
{
    return fabs(position - round(position)) <= noise_of(position);
}

size_t clip_key_at(const void *keys, size_t count, size_t stride, double time)
{
    /* A key that is meant for this very frame may have been saved a little late. */
    const double reached = time * (1 + 5e-7);
    size_t low = 0, high = count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(*(const double *)((const char *)keys + middle * stride) <= reached ? &low : &high) =
            middle;
    }
    return low;
}

static bool matches(const char *choice, const char *name)
{
    return strcmp(choice, name) == 0 || fnmatch(choice, name, 0) == 0;
}

/* Notes that the file has an animation of that name, and tells whether the options choose it. */
static bool offer(const ImportSource *source, const char *name)
{
    const ImportOptions *options = source->options;
    json_array_append_new(source->result->animations, json_string(name));
    bool chosen = options->clip_count == 0;
    for (int i = 0; !chosen && i < options->clip_count; i++)
        chosen = matches(options->clips[i], name);
    return chosen;
}

void clips_check_choice(const ImportSource *source)
{
    const json_t *names = source->result->animations;
    for (int i = 0; i < source->options->clip_count && import_ok(source); i++) {
        bool found = false;
        FOR_EACH_ITEM (k, name, names)
            found = found || matches(source->options->clips[i], json_string_value(name));
        if (!found)
            import_refuse_name(source, "clip", "animation", source->options->clips[i], names);
    }
}

static void leave_out(const ImportSource *source, const char *name, int line, const char *why)
{
    import_warn(source, line, "\"%s\" is left out: %s", name, why);
    source->result->left_out++;
}

void clip_leave_out(const ImportSource *source, const char *name, int line, const char *why)
{
    if (offer(source, name))
        leave_out(source, name, line, why);
}

static JointPose unit_pose_at(const ClipSource *animation, double seconds)
{
    return pose_normalised(
        animation->pose_at(animation->context, fmin(seconds, animation->seconds)));
}

/* Rounds to 0.001, and sets `changes` unless that is 0. Returns false for NaN or a huge value. */
static bool append_rounded(json_t *list, double value, bool *changes)
{
    if (!(fabs(value) <= CLIP_FARTHEST))
        return false;
    *changes |= amount_of(value) != 0;
    json_array_append_new(list, import_number(amount_value(amount_of(value))));
    return true;
}

static bool sample_root(json_t *clip, const ClipSource *animation, int frames)
{
    json_auto_t *root = json_array(), *yaws = json_array();
    const JointPose start = unit_pose_at(animation, 0);
    bool valid = true, moves = false, turns = false;
    double yaw = 0;
    for (int frame = 0; valid && frame <= frames; frame++) {
        const JointPose pose = unit_pose_at(animation, frame / animation->fps);
        json_t *point = json_array();
        for (int axis = 0; axis < 3; axis++)
            valid &= append_rounded(point, pose.position[axis] - start.position[axis], &moves);
        json_array_append_new(root, point);
        yaw = pose_yaw_since(start.rotation, pose.rotation, yaw);
        valid &= append_rounded(yaws, yaw, &turns);
    }
    if (moves || turns)
        json_object_set(clip, "root", root);
    if (turns)
        json_object_set(clip, "root_yaw", yaws);
    return valid;
}

static const char *fault_of(const ImportSource *source, const json_t *clips,
                            const ClipSource *animation, double frames)
{
    if (id_fault(animation->name))
        return id_fault(animation->name);
    if (json_object_get(clips, animation->name))
        return "an earlier animation has the same name";
    if (!(animation->fps >= 1 && animation->fps <= IMPORT_FPS_MAX))
        return "its frame rate is not from 1 to 1000";
    if (!(animation->seconds >= 0))
        return "it ends before it starts";
    if (!(frames <= SKILL_FRAMES_MAX))
        return "it is longer than 1,000,000 frames";
    if (animation->event_count > CLIP_EVENTS_MAX)
        return "it has more than 1,024 events";
    if (animation->pose_at && (source->result->root_frames += (int64_t)frames) > ROOT_FRAMES_MAX)
        return "the file has more than 1,000,000 frames of root motion";
    return NULL;
}

json_t *clip_add(const ImportSource *source, json_t *clips, const ClipSource *animation)
{
    if (!offer(source, animation->name))
        return NULL;
    const double length = animation->seconds * animation->fps;
    const double frames = isfinite(length) ? fmax(1, ceil(length - noise_of(length))) : length;
    const char *fault = fault_of(source, clips, animation, frames);
    if (fault) {
        leave_out(source, animation->name, animation->line, fault);
        return NULL;
    }
    json_auto_t *clip = json_pack("{sosis[]}", "fps", import_number(animation->fps), "frames",
                                  (int)frames, "events");
    if (animation->pose_at && !sample_root(clip, animation, (int)frames)) {
        leave_out(source, animation->name, animation->line,
                  "its root has a key that is not a number, or is beyond 1,000,000");
        return NULL;
    }
    json_object_set(clips, animation->name, clip);
    return clip;
}

bool clip_add_event(json_t *clip, const char *name, double position)
{
    const double last = json_number_value(json_object_get(clip, "frames"));
    const double frame = number_clamp(floor(position + noise_of(position)) + 1, 1, last);
    json_array_append_new(json_object_get(clip, "events"),
                          json_pack("{siss}", "frame", (int)frame, "name", name));
    return position >= -noise_of(position) && position <= last + noise_of(position);
}
