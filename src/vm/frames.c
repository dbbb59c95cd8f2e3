#include "vm/frames.h"

#include <inttypes.h>

#include "model/slot.h"
#include "vm/fast/fast_path.h"
#include "vm/frame_steps.h"

void age_frame_resize_locals(AgeVm *vm, AgeFrame *frame, const AgeScript *script)
{
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++) {
        AgeBank *bank = &frame->locals[kind];
        uint32_t count = script->local_counts[kind] + (kind == AGE_BANK_INT);
        if (count > bank->capacity) {
            if (bank->cells)
                age_fast_path_invalidate(vm->fast_path);
            age_bank_grow(bank, count);
            continue;
        }
        if (kind == AGE_BANK_STRING && count < bank->count) /* an empty string may still have a buffer */
            age_bank_empty_cells(bank, count, bank->count - count);
        bank->count = count;
    }
}

static const AgeScript *find_script(AgeVm *vm, const AgeFrame *frame, int32_t id, AgeError *error)
{
    if (vm->outdated_frames > 0)
        age_fast_path_invalidate(vm->fast_path); /* it knows a script by its id alone */
    else if (frame->last_loaded && frame->script_id == id)
        return frame->last_loaded;
    if (!vm->setup.scripts.load) {
        age_fail(error, "there is no game to load it from");
        return NULL;
    }
    return vm->setup.scripts.load(vm->setup.scripts.context, id, error);
}

static void halt_unresolved(AgeVm *vm, int32_t id, AgeError *error)
{
    age_fail_in(error, "cannot load script 0x%" PRIx32, (uint32_t)id);
    vm->unresolved_id = id;
    age_vm_halt(vm, AGE_HALT_UNRESOLVED_CALL, error->message);
}

/* The original would overwrite a script that is still running, and crash on returning to it. */
static bool is_free(AgeVm *vm, int frame)
{
    if (frame < 0 || frame >= AGE_FRAMES)
        age_vm_fault(vm, "there is no frame %d; the last is %d", frame, AGE_FRAMES - 1);
    else if (vm->frames[frame].running)
        age_vm_fault(vm, "frame %d is still running %s", frame, vm->frames[frame].script->name);
    else
        return true;
    return false;
}

static void install(AgeVm *vm, AgeFrame *frame, int32_t script_id, const AgeScript *script)
{
    age_frame_unload(frame);
    age_frame_begin_load(frame);
    age_frame_finish_load(vm, frame, script_id, script);
}

bool age_vm_load(AgeVm *vm, int frame, int32_t script_id)
{
    if (!is_free(vm, frame))
        return false;
    AgeError error;
    const AgeScript *script = find_script(vm, &vm->frames[frame], script_id, &error);
    if (script)
        install(vm, &vm->frames[frame], script_id, script);
    else
        halt_unresolved(vm, script_id, &error);
    return script != NULL;
}

static void push(AgeVm *vm, int number, int32_t parent, AgeFrameCause cause)
{
    age_frame_push(vm, &vm->frames[number], number, parent);
    vm->last_offset = vm->frames[number].pc;
    AGE_EMIT(&vm->setup.sink, age_event_frame_enter(age_vm_place(vm), cause, age_vm_frame(vm)->script_id));
}

void age_vm_enter(AgeVm *vm, int frame, int32_t parent, AgeFrameCause cause)
{
    if (!is_free(vm, frame))
        return;
    if (!vm->frames[frame].script) {
        age_vm_fault(vm, "no script is loaded in frame %d", frame);
        return;
    }
    push(vm, frame, parent, cause);
}

/* Reports the call. NULL if it cannot be made, or is only to be reported. */
static const AgeScript *find_callee(AgeVm *vm, int32_t script_id)
{
    int callee = vm->current + 1;
    if (vm->setup.scripts.root_only) {
        AGE_EMIT(&vm->setup.sink, age_event_call_script(age_vm_place(vm), script_id, NULL));
        return NULL;
    }
    if (callee == AGE_FRAMES) {
        age_vm_halt(vm, AGE_HALT_CALL_DEPTH, "scripts call each other more than 40 deep");
        return NULL;
    }
    AgeError error;
    const AgeScript *script = find_script(vm, &vm->frames[callee], script_id, &error);
    AGE_EMIT(&vm->setup.sink,
             age_event_call_script(age_vm_place(vm), script_id, script ? script->name : NULL));
    if (!script)
        halt_unresolved(vm, script_id, &error);
    return script && is_free(vm, callee) ? script : NULL;
}

void age_vm_call_script(AgeVm *vm, int32_t script_id)
{
    vm->script_calls++;
    const AgeScript *script = find_callee(vm, script_id);
    if (!script)
        return;
    int caller = vm->current;
    vm->frames[caller].pc = vm->last_offset;
    install(vm, &vm->frames[caller + 1], script_id, script);
    push(vm, caller + 1, caller, AGE_CAUSE_CALL_SCRIPT);
}

/* Reports the running script's end, and takes its frame off the call chain. */
static void pop(AgeVm *vm, AgeFrameOutcome outcome)
{
    AGE_EMIT(&vm->setup.sink, age_event_frame_exit(age_vm_place(vm), outcome));
    age_frame_pop(vm, age_vm_frame(vm), vm->depth > 1 ? vm->chain[vm->depth - 2] : vm->current);
    if (vm->depth > 0)
        vm->last_offset = age_vm_frame(vm)->pc;
}

