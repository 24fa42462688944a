#include "core/net/kernel_sets.h"

#ifdef KERNELS_NEON
#include <arm_neon.h>

typedef float Lanes __attribute__((vector_size(16), aligned(4), may_alias));
#define KERNEL
#define BLOCK_ROWS 2

KERNEL static inline Lanes lanes_root(Lanes value)
{
    return vsqrtq_f32(value);
}

KERNEL static inline Lanes lanes_larger(Lanes a, Lanes b)
{
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

KERNEL static inline Lanes lanes_if_positive(Lanes test, Lanes then, Lanes otherwise)
{
    return vbslq_f32(vcgtzq_f32(test), then, otherwise);
}

#include "core/net/kernel_bodies.h"

const Kernels kernels_neon = {"NEON", KERNEL_TABLE};
#endif
