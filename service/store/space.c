#include "service/store/space.h"

#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/store/overwriting.h"

#include <fcntl.h>
#include <unistd.h>

/* The reserve is well above what one removal, or one step of shrinking, adds to the log. */
enum { RESERVE_BYTES = 4 << 20, GROWTH_BYTES = 64 << 10 };

/* A page has 4 KiB. */
enum { LOG_PAGES_USUAL = 1000, LOG_PAGES_MAX = 8192 };
enum { LOG_WAIT_SECONDS = 2 };

/* `pages` and `copied` may be null. */
static bool checkpoint(Transaction *writer, int mode, int *pages, int *copied)
{
    if (!header_watch_pause(writer->header))
        return false;
    const int code = sqlite3_wal_checkpoint_v2(writer->connection, "main", mode, pages, copied);
    header_watch_resume(writer->header);
    return code == SQLITE_OK;
}

void space_empty_log(Transaction *writer)
{
    checkpoint(writer, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
}

/* Copies the log into the database. Gives false while a reader still needs the old pages. */
static bool copy_log(Transaction *writer)
{
    int pages = 0, copied = 0;
    return !checkpoint(writer, SQLITE_CHECKPOINT_PASSIVE, &pages, &copied) || copied == pages;
}

/* A restart would wait on locks that new readers keep taking. Readers stop taking them once the
 * whole log is copied, so the copy comes first. */
static bool restart_log(Transaction *writer)
{
    const double deadline = clock_now() + LOG_WAIT_SECONDS;
    while (!copy_log(writer)) {
        if (clock_now() > deadline)
            return false;
        sqlite3_sleep(2);
    }
    return checkpoint(writer, SQLITE_CHECKPOINT_RESTART, NULL, NULL);
}

/* SQLite restarts the log only when nobody reads it, so past LOG_PAGES_MAX the writer waits for
 * such a moment. If a read outlasts the wait, the next try comes LOG_PAGES_MAX pages later. */
static int after_commit(void *context, sqlite3 *connection, const char *name, int pages)
{
    (void)connection, (void)name;
    LogWatch *watch = context;
    int *allowed = &watch->pages_allowed;
    if (pages < LOG_PAGES_MAX)
        *allowed = LOG_PAGES_MAX;
    if (pages >= *allowed && !restart_log(watch->writer))
        *allowed = pages + LOG_PAGES_MAX;
    else if (pages >= LOG_PAGES_USUAL)
        copy_log(watch->writer);
    return SQLITE_OK;
}

void space_watch_log(Transaction *writer, LogWatch *watch)
{
    *watch = (LogWatch){writer, LOG_PAGES_MAX};
    sqlite3_wal_hook(writer->connection, after_commit, watch);
}

void space_release(Reserve *reserve)
{
    if (ftruncate(reserve->file, 0) == 0)
        reserve->size = 0;
}

bool space_is_reserved(const Reserve *reserve)
{
    return reserve->size == RESERVE_BYTES;
}

void space_retake(Reserve *reserve, Transaction *writer)
{
    if (space_is_reserved(reserve) || posix_fallocate(reserve->file, 0, RESERVE_BYTES) == 0) {
        reserve->size = RESERVE_BYTES;
        return;
    }
    space_empty_log(writer);
    while (!space_is_reserved(reserve) &&
           posix_fallocate(reserve->file, reserve->size, GROWTH_BYTES) == 0)
        reserve->size += GROWTH_BYTES;
}

void space_claim(Transaction *writer)
{
    sqlite3_int64 size = transaction_number(writer, "PRAGMA page_count", "") *
                         transaction_number(writer, "PRAGMA page_size", "");
    transaction_reset(writer);
    int growth = GROWTH_BYTES; /* Without this, SQLite ignores the hint. */
    sqlite3_file_control(writer->connection, "main", SQLITE_FCNTL_CHUNK_SIZE, &growth);
    if (writer->status != STORE_OK ||
        sqlite3_file_control(writer->connection, "main", SQLITE_FCNTL_SIZE_HINT, &size) ==
            SQLITE_OK)
        return;
    transaction_check(writer, SQLITE_FULL); /* SQLite gives no cause; a full disk is likely. */
}

static int64_t unused_pages(Transaction *writer)
{
    const int64_t count = transaction_number(writer, "PRAGMA freelist_count", "");
    transaction_reset(writer);
    return count;
}

/* Each step moves pages from the file's end through the log, which may have to be emptied first. */
static void shrink_a_little(Transaction *writer)
{
    for (int tries = 0; tries < 2; tries++) {
        writer->status = STORE_OK;
        transaction_run(writer, "PRAGMA incremental_vacuum(256)", "");
        if (writer->status != STORE_FULL)
            return;
        space_empty_log(writer);
    }
}

void space_shrink(Transaction *writer)
{
    int64_t unused = unused_pages(writer);
    if (unused == 0)
        return;
    for (int64_t before = INT64_MAX; unused > 0 && unused < before; unused = unused_pages(writer)) {
        before = unused;
        shrink_a_little(writer);
        if (budget_has_run_out())
            break;
    }
    /* The checkpoint is what shortens the file. It empties the log too, unless someone reads it. */
    sqlite3_busy_timeout(writer->connection, 0);
    space_empty_log(writer);
    sqlite3_busy_timeout(writer->connection, TRANSACTION_BUSY_MILLISECONDS);
}
