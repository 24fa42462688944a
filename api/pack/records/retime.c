#include "api/pack/records/retime.h"

#include "api/document/members.h"
#include "api/document/pointer.h"
#include "api/pack/records/skill.h"
#include "core/base/hash.h"

#include <string.h>

/* NONE if the value is not a valid number of frames. */
static int32_t length_of(const json_t *value)
{
    const double frames = json_number_value(value);
    const bool valid = json_is_number(value) && frames >= 0 && frames <= SKILL_FRAMES_MAX &&
                       frames == floor(frames);
    return valid ? (int32_t)frames : NONE;
}

static bool clips_lead(const json_t *skill)
{
    const char *drive = member_text(skill, "drive");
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
        const char *name =
            phases ? member_text(json_array_get(phases, (size_t)i), "name") : plain_phase_names[i];
        lengths.names[i] = hash_text(0, name ? name : "");
        if (lengths.frames[i] == NONE)
            return (PhaseLengths){0};
    }
    const int32_t rest =
        length_of(total_of(skill, skill, clips)) - lengths.frames[0] - lengths.frames[1];
    if (!phases && !json_object_get(skill, "recovery") && rest > 0)
        lengths.frames[2] = rest;
    return lengths;
}

bool retime_is_length(const char *path)
{
    for (int i = 0; *path && i < PLAIN_PHASES; i++)
        if (strcmp(path + 1, plain_phase_names[i]) == 0)
            return true;
    return strcmp(path, "/frames") == 0 || pointer_below(path, "/phases");
}

/* Where each of the earlier phases lies among the later ones. */
typedef struct Retiming {
    const PhaseLengths *before;
    int32_t starts[PHASES_MAX]; /* How many frames come before the phase. */
    int32_t lengths[PHASES_MAX];
    int32_t total;
} Retiming;

/* The first of the later phases with that name that is not taken. Failing that, one in the same
 * place whose name is new counts as renamed. */
static int32_t match_phase(const PhaseLengths *before, int32_t place, const PhaseLengths *after,
                           const bool *taken)
{
    for (int32_t i = 0; i < after->count; i++)
        if (!taken[i] && after->names[i] == before->names[place])
            return i;
    bool renamed = place < after->count && !taken[place];
    for (int32_t i = 0; renamed && i < before->count; i++)
        renamed = before->names[i] != after->names[place];
    return renamed ? place : NONE;
}

static Retiming match_phases(const PhaseLengths *before, const PhaseLengths *after)
{
    Retiming retiming = {.before = before};
    int32_t starts[PHASES_MAX];
    for (int32_t i = 0; i < after->count; retiming.total += after->frames[i++])
        starts[i] = retiming.total;
    bool taken[PHASES_MAX] = {false};
    for (int32_t i = 0, end = 0; i < before->count; i++) {
        const int32_t match = match_phase(before, i, after, taken);
        retiming.starts[i] = match == NONE ? end : starts[match];
        retiming.lengths[i] = match == NONE ? 0 : after->frames[match];
        end = retiming.starts[i] + retiming.lengths[i];
        if (match != NONE)
            taken[match] = true;
    }
    return retiming;
}

/* A frame that `closes` a window may come to lie before the one that opens it. NONE for what is no
 * numbered frame of the skill. */
static int32_t moved_frame(const Retiming *retiming, const json_t *value, bool closes)
{
    int32_t place = length_of(value);
    for (int32_t i = 0; place > 0 && i < retiming->before->count; i++) {
        const int32_t old = retiming->before->frames[i], new = retiming->lengths[i];
        if (place <= old && closes)
            return retiming->starts[i] + (place == old ? new : tick_min(place, new));
        if (place <= old)
            return retiming->starts[i] + tick_min(place, tick_max(new, 1));
        place -= old;
    }
    return NONE;
}

static void put_frame(const Retiming *retiming, json_t *holder, const char *key, int32_t frame)
{
    if (frame != NONE)
        json_object_set_new(holder, key,
                            json_integer(tick_max(1, tick_min(frame, retiming->total))));
}

/* Moves an item's frames. False if the item is a window or a hit that has no frames left. */
static bool move_item(const Retiming *retiming, json_t *item)
{
    const json_t *frame = json_object_get(item, "frame");
    const char *type = member_text(item, "type");
    const int32_t from =
        moved_frame(retiming, frame ? frame : json_object_get(item, "from"), false);
    const int32_t to = moved_frame(retiming, frame ? frame : json_object_get(item, "to"), true);
    put_frame(retiming, item, frame ? "frame" : "from", from);
    if (!frame && to != NONE)
        put_frame(retiming, item, "to", tick_max(from, to));
    return to == NONE || from <= to || !type || !timeline_takes_window(type);
}

int32_t retime_frames(json_t *skill, const PhaseLengths *before, const PhaseLengths *after)
{
    const Retiming retiming = match_phases(before, after);
    int32_t emptied = NONE;
    FOR_EACH_ITEM (i, item, json_object_get(skill, "timeline"))
        if (!move_item(&retiming, item) && emptied == NONE)
            emptied = (int32_t)i;
    json_t *markers = json_object_get(skill, "markers");
    FOR_EACH_MEMBER (name, value, markers)
        put_frame(&retiming, markers, name, moved_frame(&retiming, value, false));
    return emptied;
}

void retime_untie(json_t *item, const json_t *skill, const json_t *clips)
{
    const char *tie = member_text(item, "during");
    const char *type = member_text(item, "type");
    const PhaseLengths lengths = retime_lengths(skill, clips);
    int32_t found = 0, from = 0, to = 0;
    for (int32_t i = 0, end = 0; tie && i < lengths.count; end += lengths.frames[i++]) {
        if (lengths.names[i] == hash_text(0, tie) && lengths.frames[i] > 0) {
            found++;
            from = end + 1;
            to = end + lengths.frames[i];
        }
    }
    if (found != 1 || !type || !timeline_takes_window(type))
        return;
    json_object_del(item, "during");
    json_object_set_new(item, "from", json_integer(from));
    json_object_set_new(item, "to", json_integer(to));
}
