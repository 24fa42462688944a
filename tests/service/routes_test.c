/* The routes are those of the OpenAPI document. tests/browser/openapi.test.mjs calls every one of
 * these, and holds the replies to it. */
#include "service/http/routes.h"
#include "tests/service/support/values.h"

#include <ctype.h>

/* As an object's keys, so that their order does not count. */
static json_t *described_parameters(const json_t *document, const json_t *operation)
{
    json_t *names = json_object();
    size_t i;
    const json_t *parameter;
    json_array_foreach (value_at(operation, "parameters"), i, parameter) {
        const char *shared = json_string_value(value_at(parameter, "$ref"));
        if (shared)
            parameter =
                value_at(value_at(document, "components.parameters"), strrchr(shared, '/') + 1);
        if (strcmp(text_at(parameter, "in"), "query") == 0)
            json_object_set(names, text_at(parameter, "name"), json_true());
    }
    return names;
}

static json_t *described_routes(void)
{
    const json_t *document =
        kept(json_load_file("build/openapi.json", JSON_REJECT_DUPLICATES, NULL));
    json_t *routes = kept(json_object());
    const char *path, *method;
    json_t *operations, *operation;
    json_object_foreach (value_at(document, "paths"), path, operations) {
        json_object_foreach (operations, method, operation) {
            json_object_set_new(routes, text_printf("%s %s", method, path),
                                described_parameters(document, operation));
        }
    }
    return routes;
}

static json_t *real_parameters(const Route *route)
{
    json_t *names = kept(json_object());
    char *list = (char *)text_printf("%s", route->parameters ? route->parameters : ""), *rest;
    for (char *name = strtok_r(list, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
        json_object_set(names, name, json_true());
    return names;
}

static void every_route_and_parameter_is_described_and_no_other(void **state)
{
    (void)state;
    json_t *described = described_routes();
    for (const Route *route = ROUTES; route->method; route++) {
        if (route->answer == get_page)
            continue;
        char *name = (char *)text_printf("%s %s", route->method, route->path);
        for (char *at = name; *at != ' '; at++)
            *at = (char)tolower(*at);
        if (!json_equal(json_object_get(described, name), real_parameters(route)))
            fail_msg("api/openapi.in.json lacks \"%s\", or gives it other parameters", name);
        json_object_del(described, name);
    }
    assert_string_equal(dumped(described), "{}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_route_and_parameter_is_described_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
