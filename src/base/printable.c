#include "base/printable.h"

#include "base/utf8.h"

void age_buffer_put_printable(AgeBuffer *buffer, const char *text)
{
    while (*text) {
        const char *start = text;
        uint32_t character = age_utf8_next(&text);
        size_t length = (size_t)(text - start);
        if (character == '\n' || character == '\r' || character == '\t')
            age_buffer_put_text(buffer, character == '\n' ? "\\n" : character == '\r' ? "\\r" : "\\t");
        else if (length == 1 && (character < ' ' || character > '~'))
            age_buffer_printf(buffer, "\\x%02x", (uint8_t)*start);
        else if (character >= 0x80 && character < 0xa0)
            age_buffer_printf(buffer, "\\u%04x", character);
        else
            age_buffer_put(buffer, start, length);
    }
}

void age_print_printable(FILE *stream, const char *text)
{
    AgeBuffer printable = {0};
    age_buffer_put_printable(&printable, text);
    fputs(age_buffer_text(&printable), stream);
    age_buffer_free(&printable);
}
