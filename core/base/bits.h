/* Small sets, a bit for each member. */
#pragma once

#include <stdint.h>

static inline uint64_t bit(int32_t index)
{
    return UINT64_C(1) << index;
}

/* Removes the lowest member of a set that is not empty, and gives it. */
static inline int32_t bits_take(uint64_t *set)
{
#if defined(__GNUC__)
    const int32_t index = __builtin_ctzll(*set);
#else
    int32_t index = 0;
    while (!(*set & bit(index)))
        index++;
#endif
    *set &= *set - 1;
    return index;
}
