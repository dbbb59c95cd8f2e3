/* What the window knows of the scripts, which it learns from the trace like any other observer. */
#pragma once

#include "base/array.h"
#include "vm/vm.h"

typedef struct AgeWatch {
    AgeVm *vm;
    AgeTraceSink next;   /* the VM's own sink, which still gets every event */
    AgeStringList calls; /* the running scripts, outermost first */
    char *warning;       /* the last, with its place, or NULL */
} AgeWatch;

/* Puts a zeroed watch in front of the VM's sink. It cannot be moved until it is detached. */
void age_watch_attach(AgeWatch *watch, AgeVm *vm);
void age_watch_detach(AgeWatch *watch);

/* Starts afresh from the running scripts, as it must after a snapshot is restored: no event tells of that. */
void age_watch_reset(AgeWatch *watch);

/* Why the VM has halted, and after what: a heap string of several lines,
 * for the player to read or to report. */
char *age_watch_describe_halt(const AgeWatch *watch);
