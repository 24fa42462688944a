/* Keeps what a library's clips have, and a file lacks, when the file is imported again. */
#pragma once

#include "api/import/base/source.h"

/* The library's clip of that id as a new reference, or null. */
json_t *clip_replaced(const ImportSource *source, const char *id);

/* Adds to each of the file's `clips` the events, bones and notes that only the library's has. */
void clips_keep_additions(const ImportSource *source, json_t *clips);
