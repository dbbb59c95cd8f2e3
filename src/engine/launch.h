/* Scripts that the engine itself starts. Each interrupts whatever is running or waiting, which then goes on.
 */
#pragma once

#include "engine/part.h"
#include "engine/run_state.h"

typedef struct AgeLaunch {
    AGE_ARRAY(int32_t) queue;
    bool under_way;
    AgeRunState interrupted;
} AgeLaunch;

void age_launch_enqueue(AgeEngine *engine, int32_t script_id);

/* Starts the first queued script, unless a statement block is open or a launch is under way. */
void age_launch_serve(AgeEngine *engine);

/* For when the launched script has exited. */
void age_launch_finish(AgeEngine *engine);

void age_launch_cancel(AgeLaunch *launch);
void age_launch_transfer(AgeLaunch *launch, AgeStateStream *stream);
