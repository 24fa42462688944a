/* A skill's layout: where its parts lie, and which field decides each edge. The reader calls these
 * functions as it resolves the frames of the skill that pack_skill_layout was given. */
#include "api/document/members.h"
#include "api/pack/records/skill.h"

#include <assert.h>
#include <string.h>

/* The limits on phases, events, markers and items keep every valid skill below this. */
enum { LAYOUT_SPANS_MAX = 80000 };

/* A frame, and the pointer of the field that decides it. "" stands for the skill's start. */
typedef struct SpanEdge {
    int32_t frame;
    const char *source;
} SpanEdge;

/* Gives the node's pointer within its skill, which is two steps below the pack. */
static const char *pointer_of(Reader *reader, const Node *node)
{
    const Pointer pointer = node_pointer(node);
    return reader_keep_text(reader, strchr(strchr(pointer.text + 1, '/') + 1, '/'));
}

static void add_span(Reader *reader, const SkillDraft *draft, const char *kind, const char *pointer,
                     const char *name, SpanEdge from, SpanEdge to)
{
    assert(draft->spans && from.source && to.source);
    if (json_array_size(draft->spans) < LAYOUT_SPANS_MAX &&
        json_array_append_new(draft->spans,
                              json_pack("{ss ss ss si si ss ss}", "kind", kind, "pointer", pointer,
                                        "name", name, "from", from.frame, "to", to.frame,
                                        "from_source", from.source, "to_source", to.source)) != 0)
        reader_give_up(reader);
}

void layout_add_phases(Reader *reader, const Node *node, SkillDraft *draft)
{
    const Node *list = node_member(reader, node, "phases");
    const bool driven = draft->drive == DRIVE_ACTION, follows_clip = driven && draft->skill.clip;
    reader_put(reader, &pack_reader(reader)->layout, "follows_clip", json_boolean(follows_clip));
    reader_put(reader, &pack_reader(reader)->layout, "spans", draft->spans = json_array());
    SpanEdge end = {0, ""};
    for (int32_t i = 0; i < draft->phases.count; i++) {
        Phase *phase = &draft->phases.items[i];
        phase->name = phase->name ? phase->name : "";
        phase->frames = tick_max(0, phase->frames);
        const char *pointer =
            list ? reader_text(reader, "/phases/%d", i) : reader_text(reader, "/%s", phase->name);
        const SpanEdge start = {end.frame + 1, end.source};
        end = (SpanEdge){end.frame + phase->frames, pointer};
        if (list)
            end.source =
                reader_text(reader, "%s/%s", pointer, driven && phase->clip ? "clip" : "frames");
        else if (i == PLAIN_PHASES - 1 && draft->total && !node_has(node, "recovery"))
            end.source = follows_clip ? "/clip" : "/frames";
        add_span(reader, draft, "phase", pointer, phase->name, start, end);
    }
    draft->skill.frames = tick_max(1, end.frame);
}

/* Gives one of the two sources of the phase that has the frame, or else of the last phase. */
static const char *phase_source(const SkillDraft *draft, int32_t frame, const char *key)
{
    int32_t i = 0, end = 0;
    while (i + 1 < draft->phases.count && (end += draft->phases.items[i].frames) < frame)
        i++;
    return draft->phases.count ? member_text(json_array_get(draft->spans, (size_t)i), key) : "";
}

/* `node` is the number or the name that stands for the frame. It is null for a clip's event. */
static const char *source_of(Reader *reader, const SkillDraft *draft, const Node *node,
                             int32_t frame)
{
    const char *name = node ? json_string_value(node->value) : "";
    const Entry *marker = name ? clock_own_marker(draft, name) : NULL;
    if (!name || marker)
        return pointer_of(reader, marker ? marker->node : node);
    if (strcmp(name, "end") == 0)
        return phase_source(draft, INT32_MAX, "to_source");
    const bool from_start = draft->skill.clip || strcmp(name, "start") == 0;
    return from_start ? "" : phase_source(draft, frame, "from_source");
}

void layout_add_marker(Reader *reader, const SkillDraft *draft, const Node *node, Marker marker)
{
    const SpanEdge edge = {marker.frame, source_of(reader, draft, node, marker.frame)};
    add_span(reader, draft, node ? "marker" : "event", node ? pointer_of(reader, node) : "",
             marker.name, edge, edge);
}

void layout_add_item(Reader *reader, const SkillDraft *draft, const Node *node, bool is_window,
                     int32_t from, int32_t to)
{
    const Node *frame = node_member(reader, node, "frame");
    SpanEdge start = {from, phase_source(draft, from, "from_source")};
    SpanEdge end = {to, is_window ? phase_source(draft, to, "to_source") : start.source};
    if (!node_has(node, "during")) {
        start.source =
            source_of(reader, draft, frame ? frame : node_at(reader, node, "from"), from);
        end.source = source_of(reader, draft, frame ? frame : node_at(reader, node, "to"), to);
    }
    add_span(reader, draft, is_window ? "window" : "moment", pointer_of(reader, node), "", start,
             end);
}
