/* The state of one .age assembly, shared by the files of this folder.
 *
 * The source is read once, in order. Every operand evaluates to an AgeValue on the spot, except that a label
 * stands as a reference until the scope that could define it closes. A macro's body is read again from its
 * text at each use.
 *
 * An expression over constants evaluates to a constant. One that reads a variable evaluates to a tree
 * (lang/lowering.h), and becomes instructions wherever a statement uses it. `if`, `while` and the other
 * structured statements push a block and jump to labels that have no name; `}` pops it and places them. */
#pragma once

#include "base/map.h"
#include "lang/assembler.h"
#include "lang/layout.h"
#include "lang/lowering.h"
#include "lang/mnemonics.h"
#include "lang/script_builder.h"
#include "lang/source/cursor.h"

enum {
    AGE_SOURCE_FORMAT = 2,
    AGE_MAX_NESTING = 64,
    AGE_MAX_MACRO_PARAMETERS = 32,
    AGE_MAX_SOURCE_FILES = 1024,
    AGE_MAX_INCLUDED_SIZE = 64 << 20, /* bytes; a file counts each time that it is named */
    AGE_MAX_EXPANSION = 16 << 20,     /* bytes of source that macros and repeats read again */
    AGE_MAX_LABEL_REFERENCES = 1 << 21,
    AGE_MAX_NODES = 1 << 20, /* in the trees that constants and macro arguments keep */
};

typedef enum AgeValueKind {
    AGE_VALUE_INT,
    AGE_VALUE_FLOAT,
    AGE_VALUE_STRING,
    AGE_VALUE_CELL, /* or any operand given by its type word */
    AGE_VALUE_LABEL,
    AGE_VALUE_ARRAY,
    AGE_VALUE_TREE, /* computed while the script runs */
} AgeValueKind;

typedef struct AgeValue {
    AgeValueKind kind;
    AgeOperand operand; /* of a number or cell; for a label, what is added to its offset */
    uint32_t start;     /* an index into `strings`, `elements`, `references` or the nodes, by kind */
    uint32_t length;    /* of a string, an inline array or a declared variable; 0 for a cell by number */
    uint32_t columns;   /* of an array with two dimensions, else 0 */
} AgeValue;

typedef enum AgeDefinitionKind {
    AGE_DEFINITION_CONSTANT,
    AGE_DEFINITION_VARIABLE,
    AGE_DEFINITION_LABEL, /* its value is its offset */
} AgeDefinitionKind;

/* Names are borrowed from the source text. */
typedef struct AgeDefinition {
    AgeBytes name;
    AgeDefinitionKind kind;
    AgeValue value;
} AgeDefinition;

/* The top level, one use of a macro, or one round of a repeat. */
typedef struct AgeScope {
    struct AgeScope *outer;
    AgeNameMap names;
    AGE_ARRAY(AgeDefinition) bindings;
    AgeWordList open_references;
} AgeScope;

typedef struct AgeLabelReference {
    AgeBytes name;
    AgeCursor place;
    uint32_t offset; /* once it is resolved */
    bool is_used;    /* an instruction or a table holds it */
} AgeLabelReference;

/* A word of the script to which a label's offset must be added. */
typedef struct AgeFixup {
    AgeWordList *words;
    uint32_t position;
    uint32_t reference;
} AgeFixup;

typedef struct AgeMacroParameter {
    AgeBytes name;
    bool has_default;
    AgeValue fallback;
} AgeMacroParameter;

typedef struct AgeMacro {
    AGE_ARRAY(AgeMacroParameter) parameters;
    AgeCursor body;
} AgeMacro;

typedef struct AgeSourceFile {
    char *path;
    char *real_path; /* NULL if the text did not come from a file, or nothing has been included yet */
    char *content;
    const char *text;        /* the content after any byte-order mark */
    bool computes_constants; /* after `.fold off` */
} AgeSourceFile;

