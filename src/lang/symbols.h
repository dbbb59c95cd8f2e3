/* Names for cells and places: what the assembler learns from a source, for the disassembler, the debugger and
 * seeds. All zeros is empty, for both types. */
#pragma once

#include "base/array.h"
#include "model/script.h"

typedef struct AgeSymbol {
    char *name;
    AgeOperandType type; /* of a variable's cells; AGE_OPERAND_INT for a label */
    uint32_t index;      /* the first cell, or the label's word offset */
    uint32_t length;     /* 1 unless it is an array */
    uint32_t columns;    /* of an array with two dimensions, else 0 */
    bool is_open;        /* an array declared with no length; `length` covers only its first element or row */
} AgeSymbol;

/* Sorted by type, then index. */
typedef AGE_ARRAY(AgeSymbol) AgeSymbols;

/* Reads a symbol file, which is an .age source, and keeps its globals. */
bool age_symbols_read(const char *path, AgeSymbols *symbols, AgeError *error);

/* Adds a copy. Sort them afterwards. */
void age_symbols_add(AgeSymbols *symbols, const AgeSymbol *symbol);
void age_symbols_sort(AgeSymbols *symbols);
int age_symbols_compare(const void *left, const void *right); /* for qsort() */
void age_symbols_free(AgeSymbols *symbols);

/* These take NULL for no symbols, and give NULL if none fits. */
const AgeSymbol *age_symbols_find(const AgeSymbols *symbols, const char *name);
const AgeSymbol *age_symbols_at(const AgeSymbols *symbols, uint32_t type, uint32_t index);

/* Reads a cell as the disassembler writes it: "chapter", "items[3]" or "g[0xa57]". */
bool age_symbols_parse_cell(const AgeSymbols *symbols, const char *text, AgeOperand *cell);

/* "int", "float", ... "string-ref", as declarations spell them. */
const char *age_bank_type_name(AgeBankKind bank);

/* "g", "gf", ... "lsp" for the twelve types of cell, from AGE_OPERAND_GLOBAL_INT on. */
typedef struct AgeBankPrefix {
    char text[4];
    uint32_t size;
} AgeBankPrefix;

extern const AgeBankPrefix age_bank_prefixes[2 * AGE_BANK_KINDS];

/* NULL for a type that is no cell's. */
static inline const char *age_bank_prefix(uint32_t type)
{
    uint32_t index = type - AGE_OPERAND_GLOBAL_INT;
    return index < AGE_COUNT_OF(age_bank_prefixes) ? age_bank_prefixes[index].text : NULL;
}

/* Reads the longest prefix that `text` starts with, and returns its size. 0 if there is none. */
static inline size_t age_read_bank_prefix(const char *text, AgeOperandType *type)
{
    if (text[0] != 'g' && text[0] != 'l')
        return 0;
    AgeBankKind bank = text[1] == 'f' ? AGE_BANK_FLOAT : text[1] == 's' ? AGE_BANK_STRING : AGE_BANK_INT;
    size_t size = bank == AGE_BANK_INT ? 1 : 2;
    bool is_reference = text[size] == 'p';
    *type = (text[0] == 'g' ? AGE_OPERAND_GLOBAL_INT : AGE_OPERAND_LOCAL_INT) + bank +
            (is_reference ? AGE_BANK_INT_REF : 0);
    return size + is_reference;
}

/* Whether a word, which is part of a text that ends with a NUL, is a prefix. */
bool age_bank_of_prefix(AgeBytes word, AgeOperandType *type);

typedef struct AgeSourceLine {
    uint32_t offset; /* of an instruction */
    uint32_t file;   /* an index into `files` */
    uint32_t line;   /* from 1; for an instruction that a macro made, the line that used the macro */
} AgeSourceLine;

typedef struct AgeSourceMap {
    AgeStringList files;            /* paths; the first is the main source */
    AGE_ARRAY(AgeSourceLine) lines; /* one for each instruction, by rising offset */
    AgeSymbols symbols;             /* the variables and labels of the top level */
} AgeSourceMap;

/* NULL if no instruction starts at `offset`. */
const AgeSourceLine *age_source_map_line(const AgeSourceMap *map, uint32_t offset);
void age_source_map_free(AgeSourceMap *map);
