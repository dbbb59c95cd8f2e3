/* The directives that take one line. */
#include "base/file.h"
#include "lang/source/assembly.h"

const char *age_table_name(AgeScriptTableKind kind)
{
    static const char *const names[AGE_TABLE_KINDS] = {"messages", "script-calls", "local-calls"};
    return names[kind];
}

static bool define_constant(AgeAssembly *as)
{
    AgeBytes name = age_cursor_take_head(&as->cursor);
    AgeValue value;
    return age_asm_expect(as, '=') && age_asm_expression(as, &value) &&
           age_asm_define(as, name, AGE_DEFINITION_CONSTANT, value);
}

/* Reads "[10]", "[10][3]", "[]" or "[][3]", after the first '['. With no length, an array has no known end.
 */
static bool read_dimensions(AgeAssembly *as, AgeValue *array)
{
    array->length = 0;
    if (age_cursor_peek(&as->cursor) != ']' &&
        !age_asm_integer(as, 1, AGE_MAX_GLOBAL_NUMBERS, &array->length))
        return false;
    if (!age_asm_expect(as, ']'))
        return false;
    if (!age_cursor_take(&as->cursor, '['))
        return true;
    if (!age_asm_integer(as, 1, AGE_MAX_GLOBAL_NUMBERS / AGE_MAX(array->length, 1), &array->columns))
        return false;
    array->length *= array->columns;
    return age_asm_expect(as, ']');
}

/* The first cell from `first` on where `length` cells are free of what .temporaries gave. */
static uint32_t skip_temporaries(const AgeAssembly *as, AgeOperand first, uint32_t length)
{
    if (first.type < AGE_OPERAND_LOCAL_INT)
        return first.value;
    bool overlaps = false;
    uint32_t after = 0;
    AGE_EACH (cell, &as->temporaries[first.type - AGE_OPERAND_LOCAL_INT].given) {
        overlaps |= *cell != UINT32_MAX && *cell - first.value < length;
        after = AGE_MAX(after, *cell + 1);
    }
    return overlaps ? after : first.value;
}

static bool declare_variable(AgeAssembly *as, AgeOperandType type)
{
    AgeBytes name = age_cursor_take_head(&as->cursor);
    AgeValue variable = {AGE_VALUE_CELL, {type, as->next_cell[type]}, .length = 1};
    if (age_cursor_take(&as->cursor, '[')) {
        AgeOperandType bank;
        if (age_bank_of_prefix(name, &bank))
            return age_asm_fail(as, "an array cannot be named '%.*s', as a bank is", AGE_WORD(name));
        if (!read_dimensions(as, &variable))
            return false;
    }
    if (age_cursor_take_keyword(&as->cursor, "at")) {
        if (!age_asm_integer(as, 0, AGE_MAX_GLOBAL_NUMBERS, &variable.operand.value))
            return false;
    } else if (variable.length == 0) {
        return age_asm_fail(as, "give this array a length, or say where it starts with 'at'");
    } else if (as->hooks && type >= AGE_OPERAND_LOCAL_INT) {
        variable.operand.value = as->builder.local_counts[type - AGE_OPERAND_LOCAL_INT] - 1;
    } else if (as->hooks && as->cursor.file == 0) {
        return age_asm_fail(as, "say which of the game's globals this is with 'at', or declare it with .own");
    } else {
        variable.operand.value = skip_temporaries(as, variable.operand, variable.length);
    }

    as->next_cell[type] = variable.operand.value + AGE_MAX(variable.length, 1);
    if (as->next_cell[type] > AGE_MAX_GLOBAL_NUMBERS)
        return age_asm_fail(as, "a bank has at most %d cells", AGE_MAX_GLOBAL_NUMBERS);
    age_count_local(as->builder.local_counts, (AgeOperand){type, as->next_cell[type] - 1});
    return age_asm_define(as, name, AGE_DEFINITION_VARIABLE, variable);
}

static bool read_bank(AgeAssembly *as, AgeBankKind *bank)
{
    for (*bank = 0; *bank < AGE_BANK_KINDS; (*bank)++)
        if (age_cursor_take_keyword(&as->cursor, age_bank_type_name(*bank)))
            return true;
    return age_asm_fail(as, "expected a type: int, float, string, int-ref, float-ref or string-ref");
}

static bool declare_variables(AgeAssembly *as, AgeOperandType first_type)
{
    AgeBankKind bank;
    if (!read_bank(as, &bank))
        return false;
    do {
        if (!declare_variable(as, first_type + bank))
            return false;
    } while (age_cursor_take_comma(&as->cursor));
    return true;
}

