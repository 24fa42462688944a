/* Reads Unity's YAML, which api/document cannot: it has tags, several documents and untyped
 * scalars. */
#pragma once

#include "api/import/base/source.h"

/* Returns a new array of the documents, whose scalars are all texts. Null fails the import. */
json_t *unity_parse(const ImportSource *source);

/* The line on which a mapping starts. */
int unity_line(const json_t *mapping);

/* Returns "" for a member that is absent. */
const char *unity_text(const json_t *mapping, const char *key);

/* Returns `absent` for a member that is absent, and NaN for one that is not a number. */
double unity_number(const json_t *mapping, const char *key, double absent);

/* Whether a member is a checkbox that is on. */
bool unity_flag(const json_t *mapping, const char *key);

/* Adds Unity's events to a clip. An event's position in frames is (time - start) * scale. */
void unity_add_events(const ImportSource *source, json_t *clip, const json_t *events, double start,
                      double scale);

/* Reads the ends of a clip of a model's .meta, in its take's frames, or fails the import. */
bool unity_clip_frames(const ImportSource *source, const json_t *clip, double *first, double *last);
