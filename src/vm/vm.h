/* The virtual machine: banks, frames, and the opcodes that only compute or branch. It runs those by itself,
 * and returns to its owner, the engine, at any other. */
#pragma once

#include "model/game_info.h"
#include "model/rules.h"
#include "vm/args.h"
#include "vm/frames.h"

typedef enum AgeHalt {
    AGE_HALT_NONE,
    AGE_HALT_EXIT,
    AGE_HALT_EXIT_REQUEST,
    AGE_HALT_PC_OUT_OF_RANGE,
    AGE_HALT_STEP_LIMIT,
    AGE_HALT_CALL_DEPTH,
    AGE_HALT_UNRESOLVED_CALL,
    AGE_HALT_WAIT_FOR_INPUT,
    AGE_HALT_INPUT_POLL,
    AGE_HALT_ERROR,
} AgeHalt;

/* Where scripts come from. Without `load`, call-script is only reported. */
typedef struct AgeScriptProvider {
    void *context;
    /* The script must outlive the VM. */
    const AgeScript *(*load)(void *context, int32_t id, AgeError *error);
} AgeScriptProvider;

/* The fields follow in the next commit; the engine's parts use the functions below. */
struct AgeVm {
    AgeFrame frames[AGE_FRAMES];
    int current;       /* the running frame's number */
    int32_t save_mark; /* the last frame that a save holds, or -1; exit resets it on going back below that
                          frame */
    AgeBank *globals;  /* indexed by AgeBankKind */
    uint64_t steps;
    AgeHalt halt;
};

static inline AgeFrame *age_vm_frame(AgeVm *vm)
{
    return &vm->frames[vm->current];
}

/* Reports a fault that the script survives, at the instruction that ran last. */
void age_vm_warn(AgeVm *vm, const char *format, ...) AGE_PRINTF(2, 3);

/* Halts with a script error at the instruction that ran last. The player may choose to skip it and go on. */
void age_vm_fault(AgeVm *vm, const char *format, ...) AGE_PRINTF(2, 3);

/* The next number of the game's one random sequence, 0..32767. */
int32_t age_vm_random(AgeVm *vm);

/* Empties all six global banks, in both sets. */
void age_vm_clear_globals(AgeVm *vm);
