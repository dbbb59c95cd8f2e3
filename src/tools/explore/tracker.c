#include "tools/explore/tracker.h"

#include "vm/cells.h"

enum {
    MAX_FOLLOWED_RANGE = 256,     /* cells of one bulk copy or fill */
    MAX_FOLLOWED_CELLS = 1 << 20, /* of a whole run */
    MAX_SWITCH_CASES = 256,
};

void age_tracker_free(AgeTracker *tracker)
{
    age_path_free(&tracker->path);
    age_int_map_free(&tracker->cell_terms);
    age_array_free(&tracker->switch_cases);
}

/* The accessors of vm/args.h would warn and grow banks, which an observer must not. Anything but an integer
 * cell gives the unbound reference. */
static AgeRef cell_of(const AgeVm *vm, AgeOperand operand)
{
    bool is_local = operand.type >= AGE_OPERAND_LOCAL_INT;
    const AgeBank *banks = is_local ? vm->frames[vm->current].locals : vm->globals;
    uint32_t kind = operand.type - (is_local ? AGE_OPERAND_LOCAL_INT : AGE_OPERAND_GLOBAL_INT);
    if (kind == AGE_BANK_INT)
        return age_ref_to(banks, (int32_t)operand.value);
    if (kind == AGE_BANK_INT_REF && operand.value < banks[kind].count)
        return banks[kind].refs[operand.value];
    return (AgeRef){0};
}

static bool is_integer(const AgeVm *vm, AgeRef cell)
{
    const AgeBank *bank = &vm->banks[cell.bank];
    return bank->serial == cell.serial && bank->kind == AGE_BANK_INT && cell.index >= 0;
}

/* Seeds reach the first set of globals only. */
static bool can_be_seeded(const AgeVm *vm, AgeRef cell)
{
    const AgeBank *bank = &vm->banks[AGE_BANK_INT];
    uint32_t count = vm->setup.info->banks_grow ? age_bank_limit(bank) : bank->count;
    return cell.bank == AGE_BANK_INT && (uint32_t)cell.index < count;
}

static uint64_t key_of(AgeRef cell)
{
    return (uint64_t)cell.bank << 48 | (uint64_t)cell.serial << 32 | (uint32_t)cell.index;
}

static AgeSymbolicValue read_cell(AgeTracker *tracker, AgeRef cell)
{
    if (!is_integer(tracker->vm, cell))
        return (AgeSymbolicValue){0};
    const AgeBank *bank = &tracker->vm->banks[cell.bank];
    AgeSymbolicValue value = {(uint32_t)cell.index < bank->count ? bank->ints[cell.index] : 0};
    if (!age_int_map_get(&tracker->cell_terms, key_of(cell), &value.term) && can_be_seeded(tracker->vm, cell))
        return age_path_input(&tracker->path, (AgeFlag){(uint32_t)cell.index, value.number});

    /* An opcode that writes through an address may have changed the cell unseen. */
    if (value.term && age_path_term(&tracker->path, value)->number != value.number)
        value.term = 0;
    return value;
}

static void write_cell(AgeTracker *tracker, AgeRef cell, AgeSymbolicValue value)
{
    uint32_t old_term;
    if (!is_integer(tracker->vm, cell))
        return;
    bool is_known = age_int_map_get(&tracker->cell_terms, key_of(cell), &old_term);
    bool matters = value.term || cell.bank == AGE_BANK_INT;
    if (is_known || (matters && tracker->cell_terms.count < MAX_FOLLOWED_CELLS))
        age_int_map_set(&tracker->cell_terms, key_of(cell), value.term);
}

static AgeSymbolicValue read_operand(AgeTracker *tracker, AgeOperand operand)
{
    if (operand.type == AGE_OPERAND_INT)
        return (AgeSymbolicValue){(int32_t)operand.value};
    return read_cell(tracker, cell_of(tracker->vm, operand));
}

static void write_operand(AgeTracker *tracker, AgeOperand operand, AgeSymbolicValue value)
{
    write_cell(tracker, cell_of(tracker->vm, operand), value);
}

void age_tracker_fix(AgeTracker *tracker, uint32_t global)
{
    write_operand(tracker, (AgeOperand){AGE_OPERAND_GLOBAL_INT, global}, (AgeSymbolicValue){0});
}

/* With `source` unbound, the cells get plain numbers. */
static void write_range(AgeTracker *tracker, AgeRef source, AgeRef target, int32_t count)
{
    AgeSymbolicValue values[MAX_FOLLOWED_RANGE];
    count = AGE_MIN(count, MAX_FOLLOWED_RANGE);
    for (int32_t i = 0; i < count; i++)
        values[i] = read_cell(tracker, age_ref_plus(source, i));
    for (int32_t i = 0; i < count; i++)
        write_cell(tracker, age_ref_plus(target, i), values[i]);
}

static void fill_range(AgeTracker *tracker, AgeOperand first, int32_t count)
{
    write_range(tracker, (AgeRef){0}, cell_of(tracker->vm, first), count);
}

static void decide(AgeTracker *tracker, AgeSymbolicValue condition)
{
    const AgeVm *vm = tracker->vm;
    age_path_decide(&tracker->path,
                    (AgeDecision){vm->frames[vm->current].script, vm->last_offset, condition});
}

