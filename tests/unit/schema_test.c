#include "api/pack/schema/schema.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

static void assert_described(const json_t *object, const FieldRows *rows)
{
    const json_t *properties = json_object_get(object, "properties");
    assert_int_equal(json_object_size(properties), rows->count);
    for (int i = 0; i < rows->count; i++) {
        const json_t *property = json_object_get(properties, rows->items[i].field->name);
        assert_true(json_string_length(json_object_get(property, "description")) > 0);
    }
}

static void test_the_schema_describes_every_field(void **state)
{
    (void)state;
    json_t *schema = schema_build();
    const Records records = pack_records();
    assert_int_equal(json_object_size(json_object_get(schema, "$defs")), records.count);
    for (int i = 0; i < records.count; i++) {
        const json_t *own =
            json_object_get(json_object_get(schema, "$defs"), records.items[i]->name);
        const json_t *types = json_object_get(own, "oneOf");
        for (int type = 0; type < record_types(records.items[i]); type++) {
            const FieldRows rows = rows_of(records.items[i], type);
            assert_described(types ? json_array_get(types, (size_t)type) : own, &rows);
        }
    }
    json_decref(schema);
}

static void test_each_kind_has_a_starter_that_is_sound(void **state)
{
    (void)state;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        json_t *described = schema_kind(kind);
        assert_non_null(described);
        Problems problems = {0};
        pack_check_definition(kind, "new", json_object_get(described, "starter"), NULL, &problems);
        assert_string_equal(problems_listed(&problems), "");
        json_decref(described);
    }
}

static void test_annotations_for_forms(void **state)
{
    (void)state;
    json_t *schema = schema_build(), *only = NULL;
    const char *kind = NULL, *widget = NULL, *fallback = NULL;
    assert_int_equal(json_unpack(schema, "{s{s{s{s{ss}s{ssss}}}s{s{s{so}}}}}", "$defs", "scenario",
                                 "properties", "arena", "x-reference", &kind, "duration",
                                 "x-widget", &widget, "default", &fallback, "projectile",
                                 "properties", "height", "x-only", &only),
                     0);
    assert_string_equal(kind, "arenas");
    assert_string_equal(widget, "duration");
    assert_string_equal(fallback, "60s");
    assert_true(json_equal(only, yaml("path: [parabola]")));
    json_decref(schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_schema_describes_every_field),
        cmocka_unit_test(test_each_kind_has_a_starter_that_is_sound),
        cmocka_unit_test(test_annotations_for_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