static bool add_temporary(AgeAssembly *as, AgeBankKind bank, AgeValue cell)
{
    AgeWordList *given = &as->temporaries[bank].given;
    bool is_none = cell.kind == AGE_VALUE_INT && cell.operand.value == UINT32_MAX;
    if (!is_none &&
        (cell.kind != AGE_VALUE_CELL || cell.operand.type != AGE_OPERAND_LOCAL_INT + (uint32_t)bank ||
         cell.operand.value >= age_local_limit(bank)))
        return age_asm_fail(as, "expected a local %s, or none", age_bank_type_name(bank));
    if (given->count == AGE_MAX_TREE_SIZE)
        return age_asm_fail(as, "a bank may have up to %d temporaries", AGE_MAX_TREE_SIZE);
    AGE_EACH (other, given)
        if (!is_none && *other == cell.operand.value)
            return age_asm_fail(as, "two temporaries cannot share a cell");
    age_array_push(given, cell.operand.value);
    age_count_local(as->builder.local_counts, cell.operand);
    return true;
}

static bool give_temporaries(AgeAssembly *as)
{
    AgeBankKind bank;
    if (!read_bank(as, &bank))
        return false;
    as->temporaries[bank].given.count = 0;
    do {
        AgeValue cell;
        if (!age_asm_expression(as, &cell) || !add_temporary(as, bank, cell))
            return false;
    } while (age_cursor_take_comma(&as->cursor));
    return true;
}

static bool set_folding(AgeAssembly *as)
{
    bool is_off = age_cursor_take_keyword(&as->cursor, "off");
    as->files.items[as->cursor.file].computes_constants = is_off;
    return is_off || age_cursor_take_keyword(&as->cursor, "on") || age_asm_fail(as, "expected on or off");
}

static bool declare_globals(AgeAssembly *as)
{
    return declare_variables(as, AGE_OPERAND_GLOBAL_INT);
}

static bool declare_locals(AgeAssembly *as)
{
    return declare_variables(as, AGE_OPERAND_LOCAL_INT);
}

static bool declare_own_globals(AgeAssembly *as)
{
    AgeBankKind bank;
    if (!read_bank(as, &bank))
        return false;
    do {
        AgeBytes name = age_cursor_take_head(&as->cursor);
        AgeValue variable = {AGE_VALUE_CELL, {AGE_OPERAND_GLOBAL_INT + bank}, .length = 1};
        if ((age_cursor_take(&as->cursor, '[') && !read_dimensions(as, &variable)) ||
            !age_asm_define_own(as, name, variable))
            return false;
    } while (age_cursor_take_comma(&as->cursor));
    return true;
}

static char *included_path(const char *includer, AgeBytes name)
{
    int folder_length = age_bytes_start_with(name, "/") ? 0 : (int)(age_path_name(includer) - includer);
    return age_format("%.*s%.*s", folder_length, includer, (int)name.size, (const char *)name.data);
}

static bool include_file(AgeAssembly *as)
{
    AgeBytes name;
    if (!age_asm_plain_text(as, &name))
        return false;
    if (as->options->forbid_includes)
        return age_asm_fail(as, "this source cannot include files");
    if (as->files.count == AGE_MAX_SOURCE_FILES)
        return age_asm_fail(as, "a script may include up to %d files", AGE_MAX_SOURCE_FILES - 1);

    char *path = included_path(as->files.items[as->cursor.file].path, name);
    AgeBuffer text = {0};
    const AgeAssemblerOptions *options = as->options;
    bool included = options->read_include
                        ? options->read_include(options->include_context, path, &text, as->error)
                    : age_is_file(path) ? age_file_read(path, &text, as->error)
                                        : age_fail(as->error, "there is no file %s to include", path);
    as->included_size += text.size;
    if (included && as->included_size > AGE_MAX_INCLUDED_SIZE)
        included =
            age_fail(as->error, "the included files come to more than %d MB", AGE_MAX_INCLUDED_SIZE >> 20);
    included = included ? age_asm_read_source(as, path, &text) : age_asm_fail(as, "%s", as->error->message);
    age_buffer_free(&text);
    free(path);
    return included;
}

