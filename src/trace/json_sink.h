/* A trace as JSON Lines: the format's version, and then one object for each event. */
#pragma once

#include <stdio.h>

#include "agevm/trace.h"

enum {
    AGE_JSON_TRACE_FORMAT = 1
};

/* Writes the first line. */
AgeTraceSink age_json_sink(FILE *stream, bool steps);
