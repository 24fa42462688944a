/* A skill's length, phases and markers, from the several ways in which a pack can give them. */
#include "api/pack/records/skill.h"
#include "core/pack/schedule.h"

#include <stdlib.h>
#include <string.h>

enum { SEARCH_EFFORT = 8 }; /* The effort of comparing one name with a marker's. */

/* The markers that have rules, by their short and long names. */
static const char *const keyframes[][2] = {{"hj", "commit"}, {"cs", "branch"}, {"bs", "free"}};

const char *marker_long_name(const char *name)
{
    for (int i = 0; i < COUNT_OF(keyframes); i++)
        if (strcmp(name, keyframes[i][0]) == 0)
            return keyframes[i][1];
    return name;
}

static bool phases_name_clips(const Node *node)
{
    const json_t *phases = json_object_get(node->value, "phases");
    for (size_t i = 0; i < json_array_size(phases); i++)
        if (json_object_get(json_array_get(phases, i), "clip"))
            return true;
    return false;
}

bool clock_has_root(const SkillDraft *draft, const Node *node)
{
    const Clip *clip = draft->skill.clip;
    if (node_has(node, "clip"))
        return !clip || clip->root || clip->root_yaw;
    const json_t *phases = json_object_get(node->value, "phases");
    for (int32_t i = 0; i < draft->phases.count; i++) {
        clip = draft->phases.items[i].clip;
        if (json_object_get(json_array_get(phases, (size_t)i), "clip") &&
            (!clip || clip->root || clip->root_yaw))
            return true;
    }
    return false;
}

static void take_fps(Reader *reader, const Node *node, const Clip *clip, bool first)
{
    if (clip->fps != scope_of(reader)->fps && (!first || node_has(node, "fps")))
        FAIL(reader, node_at(reader, node, first ? "fps" : "phases"),
             "under \"drive\": \"action\" the clips give the skill its fps, but %.15g is not %.15g",
             scope_of(reader)->fps, clip->fps);
    scope_change(reader)->fps = clip->fps;
}

/* False where a phase's length is unknown. */
static bool measure_phases(Reader *reader, const Node *node, SkillDraft *draft)
{
    const Node *list = node_member(reader, node, "phases");
    bool known = draft->phases.count > 0, first = true;
    for (int32_t i = 0; i < draft->phases.count; i++) {
        Phase *phase = &draft->phases.items[i];
        const Node *listed = node_item(reader, list, i);
        const bool driven = draft->drive == DRIVE_ACTION && node_has(listed, "clip");
        if (node_has(node, "clip"))
            refuse_idle(reader, listed, "clip", "beside the skill's own \"clip\"");
        if (!driven && !node_has(listed, "frames") && json_is_object(listed->value))
            FAIL(reader, listed, "a phase needs \"frames\"");
        if (driven && phase->clip && phase->clip->frames) {
            if (phase->frames != NONE && phase->frames != phase->clip->frames)
                FAIL(reader, node_at(reader, listed, "frames"),
                     "under \"drive\": \"action\" a phase is as long as its clip: %d frames",
                     phase->clip->frames);
            phase->frames = phase->clip->frames;
            take_fps(reader, node, phase->clip, first);
            first = false;
        }
        known = known && phase->name && phase->frames != NONE && (!driven || phase->clip);
    }
    for (int i = 0; i < PLAIN_PHASES; i++)
        refuse_idle(reader, node, plain_phase_names[i], "beside \"phases\"");
    return known;
}

/* The three usual phases. What a total leaves over is recovery. */
static bool make_phases(Reader *reader, const Node *node, SkillDraft *draft)
{
    draft->phases.items = SCRATCH(reader, Phase, PLAIN_PHASES);
    draft->phases.count = PLAIN_PHASES;
    const int32_t before = draft->parts[0] + draft->parts[1];
    if (draft->total > before && !node_has(node, "recovery"))
        draft->parts[2] = draft->total - before;
    bool known = draft->total > 0 || !node_has(node, "frames");
    for (int i = 0; i < PLAIN_PHASES; i++) {
        draft->phases.items[i] = (Phase){.name = plain_phase_names[i], .frames = draft->parts[i]};
        const json_t *given = json_object_get(node->value, plain_phase_names[i]);
        known = known &&
                (!given || (json_is_number(given) && json_number_value(given) == draft->parts[i]));
    }
    return known;
}

