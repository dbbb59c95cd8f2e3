/* Reading .age text. There are no tokens: what a run of characters means depends on where it stands, so the
 * parser asks for what it expects. Functions that take something first skip spaces. */
#pragma once

#include "base/bytes.h"

/* For printing a word with "%.*s". */
#define AGE_WORD(word) (int)((word).size < 80 ? (word).size : 80), (const char *)(word).data

/* What @NAME may hold without quotes, besides the characters of a name. */
#define AGE_RESOURCE_PUNCTUATION ".$-"

/* A place in a text that ends with a NUL. */
typedef struct AgeCursor {
    const char *at;
    uint32_t file;
    uint32_t line;
} AgeCursor;

/* The next character that is not a space. */
static inline char age_cursor_peek(AgeCursor *cursor)
{
    const char *at = cursor->at;
    while (*at == ' ' || *at == '\t' || *at == '\r')
        at++;
    cursor->at = at;
    return *at;
}

static inline bool age_cursor_take(AgeCursor *cursor, char character)
{
    if (age_cursor_peek(cursor) != character)
        return false;
    cursor->at++;
    return true;
}

/* Whether only a comment, if anything, is left of the line. */
static inline bool age_cursor_at_line_end(AgeCursor *cursor)
{
    char next = age_cursor_peek(cursor);
    return next == '\n' || next == ';' || next == '\0';
}

/* Whether the line ends here, or the `}` of a block that is written on one line follows. */
static inline bool age_cursor_at_statement_end(AgeCursor *cursor)
{
    return age_cursor_at_line_end(cursor) || *cursor->at == '}';
}

static inline bool age_is_digit(char character)
{
    return character >= '0' && character <= '9';
}

/* What age_character_kinds[] holds for a byte that is no hexadecimal digit. A digit has its value. */
enum {
    AGE_OTHER_NAME_CHARACTER = 16,
    AGE_NO_NAME_CHARACTER,
};

extern const uint8_t age_character_kinds[256];

/* 16 or more for a character that is no hexadecimal digit. */
static inline int age_digit_value(char character)
{
    return age_character_kinds[(uint8_t)character];
}

/* A letter, a digit, '_', or anything beyond ASCII. */
static inline bool age_is_name_character(char character)
{
    return age_character_kinds[(uint8_t)character] != AGE_NO_NAME_CHARACTER;
}

/* Reads all the hexadecimal digits that `text` starts with, and counts them. `number` has the last eight. */
static inline size_t age_read_hex_digits(const char *text, uint32_t *number)
{
    size_t count = 0;
    uint32_t value = 0;
    for (int digit; (digit = age_digit_value(text[count])) < 16; count++)
        value = value << 4 | (uint32_t)digit;
    *number = value;
    return count;
}

static inline bool age_word_is(AgeBytes word, const char *text)
{
    return word.size == strlen(text) && memcmp(word.data, text, word.size) == 0;
}

/* Letters, digits, '_' and the characters of `also`. Empty if there are none. */
AgeBytes age_cursor_take_word(AgeCursor *cursor, const char *also);

/* The word that starts a statement: an instruction, a macro, a ".directive" or a label. */
AgeBytes age_cursor_take_head(AgeCursor *cursor);

/* Takes the next word only if it is `keyword`. */
bool age_cursor_take_keyword(AgeCursor *cursor, const char *keyword);

/* A comma, and any line ends after it. */
bool age_cursor_take_comma(AgeCursor *cursor);

/* Moves past the `close` that matches an `open` just taken, over any strings and comments. Gives false at the
 * end of the text, or of the line unless it `may_span_lines`. */
bool age_cursor_skip_brackets(AgeCursor *cursor, char open, char close, bool may_span_lines);

static inline void age_cursor_next_line(AgeCursor *cursor)
{
    const char *at = cursor->at;
    while (*at != '\n' && *at != '\0')
        at++;
    cursor->line += *at == '\n';
    cursor->at = at + (*at == '\n');
}

void age_cursor_skip_blank_lines(AgeCursor *cursor);
