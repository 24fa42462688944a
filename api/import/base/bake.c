/* The path is first sampled so finely that the samples can stand for it. Then each key reaches as
 * far as it can while the way to the next stays close to all the samples between them. */
#include "api/import/base/bake.h"

#include "api/document/work.h"
#include "core/pack/clip.h"

#include <stdlib.h>

/* Time is counted in steps, so that a key's time is exact when it is written as a decimal. */
enum { STEPS_PER_FRAME = 1000, LONGEST_STRIDE = STEPS_PER_FRAME / 4 };
enum { SAMPLES_MAX = 200000, FILE_KEYS_MAX = 500000 };

/* In metres. With the keys' rounding, these keep a bone within 3 mm of its true place, and the tip
 * of a blade of BLADE_LENGTH within 5 mm. */
static const double SAMPLE_TOLERANCE = 0.0005, KEY_TOLERANCE = 0.003, BLADE_LENGTH = 1;

typedef struct PathSample {
    int64_t step;
    JointPose pose;
} PathSample;

typedef struct SampledPath {
    const ClipSource *animation;
    const BoneSource *bone;
    PathSample *samples;
    size_t count, capacity;
    const char *fault;
} SampledPath;

static double seconds_at(const SampledPath *path, double step)
{
    return step / STEPS_PER_FRAME / path->animation->fps;
}

static PathSample sample_at(SampledPath *path, int64_t step)
{
    const double seconds = fmin(seconds_at(path, (double)step), path->animation->seconds);
    const JointPose pose = pose_normalised(path->bone->pose_at(path->bone->context, seconds));
    const double *q = pose.rotation;
    if (!(pose_distance(&pose, &POSE_AT_ORIGIN) <= CLIP_FARTHEST) ||
        !isfinite(q[0] + q[1] + q[2] + q[3]))
        path->fault = "it has a key that is not a number, or is beyond 1,000,000";
    return (PathSample){step, pose};
}

/* How far `sample` lies from the way between two others. The bone's own place counts twice. */
static double error_of(const PathSample *sample, const PathSample *from, const PathSample *to)
{
    const double share = (double)(sample->step - from->step) / (double)(to->step - from->step);
    const JointPose pose = pose_between(&from->pose, &to->pose, share);
    return 2 * pose_distance(&pose, &sample->pose) +
           BLADE_LENGTH * pose_angle(&pose, &sample->pose);
}

static void append(SampledPath *path, PathSample sample)
{
    if (path->count == path->capacity) {
        const size_t capacity = 2 * path->capacity + 256, size = capacity * sizeof sample;
        PathSample *grown = work_allows(size) ? realloc(path->samples, size) : NULL;
        if (!grown) {
            path->fault = "there is not enough memory";
            return;
        }
        path->samples = grown;
        path->capacity = capacity;
    }
    path->samples[path->count++] = sample;
    if (path->count > SAMPLES_MAX)
        path->fault = "the clip is too long to bake; cut it into shorter ones";
}

/* Adds samples after the last, up to `to`. A jump ends up between two neighbouring steps. */
// NOLINTNEXTLINE(misc-no-recursion): each call halves a span of at most LONGEST_STRIDE.
static void sample_until(SampledPath *path, PathSample to)
{
    const PathSample from = path->samples[path->count - 1];
    if (to.step - from.step > 1 && !path->fault) {
        const PathSample middle = sample_at(path, (from.step + to.step) / 2);
        if (error_of(&middle, &from, &to) > SAMPLE_TOLERANCE) {
            sample_until(path, middle);
            sample_until(path, to);
            return;
        }
    }
    append(path, to);
}

static void sample_path(SampledPath *path, int64_t last)
{
    append(path, sample_at(path, 0));
    for (int64_t step = 0; step < last && !path->fault && !work_stopped();) {
        const double key =
            path->bone->key_after(path->bone->context, seconds_at(path, (double)step + 0.5));
        const double farthest = fmin((double)last, (double)(step + LONGEST_STRIDE));
        step = (int64_t)fmin(farthest, fmax((double)step + 1, round(key / seconds_at(path, 1))));
        sample_until(path, sample_at(path, step));
    }
}

static bool spans(const PathSample *from, const PathSample *to)
{
    for (const PathSample *sample = from + 1; sample < to; sample++)
        if (error_of(sample, from, to) > KEY_TOLERANCE)
            return false;
    return true;
}

/* Strides double while they fit and then halve, so a long still stretch costs little. */
static size_t next_key(const SampledPath *path, size_t key)
{
    size_t next = key + 1, stride = 1;
    for (bool growing = true; stride > 0; stride = growing ? 2 * stride : stride / 2) {
        const size_t tried = next + stride < path->count ? next + stride : path->count - 1;
        const bool fits = tried > next && spans(&path->samples[key], &path->samples[tried]);
        next = fits ? tried : next;
        growing &= fits;
    }
    return next;
}

static json_t *rounded_list(const double *values, int count, double parts)
{
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, import_number(round(values[i] * parts) / parts));
    return list;
}

static json_t *key_of(const PathSample *sample)
{
    return json_pack("{sososo}", "time", import_number((double)sample->step / STEPS_PER_FRAME),
                     "position", rounded_list(sample->pose.position, 3, 1e3), "rotation",
                     rounded_list(sample->pose.rotation, 4, 1e4));
}

static json_t *choose_keys(SampledPath *path)
{
    json_t *keys = json_pack("[o]", key_of(path->samples));
    for (size_t key = 0; key + 1 < path->count && !path->fault && !work_stopped();) {
        key = next_key(path, key);
        json_array_append_new(keys, key_of(&path->samples[key]));
        if (json_array_size(keys) > BONE_KEYS_MAX)
            path->fault = "it needs more than 4,096 keys; cut the clip into shorter ones";
    }
    return keys;
}

void clip_add_bone(const ImportSource *source, json_t *clip, const ClipSource *animation,
                   const BoneSource *bone)
{
    SampledPath path = {.animation = animation, .bone = bone};
    if (json_object_size(json_object_get(clip, "bones")) >= CLIP_BONES_MAX)
        path.fault = "a clip may have 64 bones";
    else
        sample_path(&path, member_whole(clip, "frames") * STEPS_PER_FRAME);
    json_auto_t *keys = path.fault ? NULL : choose_keys(&path);
    free(path.samples);
    if (path.fault)
        import_warn(source, animation->line, "\"%s\": the bone \"%s\" is left out: %s",
                    animation->name, bone->name, path.fault);
    else
        json_object_set(member_object(clip, "bones"), bone->name, keys);
    /* A bone that is left out has cost as much time as one that comes in. */
    source->result->bone_keys += path.fault ? BONE_KEYS_MAX : (int64_t)json_array_size(keys);
    if (source->result->bone_keys > FILE_KEYS_MAX)
        import_fail(source, IMPORT_BAD_CONTENT, 0,
                    "its bones need more than 500,000 keys; choose fewer clips or fewer bones");
}
