#include "service/store/store.h"

#include "service/base/memory.h"
#include "service/store/space.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { IDLE_READERS_MAX = 16, BUSY_MILLISECONDS = 10000 };

/* The schema's version is the number of migrations that have run. A released one never changes. */
static const char *const migrations[] = {
    "CREATE TABLE revisions (kind TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL,"
    "  updated_at TEXT NOT NULL, description TEXT, body TEXT, UNIQUE (kind, id, revision));"
    "CREATE TABLE definitions (kind TEXT NOT NULL, id TEXT NOT NULL, revision INTEGER NOT NULL,"
    "  PRIMARY KEY (kind, id)) WITHOUT ROWID;"
    "CREATE TABLE models (name TEXT PRIMARY KEY, updated_at TEXT NOT NULL, body BLOB NOT NULL);"
    "CREATE TABLE simulations (id INTEGER PRIMARY KEY AUTOINCREMENT, running INTEGER NOT NULL,"
    "  record TEXT NOT NULL, pack BLOB NOT NULL, events BLOB);"
    "CREATE INDEX running_simulations ON simulations (id) WHERE running;"
    "CREATE TABLE studies (id INTEGER PRIMARY KEY AUTOINCREMENT, running INTEGER NOT NULL,"
    "  summary TEXT NOT NULL, request BLOB NOT NULL, plan BLOB NOT NULL, result BLOB);"
    "CREATE TABLE chunks (study INTEGER NOT NULL REFERENCES studies ON DELETE CASCADE,"
    "  number INTEGER NOT NULL, outcome BLOB NOT NULL, UNIQUE (study, number));"
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;"
    /* Counting a million rows for each new one would be too slow. */
    "INSERT INTO facts VALUES ('simulations', 0);"
    "CREATE TRIGGER simulation_added AFTER INSERT ON simulations BEGIN"
    "  UPDATE facts SET value = value + 1 WHERE name = 'simulations'; END;"
    "CREATE TRIGGER simulation_removed AFTER DELETE ON simulations BEGIN"
    "  UPDATE facts SET value = value - 1 WHERE name = 'simulations'; END;",

    "INSERT INTO facts VALUES ('data_id', random());"
    "ALTER TABLE revisions ADD COLUMN is_example INTEGER NOT NULL DEFAULT FALSE;"
    /* Release 1.0.0 began a library with its 145 examples, in an order that these two show. */
    "UPDATE revisions SET is_example = TRUE WHERE rowid <= 145"
    "  AND (SELECT id FROM revisions WHERE rowid = 42) = 'rhythm_combo'"
    "  AND (SELECT id FROM revisions WHERE rowid = 145) = 'one_slash';",
};

enum { SCHEMA_VERSION = sizeof migrations / sizeof *migrations };

struct Store {
    char *path;
    int locked_folder;
    char data_id[17];

    pthread_mutex_t writing;
    Transaction *writer;
    Reserve reserve;
    int log_pages_allowed;
    bool on_reserve;        /* The current write uses the disk's reserve. */
    int64_t changes_before; /* The count of changed rows when the current write began. */

    pthread_mutex_t lock;
    Transaction *idle_readers;
    int idle_count;
};

static void execute(Transaction *transaction, const char *sql)
{
    if (transaction->status == STORE_OK)
        transaction_check(transaction,
                          sqlite3_exec(transaction->connection, sql, NULL, NULL, NULL));
}

static Transaction *connect_to(Store *store, int flags)
{
    Transaction *transaction = ALLOCATE(Transaction);
    transaction->store = store;
    flags |= SQLITE_OPEN_NOMUTEX;
    if (transaction_check(transaction,
                          sqlite3_open_v2(store->path, &transaction->connection, flags, NULL)))
        sqlite3_busy_timeout(transaction->connection, BUSY_MILLISECONDS);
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

static bool make_folders(const char *folder)
{
    char *path = memory_copy_text(folder);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777); /* If this failure matters, the last mkdir fails too. */
        *slash = '/';
    }
    free(path);
    return mkdir(folder, 0777) == 0 || errno == EEXIST;
}

/* The system releases the lock when the process ends, even in a crash. */
static bool lock_folder(Store *store, const char *folder)
{
    if (make_folders(folder))
        store->locked_folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store->locked_folder >= 0 && flock(store->locked_folder, LOCK_EX | LOCK_NB) == 0)
        return true;
    fprintf(stderr, "spar: cannot use the data folder %s: %s\n", folder,
            errno == EWOULDBLOCK ? "another service is using it" : strerror(errno));
    return false;
}

