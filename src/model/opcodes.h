/* The opcode table. Its content is opcodes.def. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    AGE_OPCODE_LIMIT = 0x400, /* every opcode is below this */
    AGE_MAX_OPERANDS = 12,
};

/* The games whose use of opcodes is known, a letter each: see docs/compatibility.md. */
#define AGE_GAME_LETTERS "ZHVKASLY"

typedef enum AgeOp {
#define AGE_OPCODE(number, constant, ...) AGE_OP_##constant = (number),
#include "model/opcodes.def"
#undef AGE_OPCODE
} AgeOp;

/* How an opcode uses an operand. The operand's own type is an AgeOperandType, and the VM converts. */
typedef enum AgeAccess {
    AGE_ACCESS_READ_INT = 'r',
    AGE_ACCESS_WRITE_INT = 'w',
    AGE_ACCESS_MODIFY_INT = 'm',
    AGE_ACCESS_READ_FLOAT = 'f',
    AGE_ACCESS_WRITE_FLOAT = 'F',
    AGE_ACCESS_READ_STRING = 's',
    AGE_ACCESS_WRITE_STRING = 'S',
    AGE_ACCESS_MODIFY_STRING = 'M',
    AGE_ACCESS_ADDRESS = 'a',
    AGE_ACCESS_BIND = 'p',
    AGE_ACCESS_CODE_OFFSET = 'l',
    AGE_ACCESS_ARRAY_OFFSET = 'd',
    AGE_ACCESS_UNUSED = 'x',
} AgeAccess;

typedef enum AgeOpcodeArea {
    AGE_AREA_VM,
    AGE_AREA_RUNTIME,
    AGE_AREA_GRAPHICS,
    AGE_AREA_3D,
    AGE_AREA_TEXT,
    AGE_AREA_INPUT,
    AGE_AREA_AUDIO,
    AGE_AREA_SAVES,
    AGE_AREA_UNKNOWN, /* only the operand count is known */
} AgeOpcodeArea;

typedef struct AgeOpcode {
    AgeOp number;
    int operand_count;
    AgeOpcodeArea area;
    const char *name;
    const char *accesses;      /* one AgeAccess for each operand */
    const char *operand_names; /* separated by spaces */
    const char *games;
    const char *mnemonic; /* in the community listing; "" if that has none */
    const char *aliases;  /* separated by spaces */
} AgeOpcode;

/* Indexed by number. An unused number has a NULL name. */
extern const AgeOpcode age_opcode_table[AGE_OPCODE_LIMIT];

/* NULL if no opcode has this number. */
static inline const AgeOpcode *age_opcode(uint32_t number)
{
    return number < AGE_OPCODE_LIMIT && age_opcode_table[number].name ? &age_opcode_table[number] : NULL;
}

/* The instruction's length in words. */
static inline uint32_t age_opcode_length(const AgeOpcode *opcode)
{
    return 1 + 2 * (uint32_t)opcode->operand_count;
}

/* The name that describes the opcode under the `slots` graphics model. */
const char *age_opcode_slots_name(const AgeOpcode *opcode);

/* Finds an opcode by its name, mnemonic or alias, with a linear search. NULL if there is none. */
const AgeOpcode *age_opcode_named(const char *name);
