#include "api/import/unity/meta.h"

#include "api/import/unity/file.h"

#include <string.h>

enum { ANIMATION_TYPE_HUMANOID = 3 };

/* Unity rounds a take's ends to whole frames. */
static const double FRAMES_OF_SLACK = 1;

bool unity_meta_read(UnityMeta *meta, const ImportSource *model_source)
{
    ImportSource *source = &meta->source;
    *source = *model_source;
    source->bytes = source->options->meta;
    source->size = source->options->meta_size;
    source->part = "the .meta";
    meta->documents = unity_parse(source);
    meta->importer = json_object_get(json_array_get(meta->documents, 0), "ModelImporter");
    meta->clips = member_at(meta->importer, "animations.clipAnimations");
    const double type = unity_number(meta->importer, "animationType", NAN);
    meta->is_humanoid = type == ANIMATION_TYPE_HUMANOID;
    meta->has_motion_node =
        *unity_text(json_object_get(meta->importer, "animations"), "motionNodeName");
    if (!meta->documents)
        return false;
    if (!meta->importer)
        return import_fail(source, IMPORT_BAD_CONTENT, 0,
                           "it has no ModelImporter, so it is not a model's");
    /* Unity writes the type after all else that is read here. */
    if (isnan(type))
        return import_fail(source, IMPORT_BAD_CONTENT, unity_line(meta->importer),
                           "its animationType is missing or broken; the file may be cut short");
    if (!(unity_meta_unit(meta, 1) > 0))
        return import_fail(source, IMPORT_BAD_CONTENT,
                           unity_line(json_object_get(meta->importer, "meshes")),
                           "globalScale is not a number above 0");
    if (unity_flag(json_object_get(meta->importer, "meshes"), "bakeAxisConversion"))
        import_warn(source, 0,
                    "Bake Axis Conversion is not applied; check that the clips face forward");
    return true;
}

void unity_meta_free(UnityMeta *meta)
{
    json_decref(meta->documents);
    region_free(&meta->region);
}

double unity_meta_unit(const UnityMeta *meta, double own)
{
    const json_t *meshes = json_object_get(meta->importer, "meshes");
    return unity_number(meshes, "globalScale", 1) * (unity_flag(meshes, "useFileScale") ? own : 1);
}

RootSettings unity_meta_settings(const UnityMeta *meta, const json_t *clip)
{
    const bool mirrored = meta->is_humanoid && unity_flag(clip, "mirror");
    if (meta->has_motion_node)
        return (RootSettings){.original_facing = true, .mirrored = mirrored};
    return (RootSettings){.turn_in_pose = unity_flag(clip, "loopBlendOrientation"),
                          .height_in_pose = unity_flag(clip, "loopBlendPositionY"),
                          .ground_in_pose = unity_flag(clip, "loopBlendPositionXZ"),
                          .original_facing = unity_flag(clip, "keepOriginalOrientation"),
                          .original_place = unity_flag(clip, "keepOriginalPositionXZ"),
                          .mirrored = mirrored};
}

static void warn_of_unused_settings(const UnityMeta *meta, const json_t *unity, const json_t *clip)
{
    static const char *const UNUSED[][2] = {{"orientationOffsetY", "rotation offset"},
                                            {"level", "height offset"},
                                            {"cycleOffset", "cycle offset"},
                                            {"loopBlend", "Loop Pose"}};
    const bool matters = json_object_get(clip, "root") || json_object_get(clip, "bones");
    for (size_t i = 0; matters && i < sizeof UNUSED / sizeof *UNUSED; i++)
        if (unity_number(unity, UNUSED[i][0], 0) != 0)
            import_warn(&meta->source, unity_line(unity), "\"%s\": its %s is not applied",
                        unity_text(unity, "name"), UNUSED[i][1]);
}

/* An old .meta names no take if the model has only one. */
static const ModelAnimation *take_named(const Model *model, const char *name)
{
    for (size_t i = 0; i < model->animation_count; i++)
        if (strcmp(model->animations[i].name, name) == 0)
            return &model->animations[i];
    return !*name && model->animation_count == 1 ? model->animations : NULL;
}

static void add_clip(const UnityMeta *meta, const Model *model, const json_t *unity,
                     const json_t *first_frames, json_t *clips)
{
    const ImportSource *source = &meta->source;
    const char *name = unity_text(unity, "name");
    const int line = unity_line(unity);
    const ModelAnimation *take = take_named(model, unity_text(unity, "takeName"));
    if (!take) {
        json_auto_t *why = json_sprintf("the FBX has no take \"%s\" that animates anything",
                                        unity_text(unity, "takeName"));
        clip_leave_out(source, name, line, why ? json_string_value(why) : "");
        return;
    }
    double first, last;
    if (!unity_clip_frames(source, unity, &first, &last))
        return;
    const double fps = take->fps > 0 ? take->fps : CLIP_DEFAULT_FPS;
    const double start = member_number(first_frames, take->name) / take->ticks_per_second * fps;
    const json_t *events = json_object_get(unity, "events");
    const RootSettings settings = unity_meta_settings(meta, unity);
    const ModelClip cut = {name,
                           take,
                           .from = (first - start) / fps,
                           .seconds = (last - first) / fps,
                           .settings = &settings,
                           .line = line,
                           .event_count = json_array_size(events)};
    json_t *clip = model_add_clip(source, model, &cut, clips);
    if (!clip)
        return;
    unity_add_events(source, clip, events, 0, cut.seconds * member_number(clip, "fps"));
    warn_of_unused_settings(meta, unity, clip);
    if (first < start - FRAMES_OF_SLACK || last > start + take->end * fps + FRAMES_OF_SLACK)
        import_warn(
            source, line,
            "\"%s\": its frames, %g to %g, reach outside the take's, %g to %g; the pose holds "
            "still there",
            name, first, last, start, start + take->end * fps);
}

void unity_meta_add_clips(const UnityMeta *meta, const Model *model, const json_t *first_frames,
                          json_t *clips)
{
    for (size_t i = 0; i < json_array_size(meta->clips) && import_ok(&meta->source); i++)
        add_clip(meta, model, json_array_get(meta->clips, i), first_frames, clips);
}