static bool change_signature(AgeAssembly *as, AgeBytes signature)
{
    size_t old_unit = age_script_unit_size(as->builder.family);
    if (!age_builder_set_signature(&as->builder, signature, as->error))
        return age_asm_fail(as, "%s", as->error->message);
    if (as->has_encoded_text && age_script_unit_size(as->builder.family) != old_unit)
        return age_asm_fail(as, "this changes how text is encoded, so it must come before the first string");
    return true;
}

static bool set_signature(AgeAssembly *as)
{
    AgeBytes signature;
    return age_asm_plain_text(as, &signature) && change_signature(as, signature);
}

static bool set_revision(AgeAssembly *as)
{
    uint32_t revision;
    if (!age_asm_integer(as, 0, 999, &revision))
        return false;
    char signature[AGE_SIGNATURE_LENGTH + 1];
    snprintf(signature, sizeof signature, "SYS4%03u", revision % 1000);
    return change_signature(as, age_bytes_of_text(signature));
}

static bool set_local_counts(AgeAssembly *as)
{
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++) {
        if (bank > 0 && !age_cursor_take_comma(&as->cursor))
            return age_asm_fail(as, ".locals takes six counts; .local declares variables");
        if (!age_asm_integer(as, 0, age_local_limit(bank), &as->local_counts[bank]))
            return false;
    }
    as->has_local_counts = true;
    return true;
}

static bool give_table(AgeAssembly *as)
{
    int kind = 0;
    while (kind < AGE_TABLE_KINDS && !age_cursor_take_keyword(&as->cursor, age_table_name(kind)))
        kind++;
    if (kind == AGE_TABLE_KINDS)
        return age_asm_fail(as, "expected a table: messages, script-calls or local-calls");
    as->has_table[kind] = true;
    if (age_cursor_at_line_end(&as->cursor))
        return true;
    do {
        AgeValue entry;
        if (!age_asm_expression(as, &entry))
            return false;
        if (entry.kind != AGE_VALUE_LABEL && entry.kind != AGE_VALUE_INT)
            return age_asm_fail_on_value(as, entry, "a label");
        age_array_push(&as->tables[kind], entry.operand.value);
        age_asm_fix_later(as, &as->tables[kind], entry);
    } while (age_cursor_take_comma(&as->cursor));
    return true;
}

static bool add_layout_bytes(AgeAssembly *as)
{
    AgeBytes digits;
    if (!age_asm_plain_text(as, &digits))
        return false;
    for (size_t i = 0; i < digits.size; i += 2) {
        int high = age_digit_value((char)digits.data[i]);
        int low = age_digit_value((char)digits.data[i + 1]); /* at worst the closing quote */
        if (high > 15 || low > 15)
            return age_asm_fail(as, "expected pairs of hexadecimal digits");
        age_buffer_put_u8(&as->layout.data, high << 4 | low);
    }
    return true;
}

static bool add_to_layout(AgeAssembly *as)
{
    if (age_cursor_peek(&as->cursor) == '"')
        return add_layout_bytes(as);
    do {
        uint32_t offset;
        if (!age_asm_integer(as, 0, INT32_MAX, &offset))
            return false;
        age_array_push(&as->layout.offsets, offset);
    } while (age_cursor_take_comma(&as->cursor));
    return true;
}

static bool check_format(AgeAssembly *as)
{
    uint32_t format;
    if (!age_asm_integer(as, 1, INT32_MAX, &format))
        return false;
    return format <= AGE_SOURCE_FORMAT ||
           age_asm_fail(as, "this source needs format %u, and this agevm reads up to %d; update agevm",
                        format, AGE_SOURCE_FORMAT);
}

bool age_asm_directive(AgeAssembly *as, AgeBytes name)
{
    static const struct {
        const char *name;
        bool (*assemble)(AgeAssembly *as);
    } directives[] = {
        {".const", define_constant},      {".global", declare_globals},  {".local", declare_locals},
        {".include", include_file},       {".if", age_asm_if},           {".repeat", age_asm_repeat},
        {".macro", age_asm_define_macro}, {".signature", set_signature}, {".revision", set_revision},
        {".locals", set_local_counts},    {".table", give_table},        {".format", check_format},
        {".fold", set_folding},           {".layout", add_to_layout},    {".temporaries", give_temporaries},
        {".own", declare_own_globals},
    };
    for (size_t i = 0; i < AGE_COUNT_OF(directives); i++)
        if (age_word_is(name, directives[i].name))
            return directives[i].assemble(as);
    as->cursor.at = (const char *)name.data;
    return age_asm_fail(as, "there is no directive %.*s", AGE_WORD(name));
}