/* Takes the length from the clip under "drive": "action". False if the clip cannot give one. */
static bool follow_clip(Reader *reader, const Node *node, SkillDraft *draft)
{
    const Clip *clip = draft->skill.clip;
    if (draft->drive != DRIVE_ACTION || (!node_has(node, "clip") && phases_name_clips(node)))
        return true;
    if (!node_has(node, "clip"))
        FAIL(reader, node_at(reader, node, "drive"), "\"drive\": \"action\" needs a \"clip\"");
    if (!clip || !clip->frames)
        return false;
    if (draft->total && draft->total != clip->frames)
        FAIL(reader, node_at(reader, node, "frames"),
             "under \"drive\": \"action\" the skill is as long as its clip: %d frames",
             clip->frames);
    draft->total = clip->frames;
    take_fps(reader, node, clip, true);
    return true;
}

/* pack_finish lays a clip's root out anew for each skill that plays it. */
static void charge_for_root(Reader *reader, const Clip *clip)
{
    if (clip && (clip->root || clip->root_yaw))
        reader_charge(reader, (size_t)clip->frames * sizeof(RootKey));
}

static void keep_phases(Reader *reader, const Node *node, SkillDraft *draft)
{
    Skill *skill = &draft->skill;
    int32_t frames = 0;
    charge_for_root(reader, skill->clip);
    skill->phases.items = NEW(reader, Phase, (size_t)draft->phases.count);
    for (int32_t i = 0; i < draft->phases.count; i++) {
        Phase phase = draft->phases.items[i];
        frames += phase.frames;
        charge_for_root(reader, phase.clip);
        if (phase.frames == 0)
            continue;
        fact_note(reader, FACT_PHASE, phase.name);
        phase.symbol = names_symbol(reader, phase.name);
        skill->phases.items[skill->phases.count++] = phase;
    }
    if (draft->total && draft->total != frames)
        FAIL(reader, node_at(reader, node, "frames"), "the phases add up to %d frames, but %s %d",
             frames, draft->drive == DRIVE_ACTION ? "the clip has" : "\"frames\" is", draft->total);
    else if (frames == 0)
        FAIL(reader, node,
             "a skill needs at least one frame: give \"frames\", or \"startup\", \"active\" and "
             "\"recovery\", or \"phases\"");
    else if (frames > SKILL_FRAMES_MAX)
        FAIL(reader, node, "a skill may have at most %d frames", SKILL_FRAMES_MAX);
    else
        skill->frames = frames;
}

const Entry *clock_own_marker(const SkillDraft *draft, const char *name)
{
    name = marker_long_name(name);
    for (int32_t i = 0; i < draft->markers.count; i++)
        if (strcmp(marker_long_name(draft->markers.items[i].node->key), name) == 0)
            return &draft->markers.items[i];
    return NULL;
}

/* The skill's own marker of a name takes the place of the clip's. */
static void add_events(Reader *reader, SkillDraft *draft, const Clip *clip, int32_t before)
{
    for (int32_t i = 0; clip && i < clip->events.count; i++) {
        reader_charge(reader, (size_t)draft->markers.count * SEARCH_EFFORT);
        const Marker event = {marker_long_name(clip->events.items[i].name),
                              before + clip->events.items[i].frame};
        if (clock_own_marker(draft, event.name))
            continue;
        PUSH(reader, Marker, draft->skill.markers, event);
        if (draft->spans)
            layout_add_marker(reader, draft, NULL, event);
    }
}

