/* A numbered save, SAVEnn.DAT. Its thumbnail is a BMP. */
#pragma once

#include "formats/save_container.h"
#include "model/slot.h"

/* `slot` must be empty, and is left so by a failure. */
bool age_slot_decode(const AgeSaveContainer *container, AgeSlot *slot, AgeError *error);

/* Reads a whole file, which must be one that the game can load. */
bool age_slot_file_read(AgeBytes file, const AgeGameInfo *info, AgeSlot *slot, AgeError *error);

/* Fails only for a save version whose layout is unknown, and for a slot too large to be read again. */
bool age_slot_file_write(const AgeSlot *slot, const AgeGameInfo *info, AgeBuffer *file, AgeError *error);
