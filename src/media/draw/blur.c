/* Taken pixel by pixel, a blur of 1280 x 720 is up to 19 million bilinear samples. Both blurs are regular
 * enough to be done on whole rows instead, as a weighted mean of a few rows that vector kernels can take. */
#include "media/draw/effects.h"

#include <math.h>

#include "media/draw/pixel.h"

/* The directional blur
 *
 * Every pixel has its samples at the same offsets, so the four texels of each sample are gathered once into a
 * list of weighted offsets. Samples mostly share texels: a horizontal blur of length 100 has its 21 samples
 * half a pixel apart, and comes to the 11 offsets from -5 to 5. */

enum {
    SAMPLES_EACH_WAY = 10,
    DIRECTIONAL_SAMPLES = 2 * SAMPLES_EACH_WAY + 1,
    LENGTH_PER_PIXEL = 20, /* of the farthest sample's distance, along the target's longer side */
};
_Static_assert(4 * DIRECTIONAL_SAMPLES <= AGE_MAX_MIX_TERMS, "each sample may need four texels of its own");

typedef struct Offset {
    int32_t dx;
    int32_t dy;
    int64_t weight; /* AGE_FULL_WEIGHT squared for a whole sample */
} Offset;

typedef struct Stencil {
    Offset offsets[AGE_MAX_MIX_TERMS];
    size_t count;
} Stencil;

/* A point on one axis: the texel at or before it, and the weight of the next one. */
typedef struct Position {
    int32_t texel;
    int32_t weight;
} Position;

static Position position_at(double texels)
{
    int32_t fixed =
        (int32_t)floor(AGE_CLAMP(texels, -AGE_MAX_IMAGE_SIDE, AGE_MAX_IMAGE_SIDE) * AGE_FULL_WEIGHT + 0.5);
    return (Position){fixed >> 8, fixed & (AGE_FULL_WEIGHT - 1)};
}

static void add_offset(Stencil *stencil, int32_t dx, int32_t dy, int32_t weight)
{
    if (weight == 0)
        return;
    Offset *offset = stencil->offsets;
    while (offset < stencil->offsets + stencil->count && (offset->dx != dx || offset->dy != dy))
        offset++;
    if (offset == stencil->offsets + stencil->count)
        stencil->offsets[stencil->count++] = (Offset){dx, dy};
    offset->weight += weight;
}

/* The shader measures in fractions of the target's sides, so the blur is weaker along the shorter one. */
static Stencil directional_stencil(const AgeEffect *effect, const AgeBitmap *target)
{
    double radians = effect->degrees * M_PI / 180;
    double step =
        (double)effect->length / LENGTH_PER_PIXEL / SAMPLES_EACH_WAY / AGE_MAX(target->width, target->height);
    /* In single precision, so that the last bit of a C library's sine does not reach the pixels. */
    double step_x = step * target->width * (float)cos(radians);
    double step_y = step * target->height * (float)sin(radians);

    Stencil stencil = {0};
    for (int sample = -SAMPLES_EACH_WAY; sample <= SAMPLES_EACH_WAY; sample++) {
        Position x = position_at(sample * step_x);
        Position y = position_at(sample * step_y);
        add_offset(&stencil, x.texel, y.texel, (AGE_FULL_WEIGHT - x.weight) * (AGE_FULL_WEIGHT - y.weight));
        add_offset(&stencil, x.texel + 1, y.texel, x.weight * (AGE_FULL_WEIGHT - y.weight));
        add_offset(&stencil, x.texel, y.texel + 1, (AGE_FULL_WEIGHT - x.weight) * y.weight);
        add_offset(&stencil, x.texel + 1, y.texel + 1, x.weight * y.weight);
    }
    return stencil;
}

/* The weight of a term that has the stretch from `start` to `end` of `total`. Rounding both ends makes
 * neighbouring stretches add up to exactly UINT16_MAX. */
static uint16_t term_weight(int64_t start, int64_t end, int64_t total)
{
    return (uint16_t)(end * UINT16_MAX / total - start * UINT16_MAX / total);
}

/* `count` pixels of a row from column `x` on. If they reach past an end, they are put together in `spare`. */
static const uint32_t *run_of(const AgeBitmap *source, int32_t x, int32_t y, int32_t count, uint32_t *spare)
{
    const uint32_t *row = age_bitmap_row(source, AGE_CLAMP(y, 0, source->height - 1));
    if (x >= 0 && x + count <= source->width)
        return row + x;

    int32_t first_inside = AGE_CLAMP(-x, 0, count);
    int32_t end_inside = AGE_CLAMP(source->width - x, 0, count);
    for (int32_t i = 0; i < first_inside; i++)
        spare[i] = row[0];
    if (first_inside < end_inside)
        memcpy(spare + first_inside, row + (x + first_inside),
               (size_t)(end_inside - first_inside) * sizeof *row);
    for (int32_t i = end_inside; i < count; i++)
        spare[i] = row[source->width - 1];
    return spare;
}

