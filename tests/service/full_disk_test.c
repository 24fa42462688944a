/* The service on a small disk: a tmpfs that only this test and its children see. */
#include "tests/service/support/client.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define SLASH "{'scenario': 'one_slash'}"

static bool can_mount;

static bool put_line(const char *path, const char *line)
{
    const int file = open(path, O_WRONLY);
    const bool written = write(file, line, strlen(line)) > 0;
    close(file);
    return written;
}

static bool keep_mounts_private(void)
{
    const char *user = text_printf("0 %d 1", getuid()), *group = text_printf("0 %d 1", getgid());
    const bool alone =
        unshare(CLONE_NEWNS) == 0 ||
        (unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && put_line("/proc/self/setgroups", "deny") &&
         put_line("/proc/self/uid_map", user) && put_line("/proc/self/gid_map", group));
    return alone && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
}

static Instance start_on_small_disk(void)
{
    Instance spar = {.data = temp_folder()};
    if (!can_mount || mount("none", spar.data, "tmpfs", 0, "size=32m") != 0) {
        print_message("skipped: this system does not let a test mount a disk of its own\n");
        skip();
    }
    instance_start(&spar, LIST_OF(TEST_PACK));
    return spar;
}

static void stop_and_unmount(Instance *spar)
{
    instance_stop(spar);
    assert_int_equal(umount(spar->data), 0);
}

static double free_megabytes(const Instance *spar)
{
    struct statvfs disk;
    assert_int_equal(statvfs(spar->data, &disk), 0);
    return (double)disk.f_bavail * (double)disk.f_frsize / (1 << 20);
}

/* As another program would. */
static void take_all_room(const Instance *spar)
{
    static const char block[4096];
    const int file = open(text_printf("%s/other", spar->data), O_WRONLY | O_CREAT | O_APPEND, 0600);
    while (write(file, block, sizeof block) > 0)
        continue;
    assert_int_equal(errno, ENOSPC);
    close(file);
}

static long put_model(const Instance *spar, int number, int bytes)
{
    const char *model = text_printf("{'asset': {'version': '2.0'}}%*s", bytes, "");
    return instance_call(spar, CALL("PUT", text_printf("/v1/models/%d", number), model)).status;
}

static void deleting_simulations_makes_room_for_more(void **state)
{
    (void)state;
    Instance spar = start_on_small_disk();
    assert_int_equal(put_model(&spar, 0, 11000000), 201);
    int stored = 0;
    long status;
    while ((status = instance_call(&spar, CALL("POST", "/v1/simulations", SLASH)).status) == 201) {
        if (++stored == 1000)
            take_all_room(&spar);
    }
    assert_int_equal(status, 507);
    assert_int_equal(number_at(EXPECT(200, &spar, "GET", "/v1/simulations"), "total"), stored);

    take_all_room(&spar);
    EXPECT(204, &spar, "DELETE", text_printf("/v1/simulations?before=%d", stored));
    assert_has(EXPECT(200, &spar, "GET", "/v1/simulations"), "{'total': 1}");
    instance_simulate(&spar, SLASH);
    stop_and_unmount(&spar);
}

static void gives_the_disk_what_is_deleted(void **state)
{
    (void)state;
    Instance spar = start_on_small_disk();
    assert_int_equal(put_model(&spar, 0, 7000000), 201);
    int models = 1;
    while (put_model(&spar, models, 3000000) == 201)
        models++;
    take_all_room(&spar);
    assert_int_equal(put_model(&spar, models, 3000000), 507);
    take_all_room(&spar);

    /* More than the reserve must move to where the first was. */
    EXPECT(204, &spar, "DELETE", "/v1/models/0");
    assert_true(free_megabytes(&spar) > 2);
    assert_int_equal(put_model(&spar, 0, 3000000), 201);
    for (int i = 0; i < models; i++)
        EXPECT(200, &spar, "GET", text_printf("/v1/models/%d", i));
    stop_and_unmount(&spar);
}

static void starts_and_ends_things_on_a_full_disk(void **state)
{
    (void)state;
    Instance spar = start_on_small_disk();
    const char *study = instance_begin_study(&spar, "{'scenario': 'luck', 'runs': 1000000000}");
    const char *live = instance_simulate(&spar, "{'scenario': 'standoff', 'live': true}");
    Client *player = client_watch(&spar, live, "");
    take_all_room(&spar);
    assert_has(EXPECT(200, &spar, "POST", text_printf("%s/cancel", study)),
               "{'state': 'cancelled'}");
    take_all_room(&spar);
    client_send(player, "{'type': 'stop'}");
    const json_t *result = value_at(client_await(player, "end"), "result");
    client_close(player);

    for (const int *signal = (const int[]){SIGKILL, SIGTERM, 0}; *signal; signal++) {
        process_end(&spar.process, *signal);
        take_all_room(&spar);
        instance_start(&spar, LIST_OF(TEST_PACK));
        assert_same(value_at(EXPECT(200, &spar, "GET", live), "result"), result);
    }
    take_all_room(&spar);
    EXPECT(507, &spar, "PUT", "/v1/buffs/x", "{}");
    assert_contains(text_at(EXPECT(503, &spar, "GET", "/healthz"), "detail"), "full");
    EXPECT(204, &spar, "DELETE", "/v1/skills/gamble");
    EXPECT(204, &spar, "DELETE", study);
    assert_has(EXPECT(200, &spar, "DELETE", "/v1/revisions?keep=0"), "{'removed': 1}");

    assert_int_equal(unlink(text_printf("%s/other", spar.data)), 0);
    EXPECT(200, &spar, "GET", "/healthz");
    EXPECT(201, &spar, "PUT", "/v1/buffs/x", "{}");
    stop_and_unmount(&spar);
}

int main(void)
{
    can_mount = keep_mounts_private();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deleting_simulations_makes_room_for_more),
        cmocka_unit_test(gives_the_disk_what_is_deleted),
        cmocka_unit_test(starts_and_ends_things_on_a_full_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
