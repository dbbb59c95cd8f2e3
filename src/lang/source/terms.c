/* What operators work on: names, cells, calls and inline arrays. */
#include "lang/source/assembly.h"

static bool parse_any_word(AgeAssembly *as, uint32_t *word)
{
    return age_asm_integer(as, INT32_MIN, INT32_MAX, word);
}

static bool parse_element(AgeAssembly *as)
{
    size_t count = as->elements.count;
    AgeValue element;
    if (!age_asm_expression(as, &element))
        return false;
    if (element.kind != AGE_VALUE_INT && element.kind != AGE_VALUE_FLOAT && element.kind != AGE_VALUE_LABEL)
        return age_asm_fail_on_value(as, element, "a constant number or a label");
    as->elements.count = count; /* drops any array that length() measured */
    age_array_push(&as->elements, element);
    return true;
}

static bool parse_array(AgeAssembly *as, AgeValue *array)
{
    *array = (AgeValue){AGE_VALUE_ARRAY, .start = as->elements.count};
    age_cursor_skip_blank_lines(&as->cursor);
    while (!age_cursor_take(&as->cursor, ']')) {
        if (!parse_element(as))
            return false;
        array->length++;
        age_cursor_skip_blank_lines(&as->cursor);
        if (!age_cursor_take_comma(&as->cursor))
            return age_asm_expect(as, ']');
    }
    return true;
}

static bool call_index(AgeAssembly *as, AgeValue *value)
{
    if (value->kind != AGE_VALUE_CELL)
        return age_asm_fail_on_value(as, *value, "a variable");
    *value = age_int_value(value->operand.value);
    return true;
}

static bool call_length(AgeAssembly *as, AgeValue *value)
{
    if (value->kind != AGE_VALUE_CELL && value->kind != AGE_VALUE_STRING && value->kind != AGE_VALUE_ARRAY)
        return age_asm_fail_on_value(as, *value, "an array or a string");
    *value = age_int_value(value->length);
    return true;
}

static bool call_float(AgeAssembly *as, AgeValue *value)
{
    if (value->kind == AGE_VALUE_INT)
        *value = age_float_value((float)(int32_t)value->operand.value);
    return value->kind == AGE_VALUE_FLOAT || age_asm_fail_on_value(as, *value, "a constant number");
}

static bool call_operand(AgeAssembly *as, AgeValue *value)
{
    if (value->kind != AGE_VALUE_INT)
        return age_asm_fail_on_value(as, *value, "a type word");
    *value = (AgeValue){AGE_VALUE_CELL, {value->operand.value}};
    return age_asm_expect(as, ',') && parse_any_word(as, &value->operand.value);
}

static bool parse_call(AgeAssembly *as, AgeBytes name, AgeValue *value)
{
    /* Each turns its first argument into its result. */
    static const struct {
        const char *name;
        bool (*call)(AgeAssembly *as, AgeValue *value);
    } functions[] = {
        {"index", call_index}, {"length", call_length}, {"float", call_float}, {"operand", call_operand}};
    for (size_t i = 0; i < AGE_COUNT_OF(functions); i++)
        if (age_word_is(name, functions[i].name))
            return age_asm_expression(as, value) && functions[i].call(as, value) && age_asm_expect(as, ')');
    return age_asm_fail(as, "there is no function '%.*s'", AGE_WORD(name));
}

/* Narrows an array to the part that starts at a constant index: an element, or a row. */
static bool narrow(AgeAssembly *as, AgeValue *array, uint32_t index)
{
    uint32_t step = AGE_MAX(array->columns, 1);
    bool is_unbounded = array->kind == AGE_VALUE_CELL && array->length == 0;
    if (!is_unbounded && index >= array->length / step)
        return age_asm_fail(as, "index %d is outside an array of %u", (int32_t)index, array->length / step);
    if (array->kind == AGE_VALUE_ARRAY) {
        *array = as->elements.items[array->start + index];
    } else {
        array->operand.value += index * step;
        array->length = array->columns ? array->columns : is_unbounded ? 0 : array->length - index;
        array->columns = 0;
    }
    return true;
}

/* Past its own cell, an index on a single reference counts from the cell that the reference is bound to,
 * which is only known while the script runs. */
