#include "api/document/document.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

static void assert_reads_as(const char *text, DocumentFormat format, const char *json)
{
    SyntaxError error;
    json_t *value = document_parse(text, strlen(text), format, &error);
    json_t *wanted = json_loads(json, 0, NULL);
    if (!value)
        fail_msg("%s", error.message);
    if (!json_equal(value, wanted))
        fail_msg("%s reads as %s", text, json_dumps(value, 0));
    json_decref(value);
    json_decref(wanted);
}

static void assert_refused(const char *text, int line, int column, const char *part)
{
    SyntaxError error;
    assert_null(document_parse(text, strlen(text), DOCUMENT_ANY, &error));
    assert_contains(error.message, part);
    if (error.location.line != line || error.location.column != column)
        fail_msg("\"%s\" is at %d:%d, not %d:%d", error.message, error.location.line,
                 error.location.column, line, column);
}

static void test_formats_read_the_same(void **state)
{
    (void)state;
    const char *json = "{\"a\": [1, -2.5, \"旋\", true, null]}";
    assert_reads_as(text_printf("\xEF\xBB\xBF\r\n%s\r\n", json), DOCUMENT_ANY, json);
    assert_reads_as(json, DOCUMENT_YAML, json);
    assert_reads_as(text_printf("%%YAML 1.2\n--- !!map\n%s\n---\n# no more\n", json), DOCUMENT_ANY,
                    json);
    assert_reads_as(
        "\xEF\xBB\xBF---\r\n# note\r\na:\r\n- +1\r\n- -25e-1\r\n- 旋\r\n- True\r\n- ~\r\n",
        DOCUMENT_ANY, json);
}

static void test_yaml_keeps_texts(void **state)
{
    (void)state;
    assert_reads_as("on: [no, y, 1.5s, '12', !!str 3, +z, 5LP, 1_000, 1:30, .inf]\n236: 010",
                    DOCUMENT_ANY,
                    "{\"on\": [\"no\", \"y\", \"1.5s\", \"12\", \"3\", \"+z\", \"5LP\", \"1_000\","
                    " \"1:30\", \".inf\"], \"236\": 10}");
}

static void test_yaml_aliases_and_merges(void **state)
{
    (void)state;
    assert_reads_as("a: &base {x: 1, y: 2}\nb: {y: 3, <<: *base}\nc: *base", DOCUMENT_ANY,
                    "{\"a\": {\"x\": 1, \"y\": 2}, \"b\": {\"x\": 1, \"y\": 3},"
                    " \"c\": {\"x\": 1, \"y\": 2}}");
    assert_reads_as("{/a/b: 3f, c: [d]}", DOCUMENT_ANY, "{\"/a/b\": \"3f\", \"c\": [\"d\"]}");
    assert_reads_as("'<<': {x: 1}\n<<: {y: 2}", DOCUMENT_ANY, "{\"<<\": {\"x\": 1}, \"y\": 2}");
}

static void test_keys_have_anchors_and_aliases(void **state)
{
    (void)state;
    assert_reads_as("&n jab: 1\nall: [*n]\nby: {*n : 2}", DOCUMENT_ANY,
                    "{\"jab\": 1, \"all\": [\"jab\"], \"by\": {\"jab\": 2}}");
    assert_reads_as("a: &n 010\n*n : *n", DOCUMENT_ANY, "{\"a\": 10, \"010\": 10}");
    assert_refused("a: &n [1]\n*n : 2", 2, 1, "a key must be a text");
    assert_refused("&n a: 1\n*n : 2", 2, 1, "\"a\" is given twice");
    assert_refused("*n : 2", 1, 1, "no anchor &n");
    assert_refused("a: &扇形 {}", 1, 5, "takes only ASCII letters, digits, - and _");
    assert_refused("a: [*a扇]", 1, 7, "takes only ASCII letters, digits, - and _");
}

static void test_full_width_signs_are_pointed_out(void **state)
{
    (void)state;
    assert_refused("# 一，二\na: {b: 1，c: 2}", 2, 11, "column 9 has the full-width \"，\"");
    assert_refused("{\"旋\"：1}", 1, 5, "column 5 has the full-width \"：\"");
}

static void test_format_of_a_name(void **state)
{
    (void)state;
    assert_int_equal(document_format("Pack.JSON"), DOCUMENT_JSON);
    assert_int_equal(document_format("a.json/b.yml"), DOCUMENT_YAML);
    assert_int_equal(document_format("application/yaml; charset=utf-8"), DOCUMENT_YAML);
    assert_int_equal(document_format("old;new/pack.json"), DOCUMENT_JSON);
    assert_int_equal(document_format("text/plain"), DOCUMENT_ANY);
}

