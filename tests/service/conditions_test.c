/* If-Match and If-None-Match, on every route of the OpenAPI document. */
#include "tests/service/support/instance.h"

#include <ctype.h>

#define MODEL "{'asset': {'version': '2.0'}}"
#define OTHER_MODEL "{'asset': {'version': '2.0'}, 'nodes': []}"

/* A request that each write would carry out, were it not for its condition. */
static const char *const writes[][3] = {
    {"putDefinition", "/v1/buffs/b", "{'meta': 2}"},
    {"deleteDefinition", "/v1/buffs/b"},
    {"pruneRevisions", "/v1/revisions?keep=0"},
    {"uploadPack", "/v1/packs", "{'buffs': {'b': {'meta': 2}}}"},
    {"applyChanges", "/v1/changes",
     "{'changes': [{'kind': 'buffs', 'id': 'b', 'definition': {}}]}"},
    {"importFile", "/v1/import?name=a.json", "{'buffs': {'b': {'meta': 2}}}"},
    {"putModel", "/v1/models/m", OTHER_MODEL},
    {"deleteModel", "/v1/models/m"},
    {"deleteSimulations", "/v1/simulations?before=9"},
};

static Call call_for(const char *method, const char *path, const char *operation)
{
    char *upper = (char *)text_printf("%s", method);
    for (char *at = upper; *at; at++)
        *at = (char)toupper(*at);
    for (size_t i = 0; i < sizeof writes / sizeof *writes; i++)
        if (strcmp(writes[i][0], operation) == 0)
            return CALL(upper, writes[i][1], writes[i][2]);
    const char *id = strstr(path, "{id}");
    return CALL(upper, id ? text_printf("%.*s1%s", (int)(id - path), path, id + 4) : path, "{}");
}

static const char *all_that_is_stored(const Instance *spar)
{
    const char *all = "";
    for (const char *const *list =
             LIST_OF("export", "buffs/b/revisions", "models", "simulations", "studies");
         *list; list++)
        all = text_printf("%s%s", all,
                          dumped(EXPECT(200, spar, "GET", text_printf("/v1/%s", *list))));
    return all;
}

static void no_write_passes_over_a_condition(void **state)
{
    const Instance *spar = *state;
    EXPECT(201, spar, "PUT", "/v1/buffs/b", "{}");
    EXPECT(200, spar, "PUT", "/v1/buffs/b", "{'meta': 1}");
    EXPECT(201, spar, "PUT", "/v1/models/m", MODEL);
    instance_simulate(spar, "{'scenario': 'one_slash'}");
    instance_study_result(spar, instance_begin_study(spar, "{'scenario': 'luck', 'runs': 1}"));
    const char *before = all_that_is_stored(spar);

    int count = 0;
    const char *path, *method;
    json_t *operations, *operation;
    json_t *paths = value_at(EXPECT(200, spar, "GET", "/v1/openapi.json"), "paths");
    json_object_foreach (paths, path, operations) {
        json_object_foreach (operations, method, operation) {
            if (strcmp(method, "get") == 0)
                continue;
            count++;
            Call call = call_for(method, path, text_at(operation, "operationId"));
            const char *refusal = "takes no";
            for (const char *const *header =
                     LIST_OF("If-Unmodified-Since: Sat, 01 Jan 2000 00:00:00 GMT",
                             "If-None-Match: *", "If-Match: \"1\"");
                 *header; header++) {
                call.headers = LIST_OF(*header);
                refusal = text_at(instance_expect(412, spar, call, __FILE__, __LINE__), "detail");
            }
            const bool described = strstr(dumped(operation), "parameters/ifMatch");
            assert_contains(refusal, described ? "its ETag is" : "takes no If-Match");
        }
    }
    assert_true(count >= 20);
    assert_string_equal(all_that_is_stored(spar), before);
}

/* Gives a header such as `If-Match: "3"`, with the ETag of a reply. */
static const char *with_etag(const char *header, Answer answer)
{
    assert_contains(answer.headers, "ETag: ");
    const char *tag = strstr(answer.headers, "ETag: ") + strlen("ETag: ");
    return text_printf("%s%.*s", header, (int)strcspn(tag, "\r"), tag);
}

static void check_life_of(const Instance *spar, const char *path, const char *first,
                          const char *second)
{
    EXPECT(412, spar, "PUT", path, first, .headers = LIST_OF("If-Match: *"));
    const Answer created =
        instance_call(spar, CALL("PUT", path, first, .headers = LIST_OF("If-None-Match: *")));
    assert_int_equal(created.status, 201);
    const char *match = with_etag("If-Match: ", created),
               *none = with_etag("If-None-Match: ", created);

    const Answer same = instance_call(spar, CALL("GET", path, .headers = LIST_OF(none)));
    assert_int_equal(same.status, 304);
    assert_int_equal(same.size, 0);
    assert_null(strstr(same.headers, "Content-Length: 0"));
    assert_string_equal(with_etag("If-Match: ", same), match);
    EXPECT(304, spar, "HEAD", path,
           .headers = LIST_OF(with_etag("If-None-Match: \"a,*\", W/", created)));
    EXPECT(200, spar, "GET", path, .headers = LIST_OF("If-None-Match: \"a,*\"", match));
    EXPECT(412, spar, "PUT", path, second, .headers = LIST_OF("If-None-Match: \"0\"", none));
    EXPECT(400, spar, "PUT", path, second, .headers = LIST_OF("If-None-Match: 1"));
    const char *weak = with_etag("If-Match: W/", created);
    EXPECT(412, spar, "PUT", path, second, .headers = LIST_OF(weak));
    EXPECT(412, spar, "DELETE", path, .headers = LIST_OF(weak));

    const Answer replaced =
        instance_call(spar, CALL("PUT", path, second, .headers = LIST_OF(match)));
    assert_int_equal(replaced.status, 200);
    EXPECT(200, spar, "GET", path, .headers = LIST_OF(none));
    EXPECT(412, spar, "GET", path, .headers = LIST_OF(match));
    EXPECT(412, spar, "PUT", path, first, .headers = LIST_OF(match));
    EXPECT(412, spar, "DELETE", path, .headers = LIST_OF(match));
    EXPECT(204, spar, "DELETE", path, .headers = LIST_OF(with_etag("If-Match: ", replaced)));
    EXPECT(404, spar, "GET", path, .headers = LIST_OF("If-None-Match: *"));
}

static void definitions_and_models_follow_their_etags(void **state)
{
    check_life_of(*state, "/v1/buffs/b", "{}", "{'meta': 1}");
    check_life_of(*state, "/v1/models/m", MODEL, OTHER_MODEL);
    EXPECT(412, *state, "PUT", "/v1/buffs/b?store=false", "{}", .headers = LIST_OF("If-Match: *"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_SERVICE(no_write_passes_over_a_condition),
        TEST_WITH_SERVICE(definitions_and_models_follow_their_etags),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
