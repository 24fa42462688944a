#include "service/cli/bots_file.h"

#include "service/cli/cli.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A new file beside the real one, whose place it will take. */
typedef struct BotsDraft {
    char target[PATH_MAX], name[PATH_MAX + 32];
    FILE *file;
    json_t *pack; /* What the real one holds. */
} BotsDraft;

static bool cannot_write(const char *path)
{
    cli_fail("cannot write %s: %s", path, strerror(errno));
    return false;
}

/* A pack must not be lost to a slip in the name. */
static bool open_draft(BotsDraft *draft, const char *path)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if ((!exists && (errno != ENOENT || !*path)) ||
        (exists && (access(path, R_OK | W_OK) != 0 || !realpath(path, draft->target))))
        return cannot_write(path);
    if (!exists)
        snprintf(draft->target, sizeof draft->target, "%s", path);
    const bool is_file = !exists || S_ISREG(old.st_mode), is_empty = !exists || old.st_size == 0;
    if (is_file)
        draft->pack = is_empty ? json_pack("{s{}}", "bots")
                               : json_load_file(path, JSON_REJECT_DUPLICATES, NULL);
    if (json_object_size(draft->pack) != 1 ||
        !json_is_object(json_object_get(draft->pack, "bots"))) {
        cli_fail("--out: %s holds something other than bots; choose another file", path);
        return false;
    }
    snprintf(draft->name, sizeof draft->name, "%s.%d.tmp", draft->target, (int)getpid());
    draft->file = fopen(draft->name, "wx");
    if (!draft->file || (exists && fchmod(fileno(draft->file), old.st_mode & 0777) != 0))
        return cannot_write(path);
    return true;
}

static void close_draft(BotsDraft *draft)
{
    if (draft->file) {
        fclose(draft->file);
        unlink(draft->name);
    }
    json_decref(draft->pack);
}

bool bots_file_check(const char *path)
{
    BotsDraft draft = {0};
    const bool opened = open_draft(&draft, path);
    close_draft(&draft);
    return opened;
}

bool bots_file_write(const char *path, const json_t *bots)
{
    BotsDraft draft = {0};
    bool written = open_draft(&draft, path);
    if (written &&
        (json_object_update(json_object_get(draft.pack, "bots"), (json_t *)bots) != 0 ||
         json_dumpf(draft.pack, draft.file, JSON_INDENT(1)) != 0 || fflush(draft.file) != 0 ||
         fsync(fileno(draft.file)) != 0 || rename(draft.name, draft.target) != 0))
        written = cannot_write(path);
    close_draft(&draft);
    return written;
}
