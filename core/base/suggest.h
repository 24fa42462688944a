/* "Did you mean": the nearest of some names to a mistaken one. */
#pragma once

#include <stdbool.h>

/* Start with {.given = name}, and offer each candidate. */
typedef struct Suggestion {
    const char *given;
    const char *best; /* Null while none is near enough. */
    int distance;     /* Edits from `given` to `best`; letter case counts for nothing. */
} Suggestion;

/* The candidate must outlive the suggestion. The order of offers does not matter. */
void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* Whether `best` is so near that `given` is more likely a slip than another word. */
bool suggestion_is_slip(const Suggestion *suggestion);
