#include "service/base/threads.h"
#include "service/store/models.h"
#include "service/store/store.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

static atomic_bool reading, written;

static Transaction *begin_reading(Store *store)
{
    Transaction *reader = store_read(store);
    json_decref(models_describe(reader, "any"));
    return reader;
}

/* Each read begins before the last one ends, and lasts for several writes. */
static void *read_without_a_gap(void *store)
{
    Transaction *reader = begin_reading(store);
    atomic_store(&reading, true);
    while (!atomic_load(&written)) {
        Transaction *next = begin_reading(store);
        usleep(50000);
        store_commit(reader);
        reader = next;
    }
    store_commit(reader);
    return NULL;
}

static void overlapping_readers_cannot_make_the_log_grow_for_ever(void **state)
{
    (void)state;
    const char *folder = temp_folder();
    Store *store = store_open(folder);
    assert_non_null(store);
    static char zeros[MIB];
    Buffer body = {0};
    buffer_add(&body, zeros, sizeof zeros);
    Threads reader = threads_start(1, read_without_a_gap, store);
    while (!atomic_load(&reading))
        usleep(1000);
    off_t largest = 0;
    for (int i = 0; i < 100; i++) {
        Transaction *writer = store_write(store, SURVIVES_CRASH);
        models_add(writer, text_printf("%d", i), &body);
        assert_int_equal(store_commit(writer), STORE_OK);
        struct stat log;
        assert_int_equal(stat(text_printf("%s/spar.db-wal", folder), &log), 0);
        largest = log.st_size > largest ? log.st_size : largest;
    }
    atomic_store(&written, true);
    threads_join(&reader);
    buffer_free(&body);
    store_close(store);
    assert_in_range(largest, MIB, 36 * MIB);
}

static void a_folder_named_like_a_uri_is_a_folder(void **state)
{
    (void)state;
    char *before = getcwd(NULL, 0);
    assert_int_equal(chdir(temp_folder()), 0);
    Store *store = store_open("file:data");
    const bool there = access("file:data/spar.db", F_OK) == 0;
    assert_int_equal(chdir(before), 0);
    free(before);
    assert_non_null(store);
    store_close(store);
    assert_true(there);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlapping_readers_cannot_make_the_log_grow_for_ever),
        cmocka_unit_test(a_folder_named_like_a_uri_is_a_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