typedef enum AgeBraceKind {
    AGE_BRACE_IF,
    AGE_BRACE_ELSE,
    AGE_BRACE_LOOP,
    AGE_BRACE_DO,
    AGE_BRACE_SWITCH,
    AGE_BRACE_CASE,
    AGE_BRACE_SUBROUTINE,
    AGE_BRACE_HOOK,
    AGE_BRACE_EXPECT,
} AgeBraceKind;

/* A block whose `}` is still to come. Its labels have no names. */
typedef struct AgeBrace {
    AgeBraceKind kind;
    AgeCursor opening;
    AgeValue top;       /* where a `do` starts, or a `for` tests */
    AgeValue next;      /* where `continue` goes, or a false `if` */
    AgeValue end;       /* after the whole statement */
    size_t first_case;  /* of a switch: an index into `cases` */
    size_t next_case;   /* of a switch: the one that the source should come to next */
    bool falls_through; /* a case goes on into the next */
} AgeBrace;

/* A `case` or `default`, found by looking ahead from its switch. */
typedef struct AgeSwitchCase {
    const char *start;
    AgeCursor after_keys;
    AgeValue label;
} AgeSwitchCase;

/* The cells that one local bank gives to temporaries. */
typedef struct AgeTemporaries {
    AgeWordList given; /* by number, from .temporaries; UINT32_MAX where it gave none */
    AgeWordList
        ranks;        /* by number, for the others: 1 for the first to be used, 2 for the next, 0 if unused */
    uint32_t count;   /* of ranks */
    AgeWordList uses; /* the words of the code to which the bank's first free cell must be added */
} AgeTemporaries;

typedef struct AgeHookReader AgeHookReader;

typedef struct AgeAssembly {
    const AgeAssemblerOptions *options;
    AgeError *error;
    AgeHookReader *hooks; /* NULL unless this is a file of hooks */

    AGE_ARRAY(AgeSourceFile) files;
    AgeCursor cursor;
    AgeCursor macro_use;     /* the outermost one in progress; `at` is NULL outside macros */
    AgeCursor statement;     /* where the present one starts, for the source map */
    bool computes_constants; /* operators on constants make trees too, as in the retail compiler */
    int nesting;
    int expression_nesting;
    int64_t reading_allowance; /* bytes */
    size_t included_size;

    AgeScope top_level;
    AgeScope *scope;
    AgeMnemonics mnemonics;
    AgeNameMap macro_names;
    AGE_ARRAY(AgeMacro) macros;
    uint32_t next_cell[AGE_OPERAND_LOCAL_STRING_REF + 1]; /* by operand type */

    AgeBuffer strings;
    AGE_ARRAY(AgeValue) elements;
    AGE_ARRAY(AgeLabelReference) references;
    AGE_ARRAY(AgeFixup) fixups;

    AgeTrees trees;
    AGE_ARRAY(AgeValue) leaves; /* what the `origin` of a node indexes */
    AgeTemporaries temporaries[AGE_BANK_KINDS];

    AGE_ARRAY(AgeBrace) braces;
    size_t outer_braces; /* how many of them the present file, macro or directive's block cannot close */
    AGE_ARRAY(AgeSwitchCase) cases;
    bool is_unreachable; /* the last instruction jumps away, and no label follows it */

    AgeScriptBuilder builder;
    bool has_encoded_text;
    bool has_local_counts;
    uint32_t local_counts[AGE_BANK_KINDS]; /* what .locals gave */
    bool has_table[AGE_TABLE_KINDS];
    AgeWordList tables[AGE_TABLE_KINDS]; /* what .table gave */
    AgeScriptLayout layout;
} AgeAssembly;

static inline AgeValue age_int_value(uint32_t number)
{
    return (AgeValue){AGE_VALUE_INT, {AGE_OPERAND_INT, number}};
}

/* assembly.c */

/* Appends the script to `file`. Set `options` and `error` first, and free the assembly either way.
 * The assembly may take the memory of `source`, and leave that empty. */
bool age_asm_run(AgeAssembly *as, const char *path, AgeBuffer *source, AgeBuffer *file);
void age_asm_free(AgeAssembly *as);

