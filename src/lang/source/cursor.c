#include "lang/source/cursor.h"

/* clang-format off */
const uint8_t age_character_kinds[256] = {
    [0 ... '0' - 1]       = AGE_NO_NAME_CHARACTER,
    ['0']                 = 0, 1, 2, 3, 4, 5, 6, 7, 8, 9,
    ['9' + 1 ... 'A' - 1] = AGE_NO_NAME_CHARACTER,
    ['A']                 = 10, 11, 12, 13, 14, 15,
    ['G' ... 'Z']         = AGE_OTHER_NAME_CHARACTER,
    ['[' ... '^']         = AGE_NO_NAME_CHARACTER,
    ['_']                 = AGE_OTHER_NAME_CHARACTER,
    ['`']                 = AGE_NO_NAME_CHARACTER,
    ['a']                 = 10, 11, 12, 13, 14, 15,
    ['g' ... 'z']         = AGE_OTHER_NAME_CHARACTER,
    ['{' ... 0x7f]        = AGE_NO_NAME_CHARACTER,
    [0x80 ... 0xff]       = AGE_OTHER_NAME_CHARACTER,
};
/* clang-format on */

static bool is_one_of(char character, const char *set)
{
    while (*set && *set != character)
        set++;
    return *set != '\0';
}

AgeBytes age_cursor_take_word(AgeCursor *cursor, const char *also)
{
    age_cursor_peek(cursor);
    const char *start = cursor->at;
    const char *end = start;
    while (age_is_name_character(*end) || (*end > ' ' && is_one_of(*end, also)))
        end++;
    cursor->at = end;
    return (AgeBytes){(const uint8_t *)start, end - start};
}

AgeBytes age_cursor_take_head(AgeCursor *cursor)
{
    return age_cursor_take_word(cursor, "-?.");
}

bool age_cursor_take_keyword(AgeCursor *cursor, const char *keyword)
{
    AgeCursor ahead = *cursor;
    if (!age_word_is(age_cursor_take_head(&ahead), keyword))
        return false;
    *cursor = ahead;
    return true;
}

bool age_cursor_take_comma(AgeCursor *cursor)
{
    if (!age_cursor_take(cursor, ','))
        return false;
    age_cursor_skip_blank_lines(cursor);
    return true;
}

/* The cursor is after the opening quote. */
static void skip_string(AgeCursor *cursor)
{
    while (*cursor->at != '\0' && *cursor->at != '\n') {
        char character = *cursor->at++;
        if (character == '"')
            return;
        cursor->at += character == '\\' && (*cursor->at == '"' || *cursor->at == '\\');
    }
}

bool age_cursor_skip_brackets(AgeCursor *cursor, char open, char close, bool may_span_lines)
{
    for (size_t depth = 1; depth > 0;) {
        if (may_span_lines)
            age_cursor_skip_blank_lines(cursor);
        if (age_cursor_at_line_end(cursor))
            return false;
        char character = *cursor->at++;
        if (character == '"')
            skip_string(cursor);
        depth = depth + (character == open) - (character == close);
    }
    return true;
}

void age_cursor_skip_blank_lines(AgeCursor *cursor)
{
    while (age_cursor_at_line_end(cursor) && *cursor->at != '\0')
        age_cursor_next_line(cursor);
}