static bool is_place_known(AgeValue array, AgeValue index)
{
    bool is_one_reference =
        array.kind == AGE_VALUE_CELL && age_is_reference_type(array.operand.type) && array.length == 1;
    return index.kind == AGE_VALUE_INT && !(is_one_reference && index.operand.value != 0);
}

/* The cursor is after the '['. */
static bool parse_subscript(AgeAssembly *as, AgeValue *array, bool is_bank)
{
    if (array->kind == AGE_VALUE_TREE)
        return age_asm_fail(as, "this is not an array; declare one of two dimensions as name[rows][columns]");
    if (array->kind != AGE_VALUE_CELL && array->kind != AGE_VALUE_ARRAY)
        return age_asm_fail_on_value(as, *array, "an array");
    AgeValue row;
    if (!(is_bank ? age_asm_expression(as, &row) : age_asm_subexpression(as, &row)))
        return false;
    if (row.kind != AGE_VALUE_INT && array->kind == AGE_VALUE_ARRAY)
        return age_asm_fail_on_value(as, row, "a constant index");
    if (array->columns == 0)
        return (is_place_known(*array, row) ? narrow(as, array, row.operand.value)
                                            : age_asm_tree_element(as, array, row, row)) &&
               age_asm_expect(as, ']');

    AgeValue column = age_int_value(0);
    if (!age_asm_expect(as, ']'))
        return false;
    bool has_column = age_cursor_take(&as->cursor, '[');
    if (has_column && !(age_asm_subexpression(as, &column) && age_asm_expect(as, ']')))
        return false;
    AgeValue checked = *array; /* an index that is constant must be in range, even if the other is not */
    if (!narrow(as, &checked, row.kind == AGE_VALUE_INT ? row.operand.value : 0) ||
        (has_column && column.kind == AGE_VALUE_INT && !narrow(as, &checked, column.operand.value)))
        return false;
    if (row.kind != AGE_VALUE_INT || column.kind != AGE_VALUE_INT)
        return age_asm_tree_element(as, array, row, column);
    *array = checked;
    return true;
}

bool age_asm_name(AgeAssembly *as, AgeBytes name, AgeValue *value)
{
    *value = age_int_value(UINT32_MAX);
    return age_word_is(name, "none") || age_asm_look_up(as, name, value);
}

static bool parse_name(AgeAssembly *as, AgeValue *value)
{
    AgeBytes name = age_cursor_take_word(&as->cursor, "");
    if (name.size == 0)
        return age_asm_fail(as, "expected a value");
    if (age_cursor_take(&as->cursor, '[')) {
        AgeOperandType type = 0;
        bool is_bank = age_bank_of_prefix(name, &type);
        *value = (AgeValue){AGE_VALUE_CELL, {type, 0}};
        bool parsed = (is_bank || age_asm_look_up(as, name, value)) && parse_subscript(as, value, is_bank);
        while (parsed && age_cursor_take(&as->cursor, '['))
            parsed = parse_subscript(as, value, false);
        return parsed;
    }
    if (age_cursor_take(&as->cursor, '('))
        return parse_call(as, name, value);
    return age_asm_name(as, name, value);
}

static bool parse_group(AgeAssembly *as, AgeValue *value)
{
    if (!age_asm_subexpression(as, value))
        return false;
    if (value->kind == AGE_VALUE_TREE) {
        AgeNode copy = *age_node(&as->trees, value->start); /* a constant may name the original */
        copy.is_grouped = true;
        value->start = as->trees.nodes.count;
        age_array_push(&as->trees.nodes, copy);
    }
    return age_asm_expect(as, ')');
}

bool age_asm_term(AgeAssembly *as, AgeValue *value)
{
    char first = age_cursor_peek(&as->cursor);
    if (age_is_digit(first))
        return age_asm_number(as, value);
    if (first == '"')
        return age_asm_string(as, value);
    if (age_cursor_take(&as->cursor, '@'))
        return age_asm_resource(as, value);
    if (age_cursor_take(&as->cursor, '['))
        return parse_array(as, value);
    if (age_cursor_take(&as->cursor, '('))
        return parse_group(as, value);
    return parse_name(as, value);
}
