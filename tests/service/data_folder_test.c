/* The data folder: who may read it, what happens when it goes or is damaged, and pruning. */
#include "service/store/restoring.h"
#include "tests/service/support/folder.h"
#include "tests/service/support/instance.h"
#include "tests/support/program.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

#define FILES LIST_OF("spar.db", "spar.db-wal", "spar.db-shm", "spar.reserve")

static const char *path_in(const Instance *spar, const char *name)
{
    return text_printf("%s/%s", spar->data, name);
}

static struct stat status_of(const Instance *spar, const char *name)
{
    struct stat status;
    assert_int_equal(stat(path_in(spar, name), &status), 0);
    return status;
}

static void assert_private(Instance spar, mode_t folder_mode)
{
    instance_start(&spar, LIST_OF("--no-examples", "--threads", "1"));
    assert_int_equal(status_of(&spar, ".").st_mode & ALLPERMS, folder_mode);
    for (const char *const *name = FILES; *name; name++)
        assert_int_equal(status_of(&spar, *name).st_mode & ALLPERMS, 0600);
    instance_stop(&spar);
}

static void is_its_owners_alone(void **state)
{
    (void)state;
    umask(0);
    assert_private((Instance){.data = text_printf("%s/new/data/", temp_folder())}, 0700);

    const Instance old = {.data = folder_of_first_release()};
    assert_int_equal(chmod(old.data, 0755), 0);
    assert_private(old, 0700);

    const Instance shared = {.data = folder_of_first_release()};
    file_write(path_in(&shared, "notes.txt"), "", 0);
    assert_int_equal(chmod(shared.data, 0755), 0);
    assert_private(shared, 0755);
    assert_int_equal(status_of(&shared, "notes.txt").st_mode & ALLPERMS, 0666);
}

static void assert_gone(const Instance *spar)
{
    assert_contains(text_at(EXPECT(503, spar, "GET", "/healthz"), "detail"), "removed or replaced");
    EXPECT(503, spar, "PUT", "/v1/buffs/lost", "{}");
    EXPECT(503, spar, "DELETE", "/v1/buffs/kept");
    EXPECT(503, spar, "POST", "/v1/simulations", "{'scenario': 'one_slash'}");
    assert_non_null(value_at(EXPECT(200, spar, "GET", "/v1/export"), "buffs.kept"));
}

static void acknowledges_no_write_to_a_folder_that_has_gone(void **state)
{
    Instance *spar = *state, other = {.data = spar->data};
    EXPECT(201, spar, "PUT", "/v1/buffs/kept", "{}");

    /* A read that fails must not cost the connection through which the library can be saved. */
    folder_flip_bit(spar->data, "revisions", "body", 1, 0);
    EXPECT(500, spar, "GET", "/v1/export");
    folder_flip_bit(spar->data, "revisions", "body", 1, 0);

    const char *away = text_printf("%s/away", temp_folder());
    assert_int_equal(rename(spar->data, away), 0);
    assert_gone(spar);
    assert_int_equal(rename(away, spar->data), 0);
    EXPECT(200, spar, "GET", "/healthz");
    EXPECT(404, spar, "GET", "/v1/buffs/lost");

    assert_int_equal(unlink(path_in(spar, "spar.db-wal")), 0);
    assert_gone(spar);

    /* Another service's folder takes its place, and must come to no harm. */
    assert_int_equal(rename(spar->data, away), 0);
    instance_start(&other, LIST_OF("--no-examples"));
    assert_gone(spar);
    instance_stop(spar);
    EXPECT(201, &other, "PUT", "/v1/buffs/new", "{}");
    *spar = other;
}

static void is_unhealthy_while_it_cannot_write(void **state)
{
    const Instance *spar = *state;
    sqlite3 *other;
    assert_int_equal(sqlite3_open(path_in(spar, "spar.db"), &other), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "BEGIN IMMEDIATE", NULL, NULL, NULL), SQLITE_OK);
    for (int waited = 0; instance_call(spar, CALL("GET", "/healthz")).status != 503;)
        wait_a_little(&waited, "the health to fail");
    process_await(&spar->process, "database is locked");
    sqlite3_close(other);
    EXPECT(200, spar, "GET", "/healthz");
}

