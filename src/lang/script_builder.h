/* Writing a script file, laid out as Eushully's compiler does it: instructions, one string for each use,
 * arrays, and the three tables. */
#pragma once

#include "base/array.h"
#include "formats/script_file.h"

typedef AGE_ARRAY(uint32_t) AgeWordList;

/* Start from all zeros, and set the signature before adding a string. Code addresses are the caller's
 * business: it may patch `code` and `arrays`, and replace `tables`, until it finishes. */
typedef struct AgeScriptBuilder {
    AgeScriptFamily family;
    char signature[AGE_SIGNATURE_LENGTH + 1];
    uint32_t local_counts[AGE_BANK_KINDS];
    AgeWordList code;
    AgeBuffer strings;
    AgeWordList arrays;
    AgeWordList tables[AGE_TABLE_KINDS];
    AgeWordList string_uses; /* the words of `code` that hold an offset into `strings` */
    AgeWordList array_uses;  /* and those that hold an offset into `arrays` */
} AgeScriptBuilder;

/* Pads a short signature with spaces. */
bool age_builder_set_signature(AgeScriptBuilder *builder, AgeBytes signature, AgeError *error);

/* The table that lists the uses of an opcode, or AGE_TABLE_KINDS if there is none. */
static inline AgeScriptTableKind age_table_of_opcode(AgeOp opcode)
{
    switch (opcode) {
    case AGE_OP_RESET_ADV_TEXT_LAYOUT:
        return AGE_TABLE_MESSAGES;
    case AGE_OP_CALL_SCRIPT:
        return AGE_TABLE_SCRIPT_CALLS;
    case AGE_OP_CALL:
        return AGE_TABLE_LOCAL_CALLS;
    default:
        return AGE_TABLE_KINDS;
    }
}

/* If `operand` is a local, raises its bank's count as the compiler would: to the cell's index plus 2. */
static inline void age_count_local(uint32_t counts[AGE_BANK_KINDS], AgeOperand operand)
{
    uint32_t bank = (operand.type & ~(uint32_t)AGE_OPERAND_GROWABLE) - AGE_OPERAND_LOCAL_INT;
    if (bank < AGE_BANK_KINDS)
        counts[bank] = AGE_MAX(counts[bank], AGE_MIN(operand.value, UINT32_MAX - 2) + 2);
}

/* Starts an instruction, and enters it in its table if it has one. Its operands must follow. */
static inline void age_builder_opcode(AgeScriptBuilder *builder, AgeOp opcode)
{
    AgeScriptTableKind table = age_table_of_opcode(opcode);
    if (table != AGE_TABLE_KINDS)
        age_array_push(&builder->tables[table], builder->code.count);
    age_array_push(&builder->code, opcode);
}

static inline void age_builder_operand(AgeScriptBuilder *builder, AgeOperand operand)
{
    age_array_reserve(&builder->code, builder->code.count + 2);
    builder->code.items[builder->code.count++] = operand.type;
    builder->code.items[builder->code.count++] = operand.value;
}

/* `text` is in the script's own encoding, without a terminator. */
void age_builder_string(AgeScriptBuilder *builder, AgeBytes text);

/* Starts an array operand; age_builder_array_value() adds to it. */
void age_builder_array(AgeScriptBuilder *builder);
void age_builder_array_value(AgeScriptBuilder *builder, uint32_t value);

/* Fails once the script has outgrown AGE_MAX_SCRIPT_SIZE. */
static inline bool age_builder_check_size(const AgeScriptBuilder *builder, AgeError *error)
{
    size_t words = builder->code.count + builder->arrays.count + builder->tables[AGE_TABLE_MESSAGES].count +
                   builder->tables[AGE_TABLE_SCRIPT_CALLS].count +
                   builder->tables[AGE_TABLE_LOCAL_CALLS].count;
    return age_script_header_size(builder->family) + 4 * words + builder->strings.size <=
               AGE_MAX_SCRIPT_SIZE ||
           age_fail(error, "the script grows past the limit of %d MB", AGE_MAX_SCRIPT_SIZE >> 20);
}

/* Appends the file's bytes. Fresh pages are costly, so a `file` that has no memory yet takes that of `code`,
 * of which only the count is then left. */
bool age_builder_finish(AgeScriptBuilder *builder, AgeBuffer *file, AgeError *error);
void age_builder_free(AgeScriptBuilder *builder);