static void add_own_marker(Reader *reader, SkillDraft *draft, const Entry *entry)
{
    const char *key = entry->node->key, *name = marker_long_name(key);
    if (strcmp(key, "start") == 0 || strcmp(key, "end") == 0)
        at_key(FAIL(reader, entry->node, "\"%s\" is a frame of every skill; choose another name",
                    key));
    else if (clock_own_marker(draft, name) != entry)
        at_key(FAIL(reader, entry->node, "\"%s\" is given twice: \"%s\" is another name for it",
                    name, name == key ? clock_own_marker(draft, name)->node->key : key));
    for (int i = 0; i < COUNT_OF(keyframes); i++)
        if (!clock_own_marker(draft, keyframes[i][1]))
            names_suspect_slip(reader, entry->node, key, keyframes[i][1],
                               "is a plain marker, with no rules");
    const Frames frames = clock_frames(reader, draft, *(const Node **)entry->value);
    if (frames.count > 1)
        FAIL(reader, entry->node, "a marker is on one frame, but the clip has %d such events",
             frames.count);
    if (frames.count > 0)
        PUSH(reader, Marker, draft->skill.markers,
             ((Marker){reader_keep_text(reader, name), frames.items[0]}));
    if (frames.count > 0 && draft->spans)
        layout_add_marker(reader, draft, entry->node, (Marker){key, frames.items[0]});
}

static int compare_markers(const void *left, const void *right)
{
    const Marker *a = left, *b = right;
    return a->frame != b->frame ? a->frame - b->frame : strcmp(a->name, b->name);
}

static int32_t first_frame_of(Markers markers, const char *name)
{
    for (int32_t i = 0; i < markers.count; i++)
        if (strcmp(markers.items[i].name, name) == 0)
            return markers.items[i].frame;
    return 0;
}

/* Under "drive": "skill" a clip's events are no markers, which is easy to miss for those with
 * rules.
 */
static void warn_of_lost_events(Reader *reader, const Node *node, const SkillDraft *draft,
                                const Clip *clip)
{
    static const char *const ruling[] = {"commit", "branch", "free"};
    Names lost = {0};
    for (int k = 0; clip && reader_warns(reader, node) && k < COUNT_OF(ruling); k++) {
        reader_charge(reader, (size_t)clip->events.count * SEARCH_EFFORT);
        int32_t i = 0;
        while (i < clip->events.count &&
               strcmp(marker_long_name(clip->events.items[i].name), ruling[k]) != 0)
            i++;
        if (i < clip->events.count && !clock_own_marker(draft, ruling[k]))
            PUSH(reader, const char *, lost, clip->events.items[i].name);
    }
    if (lost.count)
        WARN(reader, node_at(reader, node, "clip"),
             "the clip's %s %s no effect without \"drive\": \"action\"; add that, or write "
             "\"drive\": \"skill\" to leave the clip's events out",
             reader_listing(reader, lost, " and "), lost.count > 1 ? "have" : "has");
}

static void keep_markers(Reader *reader, const Node *node, SkillDraft *draft)
{
    Skill *skill = &draft->skill;
    if (draft->drive == DRIVE_ACTION) {
        add_events(reader, draft, skill->clip, 0);
        for (int32_t i = 0, before = 0; i < skill->phases.count; i++) {
            add_events(reader, draft, skill->phases.items[i].clip, before);
            before += skill->phases.items[i].frames;
        }
    } else if (!node_has(node, "drive")) {
        warn_of_lost_events(reader, node, draft, skill->clip);
        const Node *phases = node_member(reader, node, "phases");
        for (int32_t i = 0; phases && i < draft->phases.count; i++)
            warn_of_lost_events(reader, node_item(reader, phases, i), draft,
                                draft->phases.items[i].clip);
    }
    /* Markers whose frame is a name come last, so that they can name the numbered ones. */
    for (int named = 0; named <= 1; named++)
        for (int32_t i = 0; i < draft->markers.count; i++)
            if (json_is_string(draft->markers.items[i].node->value) == named)
                add_own_marker(reader, draft, &draft->markers.items[i]);
    skill->markers.items =
        reader_keep(reader, skill->markers.items, skill->markers.count, sizeof(Marker));
    if (skill->markers.count > 0)
        qsort(skill->markers.items, (size_t)skill->markers.count, sizeof(Marker), compare_markers);
    skill->commit = first_frame_of(skill->markers, "commit");
    skill->branch = first_frame_of(skill->markers, "branch");
    skill->free = first_frame_of(skill->markers, "free");
    if (skill->free && skill->commit > skill->free)
        FAIL(reader, node_at(reader, node, "markers"),
             "\"commit\" lasts until \"free\", so it cannot come after it: frame %d is after %d",
             skill->commit, skill->free);
}

