/* Assembling the community listing. */
#include "formats/script_text.h"
#include "lang/assembler.h"
#include "lang/listing.h"
#include "lang/mnemonics.h"
#include "lang/script_builder.h"

typedef struct LabelUse {
    uint32_t position; /* the word of code, which holds the label's number until the end */
    uint32_t line;
} LabelUse;

typedef struct ListingReader {
    const AgeAssemblerOptions *options;
    AgeError *error;
    AgeCursor cursor;
    AgeScriptBuilder builder;
    AgeMnemonics mnemonics;
    AgeIntMap labels;
    AGE_ARRAY(LabelUse) label_uses;
    AgeBuffer text;
} ListingReader;

const AgePaddedWord age_listing_types[] = {
    [AGE_OPERAND_FLOAT] = AGE_PADDED_WORD("float"),
    [AGE_OPERAND_GLOBAL_INT] = AGE_PADDED_WORD("global-int"),
    [AGE_OPERAND_GLOBAL_FLOAT] = AGE_PADDED_WORD("global-float"),
    [AGE_OPERAND_GLOBAL_STRING] = AGE_PADDED_WORD("global-string"),
    [AGE_OPERAND_GLOBAL_INT_REF] = AGE_PADDED_WORD("global-ptr"),
    [AGE_OPERAND_GLOBAL_FLOAT_REF] = AGE_PADDED_WORD("global-float-ptr"),
    [AGE_OPERAND_GLOBAL_STRING_REF] = AGE_PADDED_WORD("global-string-ptr"),
    [AGE_OPERAND_LOCAL_INT] = AGE_PADDED_WORD("local-int"),
    [AGE_OPERAND_LOCAL_FLOAT] = AGE_PADDED_WORD("local-float"),
    [AGE_OPERAND_LOCAL_STRING] = AGE_PADDED_WORD("local-string"),
    [AGE_OPERAND_LOCAL_INT_REF] = AGE_PADDED_WORD("local-ptr"),
    [AGE_OPERAND_LOCAL_FLOAT_REF] = AGE_PADDED_WORD("local-float-ptr"),
    [AGE_OPERAND_LOCAL_STRING_REF] = AGE_PADDED_WORD("local-string-ptr"),
};

bool age_is_listing(AgeBytes source)
{
    const uint8_t *line_end = source.size > 0 ? memchr(source.data, '\n', source.size) : NULL;
    if (!line_end)
        return false;
    AgeBytes second_line = {line_end + 1, source.data + source.size - line_end - 1};
    return age_bytes_start_with(second_line, "signature =") ||
           age_bytes_start_with(age_bytes_without_bom(source), "==Binary Information");
}

/* The end of `word` if `text` starts with it, else NULL. */
static inline const char *after(const char *text, const char *word)
{
#pragma GCC unroll 8
    for (size_t i = 0, size = strlen(word); i < size; i++)
        if (*text++ != word[i])
            return NULL;
    return text;
}

static inline bool take_text(AgeCursor *cursor, const char *text)
{
    age_cursor_peek(cursor);
    const char *end = after(cursor->at, text);
    if (end)
        cursor->at = end;
    return end != NULL;
}

static inline bool at_line_end(AgeCursor *cursor)
{
    char next = age_cursor_peek(cursor);
    return next == '\n' || next == '\0' || (next == '/' && cursor->at[1] == '/');
}

static bool read_hex(ListingReader *reader, uint32_t *word)
{
    age_cursor_peek(&reader->cursor);
    const char *at = reader->cursor.at;
    size_t digits = age_read_hex_digits(at, word);
    if (digits == 0 || age_is_name_character(at[digits]) || (digits > 8 && strspn(at, "0") < digits - 8))
        return age_fail(reader->error, "expected up to 8 hexadecimal digits, with no sign or 0x");
    reader->cursor.at += digits;
    return true;
}

