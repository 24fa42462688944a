#include "api/pack/reader/definitions.h"

#include "api/document/members.h"
#include "api/pack/reader/names.h"
#include "api/pack/reader/types.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A check looks through no larger a library for a name that it has not met. */
enum { SURVEYED_DEFINITIONS_MAX = 2000, DEFAULT_FPS = 30 };

static json_t *own_definitions(Reader *reader, Kind kind)
{
    return json_object_get(pack_reader(reader)->document, pack_reader(reader)->kinds[kind].key);
}

static json_t *library_ids(Reader *reader, Kind kind)
{
    PackReader *pack = pack_reader(reader);
    const Library *library = pack->library;
    if (!pack->library_ids[kind] && library && library->list)
        pack->library_ids[kind] = reader_hold(reader, library->list(library->context, kind));
    return pack->library_ids[kind];
}

/* Looks for a definition once, and remembers the answer. */
static Definition *look_up(Reader *reader, Kind kind, const char *id)
{
    PackReader *pack = pack_reader(reader);
    const json_t *known = json_object_get(pack->by_id[kind], id);
    if (known)
        return (Definition *)(intptr_t)json_integer_value(known);
    Definition *definition = reader_take(reader, &reader->lasting, 1, sizeof(Definition));
    definition->kind = kind;
    definition->id =
        memcpy(reader_take(reader, &reader->lasting, strlen(id) + 1, 1), id, strlen(id));
    definition->value = json_object_get(own_definitions(reader, kind), id);
    definition->own = definition->value != NULL;
    if (!definition->own && pack->library)
        definition->value =
            reader_hold(reader, pack->library->find(pack->library->context, kind, id));
    reader_put(reader, &pack->by_id[kind], id, json_integer((intptr_t)definition));
    return definition;
}

const json_t *definition_value(Reader *reader, Kind kind, const char *id)
{
    return look_up(reader, kind, id)->value;
}

Names definitions_ids(Reader *reader, Kind kind, bool own_only)
{
    Names names = {0};
    FOR_EACH_MEMBER (id, value, own_definitions(reader, kind))
        PUSH(reader, const char *, names, id);
    const json_t *ids = own_only ? NULL : library_ids(reader, kind);
    FOR_EACH_ITEM (i, id, ids)
        if (json_is_string(id))
            PUSH(reader, const char *, names, json_string_value(id));
    return names;
}

Suggestion definitions_nearest(Reader *reader, const Node *node, Kind kind, const char *id)
{
    const bool searches = reader_searches(reader, node);
    return names_nearest(searches ? definitions_ids(reader, kind, false) : (Names){0}, id);
}

/* Allocates a definition, and fills in the members that others need before it is read. */
static void declare(Reader *reader, Definition *definition)
{
    PackReader *pack = pack_reader(reader);
    const Kind kind = definition->kind;
    const int32_t index = pack->built[kind].count;
    const char *id = definition->id ? reader_keep_text(reader, definition->id) : NULL;
    char *compiled = reader_take(reader, reader->output, 1, pack->kinds[kind].record->size);
    definition->compiled = compiled;
    definition->read = false;
    PUSH(reader, Definition *, pack->built[kind], definition);
    const KindDescriptor *descriptor = &pack->kinds[kind];
    if (descriptor->id)
        *(const char **)(compiled + descriptor->id - 1) = id;
    if (descriptor->symbol)
        *(Symbol *)(compiled + descriptor->symbol - 1) = names_symbol(reader, id);
    if (descriptor->index)
        *(int32_t *)(compiled + descriptor->index - 1) = index;
    if (kind == KIND_SKILLS || kind == KIND_BUFFS)
        fact_note(reader, kind == KIND_SKILLS ? FACT_SKILL : FACT_BUFF, id);
}

static Definition *reach(Reader *reader, Kind kind, const char *id)
{
    Definition *definition = look_up(reader, kind, id);
    if (definition->value && !definition->compiled) {
        PUSH_IN(reader, &reader->lasting, Definition *, pack_reader(reader)->reached, definition);
        declare(reader, definition);
    }
    return definition->value ? definition : NULL;
}

