#include "service/store/store.h"

#include "api/document/work.h"
#include "service/base/budget.h"
#include "service/base/clock.h"
#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/store/canonical.h"
#include "service/store/checksum.h"
#include "service/store/folder.h"
#include "service/store/mentions.h"
#include "service/store/overwriting.h"
#include "service/store/restoring.h"
#include "service/store/schema.h"
#include "service/store/space.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { IDLE_READERS_MAX = 32, PROBE_BUSY_MILLISECONDS = 500, STEPS_BETWEEN_LOOKS = 200 };
enum { PROBE_SECONDS = 1, STUCK_SECONDS = 60 };

struct Store {
    char *path;
    int locked_folder;
    FileIdentity database, log;
    HeaderWatch header;
    char data_id[17];

    pthread_mutex_t writing;
    Transaction *writer;
    Reserve reserve;
    LogWatch log_watch;
    bool on_reserve;        /* The current write uses the disk's reserve. */
    int64_t changes_before; /* The count of changed rows when the current write began. */

    /* For store_check, which must not wait for the writer. */
    _Atomic double write_began, known_writable_until;
    _Atomic StoreStatus writability;

    pthread_mutex_t lock;
    Transaction *idle_readers;
    int idle_count;
};

/* SQLite also asks at the end of a statement, and a commit that has happened must not seem to fail.
 */
static int is_stopped(void *connection)
{
    return !sqlite3_get_autocommit(connection) && work_stopped();
}

static Transaction *connect_to(Store *store, int flags)
{
    Transaction *transaction = ALLOCATE(Transaction);
    transaction->store = store;
    transaction->header = &store->header;
    flags |= SQLITE_OPEN_NOMUTEX;
    if (transaction_check(transaction,
                          sqlite3_open_v2(store->path, &transaction->connection, flags, NULL))) {
        sqlite3_busy_timeout(transaction->connection, TRANSACTION_BUSY_MILLISECONDS);
        sqlite3_progress_handler(transaction->connection, STEPS_BETWEEN_LOOKS, is_stopped,
                                 transaction->connection);
        transaction_check(transaction, checksum_add_functions(transaction));
        transaction_check(transaction, canonical_add_function(transaction->connection));
    }
    /* The system's folder for temporary files may be read-only, and other users share it. */
    transaction_execute(transaction, "PRAGMA temp_store = MEMORY");
    return transaction;
}

static void disconnect(Transaction *transaction)
{
    if (!transaction)
        return;
    for (int i = 0; i < TRANSACTION_STATEMENTS_MAX; i++)
        sqlite3_finalize(transaction->prepared[i].statement);
    sqlite3_close(transaction->connection);
    free(transaction);
}

/* SQLite goes on writing to a file that has been removed or replaced, which no later start reads.
 */
static bool is_in_place(const Store *store)
{
    return file_is_in_place(&store->database) && file_is_in_place(&store->log);
}

static void check_in_place(Transaction *transaction)
{
    Store *store = transaction->store;
    const StoreStatus found = !header_is_ours(&store->header) ? STORE_OVERWRITTEN
                              : is_in_place(store)            ? STORE_OK
                                                              : STORE_GONE;
    if (found == STORE_OK || found == transaction->status)
        return;
    transaction->status = found;
    log_line("store: %s: %s", store->path, store_status_text(found));
}

