/* The statements `hook` and `expect`, and assembling a file of them. */
#include "lang/hooks.h"

#include "lang/source/assembly.h"

struct AgeHookReader {
    const AgeHookContext *context;
    AgeHookFile *file;
    uint32_t shared_start;   /* of the code since the last hook */
    bool computed_constants; /* what `.fold` said before the present `expect` */
};

static AgeHook *present_hook(const AgeAssembly *as)
{
    return age_array_last(&as->hooks->file->hooks);
}

static bool fail_outside_hooks_file(AgeAssembly *as)
{
    return age_asm_fail_at(as, as->statement,
                           "this belongs in a patch's file SCRIPT" AGE_HOOKS_SUFFIX
                           ", which is not assembled alone; `agevm check GAME --patch` tries it");
}

/* Parts two blocks, and returns the offset after the parting. */
static uint32_t put_separator(AgeAssembly *as)
{
    age_builder_opcode(&as->builder, AGE_OP_RET);
    as->is_unreachable = false;
    return as->builder.code.count;
}

/* A subroutine, or routines in an included file, start with a jump past them. */
static bool has_stray_code(const AgeAssembly *as, const uint32_t *code)
{
    uint32_t start = as->hooks->shared_start;
    return start < as->builder.code.count && code[start] != AGE_OP_JMP;
}

/* Reads a name that the disassembler gives to a place, such as "L_0b67". */
static bool read_host_name(AgeBytes name, const char *prefix, uint32_t *offset)
{
    enum {
        MAX_DIGITS = 7
    };
    size_t start = strlen(prefix);
    bool is_name = age_bytes_start_with(name, prefix) && name.size > start && name.size <= start + MAX_DIGITS;
    *offset = 0;
    for (size_t i = start; is_name && i < name.size; i++) {
        int digit = age_digit_value((char)name.data[i]);
        is_name = digit < 16;
        *offset = *offset * 16 + digit;
    }
    return is_name;
}

bool age_asm_host_cell(AgeBytes name, AgeValue *value)
{
    const uint8_t *mark = name.size > 0 ? memchr(name.data, '_', name.size) : NULL;
    size_t length = mark ? (size_t)(mark - name.data) : 0;
    AgeOperandType type;
    uint32_t index;
    if (!mark || !age_bank_of_prefix((AgeBytes){name.data, length}, &type) ||
        !read_host_name((AgeBytes){mark, name.size - length}, "_", &index))
        return false;
    *value = (AgeValue){AGE_VALUE_CELL, {type, index}};
    return true;
}

bool age_asm_resolve_in_host(const AgeAssembly *as, AgeLabelReference *reference)
{
    uint32_t offset;
    if (as->hooks && age_word_is(reference->name, "any"))
        reference->offset = AGE_ANY_OPERAND;
    else if (as->hooks && (read_host_name(reference->name, "L_", &offset) ||
                           read_host_name(reference->name, "sub_", &offset)))
        reference->offset = AGE_HOST_ADDRESS + offset;
    else
        return false;
    return true;
}

static bool read_time(AgeAssembly *as, AgeHook *hook)
{
    if (age_cursor_take_keyword(&as->cursor, "before"))
        hook->time = AGE_HOOK_BEFORE;
    else if (age_cursor_take_keyword(&as->cursor, "after"))
        hook->time = AGE_HOOK_AFTER;
    else if (age_cursor_take_keyword(&as->cursor, "instead") && age_cursor_take_keyword(&as->cursor, "of"))
        hook->time = AGE_HOOK_INSTEAD;
    else
        return age_asm_fail(as, "expected 'before', 'after' or 'instead of'");
    return true;
}

static bool read_target(AgeAssembly *as, AgeHook *hook)
{
    age_cursor_peek(&as->cursor);
    AgeCursor start = as->cursor;
    AgeBytes word = age_cursor_take_word(&as->cursor, "");
    bool names_subroutine = read_host_name(word, "sub_", &hook->offset);
    hook->is_named = names_subroutine || read_host_name(word, "L_", &hook->offset);
    if (age_word_is(word, "script"))
        hook->target = AGE_HOOK_SCRIPT;
    else if (names_subroutine || age_word_is(word, "subroutine"))
        hook->target = AGE_HOOK_SUBROUTINE;
    else if (hook->is_named || age_word_is(word, "code"))
        hook->target = AGE_HOOK_CODE;
    else
        return age_asm_fail_at(
            as, start, "expected 'script', 'subroutine', 'code', or a name such as sub_0b67 or L_0b67");
    return true;
}

