/* Random input that is the same in every run. */
#pragma once

#include "media/bitmap.h"

typedef struct Noise {
    uint64_t state;
} Noise;

uint32_t noise_word(Noise *noise);

/* From `low` to `high`, both included. */
int32_t noise_between(Noise *noise, int32_t low, int32_t high);

/* Runs of transparent, opaque and mixed pixels, since the kernels have a short cut for each. */
void noise_pixels(Noise *noise, uint32_t *pixels, size_t count);

AgeBitmap noise_bitmap(Noise *noise, int32_t width, int32_t height, bool opaque);
