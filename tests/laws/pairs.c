#include "tests/laws/pairs.h"

#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <inttypes.h>
#include <malloc.h>
#include <math.h>
#include <stdio.h>

#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__
enum { PAIRS_FOR_EACH_PACK = 25 };
#else
enum { PAIRS_FOR_EACH_PACK = 1 };
#endif

enum { PRINTED_MOST = 6 };

json_t *pairs_mechanics(void)
{
    static json_t *mechanics;
    if (!mechanics)
        mechanics = fight_parse(file_read("tests/laws/mechanics.yaml", NULL));
    return mechanics;
}

int pairs_count(void)
{
    const int count = (int)json_object_size(pairs_mechanics());
    return count * (count + 1) / 2;
}

static const char *mechanic_name(uint64_t index)
{
    void *place = json_object_iter(pairs_mechanics());
    for (index %= json_object_size(pairs_mechanics()); index > 0; index--)
        place = json_object_iter_next(pairs_mechanics(), place);
    return json_object_iter_key(place);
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

/* What `into` holds may be shared with other documents, so it is replaced and never changed. */
static void merge(json_t *into, json_t *more)
{
    const char *key;
    json_t *member;
    json_object_foreach (more, key, member) {
        json_t *present = json_object_get(into, key);
        if (!json_is_object(present) && !json_is_array(present)) {
            json_object_set(into, key, member);
            continue;
        }
        json_t *merged = json_copy(present);
        if (json_is_object(present))
            merge(merged, member);
        else
            json_array_extend(merged, member);
        json_object_set_new(into, key, merged);
    }
}

/* Moves a member of the pack to its place among the definitions of a kind. */
static void file_under(json_t *document, const char *id, const char *kind)
{
    json_t *filed = json_pack("{s{sO*}}", kind, id, json_object_get(document, id));
    json_object_del(document, id);
    merge(document, filed);
    json_decref(filed);
}

static void merge_part(json_t *document, json_t *part)
{
    file_under(part, "fighter", "characters");
    file_under(part, "fight", "scenarios");
    merge(document, part);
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
        merge(skill, json_object_get(part, "skill"));
        json_object_del(part, "skill");
        merge_part(document, json_incref(part));
    }
    json_decref(with);
    return skill;
}

/* The seeds walk round the mechanics, each time with a wider gap between the two, so that a short
 * run still has every mechanic. */
static PairPack choose_mechanics(uint64_t seed, uint64_t *state)
{
    const uint64_t count = json_object_size(pairs_mechanics());
    const uint64_t pair = seed % (uint64_t)pairs_count();
    const bool swapped = random_below(state, 2);
    PairPack pack = {0};
    pack.mechanics[swapped] = mechanic_name(pair);
    pack.mechanics[!swapped] = mechanic_name(pair % count + pair / count);
    const char *third = mechanic_name(random_below(state, count));
    if (random_below(state, 2) && third != pack.mechanics[0] && third != pack.mechanics[1])
        pack.mechanics[2] = third;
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

    const bool alike = pack.mechanics[0] == pack.mechanics[1];
    json_t *one = add_mechanic(pack.document, grammar, pack.mechanics[0], &state);
    json_t *two =
        alike ? json_copy(one) : add_mechanic(pack.document, grammar, pack.mechanics[1], &state);
    if (pack.mechanics[2]) {
        json_t *third = add_mechanic(pack.document, grammar, pack.mechanics[2], &state);
        merge(two, third);
        json_decref(third);
    }
    json_t *both = json_copy(two);
    if (!alike)
        merge(both, one);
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
    for (int i = 0; i < 3; i++)
        if (names[i] && json_object_get(printed, names[i]))
            return;
    if (json_object_size(printed) >= 2 * PRINTED_MOST)
        return;
    for (int i = 0; i < 2; i++)
        json_object_set_new(printed, names[i], json_true());
    json_t *shrunk = json_deep_copy(pack->document);
    const char *fault = random_pack_shrink(property, shrunk);
    fprintf(stderr, "Seed %" PRIu64 ", with %s %s %s: %s\n%s\n", seed, names[0], names[1],
            names[2] ? names[2] : "", fault, fight_text(shrunk));
    json_decref(shrunk);
}

void pairs_check(Property property, const char *variants, double left_out_most)
{
    const SeedRange seeds = random_pack_seeds(pairs_count() / PAIRS_FOR_EACH_PACK);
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