void clock_settle(Reader *reader, const Node *node, void *target)
{
    SkillDraft *draft = target;
    const bool clip_known = follow_clip(reader, node, draft);
    const bool known = node_has(node, "phases") ? measure_phases(reader, node, draft)
                                                : make_phases(reader, node, draft);
    draft->skill.fps = scope_of(reader)->fps;
    if (pack_reader(reader)->layout && !reader->surveying && !node->silent)
        layout_add_phases(reader, node, draft);
    if ((clip_known && known) || draft->spans)
        keep_phases(reader, node, draft);
    if (draft->skill.frames)
        keep_markers(reader, node, draft);
    if (!node_has(node, "clip") && !phases_name_clips(node)) {
        warn_idle(reader, node, "blend_in", "without a clip");
        warn_idle(reader, node, "blend_out", "without a clip");
    }
}

static void report_unknown_marker(Reader *reader, const SkillDraft *draft, const Node *node)
{
    const Skill *skill = &draft->skill;
    Suggestion near = {.given = json_string_value(node->value)};
    const Entry *own = clock_own_marker(draft, near.given);
    if (own && !json_is_string(own->node->value))
        return; /* The marker exists, and its frame has been reported already. */
    suggestion_offer(&near, "start");
    suggestion_offer(&near, "end");
    for (int32_t i = 0; i < skill->markers.count && reader_suggests(reader, node); i++)
        suggestion_offer(&near, skill->markers.items[i].name);
    const char *advice = did_you_mean(reader, &near, "");
    if (skill->clip && first_frame_of(skill->clip->events, near.given))
        advice = "; the clip's events are markers only under \"drive\": \"action\"";
    else if (*near.given && !near.given[strspn(near.given, "0123456789")])
        advice = "; write a frame's number without quotes";
    FAIL(reader, node, "the skill has no marker \"%.200s\"%s", near.given, advice);
}

Frames clock_frames(Reader *reader, const SkillDraft *draft, const Node *node)
{
    const Skill *skill = &draft->skill;
    Frames frames = {0};
    if (!node || (!skill->frames && json_is_string(node->value)))
        return frames;
    const char *name = json_string_value(node->value);
    reader_charge(reader, name ? (size_t)skill->markers.count * SEARCH_EFFORT : 0);
    for (int32_t i = 0; name && i < skill->markers.count; i++)
        if (strcmp(skill->markers.items[i].name, marker_long_name(name)) == 0)
            PUSH(reader, int32_t, frames, skill->markers.items[i].frame);
    if (frames.count > 0)
        return frames;
    /* A layout shows a numbered frame even if it lies beyond the skill's end. */
    const bool bounded = name || (skill->frames && !draft->spans);
    const int32_t frame = frame_within(reader, node, bounded ? skill->frames : SKILL_FRAMES_MAX);
    if (frame)
        PUSH(reader, int32_t, frames, frame);
    else if (name)
        report_unknown_marker(reader, draft, node);
    return frames;
}

void clock_phase_frames(Reader *reader, const SkillDraft *draft, const Node *node, Frames *from,
                        Frames *to)
{
    const Skill *skill = &draft->skill;
    const char *name = value_name(reader, node);
    if (!name || !skill->frames)
        return;
    Names names = {0};
    for (int32_t i = 0, end = 0; i < skill->phases.count; end += skill->phases.items[i++].frames) {
        const Phase *phase = &skill->phases.items[i];
        PUSH(reader, const char *, names, phase->name);
        if (strcmp(phase->name, name) != 0)
            continue;
        PUSH(reader, int32_t, *from, end + 1);
        PUSH(reader, int32_t, *to, end + phase->frames);
    }
    if (from->count == 0)
        FAIL(reader, node, "the skill has no frames in a phase \"%s\"; it has %s", name,
             reader_listing(reader, names, " and "));
}
