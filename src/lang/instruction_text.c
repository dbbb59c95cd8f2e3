/* Instructions as .age text, for the disassembler. */
#include "lang/disassembler.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/utf8.h"
#include "formats/script_file.h"
#include "formats/script_text.h"
#include "lang/number_text.h"
#include "lang/source/cursor.h"
#include "lang/subroutines.h"

enum {
    DECIMAL_LIMIT = 0x10000, /* larger numbers are mostly colours, handles and masks */
    ARRAY_VALUES_PER_LINE = 16,
    INDENT = 8,
};

static inline uint8_t *write_hex_number(uint8_t *out, uint32_t number)
{
    out[0] = '0';
    out[1] = 'x';
    return age_write_hex(out + (number >= 10 ? 2 : 0), number, 1);
}

static inline uint8_t *write_integer(uint8_t *out, uint32_t word)
{
    if (word < DECIMAL_LIMIT)
        return age_write_decimal(out, word);
    if (-word >= DECIMAL_LIMIT)
        return write_hex_number(out, word);
    *out++ = '-';
    return age_write_decimal(out, -word);
}

static void put_integer(AgeBuffer *text, uint32_t word)
{
    age_line_close(text, write_integer(age_line_open(text), word));
}

static void put_raw_operand(AgeBuffer *text, AgeOperand operand)
{
    age_buffer_printf(text, "operand(0x%x, 0x%x)", operand.type, operand.value);
}

static void put_float(AgeBuffer *text, AgeOperand operand)
{
    float number;
    memcpy(&number, &operand.value, sizeof number);
    if (!isfinite(number)) {
        put_raw_operand(text, operand);
        return;
    }
    char digits[32];
    int precision = FLT_DIG;
    do
        snprintf(digits, sizeof digits, "%.*g", precision, number);
    while (strtof(digits, NULL) != number && ++precision <= FLT_DECIMAL_DIG);

    char *locale_comma = strchr(digits, ',');
    if (locale_comma)
        *locale_comma = '.';
    age_buffer_printf(text, strpbrk(digits, ".e") ? "%s" : "%s.0", digits);
}

static bool is_invisible(uint32_t character)
{
    bool is_private_use = character >= 0xe000 && character <= 0xf8ff;
    return age_is_control_character(character) || is_private_use;
}

static void put_escaped(AgeBuffer *text, const char *utf8)
{
    static const char plain[] = "\\\"\n\r\t";
    static const char letters[] = "\\\"nrt";
    while (*utf8) {
        const char *special = (uint8_t)*utf8 < 0x80 ? strchr(plain, *utf8) : NULL;
        uint32_t character = age_utf8_next(&utf8);
        if (special)
            age_buffer_printf(text, "\\%c", letters[special - plain]);
        else if (is_invisible(character))
            age_buffer_printf(text, "\\u%04x", character);
        else
            age_buffer_put_utf8(text, character);
    }
}

/* The quick test, on bytes, that nearly all text passes. The C1 controls start with 0xc2, and the private use
 * area lies between 0xee 0x80 and 0xef 0xa4. */
static bool may_need_escapes(const char *utf8)
{
    static const bool stops[256] = {
        [0 ... 0x1f] = true, ['"'] = true,  ['\\'] = true, [0x7f] = true,
        [0xc2] = true,       [0xee] = true, [0xef] = true,
    };
    const uint8_t *at = (const uint8_t *)utf8;
    while (!stops[*at] || (*at == 0xef && at[1] >= 0xa4))
        at++;
    return *at != '\0';
}

/* Writes `bytes` as characters if they would assemble to the same bytes again. */
static bool put_if_exact(AgeBuffer *text, AgeScriptEncoding encoding, AgeBytes bytes)
{
    size_t start = text->size;
    if (!age_script_decode_text(encoding, bytes, text)) {
        text->size = start;
        return false;
    }
    if (may_need_escapes(age_buffer_text(text) + start)) {
        char *utf8 = age_strdup(age_buffer_text(text) + start);
        text->size = start;
        put_escaped(text, utf8);
        free(utf8);
    }
    return true;
}

