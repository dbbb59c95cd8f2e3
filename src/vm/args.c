#include "vm/args.h"

#include <inttypes.h>
#include <stdio.h>

#include "vm/cells.h"

int32_t age_truncate(double value)
{
    return value > INT32_MIN && value < -(double)INT32_MIN ? (int32_t)value : INT32_MIN;
}

int32_t age_leading_integer(const char *text)
{
    long long value = strtoll(text, NULL, 10);
    return (int32_t)AGE_CLAMP(value, INT32_MIN, INT32_MAX);
}

static float float_of_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static bool is_reference_to(AgeOperand operand, AgeBankKind kind)
{
    return operand.type == (uint32_t)AGE_OPERAND_GLOBAL_INT_REF + kind ||
           operand.type == (uint32_t)AGE_OPERAND_LOCAL_INT_REF + kind;
}

static AgeCell cell_of(AgeVm *vm, AgeOperand operand)
{
    AgeBank *bank = age_bank_of_type(vm, operand.type);
    if (bank && bank->kind < AGE_BANK_INT_REF && operand.value < bank->count)
        return (AgeCell){bank, operand.value};
    return age_cell_at(vm, age_operand_target(vm, operand));
}

static const char *literal_text(AgeVm *vm, AgeOperand operand)
{
    const char *text = age_script_text(age_vm_frame(vm)->script, operand.value);
    if (!text)
        age_vm_fault(vm, "the string at 0x%" PRIx32 " lies outside the script", operand.value);
    return text ? text : "";
}

static int32_t cell_as_int(AgeCell cell)
{
    if (!cell.bank || cell.bank->kind >= AGE_BANK_INT_REF)
        return 0;
    if (cell.bank->kind == AGE_BANK_STRING)
        return age_leading_integer(age_string_cell_text(&cell.bank->strings[cell.index]));
    return cell.bank->kind == AGE_BANK_INT ? cell.bank->ints[cell.index]
                                           : age_truncate(cell.bank->floats[cell.index]);
}

/* The integer cell of a variable or local reference, as nearly all operands are; otherwise no cell. */
static inline AgeCell plain_int_cell(AgeVm *vm, AgeOperand operand)
{
    AgeBank *locals = age_vm_frame(vm)->locals;
    AgeCell cell = {operand.type == AGE_OPERAND_GLOBAL_INT ? vm->globals : locals, operand.value};
    if (operand.type == AGE_OPERAND_LOCAL_INT_REF && operand.value < locals[AGE_BANK_INT_REF].count) {
        AgeRef ref = locals[AGE_BANK_INT_REF].refs[operand.value];
        return (AgeCell){age_ref_integer_bank(vm, ref), (uint32_t)ref.index};
    }
    bool is_variable = operand.type == AGE_OPERAND_GLOBAL_INT || operand.type == AGE_OPERAND_LOCAL_INT;
    return is_variable && cell.index < cell.bank->count ? cell : (AgeCell){0};
}

static __attribute__((noinline)) int32_t convert_to_int(AgeVm *vm, AgeOperand operand)
{
    if (operand.type == AGE_OPERAND_FLOAT)
        return age_truncate(float_of_bits(operand.value));
    if (operand.type == AGE_OPERAND_STRING)
        return age_leading_integer(literal_text(vm, operand));
    if (is_reference_to(operand, AGE_BANK_STRING)) {
        age_fault_operand_type(vm, operand, "read as an integer");
        return 0;
    }
    return cell_as_int(cell_of(vm, operand));
}

int32_t age_int(AgeArgs *args, int operand)
{
    AgeOperand source = args->instruction.operands[operand];
    if (source.type == AGE_OPERAND_INT)
        return (int32_t)source.value;
    AgeCell cell = plain_int_cell(args->vm, source);
    return cell.bank ? cell.bank->ints[cell.index] : convert_to_int(args->vm, source);
}

