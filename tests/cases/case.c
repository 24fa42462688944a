/* Reads cases, and expands the short form into the long one. */
#include "tests/cases/case.h"

#include "api/document/document.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <glob.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const char defaults[] = "duration: 300\n"
                               "fighter: {attributes: {hp: 1000, attack: 100}}\n"
                               "actors: {a: {}, b: {position: [0, 0, 1.5], yaw: 180}}\n";

/* The first CLOCKED_KINDS of these have a clock of their own. */
static const char *const pack_keys[] = {"skills", "buffs", "projectiles", "areas",
                                        "clips",  "bots",  "characters",  "arenas"};
enum { CLOCKED_KINDS = 4 };
static const char *const scenario_keys[] = {"duration", "tick_rate", "seed", "arena", "rules"};

static void set_default(json_t *object, const char *key, json_t *value)
{
    if (json_object_get(object, key))
        json_decref(value);
    else
        json_object_set_new(object, key, value);
}

/* Moves a member to another object. */
static void move(json_t *from, const char *key, json_t *to)
{
    json_object_set(to, key, json_object_get(from, key));
    json_object_del(from, key);
}

static void wrap_lists(json_t *members, const char *key)
{
    const char *id;
    json_t *value;
    json_object_foreach (members, id, value)
        if (json_is_array(value))
            json_object_set_new(members, id, json_pack("{sO}", key, value));
}

static void lay_over(json_t *merged, const json_t *layer)
{
    if (!layer)
        return;
    json_t *copy = json_deep_copy(layer);
    if (json_object_get(copy, "skill")) {
        set_default(copy, "skills", json_object());
        json_object_set(json_object_get(copy, "skills"), "s", json_object_get(copy, "skill"));
        json_object_del(copy, "skill");
    }
    wrap_lists(json_object_get(copy, "skills"), "timeline");
    wrap_lists(json_object_get(copy, "actors"), "position");
    json_object_del(copy, "anchors");
    json_object_update_recursive(merged, copy);
    json_decref(copy);
}

static void drop_nulls(json_t *object)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe (object, next, key, value) {
        if (json_is_null(value))
            json_object_del(object, key);
        else
            drop_nulls(value);
    }
}

static void complete_skill(json_t *skill)
{
    static const char *const lengths[] = {"startup", "active", "recovery", "phases", "drive"};
    bool has_length = false;
    for (size_t i = 0; i < COUNT(lengths); i++)
        has_length |= json_object_get(skill, lengths[i]) != NULL;
    if (!has_length)
        set_default(skill, "frames", json_integer(10));
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(skill, "timeline"), index, item)
        if (!json_object_get(item, "from") && !json_object_get(item, "during"))
            set_default(item, "frame", json_integer(1));
}

static void complete_definitions(json_t *brief)
{
    const char *id;
    json_t *definition;
    for (size_t kind = 0; kind < CLOCKED_KINDS; kind++)
        json_object_foreach (json_object_get(brief, pack_keys[kind]), id, definition)
            set_default(definition, "fps", json_integer(60));
    json_object_foreach (json_object_get(brief, "skills"), id, definition)
        complete_skill(definition);
}

static json_t *list_actors(json_t *actors)
{
    json_t *list = json_array();
    const char *id;
    json_t *actor;
    json_object_foreach (actors, id, actor) {
        set_default(actor, "id", json_string(id));
        set_default(actor, "character", json_string("fighter"));
        json_array_append(list, actor);
    }
    return list;
}

/* Reads an input such as "12 a stick 0 1". */
static json_t *read_input(const char *text)
{
    char *rest;
    const json_int_t tick = strtol(text, &rest, 10);
    char actor[64], kind[16];
    int used = 0;
    assert_int_equal(sscanf(rest, "%63s %15s %n", actor, kind, &used), 2);
    char *value = strdup(rest + used);
    const bool is_vector = strchr(value, ' ') != NULL;
    for (char *space; (space = strchr(value, ' '));)
        *space = ',';
    json_t *input = fight_parse(text_printf(is_vector ? "%s: [%s]" : "%s: %s", kind, value));
    free(value);
    json_object_set_new(input, "tick", json_integer(tick));
    json_object_set_new(input, "actor", json_string(actor));
    return input;
}

static json_t *build_scenario(json_t *brief)
{
    if (json_object_get(json_object_get(brief, "skills"), "s"))
        set_default(brief, "inputs", json_pack("[s]", "0 a cast s"));
    json_t *inputs = json_array();
    size_t index;
    json_t *input;
    json_array_foreach (json_object_get(brief, "inputs"), index, input)
        json_array_append_new(inputs, read_input(json_string_value(input)));
    json_t *scenario = json_pack("{so so}", "actors", list_actors(json_object_get(brief, "actors")),
                                 "inputs", inputs);
    for (size_t i = 0; i < COUNT(scenario_keys); i++)
        move(brief, scenario_keys[i], scenario);
    json_object_del(brief, "actors");
    json_object_del(brief, "inputs");
    return scenario;
}

