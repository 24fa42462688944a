/* Notices that another program has written over the database, as `cp` does. SQLite would not, and
 * would go on adding to a log that belongs to the old contents. The sign is the file's header,
 * which otherwise changes only in this process's checkpoints. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct HeaderWatch {
    int file;                  /* Closing it drops SQLite's locks, so close the database first. */
    _Atomic uint64_t expected; /* The header's hash, or 0 during a checkpoint. */
    atomic_bool overwritten;
} HeaderWatch;

/* Gives false if the file cannot be opened. */
bool header_watch_start(HeaderWatch *watch, const char *path);

/* Any thread may ask. Once the answer is false, it stays so. */
bool header_is_ours(HeaderWatch *watch);

/* The writer calls these around a checkpoint, and makes none if the first gives false. */
bool header_watch_pause(HeaderWatch *watch);
void header_watch_resume(HeaderWatch *watch);
