/* A run that can be put back to any step that it has been through.
 *
 * "Step N" is the machine with N instructions run, paused just before the next. The *present* is the furthest
 * that the run has come, which can also be a wait or a halt. Everything before it is the *past*, reached by
 * restoring a checkpoint and running on unheard: no text, trace event, dialog or file is put out again. What
 * came from outside, the player's actions and the user's changes to cells, is played back from a journal. */
#pragma once

#include "debug/checkpoints.h"
#include "debug/sources.h"
#include "debug/value.h"

#define AGE_PRESENT UINT64_MAX /* in place of a step */

enum {
    AGE_MAX_JOURNAL_ENTRIES = 1 << 20, /* beyond this the oldest part of the past is forgotten */
};

typedef struct AgeTimeline AgeTimeline;

/* A window, through which somebody plays once the runner's input file is used up. */
typedef struct AgeDebugWindow {
    void *context; /* NULL if there is none */
    AgePlaybackStatus (*play)(void *context, AgeError *error);
    void (*refresh)(void *context);
} AgeDebugWindow;

/* Where a run's own output goes, a line of UTF-8 at a time. */
typedef struct AgeDebugOutput {
    void *context;
    void (*print)(void *context, const char *line); /* optional */
} AgeDebugOutput;

/* What is debugged. All is borrowed. */
typedef struct AgeDebuggee {
    AgeRunner *runner; /* it has started its script */
    AgeSources *sources;
    AgeDebugWindow window;
    AgeRewind *rewind;        /* the player's, and optional; the window has it too */
    size_t checkpoint_budget; /* 0 for AGE_CHECKPOINT_BUDGET */
} AgeDebuggee;

AgeTimeline *age_timeline_new(const AgeDebuggee *debuggee, AgeDebugOutput output);

/* Leaves the machine in the present. */
void age_timeline_free(AgeTimeline *timeline);

/* Runs for a short while, and no further than `step`, the engine's guard or, from the past, the present.
 * AGE_PLAYBACK_QUIT and AGE_PLAYBACK_FAILED are the statuses that the machine itself does not show. */
AgePlaybackStatus age_timeline_advance(AgeTimeline *timeline, uint64_t step, AgeError *error);

/* Goes to a step, or as near as the past allows. The engine must have no guard. */
void age_timeline_seek(AgeTimeline *timeline, uint64_t step);

/* What to seek to come back here. */
uint64_t age_timeline_position(const AgeTimeline *timeline);

bool age_timeline_is_in_past(const AgeTimeline *timeline);

/* Whether the machine stands just before an instruction, and not in a wait or halted. */
bool age_timeline_is_at_step(const AgeTimeline *timeline);

uint64_t age_timeline_first_step(const AgeTimeline *timeline);
uint64_t age_timeline_last_step(const AgeTimeline *timeline);
const AgeCheckpoints *age_timeline_checkpoints(const AgeTimeline *timeline);

/* Makes this moment the present, and forgets what followed it. */
void age_timeline_branch(AgeTimeline *timeline);

/* Branches, and writes a cell of the value's kind. */
void age_timeline_store(AgeTimeline *timeline, AgeRef cell, AgeDebugValue value);
