#include "core/snapshot/snapshot.h"
#include "core/snapshot/walk.h"

typedef struct HashWalk {
    StateWalk walk;
    uint64_t hash;
} HashWalk;

static bool add_word(StateWalk *walk, const StateField *field, uint64_t *word)
{
    HashWalk *hashing = (HashWalk *)walk;
    /* A double's high bits would otherwise reach few bits of the hash. */
    hashing->hash = hash_add(hashing->hash, hash_scramble(word_comparable(field, *word) + 1));
    return true;
}

uint64_t world_hash(const World *world)
{
    HashWalk hashing = {.walk.visit = add_word};
    state_walk(&hashing.walk, world);
    return hash_scramble(hashing.hash);
}
