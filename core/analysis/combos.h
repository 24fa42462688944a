/* Searches for true combos and infinite loops by giving a player's inputs to a real world. */
#pragma once

#include "core/analysis/batch.h"
#include "core/analysis/rehearsal.h"

enum {
    COMBO_LENGTH_MAX = 16,
    COMBOS_KEPT = 10,
    INFINITES_KEPT = 5,
    INFINITE_PASSES = 100, /* A loop is infinite once it has gone round so often. */
    PASSES_KEPT = 5,
};

typedef struct Combo {
    /* The first `length` are the combo. An infinite has its further passes after them. */
    Gesture gestures[COMBO_LENGTH_MAX * PASSES_KEPT];
    int32_t length, played;
    int32_t hits;
    Amount damage;
    bool walks; /* The stick is held toward the defender between motions. */
    Tick end;   /* When the defender can act again, or the last pass that is kept ends. */

    /* An infinite repeats its gestures from this index on. None repeats where the defender is held
     * for good. */
    int32_t loop_from;
} Combo;

typedef struct ComboSearch {
    int32_t max_length;
    int64_t max_tries;
    bool *landed; /* By Skill.index. It is set for each skill that lands an attack during the
                     search. */

    Combo best[COMBOS_KEPT]; /* By damage, each with other hitting skills. */
    Combo infinites[INFINITES_KEPT];
    int32_t best_count, infinite_count;
    int64_t tries;
    bool opened; /* Whether a player can start the opener from rest. */
    bool exhaustive;
    bool cut_short;    /* Some combo has another hit after `max_length` skills. */
    uint32_t warnings; /* A bit for each Warning that the search met. */
} ComboSearch;

/* Whether the skill cannot hit, but may lead to a loop that no attack opens by itself. */
bool skill_sets_up(const Skill *skill);

/* Fills in what follows `landed`, for the match's actors and terrain. False when memory has run
 * out.
 */
bool combos_search(const Match *match, const Skill *opener, ComboSearch *search);
