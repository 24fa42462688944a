/* The sets of kernels that this build has. */
#pragma once

#include "core/net/kernels.h"

#if defined(__x86_64__)
#define KERNELS_X86
extern const Kernels kernels_avx512, kernels_avx2;
#elif defined(__aarch64__)
#define KERNELS_NEON
extern const Kernels kernels_neon;
#endif

extern const Kernels kernels_portable;
