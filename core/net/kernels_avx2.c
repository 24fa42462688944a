#include "core/net/kernel_sets.h"

#ifdef KERNELS_X86
#include <immintrin.h>

typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
#define KERNEL __attribute__((target("avx2")))
#define BLOCK_ROWS 2

KERNEL static inline Lanes lanes_root(Lanes value)
{
    return _mm256_sqrt_ps(value);
}

KERNEL static inline Lanes lanes_larger(Lanes a, Lanes b)
{
    return _mm256_max_ps(a, b);
}

KERNEL static inline Lanes lanes_if_positive(Lanes test, Lanes then, Lanes otherwise)
{
    return _mm256_blendv_ps(otherwise, then, _mm256_cmp_ps(test, _mm256_setzero_ps(), _CMP_GT_OQ));
}

#include "core/net/kernel_bodies.h"

const Kernels kernels_avx2 = {"AVX2", KERNEL_TABLE};
#endif
