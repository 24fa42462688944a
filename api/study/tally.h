/* A batch's counters as JSON, on their way from a chunk to its study. */
#pragma once

#include "core/analysis/batch.h"

#include <jansson.h>

/* A member of SourceTally, under its name in a result. */
typedef struct SourceFigure {
    const char *name;
    size_t offset;
    int64_t unit;
    const char *total; /* The name of its sum over an actor's sources, where a result has that. */
} SourceFigure;

extern const SourceFigure source_figures[]; /* The last has no name. */

/* Unless `brief` is set, the tally has "actors", with what each actor did. */
json_t *tally_write(const Batch *batch, bool brief);

/* False if the JSON is not a tally of so many teams. Free `outcomes` either way. */
bool tally_read_outcomes(const json_t *tally, int32_t team_count, Outcomes *outcomes);

/* Adds every whole number in `more` to the one at the same place in `*sum`, which may be null. */
void tally_add(json_t **sum, const json_t *more);
