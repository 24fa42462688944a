#include "service/store/schema.h"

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
    "ALTER TABLE models ADD COLUMN checksum INTEGER;"
    "ALTER TABLE revisions ADD COLUMN checksum INTEGER;"
    "UPDATE revisions SET checksum = checksum(body, kind, id)"
    "  WHERE (kind, id, revision) IN (SELECT * FROM definitions);"
    "CREATE TABLE mentions (named TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL,"
    "  PRIMARY KEY (named, kind, id)) WITHOUT ROWID;"
    "CREATE INDEX mentions_by_definition ON mentions (kind, id);"
    "CREATE TABLE preloaded (kind TEXT NOT NULL, id TEXT NOT NULL, source TEXT NOT NULL,"
    "  checksum INTEGER NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID;"
    "CREATE TABLE weights (id INTEGER PRIMARY KEY, hash INTEGER NOT NULL, body BLOB NOT NULL);"
    "CREATE INDEX weights_by_hash ON weights (hash);"
    "CREATE TABLE weight_uses (kind TEXT NOT NULL, owner INTEGER NOT NULL,"
    "  weights INTEGER NOT NULL, PRIMARY KEY (kind, owner, weights)) WITHOUT ROWID;"
    "CREATE INDEX uses_by_weights ON weight_uses (weights);"
    "CREATE TRIGGER simulation_frees_weights AFTER DELETE ON simulations BEGIN"
    "  DELETE FROM weight_uses WHERE kind = 'simulations' AND owner = old.id; END;"
    "CREATE TRIGGER study_frees_weights AFTER DELETE ON studies BEGIN"
    "  DELETE FROM weight_uses WHERE kind = 'studies' AND owner = old.id; END;"
    "CREATE TRIGGER last_use_removed AFTER DELETE ON weight_uses"
    "  WHEN NOT EXISTS (SELECT 1 FROM weight_uses WHERE weights = old.weights) BEGIN"
    "  DELETE FROM weights WHERE id = old.weights; END;"
    /* Release 1.0.0 began a library with its 145 examples, in an order that these two show. */
    "INSERT INTO preloaded SELECT kind, id, '', checksum(canonical(body)) FROM revisions"
    "  WHERE rowid <= 145 AND revision = 1"
    "  AND (SELECT id FROM revisions WHERE rowid = 42) = 'rhythm_combo'"
    "  AND (SELECT id FROM revisions WHERE rowid = 145) = 'one_slash';",
};

enum { SCHEMA_VERSION = sizeof migrations / sizeof *migrations };

bool schema_migrate(Transaction *writer, const char *path)
{
    const int64_t found = transaction_number(writer, "PRAGMA user_version", "");
    transaction_reset(writer);
    if (found > SCHEMA_VERSION || found < 0) {
        fprintf(stderr,
                "spar: %s is from a newer version of Spar: its schema is %lld, and this version "
                "reads up to %d\n",
                path, (long long)found, SCHEMA_VERSION);
        return false;
    }
    if (found == 0)
        transaction_execute(writer, "PRAGMA auto_vacuum = INCREMENTAL");
    transaction_execute(writer, "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;"
                                "PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = OFF");
    for (int version = (int)found; version < SCHEMA_VERSION; version++) {
        char finish[64];
        snprintf(finish, sizeof finish, "PRAGMA user_version = %d; COMMIT", version + 1);
        transaction_execute(writer, "BEGIN IMMEDIATE");
        transaction_execute(writer, migrations[version]);
        transaction_execute(writer, finish);
    }
    /* This write changes the header's count of changes, by which overwriting.c tells this run's
     * file from an older copy. */
    char same_version[48];
    snprintf(same_version, sizeof same_version, "PRAGMA user_version = %d", SCHEMA_VERSION);
    if (writer->status == STORE_OK)
        sqlite3_exec(writer->connection, same_version, NULL, NULL, NULL);
    const bool read_only =
        writer->status == STORE_OK && sqlite3_db_readonly(writer->connection, "main");
    if (writer->status == STORE_OK && !read_only)
        return true;
    fprintf(stderr, "spar: cannot open %s: %s\n", path,
            read_only ? "it is read-only" : sqlite3_errmsg(writer->connection));
    return false;
}
