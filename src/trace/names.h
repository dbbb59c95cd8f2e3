/* The words that every trace format uses for an event's enums. */
#pragma once

#include "agevm/trace.h"

const char *age_frame_cause_name(AgeFrameCause cause);
const char *age_frame_outcome_name(AgeFrameOutcome outcome);
