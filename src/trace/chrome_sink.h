/* A trace in Chrome's event format, which Perfetto opens as a flame chart of script calls. Its time axis
 * counts instructions, one to the microsecond, so the chart is the same on every machine. */
#pragma once

#include <stdio.h>

#include "agevm/trace.h"

/* Set `stream`, and zero the rest. */
typedef struct AgeChromeTrace {
    FILE *stream;
    bool begun;
    uint64_t time;
    uint64_t last_steps;
} AgeChromeTrace;

AgeTraceSink age_chrome_sink(AgeChromeTrace *trace);

/* Completes the file. */
void age_chrome_trace_finish(AgeChromeTrace *trace);
