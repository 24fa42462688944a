/* `spar serve PACK`, and what the data folder holds already. */
#include "tests/service/support/folder.h"
#include "tests/service/support/instance.h"
#include "tests/support/program.h"

#define BOUT "{'scenario': 'bout'}"

/* It uses the buff `dazed`, which the examples have too. */
static const char *pack_with(const char *buffs)
{
    return temp_file(
        "pack.yaml",
        text_printf("skills: {cut: {frames: 9, timeline: [{type: buff, frame: 5, buff: dazed}]}}\n"
                    "characters: {cutter: {attributes: {hp: 9}, skills: [cut]}}\n"
                    "scenarios: {bout: {duration: 9, actors: [{id: a, character: cutter}]}}\n"
                    "buffs: {%s}\n",
                    buffs));
}

static void a_new_library_has_the_packs_alone(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, LIST_OF(pack_with("")));
    assert_contains(file_read(spar.process.log, NULL), "pack.yaml:1:");
    assert_has(EXPECT(200, &spar, "GET", "/v1/scenarios"), "{'total': 1}");
    assert_contains(text_at(EXPECT(422, &spar, "POST", "/v1/simulations", BOUT), "errors.0.detail"),
                    "dazed");
    instance_stop(&spar);
}

static void assert_refused(const Instance *spar)
{
    const Outcome outcome = SPAR("serve", "--port", "0", "--data", spar->data, pack_with(""));
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "pack.yaml:1:");
    assert_contains(outcome.err,
                    "the packs lack the buff \"dazed\", and fights would use the example");
}

static void a_stored_example_fills_no_gap(void **state)
{
    (void)state;
    Instance spar = {0};
    instance_start(&spar, NULL);
    const json_t *examples = EXPECT(200, &spar, "GET", "/v1/export");
    instance_stop(&spar);
    assert_refused(&spar);
    instance_start(&spar, NULL);
    assert_same(EXPECT(200, &spar, "GET", "/v1/export"), examples);
    instance_stop(&spar);

    instance_start(&spar, LIST_OF(pack_with("dazed: {}")));
    EXPECT(201, &spar, "POST", "/v1/simulations", BOUT);
    EXPECT(200, &spar, "GET", "/v1/scenarios/duel");
    instance_stop(&spar);

    /* The stored buff is now the user's own. */
    instance_start(&spar, LIST_OF(pack_with("")));
    assert_contains(file_read(spar.process.log, NULL),
                    "warning: the packs lack the buff \"dazed\", so fights use the one stored");
    instance_stop(&spar);
}

/* Release 1.0.0 did not mark its examples. These rows are where its first start put them. */
static void nor_does_an_example_that_1_0_0_stored(void **state)
{
    (void)state;
    const Instance spar = {.data = folder_of_first_release()};
    folder_run_sql(
        spar.data,
        "INSERT INTO revisions (rowid, kind, id, revision, updated_at, body) VALUES"
        " (42, 'scenarios', 'rhythm_combo', 1, '', '{}'), (130, 'buffs', 'dazed', 1, '', '{}');"
        "UPDATE revisions SET rowid = 145 WHERE id = 'one_slash';"
        "INSERT INTO definitions VALUES ('buffs', 'dazed', 1)");
    assert_refused(&spar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_library_has_the_packs_alone),
        cmocka_unit_test(a_stored_example_fills_no_gap),
        cmocka_unit_test(nor_does_an_example_that_1_0_0_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
