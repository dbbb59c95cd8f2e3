/* Numbers as people type them on the command line and in our text formats. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The whole of `text` must be decimal, or hexadecimal after 0x, with an optional sign,
 * and lie in low..high. */
bool age_parse_integer(const char *text, int64_t low, int64_t high, int64_t *value);

/* A 32-bit cell, written signed or unsigned: -1 and 0xffffffff are the same. */
bool age_parse_word(const char *text, int32_t *value);
