/* Answers a name that the file lacks with the file's nearest names. */
#include "api/document/work.h"
#include "api/import/base/source.h"
#include "core/base/suggest.h"

#include <ctype.h>
#include <limits.h>
#include <stdint.h>
#include <string.h>

enum { NAMES_LISTED = 100, NAME_BYTES_LISTED = 100, NAMES_SUGGESTED = 4 };

/* Rigs spell one bone as mixamorig:RightHand, B_R_Hand or hand.r. Here all have the side 'r', and
 * letters that end in "hand". */
typedef struct PlainName {
    char side; /* 'l', 'r' or 0. */
    char letters[NAME_BYTES_LISTED + 1];
    size_t length;
} PlainName;

static bool is_in_word(unsigned char byte)
{
    return byte > SCHAR_MAX || isalnum(byte);
}

static PlainName plain_name(const char *name)
{
    PlainName plain = {0};
    const unsigned char *at = (const unsigned char *)name;
    while (*at && plain.length < NAME_BYTES_LISTED) {
        if (!is_in_word(*at)) {
            at++;
            continue;
        }
        char *word = plain.letters + plain.length;
        do
            plain.letters[plain.length++] = (char)tolower(*at++);
        while (plain.length < NAME_BYTES_LISTED && is_in_word(*at) &&
               !(isupper(*at) && (islower(at[-1]) || islower(at[1]))));
        if (!strcmp(word, "l") || !strcmp(word, "left") || !strcmp(word, "r") ||
            !strcmp(word, "right")) {
            plain.side = *word;
            plain.length -= strlen(word);
            memset(word, 0, strlen(word));
        }
    }
    return plain;
}

/* A new array of the shortest names that contain the given one, or else the nearest in spelling. */
static json_t *nearest_names(const char *given, const json_t *names)
{
    const PlainName wanted = plain_name(given);
    Suggestion suggestion = {.given = given};
    json_t *nearest = json_array();
    size_t shortest = SIZE_MAX;
    for (size_t i = 0; i < json_array_size(names) && !work_stopped(); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const PlainName plain = plain_name(name);
        suggestion_offer(&suggestion, name);
        if (wanted.length == 0 || plain.length > shortest ||
            (wanted.side && wanted.side != plain.side) || !strstr(plain.letters, wanted.letters))
            continue;
        if (plain.length < shortest)
            json_array_clear(nearest);
        shortest = plain.length;
        if (json_array_size(nearest) < NAMES_SUGGESTED)
            json_array_append_new(nearest, json_string(name));
    }
    if (json_array_size(nearest) == 0 && suggestion.best)
        json_array_append_new(nearest, json_string(suggestion.best));
    return nearest;
}

void import_refuse_name(const ImportSource *source, const char *option, const char *noun,
                        const char *given, const json_t *names)
{
    json_auto_t *listed = json_array();
    FOR_EACH_ITEM (i, name, names)
        if (json_array_size(listed) < NAMES_LISTED && json_string_length(name) <= NAME_BYTES_LISTED)
            json_array_append_new(listed, json_sprintf("\"%s\"", json_string_value(name)));
    if (json_array_size(listed) < json_array_size(names))
        json_array_append_new(
            listed, json_sprintf("and %zu more", json_array_size(names) - json_array_size(listed)));
    json_auto_t *nearest = nearest_names(given, names);
    json_auto_t *list = items_join(listed, ", "), *choice = items_join(nearest, "\" or \"");
    json_auto_t *hint = choice && json_array_size(nearest) > 0
                            ? json_sprintf("did you mean \"%s\"? Its", json_string_value(choice))
                            : json_string("its");
    if (list && hint)
        import_fail(source, IMPORT_BAD_OPTION, 0, "%s: the file has no %s \"%s\"; %s %ss %s%s",
                    option, noun, given, json_string_value(hint), noun,
                    json_array_size(names) ? "are " : "have no names", json_string_value(list));
    else
        import_fail_for_memory(source);
}
