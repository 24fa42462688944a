/* A skill's `cancels`, and what they share with links. */
#include "api/pack/reader/definitions.h"
#include "api/pack/records/skill.h"
#include "core/pack/traits.h"
#include "core/pack/transitions.h"

#include <string.h>

const Choice outcome_choices[OUTCOME_COUNT] = {
    {"hit", "It has landed a hit."},
    {"block", "A hit of it was blocked."},
    {"whiff", "It has met nobody."},
};

static void read_skill_tag(Reader *reader, const Field *field, const Node *node, void *member)
{
    (void)field;
    const char *name = value_new_name(reader, node);
    if (!name)
        return;
    names_doubt(reader, node, 0, VARIANT(FACT_SKILL_TAG), name, "no skill has the tag");
    *(Symbol *)member = names_symbol(reader, name);
}

const FieldType FIELD_SKILL_TAG = {"tag", ID_SCHEMA, read_skill_tag, "tag", .size = sizeof(Symbol)};

/* The skills are kept by name, so that a blink which many characters share does not bring all
 * their skills into a run. */
static void read_skill_names(Reader *reader, const Field *field, const Node *node, void *member)
{
    if (!value_is_list(reader, field, node))
        return;
    const int32_t count = (int32_t)json_array_size(node->value);
    Symbol *names = NEW(reader, Symbol, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        const Node *item = node_item(reader, node, i);
        const char *id = value_name(reader, item);
        names[i] = id ? names_symbol(reader, id) : NONE;
        if (!id)
            continue;
        reference_note(reader, (Reference){KIND_SKILLS, id, item, .use = USE_MENTIONS});
        names_doubt(reader, item, 0, VARIANT(FACT_SKILL), id, "there is no skill");
    }
    *(Tags *)member = (Tags){names, count};
}

static void read_edge(Reader *reader, const Field *field, const Node *node, void *member)
{
    const Node *given = NULL;
    FIELD_FRAME.read(reader, field, node, (void *)&given);
    if (!given)
        return;
    const char *name = json_string_value(node->value);
    CancelEdge edge = {0};
    if (name && strcmp(name, "end") == 0)
        edge.frame = CANCEL_EDGE_END;
    else if (name && strcmp(name, "start") != 0)
        edge.marker = reader_keep_text(reader, marker_long_name(name));
    else
        edge.frame = frame_within(reader, node, SKILL_FRAMES_MAX);
    *(CancelEdge *)member = edge;
}

/* It has no control for frames, because that would offer this skill's own markers. */
static const FieldType foreign_frame = {
    "frame", JSON({"type" : [ "integer", "string" ], "minimum" : 1}), .read = read_edge};

static const Field cancel_fields[] = {
    {"skills", &FIELD_REFERENCE, AT(Cancel, skills),
     "The skills that it may cut short. Without `skills` and `tags`, it may cut any other.",
     .form = AS_LIST, .kind = KIND_SKILLS, .use = USE_MENTIONS, .fewest = 1, .most = LINKED_MAX,
     .read = read_skill_names},
    {"tags", &FIELD_SKILL_TAG, AT(Cancel, tags),
     "It may cut short any other skill with one of these tags.", TAG_LIST, .fewest = 1},
    {"from", &foreign_frame, AT(Cancel, from),
     "The first frame of that skill on which it may: a number, or a marker such as `commit`.",
     .fallback = "start"},
    {"to", &foreign_frame, AT(Cancel, to), "The last such frame, included.", .fallback = "end"},
    {"during", &FIELD_SYMBOL, AT(Cancel, during),
     "A phase of that skill, such as `recovery`, in place of `from` and `to`.",
     .excludes = {"from", "to"}},
    {"outcome", &FIELD_FLAGS, AT(Cancel, outcome),
     "What that skill must have done. Without it, anything.", CHOICES(outcome_choices),
     .fewest = 1},
    {"when", &FIELD_CONDITION, AT(Cancel, when),
     "It may only if this holds. Here `skill` is the one that is cut short."},
};

static void begin_cancel(Reader *reader, const Node *node, void *target)
{
    (void)reader;
    *(Cancel *)target = (Cancel){.from.frame = 1,
                                 .to.frame = CANCEL_EDGE_END,
                                 .outcome = OUTCOME_ANY,
                                 .listed = node ? node->index : 0};
}

static void finish_cancel(Reader *reader, const Node *node, void *target)
{
    const Cancel *cancel = target;
    if (cancel->to.frame > 0 && cancel->to.frame < cancel->from.frame)
        FAIL(reader, node_at(reader, node, "to"), "this ends on frame %d, before it starts on %d",
             cancel->to.frame, cancel->from.frame);
    /* pack_finish holds each entry against each skill. */
    reader_charge(reader, (size_t)pack_reader(reader)->built[KIND_SKILLS].count *
                              (size_t)(1 + cancel->skills.count + cancel->tags.count * 4));
}

const Record cancel_record = {
    "cancel",
    "an entry of \"cancels\"",
    "Which running skills a skill may cut short, and when. It is a `link` written on the other "
    "side.",
    FIELDS(cancel_fields),
    .size = sizeof(Cancel),
    .begin = begin_cancel,
    .finish = finish_cancel,
};

static bool stop_at_any(void *context, const Transition *transition)
{
    (void)context, (void)transition;
    return true;
}

static const char *edge_text(Reader *reader, CancelEdge edge)
{
    return edge.marker                     ? reader_text(reader, "the marker \"%s\"", edge.marker)
           : edge.frame == CANCEL_EDGE_END ? "its end"
                                           : reader_text(reader, "frame %d", edge.frame);
}

static void warn_never_open(Reader *reader, const Node *node, const Cancel *cancel,
                            const Skill *skill)
{
    const char *frames =
        cancel->during != NONE
            ? reader_text(reader, "in a phase \"%s\"",
                          pack_reader(reader)->tables[TABLE_SYMBOLS].items[cancel->during])
            : reader_text(reader, "from %s to %s", edge_text(reader, cancel->from),
                          edge_text(reader, cancel->to));
    WARN(reader, node, "this never cuts \"%s\" short: that skill has no frames %s", skill->id,
         frames);
}

/* A skill that is named or tagged is meant. Of all others, some may well lack the marker. */
static void check_cancel(Reader *reader, const Node *node, const Cancel *cancel, const Skill *owner)
{
    const Definitions skills = pack_reader(reader)->built[KIND_SKILLS];
    const bool meant = cancel->skills.count || cancel->tags.count;
    const Skill *closed = NULL;
    for (int32_t i = 0; i < skills.count; i++) {
        const Skill *skill = skills.items[i]->compiled;
        if (!skill->frames || !cancel_applies(cancel, skill, owner))
            continue;
        reader_charge(reader, (size_t)skill->markers.count + (size_t)skill->phases.count);
        if (!cancel_visit(cancel, skill, stop_at_any, NULL))
            closed = closed ? closed : skill;
        else if (!meant)
            return;
    }
    if (closed)
        warn_never_open(reader, node, cancel, closed);
}

void cancels_check(Reader *reader)
{
    const Definitions skills = pack_reader(reader)->built[KIND_SKILLS];
    for (int32_t i = 0; i < skills.count; i++) {
        const Skill *skill = skills.items[i]->compiled;
        for (int32_t k = 0; k < skill->cancels.count; k++)
            check_cancel(reader,
                         node_item(reader, node_at(reader, skills.items[i]->node, "cancels"), k),
                         &skill->cancels.items[k], skill);
    }
}
