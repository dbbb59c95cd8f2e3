/* The text trace: a line for each event, indented by its depth. Warnings are left to the front end. */
#pragma once

#include <stdio.h>

#include "agevm/trace.h"

/* The stream is borrowed, and only this thread may write to it during the run. */
AgeTraceSink age_text_sink(FILE *stream, bool tracing_steps);
