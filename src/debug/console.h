/* The commands of the prompt. They print through the debugger's output. */
#pragma once

#include "debug/debugger.h"

/* Set `debugger`; the rest starts as zeros. */
typedef struct AgeConsole {
    AgeDebugger *debugger;
    size_t level; /* the call that the user has chosen in the stack */
    int32_t last_breakpoint_id;
    bool can_repeat; /* the last command was a motion, which an empty line at a terminal repeats */
    bool has_ended;
} AgeConsole;

bool age_console_execute(AgeConsole *console, const char *line, AgeError *error);