/* An inline definition keeps the fps and the random streams of the one that holds it. */
static void read_definition(Reader *reader, Definition *definition)
{
    PackReader *pack = pack_reader(reader);
    const Kind kind = definition->kind;
    const PackScope *outer = scope_of(reader);
    const unsigned sight = reader->sight;
    if (definition->id) {
        *scope_change(reader) = (PackScope){.fps = DEFAULT_FPS, .tick_rate = pack->tick_rate};
        luck_start(reader, pack->kinds[kind].key, kind == KIND_SCENARIOS ? "" : definition->id);
    }
    PackScope *scope = scope_change(reader);
    assert(pack->kinds[kind].durations);
    if (pack->kinds[kind].durations == COUNTS_TICKS)
        scope->fps = scope->tick_rate;
    scope->in_hit = false;
    reader->sight = SEES_ATTRIBUTES | SEES_FIGHT;
    definition->read = true;
    record_read(reader, pack->kinds[kind].record, definition->node, definition->compiled);
    reader->scope = outer;
    reader->sight = sight;
}

static void read_named(Reader *reader, Definition *definition)
{
    if (definition->read)
        return;
    const bool silent = pack_reader(reader)->purpose == PURPOSE_CHECK && !definition->own;
    Node *path = SCRATCH(reader, Node, 3);
    path[1] = (Node){
        .parent = &path[0], .key = pack_reader(reader)->kinds[definition->kind].key, .depth = 1};
    path[2] = (Node){definition->value, &path[1], definition->id, 0, 2, silent};
    definition->node = &path[2];
    if (id_fault(definition->id))
        at_key(FAIL(reader, definition->node, "%s", id_fault(definition->id)));
    else if (id_has_stray_space(definition->id))
        at_key(WARN(reader, definition->node,
                    "the id \"%s\" starts or ends with a space, which nobody can see",
                    definition->id));
    read_definition(reader, definition);
}

/* A live input names nothing but skills. */
static void *live_skill(Reader *reader, const char *id, const Node *node)
{
    Suggestion near = {.given = id};
    for (int32_t i = 0; i < pack_reader(reader)->live->skills.count; i++) {
        Skill *skill = pack_reader(reader)->live->skills.items[i];
        if (strcmp(skill->id, id) == 0)
            return skill;
        suggestion_offer(&near, skill->id);
    }
    FAIL(reader, node, "there is no skill \"%s\" in this fight%s", id,
         did_you_mean(reader, &near, ""));
    return NULL;
}

void reference_note(Reader *reader, Reference reference)
{
    if (!pack_reader(reader)->lists_references)
        return;
    reference.id = reader_keep_text(reader, reference.id);
    PUSH(reader, Reference, pack_reader(reader)->references, reference);
}

void *definition_named(Reader *reader, Reference reference)
{
    PackReader *pack = pack_reader(reader);
    const Kind kind = reference.kind;
    const char *id = reference.id;
    const Node *node = reference.node;
    if (pack->live)
        return live_skill(reader, id, node);
    reference_note(reader, reference);
    Definition *definition = reach(reader, kind, id);
    if (definition && pack->kinds[kind].is_read_at_once)
        read_named(reader, definition);
    if (definition)
        return definition->compiled;
    if (pack->purpose == PURPOSE_CHECK && !reader_warns(reader, node))
        return NULL;
    const Suggestion near = definitions_nearest(reader, node, kind, id);
    reader_report(reader, pack->purpose == PURPOSE_RUN ? SEVERITY_ERROR : SEVERITY_WARNING, node,
                  reference.column, "there %s no %s \"%s\"%s", kind == KIND_RULES ? "are" : "is",
                  pack->kinds[kind].noun, id,
                  did_you_mean(reader, &near, problem_comma_advice(id)));
    return NULL;
}

void *definition_refer(Reader *reader, const Field *field, const Node *node)
{
    const Kind kind = field->kind;
    const bool may_be_inline = pack_reader(reader)->kinds[kind].may_be_inline;
    if (json_is_string(node->value) || json_is_number(node->value)) {
        const char *id = value_name(reader, node);
        return id ? definition_named(reader, (Reference){kind, id, node, .use = field->use}) : NULL;
    }
    if (!may_be_inline || !json_is_object(node->value)) {
        value_refuse(reader, node,
                     may_be_inline ? "an id or an object"
                                   : reader_text(reader, "the id of one of \"%s\"",
                                                 pack_reader(reader)->kinds[kind].key));
        return NULL;
    }
    Definition *definition = SCRATCH(reader, Definition, 1);
    *definition = (Definition){.kind = kind, .value = node->value, .node = node};
    declare(reader, definition);
    read_definition(reader, definition);
    return definition->compiled;
}

