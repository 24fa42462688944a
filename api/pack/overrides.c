/* A run request's overrides: each puts a value at a JSON Pointer. */
#include "api/document/document.h"
#include "api/document/members.h"
#include "api/pack/expand.h"
#include "api/pack/hiding.h"
#include "api/pack/records/retime.h"

#include <stdlib.h>
#include <string.h>

typedef struct Override {
    const Node *node; /* In the request. */
    Kind kind;
    const char *id;
    const char *path;   /* The rest of its pointer, within the definition. */
    const char *target; /* As a pointer into the document. */
    const char *new_attribute;
} Override;

/* Finds the definition that an override leads into, and gives the rest of its pointer. */
static const char *aim_override(Reader *reader, Override *override)
{
    const char *path = override->node->key;
    char step[POINTER_BYTES_MAX] = "";
    const bool starts = pointer_take_step(&path, step);
    override->kind = kind_named(step);
    if (starts && strcmp(step, "scenario") == 0) {
        override->kind = KIND_SCENARIOS;
        override->id = pack_reader(reader)->scenario;
        return path;
    }
    if (override->kind == KIND_COUNT || !pointer_take_step(&path, step)) {
        Suggestion near = {.given = step};
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            suggestion_offer(&near, pack_kinds[kind].key);
        at_key(FAIL(reader, override->node,
                    "an override's pointer starts with a kind and an id, as in "
                    "/skills/slash/startup, or with /scenario%s",
                    override->kind == KIND_COUNT ? did_you_mean(reader, &near, "") : ""));
        return NULL;
    }
    if (!id_fault(step) && definition_value(reader, override->kind, step)) {
        override->id = reader_keep_text(reader, step);
        return path;
    }
    const Suggestion near = definitions_nearest(reader, override->node, override->kind, step);
    at_key(FAIL(reader, override->node, "this leads nowhere: \"%s\" has no \"%.200s\"%s",
                pack_kinds[override->kind].key, step, did_you_mean(reader, &near, "")));
    return NULL;
}

static void refuse_step(Reader *reader, const Override *override, const json_t *holder,
                        const char *at)
{
    if (json_is_array(holder))
        at_key(FAIL(reader, override->node,
                    "this leads nowhere: %s is a list of %zu, counted from 0", at,
                    json_array_size(holder)));
    else if (json_is_string(holder))
        at_key(FAIL(reader, override->node,
                    "this leads nowhere: %s is the text \"%.200s\"; if that is an id, start at the "
                    "definition itself",
                    at, json_string_value(holder)));
    else
        at_key(FAIL(reader, override->node, "this leads nowhere: %s has nothing in it", at));
}

/* Sets a member or an item. A null removes a member, so that the field has its default. */
static bool set_in(Reader *reader, json_t *holder, const char *step, const json_t *value)
{
    const long index = pointer_index(step);
    if (json_is_object(holder) && json_is_null(value))
        json_object_del(holder, step);
    else if (json_is_object(holder))
        reader_put(reader, &holder, step, json_deep_copy(value));
    else if (strcmp(step, "-") == 0)
        return json_array_append_new(holder, json_deep_copy(value)) == 0;
    else
        return index >= 0 && json_array_set_new(holder, (size_t)index, json_deep_copy(value)) == 0;
    return true;
}

/* Notes that an override has brought about a value that it does not give. */
static void note_side_effect(Expansion *expansion, const Override *override, const Pointer *place)
{
    const Pointer origin = node_pointer(override->node);
    source_map_derived(&expansion->sources, place->text, origin.text);
}

static bool overrides_bot(const Expansion *expansion, const Override *policy, const char *rest)
{
    const size_t length = (size_t)(rest - policy->path) - strlen("policy");
    for (int32_t i = 0; i < expansion->overrides.count; i++) {
        const Override *other = &expansion->overrides.items[i];
        if (other->kind == policy->kind && strcmp(other->id, policy->id) == 0 &&
            strncmp(other->path, policy->path, length) == 0 &&
            strcmp(other->path + length, "bot") == 0)
            return true;
    }
    return false;
}

