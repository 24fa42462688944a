/* Finding definitions, and the two passes over them. */
#pragma once

#include "api/pack/reader/state.h"

/* The compiled definition that a reference names or holds inline; null where there is none. Unless
 * its kind is read at once, it may so far have only its id, its symbol and its index. */
void *definition_refer(Reader *reader, const Field *field, const Node *node);
void *definition_named(Reader *reader, Reference reference);

/* Adds to the `references` of a reader that lists them. The two functions above call this. */
void reference_note(Reader *reader, Reference reference);

/* A definition as it is written, or null. This does not make it a part of the run. */
const json_t *definition_value(Reader *reader, Kind kind, const char *id);
/* The pack's ids of a kind and then, unless `own_only`, the library's. Valid for this pass. */
Names definitions_ids(Reader *reader, Kind kind, bool own_only);
Suggestion definitions_nearest(Reader *reader, const Node *node, Kind kind, const char *id);

/* The silent first pass alone. */
void definitions_survey(Reader *reader);
/* Surveys the definitions, and then builds them in the reader's `output`. */
void definitions_read(Reader *reader);

/* Surveys the rest of the pack and the library into `wider`, once, as far as that is cheap. */
void definitions_survey_wider(Reader *reader);

void pack_reader_free(PackReader *pack);
