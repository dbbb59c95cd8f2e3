/* What the window knows of the scripts, all of it from the trace: which are called, and what went wrong. */
#pragma once

#include "agevm/trace.h"
#include "base/array.h"
#include "vm/vm.h"

/* Set `next` if the events are wanted elsewhere too; the rest starts as zeros. */
typedef struct AgeWatch {
    AgeTraceSink next;
    AgeStringList calls; /* the running scripts, outermost first */
    char *warning;       /* the last, with its place, or NULL */
} AgeWatch;

AgeTraceSink age_watch_sink(AgeWatch *watch);
void age_watch_free(AgeWatch *watch);

/* Why the VM has halted, and after what: a heap string of several lines, for the player to read or to report.
 */
char *age_watch_describe_halt(const AgeWatch *watch, const AgeVm *vm);
