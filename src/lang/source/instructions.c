/* Statements that are one instruction. A disassembled script has hardly any other, so the usual ways to write
 * one have short cuts here, past the tests for the other kinds of statement and the parser of expressions. */
#include "lang/code_map.h"
#include "lang/source/assembly.h"

static inline bool ends_operand(char character)
{
    return character == ',' || character == '\n' || character == '\r';
}

/* Reads a number or a cell such as g[0x10], and returns its end. NULL unless the operand ends there. */
__attribute__((always_inline)) static inline const char *read_plain_operand(const char *at,
                                                                            AgeOperand *operand)
{
    enum {
        MAX_HEX_DIGITS = 8,
        MAX_DECIMAL_DIGITS = 9, /* so many cannot overflow */
    };
    AgeOperandType type = AGE_OPERAND_INT;
    if (!age_is_digit(*at)) {
        size_t size = age_read_bank_prefix(at, &type);
        if (size == 0 || at[size] != '[')
            return NULL;
        at += size + 1;
    }
    uint32_t number = 0;
    size_t digits = 0;
    if (at[0] == '0' && at[1] == 'x') {
        digits = age_read_hex_digits(at + 2, &number);
        at += 2 + digits;
        if (digits > MAX_HEX_DIGITS)
            return NULL;
    } else {
        for (; age_is_digit(*at); digits++)
            number = 10 * number + (uint32_t)(*at++ - '0');
        if (digits > MAX_DECIMAL_DIGITS)
            return NULL;
    }
    if (digits == 0 || (type != AGE_OPERAND_INT && *at++ != ']') || !ends_operand(*at))
        return NULL;
    *operand = (AgeOperand){type, number};
    return at;
}

bool age_asm_take_plain_operand(AgeCursor *cursor, AgeValue *value)
{
    AgeCursor ahead = *cursor;
    age_cursor_peek(&ahead);
    AgeOperand operand;
    const char *end = read_plain_operand(ahead.at, &operand);
    if (!end)
        return false;
    *value = (AgeValue){operand.type == AGE_OPERAND_INT ? AGE_VALUE_INT : AGE_VALUE_CELL, operand};
    cursor->at = end;
    return true;
}

static bool fail_on_operand_count(AgeAssembly *as, AgeBytes name, const AgeOpcode *opcode)
{
    if (opcode->operand_count == 0)
        return age_asm_fail(as, "%.*s takes no operands", AGE_WORD(name));
    return age_asm_fail(as, "%.*s takes %d operand%s (%s)%s", AGE_WORD(name), opcode->operand_count,
                        opcode->operand_count == 1 ? "" : "s", opcode->operand_names,
                        opcode->operand_count == 1 ? "" : ", separated by commas");
}

/* Any operand, with the comma before it. */
static bool read_operand(AgeAssembly *as, AgeBytes name, const AgeOpcode *opcode, int index, AgeValue *value)
{
    if ((index > 0 && !age_cursor_take_comma(&as->cursor)) || age_cursor_at_statement_end(&as->cursor))
        return fail_on_operand_count(as, name, opcode);
    const char *start = as->cursor.at;
    const char *end = start;
    while (age_is_name_character(*end))
        end++;
    if (end == start || age_is_digit(*start) || !ends_operand(*end))
        return age_asm_operand(as, value);
    as->cursor.at = end;
    return age_asm_name(as, (AgeBytes){(const uint8_t *)start, (size_t)(end - start)}, value);
}

bool age_asm_instruction(AgeAssembly *as, AgeBytes name, const AgeOpcode *opcode)
{
    AgeValue operands[AGE_MAX_OPERANDS];
    for (int i = 0; i < opcode->operand_count; i++)
        if (!read_operand(as, name, opcode, i, &operands[i]))
            return false;
    if (!age_cursor_at_statement_end(&as->cursor))
        return fail_on_operand_count(as, name, opcode);
    return age_asm_emit(as, opcode->number, operands);
}

/* Reads the rest of a plain line into `words`, and returns the start of the next line. NULL if it is not one.
 */
static inline const char *read_plain_operands(const char *at, int count, uint32_t *words,
                                              uint32_t local_counts[AGE_BANK_KINDS])
{
    for (int i = 0; i < count; i++) {
        AgeOperand operand;
        if ((i > 0 && *at++ != ',') || *at != ' ' || !(at = read_plain_operand(at + 1, &operand)))
            return NULL;
        age_count_local(local_counts, operand);
        *words++ = operand.type;
        *words++ = operand.value;
    }
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

/* The length of code below which plain lines need none of the general path's checks and records. */
static size_t plain_code_limit(AgeAssembly *as)
{
    /* A quarter of the limit each for data and code. The tables are never longer than the code. */
    size_t data_size = as->builder.strings.size + sizeof(uint32_t) * as->builder.arrays.count;
    if (as->options->source_map || data_size > AGE_MAX_SCRIPT_SIZE / 4 ||
        (as->braces.count > 0 && age_asm_brace_of_kind(as, AGE_BRACE_SWITCH)))
        return 0;
    return AGE_MAX_SCRIPT_SIZE / 4 / sizeof(uint32_t);
}

const AgeOpcode *age_asm_take_plain_lines(AgeAssembly *as, AgeBytes *name)
{
    AgeWordList *code = &as->builder.code;
    const char *line = as->cursor.at;
    const AgeOpcode *opcode;
    const char *end;
    for (size_t limit = plain_code_limit(as);;) {
        const char *start = line;
        while (*start == ' ' || *start == '\t')
            start++;
        opcode = age_read_known_mnemonic(&as->mnemonics, start, name);
        end = start + name->size;
        if (!opcode || code->count >= limit)
            break;
        age_array_reserve(code, code->count + age_opcode_length(opcode));
        const char *next = read_plain_operands(end, opcode->operand_count, code->items + code->count + 1,
                                               as->builder.local_counts);
        if (!next || next - line > as->reading_allowance)
            break;
        age_builder_opcode(&as->builder, opcode->number);
        code->count += 2 * (size_t)opcode->operand_count;
        as->is_unreachable = age_opcode_leaves(opcode->number);
        as->reading_allowance -= next - line;
        as->cursor.line++;
        line = next;
    }
    as->cursor.at = line;
    /* Anything else after the word may make it a label or a variable. */
    return *end == ' ' && (age_is_name_character(end[1]) || end[1] == '"') ? opcode : NULL;
}
