#include "tests/laws/pairs.h"

#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/joining.h"
#include "tests/support/test.h"

#include <glob.h>
#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>

#ifdef SANITIZED
enum { THINNING = 15 };
#else
enum { THINNING = 1 };
#endif

enum { MECHANICS_MAX = 128, PRINTED_MOST = 6 };

json_t *pairs_mechanics(void)
{
    static json_t *mechanics;
    if (!mechanics)
        mechanics = documents_joined("tests/laws/mechanics");
    return mechanics;
}

/* A pack covers two gaps between mechanics in a ring, and the widest gap is half the ring. */
int pairs_pack_count(void)
{
    const int count = (int)json_object_size(pairs_mechanics());
    return count * ((count / 2 + 1) / 2);
}

json_t *pair_scenario(const json_t *document)
{
    return json_object_get(json_object_get(document, "scenarios"), "fight");
}

uint64_t pair_seed(const json_t *document)
{
    return (uint64_t)json_integer_value(json_object_get(pair_scenario(document), "seed"));
}

json_t *pair_fighter(const json_t *document)
{
    return json_object_get(json_object_get(document, "characters"), "fighter");
}

/* Moves a member of the pack to its place among the definitions of a kind. */
static void file_under(json_t *document, const char *id, const char *kind)
{
    json_t *filed = json_pack("{s{sO*}}", kind, id, json_object_get(document, id));
    json_object_del(document, id);
    document_join(document, filed);
    json_decref(filed);
}

static void merge_part(json_t *document, json_t *part)
{
    file_under(part, "fighter", "characters");
    file_under(part, "fight", "scenarios");
    document_join(document, part);
    json_decref(part);
}

json_t *pack_overlaid(const json_t *document, json_t *part)
{
    json_t *copy = json_copy((json_t *)document);
    merge_part(copy, part);
    return copy;
}

json_t *pack_extended(const json_t *document, const char *text)
{
    return pack_overlaid(document, fight_parse(text));
}

static json_t *draw_member(const json_t *grammar, const char *mechanic, const char *member,
                           uint64_t *state)
{
    const char *text =
        json_string_value(json_object_get(json_object_get(pairs_mechanics(), mechanic), member));
    char list[1024];
    assert_true(snprintf(list, sizeof list, "[%s]", text ? text : "") < (int)sizeof list);
    return text ? grammar_draw(grammar, list, state) : json_array();
}

/* Adds a mechanic to the pack, and returns its part of a skill. */
static json_t *add_mechanic(json_t *document, const json_t *grammar, const char *name,
                            uint64_t *state)
{
    json_t *skill =
        json_pack("{si so}", "frames", 15, "timeline", draw_member(grammar, name, "does", state));
    json_t *with = draw_member(grammar, name, "with", state), *part = json_array_get(with, 0);
    if (part) {
        document_join(skill, json_object_get(part, "skill"));
        json_object_del(part, "skill");
        merge_part(document, json_incref(part));
    }
    json_decref(with);
    return skill;
}

static void shuffle(const char **names, size_t count, uint64_t *state)
{
    for (size_t left = count; left > 1; left--) {
        const size_t index = random_below(state, left);
        const char *name = names[index];
        names[index] = names[left - 1];
        names[left - 1] = name;
    }
}

/* The seeds walk round a ring of the mechanics, each time with wider gaps between the three that
 * they take. Once every pair has met, the ring is shuffled. */
static PairPack choose_mechanics(uint64_t seed, uint64_t *state)
{
    const size_t count = json_object_size(pairs_mechanics());
    const char *ring[MECHANICS_MAX], *name;
    json_t *mechanic;
    size_t filled = 0;
    assert_true(count > 2 && count <= MECHANICS_MAX);
    json_object_foreach (pairs_mechanics(), name, mechanic)
        ring[filled++] = name;
    uint64_t round = random_series((seed - 1) / (uint64_t)pairs_pack_count());
    assert_true(filled == count);
    shuffle(ring, count, &round);
    const size_t place = (seed - 1) % (uint64_t)pairs_pack_count(), gap = place / count * 2 + 1;
    const size_t last = place + 2 * gap + 1 + (2 * gap + 1 == count);
    PairPack pack = {
        .mechanics = {ring[place % count], ring[(place + gap) % count], ring[last % count]}};
    shuffle(pack.mechanics, MECHANICS_IN_A_PACK, state);
    return pack;
}

