#include "api/study/alignment.h"

#include "api/document/members.h"

#include <stdint.h>
#include <stdlib.h>

enum { PAIRS_WEIGHED_MAX = 1 << 20, LIKENESS_WHOLE = 1000 };

/* What is left of two lists between the items that both start and end with. */
typedef struct ListDifference {
    const json_t *old, *new;
    size_t start, old_count, new_count;
} ListDifference;

/* Gives a score that rises with the members that two items share. It is 0 only for items of
 * different types, which cannot be versions of one item. */
static int32_t likeness(const json_t *old, const json_t *new)
{
    if (json_equal(old, new))
        return LIKENESS_WHOLE + 1;
    const json_t *type = json_object_get(old, "type");
    if (type && !json_equal(type, json_object_get(new, "type")))
        return 0;
    size_t shared = 0;
    FOR_EACH_MEMBER (key, value, old)
        shared += json_equal(value, json_object_get(new, key));
    return 1 + (int32_t)(LIKENESS_WHOLE * shared /
                         (json_object_size(old) + json_object_size(new) - shared + 1));
}

static int32_t likeness_at(const ListDifference *difference, size_t before, size_t after)
{
    return likeness(json_array_get(difference->old, difference->start + before),
                    json_array_get(difference->new, difference->start + after));
}

/* Gives a table of the best total likeness from each pair of indexes on, as in a longest common
 * subsequence. Gives null if the lists are too long. */
static int32_t *weigh(const ListDifference *difference)
{
    const size_t width = difference->new_count + 1, size = (difference->old_count + 1) * width;
    int32_t *best = size <= PAIRS_WEIGHED_MAX ? calloc(size, sizeof *best) : NULL;
    for (size_t before = difference->old_count; best && before-- > 0;) {
        for (size_t after = difference->new_count; after-- > 0;) {
            int32_t *here = &best[before * width + after];
            const int32_t paired = here[width + 1] + likeness_at(difference, before, after);
            const int32_t skipped = here[1] > here[width] ? here[1] : here[width];
            *here = paired > skipped ? paired : skipped;
        }
    }
    return best;
}

static ListDifference difference_of(const json_t *old, const json_t *new)
{
    ListDifference difference = {old, new, 0, json_array_size(old), json_array_size(new)};
    for (; json_equal(json_array_get(old, difference.start), json_array_get(new, difference.start));
         difference.start++) {
        difference.old_count--;
        difference.new_count--;
    }
    while (difference.old_count && difference.new_count &&
           json_equal(json_array_get(old, difference.start + difference.old_count - 1),
                      json_array_get(new, difference.start + difference.new_count - 1))) {
        difference.old_count--;
        difference.new_count--;
    }
    return difference;
}

json_t *lists_align(const json_t *old, const json_t *new, bool by_likeness)
{
    by_likeness = by_likeness && !json_is_number(json_array_get(old, 0));
    const ListDifference difference =
        by_likeness ? difference_of(old, new)
                    : (ListDifference){old, new, 0, json_array_size(old), json_array_size(new)};
    const size_t width = difference.new_count + 1;
    int32_t *best = by_likeness ? weigh(&difference) : NULL;
    json_t *pairs = json_array();
    for (size_t before = 0, after = 0;
         before < difference.old_count || after < difference.new_count;) {
        bool in_old = before < difference.old_count, in_new = after < difference.new_count;
        if (best && in_old && in_new) {
            const int32_t *here = &best[before * width + after];
            const int32_t alike = likeness_at(&difference, before, after);
            if (alike == 0 || *here != here[width + 1] + alike) {
                in_old = *here == here[width];
                in_new = !in_old;
            }
        }
        json_array_append_new(pairs,
                              json_pack("[ii]", in_old ? (int)(difference.start + before) : -1,
                                        in_new ? (int)(difference.start + after) : -1));
        before += in_old;
        after += in_new;
    }
    free(best);
    return pairs;
}
