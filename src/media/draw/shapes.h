/* Rasterizing sprites and triangles, for the compositor. */
#pragma once

#include "media/draw/compositor.h"

/* Each gives a rectangle within `bounds` that holds every pixel of the shape. */
AgeRect age_sprite_bounds(const AgeSprite *sprite, AgeRect bounds);
AgeRect age_triangle_bounds(const AgeVertex triangle[3], AgeRect bounds);

/* A part of `bounds` that the sprite fills completely. */
AgeRect age_sprite_interior(const AgeSprite *sprite, AgeRect bounds);

typedef struct AgeRowSampler AgeRowSampler;

/* `part` lies within the shape's bounds and within one band. A pixel is the same in whatever part it is
 * drawn. `rows` keeps what one part can pass on to the next of the same layer; it starts as zeros. */
void age_sprite_draw(const AgeTarget *target, const AgeLayer *layer, AgeRect part, AgeRowSampler *rows);

/* `depths` holds one for each pixel of the band, or is NULL if no triangle can hide another. */
void age_triangle_draw(const AgeTarget *target, const AgeLayer *layer, AgeRect part, float *depths);

static inline AgeBlending age_blending_for(const AgeTarget *target, AgeBlend blend, uint32_t color)
{
    return (AgeBlending){
        .blend = blend, .color = color, .fixed_alpha = target->no_alpha ? AGE_ALPHA_MASK : 0};
}

/* Takes bilinear samples along a straight line through a bitmap. Units are 2^-32 texels, with the centre of
 * the first texel at 0. */
typedef struct AgeSampler {
    const AgeBitmap *bitmap;
    int64_t x;
    int64_t y;
    int64_t step_x;
    int64_t step_y;
    AgeRect limits; /* the texels that may be read: at first, all */
} AgeSampler;

/* Starts at a point of the bitmap, whose edges lie at whole numbers. Any value is safe. */
AgeSampler age_sampler_at(const AgeBitmap *bitmap, double x, double y, double step_x, double step_y);

static inline void age_sampler_skip(AgeSampler *sampler, int32_t count)
{
    sampler->x += sampler->step_x * count;
    sampler->y += sampler->step_y * count;
}

/* Takes the next `count` samples, at most AGE_RUN_PIXELS. Samples outside the limits repeat their edge. */
void age_sampler_read(AgeSampler *sampler, const AgeKernels *kernels, uint32_t *pixels, size_t count);

/* Takes the samples of an upright sprite, row after row. Those all read the same columns, which are worked
 * out once. Neighbouring rows mostly lie between the same rows of texels, each of which is stretched once. */
struct AgeRowSampler {
    int64_t x;    /* of a row's first sample */
    size_t count; /* of samples in a row */
    AgeRowMap map;
    AgeFineRow rows[2]; /* the last even and the last odd row of texels that were stretched */
    int32_t row_numbers[2];
    uint32_t *samples; /* the row that was last taken; the other arrays lie behind it */
};

/* Gives `count` samples from `sampler` on, which last until the next call. Its bitmap, steps and limits must
 * be the same in every call, and the limits at least two texels wide. */
const uint32_t *age_row_sampler_read(AgeRowSampler *rows, const AgeSampler *sampler,
                                     const AgeKernels *kernels, size_t count);

/* Leaves it as zeros. */
void age_row_sampler_free(AgeRowSampler *rows);

/* The first pixel whose centre lies at or after `edge`, kept between `low` and `high`. */
int32_t age_first_pixel_from(double edge, int32_t low, int32_t high);
