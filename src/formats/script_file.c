#include "formats/script_file.h"

#include <stdlib.h>

#include "formats/file_kind.h"
#include "formats/script_text.h"

bool age_signature_family(const char *signature, AgeScriptFamily *family)
{
    if (strncmp(signature, "SYS", 3) != 0 || signature[3] < '3' || signature[3] > '5')
        return false;
    *family = (AgeScriptFamily)(signature[3] - '0');
    return true;
}

static bool read_local_counts(AgeReader *header, AgeScript *script, AgeError *error)
{
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++) {
        script->local_counts[bank] = age_read_u32(header);
        if (script->local_counts[bank] > age_local_limit(bank))
            return age_fail(error, "the header asks for %u locals of one kind, and the limit is %u",
                            script->local_counts[bank], age_local_limit(bank));
    }
    return true;
}

static bool read_tables(AgeReader *header, AgeScript *script, AgeError *error)
{
    age_read_u32(header); /* the size of this part of the header, which is fixed */
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++) {
        AgeScriptTable *table = &script->tables[kind];
        table->count = age_read_u32(header);
        table->offset = age_read_u32(header);
        if ((uint64_t)table->offset + table->count > script->word_count)
            return age_fail(error, "the script is truncated: it ends at word 0x%x, before its table at 0x%x",
                            script->word_count, table->offset);
    }
    return true;
}

/* With `owner` given, the words stay in its memory, which the script takes. */
static AgeScript *read_script(const char *name, AgeBytes file, AgeBuffer *owner, AgeError *error)
{
    AgeSignature signature = age_signature_of(file);
    AgeScriptFamily family;
    if (!age_signature_family(signature.text, &family) || signature.is_wide != (family == AGE_FAMILY_SYS5)) {
        age_fail_wrong_kind(error, file, "a script (those have the signature SYS3, SYS4 or SYS5)");
        return NULL;
    }
    size_t header_size = age_script_header_size(family);
    if (file.size < header_size || file.size > AGE_MAX_SCRIPT_SIZE) {
        age_fail(error, "the script is %s: it has %zu bytes",
                 file.size < header_size ? "truncated within its header" : "too large", file.size);
        return NULL;
    }

    AgeBytes body = {file.data + header_size, file.size - header_size};
    AgeScript *script = age_script_new(name, (AgeBytes){body.data, owner ? 0 : body.size});
    script->word_count = (uint32_t)(body.size / sizeof *script->words);
    script->family = family;
    memcpy(script->signature, signature.text, sizeof signature.text);
    script->revision = (int)strtol(signature.text + strlen("SYS4"), NULL, 10);
    AgeReader header = {file, header_size - AGE_SCRIPT_HEADER_FIELDS_SIZE};
    if (!read_local_counts(&header, script, error) || !read_tables(&header, script, error)) {
        age_script_free(script);
        return NULL;
    }
    if (owner) {
        free(script->words);
        script->words = memmove(owner->data, body.data, body.size);
        *owner = (AgeBuffer){0};
    }
    age_script_find_code_end(script);
    return script;
}

AgeScript *age_script_read(const char *name, AgeBytes file, AgeError *error)
{
    AgeScript *script = read_script(name, file, NULL, error);
    if (!script)
        age_fail_in(error, "%s", name);
    return script;
}

AgeScript *age_script_take(const char *name, AgeBuffer *file, AgeError *error)
{
    AgeScript *script = read_script(name, age_buffer_bytes(file), file, error);
    if (!script)
        age_fail_in(error, "%s", name);
    return script;
}

void age_script_write(const AgeScript *script, AgeBuffer *file)
{
    for (size_t i = 0; i < AGE_SIGNATURE_LENGTH; i++) {
        age_buffer_put_u8(file, script->signature[i]);
        if (script->family == AGE_FAMILY_SYS5)
            age_buffer_put_u8(file, 0);
    }
    age_buffer_put(file, script->local_counts, sizeof script->local_counts);
    age_buffer_put_u32(file, AGE_SCRIPT_TABLE_HEADER_SIZE);
    for (int kind = 0; kind < AGE_TABLE_KINDS; kind++) {
        age_buffer_put_u32(file, script->tables[kind].count);
        age_buffer_put_u32(file, script->tables[kind].offset);
    }
    age_buffer_put(file, script->words, script->word_count * sizeof *script->words);
}