void age_vm_leave(AgeVm *vm, AgeFrameOutcome outcome)
{
    AgeFrame *ended = age_vm_frame(vm);
    pop(vm, outcome);
    if (ended->parent == AGE_PARENT_LAUNCH || ended->parent == AGE_PARENT_LOAD) {
        age_frame_unload(ended);
        vm->ended_parent = ended->parent;
    } else if (vm->depth == 0) {
        if (outcome == AGE_OUTCOME_RAN_OFF)
            age_vm_halt(vm, AGE_HALT_PC_OUT_OF_RANGE, "the script runs off the end of its code");
        else
            age_vm_halt(vm, AGE_HALT_EXIT, NULL);
    } else {
        age_frame_resume(vm, age_vm_frame(vm), ended);
        if (ended->last_loaded == vm->final_script)
            age_vm_halt(vm, AGE_HALT_EXIT, NULL);
    }
}

void age_vm_abandon_chain(AgeVm *vm)
{
    while (vm->depth > 0) {
        AgeFrame *frame = age_vm_frame(vm);
        pop(vm, AGE_OUTCOME_DISCARDED);
        age_frame_unload(frame);
    }
    vm->current = 0;
    vm->ended_parent = 0;
}

void age_vm_discard_frames(AgeVm *vm)
{
    age_vm_abandon_chain(vm);
    for (int i = 0; i < AGE_FRAMES; i++)
        age_frame_unload(&vm->frames[i]);
}

void age_vm_jump(AgeVm *vm, int32_t label)
{
    if (label != AGE_NO_LABEL)
        age_vm_frame(vm)->pc = (uint32_t)label;
}

void age_vm_call(AgeVm *vm, int32_t label, uint32_t return_to)
{
    AgeFrame *frame = age_vm_frame(vm);
    if (label == AGE_NO_LABEL)
        return;
    if (frame->returns.count >= AGE_MAX_RETURN_DEPTH) {
        age_vm_fault(vm, "subroutines call each other more than %d deep", AGE_MAX_RETURN_DEPTH);
        return;
    }
    if (frame->returns.count == AGE_SAVED_RETURNS)
        age_vm_warn(vm, "subroutines are nested more than %d deep, which a save cannot hold",
                    AGE_SAVED_RETURNS);
    age_array_push(&frame->returns, return_to);
    frame->pc = (uint32_t)label;
}

void age_vm_drop_outdated_scripts(AgeVm *vm)
{
    const AgeScriptProvider *scripts = &vm->setup.scripts;
    age_fast_path_invalidate(vm->fast_path);
    vm->outdated_frames = 0;
    for (AgeFrame *frame = vm->frames; scripts->load && frame < vm->frames + AGE_FRAMES; frame++) {
        AgeError ignored;
        if (!frame->script)
            frame->last_loaded = NULL;
        else if (frame->script != scripts->load(scripts->context, frame->script_id, &ignored))
            vm->outdated_frames++;
    }
}

static void transfer_script(AgeVm *vm, AgeFrame *frame, AgeStateStream *stream)
{
    int32_t id = frame->script_id;
    age_state_i32(stream, &id);
    if (!stream->restoring)
        return;
    AgeError error;
    if (!frame->last_loaded || frame->script_id != id)
        frame->last_loaded = find_script(vm, frame, id, &error);
    frame->script = frame->last_loaded;
    frame->script_id = id;
    age_state_check(stream, frame->script != NULL);
}

static void transfer_frame(AgeVm *vm, AgeFrame *frame, AgeStateStream *stream)
{
    age_state_begin_record(stream);
    transfer_script(vm, frame, stream);
    age_state_u32(stream, &frame->pc);
    age_state_i32(stream, &frame->parent);
    age_state_u32(stream, &frame->serial);
    age_state_i32(stream, &frame->resume_point);
    age_state_array(stream, &frame->returns, AGE_MAX_RETURN_DEPTH);
    age_state_u32s(stream, frame->returns.items, frame->returns.count);
    for (int kind = 0; kind < AGE_BANK_KINDS; kind++) {
        AgeBank *bank = &frame->locals[kind];
        age_bank_transfer(bank, stream);
        age_state_check(stream, frame->script && bank->count >= frame->script->local_counts[kind]);
    }
    age_state_end_record(stream);
}

void age_vm_transfer_frames(AgeVm *vm, AgeStateStream *stream)
{
    /* Locals may move. And a quick call does not tell the profile that its script was opened, which the
     * restored profile may not know yet. */
    if (stream->restoring)
        age_fast_path_invalidate(vm->fast_path);
    for (AgeFrame *frame = vm->frames; frame < vm->frames + AGE_FRAMES; frame++) {
        bool loaded = age_state_present(stream, frame->script != NULL);
        frame->running = false;
        if (loaded)
            transfer_frame(vm, frame, stream);
        else
            frame->script = frame->last_loaded = NULL;
    }
    vm->depth = age_state_ranged(stream, vm->depth, 0, AGE_FRAMES);
    for (int i = 0; i < vm->depth; i++) {
        vm->chain[i] = (uint8_t)age_state_ranged(stream, vm->chain[i], 0, AGE_FRAMES - 1);
        AgeFrame *frame = &vm->frames[vm->chain[i]];
        if (!age_state_check(stream, frame->script && !frame->running))
            vm->depth = i;
        else
            frame->running = true;
    }
    vm->current = vm->depth > 0 ? vm->chain[vm->depth - 1] : 0;
    age_state_u32(stream, &vm->loads);
}
