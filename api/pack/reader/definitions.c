#include "api/pack/reader/definitions.h"

#include "api/pack/kit.h"
#include "api/pack/reader/names.h"
#include "api/pack/records/scenario.h"

#include <stdlib.h>
#include <string.h>

/* A check looks through no larger a library for a name that it has not met. */
enum { SURVEYED_DEFINITIONS_MAX = 2000, DEFAULT_FPS = 30 };

static json_t *own_definitions(const Reader *reader, Kind kind)
{
    return json_object_get(reader->pack, pack_kinds[kind].key);
}

static json_t *library_ids(Reader *reader, Kind kind)
{
    const Library *library = reader->library;
    if (!reader->library_ids[kind] && library && library->list)
        reader->library_ids[kind] = reader_hold(reader, library->list(library->context, kind));
    return reader->library_ids[kind];
}

/* Looks for a definition once, and remembers the answer. */
static Definition *look_up(Reader *reader, Kind kind, const char *id)
{
    const json_t *known = json_object_get(reader->by_id[kind], id);
    if (known)
        return (Definition *)(intptr_t)json_integer_value(known);
    Definition *definition = reader_take(reader, &reader->lasting, 1, sizeof(Definition));
    definition->kind = kind;
    definition->id =
        memcpy(reader_take(reader, &reader->lasting, strlen(id) + 1, 1), id, strlen(id));
    definition->value = json_object_get(own_definitions(reader, kind), id);
    definition->own = definition->value != NULL;
    if (!definition->own && reader->library)
        definition->value =
            reader_hold(reader, reader->library->find(reader->library->context, kind, id));
    reader_put(reader, &reader->by_id[kind], id, json_integer((intptr_t)definition));
    return definition;
}

const json_t *definition_value(Reader *reader, Kind kind, const char *id)
{
    return look_up(reader, kind, id)->value;
}

Names definitions_ids(Reader *reader, Kind kind, bool own_only)
{
    Names names = {0};
    const char *id = NULL;
    json_t *value = NULL;
    json_object_foreach (own_definitions(reader, kind), id, value) {
        PUSH(reader, const char *, names, id);
    }
    const json_t *ids = own_only ? NULL : library_ids(reader, kind);
    for (size_t i = 0; i < json_array_size(ids); i++)
        if (json_is_string(json_array_get(ids, i)))
            PUSH(reader, const char *, names, json_string_value(json_array_get(ids, i)));
    return names;
}

Suggestion definitions_nearest(Reader *reader, const Node *node, Kind kind, const char *id)
{
    const bool searches = reader_searches(reader, node);
    return names_nearest(searches ? definitions_ids(reader, kind, false) : (Names){0}, id);
}

/* Makes room for it, with the members that others need before it is read. */
static void promise(Reader *reader, Definition *definition)
{
    const Kind kind = definition->kind;
    const int32_t index = reader->built[kind].count;
    const char *id = definition->id ? reader_keep_text(reader, definition->id) : NULL;
    void *compiled = reader_take(reader, reader->output, 1, pack_kinds[kind].record->size);
    definition->compiled = compiled;
    definition->read = false;
    PUSH(reader, Definition *, reader->built[kind], definition);
    if (kind == KIND_SKILLS)
        *(Skill *)compiled = (Skill){.id = id, .name = names_symbol(reader, id), .index = index};
    else if (kind == KIND_BUFFS)
        *(Buff *)compiled = (Buff){.id = id, .name = names_symbol(reader, id), .index = index};
    else if (kind == KIND_CHARACTERS)
        *(Character *)compiled = (Character){.id = id, .index = index};
    else if (kind == KIND_PROJECTILES)
        ((ProjectileDef *)compiled)->id = id;
    else if (kind == KIND_AREAS)
        ((AreaDef *)compiled)->id = id;
    else if (kind == KIND_CLIPS)
        ((Clip *)compiled)->id = id;
    if (kind == KIND_SKILLS || kind == KIND_BUFFS)
        fact_note(reader, kind == KIND_SKILLS ? FACT_SKILL : FACT_BUFF, id);
}

static Definition *reach(Reader *reader, Kind kind, const char *id)
{
    Definition *definition = look_up(reader, kind, id);
    if (definition->value && !definition->compiled) {
        PUSH_IN(reader, &reader->lasting, Definition *, reader->reached, definition);
        promise(reader, definition);
    }
    return definition->value ? definition : NULL;
}

/* An inline definition keeps the clock and the luck of the one that holds it. */
static void read_definition(Reader *reader, Definition *definition)
{
    const Kind kind = definition->kind;
    const Scope outer = reader->scope;
    if (definition->id) {
        reader->scope = (Scope){.fps = DEFAULT_FPS, .tick_rate = reader->tick_rate};
        luck_start(reader, pack_kinds[kind].key, kind == KIND_SCENARIOS ? "" : definition->id);
    }
    if (kind >= KIND_CHARACTERS)
        reader->scope.fps = reader->scope.tick_rate;
    reader->scope.sight = SEES_ATTRIBUTES | SEES_FIGHT;
    reader->scope.in_hit = false;
    definition->read = true;
    record_read(reader, pack_kinds[kind].record, definition->node, definition->compiled);
    reader->scope = outer;
}

