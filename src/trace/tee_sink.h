/* Several sinks at once. Steps go only to those that ask for them. */
#pragma once

#include "agevm/trace.h"
#include "base/array.h"

typedef AGE_ARRAY(AgeTraceSink) AgeSinkList;

/* The list must not change while the result is in use. An empty one gives the null sink. */
AgeTraceSink age_tee_sink(AgeSinkList *sinks);