static void store_number(AgeVm *vm, AgeCell cell, double value)
{
    if (!cell.bank)
        return;
    if (cell.bank->kind == AGE_BANK_INT)
        cell.bank->ints[cell.index] = age_truncate(value);
    else if (cell.bank->kind == AGE_BANK_FLOAT)
        cell.bank->floats[cell.index] = (float)value;
    else
        age_vm_fault(vm, "a number cannot be written to a string variable");
    age_bank_mark_written(cell.bank, cell.index);
}

void age_set_int(AgeArgs *args, int operand, int32_t value)
{
    AgeOperand target = args->instruction.operands[operand];
    AgeCell cell = plain_int_cell(args->vm, target);
    if (cell.bank) {
        cell.bank->ints[cell.index] = value;
        age_bank_mark_written(cell.bank, cell.index);
    } else if (target.type == AGE_OPERAND_LOCAL_FLOAT_REF) {
        age_fault_operand_type(args->vm, target, "given an integer");
    } else {
        store_number(args->vm, cell_of(args->vm, target), value);
    }
}

double age_float(AgeArgs *args, int operand)
{
    AgeOperand source = args->instruction.operands[operand];
    if (source.type == AGE_OPERAND_INT)
        return (int32_t)source.value;
    if (source.type == AGE_OPERAND_FLOAT)
        return float_of_bits(source.value);
    if (source.type == AGE_OPERAND_STRING)
        return strtod(literal_text(args->vm, source), NULL);
    if (is_reference_to(source, AGE_BANK_STRING)) {
        age_fault_operand_type(args->vm, source, "read as a float");
        return 0;
    }
    AgeCell cell = cell_of(args->vm, source);
    if (cell.bank && cell.bank->kind == AGE_BANK_STRING)
        return strtod(age_string_cell_text(&cell.bank->strings[cell.index]), NULL);
    return cell.bank && cell.bank->kind == AGE_BANK_FLOAT ? (double)cell.bank->floats[cell.index]
                                                          : cell_as_int(cell);
}

void age_set_float(AgeArgs *args, int operand, float value)
{
    store_number(args->vm, cell_of(args->vm, args->instruction.operands[operand]), value);
}

/* A number read as a string is written in full-width characters. */
static AgeBytes widen(AgeArgs *args, int operand, const char *ascii)
{
    uint8_t *wide = (uint8_t *)args->vm->number_texts[operand];
    size_t size = 0;
    for (; *ascii; ascii++, size += 2)
        memcpy(wide + size, &args->vm->wide_forms[(uint8_t)*ascii], 2);
    wide[size] = '\0';
    return (AgeBytes){wide, size};
}

static AgeBytes widen_integer(AgeArgs *args, int operand, int32_t value)
{
    char ascii[sizeof "-2147483648"];
    return widen(args, operand, age_decimal(value, ascii));
}

static AgeBytes widen_float(AgeArgs *args, int operand, float value)
{
    char ascii[AGE_NUMBER_TEXT_SIZE / 2];
    snprintf(ascii, sizeof ascii, "%f", (double)value);
    return widen(args, operand, ascii);
}

const char *age_decimal(int32_t value, char storage[static sizeof "-2147483648"])
{
    char *start = storage + strlen("-2147483648");
    uint32_t magnitude = value < 0 ? -(uint32_t)value : (uint32_t)value;
    *start = '\0';
    do {
        *--start = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude > 0);
    if (value < 0)
        *--start = '-';
    return start;
}

AgeBytes age_string_bytes(AgeArgs *args, int operand)
{
    AgeOperand source = args->instruction.operands[operand];
    if (source.type == AGE_OPERAND_STRING)
        return age_bytes_of_text(literal_text(args->vm, source));
    if (source.type == AGE_OPERAND_INT)
        return widen_integer(args, operand, (int32_t)source.value);
    if (source.type == AGE_OPERAND_FLOAT)
        return widen_float(args, operand, float_of_bits(source.value));

    AgeCell cell = cell_of(args->vm, source);
    if (!cell.bank)
        return age_bytes_of_text("");
    if (cell.bank->kind == AGE_BANK_STRING) {
        const AgeStringCell *string = &cell.bank->strings[cell.index];
        return (AgeBytes){(const uint8_t *)age_string_cell_text(string), string->length};
    }
    if (cell.bank->kind == AGE_BANK_FLOAT)
        return widen_float(args, operand, cell.bank->floats[cell.index]);
    return widen_integer(args, operand, cell_as_int(cell));
}

