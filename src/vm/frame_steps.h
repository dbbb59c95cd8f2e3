/* The steps of a script call and of its return. frames.c takes them with every check and report. The fast
 * path takes them by themselves, inline, because scripts call small helpers in their inner loops. */
#pragma once

#include "vm/cells.h"

#define AGE_FRAME_STEP static inline __attribute__((always_inline))

/* Gives the frame's banks, which must be empty, the sizes that `script` declares. */
void age_frame_resize_locals(AgeVm *vm, AgeFrame *frame, const AgeScript *script);

AGE_FRAME_STEP void age_frame_invalidate_refs(AgeFrame *frame)
{
    AgeBank *locals = frame->locals;
    age_bank_invalidate_refs(&locals[AGE_BANK_INT]);
    locals[AGE_BANK_FLOAT].serial = locals[AGE_BANK_STRING].serial = locals[AGE_BANK_INT].serial;
}

AGE_FRAME_STEP void age_frame_unload(AgeFrame *frame)
{
    if (frame->script)
        age_frame_invalidate_refs(frame);
    frame->script = NULL;
}

/* A bank's memory comes in whole pages, and the cells past its count are empty anyway, so a small one is
 * cleared with a store of fixed size. */
AGE_FRAME_STEP void age_frame_clear_bank(AgeBank *bank, size_t cell_size)
{
    enum {
        SMALL_BANK_BYTES = 32
    };
    if (__builtin_expect(bank->count - 1 < SMALL_BANK_BYTES / cell_size, 1))
        memset(bank->cells, 0, SMALL_BANK_BYTES);
    else if (bank->count > 0)
        memset(bank->cells, 0, bank->count * cell_size);
}

AGE_FRAME_STEP void age_frame_clear_other_locals(AgeFrame *frame)
{
    AgeBank *locals = frame->locals;
    age_frame_clear_bank(&locals[AGE_BANK_FLOAT], sizeof(float));
    age_frame_clear_bank(&locals[AGE_BANK_FLOAT_REF], sizeof(AgeRef));
    age_frame_clear_bank(&locals[AGE_BANK_STRING_REF], sizeof(AgeRef));
    AgeBank *strings = &locals[AGE_BANK_STRING];
    for (uint32_t i = 0; __builtin_expect(strings->text_size > 0, 0) && i < strings->count; i++) {
        if (strings->strings[i].length > 0)
            age_bank_set_string(strings, i, (AgeBytes){0});
    }
}

/* These two put a script into an empty frame, with empty locals and pc 0. The first clears the integers and
 * the references to them, which is all that a script needs until it does more than compute. */
AGE_FRAME_STEP void age_frame_begin_load(AgeFrame *frame)
{
    age_frame_clear_bank(&frame->locals[AGE_BANK_INT], sizeof(int32_t));
    age_frame_clear_bank(&frame->locals[AGE_BANK_INT_REF], sizeof(AgeRef));
}

AGE_FRAME_STEP void age_frame_finish_load(AgeVm *vm, AgeFrame *frame, int32_t script_id,
                                          const AgeScript *script)
{
    age_frame_clear_other_locals(frame);
    if (__builtin_expect(frame->last_loaded != script, 0))
        age_frame_resize_locals(vm, frame, script);
    frame->script = frame->last_loaded = script;
    frame->script_id = script_id;
    frame->pc = 0;
    frame->serial = ++vm->loads;
    frame->resume_point = AGE_NO_LABEL;
    frame->returns.count = 0;
}

/* Makes `frame`, whose number is `number`, the running one. */
AGE_FRAME_STEP void age_frame_push(AgeVm *vm, AgeFrame *frame, int number, int32_t parent)
{
    frame->parent = parent;
    frame->running = true;
    vm->current = number;
    vm->chain[vm->depth++] = (uint8_t)number;
}

/* Takes `frame`, the running one, off the call chain. `outer` is the number of the frame before it there. */
AGE_FRAME_STEP void age_frame_pop(AgeVm *vm, AgeFrame *frame, int outer)
{
    frame->running = false;
    vm->depth--;
    vm->current = outer;
}

/* Goes on after the pending call of `caller`, the running frame, now that `ended` has returned to it. */
AGE_FRAME_STEP void age_frame_resume(AgeVm *vm, AgeFrame *caller, AgeFrame *ended)
{
    /* A preloaded script keeps its code and locals, unless it sits just above its caller. */
    if (ended == caller + 1)
        age_frame_unload(ended);
    caller->pc += AGE_CALL_LENGTH;
    if (vm->current < vm->save_mark)
        vm->save_mark = -1;
}