static void put_string(AgeBuffer *text, AgeScriptEncoding encoding, AgeBytes string)
{
    age_buffer_put_u8(text, '"');
    size_t done = put_if_exact(text, encoding, string) ? string.size : 0;
    while (done < string.size) {
        AgeBytes character = {string.data + done, 2};
        if (encoding.family != AGE_FAMILY_SYS5)
            character.size = age_codepage_char_length(encoding.codepage, (const char *)character.data);
        bool is_exact = put_if_exact(text, encoding, character);
        for (size_t i = 0; !is_exact && i < character.size; i++)
            age_buffer_printf(text, "\\x%02x", character.data[i]);
        done += character.size;
    }
    age_buffer_put_u8(text, '"');
}

static void put_array(AgeBuffer *text, const uint32_t *values, uint32_t count, bool may_wrap)
{
    age_buffer_put_u8(text, '[');
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            age_buffer_put_text(text, may_wrap && i % ARRAY_VALUES_PER_LINE == 0 ? ",\n            " : ", ");
        put_integer(text, values[i]);
    }
    age_buffer_put_u8(text, ']');
}

static inline uint8_t *write_numbered_cell(uint8_t *out, AgeOperand cell)
{
    const AgeBankPrefix *prefix = &age_bank_prefixes[cell.type - AGE_OPERAND_GLOBAL_INT];
    memcpy(out, prefix->text, sizeof prefix->text);
    out += prefix->size;
    *out++ = '[';
    out = write_hex_number(out, cell.value);
    *out++ = ']';
    return out;
}

void age_put_cell(AgeOperand cell, const AgeSymbol *symbol, AgeBuffer *text)
{
    if (!age_bank_prefix(cell.type)) {
        put_raw_operand(text, cell);
        return;
    }
    if (!symbol) {
        age_line_close(text, write_numbered_cell(age_line_open(text), cell));
        return;
    }
    age_buffer_put_text(text, symbol->name);
    if (symbol->length == 1 && symbol->columns == 0 && !symbol->is_open)
        return;
    age_buffer_put_u8(text, '[');
    if (symbol->columns > 0)
        age_buffer_printf(text, "%u][%u", (cell.value - symbol->index) / symbol->columns,
                          (cell.value - symbol->index) % symbol->columns);
    else
        age_put_decimal(text, cell.value - symbol->index);
    age_buffer_put_u8(text, ']');
}

void age_format_cell(AgeOperand cell, const AgeSymbols *symbols, AgeBuffer *text)
{
    age_put_cell(cell, symbols ? age_symbols_at(symbols, cell.type, cell.value) : NULL, text);
}

/* The operand that is a resource id, counted from 1, for each opcode that has one. */
static const uint8_t resource_operands[AGE_OPCODE_LIMIT] = {
    [AGE_OP_CALL_SCRIPT] = 1,
    [AGE_OP_PRELOAD_SCRIPT_SLOT] = 1,
    [AGE_OP_LEGACY_TRANSITION_ASSET_MASK] = 1,
    [AGE_OP_SET_CURSOR_RESOURCE] = 1,
    [AGE_OP_LOAD_POINTER_RESOURCE] = 1,
    [AGE_OP_LOAD_AGERC_MODULE] = 1,
    [AGE_OP_SFX_LOAD] = 1,
    [AGE_OP_PLAY_VOICE] = 1,
    [AGE_OP_PLAY_VOICE_LOOP] = 1,
    [AGE_OP_PLAY_VOICE_N] = 1,
    [AGE_OP_SCHEDULE_VOICE_PLAYBACK] = 1,
    [AGE_OP_SCHEDULE_VOICE_PLAYBACK_N] = 1,
    [AGE_OP_SET_TEXTURE] = 1,
    [AGE_OP_LOAD_TILED_SURFACE] = 1,
    [AGE_OP_SET_DISPLAY_BACKGROUND_IMAGE] = 1,
    [AGE_OP_PLAY_MODAL_MOVIE_TO_SURFACE] = 1,
    [AGE_OP_PLAY_MOVIE_TO_SURFACE] = 1,
    [AGE_OP_PLAY_MOVIE_TO_SURFACE_AT_POSITION] = 1,
    [AGE_OP_LOAD_MESH] = 1,
    [AGE_OP_LOAD_LIVE2D_MODEL] = 1,
    [AGE_OP_LOAD_LIVE2D_TEXTURE] = 1,
    [AGE_OP_START_LIVE2D_MOTION] = 1,
    [AGE_OP_SAVE_TO_NAMED_FILE] = 2,
    [AGE_OP_LOAD_NAMED_FILE_DATA_ONLY] = 2,
    [AGE_OP_LOAD_NAMED_FILE_AND_RESUME] = 2,
    [AGE_OP_IS_CATALOG_RESOURCE_UNLOCKED] = 2,
    [AGE_OP_ADD_BGM_TRACK] = 2,
    [AGE_OP_ADD_BGM_TO_GROUP] = 3,
    [AGE_OP_PLAY_MOVIE_MASK_TRANSITION] = 10,
};