/* Moves `at` on from the definition to the value that was set. False if none was. */
static bool apply_below(Expansion *expansion, Override *override, json_t *holder, Pointer *at)
{
    Reader *reader = &expansion->pack.reader;
    const char *path = override->path;
    char step[POINTER_BYTES_MAX];
    bool in_attributes = false;
    while (pointer_take_step(&path, step)) {
        json_t *next = json_is_array(holder) ? json_array_get(holder, (size_t)pointer_index(step))
                                             : json_object_get(holder, step);
        const bool is_new = !next && json_is_object(holder);
        const size_t size = json_array_size(holder);
        /* Whoever overrides a policy wants to see it play. */
        if (strcmp(step, "policy") == 0 && json_is_string(json_object_get(holder, "bot")) &&
            !in_attributes && !overrides_bot(expansion, override, path))
            json_object_del(holder, "bot");
        if (is_new && *path)
            reader_put(reader, &holder, step, next = json_object());
        /* A null for a field that is not there is left for the reader to refuse. */
        if (is_new && !*path && json_is_null(override->node->value))
            reader_put(reader, &holder, step, json_null());
        else if (*path ? !next : !set_in(reader, holder, step, override->node->value)) {
            refuse_step(reader, override, holder, at->text);
            return false;
        }
        if (!next && !is_new)
            pointer_add_index(at, size);
        else
            pointer_add_key(at, step);
        if (is_new && *path)
            note_side_effect(expansion, override, at);
        if (is_new && in_attributes && !*path)
            override->new_attribute = reader_keep_text(reader, step);
        in_attributes = strcmp(step, "attributes") == 0;
        holder = next;
    }
    if (*path)
        at_key(
            FAIL(reader, override->node, "this is not a JSON Pointer: write ~ as ~0 and / as ~1"));
    return !*path;
}

static size_t count_steps(const char *path)
{
    size_t steps = 0;
    for (; *path; path++)
        steps += *path == '/';
    return steps;
}

static void apply_override(Expansion *expansion, Override *override)
{
    Reader *reader = &expansion->pack.reader;
    Pointer at = definition_place(override->kind, override->id);
    const Pointer origin = node_pointer(override->node);
    json_t *definition = expansion_changeable(expansion, override->kind, override->id);
    if (!*override->path)
        pack_put_definition(reader, expansion->document, override->kind, override->id,
                            json_deep_copy(override->node->value));
    if (apply_below(expansion, override, definition, &at))
        source_map_copied(&expansion->sources, at.text, origin.text);
    override->target = reader_keep_text(reader, at.text);
}

static bool changes_phases(const Override *override)
{
    return override->kind == KIND_SKILLS && retime_is_length(override->path);
}

/* The clips that a skill and its phases name, by id. */
static const json_t *clips_of(Reader *reader, const json_t *skill)
{
    const json_t *phases = json_object_get(skill, "phases");
    json_t *clips = reader_hold(reader, json_object());
    for (size_t i = 0; i <= json_array_size(phases); i++) {
        const json_t *holder = i < json_array_size(phases) ? json_array_get(phases, i) : skill;
        const char *id = member_text(holder, "clip");
        if (id && !id_fault(id))
            json_object_set(clips, id, (json_t *)definition_value(reader, KIND_CLIPS, id));
    }
    return clips;
}

static int32_t total_length(const PhaseLengths *lengths)
{
    int32_t total = 0;
    for (int32_t i = 0; i < lengths->count; i++)
        total += lengths->frames[i];
    return total;
}

/* A clip's length is fixed, so the last phase gives what another takes. */
static void fit_to_clip(json_t *skill, const PhaseLengths *before, const PhaseLengths *after)
{
    const int32_t last = after->count - 1;
    const int32_t rest = after->frames[last] + total_length(before) - total_length(after);
    json_t *phases = json_object_get(skill, "phases");
    json_t *holder = phases ? json_array_get(phases, (size_t)last) : skill;
    const char *key = phases ? "frames" : "recovery";
    if (rest >= 0 && after->frames[last] == before->frames[last] && json_object_get(holder, key))
        json_object_set_new(holder, key, json_integer(rest));
}

static bool has_phases(const json_t *skill)
{
    for (int i = 0; i < PLAIN_PHASES; i++)
        if (json_object_get(skill, plain_phase_names[i]))
            return true;
    return json_object_get(skill, "phases") != NULL;
}

