/* Some committed files follow from tables in the code. This test fails when one is stale, and with
 * --write it rewrites them: that is `make reference`. */
#include "api/pack/schema/schema.h"
#include "api/report/event_reference.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdbool.h>

/* The schemas of api/openapi.json from `Event` to the end of the file. */
static json_t *generated_schemas(void)
{
    json_t *schemas = json_object();
    event_schemas_add(schemas);
    return schemas;
}

enum { LINE_WIDTH = 100, SCHEMA_INDENT = 6 };

/* Writes a member, or an item where `key` is null, as Prettier would: on one line if that fits. */
static void write_json(FILE *out, int indent, const char *key, json_t *value, const char *comma)
{
    const int column = fprintf(out, "%*s", indent, "") + (key ? fprintf(out, "\"%s\": ", key) : 0);
    char *flat = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    const size_t size = json_object_size(value) + json_array_size(value);
    if (!size || (size_t)column + strlen(flat) + strlen(comma) <= LINE_WIDTH) {
        fprintf(out, "%s%s\n", flat, comma);
    } else {
        fprintf(out, "%c\n", flat[0]);
        void *member = json_object_iter(value);
        for (size_t i = 0; i < size; i++, member = json_object_iter_next(value, member))
            write_json(out, indent + 2, json_object_iter_key(member),
                       member ? json_object_iter_value(member) : json_array_get(value, i),
                       i + 1 < size ? "," : "");
        fprintf(out, "%*s%c%s\n", indent, "", flat[strlen(flat) - 1], comma);
    }
    free(flat);
}

static void write_openapi(FILE *out)
{
    const char *document = file_read("api/openapi.json", NULL);
    const char *generated = strstr(document, "\n      \"Event\": {");
    assert_non_null(generated);
    fprintf(out, "%.*s\n", (int)(generated - document), document);

    json_t *schemas = generated_schemas(), *schema;
    size_t left = json_object_size(schemas);
    const char *name;
    json_object_foreach (schemas, name, schema)
        write_json(out, SCHEMA_INDENT, name, schema, --left ? "," : "");
    fputs("    }\n  }\n}\n", out);
    json_decref(schemas);
}

static const struct {
    const char *path;
    void (*write)(FILE *out);
} files[] = {
    {"api/openapi.json", write_openapi},
    {"docs/event-reference.md", event_reference_write},
    {"docs/pack-reference.md", schema_write_reference},
};

static bool rewriting;

static void test_generated_files_are_current(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char *text = NULL;
        size_t size = 0;
        FILE *out = open_memstream(&text, &size);
        files[i].write(out);
        fclose(out);
        const bool stale = strcmp(text, file_read(files[i].path, NULL)) != 0;
        if (stale && rewriting)
            file_write(files[i].path, text, size);
        free(text);
        if (stale && !rewriting)
            fail_msg("%s is out of date: run make reference", files[i].path);
    }
}

static void test_no_schema_is_both_generated_and_written_by_hand(void **state)
{
    (void)state;
    json_error_t error;
    json_t *document = json_load_file("api/openapi.json", JSON_REJECT_DUPLICATES, &error);
    if (!document)
        fail_msg("api/openapi.json, line %d: %s", error.line, error.text);
    json_decref(document);
}

int main(int argc, char **argv)
{
    rewriting = argc == 2 && strcmp(argv[1], "--write") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_generated_files_are_current),
        cmocka_unit_test(test_no_schema_is_both_generated_and_written_by_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
