#include "model/utf16.h"

#include <iconv.h>

/* Neither direction more than doubles the size. */
static bool convert(const char *from, const char *to, AgeBytes input, AgeBuffer *output)
{
    if (input.size == 0)
        return true;
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * input.size;
    char *out = (char *)age_buffer_extend(output, room);
    char *in = (char *)input.data;
    bool converted = iconv(converter, &in, &input.size, &out, &room) != (size_t)-1;
    output->size -= room;
    iconv_close(converter);
    return converted;
}

bool age_utf16_decode(AgeBytes text, AgeBuffer *utf8)
{
    return convert("UTF-16LE", "UTF-8", text, utf8);
}

bool age_utf16_encode(AgeBytes utf8, AgeBuffer *text, AgeError *error)
{
    return convert("UTF-8", "UTF-16LE", utf8, text) || age_fail(error, "the text is not valid UTF-8");
}
