#include "media/draw/effects.h"

#include <math.h>

#include "media/draw/pixel.h"

enum {
    GREEN_SHIFT = 8,
    BLUR_REACH = 16, /* samples on each side of the pixel */
    BLUR_SAMPLES = 2 * BLUR_REACH + 1,
    BLUR_UNIT = 1 << 12, /* of the positions of samples */
};

/* The product takes in the whole pixel, so red and green have a small say in the alpha, as in the original.
 */
static void mask_row(uint32_t *row, int32_t width, int32_t y, const AgeEffect *effect, const AgeBitmap *mask)
{
    int64_t mask_y = (int64_t)y - effect->y;
    if (mask_y < 0 || mask_y >= mask->height)
        return;
    const uint32_t *levels = age_bitmap_row(mask, (int32_t)mask_y);
    int64_t end = AGE_MIN((int64_t)effect->x + mask->width, width);
    for (int64_t x = AGE_MAX(effect->x, 0); x < end; x++) {
        uint32_t product = (row[x] >> 8) * age_channel(levels[x - effect->x], GREEN_SHIFT);
        row[x] = (product & AGE_ALPHA_MASK) | (row[x] & AGE_RGB_MASK);
    }
}

/* Gives each channel 16 bits, so that one addition sums all four. */
static uint64_t spread(uint32_t pixel)
{
    return (pixel | (uint64_t)pixel << 24) & 0x00ff00ff00ff00ff;
}

static uint32_t average_along(const AgeBitmap *source, int32_t x, int32_t y, int32_t step_x, int32_t step_y)
{
    int32_t at_x = x * BLUR_UNIT + BLUR_UNIT / 2 - BLUR_REACH * step_x;
    int32_t at_y = y * BLUR_UNIT + BLUR_UNIT / 2 - BLUR_REACH * step_y;
    uint64_t sums = 0;
    for (int sample = 0; sample < BLUR_SAMPLES; sample++, at_x += step_x, at_y += step_y) {
        int32_t column = AGE_MIN(AGE_MAX(at_x, 0) / BLUR_UNIT, source->width - 1);
        int32_t row = AGE_MIN(AGE_MAX(at_y, 0) / BLUR_UNIT, source->height - 1);
        sums += spread(age_bitmap_row(source, row)[column]);
    }

    static const int shifts[] = {0, 16, 8, 24};
    uint32_t pixel = 0;
    for (int lane = 0; lane < 4; lane++)
        pixel |= (uint32_t)((uint16_t)(sums >> 16 * lane) + BLUR_REACH) / BLUR_SAMPLES << shifts[lane];
    return pixel;
}

/* The samples reach `length` pixels to either side: along one direction, or along the line from a centre. */
static void blur_row(uint32_t *row, int32_t width, int32_t y, const AgeEffect *effect,
                     const AgeBitmap *source)
{
    double step = fmin(fabsf(effect->length), AGE_MAX_IMAGE_SIDE) * BLUR_UNIT / BLUR_REACH;
    double along_x = cos(effect->degrees * M_PI / 180);
    double along_y = sin(effect->degrees * M_PI / 180);
    for (int32_t x = 0; x < width; x++) {
        if (effect->kind == AGE_EFFECT_RADIAL_BLUR) {
            double dx = (double)x - effect->x;
            double dy = (double)y - effect->y;
            double distance = sqrt(dx * dx + dy * dy);
            along_x = dx / AGE_MAX(distance, 1);
            along_y = dy / AGE_MAX(distance, 1);
        }
        row[x] = average_along(source, x, y, (int32_t)(along_x * step), (int32_t)(along_y * step));
    }
}

void age_apply_effect(const AgeTarget *target, const AgeEffect *effect, const AgeBitmap *first,
                      const AgeBitmap *second)
{
    AgeRect area = age_rect_intersection(age_bitmap_bounds(target->bitmap), age_bitmap_bounds(first));
    if (effect->kind == AGE_EFFECT_CROSSFADE)
        area = age_rect_intersection(area, age_bitmap_bounds(second));

    for (int32_t y = 0; y < area.bottom; y++) {
        uint32_t *row = age_bitmap_writable_row(target->bitmap, y);
        if (effect->kind == AGE_EFFECT_CROSSFADE) {
            target->kernels->crossfade(row, age_bitmap_row(first, y), age_bitmap_row(second, y),
                                       (size_t)area.right,
                                       (uint32_t)(effect->progress * AGE_FULL_WEIGHT + 0.5f));
        } else if (effect->length != 0) {
            blur_row(row, area.right, y, effect, first);
        } else {
            memcpy(row, age_bitmap_row(first, y), (size_t)area.right * sizeof *row);
            if (effect->kind == AGE_EFFECT_MASK)
                mask_row(row, area.right, y, effect, second);
        }
        for (int32_t x = 0; target->no_alpha && x < area.right; x++)
            row[x] |= AGE_ALPHA_MASK;
    }
}
