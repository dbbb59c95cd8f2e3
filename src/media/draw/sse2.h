/* SSE2's intrinsics, on every processor with vectors of 128 bits: Emscripten turns them into WebAssembly's
 * instructions, and SIMDe into NEON's. */
#pragma once

#include "media/draw/kernels.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(AGE_HAS_128_KERNELS)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/sse2.h>
#endif

/* A browser builds a constant vector anew at each use, in three instructions. If it cannot see that the value
 * is constant, the vector is built once, before the loop. */
static inline uint32_t age_loop_constant(uint32_t value)
{
#ifdef __wasm__
    value |= age_hidden_zero;
#endif
    return value;
}