/* Some bits of a compressed value mean nothing, so the reply may also be the right one. */
static void assert_damage_shows(const Instance *spar, const char *path, const char *table,
                                const char *column, long row)
{
    const char *right = instance_call(spar, CALL("GET", path)).body;
    int errors = 0;
    for (size_t place = 5; place < 400; place += 37) {
        folder_flip_bit(spar->data, table, column, row, place);
        const Answer answer = instance_call(spar, CALL("GET", path));
        errors += answer.status == 500;
        if (answer.status == 500)
            assert_contains(answer.body, "damaged");
        else
            assert_string_equal(answer.body, right);
        folder_flip_bit(spar->data, table, column, row, place);
    }
    assert_true(errors > 0);
    EXPECT(200, spar, "GET", path);
}

static void damaged_data_is_an_error(void **state)
{
    (void)state;
    const char *pack = temp_file("pack.yaml", "buffs: {b: {meta: 1234567890123}}");
    Instance spar = {0};
    instance_start(&spar, LIST_OF(pack, TEST_PACK));
    EXPECT(201, &spar, "PUT", "/v1/models/m", "{'asset': {'version': '2.0'}}");
    instance_simulate(&spar, "{'scenario': 'one_slash'}");
    instance_study_result(&spar, instance_begin_study(&spar, "{'scenario': 'luck', 'runs': 1}"));
    assert_damage_shows(&spar, "/v1/buffs/b", "revisions", "body", 1);
    assert_damage_shows(&spar, "/v1/export", "revisions", "body", 1);
    assert_damage_shows(&spar, "/v1/models/m", "models", "body", 1);
    assert_damage_shows(&spar, "/v1/simulations/1", "simulations", "record", 1);
    assert_damage_shows(&spar, "/v1/simulations/1/pack", "simulations", "pack", 1);
    assert_damage_shows(&spar, "/v1/simulations/1/events", "simulations", "events", 1);
    for (const char *const *column = LIST_OF("summary", "request", "result"); *column; column++)
        assert_damage_shows(&spar, "/v1/studies/1", "studies", *column, 1);

    /* The service still starts, and a write mends the definition. */
    folder_flip_bit(spar.data, "revisions", "body", 1, 10);
    instance_stop(&spar);
    instance_start(&spar, LIST_OF(pack));
    EXPECT(500, &spar, "GET", "/v1/buffs/b");
    process_await(&spar.process, "\"b\" in /v1/buffs is damaged");
    EXPECT(200, &spar, "GET", "/v1/buffs");
    EXPECT(200, &spar, "PUT", "/v1/buffs/b", "{}");
    EXPECT(200, &spar, "GET", "/v1/buffs/b");
    instance_stop(&spar);
}

