/* Pack documents as wholes: their keys, and their definitions as a Library. */
#pragma once

#include "api/document/source_map.h"
#include "api/fields/id.h"
#include "api/pack/records/kinds.h"

enum { PACK_FORMAT = 1 };

/* The place of a definition in a pack document, and what stands there or null. */
Pointer definition_place(Kind kind, const char *id);
json_t *pack_definition(const json_t *pack, Kind kind, const char *id);

/* The definitions of a pack document, which must outlive the result. */
Library library_of(const json_t *pack);

/* A pack document laid over a library. Either may be null. An id that both have is listed twice. */
typedef struct Overlay {
    Library library; /* Points at the Overlay, which therefore must not move. */
    const json_t *pack;
    const Library *below;
} Overlay;

void overlay_begin(Overlay *overlay, const json_t *pack, const Library *below);

/* Notes that each definition of a pack document was written below the pointer `at`. */
void pack_note_sources(SourceMap *sources, const json_t *pack, const char *at);

/* Checks a pack document's own keys, but not its definitions. `at` is its pointer. */
bool library_check_keys(const json_t *pack, const char *at, Problems *problems);

/* Adds the definitions of `pack` to the pack document `merged`, sharing them. An id that `merged`
 * has already is an error, as is a fault in the pack's own keys; pointers lead into `pack`. The
 * definitions themselves are not checked. */
bool library_merge(json_t *merged, const json_t *pack, Problems *problems);

/* Removes a field such as "display" from every record of a pack document, in place. */
void pack_remove_field(json_t *pack, const char *name);

/* Leaves a character, or an actor, with no policy and no bot of its own. */
static inline void character_remove_player(json_t *character)
{
    json_object_del(character, "policy");
    json_object_del(character, "bot");
}

/* Notes are the fields that change no result, such as "description". */
void pack_remove_notes(json_t *pack);
/* Whether a pointer into a pack document leads to a note, or into one. */
bool pack_place_is_note(const char *pointer);
