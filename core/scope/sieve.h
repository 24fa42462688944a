/* A sieve is what casters with the same selector share, once their searches have proved long: a
 * tree of the actors that pass the filter's terms about the candidate alone. It lasts as long as
 * the CrowdCache. */
#pragma once

#include "core/scope/select.h"
#include "core/state/actor_tree.h"

/* The trees together hold so many entries for each actor. */
enum { SIEVES_MAX = 32, SIEVE_ENTRIES_EACH = 8 };

#define SIEVE_NODES_FOR(actors) TREE_NODES_FOR(SIEVE_ENTRIES_EACH *(actors), SIEVES_MAX)

typedef struct Sieve {
    const Selector *selector;
    Tick delay;
    int32_t looks;        /* How many actors its casters have looked at in vain. */
    unsigned faults;      /* What the terms gave for any candidate, as ExprFault bits. */
    const TreeNode *root; /* Null until the sieve is worth making, and if there is no room. */
} Sieve;

/* Does what shortlist_fill does, or gives NONE if there is no sieve that can. */
int32_t sieve_fill(CrowdCache *cache, const Shortlist *list, double within);

/* Notes that a search without a sieve has looked at so many actors. */
void sieve_note_looks(CrowdCache *cache, const Shortlist *list, int32_t looks);
