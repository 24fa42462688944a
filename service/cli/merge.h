/* The three-way merge of packs into the library. It compares each definition with what its source
 * last said, so it brings in what changed in the source, and leaves what was edited or deleted in
 * the library. docs/deployment.md has the table of cases. */
#pragma once

#include "service/store/preloaded.h"

typedef struct LibraryMerge {
    Transaction *transaction;
    /* Maps each source to its pack document. No two have the same definition. */
    const json_t *sources;
    /* Its keys are the real paths of the sources' files, and of the folders of which every pack is
     * among the sources. */
    const json_t *named;
    json_t *preferred; /* An empty object, which merge_prefer fills. */
    json_t *changed;   /* An empty object, which gets each changed id as a pack document would. */
    FILE *notes;       /* Gets a line for each thing that the user should know. */
} LibraryMerge;

/* Reads --prefer-files, whose definitions are taken whatever the library has. Gives the first part
 * that names no definition of the sources, or null. */
const char *merge_prefer(LibraryMerge *merge, const char *list);

void merge_into_library(const LibraryMerge *merge);
