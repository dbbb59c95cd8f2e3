/* The integer operations that cannot fail, written once for the plain path and the fast one. Each is
 * X(opcode constant, result of the int32_t values a and b). Sums and products wrap. */
#pragma once

#include <stdint.h>

#define AGE_ARITHMETIC(X)                        \
    X(ADD, (int32_t)((uint32_t)a + (uint32_t)b)) \
    X(SUB, (int32_t)((uint32_t)a - (uint32_t)b)) \
    X(MUL, (int32_t)((uint32_t)a * (uint32_t)b)) \
    X(SAR, a >> (b & 31))                        \
    X(SHL, (int32_t)((uint32_t)a << (b & 31)))

/* Those that compiled scripts follow with a branch on the result. */
#define AGE_CONDITIONS(X) \
    X(AND, (a & b))       \
    X(OR, a | b)          \
    X(EQ, a == b)         \
    X(NE, a != b)         \
    X(LT, a < b)          \
    X(LTE, a <= b)        \
    X(GR, a > b)          \
    X(GRE, a >= b)
