/* Allocation that does not return failure. Sizes that come from files are checked against a limit first, so
 * running out of memory is the machine's fault and ends the process with a message. Release with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#include "base/error.h"

#define AGE_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define AGE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define AGE_MAX(a, b) ((a) > (b) ? (a) : (b))
#define AGE_CLAMP(value, low, high) AGE_MIN(AGE_MAX(value, low), high)

/* Zeroed, and never NULL, even for a count of 0. */
void *age_alloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
#define AGE_NEW(type) ((type *)age_alloc(1, sizeof(type)))

/* The added part is not zeroed. */
void *age_realloc(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

char *age_strdup(const char *text);
char *age_strndup(const char *text, size_t length);
char *age_format(const char *format, ...) AGE_PRINTF(1, 2);
