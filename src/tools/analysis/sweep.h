/* Running many scenes, or many events of scenes, each from the same state and on several threads. */
#pragma once

#include "machine/machine.h"
#include "session/scene_events.h"
#include "session/session.h"
#include "tools/common/progress.h"

/* One thing to run: a script, and which of its events if it has any. */
typedef struct AgeSceneRun {
    int32_t script_id;
    bool has_event;
    AgeGlobal event; /* the seed that chooses it; `integer` is its number */
} AgeSceneRun;

typedef AGE_ARRAY(AgeSceneRun) AgeSceneRuns;

/* One run for each script or, `by_event`, for each event of each script that has some. */
AgeSceneRuns age_plan_scene_runs(AgeGame *game, const AgeIdList *scripts, bool by_event,
                                 AgeShowProgress *progress);

/* "SC4900.BIN event 4903", or just the script's name, as a heap string. */
char *age_scene_run_label(AgeGame *game, const AgeSceneRun *run);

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
    AgeSession *session;                      /* serves the first thread */
    const AgeMachineOptions *machine_options; /* for the other threads' sessions */
    AgeObserver observer;                     /* of those sessions */
    AgeRunOptions run_options;
    const AgeState *start;
    const AgeGlobals *seeds;   /* optional */
    int threads;               /* with one, scenes run in order */
    AgeShowProgress *progress; /* optional */
} AgeSweep;

/* Puts the session back to `start`, writes the seeds (which may be NULL) and then the event, and
 * starts the script. age_session_run() comes next. */
void age_scene_run_start(AgeSession *session, const AgeRunOptions *options, const AgeState *start,
                         const AgeGlobals *seeds, const AgeSceneRun *run);

/* Returns a result for each run, in their order. */
AgeSceneResult *age_sweep(const AgeSweep *sweep, const AgeSceneRuns *runs);
void age_scene_results_free(AgeSceneResult *results, size_t count);
