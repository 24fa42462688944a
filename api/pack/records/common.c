#include "api/pack/records/common.h"

#include <string.h>

const Choice direction_choices[DIRECTION_COUNT] = {
    {"facing", "The way the actor faces."},
    {"stick", "The way its stick is held."},
    {"camera", "The way its camera looks."},
    {"toward_target", "Toward its target."},
    {"away_from_target", "Away from its target."},
    {"aim", "Toward the point that it aims at."},
    {"strafe_left", "Sideways: to its left as it looks at its target."},
    {"strafe_right", "Sideways: to its right as it looks at its target."},
};

static const Field notes_fields[] = {
    {"description", &FIELD_NOTE, NOWHERE, "A text for people.", .group = "Notes"},
    {"meta", &FIELD_ANY, NOWHERE, "Any JSON, kept for your own tools."},
    {"display", &FIELD_ANY, NOWHERE,
     "Presentation, such as models, icons and colours. It never changes a result."},
};

const Record notes_record = {"notes", "notes", "Fields that change no result.",
                             FIELDS(notes_fields)};

void refuse_idle(Reader *reader, const Node *object, const char *key, const char *unless)
{
    const Node *node = node_member(reader, object, key);
    if (node)
        at_key(FAIL(reader, node, "\"%s\" has no effect %s", key, unless));
}

void warn_idle(Reader *reader, const Node *object, const char *key, const char *unless)
{
    const Node *node = node_member(reader, object, key);
    if (node)
        at_key(WARN(reader, node, "\"%s\" has no effect %s", key, unless));
}

int32_t frame_within(Reader *reader, const Node *node, int32_t frames)
{
    const char *name = json_string_value(node->value);
    if (name)
        return strcmp(name, "start") == 0 ? 1 : strcmp(name, "end") == 0 ? frames : 0;
    const double frame = json_number_value(node->value);
    if (frame < 1)
        FAIL(reader, node, "there is no frame %.15g: the first is frame 1", frame);
    else if (frame > frames)
        FAIL(reader, node, "frame %.15g is beyond the last frame, %d", frame, frames);
    else
        return (int32_t)frame;
    return 0;
}
