/* What the packs on the command line, or the examples, last said of each definition. */
#pragma once

#include "api/pack/library.h"
#include "service/store/transaction.h"

/* The source of the examples. Any other source is a file's path. */
#define SOURCE_EXAMPLES ""

/* One definition as its source last gave it, as the source gives it now, and as it is stored. */
typedef struct Standing {
    bool is_noted;   /* Some source has given it before. */
    bool is_example; /* That source was the examples. */
    bool source_changed;
    bool is_stored;
    bool was_stored;   /* It has a history, though it may be deleted now. */
    bool is_untouched; /* It is stored as its source last gave it. */
    bool agrees;       /* It is stored as the source gives it now. */
} Standing;

/* `offered` is what the source gives now, and may be null. Damage counts as an edit, so that it
 * cannot keep the service from starting. */
Standing preloaded_standing(Transaction *transaction, Kind kind, const char *id,
                            const json_t *offered);

/* Tells whether some revision was this very definition. */
bool preloaded_is_in_history(Transaction *transaction, Kind kind, const char *id,
                             const json_t *offered);

/* Notes what a source gives. A null `offered` changes only the source of an earlier note. Neither
 * writes if the note is the same, so that a service can start on a full disk. */
void preloaded_note(Transaction *transaction, Kind kind, const char *id, const char *source,
                    const json_t *offered);

/* Notes that its source no longer has the definition. */
void preloaded_note_absent(Transaction *transaction, Kind kind, const char *id);

void preloaded_forget(Transaction *transaction, Kind kind, const char *id);

/* Gives an object with a pack document for each source, with `true` in place of each definition. */
json_t *preloaded_by_source(Transaction *transaction);