/* "path:line:column", as a heap string. */
char *age_asm_describe_place(const AgeAssembly *as, AgeCursor place);

/* These fail with the place in front: the cursor's, or the one given. */
bool age_asm_fail(AgeAssembly *as, const char *format, ...) AGE_PRINTF(2, 3);
bool age_asm_fail_at(AgeAssembly *as, AgeCursor place, const char *format, ...) AGE_PRINTF(3, 4);
bool age_asm_expect(AgeAssembly *as, char character);

/* Counts work against AGE_MAX_EXPANSION. */
bool age_asm_count_expansion(AgeAssembly *as, size_t bytes);

/* Assembles a file's text, unless that file has been read already, and comes back to the cursor. It may take
 * the memory of `text`, and leave that empty. */
bool age_asm_read_source(AgeAssembly *as, const char *path, AgeBuffer *text);

/* statements.c */

typedef enum AgeBlockEnd {
    AGE_BLOCK_FILE_END,
    AGE_BLOCK_END,
    AGE_BLOCK_ELSE,
} AgeBlockEnd;

/* Assembles lines up to the word that ends the block, and leaves the cursor after that word. */
bool age_asm_block(AgeAssembly *as, AgeBlockEnd *end);

bool age_asm_expect_line_end(AgeAssembly *as);

/* instructions.c */

/* Assembles lines for as long as they are plain: an instruction that has come up before, with numbers and
 * cells such as g[0x10] between single spaces and commas. Stops at the start of the next line. If that can
 * only be an instruction, gives it, and the word that names it. */
const AgeOpcode *age_asm_take_plain_lines(AgeAssembly *as, AgeBytes *name);

/* Reads and emits an instruction, from after its name. */
bool age_asm_instruction(AgeAssembly *as, AgeBytes name, const AgeOpcode *opcode);

/* Takes a number or a cell such as g[0x10], if a comma or the line's end follows at once. */
bool age_asm_take_plain_operand(AgeCursor *cursor, AgeValue *value);

/* emit.c */

/* Has the last word of `words` completed, if `value` is a label. */
void age_asm_fix_later(AgeAssembly *as, AgeWordList *words, AgeValue value);

/* Emits an instruction, after those that compute any of its operands that is a tree. */
bool age_asm_emit(AgeAssembly *as, AgeOp opcode, const AgeValue *operands);

/* Emits `trees.lowered`. */
bool age_asm_emit_lowered(AgeAssembly *as);

/* Gives cells to the temporaries that .temporaries did not place, above all other locals. */
void age_asm_place_temporaries(AgeAssembly *as);

/* trees.c */

AgeNodeId age_asm_node(AgeAssembly *as, AgeValue value);

/* The node for a value that an operator or an assignment takes. Fails for an inline array. */
bool age_asm_scalar_node(AgeAssembly *as, AgeValue value, AgeNodeId *node);

/* These replace their first value with a tree. */
bool age_asm_tree_operation(AgeAssembly *as, AgeOperator operation, AgeValue *left, AgeValue right);
bool age_asm_tree_prefix(AgeAssembly *as, char sign, AgeValue *value);
bool age_asm_tree_element(AgeAssembly *as, AgeValue *array, AgeValue row, AgeValue column);

/* An expression that jcc can test. */
bool age_asm_condition(AgeAssembly *as, AgeValue *value);

/* assignments.c */

typedef struct AgeAssignment {
    AgeNodeId target;
    AgeNodeId value;
    bool binds; /* `reference = &cell` */
} AgeAssignment;

/* Whether the statement at the cursor is a name, any subscripts, and `=`, `+=` or the like. */
bool age_asm_is_assignment(AgeCursor cursor);
bool age_asm_read_assignment(AgeAssembly *as, AgeAssignment *assignment);
bool age_asm_emit_assignment(AgeAssembly *as, AgeAssignment assignment);

/* control.c, switch.c and dialogue.c: a statement's function starts after its keyword. */

typedef bool AgeStatementReader(AgeAssembly *as);

