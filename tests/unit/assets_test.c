#include "service/assets.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

static void every_asset_is_its_file(void **state)
{
    (void)state;
    for (const Asset *asset = ASSETS; asset->path; asset++) {
        size_t size;
        const char *bytes = file_read(asset->path, &size);
        assert_int_equal(asset->size, size);
        assert_memory_equal(asset->bytes, bytes, size + 1);
        assert_ptr_equal(asset_find(asset->path), asset);
    }
    assert_null(asset_find("Makefile"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_asset_is_its_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