static void test_syntax_errors(void **state)
{
    (void)state;
    assert_refused(" \r\n", 1, 1, "empty");
    assert_refused("# only a comment", 1, 1, "empty");
    assert_refused("{\"旋\": 1,\r\n \"旋\": 2}", 2, 2, "\"旋\" is given twice");
    assert_refused("旋: 1\r\n旋: 2", 2, 1, "\"旋\" is given twice");
    assert_refused("{\"a\": [1,\n  ]}", 2, 3, "remove the comma");
    assert_refused("{\"a\": 1\n \"b\": 2}", 2, 2, "a comma or a colon missing");
    assert_refused("{\n// why\n}", 2, 1, "no comments");
    assert_refused("{\"a\": \"caf\xE9\"}", 1, 11, "UTF-8");
    assert_refused("a: 1\nb: [1\nc: 2", 3, 2, "from line 2");
    assert_refused("\n```yaml\na: 1\n```", 2, 1, "remove the lines of ```");
    assert_refused("a:\n\tb: 1", 2, 1, "not tabs");
    assert_refused("a: 1\n  b: 2", 2, 4, "indentation");
    assert_refused("a: 1\n---\nb: 2", 2, 1, "second document");
    assert_refused("a: &x [*x]", 1, 8, "no anchor &x");
    assert_refused("a: !thing 1", 1, 4, "tags");
    assert_refused("a: !include [b.yaml]", 1, 4, "tags");
    assert_refused("a: {!thing b: 1}", 1, 5, "tags");
    assert_refused("<<: {}\n<<: {}", 2, 1, "given twice");
    assert_refused("[\"a\\u0000\"]", 1, 2, "U+0000");
    assert_refused("a: {[1]: 2}", 1, 5, "a key must be a text");
    assert_refused("a: 99999999999999999999", 1, 4, "too large");
}

static void test_nesting_and_aliases_are_bounded(void **state)
{
    (void)state;
    char deep[1001] = "";
    memset(deep, '[', sizeof deep - 1);
    assert_refused(deep, 1, DOCUMENT_DEPTH_MAX + 1, "at most 128 deep");
    assert_refused(text_printf("a: %s", deep), 1, DOCUMENT_DEPTH_MAX + 3, "at most 128 deep");

    const char *laughs = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n", *nested = "a0: &a0 [1]\n";
    for (int i = 0; i < 9; i++)
        laughs = text_printf("%sa%d: &a%d [*a%d, *a%d, *a%d, *a%d, *a%d, *a%d, *a%d, *a%d]\n",
                             laughs, i + 1, i + 1, i, i, i, i, i, i, i, i);
    assert_refused(laughs, 7, 20, "at most 1000000 values");
    for (int i = 0; i < 200; i++)
        nested = text_printf("%sa%d: &a%d [*a%d]\n", nested, i + 1, i + 1, i);
    assert_refused(nested, 128, 14, "at most 128 deep");
}

static void assert_at(const char *text, const char *pointer, bool at_key, int within, int line,
                      int column)
{
    DocumentMap *map = document_map(text, strlen(text), DOCUMENT_ANY);
    const Location location = document_locate(map, pointer, at_key, within);
    document_map_free(map);
    if (location.line != line || location.column != column)
        fail_msg("%s is at %d:%d, not %d:%d", pointer, location.line, location.column, line,
                 column);
}

static void test_pointers_lead_to_places(void **state)
{
    (void)state;
    const char *json =
        "\xEF\xBB\xBF{\"旋\": 1, \"a/b\": [10,\r\n\t{\"c\": \"has(\\\"x\\\") + y\"}]}";
    assert_at(json, "", false, 0, 1, 1);
    assert_at(json, "/a~1b", true, 0, 1, 10);
    assert_at(json, "/a~1b/0", false, 0, 1, 18);
    assert_at(json, "/a~1b/1/c", false, 0, 2, 8);
    assert_at(json, "/a~1b/1/c", false, 12, 2, 22);
    assert_at(json, "/a~1b/1/missing/x", false, 0, 2, 2);

    const char *text =
        "旋:\r\n  - {b: 'it''s x'}\r\n  - c: 1 + 旋 + z\r\n    d: >\r\n      1 + z\r\n";
    assert_at(text, "/旋/0/b", false, 6, 2, 16);
    assert_at(text, "/旋/1/c", true, 0, 3, 5);
    assert_at(text, "/旋/1/c", false, 9, 3, 16);
    assert_at(text, "/旋/1/d", false, 5, 4, 8);
    assert_at("&n a: 1\nb: {*n : 2, c: 3}", "/b/a", false, 0, 2, 10);
    assert_at("&n a: 1\nb: {*n : 2, c: 3}", "/b/c", false, 0, 2, 16);
    assert_at("a: 1\rb: 1 + z\r", "/b", false, 5, 2, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_formats_read_the_same),
        cmocka_unit_test(test_yaml_keeps_texts),
        cmocka_unit_test(test_yaml_aliases_and_merges),
        cmocka_unit_test(test_keys_have_anchors_and_aliases),
        cmocka_unit_test(test_full_width_signs_are_pointed_out),
        cmocka_unit_test(test_format_of_a_name),
        cmocka_unit_test(test_syntax_errors),
        cmocka_unit_test(test_nesting_and_aliases_are_bounded),
        cmocka_unit_test(test_pointers_lead_to_places),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