static bool overrides_item(const Expansion *expansion, const char *skill, int32_t item)
{
    Pointer place = {0};
    pointer_add_key(&place, "timeline");
    pointer_add_index(&place, (size_t)item);
    for (int32_t i = 0; i < expansion->overrides.count; i++) {
        const Override *override = &expansion->overrides.items[i];
        if (override->kind == KIND_SKILLS && strcmp(override->id, skill) == 0 && *override->path &&
            (pointer_below(place.text, override->path) ||
             pointer_below(override->path, place.text)))
            return true;
    }
    return false;
}

/* Applies the overrides of one skill's phases, and moves what follows them, as a drag does. */
static void apply_to_phases(Expansion *expansion, Override *first, const Override *end)
{
    Reader *reader = &expansion->pack.reader;
    json_t *skill = expansion_changeable(expansion, KIND_SKILLS, first->id);
    const PhaseLengths before = retime_lengths(skill, clips_of(reader, skill));
    const bool had_phases = has_phases(skill);
    bool total_stands = false;
    for (Override *override = first; override < end; override++) {
        apply_override(expansion, override);
        total_stands |= strcmp(override->path, "/frames") == 0;
    }
    PhaseLengths after = retime_lengths(skill, clips_of(reader, skill));
    if (before.count == 0 || after.count == 0)
        return;
    if (retime_follows_clip(skill)) {
        if (after.count == before.count)
            fit_to_clip(skill, &before, &after);
        return;
    }
    /* Phases that are given to a skill without any only name its frames. */
    if (!had_phases && has_phases(skill)) {
        if (json_object_get(skill, "startup") && !json_object_get(skill, "active"))
            at_key(
                FAIL(reader, first->node,
                     "the skill has only \"frames\", so no startup to change; give it \"startup\" "
                     "and \"active\", or override its items' own frames"));
        return;
    }
    if (!total_stands && json_object_get(skill, "frames")) {
        if (!json_object_get(skill, "phases") && !json_object_get(skill, "recovery"))
            after.frames[2] = before.frames[2];
        reader_put(reader, &skill, "frames", json_integer(total_length(&after)));
        Pointer total = definition_place(KIND_SKILLS, first->id);
        pointer_add_key(&total, "frames");
        note_side_effect(expansion, first, &total);
    }
    const int32_t emptied = retime_frames(skill, &before, &after);
    if (emptied != NONE && !overrides_item(expansion, first->id, emptied))
        at_key(FAIL(
            reader, first->node,
            "this leaves no frames for item %d of the skill's timeline; override that item too",
            emptied));
}

/* An item has either `during` or frames of its own, so an override of one takes the other away. */
static void make_room_in_item(Expansion *expansion, const Override *override)
{
    const char *path =
        override->kind == KIND_SKILLS ? pointer_below(override->path, "/timeline") : NULL;
    char index[POINTER_BYTES_MAX];
    if (!path || !pointer_take_step(&path, index) || json_is_null(override->node->value))
        return;
    const json_t *skill = expansion_changeable(expansion, KIND_SKILLS, override->id);
    json_t *item = json_array_get(json_object_get(skill, "timeline"), (size_t)pointer_index(index));
    if (strcmp(path, "/during") == 0) {
        json_object_del(item, "frame");
        json_object_del(item, "from");
        json_object_del(item, "to");
    } else if (strcmp(path, "/frame") == 0) {
        json_object_del(item, "during");
    } else if ((strcmp(path, "/from") == 0 || strcmp(path, "/to") == 0) &&
               json_object_get(item, "during")) {
        retime_untie(item, skill, clips_of(&expansion->pack.reader, skill));
        Pointer other_end = definition_place(KIND_SKILLS, override->id);
        pointer_add_key(&other_end, "timeline");
        pointer_add_key(&other_end, index);
        pointer_add_key(&other_end, strcmp(path, "/to") == 0 ? "from" : "to");
        note_side_effect(expansion, override, &other_end);
    }
}

/* Skills come last, since their lengths may be those of clips. A skill's phases come before the
 * rest of it, so that frames which are overridden too stand as given. */
static int turn_of(const Override *override)
{
    if (override->kind != KIND_SKILLS || !*override->path)
        return 0;
    return changes_phases(override) ? 1 : 2;
}

