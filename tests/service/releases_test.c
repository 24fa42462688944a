/* What each release wrote must open in every later one. Nothing in tests/service/releases/VERSION
 * is ever changed:
 *
 *     spar.db           the database of a service that was killed in a live fight and a study
 *     replies.json      what that service had answered, by path
 *     pack.json         the release's examples
 *     small-packs.json  packs that use what the examples do not
 *
 * Some tests edit their copy of the database, to stand for a rule that plays a pack differently or
 * refuses it.
 */
#include "core/world/world.h"
#include "tests/service/support/client.h"
#include "tests/service/support/folder.h"

#define RELEASE "tests/service/releases/1.0.0"

_Static_assert(RULES_VERSION != 1, "these tests need other rules than those of 1.0.0");

/* Simulation 5 was live and study 10 was running when the service was killed. */
enum { FINISHED_SIMULATIONS = 4, FINISHED_STUDIES = 8 };

/* Today's rules give this stored simulation another result, and the others the same one. */
enum { CHANGED_SIMULATION = 3 };

#define SLASHED "{'result': {'actors': {'b': {'hp': 260}}}}"

static json_t *load(const char *path)
{
    json_t *value = kept(json_load_file(path, 0, NULL));
    assert_non_null(value);
    return value;
}

static Instance old_data(void)
{
    return (Instance){.data = folder_of_first_release()};
}

static void start(Instance *spar)
{
    instance_start(spar, LIST_OF("--threads", "1"));
}

static int start_on_old_data(void **state)
{
    static Instance spar;
    spar = old_data();
    start(&spar);
    *state = &spar;
    return 0;
}

/* A record of a fight that is played by today's rules, and says that its original was not. */
static void assert_played_anew(const json_t *record, const char *original)
{
    assert_has(record,
               text_printf("{'rules_version': %d, 'original_rules_version': 1}", RULES_VERSION));
    assert_has(value_at(record, "warnings.0"), "{'code': 'other_rules'}");
    assert_contains(text_at(record, "warnings.0.detail"), original);
}

static void answers_as_1_0_0_did(void **state)
{
    const char *path;
    json_t *reply;
    json_t *replies = load(RELEASE "/replies.json");
    assert_true(json_object_size(replies) > 20);
    json_object_foreach (replies, path, reply) {
        const Answer answer = instance_call(*state, CALL("GET", path));
        if (json_is_string(reply))
            assert_string_equal(answer.body, json_string_value(reply));
        else if (!value_has(answer.json, reply))
            fail_msg("%s gave %.700s", path, answer.body);
        if (value_at(reply, "created_at"))
            assert_has(answer.json, "{'rules_version': 1}");
    }
    assert_int_equal(number_at(EXPECT(200, *state, "GET", "/healthz"), "rules_version"),
                     RULES_VERSION);
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations?after=3"),
               "{'items': [{'seed': 7, 'rules_version': 1}, {'seed': 0, 'rules_version': 1}]}");
    assert_has(EXPECT(200, *state, "GET", "/v1/studies?after=3&limit=1"),
               "{'items': [{'rules_version': 1, 'seed': 0,"
               " 'outline': {'variant': {'/scenario/actors/0/attributes/hp': 400}}}]}");
    assert_has(EXPECT(200, *state, "PUT", "/v1/buffs/glow", "{}"), "{'revision': 3}");
}