bool age_asm_hook(AgeAssembly *as)
{
    if (!as->hooks)
        return fail_outside_hooks_file(as);
    if (as->braces.count > 0)
        return age_asm_fail_at(as, as->statement, "a hook cannot stand inside a block; is a '}' missing?");
    if (has_stray_code(as, as->builder.code.items))
        return age_asm_fail_at(as, as->statement,
                               "the code above is in no hook or subroutine, so it would never run");
    if (as->hooks->file->hooks.count == AGE_MAX_HOOKS)
        return age_asm_fail(as, "a file may have up to %d hooks", AGE_MAX_HOOKS);
    AgeHook hook = {0};
    if (!read_time(as, &hook) || !read_target(as, &hook))
        return false;
    uint32_t start = put_separator(as);
    hook.expected = hook.body = (AgeCodeSpan){start, start};
    hook.place = age_asm_describe_place(as, as->statement);
    age_array_push(&as->hooks->file->hooks, hook);
    return age_asm_open_brace(as, (AgeBrace){AGE_BRACE_HOOK});
}

bool age_asm_expect_code(AgeAssembly *as)
{
    if (!age_asm_brace_of_kind(as, AGE_BRACE_HOOK) ||
        present_hook(as)->expected.start != as->builder.code.count)
        return age_asm_fail_at(as, as->statement, "'expect' must be the first statement of a hook");
    AgeHook *hook = present_hook(as);
    if (age_is_digit(age_cursor_peek(&as->cursor))) {
        if (!age_asm_integer(as, 1, INT32_MAX, &hook->occurrence))
            return false;
        if (!age_cursor_take_keyword(&as->cursor, "of"))
            return age_asm_fail(as, "expected 'of' and how often the script has this code: expect 2 of 3 {");
        if (!age_asm_integer(as, hook->occurrence, INT32_MAX, &hook->occurrences))
            return false;
    }
    bool *computes_constants = &as->files.items[as->cursor.file].computes_constants;
    as->hooks->computed_constants = *computes_constants;
    *computes_constants = !as->hooks->context->folds_constants;
    return age_asm_open_brace(as, (AgeBrace){AGE_BRACE_EXPECT});
}

bool age_asm_close_hook_block(AgeAssembly *as, const AgeBrace *brace)
{
    AgeHook *hook = present_hook(as);
    if (brace->kind == AGE_BRACE_HOOK) {
        hook->body.end = as->builder.code.count;
        as->hooks->shared_start = put_separator(as);
        return hook->target == AGE_HOOK_SCRIPT || hook->expected.end > hook->expected.start ||
               age_asm_fail_at(as, brace->opening,
                               "start this hook with `expect { }`, and the game's code between those braces");
    }
    as->files.items[as->cursor.file].computes_constants = as->hooks->computed_constants;
    hook->expected.end = as->builder.code.count;
    hook->body.start = put_separator(as);
    uint32_t length = hook->expected.end - hook->expected.start;
    return (length > 0 && length <= AGE_MAX_EXPECTED_WORDS) ||
           age_asm_fail_at(as, brace->opening, "'expect' takes from one statement to %d words of code",
                           AGE_MAX_EXPECTED_WORDS);
}

bool age_asm_define_own(AgeAssembly *as, AgeBytes name, AgeValue variable)
{
    if (!as->hooks)
        return fail_outside_hooks_file(as);
    const AgeHookContext *context = as->hooks->context;
    AgeBankKind bank = variable.operand.type - AGE_OPERAND_GLOBAL_INT;
    if (bank != AGE_BANK_INT && bank != AGE_BANK_STRING)
        return age_asm_fail(as, "a patch's own global is an int or a string");
    if (variable.length == 0)
        return age_asm_fail(as, "give this array a length");
    if (!age_asm_define(as, name, AGE_DEFINITION_VARIABLE, variable))
        return false;
    char *text = age_strndup((const char *)name.data, name.size);
    uint32_t *first = &age_array_last(&as->scope->bindings)->value.operand.value;
    bool ok = context->place_global(context->context, text, bank, variable.length, first, as->error) ||
              age_asm_fail(as, "%s", as->error->message);
    free(text);
    return ok;
}

