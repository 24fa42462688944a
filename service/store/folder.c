#include "service/store/folder.h"

#include "service/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define RESERVE "spar.reserve"

static const char *const own_files[] = {FOLDER_DATABASE,
                                        FOLDER_DATABASE "-wal",
                                        FOLDER_DATABASE "-shm",
                                        FOLDER_DATABASE "-journal",
                                        RESERVE,
                                        NULL};

static bool make_folders(const char *folder)
{
    char *path = memory_copy_text(folder);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        if (!slash[strspn(slash, "/")])
            break;
        *slash = '\0';
        mkdir(path, 0777); /* If this failure matters, the last mkdir fails too. */
        *slash = '/';
    }
    free(path);
    return mkdir(folder, S_IRWXU) == 0 || errno == EEXIST;
}

static bool is_own_entry(const char *name)
{
    for (const char *const *file = own_files; *file; file++)
        if (strcmp(name, *file) == 0)
            return true;
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* A sticky or set-group-id folder is meant for several users, even while it is empty. */
static bool is_shared(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || status.st_uid != geteuid() ||
        (status.st_mode & (S_ISVTX | S_ISGID)))
        return true;
    DIR *entries = opendir(path);
    if (!entries)
        return true;
    bool shared = false;
    for (const struct dirent *entry; !shared && (entry = readdir(entries));)
        shared = !is_own_entry(entry->d_name);
    closedir(entries);
    return shared;
}

static void keep_to_owner(int folder, const char *path, const char *name)
{
    struct stat status;
    if (fstatat(folder, name, &status, 0) == 0 && (status.st_mode & (S_IRWXG | S_IRWXO)) &&
        fchmodat(folder, name, status.st_mode & S_IRWXU, 0) != 0)
        fprintf(stderr, "spar: warning: other users may be able to read %s/%s: %s\n", path, name,
                strerror(errno));
}

static void keep_private(int folder, const char *path)
{
    /* SQLite would let everyone read a new database, and gives its other files the same mode. */
    const int database = openat(folder, FOLDER_DATABASE, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    if (database >= 0)
        close(database);
    for (const char *const *file = own_files; *file; file++)
        keep_to_owner(folder, path, *file);
    if (!is_shared(path))
        keep_to_owner(folder, path, ".");
}

/* The system releases the lock when the process ends, even in a crash. */
int folder_claim(const char *path)
{
    const int folder = make_folders(path) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) == 0) {
        keep_private(folder, path);
        return folder;
    }
    fprintf(stderr, "spar: cannot use the data folder %s: %s\n", path,
            errno == EWOULDBLOCK ? "another service is using it" : strerror(errno));
    if (folder >= 0)
        close(folder);
    return -1;
}

int folder_open_reserve(int folder, const char *path)
{
    const int file = openat(folder, RESERVE, O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0)
        fprintf(stderr, "spar: cannot write to the data folder %s: %s\n", path, strerror(errno));
    return file;
}

FileIdentity file_identify(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (FileIdentity){path, status.st_dev, status.st_ino}
                                    : (FileIdentity){.path = path};
}

bool file_is_in_place(const FileIdentity *file)
{
    const FileIdentity now = file_identify(file->path);
    return now.device == file->device && now.inode == file->inode;
}