static void streams_and_plays_anew_the_simulations_of_1_0_0(void **state)
{
    const char *rules =
        text_printf("{'rules_version': %d, 'stored_rules_version': 1}", RULES_VERSION);
    for (int id = 1; id <= FINISHED_SIMULATIONS; id++) {
        const char *path = text_printf("/v1/simulations/%d", id);
        const json_t *stored = EXPECT(200, *state, "GET", path);
        Client *viewer = client_watch(*state, path, "speed=max");
        const json_t *end = client_await(viewer, "end");
        assert_has(client_hello(viewer), rules);
        assert_has(end, rules);
        const bool differs = id == CHANGED_SIMULATION;
        assert_int_equal(json_is_true(value_at(end, "differs_from_stored")), differs);
        assert_int_equal(
            value_has(value_at(end, "result.actors"), value_at(stored, "result.actors")), !differs);
        client_close(viewer);

        const json_t *anew =
            EXPECT(201, *state, "POST", "/v1/simulations", text_printf("{'simulation': '%d'}", id));
        assert_played_anew(anew, text_printf("simulation %d", id));
        assert_same(value_at(anew, "result"), value_at(end, "result"));
        assert_same(value_at(anew, "seed"), value_at(stored, "seed"));
        assert_same(value_at(anew, "scenario"), value_at(stored, "scenario"));
        assert_same(EXPECT(200, *state, "GET", path), stored);
    }
    assert_contains(
        text_at(EXPECT(201, *state, "POST", "/v1/simulations/1/scenario", "{'id': 'kept'}"),
                "warnings.0.detail"),
        "version 1 of the rules");
}

static void ends_the_live_fight_of_1_0_0_as_another_fight(void **state)
{
    const json_t *record = EXPECT(200, *state, "GET", "/v1/simulations/5");
    assert_has(record, SLASHED);
    assert_played_anew(record, "played live");
    assert_has(EXPECT(200, *state, "GET", "/v1/simulations/5/pack"),
               "{'scenarios': {'standoff': {'duration': 21, 'inputs': [{'press': 'attack'}]}}}");
}

static void gives_the_tables_and_runs_of_the_studies_of_1_0_0(void **state)
{
    /* From the tables that 1.0.0 gave. */
    static const char *const tables[FINISHED_STUDIES] = {
        "'a',10,0.5,0.236593,0.763407,0,211,223",
        "'variant','a',10,0.9,0.59585,0.982124,0.1,229,223",
        "200,'b',10,0.9,0.59585,0.982124,0.1,154,163",
        "'a',10,0.5,0.236593,0.763407,0.4,226,223",
        "'gambler','knight',1,0.838875,1",
        "'100ms','a',10,0.5,0.236593,0.763407,0,211,223",
        "'on_block','slash',-7,'slash',40",
        "'one_slash','new','a',2,0,0,0.65762,1,120,120",
    };
    for (int id = 1; id <= FINISHED_STUDIES; id++) {
        assert_contains(
            instance_call(*state, CALL("GET", text_printf("/v1/studies/%d/csv", id))).body,
            requoted(tables[id - 1]));
        const char *typed =
            instance_call(*state, CALL("GET", text_printf("/v1/studies/%d/tables", id))).body;
        assert_contains(typed, "\"rows\":[[");
        assert_null(strstr(typed, "(null)"));
    }

    static const struct {
        int study;
        const char *batch;
    } batches[] = {{1, "result"},
                   {2, "result.variant"},
                   {3, "result.points.1.result"},
                   {4, "result.result"},
                   {6, "result.reaction_times.0.result"},
                   {8, "result.scenarios.1.new"}};
    for (size_t i = 0; i < sizeof batches / sizeof *batches; i++) {
        const int id = batches[i].study;
        const json_t *batch = value_at(
            EXPECT(200, *state, "GET", text_printf("/v1/studies/%d", id)), batches[i].batch);
        const json_t *replay = EXPECT(201, *state, "POST", "/v1/simulations",
                                      text_printf("{'study': '%d', 'point': %.0f, 'run': %.0f}", id,
                                                  json_number_value(value_at(batch, "point")),
                                                  number_at(batch, "notable.longest.run")));
        assert_played_anew(replay, text_printf("the run that study %d counted", id));
        assert_same(value_at(replay, "seed"), value_at(batch, "notable.longest.seed"));
    }
    assert_has(value_at(EXPECT(200, *state, "POST", "/v1/previews", "{'study': '5', 'run': 3}"),
                        "warnings.0"),
               "{'code': 'other_rules'}");
}

static void starts_the_unfinished_study_of_1_0_0_again_once(void **state)
{
    const char *restarted = text_printf(
        "{'rules_version': %d, 'original_rules_version': 1, 'state': 'running'}", RULES_VERSION);
    const double runs = instance_await_progress(*state, "/v1/studies/10", 0);
    assert_has(EXPECT(200, *state, "GET", "/v1/studies/10"), restarted);
    assert_null(
        value_at(EXPECT(201, *state, "POST", "/v1/simulations", "{'study': '10', 'run': 3}"),
                 "original_rules_version"));
    instance_stop(*state);

    start(*state);
    const json_t *resumed = EXPECT(200, *state, "GET", "/v1/studies/10");
    assert_has(resumed, restarted);
    assert_true(number_at(resumed, "partial.runs") >= runs);
}

