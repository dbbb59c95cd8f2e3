#include "formats/script_text.h"

#include "model/utf16.h"

bool age_script_decode_text(AgeScriptEncoding encoding, AgeBytes text, AgeBuffer *utf8)
{
    if (encoding.family == AGE_FAMILY_SYS5)
        return age_utf16_decode(text, utf8);
    return age_codepage_decode(encoding.codepage, text, utf8);
}

bool age_script_encode_text(AgeScriptEncoding encoding, AgeBytes utf8, AgeBuffer *text, AgeError *error)
{
    if (encoding.family == AGE_FAMILY_SYS5)
        return age_utf16_encode(utf8, text, error);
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