static void add_fighter(json_t *brief)
{
    json_t *skills = json_array();
    const char *id;
    json_t *skill;
    json_object_foreach (json_object_get(brief, "skills"), id, skill)
        json_array_append_new(skills, json_string(id));
    set_default(json_object_get(brief, "fighter"), "skills", skills);
    set_default(brief, "characters", json_object());
    move(brief, "fighter", json_object_get(brief, "characters"));
}

/* Reads a query such as "damage|heal target=b .tick .amount". */
static json_t *read_check(const char *query, json_t *are)
{
    json_t *types = json_array(), *where = json_object(), *columns = json_array();
    char *words = strdup(query), *next;
    for (char *word = strtok_r(words, " |", &next); word; word = strtok_r(NULL, " |", &next)) {
        char *equals = strchr(word, '=');
        if (word[0] == '.')
            json_array_append_new(columns, json_string(word + 1));
        else if (!equals)
            json_array_append_new(types, json_string(word));
        else
            json_object_update_new(where, fight_parse(text_printf("%.*s: %s", (int)(equals - word),
                                                                  word, equals + 1)));
    }
    free(words);
    json_object_set_new(where, "type", json_pack("{so}", "one_of", types));
    if (json_array_size(columns) == 0 && json_is_number(json_array_get(are, 0)))
        json_array_append_new(columns, json_string("tick"));
    return json_pack("{so so sO}", "where", where, "columns", columns, "are", are);
}

/* Takes the predictions out of a short case, and gives them in the long form. */
static json_t *take_predictions(json_t *brief)
{
    json_t *checks = json_array();
    const char *query;
    json_t *are;
    json_object_foreach (json_object_get(brief, "events"), query, are)
        json_array_append_new(checks, read_check(query, are));
    json_t *predicted = json_pack("{so s{}}", "events", checks, "result");
    move(brief, "ticks", predicted);
    move(brief, "result", predicted);
    json_object_set(json_object_get(predicted, "result"), "actors", json_object_get(brief, "end"));
    json_object_del(brief, "events");
    json_object_del(brief, "end");
    return predicted;
}

static json_t *build_pack(const json_t *common, const json_t *own, const json_t *recipes)
{
    json_t *brief = fight_parse(defaults);
    lay_over(brief, common);
    lay_over(brief, own);
    complete_definitions(brief);
    const char *heading = json_string_value(json_object_get(brief, "recipe"));
    if (heading) {
        assert_non_null(json_object_get(recipes, heading));
        lay_over(brief, json_object_get(recipes, heading));
    }
    drop_nulls(brief);
    add_fighter(brief);
    json_t *pack = json_pack("{s{so}}", "scenarios", "case", build_scenario(brief));
    for (size_t i = 0; i < COUNT(pack_keys); i++)
        move(brief, pack_keys[i], pack);
    json_object_del(brief, "recipe");
    if (json_object_size(brief) > 0)
        fail_msg("unknown keys in a case: %s", fight_text(brief));
    json_decref(brief);
    return pack;
}

static json_t *expand(const json_t *common, json_t *own, const json_t *recipes)
{
    json_t *whole = take_predictions(own);
    const char *example = json_string_value(json_object_get(own, "example"));
    if (example) {
        const char *path = text_printf("examples/%s/pack.yaml", example);
        json_object_set_new(whole, "pack", fight_parse(file_read(path, NULL)));
        move(own, "scenario", whole);
    } else {
        json_object_set(whole, "recipe", json_object_get(own, "recipe"));
        json_object_set_new(whole, "pack", build_pack(common, own, recipes));
    }
    return whole;
}

json_t *case_load_recipes(void)
{
    json_t *recipes = json_object();
    const char *heading = "";
    const char *line = file_read("docs/cookbook.md", NULL);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (strncmp(line, "### ", 4) == 0)
            heading = text_printf("%.*s", (int)(end - line - 4), line + 4);
        if (strncmp(line, "```yaml", 7) != 0)
            continue;
        const char *fence = strstr(end, "```");
        assert_non_null(fence);
        assert_null(json_object_get(recipes, heading));
        json_object_set_new(recipes, heading,
                            fight_parse(text_printf("%.*s", (int)(fence - end), end)));
    }
    return recipes;
}

static void load_file(const char *path, const json_t *recipes, json_t *cases)
{
    SyntaxError error;
    const char *text = file_read(path, NULL);
    json_t *file = document_parse(text, strlen(text), document_format(path), &error);
    if (!file)
        fail_msg("%s:%d:%d: %s", path, error.location.line, error.location.column, error.message);
    const char *name = path + strlen("tests/cases/");
    if (document_format(path) == DOCUMENT_JSON) {
        json_object_set_new(cases, name, file);
        return;
    }
    const char *title;
    json_t *own;
    json_object_foreach (file, title, own)
        if (strcmp(title, "common") != 0)
            json_object_set_new(cases, text_printf("%s: %s", name, title),
                                expand(json_object_get(file, "common"), own, recipes));
    json_decref(file);
}

json_t *case_load_all(void)
{
    json_t *cases = json_object(), *recipes = case_load_recipes();
    glob_t found;
    assert_int_equal(glob("tests/cases/*/*.{json,yaml}", GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        load_file(found.gl_pathv[i], recipes, cases);
    globfree(&found);
    json_decref(recipes);
    return cases;
}
