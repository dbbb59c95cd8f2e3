/* The debugger behind the Debug Adapter Protocol, on standard input and output. */
#pragma once

#include <jansson.h>

#include "debug/debugger.h"
#include "debug/signals.h"

typedef struct AgeDapLauncher {
    void *context;

    /* Is called once at most, with the arguments of the launch request. It gives the cause of a failure on
     * standard error. The debuggee must last until age_dap_serve() has returned. */
    bool (*launch)(void *context, json_t *arguments, AgeDebuggee *debuggee);
} AgeDapLauncher;

/* Serves until the client disconnects. Meanwhile, whatever the program prints reaches the client as output
 * events. Fails on input that is not the protocol's. */
bool age_dap_serve(AgeDapLauncher launcher, AgeDebugSignals *signals, AgeError *error);
