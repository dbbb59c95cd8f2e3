/* Rearranging 16 bytes with one instruction: SSSE3's, NEON's or WebAssembly's. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#ifdef __aarch64__
#include <arm_neon.h>
#endif

typedef uint8_t AgeByteVector __attribute__((vector_size(16)));

/* Marks a function that shuffles bytes or counts bits. Call it only if age_can_shuffle(): x86 processors from
 * before 2012 may lack those instructions. */
#if defined(__x86_64__) || defined(__i386__)
#define AGE_SHUFFLES __attribute__((target("ssse3,popcnt")))
#define age_can_shuffle() (__builtin_cpu_supports("ssse3") && __builtin_cpu_supports("popcnt"))
#else
#define AGE_SHUFFLES
#define age_can_shuffle() true
#endif

static inline AgeByteVector age_load_vector(const void *bytes)
{
    AgeByteVector vector;
    memcpy(&vector, bytes, sizeof vector);
    return vector;
}

/* Byte i of the result is `bytes[order[i]]`. Reads 16 bytes. Each index must be below 16, or 255, which gives
 * 0. */
AGE_SHUFFLES static inline AgeByteVector age_shuffle(const uint8_t *bytes, AgeByteVector order)
{
    AgeByteVector source = age_load_vector(bytes);
#if defined(__wasm_simd128__)
    typedef int8_t Signed __attribute__((vector_size(16)));
    return (AgeByteVector)__builtin_wasm_swizzle_i8x16((Signed)source, (Signed)order);
#elif defined(__x86_64__) || defined(__i386__)
    typedef char Chars __attribute__((vector_size(16)));
    return (AgeByteVector)__builtin_ia32_pshufb128((Chars)source, (Chars)order);
#elif defined(__aarch64__)
    return (AgeByteVector)vqtbl1q_u8((uint8x16_t)source, (uint8x16_t)order);
#elif defined(__clang__)
    return __builtin_shufflevector(source, order) & (AgeByteVector)(order != 255);
#else
    return __builtin_shuffle(source, order) & (AgeByteVector)(order != 255);
#endif
}