static bool open_database(Store *store)
{
    const DatabaseFile found = restoring_examine(store->path);
    if (found.is_backup && found.has_log) {
        fprintf(stderr,
                "spar: %s is a backup, but the log beside it belongs to another database; restore "
                "the backup to an empty folder\n",
                store->path);
        return false;
    }
    Transaction *writer = store->writer =
        connect_to(store, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    if (!schema_migrate(writer, store->path))
        return false;
    transaction_run(writer, "BEGIN", "");
    restoring_settle(writer, found);
    mentions_refresh(writer);
    transaction_reset(writer);
    transaction_run(writer, "COMMIT", "");
    store->database = file_identify(store->path);
    store->log =
        file_identify(sqlite3_filename_wal(sqlite3_db_filename(writer->connection, "main")));
    if (!header_watch_start(&store->header, store->path))
        transaction_check(writer, SQLITE_CANTOPEN);
    space_watch_log(writer, &store->log_watch);

    /* This reader stays open, so the library can be exported even after the folder has gone. */
    Transaction *reader = store_read(store);
    snprintf(store->data_id, sizeof store->data_id, "%016llx",
             (unsigned long long)transaction_number(
                 reader, "SELECT value FROM facts WHERE name = 'data_id'", ""));
    const StoreStatus read = store_commit(reader);
    const StoreStatus status = writer->status == STORE_OK ? read : writer->status;
    if (status != STORE_OK)
        fprintf(stderr, "spar: cannot open %s: %s\n", store->path, store_status_text(status));
    return status == STORE_OK;
}

Store *store_open(const char *folder)
{
    /* To keep its own count, SQLite would hold one lock around every call to malloc. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    Store *store = ALLOCATE(Store);
    pthread_mutex_init(&store->writing, NULL);
    pthread_mutex_init(&store->lock, NULL);
    /* SQLite may take a path that starts with "file:" for a URI. */
    store->path = memory_check(sqlite3_mprintf(
        "%s%s/" FOLDER_DATABASE, strncmp(folder, "file:", 5) == 0 ? "./" : "", folder));
    store->header.file = -1;
    store->locked_folder = folder_claim(folder);
    store->reserve.file =
        store->locked_folder < 0 ? -1 : folder_open_reserve(store->locked_folder, folder);
    if (store->reserve.file >= 0 && open_database(store))
        return store;
    store_close(store);
    return NULL;
}

void store_close(Store *store)
{
    while (store->idle_readers) {
        Transaction *reader = store->idle_readers;
        store->idle_readers = reader->next_idle;
        disconnect(reader);
    }
    /* Closing the last connection merges the log, which would spoil a file that is another's. */
    if (store->writer && !header_is_ours(&store->header))
        sqlite3_db_config(store->writer->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    disconnect(store->writer);
    if (store->header.file >= 0)
        close(store->header.file);
    if (store->reserve.file >= 0)
        close(store->reserve.file);
    if (store->locked_folder >= 0)
        close(store->locked_folder);
    sqlite3_free(store->path);
    free(store);
}

const char *store_data_id(const Store *store)
{
    return store->data_id;
}

Transaction *store_read(Store *store)
{
    pthread_mutex_lock(&store->lock);
    Transaction *reader = store->idle_readers;
    if (reader) {
        store->idle_readers = reader->next_idle;
        store->idle_count--;
    }
    pthread_mutex_unlock(&store->lock);

    if (!reader && is_in_place(store)) {
        reader = connect_to(store, SQLITE_OPEN_READONLY);
    } else if (!reader) {
        reader = ALLOCATE(Transaction);
        *reader = (Transaction){.store = store, .status = STORE_GONE};
    }
    transaction_run(reader, "BEGIN", "");
    return reader;
}

/* The caller holds the lock on writing. */
static Transaction *begin_writing(Store *store, Durability durability, bool on_reserve)
{
    Transaction *writer = store->writer;
    writer->status = STORE_OK;
    check_in_place(writer);
    store->write_began = clock_now();
    store->on_reserve = on_reserve;
    store->changes_before = sqlite3_total_changes64(writer->connection);
    if (on_reserve)
        space_release(&store->reserve);
    else
        space_retake(&store->reserve, writer);
    transaction_execute(writer, durability == SURVIVES_POWER_CUT ? "PRAGMA synchronous = FULL"
                                                                 : "PRAGMA synchronous = NORMAL");
    transaction_run(writer, "BEGIN IMMEDIATE", "");
    return writer;
}

Transaction *store_write(Store *store, Durability durability)
{
    pthread_mutex_lock(&store->writing);
    return begin_writing(store, durability, false);
}

Transaction *store_write_on_reserve(Store *store)
{
    pthread_mutex_lock(&store->writing);
    return begin_writing(store, SURVIVES_POWER_CUT, true);
}

static void release_reader(Store *store, Transaction *reader)
{
    /* A read that was stopped, or that met damage, leaves a sound connection. */
    if (reader->connection && !sqlite3_get_autocommit(reader->connection) &&
        sqlite3_exec(reader->connection, "ROLLBACK", NULL, NULL, NULL) == SQLITE_OK)
        reader->status = STORE_OK;
    pthread_mutex_lock(&store->lock);
    const bool kept = reader->status == STORE_OK && store->idle_count < IDLE_READERS_MAX;
    if (kept) {
        reader->next_idle = store->idle_readers;
        store->idle_readers = reader;
        store->idle_count++;
    }
    pthread_mutex_unlock(&store->lock);
    if (!kept)
        disconnect(reader);
}

static StoreStatus commit_writer(Store *store)
{
    Transaction *writer = store->writer;
    const bool changes = sqlite3_total_changes64(writer->connection) != store->changes_before;
    if (changes) {
        check_in_place(writer); /* Claiming space changes the file. */
        if (!store->on_reserve && !space_is_reserved(&store->reserve))
            transaction_check(writer, SQLITE_FULL);
        space_claim(writer);
    }
    transaction_run(writer, "COMMIT", "");
    check_in_place(writer);
    const StoreStatus status = writer->status;
    if (status == STORE_OK)
        budget_lift();
    if (!sqlite3_get_autocommit(writer->connection))
        sqlite3_exec(writer->connection, "ROLLBACK", NULL, NULL, NULL);
    if (status == STORE_FULL)
        space_empty_log(writer);
    if (store->on_reserve) {
        transaction_execute(writer, "PRAGMA synchronous = NORMAL");
        space_shrink(writer);
        space_retake(&store->reserve, writer);
    }
    if (status != STORE_OK) {
        store->known_writable_until = 0;
    } else if (changes && !store->on_reserve) {
        store->known_writable_until = clock_now() + PROBE_SECONDS;
        store->writability = STORE_OK;
    }
    store->write_began = 0;
    return status;
}

StoreStatus store_commit(Transaction *transaction)
{
    Store *store = transaction->store;
    transaction_reset(transaction);
    if (transaction == store->writer) {
        const StoreStatus status = commit_writer(store);
        pthread_mutex_unlock(&store->writing);
        return status;
    }
    transaction_run(transaction, "COMMIT", "");
    /* What was read may be a mixture of two databases. */
    const StoreStatus status =
        header_is_ours(&store->header) ? transaction->status : STORE_OVERWRITTEN;
    /* Stopped work leaves its connection sound, and opening another is slow on a busy machine. */
    if (status == STORE_STOPPED &&
        sqlite3_exec(transaction->connection, "ROLLBACK", NULL, NULL, NULL) == SQLITE_OK)
        transaction->status = STORE_OK;
    release_reader(store, transaction);
    return status;
}

void store_roll_back(Transaction *transaction)
{
    transaction->status = STORE_FAILED;
    store_commit(transaction);
}

/* The caller holds the lock on writing. */
static void probe_writing(Store *store)
{
    UNBUDGETED_SCOPE();
    sqlite3_busy_timeout(store->writer->connection, PROBE_BUSY_MILLISECONDS);
    Transaction *writer = begin_writing(store, SURVIVES_CRASH, false);
    transaction_run(writer, "REPLACE INTO facts VALUES ('probe', random())", "");
    store->writability = commit_writer(store);
    sqlite3_busy_timeout(writer->connection, TRANSACTION_BUSY_MILLISECONDS);
}

StoreStatus store_check(Store *store)
{
    if (!is_in_place(store))
        return STORE_GONE;
    if (clock_now() >= store->known_writable_until && pthread_mutex_trylock(&store->writing) == 0) {
        probe_writing(store);
        pthread_mutex_unlock(&store->writing);
    }
    const double began = store->write_began;
    if (began > 0 && clock_now() - began > STUCK_SECONDS)
        return STORE_STUCK;
    Transaction *reader = store_read(store);
    transaction_number(reader, "SELECT revision FROM definitions LIMIT 1", "");
    const StoreStatus read = store_commit(reader);
    return read == STORE_OK ? store->writability : read;
}

bool store_first_time(Transaction *transaction, const char *name)
{
    return transaction_run(transaction, "INSERT OR IGNORE INTO facts VALUES (?, 1)", "t", name);
}
