/* The vector kernels, four pixels at a time. */
#include "media/draw/sse2.h"

#ifdef AGE_HAS_128_KERNELS
#if defined(__wasm__)
#define NAME "wasm"
/* Emscripten's own goes lane by lane, to match x86 on values that are out of range. These never are. */
#define _mm_cvttps_epi32(floats) ((__m128i)wasm_i32x4_trunc_sat_f32x4((v128_t)(floats)))
#define HAS_NO_BITS(a, b) !wasm_v128_any_true((v128_t)_mm_and_si128(a, b))
#elif defined(__SSE2__)
#define NAME "sse2"
#else
#define NAME "neon"
#endif

typedef __m128i Vector;
typedef __m128 Floats;
#define OP(name) _mm_##name
#define BITS(name) _mm_##name##_si128
#define TARGET
#define NARROWER age_scalar_kernels
#include "media/draw/kernels_vector.h"

const AgeKernels age_128_kernels = KERNELS(NAME);
#endif
