/* A game and a slot to test the formats with. */
#pragma once

#include "model/game_info.h"
#include "model/slot.h"

/* Titled "Sample". The caller frees it. */
AgeGameInfo sample_info(int revision, const char *save_version);

/* Two frames, five integers, two floats, two strings, two objects and two records of History. */
void sample_slot(AgeSlot *slot);

/* That slot as a file of the given game. */
AgeBuffer sample_slot_file(const AgeGameInfo *info);
