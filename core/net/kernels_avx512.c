#include "core/net/kernel_sets.h"

#ifdef KERNELS_X86
#include <immintrin.h>

typedef float Lanes __attribute__((vector_size(64), aligned(4), may_alias));
#define KERNEL __attribute__((target("avx512f")))
#define BLOCK_ROWS 8

KERNEL static inline Lanes lanes_root(Lanes value)
{
    return _mm512_sqrt_ps(value);
}

KERNEL static inline Lanes lanes_larger(Lanes a, Lanes b)
{
    return _mm512_max_ps(a, b);
}

KERNEL static inline Lanes lanes_if_positive(Lanes test, Lanes then, Lanes otherwise)
{
    return _mm512_mask_blend_ps(_mm512_cmp_ps_mask(test, _mm512_setzero_ps(), _CMP_GT_OQ),
                                otherwise, then);
}

#include "core/net/kernel_bodies.h"

const Kernels kernels_avx512 = {"AVX-512", KERNEL_TABLE};
#endif