PairPack pair_pack(uint64_t seed, const char *variants)
{
    static json_t *grammars;
    if (!grammars)
        grammars = fight_parse(file_read("tests/laws/stage.yaml", NULL));
    json_t *grammar = grammar_with_variants(grammars, variants);
    uint64_t state = random_series(seed);
    PairPack pack = choose_mechanics(seed, &state);
    pack.document = json_object();
    merge_part(pack.document, grammar_draw(grammar, "<stage>", &state));

    json_t *one = add_mechanic(pack.document, grammar, pack.mechanics[0], &state);
    json_t *two = add_mechanic(pack.document, grammar, pack.mechanics[1], &state);
    json_t *third = add_mechanic(pack.document, grammar, pack.mechanics[2], &state);
    document_join(random_below(&state, 2) ? one : two, third);
    json_decref(third);
    json_t *both = json_copy(two);
    document_join(both, one);
    merge_part(pack.document,
               json_pack("{s{so so so}}", "skills", "one", one, "two", two, "both", both));
    json_decref(grammar);
    return pack;
}

static bool left_out;

const char *pair_left_out(void)
{
    left_out = true;
    return NULL;
}

/* One fault breaks many packs, so a pack is printed only if none of its mechanics has been. */
static void report_fault(Property property, const PairPack *pack, uint64_t seed, json_t *printed)
{
    const char *const *names = pack->mechanics;
    for (int i = 0; i < MECHANICS_IN_A_PACK; i++)
        if (json_object_get(printed, names[i]))
            return;
    if (json_object_size(printed) >= (size_t)MECHANICS_IN_A_PACK * PRINTED_MOST)
        return;
    for (int i = 0; i < MECHANICS_IN_A_PACK; i++)
        json_object_set_new(printed, names[i], json_true());
    json_t *shrunk = json_deep_copy(pack->document);
    const char *first = property(shrunk), *fault = random_pack_shrink(property, shrunk);
    fprintf(stderr, "Seed %" PRIu64 ", with %s, %s and %s: %s\nShrunk: %s\n%s\n", seed, names[0],
            names[1], names[2], first, fault, fight_text(shrunk));
    json_decref(shrunk);
}

void pairs_check(Property property, const char *variants, double left_out_most)
{
    const SeedRange seeds = random_pack_seeds(pairs_pack_count() / THINNING);
    /* Handing each world's memory back to the system would take a sixth of the time. */
    mallopt(M_TRIM_THRESHOLD, 1 << 26);
    mallopt(M_MMAP_THRESHOLD, 1 << 24);
    json_t *printed = json_object();
    int packs = 0, failing = 0, unjudged = 0;
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        const PairPack pack = pair_pack(seed, variants);
        left_out = false;
        const bool fails = property(pack.document) != NULL;
        packs++;
        failing += fails;
        unjudged += left_out;
        if (fails)
            report_fault(property, &pack, seed, printed);
        json_decref(pack.document);
    }
    json_decref(printed);
    print_message("%d packs, %d left out\n", packs, unjudged);
    if (failing)
        fail_msg("%d packs break the law", failing);
    /* A short run may stray three standard deviations from the share. */
    const double allowed = left_out_most * packs;
    assert_true(unjudged <= ceil(allowed + 3 * sqrt(allowed)));
}

void found_check(Property property, const char *folder)
{
    glob_t found;
    assert_int_equal(glob(text_printf("tests/laws/found/%s/*.json", folder), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        json_auto_t *document = fight_parse(file_read(found.gl_pathv[i], NULL));
        left_out = false;
        const char *fault = property(document);
        if (fault || left_out)
            fail_msg("%s: %s", found.gl_pathv[i], fault ? fault : "it is left out");
    }
    globfree(&found);
}