/* A switch counts as a chain of comparisons, up to the one that holds. */
static void decide_switch(AgeTracker *tracker, AgeSymbolicValue key)
{
    AGE_EACH (number, &tracker->switch_cases) {
        decide(tracker, age_path_apply(&tracker->path, AGE_OP_EQ, key, (AgeSymbolicValue){*number}));
        if (key.number == *number)
            return;
    }
}

static bool follow_branch(AgeTracker *tracker, AgeOp opcode, const AgeOperand *operands)
{
    switch (opcode) {
    case AGE_OP_JCC:
        decide(tracker, read_operand(tracker, operands[0]));
        return true;
    case AGE_OP_BEGIN_VALUE_SWITCH:
        tracker->switch_cases.count = 0;
        return true;
    case AGE_OP_ADD_VALUE_SWITCH_CASE:
        if (tracker->switch_cases.count < MAX_SWITCH_CASES)
            age_array_push(&tracker->switch_cases, read_operand(tracker, operands[0]).number);
        return true;
    case AGE_OP_VALUE_SWITCH_JUMP:
        decide_switch(tracker, read_operand(tracker, operands[0]));
        return true;
    default:
        return false;
    }
}

static bool follow_range(AgeTracker *tracker, AgeOp opcode, const AgeOperand *operands)
{
    const AgeScript *script = tracker->vm->frames[tracker->vm->current].script;
    switch (opcode) {
    case AGE_OP_LOAD_SHARED_PROFILE_INT:
        fill_range(tracker, operands[0], 1);
        return true;
    case AGE_OP_ZERO_INT_RANGE:
        fill_range(tracker, operands[0], read_operand(tracker, operands[1]).number);
        return true;
    case AGE_OP_FILL_INT_ARRAY:
        fill_range(tracker, operands[0], read_operand(tracker, operands[2]).number);
        return true;
    case AGE_OP_COPY_INLINE_INT_ARRAY:
        if (operands[1].value < script->word_count)
            fill_range(tracker, operands[0], (int32_t)script->words[operands[1].value]);
        return true;
    case AGE_OP_COPY_DWORDS:
        write_range(tracker, cell_of(tracker->vm, operands[0]), cell_of(tracker->vm, operands[1]),
                    read_operand(tracker, operands[2]).number);
        return true;
    default:
        return false;
    }
}

/* The bit opcodes are written out as masks, so that the solver need not know them. */
static AgeSymbolicValue mask_of(AgeTracker *tracker, AgeOperand bit)
{
    return age_path_apply(&tracker->path, AGE_OP_SHL, (AgeSymbolicValue){1}, read_operand(tracker, bit));
}

/* What the instruction is about to write to its first operand. False if that has no formula. */
static bool predict(AgeTracker *tracker, AgeOp opcode, const AgeOperand *operands, AgeSymbolicValue *result)
{
    AgePath *path = &tracker->path;
    if (opcode == AGE_OP_MOV) {
        *result = read_operand(tracker, operands[1]);
    } else if (opcode == AGE_OP_BIT_SET || opcode == AGE_OP_BIT_RESET) {
        AgeSymbolicValue mask = mask_of(tracker, operands[1]);
        AgeSymbolicValue old = read_operand(tracker, operands[0]);
        *result = opcode == AGE_OP_BIT_SET
                      ? age_path_apply(path, AGE_OP_OR, old, mask)
                      : age_path_apply(path, AGE_OP_AND, old, (AgeSymbolicValue){~mask.number});
    } else if (opcode == AGE_OP_CHECK_BIT) {
        AgeSymbolicValue mask = mask_of(tracker, operands[2]);
        AgeSymbolicValue masked = age_path_apply(path, AGE_OP_AND, read_operand(tracker, operands[1]), mask);
        *result = age_path_apply(path, AGE_OP_NE, masked, (AgeSymbolicValue){0});
    } else if (age_compute(opcode, 0, 0, &result->number)) {
        AgeSymbolicValue left = read_operand(tracker, operands[1]);
        *result = age_path_apply(path, opcode, left, read_operand(tracker, operands[2]));
    } else {
        return false;
    }
    return true;
}

static void forget_written_operands(AgeTracker *tracker, const AgeInstruction *instruction)
{
    for (int i = 0; i < instruction->opcode->operand_count; i++) {
        char access = instruction->opcode->accesses[i];
        if (access == AGE_ACCESS_WRITE_INT || access == AGE_ACCESS_MODIFY_INT)
            write_operand(tracker, instruction->operands[i], (AgeSymbolicValue){0});
    }
}

void age_tracker_step(AgeTracker *tracker)
{
    const AgeVm *vm = tracker->vm;
    AgeInstruction instruction;
    if (!age_script_decode(vm->frames[vm->current].script, vm->last_offset, &instruction))
        return;
    AgeOp opcode = instruction.opcode->number;
    const AgeOperand *operands = instruction.operands;
    AgeSymbolicValue result;
    if (predict(tracker, opcode, operands, &result))
        write_operand(tracker, operands[0], result);
    else if (!follow_branch(tracker, opcode, operands) && !follow_range(tracker, opcode, operands))
        forget_written_operands(tracker, &instruction);
}