static void start_pass(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    region_free(&reader->scratch);
    reader->scope = NULL;
    memset(pack->built, 0, sizeof pack->built);
    pack->luck_keys.count = 0;
    pack->trigger_count = 0;
    reader->effort = 0;
    names_start(reader);
}

/* Reading a definition may add others to the list. */
static void read_reached(Reader *reader)
{
    for (int32_t i = 0; i < pack_reader(reader)->reached.count; i++)
        read_named(reader, pack_reader(reader)->reached.items[i]);
}

static void reach_all(Reader *reader, bool own_only)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const Names ids = definitions_ids(reader, kind, own_only);
        for (int32_t i = 0; i < ids.count; i++)
            reach(reader, kind, ids.items[i]);
    }
}

void definitions_survey(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    reader->surveying = true;
    reader->output = &reader->scratch;
    pack->tick_rate = SCENARIO_DEFAULT_TICK_RATE;
    start_pass(reader);
    if (pack->purpose == PURPOSE_RUN)
        reach(reader, KIND_SCENARIOS, pack->scenario);
    else
        reach_all(reader, true);
    read_reached(reader);
}

static int compare_definitions(const void *left, const void *right)
{
    const Definition *a = *(Definition *const *)left, *b = *(Definition *const *)right;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->id, b->id);
}

void definitions_read(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    Region *output = reader->output;
    definitions_survey(reader);
    if (pack->reached.count > 0)
        qsort(pack->reached.items, (size_t)pack->reached.count, sizeof(Definition *),
              compare_definitions);

    reader->surveying = false;
    reader->output = output;
    start_pass(reader);
    for (int32_t i = 0; i < pack->reached.count; i++)
        declare(reader, pack->reached.items[i]);
    read_reached(reader);
}

static void survey_with_library(Reader *reader)
{
    definitions_survey(reader);
    reach_all(reader, false);
    read_reached(reader);
}

/* A run must cost the same in a stored library of any size, so it searches one only on request. */
static bool may_survey_library(Reader *reader)
{
    const Library *library = pack_reader(reader)->library;
    if (!library || library->in_memory)
        return true;
    if ((pack_reader(reader)->purpose == PURPOSE_RUN && !reader->problems->searches_library) ||
        !library->list)
        return false;
    if (library->exceeds)
        return !library->exceeds(library->context, SURVEYED_DEFINITIONS_MAX);
    size_t count = 0;
    for (Kind kind = 0; kind < KIND_COUNT && count <= SURVEYED_DEFINITIONS_MAX; kind++)
        count += json_array_size(library_ids(reader, kind));
    return count <= SURVEYED_DEFINITIONS_MAX;
}

void definitions_survey_wider(Reader *reader)
{
    PackReader *pack = pack_reader(reader);
    if (pack->wider || pack->wider_is_whole)
        return;
    pack->wider_is_whole = may_survey_library(reader);
    if (pack->purpose == PURPOSE_CHECK && !pack->library)
        return;
    PackReader *wider = reader_take(reader, &reader->lasting, 1, sizeof(PackReader));
    wider->kinds = pack->kinds;
    wider->document = pack->document;
    wider->library = pack->wider_is_whole ? pack->library : NULL;
    wider->reader.lasting.allocator = wider->reader.scratch.allocator = reader->lasting.allocator;
    pack->wider = wider;
    if (!reader_guard(&wider->reader, survey_with_library))
        pack->wider_is_whole = false;
}

void pack_reader_free(PackReader *pack)
{
    if (pack->wider)
        pack_reader_free(pack->wider);
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        json_decref(pack->by_id[kind]);
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        json_decref(pack->facts[fact]);
    for (int table = 0; table < TABLE_COUNT; table++)
        json_decref(pack->indexes[table]);
    reader_free(&pack->reader);
}