/* For each word: 0 if it is shared, else an odd number for expected code and an even one for a body. */
static uint32_t *number_blocks(const AgeHookFile *file)
{
    uint32_t *blocks = age_alloc(file->map.count, sizeof *blocks);
    uint32_t number = 0;
    AGE_EACH (hook, &file->hooks) {
        number += 2;
        for (uint32_t word = hook->expected.start; word <= hook->body.end; word++)
            blocks[word] = number - (word < hook->body.start);
    }
    return blocks;
}

/* Each body is copied by itself, and expected code not at all, so no label may lead into another one. */
static bool check_label(AgeAssembly *as, const AgeFixup *fixup, const uint32_t *blocks)
{
    const AgeLabelReference *reference = &as->references.items[fixup->reference];
    if (fixup->words != &as->builder.code)
        return age_asm_fail_at(as, reference->place, "in a hook, an array cannot hold a label");
    uint32_t target = as->hooks->file->code->words[fixup->position];
    bool is_expected = blocks[fixup->position] % 2;
    if (target == AGE_ANY_OPERAND)
        return is_expected || age_asm_fail_at(as, reference->place, "'any' has a meaning only in 'expect'");
    if (target >= AGE_HOST_ADDRESS && target == reference->offset)
        return true;
    bool is_near = age_code_map_has(&as->hooks->file->map, target, AGE_MARK_INSTRUCTION) &&
                   (blocks[target] == blocks[fixup->position] || (blocks[target] == 0 && !is_expected));
    return is_near ||
           age_asm_fail_at(as, reference->place, "this leads into another block; share code in a subroutine");
}

static bool finish_file(AgeAssembly *as, const char *path, AgeBytes script)
{
    AgeHookFile *file = as->hooks->file;
    if (file->hooks.count == 0)
        return age_fail(as->error, "%s: there is no hook in this file", path);
    if (as->has_local_counts || (as->options->family && as->builder.family != as->options->family))
        return age_fail(as->error, "%s: hooks follow their script's header; remove .locals and .signature",
                        path);
    file->code = age_script_read(path, script, as->error);
    if (!file->code)
        return false;
    if (has_stray_code(as, file->code->words))
        return age_fail(as->error, "%s: the code after the last hook would never run", path);
    if (!age_script_check_code(file->code, as->error))
        return false;
    if (file->code->code_length != as->builder.code.count)
        return age_fail(as->error, "%s: an operand points into the code, where no string or array is", path);
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++)
        file->first_temporaries[bank] = as->builder.local_counts[bank] - 1 - as->temporaries[bank].count;

    file->map = age_code_map_new(file->code);
    uint32_t *blocks = number_blocks(file);
    bool ok = true;
    AGE_EACH (fixup, &as->fixups) {
        ok = ok && check_label(as, fixup, blocks);
        if (ok)
            file->map.marks[fixup->position] |= AGE_MARK_ADDRESS;
    }
    free(blocks);
    return ok;
}

bool age_assemble_hooks(const char *path, AgeBytes source, const AgeAssemblerOptions *options,
                        const AgeHookContext *context, AgeHookFile *file, AgeError *error)
{
    AgeHookReader reader = {context, file};
    AgeAssembly as = {options, error, .hooks = &reader};
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++)
        as.builder.local_counts[bank] = context->local_counts[bank];
    AgeBuffer script = {0};
    AgeBuffer text = {0};
    age_buffer_put(&text, source.data, source.size);
    bool ok = age_asm_run(&as, path, &text, &script) && finish_file(&as, path, age_buffer_bytes(&script));
    age_buffer_free(&text);
    age_buffer_free(&script);
    age_asm_free(&as);
    return ok;
}

void age_hook_file_free(AgeHookFile *file)
{
    if (file->code)
        age_script_free(file->code);
    age_code_map_free(&file->map);
    AGE_EACH (hook, &file->hooks)
        free(hook->place);
    age_array_free(&file->hooks);
    *file = (AgeHookFile){0};
}
