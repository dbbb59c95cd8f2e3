/* Passing on only the events of some scripts, or the steps of some opcodes. A halt always passes. */
#pragma once

#include "agevm/trace.h"
#include "base/array.h"
#include "model/opcodes.h"

/* All zeros lets everything pass. */
typedef struct AgeTraceFilter {
    AgeStringList script_patterns;
    bool chooses_opcodes;
    bool opcodes[AGE_OPCODE_LIMIT];
    AgeTraceSink next;
    char *latest_script; /* matching a pattern at every step would cost more than the step */
    bool latest_passes;
} AgeTraceFilter;

void age_trace_filter_free(AgeTraceFilter *filter);

/* A shell pattern such as "SC*", in any letter case, with or without the extension. */
void age_trace_filter_add_script(AgeTraceFilter *filter, const char *pattern);

/* Affects steps and stubs only, so that the frames around them still show. */
void age_trace_filter_add_opcode(AgeTraceFilter *filter, AgeOp opcode);

AgeTraceSink age_filter_sink(AgeTraceFilter *filter, AgeTraceSink next);