static bool check_data_operands(const AgeScript *script, const AgeInstruction *instruction, AgeError *error)
{
    for (int i = 0; i < instruction->opcode->operand_count; i++) {
        AgeOperand operand = instruction->operands[i];
        uint32_t count;
        if (operand.type == AGE_OPERAND_STRING && operand.value >= script->word_count)
            return age_fail(error, "the string at 0x%x lies outside the file", operand.value);
        if (age_operand_is_array(instruction, i) && !age_script_array(script, operand.value, &count))
            return age_fail(error, "the array at 0x%x does not fit in the file", operand.value);
    }
    return true;
}

/* Operands may share data, so a small file could stand for a listing of any size. */
static size_t data_size(const AgeScript *script, const AgeInstruction *instruction)
{
    size_t size = 0;
    for (int i = 0; i < instruction->opcode->operand_count; i++) {
        AgeOperand operand = instruction->operands[i];
        if (operand.type == AGE_OPERAND_STRING)
            size += age_script_string(script, operand.value).size;
        else if (age_operand_is_array(instruction, i))
            size += sizeof(uint32_t) * script->words[operand.value];
    }
    return size;
}

static bool check_instruction(const AgeScript *script, uint32_t offset, size_t *total_data, AgeError *error)
{
    AgeInstruction instruction;
    if (!age_opcode(script->words[offset]))
        return age_fail(error, "unknown opcode 0x%x", script->words[offset]);
    if (!age_script_decode(script, offset, &instruction))
        return age_fail(error, "the script is truncated within an instruction");
    if (!check_data_operands(script, &instruction, error))
        return false;
    *total_data += data_size(script, &instruction);
    return *total_data <= AGE_MAX_SCRIPT_SIZE ||
           age_fail(error, "the strings and arrays come to more than %d MB", AGE_MAX_SCRIPT_SIZE >> 20);
}

bool age_script_check_instruction(const AgeScript *script, uint32_t offset, size_t *total_data,
                                  AgeError *error)
{
    return check_instruction(script, offset, total_data, error) ||
           age_fail_in(error, "%s at 0x%04x", script->name, offset);
}

bool age_script_check_code(const AgeScript *script, AgeError *error)
{
    size_t total_data = 0;
    for (uint32_t at = 0; at < script->code_length; at += age_opcode_length(age_opcode(script->words[at])))
        if (!age_script_check_instruction(script, at, &total_data, error))
            return false;
    return true;
}

AgeBytes age_script_string(const AgeScript *script, uint32_t offset)
{
    if (!age_script_text(script, offset))
        return age_bytes_of_text("");
    AgeBytes rest = {(const uint8_t *)age_script_text(script, offset),
                     sizeof(uint32_t) * (script->word_count - offset)};
    return (AgeBytes){rest.data, age_script_text_length(script->family, rest)};
}

const uint32_t *age_script_array(const AgeScript *script, uint32_t offset, uint32_t *count)
{
    if (offset >= script->word_count || script->words[offset] >= script->word_count - offset)
        return NULL;
    *count = script->words[offset];
    return &script->words[offset + 1];
}

void age_script_highest_globals(const AgeScript *script, uint32_t highest[AGE_BANK_KINDS])
{
    memset(highest, 0, AGE_BANK_KINDS * sizeof *highest);
    AGE_EACH_INSTRUCTION (instruction, script) {
        for (int i = 0; i < instruction.opcode->operand_count; i++) {
            uint32_t bank = instruction.operands[i].type - AGE_OPERAND_GLOBAL_INT;
            if (bank < AGE_BANK_KINDS)
                highest[bank] = AGE_MAX(highest[bank], instruction.operands[i].value);
        }
    }
}
