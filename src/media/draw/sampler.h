/* Bilinear sampling along a straight line through a bitmap. */
#pragma once

#include "media/bitmap.h"
#include "media/draw/kernels.h"

/* In units of 2^-32 texels, with the centre of the first texel at 0. */
typedef struct AgeSampler {
    const AgeBitmap *bitmap;
    int64_t x;
    int64_t y;
    int64_t step_x;
    int64_t step_y;
} AgeSampler;

/* Starts at a point of the bitmap, whose edges lie at whole numbers. Any value is safe. */
AgeSampler age_sampler_at(const AgeBitmap *bitmap, double x, double y, double step_x, double step_y);

static inline void age_sampler_skip(AgeSampler *sampler, int32_t count)
{
    sampler->x += sampler->step_x * count;
    sampler->y += sampler->step_y * count;
}

/* Takes the next `count` samples, at most AGE_RUN_PIXELS. Beyond the bitmap, its edge goes on. */
void age_sampler_read(AgeSampler *sampler, const AgeKernels *kernels, uint32_t *pixels, size_t count);

/* The first pixel whose centre lies at or after `edge`, kept between `low` and `high`. */
int32_t age_first_pixel_from(double edge, int32_t low, int32_t high);