static void a_list_names_its_damaged_record_which_can_then_be_deleted(void **state)
{
    const Instance *spar = *state;
    EXPECT(201, spar, "PUT", "/v1/models/m", "{'asset': {'version': '2.0'}}");
    EXPECT(201, spar, "PUT", "/v1/buffs/b", "{'meta': 1234567890123}");
    folder_run_sql(spar->data, "UPDATE revisions SET body = '{\"meta\":1}' WHERE id = 'b'");
    for (int i = 0; i < 3; i++) {
        instance_simulate(spar, "{'scenario': 'one_slash'}");
        instance_study_result(spar, instance_begin_study(spar, "{'scenario': 'luck', 'runs': 1}"));
    }
    folder_flip_bit(spar->data, "models", "body", 1, 20);
    folder_flip_bit(spar->data, "simulations", "record", 2, 0);
    folder_flip_bit(spar->data, "simulations", "events", 3, 0);
    folder_flip_bit(spar->data, "studies", "summary", 2, 0);
    folder_flip_bit(spar->data, "studies", "result", 1, 0);
    assert_null(value_at(EXPECT(500, spar, "GET", "/v1/buffs/b?revision=1"), "damaged"));
    assert_has(EXPECT(500, spar, "GET", "/v1/export"), "{'damaged': {'kind': 'buffs', 'id': 'b'}}");

    static const struct {
        const char *path, *kind, *id;
        long afterwards;
    } reads[] = {{"/v1/buffs?full=true", "buffs", "b", 200},
                 {"/v1/simulations", "simulations", "2", 200},
                 {"/v1/studies", "studies", "2", 200},
                 {"/v1/simulations/3/events", "simulations", "3", 404},
                 {"/v1/studies/1", "studies", "1", 404},
                 {"/v1/models/m", "models", "m", 404}};
    for (size_t i = 0; i < sizeof reads / sizeof *reads; i++) {
        const char *kind = reads[i].kind, *id = reads[i].id;
        const json_t *problem = EXPECT(500, spar, "GET", reads[i].path);
        assert_has(problem, text_printf("{'damaged': {'kind': '%s', 'id': '%s'}}", kind, id));
        assert_contains(text_at(problem, "detail"), text_printf("\"%s\" in /v1/%s", id, kind));
        EXPECT(204, spar, "DELETE", text_printf("/v1/%s/%s", kind, id));
        EXPECT(reads[i].afterwards, spar, "GET", reads[i].path);
    }
}

static void copy_database(const char *from, const char *to)
{
    size_t size;
    const char *bytes = file_read(text_printf("%s/spar.db", from), &size);
    file_write(text_printf("%s/spar.db", to), bytes, size);
}

/* Gives a new folder with the backup that the manual describes. */
static const char *back_up(const Instance *spar)
{
    const char *folder = temp_folder();
    folder_run_sql(spar->data, text_printf("VACUUM INTO '%s/spar.db'", folder));
    return folder;
}

static const char *data_id_of(const Instance *spar)
{
    return text_at(EXPECT(200, spar, "GET", "/healthz"), "data_id");
}

/* The backup has revision 1 of `b`. Clients hold its revision 2, and revision 1 of `later`. */
static void assert_no_etag_comes_back(Instance spar, const char *data_id)
{
    instance_start(&spar, LIST_OF("--no-examples"));
    assert_string_not_equal(data_id, data_id_of(&spar));
    const double revision = number_at(EXPECT(200, &spar, "PUT", "/v1/buffs/b", "{'meta': 3}",
                                             .headers = LIST_OF("If-Match: \"1\"")),
                                      "revision");
    EXPECT(201, &spar, "PUT", "/v1/buffs/later", "{'meta': 3}");
    EXPECT(412, &spar, "PUT", "/v1/buffs/b", "{}", .headers = LIST_OF("If-Match: \"2\""));
    EXPECT(412, &spar, "DELETE", "/v1/buffs/later", .headers = LIST_OF("If-Match: \"1\""));
    assert_has(EXPECT(200, &spar, "DELETE", "/v1/revisions?keep=1"), "{'removed': 0}");

    /* A later start is no restore. */
    data_id = data_id_of(&spar);
    instance_stop(&spar);
    instance_start(&spar, LIST_OF("--no-examples"));
    assert_string_equal(data_id_of(&spar), data_id);
    assert_int_equal(number_at(EXPECT(200, &spar, "PUT", "/v1/buffs/b", "{}"), "revision"),
                     revision + 1);
    instance_stop(&spar);
}

static void a_restored_backup_gives_out_no_revision_again(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    EXPECT(201, &spar, "PUT", "/v1/buffs/b", "{'meta': 1}");
    const char *data_id = data_id_of(&spar), *backup = back_up(&spar), *copy = temp_folder();
    instance_stop(&spar);
    copy_database(spar.data, copy);
    instance_start(&spar, LIST_OF("--no-examples"));
    assert_has(EXPECT(200, &spar, "PUT", "/v1/buffs/b", "{'meta': 2}"), "{'revision': 2}");
    assert_has(EXPECT(201, &spar, "PUT", "/v1/buffs/later", "{}"), "{'revision': 1}");
    instance_stop(&spar);

    copy_database(backup, spar.data);
    assert_no_etag_comes_back(spar, data_id);
    if (!restoring_examine(path_in(&spar, "spar.db")).birth)
        skip(); /* The file system does not tell a copy from its original. */
    assert_no_etag_comes_back((Instance){.data = copy}, data_id);
}