/* The reserve starts empty, since even opening the database takes space. */
static bool open_reserve(Store *store, const char *folder)
{
    store->reserve.file =
        openat(store->locked_folder, "spar.reserve", O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (store->reserve.file < 0)
        fprintf(stderr, "spar: cannot write to the data folder %s: %s\n", folder, strerror(errno));
    return store->reserve.file >= 0;
}

static bool migrate(Store *store)
{
    Transaction *writer = store->writer;
    const int64_t found = transaction_number(writer, "PRAGMA user_version", "");
    transaction_reset(writer);
    if (found > SCHEMA_VERSION || found < 0) {
        fprintf(stderr,
                "spar: %s is from a newer version of Spar: its schema is %lld, and this version "
                "reads up to %d\n",
                store->path, (long long)found, SCHEMA_VERSION);
        return false;
    }
    if (found == 0)
        execute(writer, "PRAGMA auto_vacuum = INCREMENTAL");
    execute(writer, "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;"
                    "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = OFF");
    for (int version = (int)found; version < SCHEMA_VERSION; version++) {
        char finish[64];
        snprintf(finish, sizeof finish, "PRAGMA user_version = %d; COMMIT", version + 1);
        execute(writer, "BEGIN IMMEDIATE");
        execute(writer, migrations[version]);
        execute(writer, finish);
    }
    snprintf(store->data_id, sizeof store->data_id, "%016llx",
             (unsigned long long)transaction_number(
                 writer, "SELECT value FROM facts WHERE name = 'data_id'", ""));
    transaction_reset(writer);
    const bool read_only =
        writer->status == STORE_OK && sqlite3_db_readonly(writer->connection, "main");
    if (writer->status == STORE_OK && !read_only)
        return true;
    fprintf(stderr, "spar: cannot open %s: %s\n", store->path,
            read_only ? "it is read-only" : sqlite3_errmsg(writer->connection));
    return false;
}

Store *store_open(const char *folder)
{
    Store *store = ALLOCATE(Store);
    store->locked_folder = store->reserve.file = -1;
    pthread_mutex_init(&store->writing, NULL);
    pthread_mutex_init(&store->lock, NULL);
    /* SQLite may take a path that starts with "file:" for a URI. */
    store->path = memory_check(
        sqlite3_mprintf("%s%s/spar.db", strncmp(folder, "file:", 5) == 0 ? "./" : "", folder));
    if (lock_folder(store, folder) && open_reserve(store, folder)) {
        store->writer = connect_to(store, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
        if (migrate(store)) {
            space_watch_log(store->writer, &store->log_pages_allowed);
            return store;
        }
    }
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
    disconnect(store->writer); /* Closing the last connection merges the log. */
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

    if (!reader)
        reader = connect_to(store, SQLITE_OPEN_READONLY);
    transaction_run(reader, "BEGIN", "");
    return reader;
}

static Transaction *begin_writing(Store *store, Durability durability, bool on_reserve)
{
    pthread_mutex_lock(&store->writing);
    Transaction *writer = store->writer;
    writer->status = STORE_OK;
    store->on_reserve = on_reserve;
    store->changes_before = sqlite3_total_changes64(writer->connection);
    if (on_reserve)
        space_release(&store->reserve);
    else
        space_retake(&store->reserve, writer);
    execute(writer, durability == SURVIVES_POWER_CUT ? "PRAGMA synchronous = FULL"
                                                     : "PRAGMA synchronous = NORMAL");
    transaction_run(writer, "BEGIN IMMEDIATE", "");
    return writer;
}

Transaction *store_write(Store *store, Durability durability)
{
    return begin_writing(store, durability, false);
}

Transaction *store_write_on_reserve(Store *store)
{
    return begin_writing(store, SURVIVES_POWER_CUT, true);
}

static void release_reader(Store *store, Transaction *reader)
{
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
    if (sqlite3_total_changes64(writer->connection) != store->changes_before) {
        if (!store->on_reserve && !space_is_reserved(&store->reserve))
            transaction_check(writer, SQLITE_FULL);
        space_claim(writer);
    }
    transaction_run(writer, "COMMIT", "");
    const StoreStatus status = writer->status;
    if (!sqlite3_get_autocommit(writer->connection))
        sqlite3_exec(writer->connection, "ROLLBACK", NULL, NULL, NULL);
    if (status == STORE_FULL)
        space_empty_log(writer);
    if (store->on_reserve) {
        execute(writer, "PRAGMA synchronous = NORMAL");
        space_shrink(writer);
        space_retake(&store->reserve, writer);
    }
    pthread_mutex_unlock(&store->writing);
    return status;
}

StoreStatus store_commit(Transaction *transaction)
{
    Store *store = transaction->store;
    transaction_reset(transaction);
    if (transaction == store->writer)
        return commit_writer(store);
    transaction_run(transaction, "COMMIT", "");
    const StoreStatus status = transaction->status;
    release_reader(store, transaction);
    return status;
}

bool store_first_time(Transaction *transaction, const char *name)
{
    return transaction_run(transaction, "INSERT OR IGNORE INTO facts VALUES (?, 1)", "t", name);
}
