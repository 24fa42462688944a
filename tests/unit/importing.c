#include "tests/unit/importing.h"

#include "api/import/table/provenance.h"

Import imported;

void import_bytes(const char *name, const char *bytes, size_t size, ImportOptions options)
{
    /* An exact copy, so that AddressSanitizer sees a read past the end. */
    char *copy = malloc(size ? size : 1);
    assert_non_null(copy);
    import_free(&imported);
    imported = import_file(name, memcpy(copy, bytes, size), size, &options);
    free(copy);
    assert_int_equal(imported.status == IMPORT_DONE, imported.pack != NULL);
    assert_int_equal(imported.status == IMPORT_DONE, json_array_size(imported.errors) == 0);
}

void import_text(const char *name, const char *text, ImportOptions options)
{
    import_bytes(name, text, strlen(text), options);
}

void import_outside(const char *name, ImportOptions options)
{
    size_t size;
    const char *bytes = file_read(outside_data(name), &size);
    import_bytes(name, bytes, size, options);
}

static const json_t *definitions(void)
{
    const json_t *skills = json_object_get(imported.pack, "skills");
    return skills ? skills : json_object_get(imported.pack, "clips");
}

const json_t *imported_definition(const char *id)
{
    const json_t *definition = json_object_get(definitions(), id);
    if (!definition)
        fail_msg("%s did not come in:\n%s", id, imported_findings());
    return definition;
}

size_t imported_count(void)
{
    return json_object_size(definitions());
}

const char *imported_findings(void)
{
    const char *text = "";
    const json_t *lists[] = {imported.errors, imported.warnings};
    for (size_t list = 0; list < 2; list++) {
        for (size_t i = 0; i < json_array_size(lists[list]); i++) {
            const json_t *finding = json_array_get(lists[list], i);
            text = text_printf("%s%d: %s\n", text,
                               (int)json_integer_value(json_object_get(finding, "line")),
                               json_string_value(json_object_get(finding, "detail")));
        }
    }
    return text;
}

static const char *canonical(const json_t *value)
{
    char *dump = json_dumps(value, JSON_ENCODE_ANY | JSON_SORT_KEYS | JSON_REAL_PRECISION(15));
    const char *text = text_printf("%s", dump ? dump : "null");
    free(dump);
    return text;
}

void assert_imported(const char *id, const char *member, const char *expected)
{
    char *text = (char *)text_printf("%s", expected);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *wanted = json_loads(text, JSON_DECODE_ANY, NULL);
    assert_non_null(wanted);
    const char *wanted_text = canonical(wanted);
    json_decref(wanted);
    json_t *definition = json_deep_copy(imported_definition(id));
    json_object_del(json_object_get(definition, "meta"), PROVENANCE_KEY);
    const char *text_found = canonical(member ? json_object_get(definition, member) : definition);
    json_decref(definition);
    assert_string_equal(text_found, wanted_text);
}

void assert_refused(ImportStatus status, const char *finding)
{
    assert_contains(imported_findings(), finding);
    assert_int_equal(imported.status, status);
}
