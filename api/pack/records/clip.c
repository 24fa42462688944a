#include "api/pack/records/bone.h"
#include "api/pack/records/kinds.h"

typedef struct ClipEvent {
    const char *name;
    const Node *frame;
} ClipEvent;

typedef struct ClipDraft {
    Clip clip;
    LIST(ClipEvent) events;
    LIST(Vec) root;
    LIST(double) root_yaw;
    Entries bones;
} ClipDraft;

static const Field event_fields[] = {
    {"frame", &FIELD_FRAME, AT(ClipEvent, frame), "Its frame: a number, `start` or `end`.",
     REQUIRED},
    {"name", &FIELD_TEXT, AT(ClipEvent, name), "Its name. Several may have the same.", REQUIRED},
};

static const Record event_record = {
    "clip_event",
    "a clip's event",
    "A named frame of a clip. Under `\"drive\": \"action\"` it becomes a marker of the skill.",
    FIELDS(event_fields),
    .size = sizeof(ClipEvent),
};

static const Field clip_fields[] = {
    FPS_ROW,
    {"frames", &FIELD_WHOLE, AT(Clip, frames), "The clip's length.", RANGE(1, SKILL_FRAMES_MAX),
     REQUIRED, .unit = "frames"},
    {"events", &FIELD_RECORD, AT(ClipDraft, events), "The clip's named frames.", .form = AS_LIST,
     .record = &event_record, .most = CLIP_EVENTS_MAX},
    {"root", &FIELD_VECTOR, AT(ClipDraft, root),
     "Its root motion: `frames` + 1 local positions, at its start and at the end of each frame.",
     .form = AS_LIST, .most = SKILL_FRAMES_MAX + 1, .unit = "m"},
    {"root_yaw", &FIELD_CONSTANT, AT(ClipDraft, root_yaw), "Its root's turn at the same moments.",
     .form = AS_LIST, .most = SKILL_FRAMES_MAX + 1, .unit = "°"},
    {"bones", &FIELD_RECORD, AT(ClipDraft, bones),
     "The path of each bone that a shape or a cue names, with root motion taken out.",
     .form = AS_MAP, .of_lists = true, .record = &bone_key_record, .most = CLIP_BONES_MAX},
    NOTES_ROW,
};

static void check_keys(Reader *reader, const Node *clip, const char *key, int32_t frames)
{
    const Node *node = node_member(reader, clip, key);
    if (node && json_is_array(node->value) && json_array_size(node->value) != (size_t)frames + 1)
        FAIL(reader, node, "\"%s\" needs %d values, one more than \"frames\", not %zu", key,
             frames + 1, json_array_size(node->value));
}

static void finish_clip(Reader *reader, const Node *node, void *target)
{
    ClipDraft *draft = target;
    Clip *clip = &draft->clip;
    clip->fps = scope_of(reader)->fps;
    clip->root = draft->root.items;
    clip->root_yaw = draft->root_yaw.items;
    bones_keep(reader, draft->bones, clip);
    if (!clip->frames)
        return;
    check_keys(reader, node, "root", clip->frames);
    check_keys(reader, node, "root_yaw", clip->frames);
    clip->events.items = NEW(reader, Marker, (size_t)draft->events.count);
    for (int32_t i = 0; i < draft->events.count; i++) {
        const ClipEvent *event = &draft->events.items[i];
        const int32_t frame = event->frame ? frame_within(reader, event->frame, clip->frames) : 0;
        if (frame && event->name)
            clip->events.items[clip->events.count++] = (Marker){event->name, frame};
        else if (!frame && event->frame && json_is_string(event->frame->value))
            value_refuse(reader, event->frame, "a number, \"start\" or \"end\"");
    }
}

const Record clip_record = {
    "clip",
    "a clip",
    "What the logic needs of an animation: its length, its events, its root motion and its bones.",
    FIELDS(clip_fields),
    .size = sizeof(Clip),
    .draft_size = sizeof(ClipDraft),
    .finish = finish_clip,
};
