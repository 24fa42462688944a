#include "tests/support/random_pack.h"

#include "api/pack/compile.h"
#include "tests/support/fight.h"
#include "tests/support/joining.h"
#include "tests/support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

json_t *random_pack(uint64_t seed, const char *variants)
{
    static json_t *grammars;
    if (!grammars)
        grammars = documents_joined("tests/support/random_pack");
    json_t *grammar = grammar_with_variants(grammars, variants);
    uint64_t state = random_series(seed);
    json_t *document = grammar_draw(grammar, "<pack>", &state);
    json_decref(grammar);
    return document;
}

typedef struct Shrinking {
    Property property;
    const json_t *document;
    const char *fault;
    clock_t deadline; /* A long fight may take too long to shrink to the end. */
} Shrinking;

/* The next word of a fault's own wording, which leaves out figures, short ids and quoted JSON. */
static const char *next_word(const char *text, size_t *length)
{
    for (; *text && *text != '{'; text += *length ? *length : 1)
        if ((*length = strspn(text, "abcdefghijklmnopqrstuvwxyz")) > 2)
            return text;
    *length = 0;
    return text;
}

static bool same_wording(const char *one, const char *other)
{
    for (size_t length = 1, other_length; length; one += length, other += length) {
        one = next_word(one, &length);
        other = next_word(other, &other_length);
        if (length != other_length || strncmp(one, other, length) != 0)
            return false;
    }
    return true;
}

/* A smaller pack that fails in another way may only have lost what the property takes for granted.
 */
static bool still_fails(const Shrinking *shrinking)
{
    if (clock() > shrinking->deadline)
        return false;
    Problems problems = {0};
    Pack *pack = pack_compile(shrinking->document, NULL, NULL, &problems);
    const char *fault = pack ? shrinking->property(shrinking->document) : NULL;
    problems_free(&problems);
    pack_free(pack);
    return fault && same_wording(fault, shrinking->fault);
}

/* The first two actors stay, since properties name them, and so do each actor's own fields. */
static void shrink_cast(const Shrinking *shrinking, json_t *actors)
{
    for (size_t i = json_array_size(actors); i-- > 2;) {
        json_t *actor = json_incref(json_array_get(actors, i));
        json_array_remove(actors, i);
        if (!still_fails(shrinking))
            json_array_insert(actors, i, actor);
        json_decref(actor);
    }
}

/* Removes from `part` whatever the fault does not need. */
static void shrink(const Shrinking *shrinking, json_t *part)
{
    json_t *copy = json_copy(part), *member;
    const char *key;
    json_object_foreach (copy, key, member) {
        if (strcmp(key, "actors") == 0) {
            shrink_cast(shrinking, member);
            continue;
        }
        json_object_del(part, key);
        if (still_fails(shrinking))
            continue;
        json_object_set(part, key, member);
        shrink(shrinking, member);
    }
    for (size_t i = json_array_size(copy); i-- > 0;) {
        json_array_remove(part, i);
        if (still_fails(shrinking))
            continue;
        json_array_insert(part, i, json_array_get(copy, i));
        shrink(shrinking, json_array_get(copy, i));
    }
    json_decref(copy);
}

const char *random_pack_shrink(Property property, json_t *document)
{
    const Shrinking shrinking = {property, document, property(document),
                                 clock() + 20 * CLOCKS_PER_SEC};
    for (int round = 0; round < 3; round++)
        shrink(&shrinking, document);
    return property(document);
}

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *asked = getenv(name);
    return asked ? strtoull(asked, NULL, 10) : otherwise;
}

SeedRange random_pack_seeds(int count)
{
    const uint64_t first = setting("SPAR_TEST_SEED", 1);
    return (SeedRange){first, first + setting("SPAR_TEST_PACKS", (uint64_t)count)};
}

void random_pack_check(Property property, const char *variants, int count)
{
    const SeedRange seeds = random_pack_seeds(count);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        json_t *document = random_pack(seed, variants);
        const char *fault = property(document);
        if (fault) {
            fault = random_pack_shrink(property, document);
            fprintf(stderr, "%s\n", fight_text(document));
        }
        json_decref(document);
        if (fault)
            fail_msg("in the pack above, from seed %" PRIu64 ": %s", seed, fault);
    }
}
