/* Shell's sort, because qsort may allocate. */
#pragma once

#include <stdint.h>

/* `goes_before(context, &a, &b)` must be a total order, since this sort is not stable. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define SORT(Type, items, count, goes_before, context)                                             \
    for (int32_t gap_ = (count) / 2; gap_ > 0; gap_ = gap_ == 2 ? 1 : gap_ * 5 / 11) {             \
        for (int32_t next_ = gap_; next_ < (count); next_++) {                                     \
            Type moved_ = (items)[next_];                                                          \
            int32_t place_ = next_;                                                                \
            for (; place_ >= gap_ && goes_before(context, &moved_, &(items)[place_ - gap_]);       \
                 place_ -= gap_)                                                                   \
                (items)[place_] = (items)[place_ - gap_];                                          \
            (items)[place_] = moved_;                                                              \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
