/* The manual's reference pages follow from tables in the code. This test fails when one is stale,
 * and with --write it rewrites them: that is `make reference`. */
#include "api/pack/schema/schema.h"
#include "api/report/event_reference.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdbool.h>

static const struct {
    const char *path;
    void (*write)(FILE *out);
} files[] = {
    {"docs/event-reference.md", event_reference_write},
    {"docs/pack-reference.md", schema_write_reference},
};

static bool rewriting;

static void test_generated_files_are_current(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char *text = NULL;
        size_t size = 0;
        FILE *out = open_memstream(&text, &size);
        files[i].write(out);
        fclose(out);
        const bool stale = strcmp(text, file_read(files[i].path, NULL)) != 0;
        if (stale && rewriting)
            file_write(files[i].path, text, size);
        free(text);
        if (stale && !rewriting)
            fail_msg("%s is out of date: run make reference", files[i].path);
    }
}

int main(int argc, char **argv)
{
    rewriting = argc == 2 && strcmp(argv[1], "--write") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_generated_files_are_current),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
