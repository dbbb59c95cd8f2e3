/* Neighbouring pixels are given the same direction, so that their samples are neighbours too and a vector
 * kernel can take them together. */
#include "media/draw/blur.h"

#include <math.h>

enum {
    REACH = AGE_BLUR_SAMPLES / 2, /* samples on each side of the pixel */
    UNIT_BITS = 12,               /* of the fractions of their positions */
    RADIAL_RUN = 8,
    MARGIN = AGE_RUN_PIXELS,
};

/* A bitmap in one piece, with its left and right edges drawn out by the longest run. */
typedef struct Padded {
    uint32_t *pixels;
    int32_t stride;
    int32_t height;
} Padded;

static Padded pad(const AgeBitmap *source)
{
    Padded padded = {.stride = source->width + 2 * MARGIN, .height = source->height};
    padded.pixels = age_realloc(NULL, (size_t)padded.stride * (size_t)padded.height, sizeof *padded.pixels);
    for (int32_t y = 0; y < padded.height; y++) {
        const uint32_t *texels = age_bitmap_row(source, y);
        uint32_t *row = padded.pixels + (ptrdiff_t)y * padded.stride;
        memcpy(row + MARGIN, texels, (size_t)source->width * sizeof *row);
        for (int32_t x = 0; x < MARGIN; x++) {
            row[x] = texels[0];
            row[MARGIN + source->width + x] = texels[source->width - 1];
        }
    }
    return padded;
}

/* From one sample to the next. */
typedef struct Step {
    int32_t x;
    int32_t y;
} Step;

static Step step_along(double dx, double dy, float length)
{
    double size = AGE_MIN(fabsf(length), AGE_MAX_IMAGE_SIDE) * (1 << UNIT_BITS) / REACH;
    double scale = size / AGE_MAX(sqrt(dx * dx + dy * dy), 1);
    return (Step){(int32_t)(dx * scale), (int32_t)(dy * scale)};
}

static void find_samples(const Padded *source, int32_t x, int32_t y, Step step, ptrdiff_t *offsets)
{
    int32_t at_x = (2 * (x + MARGIN) + 1) * (1 << (UNIT_BITS - 1)) - REACH * step.x;
    int32_t at_y = (2 * y + 1) * (1 << (UNIT_BITS - 1)) - REACH * step.y;
    for (int sample = 0; sample < AGE_BLUR_SAMPLES; sample++, at_x += step.x, at_y += step.y) {
        int32_t column = AGE_CLAMP(at_x >> UNIT_BITS, 0, source->stride - MARGIN);
        int32_t row = AGE_CLAMP(at_y >> UNIT_BITS, 0, source->height - 1);
        offsets[sample] = (ptrdiff_t)row * source->stride + column;
    }
}

void age_blur(const AgeTarget *target, AgeRect area, const AgeEffect *effect, const AgeBitmap *source)
{
    Padded padded = pad(source);
    bool radial = effect->kind == AGE_EFFECT_RADIAL_BLUR;
    int32_t run = radial ? RADIAL_RUN : AGE_RUN_PIXELS;
    double radians = effect->degrees * M_PI / 180;
    Step step = step_along(cos(radians), sin(radians), effect->length);
    for (int32_t y = 0; y < area.bottom; y++) {
        uint32_t *row = age_bitmap_writable_row(target->bitmap, y);
        for (int32_t x = 0; x < area.right; x += run) {
            if (radial)
                step = step_along(x + (run - 1) / 2.0 - effect->x, (double)y - effect->y, effect->length);
            ptrdiff_t offsets[AGE_BLUR_SAMPLES];
            find_samples(&padded, x, y, step, offsets);
            target->kernels->average(row + x, padded.pixels, offsets, (size_t)AGE_MIN(area.right - x, run));
        }
    }
    free(padded.pixels);
}
