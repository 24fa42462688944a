/* Searches for true combos and infinite loops by trying inputs on a real world, from snapshots. The
 * world is watched, and its attacker casts the opening skill on tick 0. */
#pragma once

#include "core/analysis/batch.h"
#include "core/analysis/trial.h"

enum {
    COMBO_LENGTH_MAX = 16,
    COMBOS_KEPT = 10,
    INFINITES_KEPT = 5,
    INFINITE_PASSES = 100, /* A loop is infinite once it has gone round so often. */
    PASSES_KEPT = 5,
};

typedef struct ComboStep {
    Tick tick;
    const Skill *skill; /* Cast on that tick, or else started by a tap of `button`. */
    Button button;
    Tick started; /* When the skill started. */
    bool waited;  /* It was cast as the skill before it finished. */
} ComboStep;

typedef struct Combo {
    ComboStep steps[COMBO_LENGTH_MAX];
    int32_t length;
    int32_t hits;
    Amount damage;
    bool walks; /* The stick is held toward the defender all through. */
    Tick end;   /* When the defender can act again. */

    /* An infinite repeats its steps from this index on. No step repeats where the defender is held
     * for good. */
    int32_t loop_from;
    /* The ticks of those steps in the passes after the first. They are not evenly spaced where
     * skills end between ticks. */
    Tick repeats[PASSES_KEPT - 1][COMBO_LENGTH_MAX];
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
    bool exhaustive;
    bool cut_short;    /* Some combo still held at `max_length`. */
    uint32_t warnings; /* A bit for each Warning that the search met. */
} ComboSearch;

/* Whether the skill cannot hit, but may lead to a loop that no attack opens by itself. */
bool skill_sets_up(const Skill *skill);

/* Fills in what follows `landed`. False when memory has run out. */
bool combos_search(World *world, const Skill *opener, ComboSearch *search);
