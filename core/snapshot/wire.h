/* The bytes of a portable snapshot. All numbers are little-endian.
 *
 *     0   "SPARSNAP"
 *     8   The checksum of all that follows it
 *     16  The length of the whole snapshot
 *     24  A hash of the stamp and the rules' version
 *     32  Each word of a walk over the state, in as many bytes as its field needs */
#pragma once

#include "core/snapshot/snapshot.h"
#include "core/snapshot/walk.h"

enum { WIRE_HEAD_SIZE = 32 };

size_t wire_width(const StateField *field);
void wire_put(uint8_t *bytes, size_t width, uint64_t word);

/* Writes the head of a snapshot of `length` bytes, whose words are in place. */
void wire_seal(uint8_t *bytes, size_t length, uint64_t stamp);

typedef struct WireReader {
    const uint8_t *next, *end;
} WireReader;

/* Checks the head, and points `reader` at the words. */
SnapshotVerdict wire_open(WireReader *reader, uint64_t stamp, const void *bytes, size_t size,
                          SnapshotReason *reason);
/* False where the snapshot has ended. */
bool wire_take(WireReader *reader, const StateField *field, uint64_t *word);

/* Sets the reason as printf does, and gives the verdict back. */
SnapshotVerdict snapshot_verdict(SnapshotVerdict verdict, SnapshotReason *reason,
                                 const char *format, ...) __attribute__((format(printf, 3, 4)));