const char *age_string(AgeArgs *args, int operand)
{
    return (const char *)age_string_bytes(args, operand).data;
}

void age_set_string_bytes(AgeArgs *args, int operand, AgeBytes text)
{
    AgeCell cell = cell_of(args->vm, args->instruction.operands[operand]);
    if (!cell.bank)
        return;
    if (cell.bank->kind != AGE_BANK_STRING)
        age_vm_fault(args->vm, "a string cannot be written to a numeric variable");
    else if (text.size > AGE_MAX_STRING_LENGTH)
        age_vm_fault(args->vm, "a string is longer than the limit of %d bytes", AGE_MAX_STRING_LENGTH);
    else if (!age_bank_has_room(cell.bank, cell.index, text.size))
        age_vm_fault(args->vm, "the strings of one bank come to more than the limit of %zu MB",
                     age_bank_text_limit(cell.bank) >> 20);
    else
        age_bank_set_string(cell.bank, cell.index, text);
}

void age_set_string(AgeArgs *args, int operand, const char *text)
{
    age_set_string_bytes(args, operand, age_bytes_of_text(text));
}

AgeBankKind age_operand_kind(const AgeArgs *args, int operand)
{
    /* Literals, variables and references all come in threes: integer, float, string. */
    return (AgeBankKind)((args->instruction.operands[operand].type & ~(uint32_t)AGE_OPERAND_GROWABLE) % 3);
}

AgeRef age_address(AgeArgs *args, int operand)
{
    return age_operand_target(args->vm, args->instruction.operands[operand]);
}

int32_t age_element(AgeArgs *args, AgeRef array, int32_t index)
{
    return cell_as_int(age_cell_at(args->vm, age_ref_plus(array, index)));
}

void age_set_element(AgeArgs *args, AgeRef array, int32_t index, int32_t value)
{
    store_number(args->vm, age_cell_at(args->vm, age_ref_plus(array, index)), value);
}

float age_float_element(AgeArgs *args, AgeRef array, int32_t index)
{
    AgeCell cell = age_cell_at(args->vm, age_ref_plus(array, index));
    return cell.bank && cell.bank->kind == AGE_BANK_FLOAT ? cell.bank->floats[cell.index]
                                                          : (float)cell_as_int(cell);
}

int32_t age_elements_within(AgeArgs *args, AgeRef array, int32_t count)
{
    return (int32_t)age_cells_within(args->vm, array, count);
}

bool age_global_index(AgeArgs *args, int operand, AgeBankKind kind, uint32_t *index)
{
    AgeRef address = age_address(args, operand);
    *index = (uint32_t)address.index;
    if (age_ref_bank(args->vm, address) == &args->vm->globals[kind])
        return true;
    const char *name = kind == AGE_BANK_INT ? "integer" : "string";
    if (is_reference_to(args->instruction.operands[operand], kind))
        age_vm_warn(args->vm, "operand %d does not lead to a global %s", operand + 1, name);
    else
        age_vm_fault(args->vm, "operand %d must be a global %s", operand + 1, name);
    return false;
}

void age_bind(AgeArgs *args, int operand, AgeRef target)
{
    AgeOperand reference = args->instruction.operands[operand];
    AgeBank *bank = age_bank_of_type(args->vm, reference.type);
    if (!bank || bank->kind < AGE_BANK_INT_REF) {
        age_fault_operand_type(args->vm, reference, "bound: it is no reference");
        return;
    }
    AgeCell slot = age_cell_at(args->vm, age_ref_to(bank, (int32_t)reference.value));
    if (slot.bank) {
        bank->refs[slot.index] = target;
        age_bank_mark_written(bank, slot.index);
    }
}

void age_repeat(AgeArgs *args)
{
    age_vm_frame(args->vm)->pc = args->instruction.offset;
}
