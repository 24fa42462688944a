/* Visits every saved value of a world's state, in the order of the table's rows. */
#pragma once

#include "core/snapshot/fields.h"

#include <string.h>

enum { WALK_DEPTH_MAX = 12 };

typedef enum WalkMode {
    WALK_READ,      /* Reads the settled state. */
    WALK_READ_RAW,  /* Reads the state as it lies in memory. */
    WALK_OVERWRITE, /* Fills the state with what the visitor gives. */
} WalkMode;

typedef struct WalkLevel {
    const StateField *field;
    StateCursor cursor;
    int32_t index; /* In an array or a list, or NONE. */
    void *value;   /* Where the field or the item lies. */
} WalkLevel;

/* A visitor embeds this as the first member of something larger. */
typedef struct StateWalk {
    WalkMode mode;
    bool with_unhashed; /* Whether to visit ROLE_UNHASHED fields. */

    /* Each value is one word: an integer, a double's bits, a reference's index or a list's length.
     * The visitor gives false to stop the walk. */
    bool (*visit)(struct StateWalk *walk, const StateField *field, uint64_t *word);

    WalkLevel path[WALK_DEPTH_MAX];
    int32_t depth;
    bool out_of_range; /* WALK_OVERWRITE stopped at a word that its field cannot hold. */
} StateWalk;

/* False if the walk was stopped. Only WALK_OVERWRITE changes the world. */
bool state_walk(StateWalk *walk, const World *world);

/* Writes where the walk is or stopped, such as "actors[hero].body.pose.position.x". */
void state_walk_place(const StateWalk *walk, char *text, size_t size);

static inline uint64_t real_as_word(double real)
{
    uint64_t word;
    memcpy(&word, &real, sizeof word);
    return word;
}

static inline double word_as_real(uint64_t word)
{
    double real;
    memcpy(&real, &word, sizeof real);
    return real;
}

/* Shortcuts may give a zero another sign, which changes no fight. */
static inline uint64_t word_comparable(const StateField *field, uint64_t word)
{
    return field->kind == STATE_REAL && word << 1 == 0 ? 0 : word;
}
