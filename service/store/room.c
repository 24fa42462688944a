#include "service/store/room.h"

#include <fcntl.h>
#include <unistd.h>

/* Well above what one removal, or one step of shrinking, adds to the log. */
enum { RESERVE_BYTES = 4 << 20, GROWTH_BYTES = 64 << 10 };

void room_empty_log(Transaction *writer)
{
    sqlite3_wal_checkpoint_v2(writer->connection, "main", SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
}

void room_release(Reserve *reserve)
{
    if (ftruncate(reserve->file, 0) == 0)
        reserve->size = 0;
}

bool room_is_reserved(const Reserve *reserve)
{
    return reserve->size == RESERVE_BYTES;
}

void room_retake(Reserve *reserve, Transaction *writer)
{
    if (room_is_reserved(reserve) || posix_fallocate(reserve->file, 0, RESERVE_BYTES) == 0) {
        reserve->size = RESERVE_BYTES;
        return;
    }
    room_empty_log(writer);
    while (!room_is_reserved(reserve) &&
           posix_fallocate(reserve->file, reserve->size, GROWTH_BYTES) == 0)
        reserve->size += GROWTH_BYTES;
}

void room_claim(Transaction *writer)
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
    transaction_check(writer, SQLITE_FULL); /* It does not say why, and nothing else is likely. */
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
        room_empty_log(writer);
    }
}

void room_shrink(Transaction *writer)
{
    int64_t unused = unused_pages(writer);
    if (unused == 0)
        return;
    for (int64_t before = INT64_MAX; unused > 0 && unused < before; unused = unused_pages(writer)) {
        before = unused;
        shrink_a_little(writer);
    }
    /* This is what cuts the file. */
    sqlite3_wal_checkpoint_v2(writer->connection, "main", SQLITE_CHECKPOINT_PASSIVE, NULL, NULL);
}