static bool read_header(ListingReader *reader)
{
    AgeCursor *cursor = &reader->cursor;
    age_cursor_next_line(cursor);
    age_cursor_skip_blank_lines(cursor);
    if (!take_text(cursor, "signature ="))
        return age_fail(reader->error, "expected \"signature = \" and the script's signature");
    if (!age_builder_set_signature(&reader->builder, age_cursor_take_word(cursor, ".-"), reader->error))
        return false;

    age_cursor_next_line(cursor);
    age_cursor_skip_blank_lines(cursor);
    bool has_counts = take_text(cursor, "local_vars = {");
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++)
        if (!has_counts || !read_hex(reader, &reader->builder.local_counts[bank]))
            return age_fail(reader->error, "expected \"local_vars = { }\" with six hexadecimal counts");

    age_cursor_next_line(cursor);
    age_cursor_skip_blank_lines(cursor);
    if (*cursor->at == '=')
        age_cursor_next_line(cursor);
    return true;
}

static bool read_operand_type(ListingReader *reader, uint32_t *type)
{
    AgeCursor *cursor = &reader->cursor;
    if (take_text(cursor, "0x") || take_text(cursor, "unknown0x"))
        return read_hex(reader, type);
    AgeBytes word = age_cursor_take_word(cursor, "-");
    for (*type = 0; *type < AGE_LISTING_TYPES; ++*type)
        if (word.size > 0 && age_word_is(word, age_listing_types[*type].text))
            return true;
    return age_fail(reader->error, "there is no operand type '%.*s'", AGE_WORD(word));
}

static bool read_string(ListingReader *reader)
{
    AgeBytes utf8 = {(const uint8_t *)reader->cursor.at, strcspn(reader->cursor.at, "\"\n")};
    reader->cursor.at += utf8.size;
    if (!age_cursor_take(&reader->cursor, '"'))
        return age_fail(reader->error, "the string has no closing quote");
    AgeScriptEncoding encoding = {reader->builder.family, reader->options->codepage};
    reader->text.size = 0;
    if (!age_script_encode_text(encoding, utf8, &reader->text, reader->error))
        return false;
    age_builder_string(&reader->builder, age_buffer_bytes(&reader->text));
    return true;
}

static bool read_array(ListingReader *reader)
{
    age_builder_array(&reader->builder);
    while (!age_cursor_take(&reader->cursor, ']')) {
        uint32_t value = 0;
        if (!read_hex(reader, &value))
            return false;
        age_builder_array_value(&reader->builder, value);
    }
    return true;
}

static bool read_operand(ListingReader *reader)
{
    AgeCursor *cursor = &reader->cursor;
    if (age_cursor_take(cursor, '"'))
        return read_string(reader);
    if (age_cursor_take(cursor, '['))
        return read_array(reader);

    AgeOperand operand = {AGE_OPERAND_INT};
    bool has_type = age_cursor_take(cursor, '(');
    if (has_type && !read_operand_type(reader, &operand.type))
        return false;
    if (!has_type && take_text(cursor, "label_"))
        age_array_push(&reader->label_uses, (LabelUse){reader->builder.code.count + 1, cursor->line});
    if (!read_hex(reader, &operand.value))
        return false;
    age_builder_operand(&reader->builder, operand);
    return !has_type || age_cursor_take(cursor, ')') || age_fail(reader->error, "expected ')'");
}

/* Takes one of the four commonest types, with the space after it. */
static inline const char *read_usual_type(const char *at, uint32_t *type)
{
    const char *rest = after(at, "global-");
    *type = rest ? AGE_OPERAND_GLOBAL_INT : AGE_OPERAND_LOCAL_INT;
    rest = rest ? rest : after(at, "local-");
    if (!rest || *rest == 'i')
        return rest ? after(rest, "int ") : NULL;
    *type += *rest == 'p' ? AGE_BANK_INT_REF : AGE_BANK_STRING;
    return *rest == 'p' ? after(rest, "ptr ") : after(rest, "string ");
}

/* The short cut for nine operands in ten: one space, and then a number or a cell as age-asm writes it. */
static inline bool take_usual_operand(ListingReader *reader)
{
    const char *at = reader->cursor.at;
    if (*at++ != ' ')
        return false;
    AgeOperand operand = {AGE_OPERAND_INT};
    bool has_type = *at == '(';
    if (has_type && !(at = read_usual_type(at + 1, &operand.type)))
        return false;
    size_t digits = age_read_hex_digits(at, &operand.value);
    if (digits == 0 || digits > 8 || (has_type ? at[digits] != ')' : age_is_name_character(at[digits])))
        return false;
    reader->cursor.at = at + digits + has_type;
    age_builder_operand(&reader->builder, operand);
    return true;
}

