/* Where a run spends its instructions, by script and by opcode. */
#pragma once

#include <stdio.h>

#include "agevm/trace.h"

typedef struct AgeStepProfile AgeStepProfile;

AgeStepProfile *age_step_profile_new(void);
void age_step_profile_free(AgeStepProfile *profile);

AgeTraceSink age_profile_sink(AgeStepProfile *profile);

/* Two tables, each with its busiest row first. */
void age_step_profile_print(const AgeStepProfile *profile, FILE *stream);
