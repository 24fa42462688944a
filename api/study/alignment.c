#include "api/study/alignment.h"

#include "api/document/members.h"

#include <stdint.h>
#include <stdlib.h>

enum { PAIRS_WEIGHED_MAX = 1 << 20, LIKENESS_WHOLE = 1000 };

/* What is left of two lists between the items that both start and end with. */
typedef struct Stretch {
    const json_t *old, *new;
    size_t start, old_count, new_count;
} Stretch;

/* Above 0 for any two items that may be versions of one, and the more so the more they share. */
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

static int32_t likeness_at(const Stretch *stretch, size_t before, size_t after)
{
    return likeness(json_array_get(stretch->old, stretch->start + before),
                    json_array_get(stretch->new, stretch->start + after));
}

/* For each two places, the most likeness that the items from there on can come to. Null where the
 * lists are too long. */
static int32_t *weigh(const Stretch *stretch)
{
    const size_t width = stretch->new_count + 1, size = (stretch->old_count + 1) * width;
    int32_t *best = size <= PAIRS_WEIGHED_MAX ? calloc(size, sizeof *best) : NULL;
    for (size_t before = stretch->old_count; best && before-- > 0;) {
        for (size_t after = stretch->new_count; after-- > 0;) {
            int32_t *here = &best[before * width + after];
            const int32_t paired = here[width + 1] + likeness_at(stretch, before, after);
            const int32_t skipped = here[1] > here[width] ? here[1] : here[width];
            *here = paired > skipped ? paired : skipped;
        }
    }
    return best;
}

static Stretch differing_stretch(const json_t *old, const json_t *new)
{
    Stretch stretch = {old, new, 0, json_array_size(old), json_array_size(new)};
    for (; json_equal(json_array_get(old, stretch.start), json_array_get(new, stretch.start));
         stretch.start++) {
        stretch.old_count--;
        stretch.new_count--;
    }
    while (stretch.old_count && stretch.new_count &&
           json_equal(json_array_get(old, stretch.start + stretch.old_count - 1),
                      json_array_get(new, stretch.start + stretch.new_count - 1))) {
        stretch.old_count--;
        stretch.new_count--;
    }
    return stretch;
}

json_t *lists_align(const json_t *old, const json_t *new, bool by_likeness)
{
    by_likeness = by_likeness && !json_is_number(json_array_get(old, 0));
    const Stretch stretch =
        by_likeness ? differing_stretch(old, new)
                    : (Stretch){old, new, 0, json_array_size(old), json_array_size(new)};
    const size_t width = stretch.new_count + 1;
    int32_t *best = by_likeness ? weigh(&stretch) : NULL;
    json_t *pairs = json_array();
    for (size_t before = 0, after = 0; before < stretch.old_count || after < stretch.new_count;) {
        bool in_old = before < stretch.old_count, in_new = after < stretch.new_count;
        if (best && in_old && in_new) {
            const int32_t *here = &best[before * width + after];
            const int32_t alike = likeness_at(&stretch, before, after);
            if (alike == 0 || *here != here[width + 1] + alike) {
                in_old = *here == here[width];
                in_new = !in_old;
            }
        }
        json_array_append_new(pairs, json_pack("[ii]", in_old ? (int)(stretch.start + before) : -1,
                                               in_new ? (int)(stretch.start + after) : -1));
        before += in_old;
        after += in_new;
    }
    free(best);
    return pairs;
}