/* The cursor is after the mnemonic. */
static bool read_instruction(ListingReader *reader, AgeBytes mnemonic, const AgeOpcode *opcode)
{
    if (reader->options->source_map)
        age_array_push(&reader->options->source_map->lines,
                       (AgeSourceLine){reader->builder.code.count, 0, reader->cursor.line});

    age_builder_opcode(&reader->builder, opcode->number);
    int count = 0;
    for (; count < opcode->operand_count; count++) {
        if (take_usual_operand(reader))
            continue;
        if (at_line_end(&reader->cursor))
            break;
        age_cursor_take(&reader->cursor, ',');
        if (!read_operand(reader))
            return false;
    }
    if (count < opcode->operand_count || (count > 0 && !at_line_end(&reader->cursor)))
        return age_fail(reader->error, "%.*s takes %d operand%s (%s)", AGE_WORD(mnemonic),
                        opcode->operand_count, opcode->operand_count == 1 ? "" : "s", opcode->operand_names);
    return true;
}

static bool skip_block_comment(ListingReader *reader)
{
    const char *end = strstr(reader->cursor.at, "*/");
    if (!end)
        return age_fail(reader->error, "the comment has no end");
    for (; reader->cursor.at < end + 2; reader->cursor.at++)
        reader->cursor.line += *reader->cursor.at == '\n';
    return true;
}

static bool read_label(ListingReader *reader)
{
    uint32_t label = 0;
    if (!read_hex(reader, &label))
        return false;
    age_int_map_set(&reader->labels, label, reader->builder.code.count);
    return true;
}

static bool read_line(ListingReader *reader)
{
    AgeBytes mnemonic;
    const AgeOpcode *opcode = age_read_known_mnemonic(&reader->mnemonics, reader->cursor.at, &mnemonic);
    if (opcode) {
        reader->cursor.at += mnemonic.size;
    } else {
        while (take_text(&reader->cursor, "/*"))
            if (!skip_block_comment(reader))
                return false;
        if (at_line_end(&reader->cursor))
            return true;
        if (take_text(&reader->cursor, "label_"))
            return read_label(reader);
        mnemonic = age_cursor_take_word(&reader->cursor, "-?");
        opcode = age_find_mnemonic(&reader->mnemonics, mnemonic);
    }
    return opcode ? read_instruction(reader, mnemonic, opcode)
                  : age_fail(reader->error, "there is no instruction '%.*s'", AGE_WORD(mnemonic));
}

static bool resolve_labels(ListingReader *reader)
{
    AGE_EACH (use, &reader->label_uses) {
        uint32_t *word = &reader->builder.code.items[use->position];
        reader->cursor.line = use->line;
        if (!age_int_map_get(&reader->labels, *word, word))
            return age_fail(reader->error, "label_%08x is not defined", *word);
    }
    return true;
}

static bool read_listing(ListingReader *reader)
{
    if (!read_header(reader))
        return false;
    for (; *reader->cursor.at != '\0'; age_cursor_next_line(&reader->cursor))
        if (!read_line(reader))
            return false;
    return resolve_labels(reader);
}

bool age_listing_assemble(const char *path, const char *source, const AgeAssemblerOptions *options,
                          AgeBuffer *file, AgeError *error)
{
    ListingReader reader = {options, error, {source, .line = 1}};
    age_array_reserve(&reader.builder.code, strlen(source) / 4); /* growing would copy it */
    bool assembled = read_listing(&reader) && age_builder_finish(&reader.builder, file, error);
    if (!assembled)
        age_fail_in(error, "%s:%u", path, reader.cursor.line);
    if (options->source_map)
        age_array_push(&options->source_map->files, age_strdup(path));

    age_builder_free(&reader.builder);
    age_int_map_free(&reader.labels);
    age_array_free(&reader.label_uses);
    age_buffer_free(&reader.text);
    return assembled;
}
