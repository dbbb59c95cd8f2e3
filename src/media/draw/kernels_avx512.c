/* The vector kernels, sixteen pixels at a time. */
#include "media/draw/kernels.h"

#ifdef AGE_HAS_AVX_KERNELS
#include <immintrin.h>

typedef __m512i Vector;
typedef __m512 Floats;
#define OP(name) _mm512_##name
#define BITS(name) _mm512_##name##_si512
#define TARGET __attribute__((target("avx512f,avx512bw")))
#define NARROWER age_avx2_kernels
#define PERMUTE(pixels, indices) _mm512_permutexvar_epi32(indices, pixels)
#define HAS_NO_BITS(a, b) (_mm512_test_epi32_mask(a, b) == 0)
#define EQUAL_MASK _mm512_cmpeq_epi32_mask
#include "media/draw/kernels_vector.h"

const AgeKernels age_avx512_kernels = KERNELS("avx512");
#endif
