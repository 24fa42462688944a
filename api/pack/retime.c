#include "api/pack/retime.h"

#include "core/pack/pack.h"

#include <string.h>

/* NONE where it is no length. */
static int32_t length_of(const json_t *value)
{
    const double frames = json_number_value(value);
    const bool valid = json_is_number(value) && frames >= 0 && frames <= SKILL_FRAMES_MAX &&
                       frames == floor(frames);
    return valid ? (int32_t)frames : NONE;
}

static bool clips_lead(const json_t *skill)
{
    const char *drive = json_string_value(json_object_get(skill, "drive"));
    return drive && strcmp(drive, "action") == 0;
}

bool retime_follows_clip(const json_t *skill)
{
    return clips_lead(skill) && json_object_get(skill, "clip");
}

/* The length that a skill or a phase gives itself, or takes from its clip. Null without either. */
static const json_t *total_of(const json_t *holder, const json_t *skill, const json_t *clips)
{
    const json_t *clip = json_object_get(holder, "clip");
    if (!clip || !clips_lead(skill))
        return json_object_get(holder, "frames");
    return json_object_get(
        json_is_string(clip) ? json_object_get(clips, json_string_value(clip)) : clip, "frames");
}

PhaseLengths retime_lengths(const json_t *skill, const json_t *clips)
{
    const json_t *phases = json_object_get(skill, "phases");
    PhaseLengths lengths = {.count = phases ? (int32_t)json_array_size(phases) : PLAIN_PHASES};
    if (lengths.count > PHASES_MAX)
        return (PhaseLengths){0};
    for (int32_t i = 0; i < lengths.count; i++) {
        const json_t *given = phases ? total_of(json_array_get(phases, (size_t)i), skill, clips)
                                     : json_object_get(skill, plain_phase_names[i]);
        lengths.frames[i] = given || phases ? length_of(given) : 0;
        if (lengths.frames[i] == NONE)
            return (PhaseLengths){0};
    }
    const int32_t rest =
        length_of(total_of(skill, skill, clips)) - lengths.frames[0] - lengths.frames[1];
    if (!phases && !json_object_get(skill, "recovery") && rest > 0)
        lengths.frames[2] = rest;
    return lengths;
}

static void move_frame(json_t *holder, const char *key, bool closes, const PhaseLengths *before,
                       const PhaseLengths *after)
{
    const int32_t frame = length_of(json_object_get(holder, key));
    int32_t old_start = 0, new_start = 0; /* The frames before the phase. */
    for (int32_t i = 0; frame > 0 && i < before->count; i++) {
        const int32_t place = frame - old_start;
        if (place <= before->frames[i]) {
            const bool at_end = place > after->frames[i] || (closes && place == before->frames[i]);
            const int32_t moved = new_start + (at_end ? after->frames[i] : place);
            json_object_set_new(holder, key, json_integer(moved > 1 ? moved : 1));
            return;
        }
        old_start += before->frames[i];
        new_start += after->frames[i];
    }
}

void retime_frames(json_t *skill, const PhaseLengths *before, const PhaseLengths *after)
{
    if (before->count != after->count)
        return;
    size_t i;
    json_t *value;
    json_array_foreach (json_object_get(skill, "timeline"), i, value) {
        move_frame(value, "frame", false, before, after);
        move_frame(value, "from", false, before, after);
        move_frame(value, "to", true, before, after);
    }
    json_t *markers = json_object_get(skill, "markers");
    const char *name;
    json_object_foreach (markers, name, value)
        move_frame(markers, name, false, before, after);
}

void retime_untie(json_t *item, const json_t *skill, const json_t *clips)
{
    const char *tie = json_string_value(json_object_get(item, "during"));
    const json_t *phases = json_object_get(skill, "phases");
    const PhaseLengths lengths = retime_lengths(skill, clips);
    int32_t found = 0, from = 0, to = 0;
    for (int32_t i = 0, end = 0; tie && i < lengths.count; end += lengths.frames[i++]) {
        const char *name =
            phases ? json_string_value(json_object_get(json_array_get(phases, (size_t)i), "name"))
                   : plain_phase_names[i];
        if (name && strcmp(name, tie) == 0 && lengths.frames[i] > 0) {
            found++;
            from = end + 1;
            to = end + lengths.frames[i];
        }
    }
    if (found != 1)
        return;
    json_object_del(item, "during");
    json_object_set_new(item, "from", json_integer(from));
    json_object_set_new(item, "to", json_integer(to));
}