static void blur_along_direction(const AgeTarget *target, AgeRect area, const AgeEffect *effect,
                                 const AgeBitmap *source)
{
    Stencil stencil = directional_stencil(effect, target->bitmap);
    AgeMixTerm terms[AGE_MAX_MIX_TERMS];
    int64_t total = (int64_t)DIRECTIONAL_SAMPLES * AGE_FULL_WEIGHT * AGE_FULL_WEIGHT;
    int64_t used = 0;
    for (size_t i = 0; i < stencil.count; used += stencil.offsets[i++].weight)
        terms[i].weight = term_weight(used, used + stencil.offsets[i].weight, total);

    typedef uint32_t Run[AGE_RUN_PIXELS];
    Run *spares = age_alloc(stencil.count, sizeof *spares);
    for (int32_t y = area.top; y < area.bottom; y++) {
        uint32_t *row = age_bitmap_writable_row(target->bitmap, y);
        for (int32_t x = 0; x < area.right; x += AGE_RUN_PIXELS) {
            int32_t count = AGE_MIN(area.right - x, AGE_RUN_PIXELS);
            for (size_t i = 0; i < stencil.count; i++)
                terms[i].pixels =
                    run_of(source, x + stencil.offsets[i].dx, y + stencil.offsets[i].dy, count, spares[i]);
            target->kernels->mix(row + x, terms, stencil.count, 0, (size_t)count);
        }
    }
    free(spares);
}

/* The radial blur
 *
 * Sample i of every pixel lies the same fraction of the way to the centre, so those samples together are the
 * picture enlarged about the centre, and the blur is the mean of ten such zooms. A zoom treats x and y apart:
 * each source row is stretched once, and two stretched rows are weighed into a row of the result. */

enum {
    ZOOMS = 10,
    LENGTH_TO_CENTER = 1024, /* at this length, an eleventh sample would lie on the centre */
};

typedef struct Zoom {
    double pull; /* the fraction of the way to the centre */
    AgeRowMap map;

    /* The last even and the last odd source row that were stretched, and their numbers. */
    uint32_t *rows[2];
    int32_t row_numbers[2];
} Zoom;

/* Where a pixel's sample lies on an axis of `size` texels. There is a texel after it, unless `size` is 1. */
static Position pulled_position(int32_t pixel, int32_t center, double pull, int32_t size)
{
    double texels = pixel + (center - (pixel + 0.5)) * pull;
    Position at = position_at(AGE_CLAMP(texels, 0, size - 1));
    return at.texel > 0 && at.texel == size - 1 ? (Position){size - 2, AGE_FULL_WEIGHT} : at;
}

enum {
    ROWS_PER_ZOOM = 4 /* of scratch memory: the map's columns and weights, and two stretched rows */
};

static Zoom new_zoom(double pull, int32_t center_x, int32_t source_width, size_t width, uint32_t *scratch)
{
    uint32_t *columns = scratch;
    uint32_t *weights = scratch + width;
    for (size_t x = 0; x < width; x++) {
        Position at = pulled_position((int32_t)x, center_x, pull, source_width);
        columns[x] = (uint32_t)at.texel;
        weights[x] = (uint32_t)at.weight;
    }
    return (Zoom){
        pull, {columns, weights, (size_t)source_width}, {scratch + 2 * width, scratch + 3 * width}, {-1, -1}};
}

static const uint32_t *stretched_row(Zoom *zoom, const AgeKernels *kernels, const AgeBitmap *source,
                                     int32_t y, size_t width)
{
    const uint32_t *row = age_bitmap_row(source, y);
    if (zoom->pull == 0 || source->width == 1)
        return row;
    if (zoom->row_numbers[y % 2] != y)
        kernels->resample(zoom->rows[y % 2], row, &zoom->map, 0, width);
    zoom->row_numbers[y % 2] = y;
    return zoom->rows[y % 2];
}

static void blur_toward_center(const AgeTarget *target, AgeRect area, const AgeEffect *effect,
                               const AgeBitmap *source)
{
    size_t width = (size_t)area.right;
    uint32_t *scratch = age_alloc(width * ROWS_PER_ZOOM * ZOOMS, sizeof *scratch);
    Zoom zooms[ZOOMS];
    for (size_t i = 0; i < ZOOMS; i++)
        zooms[i] = new_zoom((double)i / ZOOMS * effect->length / LENGTH_TO_CENTER, effect->x, source->width,
                            width, scratch + i * ROWS_PER_ZOOM * width);

    const int64_t total = (int64_t)ZOOMS * AGE_FULL_WEIGHT;
    for (int32_t y = area.top; y < area.bottom; y++) {
        AgeMixTerm terms[2 * ZOOMS];
        size_t term_count = 0;
        int64_t used = 0;
        for (Zoom *zoom = zooms; zoom < zooms + ZOOMS; zoom++) {
            Position at = pulled_position(y, effect->y, zoom->pull, source->height);
            const int32_t weights[] = {AGE_FULL_WEIGHT - at.weight, at.weight};
            for (int below = 0; below < 2; used += weights[below++]) {
                if (weights[below] > 0)
                    terms[term_count++] =
                        (AgeMixTerm){stretched_row(zoom, target->kernels, source, at.texel + below, width),
                                     term_weight(used, used + weights[below], total)};
            }
        }
        target->kernels->mix(age_bitmap_writable_row(target->bitmap, y), terms, term_count, 0, width);
    }
    free(scratch);
}

void age_blur(const AgeTarget *target, AgeRect area, const AgeEffect *effect, const AgeBitmap *source)
{
    if (effect->kind == AGE_EFFECT_RADIAL_BLUR)
        blur_toward_center(target, area, effect, source);
    else
        blur_along_direction(target, area, effect, source);
}
