/* Reads the paths of a clip's bones. */
#include "api/pack/records/bone.h"

_Static_assert((int)BONE_KEYS_MAX == LIST_ITEMS_MAX, "a list's limit is that of a bone's keys");

#define ANGLE_MAX 3600

/* Between two keys a bone turns about one axis, the short way. Angles that change evenly do
 * neither, so keys are added at steps of so many degrees. */
#define STEP_OF_ONE_ANGLE 90.0
#define STEP_OF_SEVERAL_ANGLES 4.0

typedef struct KeyRotation {
    bool is_quaternion;
    Rotation quaternion;
    Vec angles;
} KeyRotation;

typedef struct KeyDraft {
    double time;
    Vec position;
    KeyRotation rotation;
} KeyDraft;
typedef LIST(KeyDraft) KeyDrafts;

static void read_bone(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    const char *name = value_new_name(reader, node);
    if (name)
        *(BoneName *)member =
            (BoneName){reader_keep_text(reader, name), names_symbol(reader, name)};
}

const FieldType FIELD_BONE = {"name", ID_SCHEMA, read_bone, "bone", .size = sizeof(BoneName)};

static void read_rotation(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    static const Field number = {.type = &FIELD_NUMBER, RANGE(-ANGLE_MAX, ANGLE_MAX)};
    const size_t count = json_array_size(node->value);
    if (count != 3 && count != 4) {
        value_refuse(reader, node, "three angles, [pitch, yaw, roll], or a quaternion of four");
        return;
    }
    double n[4] = {0};
    const int errors = reader->errors + reader->silent_errors;
    for (int32_t i = 0; i < (int32_t)count; i++)
        FIELD_NUMBER.read(reader, &number, node_item(reader, node, i), &n[i]);
    const double length = sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] + n[3] * n[3]);
    KeyRotation *rotation = member;
    if (count == 3)
        rotation->angles = (Vec){n[0], n[1], n[2]};
    else if (length >= 0.9 && length <= 1.1)
        *rotation = (KeyRotation){
            true, .quaternion = {n[0] / length, n[1] / length, n[2] / length, n[3] / length}};
    else if (errors == reader->errors + reader->silent_errors)
        FAIL(reader, node,
             "four numbers are a quaternion, whose length must be 1, not %.3g; for angles, give "
             "three: [pitch, yaw, roll]",
             length);
}

static const FieldType rotation_type = {
    "three or four numbers",
    JSON({"type" : "array", "items" : {"type" : "number"}, "minItems" : 3, "maxItems" : 4}),
    read_rotation, .widget = "json"};

static const Field key_fields[] = {
    {"time", &FIELD_NUMBER, AT(KeyDraft, time),
     "When, since the clip's start. Frame 5 runs from 4 to 5, and any fraction is allowed.",
     RANGE(0, SKILL_FRAMES_MAX), REQUIRED, .unit = "frames"},
    {"position", &FIELD_VECTOR, AT(KeyDraft, position),
     "Where the bone is from the actor's feet: right, up, forward.", .fallback = "[0, 0, 0]",
     .unit = "m"},
    {"rotation", &rotation_type, AT(KeyDraft, rotation),
     "How it is turned: `[pitch, yaw, roll]` in degrees, or a quaternion `[x, y, z, w]`.",
     .fallback = "[0, 0, 0]"},
};

const Record bone_key_record = {
    "bone_key",
    "a bone's key",
    "Where a bone is at one moment of a clip. Between keys it moves and turns evenly.",
    FIELDS(key_fields),
    .size = sizeof(KeyDraft),
};

static bool has_time(const Node *key)
{
    return json_is_number(json_object_get(key->value, "time"));
}

static void check_times(Reader *reader, const Node *list, const KeyDrafts *keys, int32_t frames)
{
    for (int32_t i = 0; i < keys->count; i++) {
        const double time = keys->items[i].time;
        if (time <= frames && (i == 0 || time > keys->items[i - 1].time))
            continue;
        const Node *key = node_item(reader, list, i);
        if (time > frames)
            FAIL(reader, node_at(reader, key, "time"),
                 "\"time\" must be at most the clip's \"frames\", %d, not %.15g", frames, time);
        else if (has_time(key))
            FAIL(reader, node_at(reader, key, "time"),
                 "\"time\" must be later than that of the key before, %.15g",
                 keys->items[i - 1].time);
        return;
    }
}

static int32_t steps_to_next(const KeyDraft *key)
{
    if (key->rotation.is_quaternion || key[1].rotation.is_quaternion)
        return 1;
    const Vec turn = vec_sub(key[1].rotation.angles, key->rotation.angles);
    const bool several = (turn.x != 0) + (turn.y != 0) + (turn.z != 0) > 1;
    const double step = several ? STEP_OF_SEVERAL_ANGLES : STEP_OF_ONE_ANGLE;
    return 1 + (int32_t)(vec_length(turn) / step);
}

static BoneKey key_between(const KeyDraft *from, const KeyDraft *to, double share)
{
    const Vec angles = vec_lerp(from->rotation.angles, to->rotation.angles, share);
    return (BoneKey){.time = from->time + (to->time - from->time) * share,
                     .placement = {vec_lerp(from->position, to->position, share),
                                   from->rotation.is_quaternion ? from->rotation.quaternion
                                                                : rotation_of_angles(angles)}};
}

static void trace(Reader *reader, const KeyDrafts *drafts, Bone *bone)
{
    const KeyDraft *last = &drafts->items[drafts->count - 1];
    size_t count = 1;
    for (const KeyDraft *draft = drafts->items; draft < last; draft++)
        count += (size_t)steps_to_next(draft);
    BoneKey *keys = bone->keys.items = NEW(reader, BoneKey, count);
    for (const KeyDraft *draft = drafts->items; draft < last; draft++)
        for (int32_t step = 0, steps = steps_to_next(draft); step < steps; step++)
            keys[bone->keys.count++] = key_between(draft, draft + 1, (double)step / steps);
    keys[bone->keys.count++] = key_between(last, last, 0);
    for (BoneKey *key = keys; key < keys + count; key++) {
        bone->reach = fmax(bone->reach, vec_level_length(key->placement.position));
        if (key + 1 < keys + count)
            key->swing = rotation_swing(key->placement.rotation, key[1].placement.rotation);
    }
}

void bones_keep(Reader *reader, Entries entries, Clip *clip)
{
    clip->bones.items = NEW(reader, Bone, (size_t)entries.count);
    for (const Entry *entry = entries.items; clip->bones.count < entries.count; entry++) {
        const KeyDrafts *drafts = entry->value;
        const char *name = entry->node->key;
        Bone *bone = &clip->bones.items[clip->bones.count++];
        bone->name = (BoneName){reader_keep_text(reader, name), names_symbol(reader, name)};
        fact_note(reader, FACT_BONE, name);
        if (clip->frames)
            check_times(reader, entry->node, drafts, clip->frames);
        if (drafts->count)
            trace(reader, drafts, bone);
    }
}
