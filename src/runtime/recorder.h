/* Writing live play to an input file. Each action reaches the file at once, so even a crash can be replayed.
 */
#pragma once

#include "formats/input_file.h"
#include "runtime/machine.h"

typedef struct AgeRecorder AgeRecorder;

/* For a machine that has not run yet. */
AgeRecorder *age_recorder_open(const char *path, AgeMachine *machine, AgeError *error);

/* Notes an action that has just been done, and began at `time`: a rewind has moved the clock since. */
void age_recorder_note(AgeRecorder *recorder, AgeTime time, const AgeAction *action);

/* Ends the file where the machine stands now, and frees the recorder. Fails if any write did. */
bool age_recorder_close(AgeRecorder *recorder, AgeError *error);
