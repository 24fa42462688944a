#include "tests/unit/packs.h"

#include "api/document/document.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

enum { KEPT_MAX = 4096 };

/* Leak checks count what these point to as in use. */
void *kept_for_tests[KEPT_MAX];
static int kept_count;

static void *keep(void *thing)
{
    assert_true(kept_count < KEPT_MAX);
    return kept_for_tests[kept_count++] = thing;
}

json_t *yaml(const char *text)
{
    SyntaxError error;
    json_t *value = document_parse(text, strlen(text), DOCUMENT_YAML, &error);
    if (!value)
        fail_msg("%d:%d: %s in\n%s", error.location.line, error.location.column, error.message,
                 text);
    return keep(value);
}

const char *problems_listed(Problems *problems)
{
    const char *text = "";
    for (int i = 0; i < problems->count; i++) {
        const Problem *problem = &problems->items[i];
        text = text_printf(
            "%s%s %s%s %s\n", text, problem->severity == SEVERITY_ERROR ? "error" : "warning",
            problem->pointer, problem->column ? text_printf(":%d", problem->column) : "",
            problem->detail);
    }
    problems_free(problems);
    return text;
}

const Pack *compiled(const char *text)
{
    Problems problems = {0};
    Pack *pack = pack_compile(yaml(text), NULL, NULL, &problems);
    const char *listed = problems_listed(&problems);
    if (!pack)
        fail_msg("%s", listed);
    assert_non_null(pack);
    return keep(pack);
}

const char *with_scenario(const char *definitions)
{
    return text_printf("%s\n%s\nscenarios: {test: {actors: [{id: a, character: hero}]}}",
                       definitions,
                       strstr(definitions, "characters:")
                           ? ""
                           : "characters: {hero: {attributes: {hp: 100, attack: 10}, skills: [s],"
                             " resources: {mana: {max: 50}}}}");
}
