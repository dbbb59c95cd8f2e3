#include "debug/stack.h"

enum {
    MAX_CALLS_SHOWN = 100
};

static void add_calls(const AgeDebugger *debugger, int number, AgeCallStack *stack)
{
    const AgeVm *vm = &debugger->engine->vm;
    const AgeFrame *frame = &vm->frames[number];
    const AgeDebugScript *script = age_sources_script(debugger->sources, frame->script_id, &(AgeError){0});
    bool is_held = number == vm->current && !age_timeline_is_at_step(debugger->timeline);
    age_array_push(stack, (AgeCall){{script, is_held ? vm->last_offset : frame->pc}, number});
    for (size_t i = frame->returns.count; i-- > 0;) {
        size_t call = age_place_index((AgePlace){script, AGE_MAX(frame->returns.items[i], 1U) - 1});
        age_array_push(stack, (AgeCall){{script, script->offsets.items[call]}, number});
    }
}

AgeCallStack age_call_stack(const AgeDebugger *debugger)
{
    const AgeVm *vm = &debugger->engine->vm;
    AgeCallStack stack = {0};
    for (int depth = vm->depth; depth-- > 0;)
        add_calls(debugger, vm->chain[depth], &stack);
    return stack;
}

AgeCall age_call_at(const AgeDebugger *debugger, size_t level)
{
    AgeCallStack stack = age_call_stack(debugger);
    AgeCall call = level < stack.count ? stack.items[level] : (AgeCall){.frame = -1};
    age_array_free(&stack);
    return call;
}

size_t age_call_depth(const AgeVm *vm)
{
    size_t depth = 0;
    for (int i = 0; i < vm->depth; i++)
        depth += 1 + vm->frames[vm->chain[i]].returns.count;
    return depth;
}

AgeDebugScope age_scope_of(const AgeDebugger *debugger, AgeCall call)
{
    const AgeSymbols *globals = &debugger->sources->globals;
    return (AgeDebugScope){debugger->engine, call.frame,
                           call.place.script ? call.place.script->symbols : globals, globals};
}

void age_put_halt(const AgeVm *vm, AgeBuffer *text)
{
    age_buffer_printf(text, "halt: %s", age_vm_halt_reason(vm, &(AgeError){0}));
    if (!age_halt_is_success(vm->halt) && vm->halt != AGE_HALT_ERROR)
        age_buffer_printf(text, ": %s", vm->problem.message);
}

void age_put_call(AgeCall call, size_t level, AgeBuffer *text)
{
    const AgeSymbol *label = age_place_label(call.place);
    age_buffer_printf(text, "#%zu ", level);
    age_put_place(call.place, text);
    age_buffer_printf(text, "%s%s\n", label ? " in " : "", label ? label->name : "");
}

void age_put_call_stack(const AgeDebugger *debugger, AgeBuffer *text)
{
    AgeCallStack stack = age_call_stack(debugger);
    for (size_t level = 0; level < AGE_MIN(stack.count, (size_t)MAX_CALLS_SHOWN); level++)
        age_put_call(stack.items[level], level, text);
    if (stack.count > MAX_CALLS_SHOWN)
        age_buffer_printf(text, "... %zu in all\n", stack.count);
    age_array_free(&stack);
}
