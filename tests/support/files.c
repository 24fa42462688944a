#include "tests/support/files.h"

#include "core/base/region.h"
#include "tests/support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static Region kept;
static const char *temp_root;
static pid_t temp_owner;

const char *text_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    const char *copy = region_copy_text(&kept, text, (size_t)length);
    free(text);
    assert_non_null(copy);
    return copy;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_temp_root(void)
{
    if (getpid() == temp_owner)
        nftw(temp_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static const char *make_folder_in(const char *parent)
{
    const char *path = mkdtemp((char *)text_printf("%s/spar-test-XXXXXX", parent));
    assert_non_null(path);
    return path;
}

const char *temp_folder(void)
{
    if (!temp_root) {
        const char *parent = getenv("TMPDIR");
        temp_root = make_folder_in(parent ? parent : "/tmp");
        temp_owner = getpid();
        atexit(remove_temp_root);
    }
    return make_folder_in(temp_root);
}

const char *temp_file(const char *name, const char *text)
{
    const char *path = text_printf("%s/%s", temp_folder(), name);
    file_write(path, text, strlen(text));
    return path;
}

void file_write(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    const size_t written = fwrite(bytes, 1, size, file);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(written, size);
}

const char *file_read(const char *path, size_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        fail_msg("cannot read %s", path);
    char *bytes = region_take(&kept, (size_t)status.st_size + 1, 1);
    assert_non_null(bytes);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    const size_t length = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

const char *outside_data(const char *name)
{
    const char *folder = getenv("SPAR_TEST_DATA");
    const char *path = text_printf("%s/%s", folder ? folder : "../shared/data", name);
    if (access(path, R_OK) != 0) {
        print_message("skipped: %s is absent\n", path);
        skip();
    }
    return path;
}
