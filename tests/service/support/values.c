#include "tests/service/support/values.h"

const char *requoted(const char *text)
{
    char *copy = (char *)text_printf("%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

json_t *kept(json_t *value)
{
    static json_t *all;
    all = all ? all : json_array();
    json_array_append_new(all, value);
    return value;
}

const char *dumped(const json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_SORT_KEYS);
    assert_non_null(text);
    const char *copy = text_printf("%s", text);
    free(text);
    return copy;
}

json_t *value_at(const json_t *root, const char *path)
{
    for (size_t length; root && *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        root = json_is_array(root) ? json_array_get(root, strtoul(path, NULL, 10))
                                   : json_object_getn(root, path, length);
    }
    return (json_t *)root;
}

static json_t *require(const json_t *root, const char *path, bool fits)
{
    if (!fits)
        fail_msg("\"%s\" is missing or of another type in %s", path,
                 root ? dumped(root) : "nothing");
    return value_at(root, path);
}

const char *text_at(const json_t *root, const char *path)
{
    return json_string_value(require(root, path, json_is_string(value_at(root, path))));
}

double number_at(const json_t *root, const char *path)
{
    return json_number_value(require(root, path, json_is_number(value_at(root, path))));
}

int count_at(const json_t *root, const char *path)
{
    const json_t *value = value_at(root, path);
    require(root, path, json_is_array(value) || json_is_object(value));
    return (int)(json_array_size(value) + json_object_size(value));
}

// NOLINTNEXTLINE(misc-no-recursion)
bool value_has(const json_t *actual, json_t *expected)
{
    if (json_is_number(expected))
        return json_is_number(actual) && json_number_value(actual) == json_number_value(expected);
    if (!json_is_array(expected) && !json_is_object(expected))
        return json_equal(actual, expected);

    bool all = actual && json_typeof(actual) == json_typeof(expected) &&
               json_array_size(actual) == json_array_size(expected);
    for (size_t i = 0; i < json_array_size(expected); i++)
        all = all && value_has(json_array_get(actual, i), json_array_get(expected, i));
    const char *key;
    json_t *member;
    json_object_foreach (expected, key, member) {
        all = all && value_has(json_object_get(actual, key), member);
    }
    return all;
}

void assert_has_at(const json_t *actual, const char *expected, const char *file, int line)
{
    json_t *wanted = kept(json_loads(requoted(expected), JSON_DECODE_ANY, NULL));
    if (wanted && value_has(actual, wanted))
        return;
    print_error("expected %s\n      in %.800s\n", expected, actual ? dumped(actual) : "nothing");
    _fail(file, line);
}
