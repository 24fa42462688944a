#include "service/store/restoring.h"

#include "service/base/log.h"
#include "service/base/memory.h"
#include "service/store/definitions.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* This byte of SQLite's header is 1 in a database that has no write-ahead log, and 2 in ours. */
enum { WRITE_VERSION_AT = 18, WITHOUT_LOG = 1 };

DatabaseFile restoring_examine(const char *path)
{
    DatabaseFile found = {0};
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return found;
    char version;
    found.is_backup = pread(file, &version, 1, WRITE_VERSION_AT) == 1 && version == WITHOUT_LOG;
    struct statx status;
    if (statx(file, "", AT_EMPTY_PATH, STATX_BTIME, &status) == 0 &&
        (status.stx_mask & STATX_BTIME))
        found.birth = status.stx_btime.tv_sec * 1000000000 + status.stx_btime.tv_nsec;
    close(file);

    char *log = memory_check(sqlite3_mprintf("%s-wal", path));
    struct stat log_status;
    found.has_log = stat(log, &log_status) == 0 && log_status.st_size > 0;
    sqlite3_free(log);
    return found;
}

void restoring_settle(Transaction *writer, DatabaseFile found)
{
    const int64_t birth =
        transaction_number(writer, "SELECT value FROM facts WHERE name = 'birth'", "");
    if (found.birth != birth)
        transaction_run(writer, "REPLACE INTO facts VALUES ('birth', ?)", "i", found.birth);
    if (!found.is_backup && (!birth || found.birth == birth))
        return;
    transaction_run(writer, "UPDATE facts SET value = random() WHERE name = 'data_id'", "");
    const int64_t next = definitions_skip_revisions(writer);
    if (writer->status == STORE_OK)
        log_line("store: the database is a backup or a copy, so new revisions start at %lld",
                 (long long)next);
}
