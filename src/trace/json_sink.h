/* A trace as JSON Lines: one object for each event. */
#pragma once

#include <stdio.h>

#include "agevm/trace.h"

AgeTraceSink age_json_sink(FILE *stream, bool steps);
