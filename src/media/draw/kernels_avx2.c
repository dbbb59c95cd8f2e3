/* The vector kernels, eight pixels at a time. */
#include "media/draw/kernels.h"

#ifdef AGE_HAS_AVX_KERNELS
#include <immintrin.h>

typedef __m256i Vector;
typedef __m256 Floats;
#define OP(name) _mm256_##name
#define BITS(name) _mm256_##name##_si256
#define TARGET __attribute__((target("avx2")))
#define NARROWER age_128_kernels
#define PERMUTE _mm256_permutevar8x32_epi32
#define HAS_NO_BITS _mm256_testz_si256
#include "media/draw/kernels_vector.h"

const AgeKernels age_avx2_kernels = KERNELS("avx2");
#endif
