/* Runs of bytes: a borrowed view, a growable buffer, and a reader that cannot overrun. Integers are
 * little-endian, as in every AGE format. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words and pixels are copied as they lie in files");

typedef struct AgeBytes {
    const uint8_t *data;
    size_t size;
} AgeBytes;

static inline AgeBytes age_bytes_of_text(const char *text)
{
    return (AgeBytes){(const uint8_t *)text, strlen(text)};
}

bool age_bytes_equal(AgeBytes a, AgeBytes b);
bool age_bytes_start_with(AgeBytes bytes, const char *prefix);

/* Drops a UTF-8 byte-order mark, which Windows editors put in front of text. */
AgeBytes age_bytes_without_bom(AgeBytes text);

static inline uint32_t age_load_u32(const uint8_t *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

static inline void age_store_u32(uint8_t *at, uint32_t value)
{
    memcpy(at, &value, sizeof value);
}

/* All zeros is an empty buffer. Setting `size` lower cuts it. */
typedef struct AgeBuffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
} AgeBuffer;

void age_buffer_free(AgeBuffer *buffer);

/* Makes room for `extra` more bytes and a NUL. */
void age_buffer_reserve(AgeBuffer *buffer, size_t extra);

/* Adds `size` bytes, for the caller to fill, and returns the first. */
static inline uint8_t *age_buffer_extend(AgeBuffer *buffer, size_t size)
{
    if (buffer->capacity - buffer->size <= size)
        age_buffer_reserve(buffer, size);
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

static inline void age_buffer_put_u8(AgeBuffer *buffer, uint8_t value)
{
    *age_buffer_extend(buffer, 1) = value;
}

static inline void age_buffer_put_u32(AgeBuffer *buffer, uint32_t value)
{
    age_store_u32(age_buffer_extend(buffer, sizeof value), value);
}

void age_buffer_put_u16(AgeBuffer *buffer, uint16_t value);
void age_buffer_put(AgeBuffer *buffer, const void *data, size_t size);
void age_buffer_put_zeros(AgeBuffer *buffer, size_t size);
void age_buffer_put_text(AgeBuffer *buffer, const char *text);
void age_buffer_printf(AgeBuffer *buffer, const char *format, ...) AGE_PRINTF(2, 3);

/* The content as a C string, valid until the buffer next changes. */
const char *age_buffer_text(AgeBuffer *buffer);

/* Hands the content over as a heap string and leaves the buffer empty. */
char *age_buffer_take_text(AgeBuffer *buffer);

static inline AgeBytes age_buffer_bytes(const AgeBuffer *buffer)
{
    return (AgeBytes){buffer->data, buffer->size};
}

/* A read past the end gives zeros or no bytes and sets `overrun`, so a parser can check once, at the end. */
typedef struct AgeReader {
    AgeBytes bytes;
    size_t position;
    bool overrun;
} AgeReader;

static inline size_t age_reader_left(const AgeReader *reader)
{
    return reader->bytes.size - reader->position;
}

void age_reader_seek(AgeReader *reader, size_t position);
AgeBytes age_read_bytes(AgeReader *reader, size_t size);
uint8_t age_read_u8(AgeReader *reader);
uint16_t age_read_u16(AgeReader *reader);
uint32_t age_read_u32(AgeReader *reader);

/* Reads up to and including a NUL. The result is borrowed from the bytes, or "" on an overrun. */
const char *age_read_text(AgeReader *reader);
