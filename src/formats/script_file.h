/* Script files (*.BIN) of the SYS3, SYS4 and SYS5 families. lang/script_builder.h builds them. */
#pragma once

#include "base/memory.h"
#include "formats/fields.h"
#include "model/script.h"

enum {
    AGE_MAX_SCRIPT_SIZE = 64 << 20, /* bytes; the largest retail scripts have a few million */
    AGE_SCRIPT_TABLE_HEADER_SIZE = 0x1c,
    AGE_SCRIPT_HEADER_FIELDS_SIZE =
        4 * AGE_BANK_KINDS + AGE_SCRIPT_TABLE_HEADER_SIZE, /* after the signature */
};

/* Checks the header and the tables. Instructions are checked when they run, or by age_script_check_code().
 * An error starts with `name`. */
AgeScript *age_script_read(const char *name, AgeBytes file, AgeError *error);

/* Reads a script as age_script_read() does, but takes the memory of `file` in place of copying it. */
AgeScript *age_script_take(const char *name, AgeBuffer *file, AgeError *error);

/* Appends the header and the words. */
void age_script_write(const AgeScript *script, AgeBuffer *file);

/* Fails, naming the place, unless the code is whole instructions whose strings and arrays lie in the file. */
bool age_script_check_code(const AgeScript *script, AgeError *error);

/* One step of age_script_check_code(), for the instruction at `offset`. `total_data` starts at 0. */
bool age_script_check_instruction(const AgeScript *script, uint32_t offset, size_t *total_data,
                                  AgeError *error);

/* False unless `signature` starts with SYS3, SYS4 or SYS5. */
bool age_signature_family(const char *signature, AgeScriptFamily *family);

/* The most locals that a header may ask for in a bank. */
static inline uint32_t age_local_limit(AgeBankKind bank)
{
    return bank <= AGE_BANK_FLOAT ? AGE_MAX_LOCAL_NUMBERS : AGE_MAX_LOCAL_STRINGS;
}

/* The bytes of one unit of text: 2 in SYS5, else 1. */
static inline size_t age_script_unit_size(AgeScriptFamily family)
{
    return family == AGE_FAMILY_SYS5 ? 2 : 1;
}

/* In bytes. */
static inline uint32_t age_script_header_size(AgeScriptFamily family)
{
    return AGE_SIGNATURE_LENGTH * age_script_unit_size(family) + AGE_SCRIPT_HEADER_FIELDS_SIZE;
}

/* The string at a word offset, without its terminator. Empty outside the body. */
AgeBytes age_script_string(const AgeScript *script, uint32_t offset);

/* Whether operand `index` is the address of an inline array. */
static inline bool age_operand_is_array(const AgeInstruction *instruction, int index)
{
    return instruction->opcode->accesses[index] == AGE_ACCESS_ARRAY_OFFSET &&
           instruction->operands[index].type == AGE_OPERAND_INT;
}

/* The values of the inline array at a word offset. NULL if it does not lie within the body. */
const uint32_t *age_script_array(const AgeScript *script, uint32_t offset, uint32_t *count);

/* Loops over the instructions of a script, stopping early at one that does not decode. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `instruction` is a declarator. */
#define AGE_EACH_INSTRUCTION(instruction, script)                                                       \
    for (AgeInstruction instruction = {0}; instruction.offset < (script)->code_length &&                \
                                           age_script_decode(script, instruction.offset, &instruction); \
         instruction.offset += age_opcode_length(instruction.opcode))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The highest cell that the script names in each global bank. An array may run on past that cell. */
void age_script_highest_globals(const AgeScript *script, uint32_t highest[AGE_BANK_KINDS]);
