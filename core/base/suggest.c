#include "core/base/suggest.h"

#include <stdint.h>
#include <string.h>

enum { LETTERS_MAX = 64, FAR = 1000 };

typedef struct SpeltName {
    uint32_t letters[LETTERS_MAX]; /* Each holds the bytes of one character. */
    int length;
} SpeltName;

static void word_read(SpeltName *word, const char *text)
{
    word->length = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if ((*at & 0xC0) == 0x80 && word->length > 0)
            word->letters[word->length - 1] = word->letters[word->length - 1] << 8 | *at;
        else if (word->length == LETTERS_MAX)
            break;
        else
            word->letters[word->length++] = *at >= 'A' && *at <= 'Z' ? *at + ('a' - 'A') : *at;
    }
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static int edits_between(const SpeltName *a, const SpeltName *b)
{
    int rows[3][LETTERS_MAX + 1] = {{0}};
    for (int i = 0; i <= a->length; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (int j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const int replaced = above[j - 1] + (a->letters[i - 1] != b->letters[j - 1]);
            row[j] = least(replaced, least(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1])
                row[j] = least(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a->length % 3][b->length];
}

/* As "dmg" is of "damage". */
static bool abbreviates(const SpeltName *part, const SpeltName *whole)
{
    if (part->length < 3 || whole->length == 0 || part->letters[0] != whole->letters[0])
        return false;
    int matched = 0;
    for (int i = 0; i < whole->length && matched < part->length; i++)
        matched += whole->letters[i] == part->letters[matched];
    return matched == part->length;
}

static int distance_between(const SpeltName *given, const SpeltName *candidate)
{
    const int edits = edits_between(given, candidate);
    const bool near = edits <= least(3, (given->length + 1) / 3) ||
                      (edits == 1 && given->length == 1 && candidate->length == 2);
    return near || abbreviates(given, candidate) || abbreviates(candidate, given) ? edits : FAR;
}

void suggestion_offer(Suggestion *suggestion, const char *candidate)
{
    if (strcmp(suggestion->given, candidate) == 0)
        return;
    SpeltName given, offered;
    word_read(&given, suggestion->given);
    word_read(&offered, candidate);
    const int distance = distance_between(&given, &offered);
    if (distance == FAR)
        return;
    if (!suggestion->best || distance < suggestion->distance ||
        (distance == suggestion->distance && strcmp(candidate, suggestion->best) < 0)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

bool suggestion_is_slip(const Suggestion *suggestion)
{
    return suggestion->best && suggestion->distance <= (strlen(suggestion->given) > 4);
}
