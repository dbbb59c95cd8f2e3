/* Stepping through UTF-8 whatever the locale. */
#pragma once

#include "base/bytes.h"

enum {
    AGE_REPLACEMENT_CHARACTER = 0xfffd,
    AGE_UTF8_MAX_SIZE = 4,
    AGE_TO_FULL_WIDTH = 0xfee0, /* added to an ASCII character */
};

/* Decodes the character at `*text` and moves past it. A byte that starts no character gives
 * AGE_REPLACEMENT_CHARACTER and moves by one. */
uint32_t age_utf8_next(const char **text);

/* Where the character before the byte `offset` starts; 0 if there is none. */
static inline size_t age_utf8_before(const char *text, size_t offset)
{
    while (offset > 0 && (text[--offset] & 0xc0) == 0x80)
        continue;
    return offset;
}

/* Stores a character, and returns its end. */
static inline uint8_t *age_utf8_write(uint8_t *out, uint32_t character)
{
    if (character < 0x80) {
        *out++ = (uint8_t)character;
        return out;
    }
    if (character < 0x800) {
        *out++ = (uint8_t)(0xc0 | character >> 6);
    } else {
        if (character >= 0x10000)
            *out++ = (uint8_t)(0xf0 | character >> 18);
        *out++ = (character >= 0x10000 ? 0x80 : 0xe0) | (character >> 12 & 0x3f);
        *out++ = 0x80 | (character >> 6 & 0x3f);
    }
    *out++ = 0x80 | (character & 0x3f);
    return out;
}

void age_buffer_put_utf8(AgeBuffer *buffer, uint32_t character);