static void read_named(Reader *reader, Definition *definition)
{
    if (definition->read)
        return;
    const bool silent = reader->purpose == PURPOSE_CHECK && !definition->own;
    Node *path = SCRATCH(reader, Node, 3);
    path[1] = (Node){.parent = &path[0], .key = pack_kinds[definition->kind].key, .depth = 1};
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

static void *live_skill(Reader *reader, const char *id, const Node *node)
{
    Suggestion near = {.given = id};
    for (int32_t i = 0; i < reader->live->skills.count; i++) {
        Skill *skill = reader->live->skills.items[i];
        if (strcmp(skill->id, id) == 0)
            return skill;
        suggestion_offer(&near, skill->id);
    }
    FAIL(reader, node, "there is no skill \"%s\" in this fight%s", id,
         did_you_mean(reader, &near, ""));
    return NULL;
}

void *definition_named(Reader *reader, Kind kind, const char *id, const Node *node, int column)
{
    if (reader->live)
        return live_skill(reader, id, node);
    Definition *definition = reach(reader, kind, id);
    if (definition && (kind == KIND_CLIPS || kind == KIND_ARENAS || kind == KIND_RULES))
        read_named(reader, definition);
    if (definition)
        return definition->compiled;
    if (reader->purpose == PURPOSE_CHECK && !reader_warns(reader, node))
        return NULL;
    const Suggestion near = definitions_nearest(reader, node, kind, id);
    reader_report(reader, reader->purpose == PURPOSE_RUN ? SEVERITY_ERROR : SEVERITY_WARNING, node,
                  column, "there %s no %s \"%s\"%s", kind == KIND_RULES ? "are" : "is",
                  pack_kinds[kind].noun, id, did_you_mean(reader, &near, problem_comma_advice(id)));
    return NULL;
}

void *definition_refer(Reader *reader, Kind kind, const Node *node)
{
    const bool may_be_inline = kind != KIND_SKILLS && kind != KIND_BUFFS;
    if (json_is_string(node->value) || json_is_number(node->value)) {
        const char *id = value_name(reader, node);
        return id ? definition_named(reader, kind, id, node, 0) : NULL;
    }
    if (!may_be_inline || !json_is_object(node->value)) {
        value_refuse(reader, node,
                     may_be_inline
                         ? "an id or an object"
                         : reader_text(reader, "the id of one of \"%s\"", pack_kinds[kind].key));
        return NULL;
    }
    Definition *definition = SCRATCH(reader, Definition, 1);
    *definition = (Definition){.kind = kind, .value = node->value, .node = node};
    promise(reader, definition);
    read_definition(reader, definition);
    return definition->compiled;
}

static void start_pass(Reader *reader)
{
    region_free(&reader->scratch);
    memset(reader->built, 0, sizeof reader->built);
    reader->luck_keys.count = 0;
    reader->trigger_count = 0;
    reader->effort = 0;
    names_start(reader);
}

/* Reading one may add others to the list. */
static void read_reached(Reader *reader)
{
    for (int32_t i = 0; i < reader->reached.count; i++)
        read_named(reader, reader->reached.items[i]);
}

static void reach_all(Reader *reader, bool own_only)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const Names ids = definitions_ids(reader, kind, own_only);
        for (int32_t i = 0; i < ids.count; i++)
            reach(reader, kind, ids.items[i]);
    }
}

static void survey(Reader *reader)
{
    reader->surveying = true;
    reader->output = &reader->scratch;
    reader->tick_rate = SCENARIO_DEFAULT_TICK_RATE;
    start_pass(reader);
    if (reader->purpose == PURPOSE_RUN)
        reach(reader, KIND_SCENARIOS, reader->scenario);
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
    Region *output = reader->output ? reader->output : &reader->scratch;
    survey(reader);
    if (reader->reached.count > 0)
        qsort(reader->reached.items, (size_t)reader->reached.count, sizeof(Definition *),
              compare_definitions);

    reader->surveying = false;
    reader->output = output;
    start_pass(reader);
    for (int32_t i = 0; i < reader->reached.count; i++)
        promise(reader, reader->reached.items[i]);
    read_reached(reader);
    scenarios_link(reader);
    if (!reader->errors && !reader->silent_errors && !reader->problems->errors_only)
        kit_check(reader);
}

static void survey_with_library(Reader *reader)
{
    survey(reader);
    reach_all(reader, false);
    read_reached(reader);
}

/* A run costs the same in a stored library of any size, so it looks through one only if asked. */
static bool may_survey_library(Reader *reader)
{
    const Library *library = reader->library;
    if (!library || library_is_in_memory(library))
        return true;
    if ((reader->purpose == PURPOSE_RUN && !reader->problems->searches_library) || !library->list)
        return false;
    size_t count = 0;
    for (Kind kind = 0; kind < KIND_COUNT && count <= SURVEYED_DEFINITIONS_MAX; kind++)
        count += json_array_size(library_ids(reader, kind));
    return count <= SURVEYED_DEFINITIONS_MAX;
}

void definitions_survey_wider(Reader *reader)
{
    if (reader->wider || reader->wider_is_whole)
        return;
    reader->wider_is_whole = may_survey_library(reader);
    if (reader->purpose == PURPOSE_CHECK && !reader->library)
        return;
    Reader *wider = reader_take(reader, &reader->lasting, 1, sizeof(Reader));
    wider->pack = reader->pack;
    wider->library = reader->wider_is_whole ? reader->library : NULL;
    wider->lasting.allocator = wider->scratch.allocator = reader->lasting.allocator;
    reader->wider = wider;
    if (!reader_guard(wider, survey_with_library))
        reader->wider_is_whole = false;
}
