#include "tests/support/random_pack.h"

#include "api/pack/compile.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"
#include "tests/support/test.h"

#include <stdio.h>

typedef struct PackWriter {
    json_t *grammar;
    uint64_t state;
    FILE *out;
} PackWriter;

uint64_t random_below(uint64_t *state, uint64_t bound)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (*state >> 33) % bound;
}

static void write_number(PackWriter *writer, const char *range, const char *dots)
{
    const double low = strtod(range, NULL), high = strtod(dots + 2, NULL);
    const double steps = strchr(range, '.') < dots ? 100 : 1;
    const uint64_t drawn = random_below(&writer->state, (uint64_t)((high - low) * steps) + 1);
    fprintf(writer->out, steps > 1 ? "%.2f" : "%.0f", low + (double)drawn / steps);
}

static void write_text(PackWriter *writer, const char *text)
{
    for (const char *open; (open = strchr(text, '<')); text = strchr(open, '>') + 1) {
        fwrite(text, 1, (size_t)(open - text), writer->out);
        char name[32];
        assert_int_equal(sscanf(open, "<%31[^>]", name), 1);
        const json_t *choices = json_object_get(writer->grammar, name);
        const char *dots = strstr(name, "..");
        assert_true(choices || dots);
        if (dots) {
            write_number(writer, name, dots);
        } else {
            const size_t choice = random_below(&writer->state, json_array_size(choices));
            write_text(writer, json_string_value(json_array_get(choices, choice)));
        }
    }
    fputs(text, writer->out);
}

json_t *random_pack(uint64_t seed, const char *variants)
{
    static json_t *grammars;
    if (!grammars)
        grammars = fight_parse(file_read("tests/support/random_pack.yaml", NULL));
    char *text = NULL;
    size_t size = 0;
    PackWriter writer = {json_copy(json_object_get(grammars, "any")),
                         seed * UINT64_C(0x9e3779b97f4a7c15), open_memstream(&text, &size)};
    const char *name;
    json_t *variant;
    json_object_foreach (grammars, name, variant)
        if (strstr(variants, name))
            json_object_update(writer.grammar, variant);
    write_text(&writer, "<pack>");
    fclose(writer.out);
    json_t *document = fight_parse(text);
    free(text);
    json_decref(writer.grammar);
    return document;
}

static bool still_fails(Property property, const json_t *document)
{
    Problems problems = {0};
    Pack *pack = pack_compile(document, NULL, NULL, &problems);
    const bool compiles = pack != NULL;
    problems_free(&problems);
    pack_free(pack);
    return compiles && property(document);
}

/* Removes from `part` whatever the fault does not need. The actors' own fields stay. */
static void shrink(Property property, const json_t *document, json_t *part)
{
    json_t *copy = json_copy(part), *member;
    const char *key;
    json_object_foreach (copy, key, member) {
        json_object_del(part, key);
        if (strcmp(key, "actors") != 0 && still_fails(property, document))
            continue;
        json_object_set(part, key, member);
        if (strcmp(key, "actors") != 0)
            shrink(property, document, member);
    }
    for (size_t i = json_array_size(copy); i-- > 0;) {
        json_array_remove(part, i);
        if (still_fails(property, document))
            continue;
        json_array_insert(part, i, json_array_get(copy, i));
        shrink(property, document, json_array_get(copy, i));
    }
    json_decref(copy);
}

void random_pack_check(Property property, const char *variants, int count)
{
    const char *asked = getenv("SPAR_TEST_PACKS");
    const long packs = asked ? strtol(asked, NULL, 10) : count;
    for (long seed = 1; seed <= packs; seed++) {
        json_t *document = random_pack((uint64_t)seed, variants);
        const char *fault = property(document);
        if (fault) {
            for (int round = 0; round < 3; round++)
                shrink(property, document, document);
            fault = property(document);
            fprintf(stderr, "%s\n", fight_text(document));
        }
        json_decref(document);
        if (fault)
            fail_msg("in the pack above, from seed %ld: %s", seed, fault);
    }
}
