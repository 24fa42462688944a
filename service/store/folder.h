/* The data folder's files: who may use them, and whether they are still where they were. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#define FOLDER_DATABASE "spar.db"

/* Creates the folder if it is missing, locks it, and leaves its files to their owner alone. Gives a
 * descriptor that holds the lock, or -1 with the cause on standard error. */
int folder_claim(const char *path);

/* Opens the reserve's file empty, since even opening the database takes space. Gives -1, with the
 * cause on standard error, on failure. */
int folder_open_reserve(int folder, const char *path);

/* The file that a path led to. While the file is open, no other can have its identity. */
typedef struct FileIdentity {
    const char *path;
    dev_t device;
    ino_t inode;
} FileIdentity;

/* `path` must outlive the result. */
FileIdentity file_identify(const char *path);
bool file_is_in_place(const FileIdentity *file);
