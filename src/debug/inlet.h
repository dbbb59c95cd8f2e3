/* Reading from a terminal or a pipe without blocking on it, since a window may need attention meanwhile. */
#pragma once

#include "base/bytes.h"

enum {
    AGE_INLET_PATIENCE_MS = 50, /* a wait that leaves a window lively */
};

/* Set `descriptor`; the rest starts as zeros. */
typedef struct AgeInlet {
    int descriptor;
    AgeBuffer pending; /* what has come, and is not yet consumed */
    bool has_ended;
} AgeInlet;

/* Waits that long at most, or until a signal comes. Returns whether it has added to `pending`. */
bool age_inlet_receive(AgeInlet *inlet, int timeout_ms);

void age_inlet_consume(AgeInlet *inlet, size_t size);
