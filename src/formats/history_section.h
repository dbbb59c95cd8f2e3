/* The History at the end of a slot: one packed section, outside the cipher. */
#pragma once

#include "model/history.h"

/* `history` must be empty. The caller frees it whatever the result. */
bool age_history_section_read(AgeBytes trailer, AgeHistory *history, AgeError *error);
void age_history_section_write(const AgeHistory *history, AgeBuffer *trailer);
