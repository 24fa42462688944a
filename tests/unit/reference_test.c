/* Some committed files follow from tables in the code. This test fails when one is stale, and with
 * --write it rewrites them: that is `make reference`. */
#include "api/document/members.h"
#include "api/fields/schema.h"
#include "api/pack/references.h"
#include "api/pack/schema/schema.h"
#include "api/report/event_reference.h"
#include "api/study/study.h"
#include "service/http/routes.h"
#include "service/simulation/request.h"
#include "service/stream/command.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdbool.h>

/* The API's clients need neither a form's hints nor the rules of ids. */
static void leave_out_details(const Field *field, json_t *property, json_t *value)
{
    (void)field, (void)property;
    json_object_del(value, "x-widget");
    json_object_del(value, "x-choices");
    if (json_object_get(value, "pattern")) {
        json_object_clear(value);
        json_object_set_new(value, "type", json_string("string"));
    }
}

static const SchemaStyle request_style = {.amend = leave_out_details};

/* openapi-typescript makes a member with a `default` required, so the description gives it. */
static json_t *with_defaults_in_words(json_t *schema)
{
    const char *name;
    json_t *property;
    json_object_foreach (json_object_get(schema, "properties"), name, property) {
        json_auto_t *usual = value_text(json_object_get(property, "default"));
        if (json_object_del(property, "default") == 0)
            json_object_set_new(property, "description",
                                json_sprintf("%s The default is `%s`.",
                                             member_text(property, "description"),
                                             json_string_value(usual)));
    }
    for (size_t i = 0; i < json_array_size(json_object_get(schema, "oneOf")); i++)
        with_defaults_in_words(json_array_get(json_object_get(schema, "oneOf"), i));
    return schema;
}

/* The parameters of api/openapi.json from `limit` on. */
static json_t *generated_parameters(void)
{
    json_auto_t *query = record_schema(&query_record, &request_style);
    json_t *parameters = json_object();
    for (int32_t i = 0; i < query_record.field_count; i++) {
        const Field *field = &query_record.fields[i];
        json_t *schema = json_object_get(json_object_get(query, "properties"), field->name);
        json_object_del(schema, "description");
        json_object_set_new(parameters, field->name,
                            json_pack("{ss ss so* ss sO}", "name", field->name, "in", "query",
                                      "required", field->needed ? json_true() : NULL, "description",
                                      field->help, "schema", schema));
    }
    return parameters;
}

/* The schemas of api/openapi.json from `Event` to the end of the file. */
static json_t *generated_schemas(void)
{
    json_t *schemas = json_object();
    event_schemas_add(schemas);
    schema_add_to_openapi(schemas);
    static const Record *const requests[] = {&changes_request_record,    &frames_request_record,
                                             &simulation_request_record, &preview_request_record,
                                             &scenario_request_record,   &stream_command_record,
                                             &references_request_record};
    for (int32_t i = 0; i < COUNT_OF(requests); i++)
        json_object_set_new(schemas, requests[i]->name,
                            with_defaults_in_words(record_schema(requests[i], &request_style)));
    study_schemas_add(schemas);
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

/* Copies the document up to the first of `components`, which it takes over, and writes those in
 * place of the rest of their section. Gives the text after them. */
static const char *write_components(FILE *out, const char *document, json_t *components)
{
    const char *name = json_object_iter_key(json_object_iter(components));
    const char *first = strstr(document, text_printf("\n      \"%s\": {", name));
    assert_non_null(first);
    fprintf(out, "%.*s\n", (int)(first - document), document);
    size_t left = json_object_size(components);
    json_t *component;
    json_object_foreach (components, name, component)
        write_json(out, SCHEMA_INDENT, name, component, --left ? "," : "");
    json_decref(components);
    return strstr(first, "\n    }") + 1;
}

static void write_openapi(FILE *out)
{
    const char *rest =
        write_components(out, file_read("api/openapi.json", NULL), generated_parameters());
    write_components(out, rest, generated_schemas());
    fputs("    }\n  }\n}\n", out);
}

static void write_kinds(FILE *out)
{
    json_t *kinds = json_object();
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        json_object_set_new(kinds, pack_kinds[kind].key, schema_kind(kind));
    write_json(out, 0, NULL, kinds, "");
    json_decref(kinds);
}

static const struct {
    const char *path;
    void (*write)(FILE *out);
} files[] = {
    {"api/openapi.json", write_openapi},
    {"docs/event-reference.md", event_reference_write},
    {"docs/pack-reference.md", schema_write_reference},
    {"web/src/api/kinds.json", write_kinds},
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
