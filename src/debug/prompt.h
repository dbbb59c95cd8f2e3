/* The debugger at a prompt: with line editing on a terminal, and by plain lines from anything else. */
#pragma once

#include "debug/debugger.h"
#include "debug/signals.h"

enum {
    AGE_MAX_COMMAND_LENGTH = 1 << 20
};

/* Serves standard input until it ends or says `quit`. Results go to standard output, and errors to `report`.
 * False if a command that did not come from a terminal has failed. */
bool age_prompt_serve(const AgeDebuggee *debuggee, AgeDebugSignals *signals,
                      void (*report)(const char *message));
