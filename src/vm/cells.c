#include "vm/cells.h"

#include <inttypes.h>

#include "vm/fast/fast_path.h"

static const char *const kind_names[AGE_BANK_KINDS] = {
    "integer", "float", "string", "integer reference", "float reference", "string reference",
};

void age_fault_operand_type(AgeVm *vm, AgeOperand operand, const char *use)
{
    age_vm_fault(vm, "an operand of type 0x%" PRIx32 " cannot be %s", operand.type, use);
}

static bool stands_for_growable_array(AgeVm *vm, AgeOperand operand)
{
    const AgeBank *bank = age_bank_of_type(vm, operand.type ^ AGE_OPERAND_GROWABLE);
    return bank && (bank->kind == AGE_BANK_INT || bank->kind == AGE_BANK_STRING);
}

/* The array that belongs to `owner`. A new one takes the place of one whose frame is gone. */
static AgeBank *growable_array_of(AgeVm *vm, AgeRef owner)
{
    int vacant = -1;
    for (int i = 0; i < AGE_MAX_GROWABLE_ARRAYS; i++) {
        if (memcmp(&vm->growable_owners[i], &owner, sizeof owner) == 0)
            return &vm->banks[AGE_FIRST_GROWABLE_BANK + i];
        if (vacant < 0 && !age_ref_bank(vm, vm->growable_owners[i]))
            vacant = i;
    }
    if (vacant < 0)
        return NULL;
    AgeBank *array = &vm->banks[AGE_FIRST_GROWABLE_BANK + vacant];
    age_bank_renew(array, vm->banks[owner.bank].kind);
    age_bank_invalidate_refs(array);
    vm->growable_owners[vacant] = owner;
    return array;
}

AgeRef age_growable_element(AgeVm *vm, AgeOperand operand, int32_t index)
{
    if (!stands_for_growable_array(vm, operand)) {
        age_fault_operand_type(vm, operand, "used as a growable array");
        return (AgeRef){0};
    }
    const AgeBank *home = age_bank_of_type(vm, operand.type ^ AGE_OPERAND_GROWABLE);
    AgeBank *array = growable_array_of(vm, age_ref_to(home, (int32_t)operand.value));
    if (!array) {
        age_vm_fault(vm, "more than %d growable arrays are in use", AGE_MAX_GROWABLE_ARRAYS);
        return (AgeRef){0};
    }
    if ((uint32_t)index >= age_bank_limit(array)) {
        age_vm_fault(vm, "%" PRId32 " is not a valid index of a growable array", index);
        return (AgeRef){0};
    }
    age_bank_grow(array, (uint32_t)index + 1);
    return age_ref_to(array, index);
}

AgeRef age_operand_target(AgeVm *vm, AgeOperand operand)
{
    const AgeBank *bank = age_bank_of_type(vm, operand.type);
    if (!bank && stands_for_growable_array(vm, operand))
        return age_growable_element(vm, operand, 0);
    if (!bank) {
        age_fault_operand_type(vm, operand, "used as a variable");
        return (AgeRef){0};
    }
    AgeRef address = age_ref_to(bank, (int32_t)operand.value);
    if (bank->kind < AGE_BANK_INT_REF)
        return address;
    AgeCell slot = age_cell_at(vm, address);
    return slot.bank ? slot.bank->refs[slot.index] : (AgeRef){0};
}

static void grow_on_demand(AgeVm *vm, AgeBank *bank, uint32_t count)
{
    if (!vm->setup.info->banks_grow || count > age_bank_limit(bank))
        return;
    const void *cells = bank->cells;
    age_bank_grow(bank, count);
    if (bank->cells != cells)
        age_fast_path_invalidate(vm->fast_path);
}

static void warn_outside(AgeVm *vm, const AgeBank *bank, int64_t index)
{
    if (!bank) {
        age_vm_warn(vm, "a reference is unbound, or leads into a script that has ended");
        return;
    }
    age_vm_warn(vm, "%s %s %" PRId64 " is outside its bank of %" PRIu32 " cells",
                bank - vm->banks < AGE_FIRST_LOCAL_BANK ? "global" : "local", kind_names[bank->kind], index,
                bank->count);
}

uint32_t age_cells_within(AgeVm *vm, AgeRef first, int32_t count)
{
    if (count <= 0)
        return 0;
    AgeBank *bank = age_ref_bank(vm, first);
    if (!bank || first.index < 0) {
        warn_outside(vm, bank, first.index);
        return 0;
    }
    uint32_t start = (uint32_t)first.index;
    uint32_t end = start + (uint32_t)count;
    if (end > bank->count)
        grow_on_demand(vm, bank, end);
    if (end <= bank->count)
        return (uint32_t)count;
    warn_outside(vm, bank, AGE_MAX(start, bank->count));
    return start < bank->count ? bank->count - start : 0;
}

AgeCell age_cell_at(AgeVm *vm, AgeRef ref)
{
    AgeBank *bank = age_ref_bank(vm, ref);
    bool exists = (bank && (uint32_t)ref.index < bank->count) || age_cells_within(vm, ref, 1) > 0;
    return (AgeCell){exists ? bank : NULL, (uint32_t)ref.index};
}
