/* Which words of a script's code are code addresses: what must become a label, or move when code moves. */
#pragma once

#include "base/array.h"
#include "model/script.h"

typedef enum AgeCodeMark {
    AGE_MARK_INSTRUCTION = 1, /* an instruction starts at this word, or the code ends */
    AGE_MARK_ADDRESS = 2,     /* this word holds the offset of such a word */
    AGE_MARK_TARGET = 4,      /* some address names this word */
    AGE_MARK_TABLE_ENTRY = 8, /* so does a table that a source must spell out */
    AGE_MARK_SUBROUTINE = 16, /* the decompiler names this word as a subroutine */
} AgeCodeMark;

typedef struct AgeCodeMap {
    uint8_t *marks; /* for each word of the code, and one more */
    uint32_t count;
    /* The offsets of the instructions that take an address, compare two variables or pick a label. */
    AGE_ARRAY(uint32_t) sites;
    /* The offsets of the instructions that move a constant, which could be an address, into a variable. */
    AGE_ARRAY(uint32_t) constant_moves;
    /* The script jumps through a variable, so there may be addresses that no mark shows. */
    bool has_computed_jump;
    /* The table is not the one that the assembler would make: its opcode's instructions, in order. */
    bool has_unusual_table[AGE_TABLE_KINDS];
    /* The header's counts of locals are not the ones that the assembler would work out. */
    bool has_unusual_local_counts;
} AgeCodeMap;

/* Marks only the instructions. The script must have passed age_script_check_code(). */
AgeCodeMap age_code_map_new(const AgeScript *script);

/* Does the work of age_script_check_code() and of age_code_map_new() in one pass. Free the map either way. */
bool age_code_map_check(AgeCodeMap *map, const AgeScript *script, AgeError *error);
void age_code_map_free(AgeCodeMap *map);

/* Marks an operand as an address, if it is an integer that names an instruction. Returns whether it is. */
bool age_code_map_mark(AgeCodeMap *map, const AgeInstruction *instruction, int index);

/* Marks all address operands, and each constant moved into a variable that serves as one. */
void age_code_map_mark_all(AgeCodeMap *map, const AgeScript *script);

/* Marks the entries of the unusual tables. */
void age_code_map_mark_tables(AgeCodeMap *map, const AgeScript *script);

static inline bool age_code_map_has(const AgeCodeMap *map, uint32_t offset, AgeCodeMark mark)
{
    return offset < map->count && (map->marks[offset] & mark);
}

/* The instruction at one of a map's `sites` or `constant_moves`. */
static inline AgeInstruction age_site_instruction(const AgeScript *script, uint32_t offset)
{
    return (AgeInstruction){&age_opcode_table[script->words[offset]], offset,
                            (const AgeOperand *)&script->words[offset + 1]};
}

/* Whether an opcode's addresses are places to go on from, rather than subroutines to call. */
static inline bool age_opcode_jumps(AgeOp opcode)
{
    return opcode == AGE_OP_JMP || opcode == AGE_OP_JCC || opcode == AGE_OP_ADD_VALUE_SWITCH_CASE ||
           opcode == AGE_OP_VALUE_SWITCH_JUMP;
}

/* Whether an instruction never runs on into the next one. */
static inline bool age_opcode_leaves(AgeOp opcode)
{
    return opcode == AGE_OP_JMP || opcode == AGE_OP_RET || opcode == AGE_OP_EXIT || opcode == AGE_OP_QUIT ||
           opcode == AGE_OP_RELOAD_ROOT || opcode == AGE_OP_VALUE_SWITCH_JUMP ||
           opcode == AGE_OP_COROUTINE_RESUME;
}

/* The offset of an operand's value word. */
static inline uint32_t age_value_offset(const AgeInstruction *instruction, int index)
{
    return instruction->offset + 2 + 2 * (uint32_t)index;
}
