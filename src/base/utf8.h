/* Stepping through UTF-8 whatever the locale. */
#pragma once

#include "base/bytes.h"

enum {
    AGE_REPLACEMENT_CHARACTER = 0xfffd,
    AGE_TO_FULL_WIDTH = 0xfee0, /* added to an ASCII character */
};

/* Decodes the character at `*text` and moves past it. A byte that starts no character gives
 * AGE_REPLACEMENT_CHARACTER and moves by one. */
uint32_t age_utf8_next(const char **text);

void age_buffer_put_utf8(AgeBuffer *buffer, uint32_t character);
