/* A sieve is what casters with the same selector share, once their searches have proved long: a
 * tree of the actors that pass the filter's terms about the candidate alone. It lasts as long as
 * the CrowdCache. */
#pragma once

#include "core/scope/select.h"

/* The trees together hold so many entries for each actor. */
enum { SIEVES_MAX = 32, SIEVE_ENTRIES_EACH = 8, SIEVE_LEAF_MAX = 8 };

/* A leaf has at least half of SIEVE_LEAF_MAX entries, unless it is a root. */
#define SIEVE_NODES_FOR(entries) (4 * (entries) / SIEVE_LEAF_MAX + SIEVES_MAX)

/* A place in a selector's order. */
typedef struct SieveRank {
    double rank;
    uint64_t tie;
} SieveRank;

typedef struct SieveEntry {
    Vec position;
    SieveRank rank; /* Its `rank` is 0 in an order by distance. */
    Actor *actor;
} SieveEntry;

typedef struct SieveNode {
    Vec low, high;
    SieveRank best;
    int32_t lowest_team, highest_team;
    int32_t count;
    SieveEntry *entries;
    struct SieveNode *halves; /* Null in a leaf. */
} SieveNode;

typedef struct Sieve {
    const Selector *selector;
    Tick delay;
    int32_t looks;         /* How many actors its casters have looked at in vain. */
    unsigned faults;       /* What the terms gave for any candidate, as ExprFault bits. */
    const SieveNode *root; /* Null until the sieve is worth making, and if there is no room. */
} Sieve;

/* Does what shortlist_fill does, or gives NONE if there is no sieve that can. */
int32_t sieve_fill(CrowdCache *cache, const Shortlist *list, double within);

/* Notes that a search without a sieve has looked at so many actors. */
void sieve_note_looks(CrowdCache *cache, const Shortlist *list, int32_t looks);
