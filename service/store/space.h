/* Disk space. SQLite needs free space even to delete, so a file beside the database holds a
 * reserve. `writer` is the store's one writing connection, and the log is SQLite's write-ahead
 * log. */
#pragma once

#include "service/store/transaction.h"

typedef struct Reserve {
    int file;
    int size;
} Reserve;

/* Truncates the log, which a failed write leaves large. Call it between transactions. */
void space_empty_log(Transaction *writer);

typedef struct LogWatch {
    Transaction *writer;
    int pages_allowed;
} LogWatch;

/* Keeps the log short from now on, even while reads overlap without a pause. `watch` must outlive
 * the connection. */
void space_watch_log(Transaction *writer, LogWatch *watch);

/* Frees the reserve's space. */
void space_release(Reserve *reserve);

/* Allocates the reserve again, or as much as the disk can spare. Call it between transactions. */
void space_retake(Reserve *reserve, Transaction *writer);
bool space_is_reserved(const Reserve *reserve); /* Whether the reserve is whole. */

/* Grows the database's file to hold the coming commit, or fails the transaction. Otherwise the log
 * could accept pages that never fit the file, and could never be emptied. */
void space_claim(Transaction *writer);

/* Frees the space of the database's unused pages, as far as the work's budget lasts. The next call
 * frees the rest. Call it between transactions. */
void space_shrink(Transaction *writer);
