/* How the program's signal handlers reach a front end of the debugger. */
#pragma once

#include <signal.h>

typedef struct AgeDebugSignals {
    volatile sig_atomic_t interrupt; /* the front end clears it */
    volatile sig_atomic_t terminate;
} AgeDebugSignals;
