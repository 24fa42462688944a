#include "api/document/document.h"
#include "api/fields/schema.h"
#include "api/pack/request.h"
#include "tests/support/test.h"

typedef struct OrderGoal {
    double rate;
} OrderGoal;

typedef struct TestOrder {
    uint64_t seed;
    int64_t runs;
    double error;
    int size;
    bool library;
    const json_t *pack;
    LIST(const char *) names;
    OrderGoal *goal;
} TestOrder;

static const Field goal_fields[] = {
    {"rate", &FIELD_NUMBER, AT(OrderGoal, rate), "A share.", RANGE(0, 1), REQUIRED},
};
static const Record goal_record = {
    .noun = "a goal", FIELDS(goal_fields), .size = sizeof(OrderGoal)};

static const Choice sizes[] = {{"small", "Few."}, {"large", "Many."}};
static const Field order_fields[] = {
    {SEED_ROW(TestOrder)},
    {PACK_ROW(TestOrder)},
    {LIBRARY_ROW(TestOrder)},
    {"runs", &FIELD_LONG, AT(TestOrder, runs), "A count.", RANGE(1, 5e9), .fallback = "3000000000"},
    {"error", &FIELD_NUMBER, AT(TestOrder, error), "A share.", .excludes = {"runs"}},
    {"size", &FIELD_CHOICE, AT(TestOrder, size), "A size.", CHOICES(sizes), .fallback = "large"},
    {"names", &FIELD_TEXT, AT(TestOrder, names), "Texts.", .form = AS_LIST, .most = 2},
    {"goal", &FIELD_RECORD, AT(TestOrder, goal), "A goal.", .form = AS_POINTER,
     .record = &goal_record},
};
static const Record order_record = {.noun = "an order", FIELDS(order_fields)};

static json_t *parse(const char *yaml)
{
    SyntaxError error;
    json_t *value = document_parse(yaml, strlen(yaml), DOCUMENT_YAML, &error);
    assert_non_null(value);
    return value;
}

static void members_and_defaults_are_filled_in(void **state)
{
    (void)state;
    json_t *value = parse("{seed: 9007199254740991, pack: {}, names: [a, b], goal: {rate: 0.25}}");
    TestOrder order = {.error = -1};
    Region memory = {0};
    Problems problems = {0};
    assert_true(fields_read(&order_record, value, &order, &memory, NULL, &problems));
    assert_int_equal(order.seed, (INT64_C(1) << 53) - 1);
    assert_int_equal(order.runs, 3000000000);
    assert_true(order.error == -1 && order.size == 1 && order.library && order.goal->rate == 0.25);
    assert_ptr_equal(order.pack, json_object_get(value, "pack"));
    assert_int_equal(order.names.count, 2);
    assert_string_equal(order.names.items[1], "b");
    region_free(&memory);
    json_decref(value);
}

static void a_mistake_names_its_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"{sede: 1}", "/sede", "an order has no field \"sede\"; did you mean \"seed\"?"},
        {"{seed: 9007199254740992}", "/seed", "from 0 to 9007199254740991"},
        {"{runs: 1.5}", "/runs", "\"runs\" must be a whole number, not 1.5"},
        {"{error: '1 + 1'}", "/error", "must be a number, not the text"},
        {"{error: 1, runs: 5.0}", "/error", "\"error\" cannot stand beside \"runs\""},
        {"{runs: 5000000001}", "/runs", "must be at most 5000000000, not 5000000001"},
        {"{names: [a, 1]}", "/names/1", "must be a text"},
        {"{goal: {}}", "/goal", "a goal needs \"rate\""},
        {"[]", "", "must be an object"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_t *value = parse(cases[i][0]);
        Region memory = {0};
        Problems problems = {0};
        assert_false(fields_read(&order_record, value, &(TestOrder){0}, &memory, NULL, &problems));
        assert_int_equal(problems.count, 1);
        assert_string_equal(problems.items[0].pointer, cases[i][1]);
        assert_contains(problems.items[0].detail, cases[i][2]);
        problems_free(&problems);
        region_free(&memory);
        json_decref(value);
    }
}

static void the_schema_follows_the_rows(void **state)
{
    (void)state;
    json_t *schema = record_schema(&order_record, &(SchemaStyle){0});
    json_int_t usual = 0;
    const char *required = NULL;
    assert_int_equal(json_unpack(schema, "{s{s{sI} s{s[s]}}}", "properties", "runs", "default",
                                 &usual, "goal", "required", &required),
                     0);
    assert_int_equal(usual, 3000000000);
    assert_string_equal(required, "rate");
    json_decref(schema);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_and_defaults_are_filled_in),
        cmocka_unit_test(a_mistake_names_its_place_and_cause),
        cmocka_unit_test(the_schema_follows_the_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
