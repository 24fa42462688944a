#include "tests/support/grammar.h"

#include "tests/support/fight.h"
#include "tests/support/test.h"

#include <stdio.h>

typedef struct PackWriter {
    const json_t *grammar;
    uint64_t *state;
    FILE *out;
} PackWriter;

uint64_t random_below(uint64_t *state, uint64_t bound)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (*state >> 33) % bound;
}

uint64_t random_series(uint64_t seed)
{
    return seed * UINT64_C(0x9e3779b97f4a7c15);
}

static void write_number(PackWriter *writer, const char *range, const char *dots)
{
    const double low = strtod(range, NULL), high = strtod(dots + 2, NULL);
    const double steps = strchr(range, '.') < dots ? 100 : 1;
    const uint64_t drawn = random_below(writer->state, (uint64_t)((high - low) * steps) + 1);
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
        if (!choices && !dots)
            fail_msg("the grammar lacks <%s>", name);
        if (dots) {
            write_number(writer, name, dots);
        } else {
            const size_t choice = random_below(writer->state, json_array_size(choices));
            write_text(writer, json_string_value(json_array_get(choices, choice)));
        }
    }
    fputs(text, writer->out);
}

json_t *grammar_with_variants(json_t *grammars, const char *variants)
{
    json_t *grammar = json_copy(json_object_get(grammars, "any")), *variant;
    const char *name;
    json_object_foreach (grammars, name, variant)
        if (strstr(variants, name))
            json_object_update(grammar, variant);
    return grammar;
}

json_t *grammar_draw(const json_t *grammar, const char *text, uint64_t *state)
{
    char *filled = NULL;
    size_t size = 0;
    PackWriter writer = {grammar, state, open_memstream(&filled, &size)};
    write_text(&writer, text);
    fclose(writer.out);
    json_t *document = fight_parse(filled);
    free(filled);
    return document;
}
