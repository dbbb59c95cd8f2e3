#include "formats/script_text.h"

#include <iconv.h>

/* Between UTF-8 and UTF-16, where no text more than doubles in size. */
static bool convert_unicode(const char *to, const char *from, AgeBytes input, AgeBuffer *output)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * input.size;
    char *in = (char *)input.data;
    char *out = (char *)age_buffer_extend(output, room);
    bool converted = input.size == 0 || iconv(converter, &in, &input.size, &out, &room) == 0;
    output->size -= room;
    iconv_close(converter);
    return converted;
}

bool age_script_decode_text(AgeScriptEncoding encoding, AgeBytes text, AgeBuffer *utf8)
{
    if (encoding.family == AGE_FAMILY_SYS5)
        return convert_unicode("UTF-8", "UTF-16LE", text, utf8);
    return age_codepage_decode(encoding.codepage, text, utf8);
}

bool age_script_encode_text(AgeScriptEncoding encoding, AgeBytes utf8, AgeBuffer *text, AgeError *error)
{
    if (encoding.family == AGE_FAMILY_SYS5)
        return convert_unicode("UTF-16LE", "UTF-8", utf8, text) ||
               age_fail(error, "the text is not valid UTF-8; save the file as UTF-8");
    return age_codepage_encode(encoding.codepage, utf8, text, error);
}

size_t age_script_text_length(AgeScriptFamily family, AgeBytes text)
{
    if (family != AGE_FAMILY_SYS5)
        return text.size > 0 ? strnlen((const char *)text.data, text.size) : 0;
    size_t length = 0;
    while (length + 1 < text.size && (text.data[length] != 0 || text.data[length + 1] != 0))
        length += 2;
    return length;
}
