/* Where two versions of a game differ. The forms are those of docs/balancing.md, "Diff". */
#pragma once

#include "core/analysis/batch.h"

#include <jansson.h>

typedef enum ListMatching {
    LISTS_BY_PLACE,
    LISTS_ALIGNED, /* An item that is put in or taken out is one change. */
} ListMatching;

/* Gives a diff's "definitions" for two pack documents. The numbers 6 and 6.0 count as equal. */
json_t *changes_of_definitions(const json_t *old, const json_t *new, ListMatching matching);

/* Gives the pointer to the definition that one item of that list is about. */
json_t *changes_pointer(const json_t *change);

/* Whether both versions have that definition. */
bool changes_is_edit(const json_t *change);

/* False if only notes changed. */
bool changes_may_matter(const json_t *change);

/* A new "changes", for two objects of frame data. */
json_t *changes_of_frame_data(const json_t *old, const json_t *new);

/* A new {"tick", "old", "new"} for one run of each pack, or JSON's null if they go the same way.
 * Null if it was stopped, or memory has run out. */
json_t *changes_first_in_run(const Pack *old, const Pack *new, uint64_t seed);
