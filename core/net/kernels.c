#include "core/net/kernel_sets.h"

const Kernels *kernels_available(int32_t rank)
{
#if defined(KERNELS_X86)
    if (__builtin_cpu_supports("avx512f") && rank-- == 0)
        return &kernels_avx512;
    if (__builtin_cpu_supports("avx2") && rank-- == 0)
        return &kernels_avx2;
#elif defined(KERNELS_NEON)
    if (rank-- == 0)
        return &kernels_neon;
#endif
    return rank == 0 ? &kernels_portable : NULL;
}
