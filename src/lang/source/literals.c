/* Numbers, strings and resource names. */
#include <math.h>

#include "base/utf8.h"
#include "formats/script_text.h"
#include "lang/source/assembly.h"
#include "platform/libc.h"

/* Reads digits for as long as they last, or up to `limit` of them. Saturates above 32 bits. */
static uint64_t take_digits(AgeCursor *cursor, int base, size_t limit)
{
    uint64_t number = 0;
    for (; limit > 0 && age_digit_value(*cursor->at) < base; limit--) {
        number = number * base + age_digit_value(*cursor->at++);
        number = AGE_MIN(number, (uint64_t)UINT32_MAX + 1);
    }
    return number;
}

/* A program that embeds the library may have set a locale with a decimal comma. */
static float take_float(AgeCursor *cursor)
{
    char *end;
    float number = age_strtof_c(cursor->at, &end);
    cursor->at = end;
    return number;
}

bool age_asm_number(AgeAssembly *as, AgeValue *value)
{
    AgeCursor *cursor = &as->cursor;
    AgeCursor start = *cursor;
    bool is_hex = start.at[0] == '0' && (start.at[1] | 0x20) == 'x' && age_digit_value(start.at[2]) < 16;
    cursor->at += is_hex ? 2 : 0;
    uint64_t number = take_digits(cursor, is_hex ? 16 : 10, SIZE_MAX);
    bool fits = number <= UINT32_MAX;
    *value = age_int_value(number);
    if (!is_hex && (*cursor->at == '.' || (*cursor->at | 0x20) == 'e')) {
        *cursor = start;
        float real = take_float(cursor);
        fits = isfinite(real);
        *value = age_float_value(real);
    }
    if (age_is_name_character(*cursor->at))
        return age_asm_fail_at(as, start, "this is not a number; hexadecimal starts with 0x");
    return fits || age_asm_fail_at(as, start, "this number does not fit in 32 bits");
}

static bool put_text(AgeAssembly *as, AgeBytes utf8)
{
    AgeScriptEncoding encoding = {as->builder.family, as->options->codepage};
    return age_script_encode_text(encoding, utf8, &as->strings, as->error) ||
           age_asm_fail(as, "%s", as->error->message);
}

static bool put_character(AgeAssembly *as, uint32_t character)
{
    AgeBuffer utf8 = {0};
    age_buffer_put_utf8(&utf8, character);
    bool put = put_text(as, age_buffer_bytes(&utf8));
    age_buffer_free(&utf8);
    return put;
}

/* The cursor is after the backslash. */
static bool put_escape(AgeAssembly *as)
{
    static const char letters[] = "\\\"nrt";
    static const char meanings[] = "\\\"\n\r\t";
    char letter = *as->cursor.at;
    const char *simple = letter != '\0' ? strchr(letters, letter) : NULL;
    if (!simple && letter != 'x' && letter != 'u')
        return age_asm_fail(as, "unknown escape; write \\\\ for a backslash");
    const char *digits = ++as->cursor.at;
    if (simple)
        return put_character(as, meanings[simple - letters]);

    int digit_count = letter == 'x' ? 2 : 4;
    uint32_t number = take_digits(&as->cursor, 16, digit_count);
    if (as->cursor.at - digits != digit_count)
        return age_asm_fail(as, "\\%c takes %d hexadecimal digits", letter, digit_count);
    if (letter == 'u')
        return put_character(as, number);
    age_buffer_put_u8(&as->strings, number);
    return true;
}

bool age_asm_string(AgeAssembly *as, AgeValue *value)
{
    AgeCursor opening = as->cursor;
    uint32_t start = as->strings.size;
    age_buffer_reserve(&as->strings, 0);
    as->has_encoded_text = true;
    as->cursor.at++;
    for (;;) {
        AgeBytes run = {(const uint8_t *)as->cursor.at, strcspn(as->cursor.at, "\"\\\n")};
        char stop = as->cursor.at[run.size];
        if (stop != '"' && stop != '\\')
            return age_asm_fail_at(as, opening, "this string has no closing quote");
        if (!put_text(as, run))
            return false;
        as->cursor.at += run.size + 1;
        if (stop == '"')
            break;
        if (!put_escape(as))
            return false;
    }
    *value = (AgeValue){AGE_VALUE_STRING, .start = start, .length = as->strings.size - start};
    return true;
}

bool age_asm_plain_text(AgeAssembly *as, AgeBytes *text)
{
    if (!age_asm_expect(as, '"'))
        return false;
    *text = (AgeBytes){(const uint8_t *)as->cursor.at, strcspn(as->cursor.at, "\"\n")};
    as->cursor.at += text->size;
    return age_asm_expect(as, '"');
}

static bool find_resource(const AgeAssemblerOptions *options, AgeBytes name, const char *suffix, int32_t *id)
{
    char *whole = age_format("%.*s%s", (int)name.size, (const char *)name.data, suffix);
    bool found = options->find_resource(options->context, whole, id);
    free(whole);
    return found;
}

bool age_asm_resource(AgeAssembly *as, AgeValue *value)
{
    AgeCursor place = as->cursor;
    AgeBytes name = age_cursor_take_word(&as->cursor, AGE_RESOURCE_PUNCTUATION);
    if (name.size == 0 && *as->cursor.at != '"')
        return age_asm_fail(as, "expected a resource's name");
    if (name.size == 0 && !age_asm_plain_text(as, &name))
        return false;
    if (!as->options->find_resource)
        return age_asm_fail_at(as, place, "@%.*s needs a game's catalog; assemble this source with --game",
                               AGE_WORD(name));

    int32_t id;
    if (!find_resource(as->options, name, "", &id) && !find_resource(as->options, name, ".BIN", &id))
        return age_asm_fail_at(as, place, "the game has no resource named %.*s", AGE_WORD(name));
    *value = age_int_value(id);
    return true;
}
