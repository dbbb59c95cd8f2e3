/* Writing the community listing. */
#include "formats/script_file.h"
#include "formats/script_text.h"
#include "lang/code_map.h"
#include "lang/listing.h"
#include "lang/number_text.h"

typedef struct ListingWriter {
    const AgeScript *script;
    AgeScriptEncoding encoding;
    AgeBuffer *text;
    uint32_t header_size;
    AgeCodeMap map;
} ListingWriter;

/* age-asm knows only these opcodes' addresses, and writes the others as numbers. */
static bool has_labels(AgeOp opcode)
{
    switch (opcode) {
    case AGE_OP_COROUTINE_SAVE_YIELD_HANDLERS:
    case AGE_OP_JMP:
    case AGE_OP_CALL:
    case AGE_OP_REGISTER_HOTSPOT_CALLBACKS:
    case AGE_OP_JCC:
    case AGE_OP_REGISTER_MOUSE_CALLBACK:
    case AGE_OP_APPEND_RELATIVE_TIMED_CALLBACKS:
    case AGE_OP_REGISTER_JOY_CALLBACK:
        return true;
    default:
        return false;
    }
}

static void mark_labels(ListingWriter *writer)
{
    AGE_EACH (site, &writer->map.sites) {
        AgeInstruction instruction = age_site_instruction(writer->script, *site);
        for (int i = 0; has_labels(instruction.opcode->number) && i < instruction.opcode->operand_count; i++)
            if (instruction.opcode->accesses[i] == AGE_ACCESS_CODE_OFFSET)
                age_code_map_mark(&writer->map, &instruction, i);
    }
}

static uint8_t *write_label(uint8_t *out, const ListingWriter *writer, uint32_t offset)
{
    static const AgePaddedWord prefix = AGE_PADDED_WORD("label_");
    return age_write_hex(age_write_word(out, &prefix), writer->header_size + 4 * offset, 8);
}

static inline uint8_t *write_label_line(uint8_t *out, const ListingWriter *writer, uint32_t offset)
{
    if (!age_code_map_has(&writer->map, offset, AGE_MARK_TARGET))
        return out;
    *out++ = '\n';
    out = write_label(out, writer, offset);
    *out++ = '\n';
    return out;
}

static bool put_string(const ListingWriter *writer, uint32_t offset)
{
    AgeBuffer *text = writer->text;
    age_buffer_put_u8(text, '"');
    size_t start = text->size;
    bool is_exact =
        age_script_decode_text(writer->encoding, age_script_string(writer->script, offset), text) &&
        !strpbrk(age_buffer_text(text) + start, "\"\r\n");
    age_buffer_put_u8(text, '"');
    return is_exact;
}

static void put_words(AgeBuffer *text, const uint32_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            age_buffer_put_u8(text, ' ');
        age_put_hex(text, words[i], 1);
    }
}

/* A string, an array, or an operand whose type has no name. */
static bool put_other_operand(const ListingWriter *writer, AgeOperand operand)
{
    if (operand.type == AGE_OPERAND_STRING)
        return put_string(writer, operand.value);
    if (operand.type != AGE_OPERAND_INT) {
        age_buffer_printf(writer->text, "(0x%X %x)", operand.type, operand.value);
        return true;
    }
    uint32_t count = 0;
    const uint32_t *values = age_script_array(writer->script, operand.value, &count);
    age_buffer_put_u8(writer->text, '[');
    put_words(writer->text, values, count);
    age_buffer_put_u8(writer->text, ']');
    return true;
}

/* Gives NULL for a string that a listing cannot spell. */
static uint8_t *write_operand(uint8_t *out, const ListingWriter *writer, const AgeInstruction *instruction,
                              int index)
{
    AgeOperand operand = instruction->operands[index];
    if (operand.type < AGE_LISTING_TYPES && age_listing_types[operand.type].size > 0) {
        *out++ = '(';
        out = age_write_word(out, &age_listing_types[operand.type]);
        *out++ = ' ';
        out = age_write_hex(out, operand.value, 1);
        *out++ = ')';
        return out;
    }
    if (operand.type != AGE_OPERAND_INT || age_operand_is_array(instruction, index)) {
        age_line_close(writer->text, out);
        return put_other_operand(writer, operand) ? age_line_open(writer->text) : NULL;
    }
    if (age_code_map_has(&writer->map, age_value_offset(instruction, index), AGE_MARK_ADDRESS))
        return write_label(out, writer, operand.value);
    return age_write_hex(out, operand.value, 1);
}

static uint8_t *write_mnemonic(uint8_t *out, AgeOp opcode)
{
    static const AgePaddedWord mnemonics[AGE_OPCODE_LIMIT] = {
#define AGE_OPCODE(number, constant, name, accesses, operand_names, area, games, mnemonic, aliases) \
    [number] = AGE_PADDED_WORD(mnemonic),
#include "model/opcodes.def"
#undef AGE_OPCODE
    };
    if (mnemonics[opcode].size > 0)
        return age_write_word(out, &mnemonics[opcode]);
    *out++ = 'i';
    return age_write_hex(out, opcode, 3);
}

static bool put_instructions(const ListingWriter *writer, AgeError *error)
{
    AgeBuffer *text = writer->text;
    AGE_EACH_INSTRUCTION (instruction, writer->script) {
        uint8_t *out = write_label_line(age_line_open(text), writer, instruction.offset);
        out = write_mnemonic(out, instruction.opcode->number);
        for (int i = 0, count = instruction.opcode->operand_count; i < count; i++) {
            *out++ = ' ';
            out = write_operand(out, writer, &instruction, i);
            if (!out)
                return age_fail(
                    error,
                    "%s at 0x%04x: a listing cannot spell this string exactly; use --syntax age, or "
                    "the script's own --encoding",
                    writer->script->name, instruction.offset);
        }
        *out++ = '\n';
        age_line_close(text, out);
    }
    age_line_close(text, write_label_line(age_line_open(text), writer, writer->script->code_length));
    return true;
}

static void put_header(const AgeScript *script, AgeBuffer *text)
{
    age_buffer_printf(text, "==Binary Information - do not edit==\nsignature = %-8s\nlocal_vars = { ",
                      script->signature);
    put_words(text, script->local_counts, AGE_BANK_KINDS);
    age_buffer_put_text(text, " }\n====\n\n");
}

bool age_listing_write(const AgeScript *script, const AgeCodePage *codepage, AgeBuffer *text, AgeError *error)
{
    ListingWriter writer = {script, {script->family, codepage}, text, age_script_header_size(script->family)};
    bool written = age_code_map_check(&writer.map, script, error);
    if (written) {
        put_header(script, text);
        mark_labels(&writer);
        written = put_instructions(&writer, error);
    }
    age_code_map_free(&writer.map);
    return written;
}
