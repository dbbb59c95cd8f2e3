/* Writing the millions of numbers and short words in a game's listings, which printf would take most of the
 * time for.
 *
 * The age_write_* functions store through a bare pointer, and return the end of what they wrote. They store
 * whole words, and so may spoil the bytes after that end, but have no loop whose length the processor could
 * guess wrong. A caller makes room once for a whole line:
 *
 *     uint8_t *out = age_line_open(text);
 *     out = age_write_hex(out, number, 1);
 *     *out++ = '\n';
 *     age_line_close(text, out);
 */
#pragma once

#include "base/bytes.h"

enum {
    AGE_NUMBER_ROOM = 10,
    AGE_LINE_ROOM = 512, /* for an opcode's name and twelve operands, none of them a string or an array */
};

static inline uint8_t *age_line_open(AgeBuffer *text)
{
    if (text->capacity - text->size <= AGE_LINE_ROOM)
        age_buffer_reserve(text, AGE_LINE_ROOM);
    return text->data + text->size;
}

static inline void age_line_close(AgeBuffer *text, const uint8_t *end)
{
    text->size = (size_t)(end - text->data);
}

/* A word in a space of fixed size, so that copying it takes a few instructions. */
typedef struct AgePaddedWord {
    char text[47];
    uint8_t size;
} AgePaddedWord;

/* clang-format off */
#define AGE_PADDED_WORD(literal) {literal, sizeof(literal) - 1}
/* clang-format on */

static inline uint8_t *age_write_word(uint8_t *out, const AgePaddedWord *word)
{
    memcpy(out, word, sizeof *word);
    return out + word->size;
}

#define AGE_EACH_BYTE(value) (0x0101010101010101U * (uint64_t)(value))

/* In lower case, padded with zeros to `width` digits, which is at most 8. */
static inline uint8_t *age_write_hex(uint8_t *out, uint32_t number, int width)
{
    int digits = (35 - __builtin_clz(number | 1U << (4 * width - 1))) / 4;
    /* Each digit moves into a byte of its own, and then all eight become characters at once. */
    uint64_t bytes = number << (32 - 4 * digits);
    bytes = (bytes | bytes << 16) & 0x0000ffff0000ffffU;
    bytes = (bytes | bytes << 8) & 0x00ff00ff00ff00ffU;
    bytes = (bytes | bytes << 4) & AGE_EACH_BYTE(0x0f);
    uint64_t letters = (bytes + AGE_EACH_BYTE(6)) >> 4 & AGE_EACH_BYTE(1);
    bytes = __builtin_bswap64(bytes + AGE_EACH_BYTE('0') + letters * ('a' - '0' - 10));
    memcpy(out, &bytes, sizeof bytes);
    return out + digits;
}

static inline uint8_t *age_write_decimal(uint8_t *out, uint32_t number)
{
    int digits = 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        digits++;
    for (int i = digits; i > 0; number /= 10)
        out[--i] = '0' + number % 10;
    return out + digits;
}

static inline void age_put_hex(AgeBuffer *text, uint32_t number, int width)
{
    age_line_close(text, age_write_hex(age_buffer_extend(text, AGE_NUMBER_ROOM), number, width));
}

static inline void age_put_decimal(AgeBuffer *text, uint32_t number)
{
    age_line_close(text, age_write_decimal(age_buffer_extend(text, AGE_NUMBER_ROOM), number));
}
