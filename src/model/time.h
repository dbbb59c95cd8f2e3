/* Game time and the calendar. */
#pragma once

#include <stdint.h>

/* Whole milliseconds of the virtual clock. */
typedef uint32_t AgeTime;

/* The clock starts above 0 because animations use a start time of 0 for "not started". */
#define AGE_TIME_START ((AgeTime)1000)
#define AGE_TIME_NEVER ((AgeTime)UINT32_MAX)

/* A local date and time, as milliseconds since 1970-01-01 00:00 of the same time zone. */
typedef int64_t AgeDate;
