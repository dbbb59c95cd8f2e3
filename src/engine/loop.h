/* The main loop, as a front end drives it. */
#pragma once

#include "engine/engine.h"

enum {
    AGE_STEPS_PER_MILLISECOND =
        10000 /* what instructions cost in game time, so that no loop stops the clock */
};

typedef enum AgeWaitKind {
    AGE_WAIT_TIME,   /* the script is running, sleeping or animating */
    AGE_WAIT_TEXT,   /* a page waits for the player */
    AGE_WAIT_DIALOG, /* engine->dialog needs an answer */
    AGE_WAIT_PAUSED, /* the step count has reached the pause */
    AGE_WAIT_HALTED, /* see engine->vm.halt */
} AgeWaitKind;

typedef struct AgeWait {
    AgeWaitKind kind;
    AgeTime until; /* when the engine next has work if no input comes, or AGE_TIME_NEVER */
} AgeWait;

/* Runs the next millisecond that has work, if that is before `limit`; otherwise moves the clock to `limit`.
 * Input given between two calls happens at `engine->clock.now`, a millisecond that has not run yet. How a
 * front end slices time makes no difference to the run. */
AgeWait age_engine_advance(AgeEngine *engine, AgeTime limit);

/* Calls age_engine_advance() until the clock is at `limit`, or the engine halts, pauses or opens a dialog. */
AgeWait age_engine_run_until(AgeEngine *engine, AgeTime limit);

/* Whoever changes the engine from outside, with input or a menu command,
 * asks for a pass in this millisecond. */
void age_engine_wake(AgeEngine *engine);

/* Makes the loop return, for a debugger, just before the instruction that would take the step count past
 * `steps`. A pause changes nothing about the run. UINT64_MAX is none. */
void age_engine_pause_at(AgeEngine *engine, uint64_t steps);

/* Starts a script as the root, in place of any that are running, and counts steps from 0. Preloaded scripts
 * stay. A game starts with script 0 at offset 0. */
void age_engine_start(AgeEngine *engine, int32_t script_id, uint32_t entry);

/* Returns to the title, as the reload-root opcode does. */
void age_engine_reload_root(AgeEngine *engine);

/* After AGE_HALT_ERROR: steps over the faulty instruction and lets the script go on. */
void age_engine_skip_error(AgeEngine *engine);

/* Ends the run's trace. Call it once, however the run has ended. */
void age_engine_finish(AgeEngine *engine);
