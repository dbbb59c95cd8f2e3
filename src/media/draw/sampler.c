#include "media/draw/shapes.h"

#include <math.h>

#include "media/draw/pixel.h"

/* With these limits, a walk across the widest target stays within 63 bits. */
enum {
    FARTHEST_POINT = 1 << 29,
    LONGEST_STEP = 1 << 15,
};

static int64_t to_fixed(double value, double limit)
{
    return (int64_t)((value > -limit ? AGE_MIN(value, limit) : -limit) * 0x1p32);
}

AgeSampler age_sampler_at(const AgeBitmap *bitmap, double x, double y, double step_x, double step_y)
{
    return (AgeSampler){bitmap,
                        to_fixed(x - 0.5, FARTHEST_POINT),
                        to_fixed(y - 0.5, FARTHEST_POINT),
                        to_fixed(step_x, LONGEST_STEP),
                        to_fixed(step_y, LONGEST_STEP),
                        age_bitmap_bounds(bitmap)};
}

static inline void tap(AgeTaps *taps, size_t i, const uint32_t *top, const uint32_t *bottom, int32_t left,
                       int32_t right)
{
    taps->texels[0][i] = top[left];
    taps->texels[1][i] = top[right];
    taps->texels[2][i] = bottom[left];
    taps->texels[3][i] = bottom[right];
}

/* Whether all four texels around the sampler's point lie within its limits. */
static bool is_inside(const AgeSampler *at)
{
    int64_t column = at->x >> 32;
    int64_t row = at->y >> 32;
    return column >= at->limits.left && column < at->limits.right - 1 && row >= at->limits.top &&
           row < at->limits.bottom - 1;
}

static void tap_at_edge(AgeTaps *taps, size_t i, const AgeSampler *at)
{
    AgeRect last = {at->limits.left, at->limits.top, at->limits.right - 1, at->limits.bottom - 1};
    int32_t column = (int32_t)(at->x >> 32);
    int32_t row = (int32_t)(at->y >> 32);
    tap(taps, i, age_bitmap_row(at->bitmap, AGE_CLAMP(row, last.top, last.bottom)),
        age_bitmap_row(at->bitmap, AGE_CLAMP(row + 1, last.top, last.bottom)),
        AGE_CLAMP(column, last.left, last.right), AGE_CLAMP(column + 1, last.left, last.right));
    taps->x_fractions[i] = (uint32_t)at->x;
    taps->y_fractions[i] = (uint32_t)at->y;
}

/* The samples lie on a line, so those that need no clamping are one stretch in the middle. */
void age_sampler_read(AgeSampler *sampler, const AgeKernels *kernels, uint32_t *pixels, size_t count)
{
    AgeTaps taps;
    AgeSampler at = *sampler;
    size_t first = 0;
    for (; first < count && !is_inside(&at); first++, age_sampler_skip(&at, 1))
        tap_at_edge(&taps, first, &at);

    age_sampler_skip(sampler, (int32_t)count);
    AgeSampler back = *sampler;
    size_t end = count;
    for (age_sampler_skip(&back, -1); end > first && !is_inside(&back); age_sampler_skip(&back, -1))
        tap_at_edge(&taps, --end, &back);

    const AgeBitmap bitmap = *at.bitmap;
    int64_t x = at.x;
    int64_t y = at.y;
    for (size_t i = first; i < end; i++, x += at.step_x, y += at.step_y) {
        int32_t row = (int32_t)(y >> 32);
        const uint32_t *top = age_bitmap_row(&bitmap, row) + (x >> 32);
        bool ends_band = (uint32_t)row % AGE_BAND_ROWS == AGE_BAND_ROWS - 1;
        tap(&taps, i, top, ends_band ? age_bitmap_row(&bitmap, row + 1) + (x >> 32) : top + bitmap.width, 0,
            1);
        taps.x_fractions[i] = (uint32_t)x;
        taps.y_fractions[i] = (uint32_t)y;
    }
    kernels->filter(pixels, &taps, 0, count);
}

static AgeRowSampler row_sampler_at(AgeSampler sampler, size_t count)
{
    uint32_t *memory = age_realloc(NULL, 7 * count, sizeof *memory);
    uint32_t *columns = memory + count;
    uint32_t *weights = memory + 2 * count;
    AgeRowSampler rows = {
        .x = sampler.x,
        .count = count,
        .map = {columns, weights, (size_t)sampler.bitmap->width},
        .rows = {{memory + 3 * count, memory + 4 * count}, {memory + 5 * count, memory + 6 * count}},
        .row_numbers = {-1, -1},
        .samples = memory,
    };
    int32_t last_pair = sampler.limits.right - 2;
    for (size_t i = 0; i < count; i++, sampler.x += sampler.step_x) {
        int32_t column = (int32_t)(sampler.x >> 32);
        columns[i] = (uint32_t)AGE_CLAMP(column, sampler.limits.left, last_pair);
        weights[i] = column > last_pair ? AGE_FULL_WEIGHT : age_filter_weight((uint32_t)sampler.x);
        if (column < sampler.limits.left)
            weights[i] = 0;
    }
    return rows;
}

void age_row_sampler_free(AgeRowSampler *rows)
{
    free(rows->samples);
    *rows = (AgeRowSampler){0};
}

static const AgeFineRow *stretched_row(AgeRowSampler *rows, const AgeBitmap *bitmap,
                                       const AgeKernels *kernels, int32_t y)
{
    if (rows->row_numbers[y % 2] != y)
        kernels->stretch(&rows->rows[y % 2], age_bitmap_row(bitmap, y), &rows->map, 0, rows->count);
    rows->row_numbers[y % 2] = y;
    return &rows->rows[y % 2];
}

const uint32_t *age_row_sampler_read(AgeRowSampler *rows, const AgeSampler *sampler,
                                     const AgeKernels *kernels, size_t count)
{
    if (rows->count != count || rows->x != sampler->x) {
        age_row_sampler_free(rows);
        *rows = row_sampler_at(*sampler, count);
    }
    uint32_t *pixels = rows->samples;
    AgeRect limits = sampler->limits;
    int32_t row = (int32_t)(sampler->y >> 32);
    int32_t upper = AGE_CLAMP(row, limits.top, limits.bottom - 1);
    int32_t lower = AGE_CLAMP(row + 1, limits.top, limits.bottom - 1);
    uint32_t down = age_filter_weight((uint32_t)sampler->y);
    if (down == 0)
        kernels->resample(pixels, age_bitmap_row(sampler->bitmap, upper), &rows->map, 0, rows->count);
    else
        kernels->interpolate(pixels, stretched_row(rows, sampler->bitmap, kernels, upper),
                             stretched_row(rows, sampler->bitmap, kernels, lower), down, 0, rows->count);
    return pixels;
}

int32_t age_first_pixel_from(double edge, int32_t low, int32_t high)
{
    if (!(edge > low))
        return low;
    return edge < high ? (int32_t)ceil(edge - 0.5) : high;
}
