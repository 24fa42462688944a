#include "api/document/document.h"
#include "tests/support/files.h"
#include "tests/support/test.h"
#include "tests/unit/packs.h"

static const char stored[] =
    "skills: {slash: {frames: 5, timeline: [{type: hit, frame: 1, damage: self.attack}]},"
    " unused: {frames: 1}}\n"
    "characters: {knight: {attributes: {hp: 9, attack: 1}, skills: [slash]}}\n"
    "rules: {standard: {}}\n"
    "scenarios: {duel: {rules: standard, actors: [{id: a, character: knight}]}}";

static int finds;

static json_t *find(void *pack, Kind kind, const char *id)
{
    finds++;
    return json_incref(json_object_get(json_object_get(pack, pack_kinds[kind].key), id));
}

/* The document, which must compile by itself, or null with the problems. */
static json_t *resolve(const char *request, const char **listed)
{
    json_t *pack = yaml(stored), *asked = yaml(request);
    const Library library = {.find = find, .context = pack};
    Problems problems = {0};
    finds = 0;
    json_t *document = pack_resolve(asked, &library, NULL, &problems);
    *listed = problems_listed(&problems);
    assert_true(json_equal(pack, yaml(stored)) && json_equal(asked, yaml(request)));
    if (!document)
        return NULL;
    char *text = json_dumps(document, 0);
    json_decref(document);
    compiled(text);
    document = yaml(text);
    free(text);
    return document;
}

static void assert_resolves(const char *request, const char *kind, const char *definitions)
{
    const char *listed = NULL;
    const json_t *found = json_object_get(resolve(request, &listed), kind);
    assert_string_equal(listed, "");
    if (!json_equal(found, yaml(definitions)))
        fail_msg("%s gives %s", request, json_dumps(found, 0));
}

static void assert_refused(const char *request, const char *pointer, const char *part)
{
    const char *listed = NULL;
    assert_null(resolve(request, &listed));
    assert_contains(listed, text_printf("error %s ", pointer));
    assert_contains(listed, part);
}

static void test_a_run_takes_only_what_it_reaches(void **state)
{
    (void)state;
    assert_resolves("{scenario: duel}", "skills",
                    "slash: {frames: 5, timeline: [{type: hit, frame: 1, damage: self.attack}]}");
    assert_int_equal(finds, 4);
}

static void test_a_request_lies_over_the_library(void **state)
{
    (void)state;
    assert_resolves("{scenario: duel, pack: {skills: {slash: {frames: 7}, more: {frames: 1}}}}",
                    "skills", "slash: {frames: 7}");
    assert_resolves("{seed: 7, scenario: {actors: [{id: b, character: knight}]}}", "scenarios",
                    "inline: {seed: 7, actors: [{id: b, character: knight}]}");
    assert_resolves("{pack: {scenarios: {only: {actors: [{id: b, character: knight}]}}}}",
                    "scenarios", "only: {actors: [{id: b, character: knight}]}");
}

static void test_overrides(void **state)
{
    (void)state;
    assert_resolves("{scenario: duel, overrides: {/skills/slash/timeline/0/crit/chance: 0.5,"
                    " /skills/slash/timeline/0/damage: null, /skills/slash/frames: 6,"
                    " /skills/slash/timeline/-: {type: turn, frame: 6}}}",
                    "skills",
                    "slash: {frames: 6, timeline: [{type: hit, frame: 1, crit: {chance: 0.5}},"
                    " {type: turn, frame: 6}]}");
    assert_resolves(
        "{scenario: duel, overrides: {/skills/slash/fps: 5, /skills/slash: {frames: 2}}}", "skills",
        "slash: {frames: 2, fps: 5}");
    assert_resolves("{scenario: duel, overrides: {/scenario/actors/0/attributes/attack: 3}}",
                    "scenarios",
                    "duel: {rules: standard,"
                    " actors: [{id: a, character: knight, attributes: {attack: 3}}]}");
}

static void assert_override_refused(const char *pointer, const char *value, const char *part)
{
    const char *escaped = "/overrides/";
    for (const char *at = pointer; *at; at++)
        escaped = *at == '/' ? text_printf("%s~1", escaped) : text_printf("%s%c", escaped, *at);
    assert_refused(text_printf("{scenario: duel, overrides: {%s: %s}}", pointer, value), escaped,
                   part);
}

static void test_overrides_that_change_nothing_are_refused(void **state)
{
    (void)state;
    assert_override_refused("skills/slash", "1", "starts with a kind");
    assert_override_refused("/skill/slash/frames", "1", "did you mean \"skills\"?");
    assert_override_refused("/skills/stab/frames", "1", "leads nowhere");
    assert_override_refused("/skills/unused/frames", "2", "does not use the skill \"unused\"");
    assert_override_refused("/skills/slash/timeline/1/damage", "1", "a list of 1");
    assert_override_refused("/skills/slash/timeline/x", "1", "a list of 1");
    assert_override_refused("/skills/slash/timelin/0/damage", "1", "did you mean \"timeline\"?");
    assert_override_refused("/skills/slash/frames/x", "1", "has nothing in it");
    assert_override_refused("/skills/slash/frames", "-1", "at least 1");
    assert_override_refused("/scenario/rules/damage", "raw", "start at the definition");
    assert_override_refused("/characters/knight/attributes/atack", "1", "did you mean \"attack\"?");
}

/* Each step makes a level, and jansson frees and copies levels by recursion. */
static void test_an_override_cannot_nest_without_end(void **state)
{
    (void)state;
    const char *pointer = "/skills/slash/meta", *listed = NULL;
    for (int steps = 3; steps < DOCUMENT_DEPTH_MAX; steps++)
        pointer = text_printf("%s/a", pointer);
    assert_non_null(resolve(text_printf("{scenario: duel, overrides: {%s: 1}}", pointer), &listed));
    assert_override_refused(text_printf("%s/a", pointer), "1", "at most 128 steps");
}

static void test_problems_point_into_the_request(void **state)
{
    (void)state;
    assert_refused("{scenario: duell}", "/scenario", "no scenario \"duell\"");
    assert_refused("{scenario: 3}", "/scenario", "an id or an object");
    assert_refused("{scenario: duel, seed: -1}", "/seed", "whole number");
    assert_refused("{scenario: {actors: [{id: a, character: k}]}}", "/scenario/actors/0/character",
                   "no character");
    assert_refused("{scenario: duel, pack: {skils: {}}}", "/pack/skils", "\"skills\"?");
    assert_refused("{scenario: duel, pack: {skills: {slash: {}}}}", "/pack/skills/slash", "frame");
    assert_refused("{scenario: duel, pack: {buffs: {b: {x: 1}}}}", "/pack/buffs/b/x", "no field");
    assert_refused("{scenario: duel, pack: {characters: {knight: {attributes: {hp: 1},"
                   " skills: [slash]}}}}",
                   "/skills/slash/timeline/0/damage:6", "\"attack\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_run_takes_only_what_it_reaches),
        cmocka_unit_test(test_a_request_lies_over_the_library),
        cmocka_unit_test(test_overrides),
        cmocka_unit_test(test_overrides_that_change_nothing_are_refused),
        cmocka_unit_test(test_an_override_cannot_nest_without_end),
        cmocka_unit_test(test_problems_point_into_the_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
