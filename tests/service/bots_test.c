/* Trained bots in the service and the commands: stored, played live, and written to files. */
#include "tests/service/support/client.h"
#include "tests/service/support/folder.h"
#include "tests/support/program.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#define PACK "tests/service/pack.yaml"
#define LEARN "learn", PACK, "--scenario", "luck", "--effort", "0.001", "--runs", "8"
#define WITH_BOT "'scenario': 'luck', 'overrides': {'/scenario/actors/0/bot': 'luck.a.gambler'}"

static const char *bots_path;

static int train(void **state)
{
    (void)state;
    bots_path = text_printf("%s/bots.json", temp_folder());
    return SPAR(LEARN, "--team", "a", "--out", bots_path).status;
}

static json_t *trained(void)
{
    return value_at(kept(json_load_file(bots_path, 0, NULL)), "bots");
}

static int files_in(const char *folder)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, NULL, NULL);
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return count - 2;
}

static void out_adds_to_a_file_of_bots_through_a_link(void **state)
{
    (void)state;
    const char *real = temp_file("real.json", file_read(bots_path, NULL));
    const char *link = text_printf("%s/link.json", temp_folder());
    assert_int_equal(symlink(real, link) | chmod(real, 0640), 0);
    assert_int_equal(SPAR(LEARN, "--team", "b", "--out", link).status, 0);
    const json_t *bots = value_at(kept(json_load_file(real, 0, NULL)), "bots");
    assert_same(json_object_get(bots, "luck.a.gambler"),
                json_object_get(trained(), "luck.a.gambler"));
    assert_non_null(json_object_get(bots, "luck.b.gambler"));
    struct stat status;
    assert_true(stat(real, &status) == 0 && (status.st_mode & 0777) == 0640);
}

static void out_spares_other_files_and_leaves_none_after_a_failure(void **state)
{
    (void)state;
    static const char *const others[] = {"{\"skills\": {}}", "{\"bots\": {}, \"skills\": {}}",
                                         "notes"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        const char *path = temp_file("mine.json", others[i]);
        const Outcome refused = SPAR(LEARN, "--out", path);
        assert_int_equal(refused.status, 1);
        assert_contains(refused.err, "holds something other than bots");
        assert_string_equal(file_read(path, NULL), others[i]);
    }
    const char *folder = temp_folder();
    assert_contains(SPAR(LEARN, "--out", folder).err, "holds something other than bots");
    const Outcome lost = SPAR(LEARN, "--out", text_printf("%s/no/bots.json", folder));
    assert_contains(lost.err, "cannot write");
    assert_string_equal(lost.out, "");
    assert_int_equal(
        SPAR(LEARN, "--team", "c", "--out", text_printf("%s/bots.json", folder)).status, 1);
    assert_int_equal(files_in(folder), 0);
}

static void a_write_that_fails_keeps_the_old_bots(void **state)
{
    (void)state;
    const char *folder = temp_folder(), *path = text_printf("%s/bots.json", folder);
    const char *old = file_read(bots_path, NULL);
    file_write(path, old, strlen(old));
    const Outcome failed =
        program_run(LIST_OF("sh", "-c", "trap '' XFSZ; ulimit -f 32; exec \"$@\"", "sh",
                            program_path(), LEARN, "--team", "b", "--out", path));
    assert_contains(failed.err, "cannot write");
    assert_string_equal(file_read(path, NULL), old);
    assert_int_equal(files_in(folder), 1);
}

static void an_import_keeps_the_bots_of_its_pack(void **state)
{
    (void)state;
    const char *table =
        temp_file("moves.csv", "name,startup,active,recovery,damage\njab,3,2,5,10\n");
    const json_t *pack = kept(json_loads(SPAR("import", table, "--into", bots_path).out, 0, NULL));
    assert_same(value_at(pack, "bots"), trained());
    assert_int_equal(count_at(pack, "skills"), 1);
}

static Instance start_with_bots(void)
{
    Instance spar = {0};
    instance_start(&spar, LIST_OF(TEST_PACK, bots_path));
    return spar;
}