static void assert_overwriting_shows(Instance *spar, const char *source)
{
    EXPECT(201, spar, "PUT", "/v1/buffs/in_the_log", "{}");
    copy_database(source, spar->data);
    EXPECT(503, spar, "PUT", "/v1/buffs/lost", "{}");
    EXPECT(503, spar, "GET", "/v1/export");
    assert_contains(text_at(EXPECT(503, spar, "GET", "/healthz"), "detail"), "written over");
    instance_stop(spar);
    size_t size, size_now;
    const char *copied = file_read(text_printf("%s/spar.db", source), &size);
    const char *now = file_read(path_in(spar, "spar.db"), &size_now);
    assert_int_equal(size_now, size);
    assert_memory_equal(now, copied, size);
}

static void acknowledges_no_write_once_the_database_is_copied_over(void **state)
{
    (void)state;
    Instance spar = instance_with_limits("");
    assert_overwriting_shows(&spar, back_up(&spar));
    Process again =
        process_start(LIST_OF(program_path(), "serve", "--port", "0", "--data", spar.data), NULL);
    process_await(&again, "restore the backup to an empty folder");
    assert_int_equal(process_end(&again, 0), 1);

    /* This copy is older by one small edit, and has as many pages. */
    spar = instance_with_limits("");
    instance_stop(&spar);
    const char *copy = temp_folder();
    copy_database(spar.data, copy);
    instance_start(&spar, LIST_OF("--no-examples"));
    EXPECT(201, &spar, "PUT", "/v1/buffs/b", "{}");
    instance_stop(&spar);
    instance_start(&spar, LIST_OF("--no-examples"));
    assert_overwriting_shows(&spar, copy);
}

static void damaged_unfinished_work_lets_the_service_start(void **state)
{
    Instance *spar = *state;
    for (int i = 0; i < 2; i++) {
        instance_simulate(spar, "{'scenario': 'standoff', 'live': true}");
        instance_begin_study(spar, "{'scenario': 'luck', 'runs': 1000000000}");
    }
    process_end(&spar->process, SIGKILL);
    folder_flip_bit(spar->data, "simulations", "record", 1, 20);
    folder_flip_bit(spar->data, "simulations", "pack", 2, 20);
    folder_flip_bit(spar->data, "studies", "summary", 1, 20);
    folder_flip_bit(spar->data, "studies", "plan", 2, 20);
    instance_start(spar, NULL);
    EXPECT(200, spar, "GET", "/healthz");
    assert_has(EXPECT(200, spar, "GET", "/v1/studies/2?wait=100"), "{'state': 'failed'}");
    for (int waited = 0; !value_at(EXPECT(200, spar, "GET", "/v1/simulations/2"), "error");)
        wait_a_little(&waited, "the simulation to fail");
    EXPECT(204, spar, "DELETE", "/v1/simulations/1");
    EXPECT(204, spar, "DELETE", "/v1/studies/1");
    assert_has(EXPECT(200, spar, "GET", "/v1/simulations"), "{'total': 1}");
    assert_has(EXPECT(200, spar, "GET", "/v1/studies"), "{'total': 1}");
}

