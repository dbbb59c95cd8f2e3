/* How a run that must be repeatable starts, unless its input file or an option says otherwise. */
#pragma once

#include "model/time.h"

#define AGE_FIXED_RANDOM_SEED 1
#define AGE_FIXED_DATE ((AgeDate)1262347200 * 1000) /* 2010-01-01T12:00:00 */
