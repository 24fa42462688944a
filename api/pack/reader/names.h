/* The names in a pack: which there are, their indexes, and what to say of unknown ones. */
#pragma once

#include "api/pack/reader/state.h"

enum { RUN_ATTRIBUTES_MAX = 1024, RUN_RESOURCES_MAX = 256, PLAIN_PHASES = 3 };

/* The phases of a skill without `phases`. */
extern const char *const plain_phase_names[PLAIN_PHASES];

/* Empties the tables, but for the built-in names. */
void names_start(Reader *reader);
int32_t names_index(Reader *reader, NameTable table, const Node *node, const char *name);
int32_t names_symbol(Reader *reader, const char *name);

/* A MotionState, or NONE after an error. */
int32_t names_state(Reader *reader, const Node *node, int column, const char *name);

void fact_note(Reader *reader, Fact fact, const char *name);
bool fact_holds(Reader *reader, Fact fact, const char *name);
Suggestion fact_nearest(Reader *reader, Fact fact, const char *name);

/* Warns where nothing that can be seen makes one of `facts` (a bit for each) true of the name.
 * `missing` starts the message: "nothing has the tag". */
void names_doubt(Reader *reader, const Node *node, int column, unsigned facts, const char *name,
                 const char *missing);

/* Warns where a name that a pack is free to choose is one letter off `meant`, which has rules.
 * `harm` follows the name in the message. */
void names_suspect_slip(Reader *reader, const Node *node, const char *name, const char *meant,
                        const char *harm);

/* Reports an attribute or a resource (`facts`) that no character has: with that severity in a run,
 * and otherwise as a warning where it is unlikely that a character with it is still to come. */
void names_require(Reader *reader, const Node *node, int column, unsigned facts, const char *name,
                   Severity severity);
