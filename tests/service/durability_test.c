#include "core/base/hash.h"
#include "tests/service/support/client.h"
#include "tests/service/support/folder.h"
#include "tests/support/program.h"

#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum { ROUNDS = 100, BUFFS = 40 };

typedef struct Killer {
    pid_t victim;
    useconds_t delay;
} Killer;

static void *kill_soon(void *context)
{
    const Killer *killer = context;
    usleep(killer->delay);
    kill(killer->victim, SIGKILL);
    return NULL;
}

/* Every buff in it has the same number, so half a pack would show. */
static const char *numbered_pack(int number)
{
    json_t *buffs = json_object();
    for (int i = 0; i < BUFFS; i++) {
        char id[16];
        snprintf(id, sizeof id, "b%d", i);
        json_object_set_new(buffs, id, json_pack("{si}", "meta", number));
    }
    return dumped(kept(json_pack("{so}", "buffs", buffs)));
}

static int stored_number(const Instance *spar)
{
    const json_t *page = EXPECT(200, spar, "GET", "/v1/buffs?full=true");
    assert_int_equal(count_at(page, "items"), BUFFS);
    const int number = (int)number_at(page, "items.0.definition.meta");
    for (size_t i = 0; i < BUFFS; i++) {
        const json_t *item = json_array_get(value_at(page, "items"), i);
        assert_int_equal(number_at(item, "definition.meta"), number);
        assert_int_equal(number_at(item, "revision"), number);
    }
    return number;
}

static void keeps_every_acknowledged_write_through_kills(void **state)
{
    Instance *spar = *state;
    int packs = 1, simulations = 0;
    EXPECT(200, spar, "POST", "/v1/packs", numbered_pack(packs));
    for (uint64_t round = 1; round <= ROUNDS; round++) {
        Killer killer = {spar->process.id, (useconds_t)(hash_scramble(round) % 30000)};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, kill_soon, &killer), 0);
        while (instance_call(spar, CALL("POST", "/v1/packs", numbered_pack(packs + 1))).status ==
               200) {
            packs++;
            simulations +=
                instance_call(spar, CALL("POST", "/v1/simulations", "{'scenario': 'one_slash'}"))
                    .status == 201;
        }
        pthread_join(thread, NULL);
        assert_int_equal(process_end(&spar->process, 0), 128 + SIGKILL);

        /* The write that it was killed in may be there, or not. */
        instance_start(spar, NULL);
        const int stored = stored_number(spar);
        const int total =
            (int)number_at(EXPECT(200, spar, "GET", "/v1/simulations?limit=1"), "total");
        assert_in_range(stored, packs, packs + 1);
        assert_in_range(total, simulations, simulations + 1);
        packs = stored;
        simulations = total;
    }
    assert_true(packs > 1);
}

static void limit_file_size(const Instance *spar, rlim_t bytes)
{
    struct rlimit limit;
    assert_int_equal(prlimit(spar->process.id, RLIMIT_FSIZE, NULL, &limit), 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    assert_int_equal(prlimit(spar->process.id, RLIMIT_FSIZE, &limit, NULL), 0);
}

static void says_that_the_disk_is_full_and_recovers(void **state)
{
    const char *large = text_printf("{'buffs': {'small': {}, 'large': {'meta': '%2000000s'}}}", "");
    limit_file_size(*state, 1 << 20);
    assert_contains(text_at(EXPECT(507, *state, "POST", "/v1/packs", large), "detail"), "full");
    assert_has(EXPECT(200, *state, "GET", "/v1/buffs"), "{'total': 0}");
    EXPECT(200, *state, "POST", "/v1/previews", "{'scenario': 'one_slash'}");

    limit_file_size(*state, RLIM_INFINITY);
    EXPECT(200, *state, "POST", "/v1/packs", large);
    assert_has(EXPECT(200, *state, "GET", "/v1/buffs"), "{'total': 2}");
}

static void assert_refused(const char *folder, const char *reason)
{
    const Outcome outcome = SPAR("serve", "--port", "0", "--data", folder);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, reason);
}

static void refuses_a_folder_that_it_cannot_use(void **state)
{
    const Instance *spar = *state;
    assert_refused(spar->data, "another service");
    EXPECT(201, spar, "PUT", "/v1/buffs/x", "{}");

    const char *newer = temp_folder();
    folder_run_sql(newer, "PRAGMA user_version = 999");
    assert_refused(newer, "newer version");

    const char *damaged = temp_folder();
    const char *text = text_printf("%5000s", "no database");
    file_write(text_printf("%s/spar.db", damaged), text, strlen(text));
    assert_refused(damaged, "not a database");
    assert_string_equal(file_read(text_printf("%s/spar.db", damaged), NULL), text);
    assert_refused(temp_file("file", ""), "Not a directory");
}

static void restores_a_backup_made_while_it_runs(void **state)
{
    const Instance *spar = *state;
    const char *simulation = instance_simulate(spar, "{'scenario': 'luck'}");
    Instance restored = {.data = temp_folder()};
    folder_run_sql(spar->data, text_printf("VACUUM INTO '%s/spar.db'", restored.data));

    instance_start(&restored, NULL);
    assert_same(EXPECT(200, &restored, "GET", "/v1/export"),
                EXPECT(200, spar, "GET", "/v1/export"));
    assert_same(EXPECT(200, &restored, "GET", simulation), EXPECT(200, spar, "GET", simulation));
    assert_string_equal(instance_simulate(&restored, "{'scenario': 'luck'}"), "/v1/simulations/2");
    instance_stop(&restored);
}

static void tells_one_data_folder_from_another(void **state)
{
    Instance *spar = *state, other = {0};
    const char *id = text_at(EXPECT(200, spar, "GET", "/healthz"), "data_id");
    instance_start(&other, LIST_OF("--no-examples"));
    assert_string_not_equal(text_at(EXPECT(200, &other, "GET", "/healthz"), "data_id"), id);
    instance_stop(&other);

    const char *simulation = instance_simulate(spar, "{'scenario': 'one_slash'}");
    instance_stop(spar);
    instance_start(spar, NULL);
    Client *feed = client_open(spar, "/v1/feed"), *viewer = client_watch(spar, simulation, "");
    assert_string_equal(text_at(client_read(feed), "data_id"), id);
    assert_string_equal(text_at(client_hello(viewer), "data_id"), id);
    assert_string_equal(text_at(client_hello(viewer), "created_at"),
                        text_at(EXPECT(200, spar, "GET", simulation), "created_at"));
    client_close(feed);
    client_close(viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_SERVICE(keeps_every_acknowledged_write_through_kills),
        TEST_WITH_SERVICE(says_that_the_disk_is_full_and_recovers),
        TEST_WITH_SERVICE(refuses_a_folder_that_it_cannot_use),
        TEST_WITH_SERVICE(restores_a_backup_made_while_it_runs),
        TEST_WITH_SERVICE(tells_one_data_folder_from_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
