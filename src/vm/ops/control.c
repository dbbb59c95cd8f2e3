/* Jumps, subroutines, and calls to other scripts. */
#include <inttypes.h>

#include "vm/ops/ops.h"

AGE_VM_HANDLER(do_nothing)
{
}

AGE_VM_HANDLER(jump)
{
    age_vm_jump(vm, age_int(args, 0));
}

AGE_VM_HANDLER(branch)
{
    age_vm_jump(vm, age_int(args, age_int(args, 0) ? 1 : 2));
}

AGE_VM_HANDLER(call)
{
    age_vm_call(vm, age_int(args, 0), age_vm_frame(vm)->pc);
}

AGE_VM_HANDLER(exit_script)
{
    age_vm_leave(vm, AGE_OUTCOME_RETURNED);
}

AGE_VM_HANDLER(return_from_call)
{
    AgeFrame *frame = age_vm_frame(vm);
    if (frame->returns.count > 0) {
        age_vm_jump(vm, (int32_t)frame->returns.items[--frame->returns.count]);
        return;
    }
    age_vm_warn(vm, "ret with no call to return to ends the script");
    age_vm_leave(vm, AGE_OUTCOME_RETURNED);
}

AGE_VM_HANDLER(call_script)
{
    int32_t id = age_int(args, 0);
    if (vm->halt == AGE_HALT_NONE)
        age_vm_call_script(vm, id);
}

AGE_VM_HANDLER(preload_script)
{
    int32_t id = age_int(args, 0);
    int32_t frame = age_int(args, 1);
    if (vm->setup.scripts.root_only)
        age_vm_warn(vm, "script 0x%" PRIx32 " is not preloaded, as there is no game; see --game",
                    (uint32_t)id);
    else
        age_vm_load(vm, frame, id);
}

AGE_VM_HANDLER(call_preloaded_script)
{
    int32_t number = age_int(args, 0);
    if (vm->setup.scripts.root_only) {
        age_vm_warn(vm, "frame %" PRId32 " is not called, as there is no game; see --game", number);
        return;
    }
    if ((uint32_t)number < AGE_FRAMES && vm->frames[number].script && !vm->frames[number].running) {
        age_vm_frame(vm)->pc = args->instruction.offset;
        vm->frames[number].pc = 0;
        vm->frames[number].returns.count = 0;
    }
    age_vm_enter(vm, number, vm->current, AGE_CAUSE_PRELOADED);
}

AGE_VM_HANDLER(swap_global_banks)
{
    if (vm->setup.two_global_sets)
        vm->globals = vm->globals == vm->banks ? vm->banks + AGE_BANK_KINDS : vm->banks;
}

const AgeVmBinding age_control_ops[] = {
    {AGE_OP_NO_OP, do_nothing},
    {AGE_OP_COMMENT, do_nothing},
    {AGE_OP_INSTRUCTION_MARKER_NOOP, do_nothing},
    {AGE_OP_JMP, jump},
    {AGE_OP_JCC, branch},
    {AGE_OP_CALL, call},
    {AGE_OP_RET, return_from_call},
    {AGE_OP_EXIT, exit_script},
    {AGE_OP_CALL_SCRIPT, call_script},
    {AGE_OP_PRELOAD_SCRIPT_SLOT, preload_script},
    {AGE_OP_CALL_PRELOADED_SCRIPT_SLOT, call_preloaded_script},
    {AGE_OP_SWAP_GLOBAL_BANKS, swap_global_banks},
    {0},
};
