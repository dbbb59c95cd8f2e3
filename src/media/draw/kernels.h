/* The inner loops of drawing, once in plain C and once for each vector instruction set. All give the same
 * pixels, to the bit. */
#pragma once

#include "model/draw_list.h"

typedef struct AgeBlending {
    AgeBlend blend;
    uint32_t color;
    bool alpha_test;
    uint32_t fixed_alpha; /* AGE_ALPHA_MASK for a target without alpha, whose pixels all have it; or 0 */
} AgeBlending;

/* Rows of pixels, and as many of texels to go onto them. The strides, from row to row, are in pixels. */
typedef struct AgeBlendArea {
    uint32_t *target;
    const uint32_t *source;
    size_t width;
    size_t height;
    size_t target_stride;
    size_t source_stride;
} AgeBlendArea;

/* Takes off the first row. */
static inline void age_next_row(AgeBlendArea *area)
{
    if (--area->height > 0) {
        area->target += area->target_stride;
        area->source += area->source_stride;
    }
}

enum {
    AGE_RUN_PIXELS = 128, /* as many as are sampled at a time */
    AGE_MAX_MIX_TERMS = 84,
    AGE_FINE_BIAS = 128 * 256 - 128, /* 128 levels, less the half that rounding adds */
};

/* The four texels around each of a run of points, and where between them the point lies. */
typedef struct AgeTaps {
    uint32_t texels[4][AGE_RUN_PIXELS];
    uint32_t x_fractions[AGE_RUN_PIXELS];
    uint32_t y_fractions[AGE_RUN_PIXELS];
} AgeTaps;

/* One row of pixels in a weighted mean of rows. The weights of a mean add up to UINT16_MAX. */
typedef struct AgeMixTerm {
    const uint32_t *pixels;
    uint16_t weight;
} AgeMixTerm;

/* Where each pixel of a resampled row comes from: a column of the source, and the one to its right. */
typedef struct AgeRowMap {
    const uint32_t *columns; /* never the source's last */
    const uint32_t *weights; /* of the right one, from 0 to AGE_FULL_WEIGHT */
    size_t width;            /* of the source */
} AgeRowMap;

/* A resampled row before rounding, so that filtering between two of them gives age_pixel_filter() exactly.
 * Each word holds two channels as signed 16-bit numbers: 256ths of a level, less AGE_FINE_BIAS. */
typedef struct AgeFineRow {
    uint32_t *red_blue;
    uint32_t *alpha_green;
} AgeFineRow;

typedef struct AgeKernels {
    const char *name;
    void (*blend)(const AgeBlendArea *area, const AgeBlending *blending);

    /* Makes the pixels from `first` up to `end`. */
    void (*filter)(uint32_t *pixels, const AgeTaps *taps, size_t first, size_t end);

    /* `weight` is that of `to`, from 0 to AGE_FULL_WEIGHT. */
    void (*crossfade)(uint32_t *target, const uint32_t *from, const uint32_t *to, size_t count,
                      uint32_t weight);

    /* Makes the pixels from `first` up to `end`, each the weighted mean of the terms' pixels at its index. */
    void (*mix)(uint32_t *pixels, const AgeMixTerm *terms, size_t term_count, size_t first, size_t end);

    /* These two make the pixels from `first` up to `end` out of one row. `resample` rounds them. */
    void (*resample)(uint32_t *pixels, const uint32_t *row, const AgeRowMap *map, size_t first, size_t end);
    void (*stretch)(const AgeFineRow *fine, const uint32_t *row, const AgeRowMap *map, size_t first,
                    size_t end);

    /* Makes the pixels from `first` up to `end` out of two stretched rows. `down` is the weight of `lower`.
     */
    void (*interpolate)(uint32_t *pixels, const AgeFineRow *upper, const AgeFineRow *lower, uint32_t down,
                        size_t first, size_t end);

    /* Makes the pixels from `first` up to `end` by age_pixel_cubic(), each from the four rows at its index.
     */
    void (*cubic)(uint32_t *pixels, const uint32_t *const rows[4], const int16_t weights[4], size_t first,
                  size_t end);
} AgeKernels;

static inline void age_blend_row(const AgeKernels *kernels, uint32_t *target, const uint32_t *source,
                                 size_t count, const AgeBlending *blending)
{
    kernels->blend(&(AgeBlendArea){target, source, count, 1}, blending);
}

/* 32-bit ARM has no exact vector division, and so keeps to plain C. */
#if defined(__SSE2__) || (defined(__aarch64__) && __has_include(<simde/x86/sse2.h>))
#define AGE_HAS_128_KERNELS
#endif
#if defined(__SSE2__) && !defined(__wasm__)
#define AGE_HAS_AVX_KERNELS
#endif

/* A zero that the vector kernels' compiler cannot see: age_loop_constant() in sse2.h has the reason. */
extern const uint32_t age_hidden_zero;

extern const AgeKernels age_scalar_kernels;
extern const AgeKernels age_128_kernels;
extern const AgeKernels age_avx2_kernels;
extern const AgeKernels age_avx512_kernels;

/* The sets that this processor can run, from the plainest to the fastest, and then NULL. */
const AgeKernels *age_kernels_at(size_t index);
const AgeKernels *age_fastest_kernels(void);