/* The function for a keyword, or NULL. */
AgeStatementReader *age_asm_find_keyword(AgeBytes word);
AgeStatementReader age_asm_close_brace, age_asm_switch, age_asm_case, age_asm_fall_through, age_asm_say;

/* `name()` or `@SCRIPT()`, from its start. */
bool age_asm_call(AgeAssembly *as);

/* Takes a `{`, and pushes the block. */
bool age_asm_open_brace(AgeAssembly *as, AgeBrace brace);

/* The innermost open block, if the present file, macro or directive's block opened it and it is of this kind.
 */
AgeBrace *age_asm_brace_of_kind(AgeAssembly *as, AgeBraceKind kind);
bool age_asm_jump(AgeAssembly *as, AgeValue label);

/* hooks.c */

AgeStatementReader age_asm_hook, age_asm_expect_code;
bool age_asm_close_hook_block(AgeAssembly *as, const AgeBrace *brace);

/* Defines a variable of `.own`, whose first cell is still to be found. */
bool age_asm_define_own(AgeAssembly *as, AgeBytes name, AgeValue variable);

/* Reads a name that the decompiler makes up for a cell, such as "g_b222". */
bool age_asm_host_cell(AgeBytes name, AgeValue *value);

/* In a file of hooks, gives a meaning to `any` and to the names of the host's labels. */
bool age_asm_resolve_in_host(const AgeAssembly *as, AgeLabelReference *reference);

/* directives.c and blocks.c: each starts after the statement's first word. */

bool age_asm_directive(AgeAssembly *as, AgeBytes name);
bool age_asm_if(AgeAssembly *as);
bool age_asm_repeat(AgeAssembly *as);
bool age_asm_define_macro(AgeAssembly *as);
bool age_asm_use_macro(AgeAssembly *as, AgeBytes name, AgeMacro macro);

/* scope.c */

bool age_asm_define(AgeAssembly *as, AgeBytes name, AgeDefinitionKind kind, AgeValue value);

/* What a name stands for here. One that is not declared is taken for a label. */
bool age_asm_look_up(AgeAssembly *as, AgeBytes name, AgeValue *value);

/* A label without a name, and placing one at the next instruction. */
AgeValue age_asm_new_label(AgeAssembly *as);
void age_asm_place_label(AgeAssembly *as, AgeValue label);
bool age_asm_define_label(AgeAssembly *as, AgeBytes name);

/* Resolves the references to the scope's labels and hands the others outward. At the top level those fail. */
bool age_asm_close_scope(AgeAssembly *as, AgeScope *scope);
void age_scope_free(AgeScope *scope);

/* expression.c and terms.c */

/* Operators on constants are always worked out here. */
bool age_asm_expression(AgeAssembly *as, AgeValue *value);

/* An expression of a statement: after `.fold off`, the script computes its constants. */
bool age_asm_operand(AgeAssembly *as, AgeValue *value);

/* Part of another expression, and read in the same way. */
bool age_asm_subexpression(AgeAssembly *as, AgeValue *value);

/* The operator at the cursor, which is left there. */
AgeOperator age_asm_peek_operator(AgeCursor *cursor);
bool age_asm_integer(AgeAssembly *as, int64_t low, int64_t high, uint32_t *number);
bool age_asm_fail_on_value(AgeAssembly *as, AgeValue value, const char *wanted);
AgeValue age_float_value(float number);

/* An operand of an operator: a literal, a name, a call, or an expression in parentheses. */
bool age_asm_term(AgeAssembly *as, AgeValue *value);

/* A name that has just been taken, and that no subscript or argument follows. */
bool age_asm_name(AgeAssembly *as, AgeBytes name, AgeValue *value);

/* literals.c */

bool age_asm_number(AgeAssembly *as, AgeValue *value);
bool age_asm_string(AgeAssembly *as, AgeValue *value);
bool age_asm_resource(AgeAssembly *as, AgeValue *value);

/* Text in quotes with no escapes, such as a path. */
bool age_asm_plain_text(AgeAssembly *as, AgeBytes *text);
