#include "base/utf8.h"

/* Indexed by a sequence's length. */
static const uint32_t lowest_character[] = {0, 0, 0x80, 0x800, 0x10000};
static const uint8_t lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};

uint32_t age_utf8_next(const char **text)
{
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return AGE_REPLACEMENT_CHARACTER;

    int length = 2 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] ^ lead_bits[length];
    for (int i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return AGE_REPLACEMENT_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3f);
    }
    bool is_surrogate = character >= 0xd800 && character < 0xe000;
    if (character < lowest_character[length] || character > 0x10ffff || is_surrogate)
        return AGE_REPLACEMENT_CHARACTER;
    *text += length - 1;
    return character;
}

void age_buffer_put_utf8(AgeBuffer *buffer, uint32_t character)
{
    uint8_t *end = age_utf8_write(age_buffer_extend(buffer, AGE_UTF8_MAX_SIZE), character);
    buffer->size = (size_t)(end - buffer->data);
}