bool age_operand_is_resource(const AgeOpcode *opcode, int index)
{
    return resource_operands[opcode->number] == index + 1;
}

bool age_put_resource(AgeBuffer *text, const AgeDisassemblerOptions *options, uint32_t id)
{
    const char *name = options->resource_name ? options->resource_name(options->context, (int32_t)id) : NULL;
    if (!name || !*name || strcmp(name, "@") == 0)
        return false;
    for (const char *next = name; *next;)
        if (*next == '"' || is_invisible(age_utf8_next(&next)))
            return false;
    bool is_plain = age_cursor_take_word(&(AgeCursor){name}, AGE_RESOURCE_PUNCTUATION).size == strlen(name);
    age_buffer_printf(text, is_plain ? "@%s" : "@\"%s\"", name);
    return true;
}

static inline uint8_t *write_label(uint8_t *out, uint32_t offset)
{
    *out++ = 'L';
    *out++ = '_';
    return age_write_hex(out, offset, 4);
}

void age_put_label(AgeBuffer *text, uint32_t offset)
{
    age_line_close(text, write_label(age_line_open(text), offset));
}

void age_put_marked_label(AgeBuffer *text, const AgeCodeMap *map, uint32_t offset)
{
    if (age_code_map_has(map, offset, AGE_MARK_SUBROUTINE))
        age_put_subroutine_name(text, offset);
    else
        age_put_label(text, offset);
}

static void put_unlabelled_address(AgeBuffer *text, const AgeSymbols *symbols, uint32_t offset)
{
    const AgeSymbol *label = age_symbols_at(symbols, AGE_OPERAND_INT, offset);
    if (label || offset == UINT32_MAX)
        age_buffer_put_text(text, label ? label->name : "none");
    else
        age_buffer_printf(text, "0x%04x", offset);
}

static void put_constant(const AgeScript *script, const AgeInstruction *instruction, int index,
                         const AgeDisassemblerOptions *options, const AgeCodeMap *labels, AgeBuffer *text)
{
    uint32_t value = instruction->operands[index].value;
    uint32_t count = 0;
    const uint32_t *array =
        age_operand_is_array(instruction, index) ? age_script_array(script, value, &count) : NULL;
    /* Resource 0 is the root script, so as a picture or a sound it means "nothing". */
    bool is_resource = options->resource_name && age_operand_is_resource(instruction->opcode, index) &&
                       (value != 0 || instruction->opcode->number == AGE_OP_CALL_SCRIPT);
    if (array)
        put_array(text, array, count, labels != NULL);
    else if (labels && age_code_map_has(labels, age_value_offset(instruction, index), AGE_MARK_ADDRESS))
        age_put_marked_label(text, labels, value);
    else if (instruction->opcode->accesses[index] == AGE_ACCESS_CODE_OFFSET)
        put_unlabelled_address(text, options->symbols, value);
    else if (!is_resource || !age_put_resource(text, options, value))
        put_integer(text, value);
}

