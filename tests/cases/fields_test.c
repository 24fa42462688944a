/* Nothing that the format accepts, and no recipe, goes without a worked case. */
#include "api/pack/schema/schema.h"
#include "tests/cases/case.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdbool.h>

/* Each use is named as "shape sector angle", or with its value where that is one of a list. */
typedef struct Survey {
    json_t *definitions;
    json_t *used;
} Survey;

/* An item and an effect of one type have the same fields, and so have all kinds of hit. */
static const char *family_of(const char *owner, const char *field)
{
    static const char *const shared[] = {"select", "who",  "as_source", "when",
                                         "frame",  "from", "to",        "during"};
    static const char *const aliases[][2] = {{"effect hit", "hit"},
                                             {"item hit", "hit"},
                                             {"projectile_hit", "hit"},
                                             {"group_selector", "selector"},
                                             {"actor attributes", "character attributes"},
                                             {"item trigger", "trigger"}};
    const bool is_effect = strncmp(owner, "effect ", 7) == 0;
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        if ((is_effect || strncmp(owner, "item ", 5) == 0) && strcmp(field, shared[i]) == 0)
            return "item";
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (strcmp(owner, aliases[i][0]) == 0)
            return aliases[i][1];
    return is_effect ? text_printf("item %s", owner + 7) : owner;
}

static const char *use_of(const char *owner, const char *field)
{
    const bool is_note = !strcmp(field, "description") || !strcmp(field, "meta") ||
                         !strcmp(field, "display") || !strcmp(field, "type");
    return is_note ? field : text_printf("%s %s", family_of(owner, field), field);
}

/* Several fields take a direction, and all work it out alike. */
static const char *choice_of(const char *use, const char *choice)
{
    const char *field = strrchr(use, ' ');
    const bool is_direction = field && (!strcmp(field, " direction") || !strcmp(field, " move"));
    return text_printf("%s: %s", is_direction ? "direction" : use, choice);
}

static const json_t *tag_of(const json_t *schema, const json_t *variant)
{
    const char *key = json_string_value(json_object_get(schema, "x-discriminator"));
    return json_object_get(json_object_get(json_object_get(variant, "properties"), key), "const");
}

static void note_uses(Survey *survey, const json_t *schema, const char *name, json_t *value)
{
    const char *reference = json_string_value(json_object_get(schema, "$ref"));
    if (reference) {
        const char *noun = strrchr(reference, '/') + 1;
        note_uses(survey, json_object_get(survey->definitions, noun), noun, value);
    }
    if (json_object_get(schema, "enum") && json_is_string(value))
        json_object_set(survey->used, choice_of(name, json_string_value(value)), json_true());

    size_t index;
    json_t *member;
    json_array_foreach (json_object_get(schema, "anyOf"), index, member)
        note_uses(survey, member, name, value);
    const char *key = json_string_value(json_object_get(schema, "x-discriminator"));
    json_array_foreach (json_object_get(schema, "oneOf"), index, member)
        if (!key)
            note_uses(survey, member, name, value);
        else if (json_equal(tag_of(schema, member), json_object_get(value, key)))
            note_uses(survey, member,
                      text_printf("%s %s", name, json_string_value(tag_of(schema, member))), value);
    json_array_foreach (value, index, member)
        note_uses(survey, json_object_get(schema, "items"), name, member);
    json_object_foreach (schema ? value : NULL, key, member) {
        const json_t *field = json_object_get(json_object_get(schema, "properties"), key);
        const char *use = field ? use_of(name, key) : name;
        json_object_set(survey->used, use, json_true());
        note_uses(survey, field ? field : json_object_get(schema, "additionalProperties"), use,
                  member);
    }
}

static int count_if_unused(const Survey *survey, const char *use)
{
    if (json_object_get(survey->used, use))
        return 0;
    print_error("no case uses %s\n", use);
    return 1;
}

static int count_unused(const Survey *survey, const json_t *schema, const char *name)
{
    if (!json_is_object(schema))
        return 0;
    int unused = count_unused(survey, json_object_get(schema, "items"), name);
    size_t index;
    const char *key;
    json_t *member;
    json_array_foreach (json_object_get(schema, "enum"), index, member)
        unused += count_if_unused(survey, choice_of(name, json_string_value(member)));
    json_array_foreach (json_object_get(schema, "anyOf"), index, member)
        unused += count_unused(survey, member, name);
    json_array_foreach (json_object_get(schema, "oneOf"), index, member) {
        const char *tag = json_string_value(tag_of(schema, member));
        unused += count_unused(survey, member, tag ? text_printf("%s %s", name, tag) : name);
    }
    json_object_foreach (json_object_get(schema, "properties"), key, member)
        unused += count_if_unused(survey, use_of(name, key)) +
                  count_unused(survey, member, use_of(name, key));
    return unused;
}

static void every_field_and_choice_has_a_case(void **state)
{
    json_t *schema = schema_build();
    Survey survey = {json_object_get(schema, "$defs"), json_object()};
    const char *name;
    json_t *value;
    /* An example pack has more in it than its cases check. */
    json_object_foreach (*state, name, value)
        if (!json_object_get(value, "scenario"))
            note_uses(&survey, schema, "pack", json_object_get(value, "pack"));
    int unused = 0;
    json_object_foreach (survey.definitions, name, value)
        unused += count_unused(&survey, value, name);
    json_decref(survey.used);
    json_decref(schema);
    assert_int_equal(unused, 0);
}

static void every_recipe_has_a_case(void **state)
{
    json_t *recipes = case_load_recipes(), *value;
    assert_true(json_object_size(recipes) > 0);
    const char *name;
    json_object_foreach (*state, name, value)
        json_object_del(recipes, json_string_value(json_object_get(value, "recipe")));
    json_object_foreach (recipes, name, value)
        print_error("no case runs the recipe \"%s\"\n", name);
    const size_t left = json_object_size(recipes);
    json_decref(recipes);
    assert_int_equal(left, 0);
}

int main(void)
{
    json_t *cases = case_load_all();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_field_and_choice_has_a_case, cases),
        cmocka_unit_test_prestate(every_recipe_has_a_case, cases),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(cases);
    return failed;
}
