/* The LZSS that catalogs, pictures and saves share. */
#pragma once

#include "base/bytes.h"

enum {
    AGE_LZSS_MAX_RATIO = 9, /* no stream expands more: 17 bytes give at most 144 */
};

/* Fills `output` until it is full or the stream ends, and returns the number of bytes written. */
size_t age_lzss_decode(AgeBytes stream, uint8_t *output, size_t size);

/* Appends the stream for `plain`. */
void age_lzss_encode(AgeBytes plain, AgeBuffer *stream);