void age_put_operand(const AgeScript *script, const AgeInstruction *instruction, int index,
                     const AgeDisassemblerOptions *options, const AgeCodeMap *labels, AgeBuffer *text)
{
    AgeOperand operand = instruction->operands[index];
    if (operand.type == AGE_OPERAND_INT)
        put_constant(script, instruction, index, options, labels, text);
    else if (operand.type == AGE_OPERAND_FLOAT)
        put_float(text, operand);
    else if (operand.type == AGE_OPERAND_STRING)
        put_string(text, (AgeScriptEncoding){script->family, options->codepage},
                   age_script_string(script, operand.value));
    else
        age_format_cell(operand, options->symbols, text);
}

/* Writes an integer operand that is a label or a mere number. It writes nothing, and returns NULL, for an
 * array, a resource, or an address of another kind. */
__attribute__((always_inline)) static inline uint8_t *
write_usual_constant(uint8_t *out, AgeInstruction instruction, int index, const AgeCodeMap *labels)
{
    uint32_t value = instruction.operands[index].value;
    char access = instruction.opcode->accesses[index];
    if (access == AGE_ACCESS_ARRAY_OFFSET)
        return NULL;
    if (labels && age_code_map_has(labels, age_value_offset(&instruction, index), AGE_MARK_ADDRESS))
        return age_code_map_has(labels, value, AGE_MARK_SUBROUTINE) ? NULL : write_label(out, value);
    if (access == AGE_ACCESS_CODE_OFFSET || age_operand_is_resource(instruction.opcode, index))
        return NULL;
    return write_integer(out, value);
}

/* `out` is a line that is open in `text`. Numbers, labels and cells without a name, which are nine operands
 * in ten, go straight into it. */
__attribute__((always_inline)) static inline uint8_t *
write_instruction(uint8_t *out, const AgeScript *script, AgeInstruction instruction,
                  const AgeDisassemblerOptions *options, const AgeCodeMap *labels, AgeBuffer *text)
{
    static const AgePaddedWord names[AGE_OPCODE_LIMIT] = {
#define AGE_OPCODE(number, constant, name, ...) [number] = AGE_PADDED_WORD(name),
#include "model/opcodes.def"
#undef AGE_OPCODE
    };
    out = age_write_word(out, &names[instruction.opcode->number]);
    for (int i = 0, count = instruction.opcode->operand_count; i < count; i++) {
        *out = ',';
        out += i > 0;
        *out++ = ' ';
        AgeOperand operand = instruction.operands[i];
        uint8_t *end = NULL;
        if (operand.type == AGE_OPERAND_INT)
            end = write_usual_constant(out, instruction, i, labels);
        else if (age_bank_prefix(operand.type) && !options->symbols)
            end = write_numbered_cell(out, operand);
        if (!end) {
            age_line_close(text, out);
            age_put_operand(script,
                            &(AgeInstruction){instruction.opcode, instruction.offset, instruction.operands},
                            i, options, labels, text);
            end = age_line_open(text);
        }
        out = end;
    }
    return out;
}

void age_put_instruction(const AgeScript *script, const AgeInstruction *instruction,
                         const AgeDisassemblerOptions *options, const AgeCodeMap *labels, AgeBuffer *text)
{
    age_line_close(text, write_instruction(age_line_open(text), script, *instruction, options, labels, text));
}

static inline uint8_t *write_label_line(uint8_t *out, const AgeCodeMap *labels, uint32_t offset)
{
    if (!age_code_map_has(labels, offset, AGE_MARK_TARGET))
        return out;
    out = write_label(out, offset);
    *out++ = ':';
    *out++ = '\n';
    return out;
}

void age_put_code(const AgeScript *script, const AgeDisassemblerOptions *options, const AgeCodeMap *labels,
                  AgeBuffer *text)
{
    AGE_EACH_INSTRUCTION (instruction, script) {
        uint8_t *out = write_label_line(age_line_open(text), labels, instruction.offset);
        memset(out, ' ', INDENT);
        out = write_instruction(out + INDENT, script, instruction, options, labels, text);
        *out++ = '\n';
        age_line_close(text, out);
    }
    age_line_close(text, write_label_line(age_line_open(text), labels, script->code_length));
}

void age_format_instruction(const AgeScript *script, const AgeInstruction *instruction,
                            const AgeDisassemblerOptions *options, AgeBuffer *text)
{
    age_put_instruction(script, instruction, options, NULL, text);
}
