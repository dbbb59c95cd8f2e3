/* Finding the cell that an operand or a reference names. Every index that a script gives is checked here. */
#pragma once

#include "vm/vm.h"

/* With `bank` NULL there is no such cell: it reads as empty, and a write to it is dropped. */
typedef struct AgeCell {
    AgeBank *bank;
    uint32_t index;
} AgeCell;

static inline AgeRef age_ref_to(const AgeBank *bank, int32_t index)
{
    return (AgeRef){index, bank->number, bank->serial};
}

static inline AgeRef age_ref_plus(AgeRef ref, int32_t offset)
{
    ref.index = (int32_t)((uint32_t)ref.index + (uint32_t)offset);
    return ref;
}

/* NULL if the reference is unbound, or leads into a frame that has been unloaded. */
static inline AgeBank *age_ref_bank(AgeVm *vm, AgeRef ref)
{
    return ref.bank < AGE_BANKS && vm->banks[ref.bank].serial == ref.serial ? &vm->banks[ref.bank] : NULL;
}

/* The bank that a reference leads into, or NULL unless it leads to an integer cell that exists. */
static inline AgeBank *age_ref_integer_bank(AgeVm *vm, AgeRef ref)
{
    AgeBank *bank = age_ref_bank(vm, ref);
    return bank && bank->kind == AGE_BANK_INT && (uint32_t)ref.index < bank->count ? bank : NULL;
}

/* How many cells the bank has or, in a game whose banks grow, can have. */
static inline uint32_t age_bank_extent(const AgeVm *vm, const AgeBank *bank)
{
    return vm->setup.info->banks_grow ? age_bank_limit(bank) : bank->count;
}

/* Makes every reference into the bank stale. */
static inline void age_bank_invalidate_refs(AgeBank *bank)
{
    if (__builtin_expect_with_probability(++bank->serial == 0, 0, 0.9999))
        bank->serial = 1;
}

/* The bank of a variable of this type in the running frame; NULL for any other type. */
static inline AgeBank *age_bank_of_type(AgeVm *vm, uint32_t type)
{
    if (type - AGE_OPERAND_GLOBAL_INT < AGE_BANK_KINDS)
        return &vm->globals[type - AGE_OPERAND_GLOBAL_INT];
    if (type - AGE_OPERAND_LOCAL_INT < AGE_BANK_KINDS)
        return &age_vm_frame(vm)->locals[type - AGE_OPERAND_LOCAL_INT];
    return NULL;
}

/* The address of the cell that holds the operand's value. A literal is a script error. */
AgeRef age_operand_target(AgeVm *vm, AgeOperand operand);

/* The cell that a reference leads to. Warns if there is none. */
AgeCell age_cell_at(AgeVm *vm, AgeRef ref);

/* How many of `count` cells from `first` on exist, once a bank that may grow has grown. Warns if not all. */
uint32_t age_cells_within(AgeVm *vm, AgeRef first, int32_t count);

/* Element `index` of the growable array that the operand stands for, which is made long enough. */
AgeRef age_growable_element(AgeVm *vm, AgeOperand operand, int32_t index);

void age_fault_operand_type(AgeVm *vm, AgeOperand operand, const char *use);
