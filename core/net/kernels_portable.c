#include "core/net/kernel_sets.h"

#include <math.h>

typedef float Lanes;
#define KERNEL
#define BLOCK_ROWS 1

static inline Lanes lanes_root(Lanes value)
{
    return sqrtf(value);
}

static inline Lanes lanes_larger(Lanes a, Lanes b)
{
    return a > b ? a : b;
}

static inline Lanes lanes_if_positive(Lanes test, Lanes then, Lanes otherwise)
{
    return test > 0 ? then : otherwise;
}

#include "core/net/kernel_bodies.h"

const Kernels kernels_portable = {"portable", KERNEL_TABLE};