static void a_person_fights_a_bot_in_lockstep_and_the_fight_replays(void **state)
{
    (void)state;
    Instance spar = start_with_bots();
    const char *live = instance_simulate(&spar, "{" WITH_BOT ", 'live': true, 'players': ['b']}");
    Client *player = client_watch(&spar, live, "paused=true");
    client_send(player, "{'type': 'input', 'actor': 'b', 'cast': 'gamble'}");
    client_send(player, "{'type': 'step', 'ticks': 300}");
    for (int tick = 0; tick < 300; tick++)
        client_await(player, "tick");
    client_send(player, "{'type': 'stop'}");
    const json_t *result = value_at(client_await(player, "end"), "result");
    client_close(player);
    assert_has(result, "{'players': [{'bot': 'luck.a.gambler'}, {'played_by': 'input'}]}");
    assert_true(number_at(result, "actors.a.damage_dealt") > 0 &&
                number_at(result, "actors.b.damage_dealt") > 0);
    assert_same(
        value_at(EXPECT(201, &spar, "POST", "/v1/simulations", "{'simulation': '1'}"), "result"),
        result);

    const char *taken = instance_simulate(&spar, "{" WITH_BOT ", 'live': true, 'players': ['a']}");
    player = client_watch(&spar, taken, "paused=true");
    client_send(player, "{'type': 'stop'}");
    assert_has(client_await(player, "end"),
               "{'result': {'players': [{'played_by': 'input'}, {}]}}");
    client_close(player);
    instance_stop(&spar);
}

static double database_bytes(Instance *spar)
{
    struct stat status;
    instance_stop(spar);
    assert_int_equal(stat(text_printf("%s/spar.db", spar->data), &status), 0);
    instance_start(spar, LIST_OF(TEST_PACK, bots_path));
    return (double)status.st_size;
}

static const char *stored_weights(const Instance *spar, const char *simulation)
{
    const json_t *pack = EXPECT(200, spar, "GET", text_printf("%s/pack", simulation));
    return text_at(json_object_get(value_at(pack, "bots"), "luck.a.gambler"), "weights");
}

static void weights_are_stored_once_and_go_with_their_last_user(void **state)
{
    (void)state;
    Instance spar = start_with_bots();
    const char *weights = text_at(json_object_get(trained(), "luck.a.gambler"), "weights");
    const double empty = database_bytes(&spar);
    for (int i = 0; i < 40; i++)
        instance_simulate(&spar, "{" WITH_BOT "}");
    const char *study = instance_begin_study(&spar, "{" WITH_BOT ", 'runs': 2}");
    instance_study_result(&spar, study);
    /* Compressed, forty copies would take over ten times the weights' digits. */
    assert_true(database_bytes(&spar) - empty < 6 * (double)strlen(weights));

    EXPECT(204, &spar, "DELETE", "/v1/bots/luck.a.gambler");
    EXPECT(204, &spar, "DELETE", "/v1/simulations?before=40");
    assert_string_equal(stored_weights(&spar, "/v1/simulations/40"), weights);
    EXPECT(204, &spar, "DELETE", "/v1/simulations/40");
    const char *replay = instance_simulate(&spar, "{'study': '1', 'run': 1}");
    EXPECT(204, &spar, "DELETE", study);
    assert_string_equal(stored_weights(&spar, replay), weights);
    EXPECT(204, &spar, "DELETE", replay);
    instance_stop(&spar);
    /* This breaks the table's constraint if any weights are left. */
    folder_run_sql(spar.data, "INSERT INTO facts SELECT 'left', NULL FROM weights");
}

static void damaged_weights_are_an_error_and_are_not_shared(void **state)
{
    (void)state;
    Instance spar = start_with_bots();
    const char *first = instance_simulate(&spar, "{" WITH_BOT "}");
    const char *weights = stored_weights(&spar, first);
    folder_flip_bit(spar.data, "weights", "body", 1, 5000);
    const char *second = instance_simulate(&spar, "{" WITH_BOT "}");
    assert_string_equal(stored_weights(&spar, second), weights);
    assert_has(EXPECT(500, &spar, "GET", text_printf("%s/pack", first)),
               "{'damaged': {'kind': 'simulations', 'id': '1'}}");
    folder_run_sql(spar.data, "DELETE FROM weights");
    assert_has(EXPECT(500, &spar, "POST", "/v1/simulations", "{'simulation': '2'}"),
               "{'damaged': {'kind': 'simulations', 'id': '2'}}");
    EXPECT(204, &spar, "DELETE", first);
    instance_stop(&spar);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(out_adds_to_a_file_of_bots_through_a_link),
        cmocka_unit_test(out_spares_other_files_and_leaves_none_after_a_failure),
        cmocka_unit_test(a_write_that_fails_keeps_the_old_bots),
        cmocka_unit_test(an_import_keeps_the_bots_of_its_pack),
        cmocka_unit_test(a_person_fights_a_bot_in_lockstep_and_the_fight_replays),
        cmocka_unit_test(weights_are_stored_once_and_go_with_their_last_user),
        cmocka_unit_test(damaged_weights_are_an_error_and_are_not_shared),
    };
    return cmocka_run_group_tests(tests, train, NULL);
}