static void pruning_keeps_the_newest_revisions_and_their_numbers(void **state)
{
    const Instance *spar = *state;
    enum { MANY = 300 }; /* More than one step deletes. */
    for (int round = 1; round <= 4; round++) {
        const char *buffs = "";
        for (int i = 0; i < MANY; i++)
            buffs = text_printf("%s b%d: {meta: %d},", buffs, i, round);
        EXPECT(200, spar, "POST", "/v1/packs", text_printf("buffs: {%s}", buffs));
    }
    const char *simulation = instance_simulate(spar, "{'scenario': 'one_slash'}");
    const json_t *record = EXPECT(200, spar, "GET", simulation);
    EXPECT(204, spar, "DELETE", "/v1/skills/slash");
    EXPECT(400, spar, "DELETE", "/v1/revisions");

    assert_int_equal(number_at(EXPECT(200, spar, "DELETE", "/v1/revisions?keep=1"), "removed"),
                     2 * MANY);
    assert_has(EXPECT(200, spar, "GET", "/v1/buffs/b299/revisions"),
               "{'total': 2, 'items': [{'revision': 4}, {'revision': 3}]}");
    assert_has(EXPECT(200, spar, "GET", "/v1/buffs/b299?revision=3"), "{'meta': 3}");
    assert_contains(text_at(EXPECT(404, spar, "GET", "/v1/buffs/b299?revision=2"), "detail"),
                    "pruned");

    assert_int_equal(number_at(EXPECT(200, spar, "DELETE", "/v1/revisions?keep=0"), "removed"),
                     MANY + 1);
    assert_has(
        EXPECT(200, spar, "PUT", "/v1/buffs/b0", "{}", .headers = LIST_OF("If-Match: \"4\"")),
        "{'revision': 5}");
    assert_same(
        value_at(EXPECT(201, spar, "POST", "/v1/simulations", "{'simulation': '1'}"), "result"),
        value_at(record, "result"));

    instance_stop(*state);
    instance_start(*state, LIST_OF(TEST_PACK));
    assert_has(EXPECT(201, spar, "PUT", "/v1/skills/slash", "{'frames': 1}"), "{'revision': 3}");
}

static void pruning_gives_the_disk_back(void **state)
{
    const Instance *spar = *state;
    for (int i = 0; i < 6; i++)
        instance_call(spar, CALL("PUT", "/v1/buffs/b", text_printf("{'meta': '%1000000d'}", i)));
    EXPECT(204, spar, "DELETE", "/v1/buffs/b");
    assert_has(EXPECT(200, spar, "DELETE", "/v1/revisions?keep=0"), "{'removed': 6}");
    assert_true(status_of(spar, "spar.db").st_size + status_of(spar, "spar.db-wal").st_size <
                500000);
}

/* SQLite removes a temporary file at once, but making it changes its folder's time. */
static void deletes_many_simulations_without_a_temporary_file(void **state)
{
    (void)state;
    const char *scratch = temp_folder();
    assert_int_equal(utime(scratch, &(struct utimbuf){0}), 0);
    Instance spar = {0};
    setenv("SQLITE_TMPDIR", scratch, true);
    instance_start(&spar, LIST_OF(TEST_PACK));
    unsetenv("SQLITE_TMPDIR");
    for (int i = 0; i < 300; i++)
        instance_simulate(&spar, "{'scenario': 'one_slash'}");
    EXPECT(204, &spar, "DELETE", "/v1/simulations?before=300");
    assert_has(EXPECT(200, &spar, "GET", "/v1/simulations"), "{'total': 1}");
    instance_stop(&spar);
    struct stat status;
    assert_int_equal(stat(scratch, &status), 0);
    assert_int_equal(status.st_mtime, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_its_owners_alone),
        TEST_WITH_SERVICE(acknowledges_no_write_to_a_folder_that_has_gone),
        TEST_WITH_SERVICE(is_unhealthy_while_it_cannot_write),
        cmocka_unit_test(damaged_data_is_an_error),
        TEST_WITH_SERVICE(a_list_names_its_damaged_record_which_can_then_be_deleted),
        cmocka_unit_test(a_restored_backup_gives_out_no_revision_again),
        cmocka_unit_test(acknowledges_no_write_once_the_database_is_copied_over),
        TEST_WITH_SERVICE(damaged_unfinished_work_lets_the_service_start),
        TEST_WITH_SERVICE(pruning_keeps_the_newest_revisions_and_their_numbers),
        TEST_WITH_SERVICE(pruning_gives_the_disk_back),
        cmocka_unit_test(deletes_many_simulations_without_a_temporary_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