static void counts_neither_old_chunks_nor_the_library_in_a_restarted_study(void **state)
{
    Instance spar = old_data();
    folder_replace(spar.data, "studies", "plan", "id = 10", "'runs':1000000000", "'runs':300");
    folder_replace(spar.data, "chunks", "outcome", "study = 10", NULL,
                   "{'id': 0, 'error': 'an old chunk was merged'}");
    folder_run_sql(spar.data, "DELETE FROM definitions");
    start(&spar);
    assert_same(instance_study_result(&spar, "/v1/studies/10"),
                instance_study_result(
                    *state, instance_begin_study(*state, "{'scenario': 'luck', 'runs': 300}")));
    instance_stop(&spar);
}

/* A plan's definitions have its request's overrides worked in. */
static Instance old_data_with_override(const char *override)
{
    const Instance spar = old_data();
    folder_replace(spar.data, "studies", "plan", "id = 10", "'runs':1000000000",
                   text_printf("'runs':300,'overrides':{%s}", override));
    return spar;
}

static void applies_no_override_twice_in_a_restarted_study(void **state)
{
    const char *hit = "{'type':'hit','frame':7,'damage':50}";
    const char *override = text_printf("'/skills/gamble/timeline/-':%s", hit);
    Instance spar = old_data_with_override(override);
    folder_replace(spar.data, "studies", "plan", "id = 10", "60)'}", text_printf("60)'},%s", hit));
    start(&spar);
    assert_same(
        instance_study_result(&spar, "/v1/studies/10"),
        instance_study_result(
            *state, instance_begin_study(
                        *state, text_printf("{'scenario': 'luck', 'runs': 300, 'overrides': {%s}}",
                                            override))));
    instance_stop(&spar);
}

static void does_not_restart_a_study_whose_override_left_the_hit_behind(void **state)
{
    (void)state;
    Instance spar = old_data_with_override("'/skills/gamble/startup':4");
    folder_replace(spar.data, "studies", "plan", "id = 10", "'startup':6", "'startup':4");
    start(&spar);
    const json_t *failed = EXPECT(200, &spar, "GET", "/v1/studies/10");
    assert_has(failed, "{'state': 'failed'}");
    assert_contains(text_at(failed, "error"), "/skills/gamble/startup now moves");
    instance_stop(&spar);
}

static void says_that_a_stream_contradicts_its_stored_result(void **state)
{
    (void)state;
    Instance spar = old_data();
    folder_replace(spar.data, "simulations", "pack", "id = 1", "'20 + self", "'30 + self");
    start(&spar);
    Client *viewer = client_watch(&spar, "/v1/simulations/1", "speed=max");
    assert_has(client_hello(viewer), "{'differs_from_stored': true}");
    assert_has(client_await(viewer, "end"),
               "{'differs_from_stored': true, 'result': {'actors': {'b': {'hp': 250}}}}");
    assert_has(EXPECT(200, &spar, "GET", "/v1/simulations/1"), SLASHED);
    client_close(viewer);
    instance_stop(&spar);
}

