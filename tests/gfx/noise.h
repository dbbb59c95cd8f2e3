/* Random pixels. */
#pragma once

#include "media/bitmap.h"
#include "support/dice.h"

uint32_t noise_word(Dice *dice);

/* From `low` to `high`, both included. */
int32_t noise_between(Dice *dice, int32_t low, int32_t high);

/* Runs of transparent, opaque and mixed pixels, since the kernels have a short cut for each. */
void noise_pixels(Dice *dice, uint32_t *pixels, size_t count);

AgeBitmap noise_bitmap(Dice *dice, int32_t width, int32_t height, bool opaque);
