/* A sound for tests that care only how long it lasts. */
#pragma once

#include "base/bytes.h"

/* Appends a WAVE file. */
void put_silence(uint32_t milliseconds, AgeBuffer *file);
