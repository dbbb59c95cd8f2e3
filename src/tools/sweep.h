/* Running many scenes from one state, on several threads. */
#pragma once

#include "runtime/game.h"
#include "runtime/runner.h"
#include "vm/session.h"

typedef struct AgeStubUse {
    AgeOp opcode;
    uint32_t count;
} AgeStubUse;

typedef struct AgeSceneResult {
    char *halt;    /* the reason, as the command line prints it */
    char *problem; /* the place and cause of a failure; NULL for a success */
    uint64_t steps;
    AgeTranscript transcript;
    AGE_ARRAY(AgeStubUse) stubs;
} AgeSceneResult;

typedef struct AgeSweep {
    AgeMachine *machine;                      /* serves the first thread */
    const AgeMachineOptions *machine_options; /* for the other threads' machines */
    AgeRunOptions run_options;
    const AgeState *start;
    const AgeSession *seeds;                                           /* optional */
    int threads;                                                       /* with one, scenes run in order */
    void (*progress)(const char *activity, size_t done, size_t total); /* optional */
} AgeSweep;

/* Returns a result for each script, in their order. */
AgeSceneResult *age_sweep(const AgeSweep *sweep, const AgeIdList *scripts);
void age_scene_results_free(AgeSceneResult *results, size_t count);
