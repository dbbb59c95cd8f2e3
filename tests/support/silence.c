#include "support/silence.h"

enum {
    RATE = 8000
};

void put_silence(uint32_t milliseconds, AgeBuffer *file)
{
    uint32_t size = milliseconds * (RATE / 1000) * 2;
    const uint32_t format[] = {16, 1 << 16 | 1, RATE, 2 * RATE, 16 << 16 | 2}; /* mono, 16-bit PCM */
    age_buffer_put_text(file, "RIFF");
    age_buffer_put_u32(file, size + 36);
    age_buffer_put_text(file, "WAVEfmt ");
    age_buffer_put(file, format, sizeof format);
    age_buffer_put_text(file, "data");
    age_buffer_put_u32(file, size);
    age_buffer_put_zeros(file, size);
}
