/* Turning a script into source text: .age, or a community listing. */
#pragma once

#include "lang/code_map.h"
#include "lang/symbols.h"
#include "model/codepage.h"

typedef struct AgeDisassemblerOptions {
    const AgeCodePage *codepage; /* the only field that is required */

    /* The name that @NAME would resolve to `id`, or NULL. */
    const char *(*resource_name)(void *context, int32_t id);
    void *context;

    const AgeSymbols *symbols;
    const char *symbols_path; /* what the source should include to get `symbols` */
    bool as_listing;          /* age_disassemble() writes a community listing, which has no names */
} AgeDisassemblerOptions;

/* Appends the source to `text`. */
bool age_disassemble(const AgeScript *script, const AgeDisassemblerOptions *options, AgeBuffer *text,
                     AgeError *error);

/* Appends one instruction, with no indent or line end. Control characters come out escaped. A code address
 * is a label of `symbols`, or a word offset. */
void age_format_instruction(const AgeScript *script, const AgeInstruction *instruction,
                            const AgeDisassemblerOptions *options, AgeBuffer *text);

/* Appends the name of a cell of any of the twelve banks: "g[0xa57]", "chapter" or "items[3]". */
void age_format_cell(AgeOperand cell, const AgeSymbols *symbols, AgeBuffer *text);

/* Whether an opcode takes a resource id as operand `index`, counted from 0. */
bool age_operand_is_resource(const AgeOpcode *opcode, int index);

/* The parts of a source, which the decompiler shares. */

/* The script's name, its signature, and the include of the symbols. */
void age_put_source_opening(const AgeScript *script, const AgeDisassemblerOptions *options, AgeBuffer *text);

/* The directives .locals and .table. */
void age_put_local_counts(const AgeScript *script, AgeBuffer *text);
void age_put_tables(const AgeScript *script, const AgeCodeMap *map, AgeBuffer *text);

/* Appends a cell as a part of `symbol`, or by its number if that is NULL. */
void age_put_cell(AgeOperand cell, const AgeSymbol *symbol, AgeBuffer *text);

/* Appends @NAME, unless the resource has no name that the assembler could read back. */
bool age_put_resource(AgeBuffer *text, const AgeDisassemblerOptions *options, uint32_t id);

void age_put_operand(const AgeScript *script, const AgeInstruction *instruction, int index,
                     const AgeDisassemblerOptions *options, const AgeCodeMap *labels, AgeBuffer *text);

/* Appends one instruction, with labels for the code addresses that `labels` has marked. */
void age_put_instruction(const AgeScript *script, const AgeInstruction *instruction,
                         const AgeDisassemblerOptions *options, const AgeCodeMap *labels, AgeBuffer *text);

/* Appends a line for each instruction, and for each label of `labels`. */
void age_put_code(const AgeScript *script, const AgeDisassemblerOptions *options, const AgeCodeMap *labels,
                  AgeBuffer *text);

/* The name that the disassembler gives an offset. */
void age_put_label(AgeBuffer *text, uint32_t offset);

/* That name, or a subroutine's if `map` has marked the offset as one. */
void age_put_marked_label(AgeBuffer *text, const AgeCodeMap *map, uint32_t offset);
