/* Lines: their labels, and which kind of statement each holds. */
#include "lang/assembler.h"
#include "lang/source/assembly.h"

static bool is_call(AgeCursor after_name)
{
    return age_cursor_take(&after_name, '(') && age_cursor_take(&after_name, ')');
}

/* A statement that is neither a directive nor the use of a macro. */
static bool assemble_code(AgeAssembly *as, AgeBytes head, bool is_assignment)
{
    if (is_assignment) {
        AgeAssignment assignment;
        as->cursor = as->statement;
        return age_asm_read_assignment(as, &assignment) && age_asm_emit_assignment(as, assignment);
    }
    if (head.size == 0 ? *as->cursor.at == '@' : is_call(as->cursor)) {
        as->cursor = as->statement;
        return age_asm_call(as);
    }
    if (head.size == 0)
        return age_cursor_take(&as->cursor, '}')
                   ? age_asm_close_brace(as)
                   : age_asm_fail(as,
                                  "expected an instruction, a label or a directive; comments start with ';'");

    AgeStatementReader *read = age_asm_find_keyword(head);
    if (read)
        return read(as);
    const AgeOpcode *opcode = age_find_mnemonic(&as->mnemonics, head);
    if (opcode)
        return age_asm_instruction(as, head, opcode);
    return age_asm_fail_at(as, as->statement,
                           "'%.*s' is no instruction or macro; `agevm opcodes` lists the instructions",
                           AGE_WORD(head));
}

/* `opcode` is given if the statement is known to be that instruction. */
static bool assemble_statement(AgeAssembly *as, AgeBytes head, const AgeOpcode *opcode)
{
    if (head.size == 0 && age_cursor_at_line_end(&as->cursor))
        return true;
    as->statement = as->cursor;
    as->statement.at = (const char *)head.data;
    if (head.size > 0 && as->braces.count > 0 && age_asm_brace_of_kind(as, AGE_BRACE_SWITCH))
        return age_asm_case(as);
    if (head.size > 0 && head.data[0] == '.')
        return age_asm_directive(as, head) && age_asm_expect_line_end(as);

    /* A macro goes before a keyword, so that a source may have its own `if` or `say`. */
    bool is_assignment = !opcode && head.size > 0 && !age_is_name_character(age_cursor_peek(&as->cursor)) &&
                         age_asm_is_assignment(as->statement);
    uint32_t macro;
    if (!opcode && !is_assignment && age_name_map_get(&as->macro_names, head, &macro))
        return age_asm_use_macro(as, head, as->macros.items[macro]);

    /* Only a directive or a macro's argument can keep a value beyond its statement. */
    size_t strings = as->strings.size;
    size_t elements = as->elements.count;
    size_t nodes = as->trees.nodes.count;
    size_t leaves = as->leaves.count;
    bool assembled = opcode ? age_asm_instruction(as, head, opcode) : assemble_code(as, head, is_assignment);
    as->strings.size = strings;
    as->elements.count = elements;
    as->trees.nodes.count = nodes;
    as->leaves.count = leaves;
    return assembled;
}

bool age_asm_expect_line_end(AgeAssembly *as)
{
    return age_cursor_at_line_end(&as->cursor) || age_asm_fail(as, "expected the end of the line");
}

/* Moves to the next statement, which is on the same line only after a '{' or if it is a '}'. */
static bool finish_statement(AgeAssembly *as)
{
    bool has_opened = as->braces.count > 0 && age_array_last(&as->braces)->opening.at + 1 == as->cursor.at;
    if (age_cursor_at_line_end(&as->cursor)) {
        age_cursor_next_line(&as->cursor);
        return true;
    }
    return has_opened || *as->cursor.at == '}' || age_asm_expect_line_end(as);
}

/* Defines the labels that start a line, and takes the word after them. */
static bool take_head(AgeAssembly *as, AgeBytes *head)
{
    for (;;) {
        *head = age_cursor_take_head(&as->cursor);
        if (head->size == 0 || !age_cursor_take(&as->cursor, ':'))
            return true;
        if (!age_asm_define_label(as, *head))
            return false;
    }
}

static bool assemble_lines(AgeAssembly *as, AgeBlockEnd *end)
{
    *end = AGE_BLOCK_FILE_END;
    while (*as->cursor.at != '\0') {
        AgeBytes head;
        const AgeOpcode *opcode = age_asm_take_plain_lines(as, &head);
        const char *start = as->cursor.at;
        if (opcode)
            as->cursor.at = (const char *)head.data + head.size;
        else if (!take_head(as, &head))
            return false;
        if (!opcode && (age_word_is(head, ".end") || age_word_is(head, ".else"))) {
            *end = age_word_is(head, ".end") ? AGE_BLOCK_END : AGE_BLOCK_ELSE;
            return age_asm_count_expansion(as, as->cursor.at - start) && age_asm_expect_line_end(as);
        }
        if (!assemble_statement(as, head, opcode) || !finish_statement(as) ||
            !age_asm_count_expansion(as, as->cursor.at - start))
            return false;
    }
    return true;
}

bool age_asm_block(AgeAssembly *as, AgeBlockEnd *end)
{
    if (as->nesting > AGE_MAX_NESTING)
        return age_asm_fail(as, "includes, macros and blocks are nested more than %d deep", AGE_MAX_NESTING);
    size_t outer_braces = as->outer_braces;
    as->outer_braces = as->braces.count;
    as->nesting++;
    bool assembled = assemble_lines(as, end);
    as->nesting--;
    if (assembled && as->braces.count > as->outer_braces)
        assembled = age_asm_fail_at(as, age_array_last(&as->braces)->opening, "this '{' has no '}'");
    as->outer_braces = outer_braces;
    return assembled;
}
