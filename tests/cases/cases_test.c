/* Runs each worked case with the core's shortcuts, and again tick by tick with nothing skipped. An
 * argument picks the cases whose names contain it. */
#include "tests/cases/case.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/test.h"

/* Runs the program, and returns a new list of the JSON values that it prints. */
static json_t *lines_of(const char *path, const char *scenario, const char *flag)
{
    const Outcome outcome = SPAR("run", path, "--scenario", scenario, flag);
    if (outcome.status != 0)
        fail_msg("%s", outcome.err);
    json_t *lines = json_array();
    for (const char *rest = outcome.out; rest[strspn(rest, "\n")] != '\0';) {
        json_error_t error;
        json_t *line = json_loads(rest, JSON_DISABLE_EOF_CHECK, &error);
        assert_non_null(line);
        json_array_append_new(lines, line);
        rest += error.position;
    }
    return lines;
}

static json_t *run_program(const json_t *document, const char *scenario)
{
    const char *path = temp_file("pack.json", fight_text(document));
    json_t *results = lines_of(path, scenario, "--json");
    json_t *run = json_pack("{so sO}", "events", lines_of(path, scenario, "--events"), "result",
                            json_array_get(results, 0));
    json_decref(results);
    return run;
}

static void follows_the_rules(void **state)
{
    const json_t *predicted = *state;
    const json_t *document = json_object_get(predicted, "pack");
    const json_t *named = json_object_get(predicted, "scenario");
    const char *scenario = named ? json_string_value(named) : "case";

    Pack *pack = fight_compile(document, scenario);
    /* Starting the program costs far more than a fight, so only the long form goes through it. */
    const bool is_long_form = json_object_get(predicted, "about") != NULL;
    json_t *run = is_long_form ? run_program(document, scenario) : fight_skipping(pack);
    json_t *stepped = fight_stepping(pack, json_object_get(predicted, "ticks") != NULL);
    json_object_set(run, "ticks", json_object_get(stepped, "ticks"));
    const int faults = case_count_faults(predicted, run);
    const char *difference = fight_difference(run, stepped);
    json_decref(stepped);
    json_decref(run);
    pack_free(pack);

    if (difference)
        fail_msg("between the skipping run and the exhaustive one, %s", difference);
    assert_int_equal(faults, 0);
}

int main(int count, char **arguments)
{
    json_t *cases = case_load_all();
    struct CMUnitTest *tests = calloc(json_object_size(cases), sizeof *tests);
    size_t picked = 0;
    const char *name;
    json_t *predicted;
    json_object_foreach (cases, name, predicted)
        if (count < 2 || strstr(name, arguments[1]))
            tests[picked++] = (struct CMUnitTest){
                .name = name, .test_func = follows_the_rules, .initial_state = predicted};
    const int failed = _cmocka_run_group_tests("cases", tests, picked, NULL, NULL);
    free(tests);
    json_decref(cases);
    return failed > 0 || picked == 0;
}
