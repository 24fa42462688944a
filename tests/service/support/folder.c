#include "tests/service/support/folder.h"

#include "service/base/compress.h"
#include "tests/service/support/values.h"

#include <sqlite3.h>

static sqlite3 *open_database(const char *folder)
{
    sqlite3 *database;
    assert_int_equal(sqlite3_open(text_printf("%s/spar.db", folder), &database), SQLITE_OK);
    return database;
}

const char *folder_of_first_release(void)
{
    size_t size;
    const char *database = file_read("tests/service/releases/1.0.0/spar.db", &size);
    const char *folder = temp_folder();
    file_write(text_printf("%s/spar.db", folder), database, size);
    return folder;
}

void folder_flip_bit(const char *folder, const char *table, const char *column, long row,
                     size_t place)
{
    sqlite3 *database = open_database(folder);
    sqlite3_busy_timeout(database, 10000);
    sqlite3_exec(database, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
    sqlite3_blob *value;
    assert_int_equal(sqlite3_blob_open(database, "main", table, column, row, true, &value),
                     SQLITE_OK);
    const int at = (int)(place % (size_t)sqlite3_blob_bytes(value));
    unsigned char byte;
    assert_int_equal(sqlite3_blob_read(value, &byte, 1, at), SQLITE_OK);
    byte ^= 1;
    assert_int_equal(sqlite3_blob_write(value, &byte, 1, at), SQLITE_OK);
    assert_int_equal(sqlite3_blob_close(value), SQLITE_OK);
    sqlite3_close(database);
}

void folder_run_sql(const char *folder, const char *sql)
{
    sqlite3 *database = open_database(folder);
    sqlite3_busy_timeout(database, 10000);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

static sqlite3_stmt *prepare(sqlite3 *database, const char *sql)
{
    sqlite3_stmt *statement;
    assert_int_equal(sqlite3_prepare_v2(database, sql, -1, &statement, NULL), SQLITE_OK);
    return statement;
}

static const char *replaced(const char *text, const char *before, const char *after)
{
    const char *at = strstr(text, before);
    if (!at)
        fail_msg("%s is not in %s", before, text);
    return at ? text_printf("%.*s%s%s", (int)(at - text), text, after, at + strlen(before)) : text;
}

void folder_replace(const char *folder, const char *table, const char *column, const char *row,
                    const char *before, const char *after)
{
    sqlite3 *database = open_database(folder);
    sqlite3_stmt *read =
        prepare(database, text_printf("SELECT %s FROM %s WHERE %s", column, table, row));
    assert_int_equal(sqlite3_step(read), SQLITE_ROW);
    const void *stored = sqlite3_column_blob(read, 0);
    Buffer old = decompress_text(stored, (size_t)sqlite3_column_bytes(read, 0));
    sqlite3_finalize(read);

    Buffer text = {0};
    buffer_add_text(&text, before ? replaced(old.bytes, requoted(before), requoted(after))
                                  : requoted(after));
    Buffer packed = compress_text(&text);
    sqlite3_stmt *write =
        prepare(database, text_printf("UPDATE %s SET %s = ? WHERE %s", table, column, row));
    sqlite3_bind_blob64(write, 1, packed.bytes, packed.size, SQLITE_STATIC);
    assert_int_equal(sqlite3_step(write), SQLITE_DONE);
    sqlite3_finalize(write);
    sqlite3_close(database);
    buffer_free(&packed);
    buffer_free(&text);
    buffer_free(&old);
}