/* Overrides of one turn are sorted by pointer, so a value is replaced before those within it. */
static int compare_overrides(const void *left, const void *right)
{
    const Override *a = left, *b = right;
    int order = turn_of(a) - turn_of(b);
    order = order ? order : (int)a->kind - (int)b->kind;
    order = order ? order : strcmp(a->id, b->id);
    order = order ? order : strcmp(a->path, b->path);
    return order ? order : strcmp(a->node->key, b->node->key);
}

static void list_overrides(Expansion *expansion, const Node *node)
{
    Reader *reader = &expansion->pack.reader;
    FOR_EACH_MEMBER (key, value, node->value) {
        Override override = {.node = node_member(reader, node, key)};
        override.path = aim_override(reader, &override);
        if (override.path && count_steps(key) > DOCUMENT_DEPTH_MAX)
            at_key(FAIL(reader, override.node, "a pointer may have at most %d steps",
                        DOCUMENT_DEPTH_MAX));
        else if (override.path)
            PUSH(reader, Override, expansion->overrides, override);
    }
}

void overrides_apply(Expansion *expansion, const Node *node)
{
    if (!json_is_object(node->value)) {
        value_refuse(&expansion->pack.reader, node, "an object that maps JSON Pointers to values");
        return;
    }
    list_overrides(expansion, node);
    if (expansion->overrides.count == 0)
        return;
    Override *next = expansion->overrides.items;
    const Override *end = next + expansion->overrides.count;
    qsort(next, (size_t)expansion->overrides.count, sizeof(Override), compare_overrides);
    while (next < end) {
        Override *first = next++;
        if (changes_phases(first)) {
            while (next < end && changes_phases(next) && strcmp(next->id, first->id) == 0)
                next++;
            apply_to_phases(expansion, first, next);
        } else {
            make_room_in_item(expansion, first);
            apply_override(expansion, first);
        }
    }
}

static bool is_built_in_attribute(const char *name)
{
    for (int i = 0; i < ATTRIBUTE_BUILT_IN_COUNT; i++)
        if (strcmp(built_in_attributes[i].name, name) == 0)
            return true;
    return false;
}

/* What takes the place of the override's value, or null. */
static const char *hider_of(Expansion *expansion, const Override *override, const json_t *used)
{
    Reader *reader = &expansion->pack.reader;
    if (override->kind == KIND_SCENARIOS && strcmp(override->path, "/seed") == 0 &&
        json_object_get(expansion->request, "seed"))
        return "the run's own seed";
    const Override *next = override + 1;
    if (next < expansion->overrides.items + expansion->overrides.count &&
        next->kind == override->kind && strcmp(next->id, override->id) == 0 &&
        strcmp(next->path, override->path) == 0 && !strstr(override->path, "/-"))
        return reader_text(reader, "the override of %s", next->node->key);
    json_t *field = hiding_field(used, override->target);
    return field ? reader_text(reader, "the actor's own %s",
                               json_string_value(reader_hold(reader, field)))
                 : NULL;
}

static void check_override(Expansion *expansion, const Override *override, Reader *compiler,
                           const json_t *used)
{
    Reader *reader = &expansion->pack.reader;
    const char *name = override->new_attribute;
    const char *hider = hider_of(expansion, override, used);
    if (!pack_definition(used, override->kind, override->id)) {
        at_key(FAIL(reader, override->node,
                    "this changes nothing: the scenario \"%s\" does not use the %s \"%s\"",
                    pack_reader(reader)->scenario, pack_kinds[override->kind].noun, override->id));
    } else if (hider) {
        at_key(FAIL(reader, override->node, "this changes nothing: %s takes its place", hider));
    } else if (name && !is_built_in_attribute(name) && !fact_holds(compiler, FACT_READ, name)) {
        const Suggestion near = reader_searches(reader, override->node)
                                    ? fact_nearest(compiler, FACT_ATTRIBUTE, name)
                                    : (Suggestion){0};
        at_key(FAIL(reader, override->node,
                    "this changes nothing: nothing in the run reads the attribute \"%s\"%s", name,
                    did_you_mean(reader, &near, "")));
    }
}

void overrides_check(Expansion *expansion, Reader *compiler, const json_t *used)
{
    for (int32_t i = 0; i < expansion->overrides.count; i++)
        check_override(expansion, &expansion->overrides.items[i], compiler, used);
}