static void keeps_all_that_these_rules_refuse(void **state)
{
    (void)state;
    Instance spar = old_data();
    folder_replace(spar.data, "simulations", "pack", "id = 1", "'hitstun'", "'stagger'");
    folder_replace(spar.data, "simulations", "pack", "id = 5", "'hitstun'", "'stagger'");
    folder_replace(spar.data, "studies", "plan", "id = 1", "'damage'", "'harm'");
    folder_replace(spar.data, "studies", "plan", "id = 10", "'damage'", "'harm'");
    start(&spar);

    const json_t *replies = load(RELEASE "/replies.json");
    assert_has(EXPECT(200, &spar, "GET", "/v1/simulations/1"), SLASHED);
    assert_string_equal(instance_call(&spar, CALL("GET", "/v1/simulations/1/events")).body,
                        text_at(replies, "/v1/simulations/1/events"));
    assert_contains(text_at(EXPECT(409, &spar, "GET", "/v1/simulations/1/stream",
                                   .headers = LIST_OF(HANDSHAKE)),
                            "detail"),
                    "/skills/slash/timeline/0/stagger");
    assert_has(EXPECT(422, &spar, "POST", "/v1/simulations", "{'simulation': '1'}"),
               "{'errors': [{'pointer': '/skills/slash/timeline/0/stagger'}]}");

    const json_t *cut_off = EXPECT(200, &spar, "GET", "/v1/simulations/5");
    assert_has(cut_off, "{'rules_version': 1, 'result': null}");
    assert_contains(text_at(cut_off, "error"), "stagger");
    assert_contains(text_at(EXPECT(409, &spar, "GET", "/v1/simulations/5/events"), "detail"),
                    "stagger");
    const char *mended =
        dumped(kept(json_pack("{ss s{s{sO}}}", "simulation", "5", "pack", "skills", "slash",
                              EXPECT(200, &spar, "GET", "/v1/skills/slash"))));
    assert_has(EXPECT(201, &spar, "POST", "/v1/simulations", mended, strlen(mended)), SLASHED);

    assert_has(EXPECT(200, &spar, "GET", "/v1/studies/1"),
               "{'state': 'done', 'result': {'runs': 10}}");
    assert_contains(
        text_at(EXPECT(422, &spar, "POST", "/v1/simulations", "{'study': '1', 'run': 0}"),
                "errors.0.detail"),
        "harm");
    const json_t *failed = EXPECT(200, &spar, "GET", "/v1/studies/10");
    assert_has(failed, "{'state': 'failed', 'rules_version': 1, 'request': {'scenario': 'luck'}}");
    assert_contains(text_at(failed, "error"), "/skills/gamble/timeline/0/harm");
    instance_stop(&spar);
}

static void run_every_scenario(const Instance *spar, json_t *pack)
{
    const char *id;
    const json_t *scenario;
    assert_true(count_at(pack, "scenarios") > 0);
    json_object_foreach (value_at(pack, "scenarios"), id, scenario) {
        const char *request = dumped(kept(json_pack("{sO ss}", "pack", pack, "scenario", id)));
        EXPECT(201, spar, "POST", "/v1/simulations", request, strlen(request));
    }
}

static void runs_the_packs_of_1_0_0(void **state)
{
    const json_t *small = load(RELEASE "/small-packs.json");
    assert_true(json_array_size(small) > 50);
    for (size_t i = 0; i < json_array_size(small); i++)
        run_every_scenario(*state, json_array_get(small, i));

    size_t size;
    const char *examples = file_read(RELEASE "/pack.json", &size);
    EXPECT(200, *state, "POST", "/v1/packs", examples, size);
    run_every_scenario(*state, load(RELEASE "/pack.json"));
}

#define TEST_ON_OLD_DATA(test)                                                                     \
    cmocka_unit_test_setup_teardown(test, start_on_old_data, instance_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_ON_OLD_DATA(answers_as_1_0_0_did),
        TEST_ON_OLD_DATA(streams_and_plays_anew_the_simulations_of_1_0_0),
        TEST_ON_OLD_DATA(ends_the_live_fight_of_1_0_0_as_another_fight),
        TEST_ON_OLD_DATA(gives_the_tables_and_runs_of_the_studies_of_1_0_0),
        TEST_ON_OLD_DATA(starts_the_unfinished_study_of_1_0_0_again_once),
        TEST_WITH_SERVICE(counts_neither_old_chunks_nor_the_library_in_a_restarted_study),
        TEST_WITH_SERVICE(applies_no_override_twice_in_a_restarted_study),
        cmocka_unit_test(does_not_restart_a_study_whose_override_left_the_hit_behind),
        cmocka_unit_test(says_that_a_stream_contradicts_its_stored_result),
        cmocka_unit_test(keeps_all_that_these_rules_refuse),
        TEST_WITH_SERVICE(runs_the_packs_of_1_0_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
