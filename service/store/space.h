/* Room on the disk. SQLite needs some even to delete, so a file beside the database keeps it. All
 * of these take the one connection that writes. */
#pragma once

#include "service/store/transaction.h"

typedef struct Reserve {
    int file;
    int size;
} Reserve;

/* Between transactions: gives the disk the room of the log, which a failed write leaves large. */
void space_empty_log(Transaction *writer);

/* From now on keeps the log short, also while reads overlap without a gap. `pages_allowed` is its
 * own to write, for as long as the connection lasts. */
void space_watch_log(Transaction *writer, int *pages_allowed);

/* Gives the reserve to the disk. */
void space_release(Reserve *reserve);

/* Between transactions: takes it again, or as much as the disk can spare. */
void space_retake(Reserve *reserve, Transaction *writer);
bool space_is_reserved(const Reserve *reserve); /* All of it. */

/* Just before a commit: grows the database's file to hold it, or fails the transaction. Otherwise
 * the log could take what the file cannot, and could then never be emptied. */
void space_claim(Transaction *writer);

/* Between transactions: gives the database's unused pages to the disk. */
void space_shrink(Transaction *writer);
