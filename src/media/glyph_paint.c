#include "media/glyph_paint.h"

#include <math.h>

#include "base/array.h"

/* One pass over a shape. */
typedef struct Pass {
    int32_t x;
    int32_t baseline;
    uint32_t color;
    const uint8_t *alphas; /* for each coverage */
} Pass;

static AgeRect target_bounds(AgeGlyphTarget target)
{
    return target.bitmap ? age_bitmap_bounds(target.bitmap)
                         : (AgeRect){0, 0, target.image->width, target.image->height};
}

static uint32_t *target_row(AgeGlyphTarget target, int32_t y)
{
    return target.bitmap ? age_bitmap_writable_row(target.bitmap, y)
                         : target.image->pixels + (size_t)y * (size_t)target.image->width;
}

/* Blends the colours, and keeps the greater of the two alphas. */
static uint32_t blend(uint32_t below, uint32_t color, uint32_t alpha)
{
    uint32_t below_alpha = below >> 24;
    if (alpha == 0xff || below_alpha == 0)
        return alpha << 24 | color;
    uint32_t pixel = AGE_MAX(below_alpha, alpha) << 24;
    if ((below & 0xffffff) == color) /* as for most passes of an outline */
        return pixel | color;
    for (int shift = 0; shift < 24; shift += 8)
        pixel |= ((below >> shift & 0xff) * (0xff - alpha) + (color >> shift & 0xff) * alpha) / 0xff << shift;
    return pixel;
}

static void paint_pass(AgeGlyphTarget target, const AgeGlyphShape *shape, Pass pass)
{
    AgeRect box = age_rect_at(pass.x + shape->left, pass.baseline + shape->top, shape->width, shape->height);
    AgeRect seen = age_rect_intersection(box, target_bounds(target));
    for (int32_t y = seen.top; y < seen.bottom; y++) {
        uint32_t *row = target_row(target, y);
        const uint8_t *coverage = shape->coverage + (y - box.top) * shape->width;
        for (int32_t x = seen.left; x < seen.right; x++) {
            uint8_t alpha = pass.alphas[coverage[x - box.left]];
            if (alpha > 0)
                row[x] = blend(row[x], pass.color & 0xffffff, alpha);
        }
    }
}

enum {
    CHUNK = 16 /* levels that a processor takes at once */
};

/* The loop of fixed length becomes one vector instruction. */
static void raise_to(uint8_t *restrict levels, const uint8_t *restrict others, size_t count)
{
    for (; count >= CHUNK; count -= CHUNK, levels += CHUNK, others += CHUNK) {
        for (size_t i = 0; i < CHUNK; i++)
            levels[i] = AGE_MAX(levels[i], others[i]);
    }
    for (size_t i = 0; i < count; i++)
        levels[i] = AGE_MAX(levels[i], others[i]);
}

/* A copy of the shape with blank margins. The caller frees its coverage. */
static AgeGlyphShape with_margins(const AgeGlyphShape *shape, int32_t x, int32_t y)
{
    AgeGlyphShape padded = {shape->left - x, shape->top - y, shape->width + 2 * x, shape->height + 2 * y};
    padded.coverage = age_alloc((size_t)padded.width, (size_t)padded.height);
    for (int32_t row = 0; row < shape->height; row++)
        memcpy(padded.coverage + (row + y) * padded.width + x, shape->coverage + row * shape->width,
               (size_t)shape->width);
    return padded;
}

/* How far each copy of an outline is moved, as a distance between indices into rows of one width. */
typedef AGE_ARRAY(int32_t) Shifts;

/* The original converts its angles to radians backwards, which scatters the samples: an outline of radius 1
 * lacks two of its corners. */
static Shifts outline_shifts(const AgeGlyphPaint *paint, int32_t width)
{
    Shifts shifts = {0};
    int32_t radii = paint->effect_x + paint->effect_y;
    float step = radii > 0 ? 360.0f / (sqrtf((float)radii) * 8.0f) : 360.0f;
    float degrees = 0;
    while (degrees < 360.0f) {
        float angle = degrees * 180.0f / (float)M_PI;
        age_array_push(&shifts, (int32_t)lroundf((float)paint->effect_x * cosf(angle)) +
                                    (int32_t)lroundf((float)paint->effect_y * sinf(angle)) * width);
        degrees += step;
    }
    return shifts;
}

/* Blends into one pixel what each copy of the shape has at that place. */
static uint32_t blend_copies(uint32_t below, const AgeGlyphShape *shape, int32_t place, Shifts shifts,
                             Pass pass)
{
    AGE_EACH (shift, &shifts) {
        int32_t source = place - *shift;
        uint8_t alpha =
            source >= 0 && source < shape->width * shape->height ? pass.alphas[shape->coverage[source]] : 0;
        below = alpha > 0 ? blend(below, pass.color & 0xffffff, alpha) : below;
    }
    return below;
}

/* An outline is a dozen or more copies of the shape, each a little aside. They have one colour, so on a
 * transparent pixel, or one of that colour, only the strongest of them shows. That is found for the whole
 * shape at once, and the copies are blended one by one only where the outline lies on something else. */
static void paint_outline(AgeGlyphTarget target, const AgeGlyphShape *shape, Pass pass,
                          const AgeGlyphPaint *paint)
{
    AgeGlyphShape padded = with_margins(shape, abs(paint->effect_x), abs(paint->effect_y));
    int32_t size = padded.width * padded.height;
    Shifts shifts = outline_shifts(paint, padded.width);
    uint8_t *strongest = age_alloc((size_t)size, 1);
    AGE_EACH (shift, &shifts)
        raise_to(strongest + AGE_MAX(*shift, 0), padded.coverage + AGE_MAX(-*shift, 0),
                 (size_t)AGE_MAX(size - abs(*shift), 0));

    uint32_t color = pass.color & 0xffffff;
    AgeRect box = age_rect_at(pass.x + padded.left, pass.baseline + padded.top, padded.width, padded.height);
    AgeRect seen = age_rect_intersection(box, target_bounds(target));
    for (int32_t y = seen.top; y < seen.bottom; y++) {
        uint32_t *row = target_row(target, y);
        for (int32_t x = seen.left; x < seen.right; x++) {
            int32_t place = (y - box.top) * padded.width + x - box.left;
            uint8_t alpha = pass.alphas[strongest[place]];
            if (alpha == 0)
                continue;
            bool strongest_decides = alpha == 0xff || row[x] >> 24 == 0 || (row[x] & 0xffffff) == color;
            row[x] = strongest_decides ? blend(row[x], color, alpha)
                                       : blend_copies(row[x], &padded, place, shifts, pass);
        }
    }
    free(strongest);
    age_array_free(&shifts);
    free(padded.coverage);
}

/* Gives each level the greatest of itself and its two neighbours. Rows end in blank margins, so they can be
 * taken as one. */
static void widen(uint8_t *levels, size_t count)
{
    uint8_t before = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t level = levels[i];
        uint8_t after = i + 1 < count ? levels[i + 1] : 0;
        levels[i] = AGE_MAX(level, AGE_MAX(before, after));
        before = level;
    }
}

/* At a larger scale the original's few samples would show as lumps. Here the shape is spread over the whole
 * ellipse, and painted once. */
static void paint_round_outline(AgeGlyphTarget target, const AgeGlyphShape *shape, Pass pass,
                                int32_t radius_x, int32_t radius_y)
{
    AgeGlyphShape spread = {shape->left - radius_x, shape->top - radius_y, shape->width + 2 * radius_x,
                            shape->height + 2 * radius_y};
    spread.coverage = age_alloc((size_t)spread.width, (size_t)spread.height);
    uint8_t *widened = with_margins(shape, radius_x, 0).coverage;

    /* From the ellipse's top to its middle, each row of it is wider than the last. */
    size_t size = (size_t)spread.width * (size_t)shape->height;
    int32_t reach = 0;
    for (int32_t dy = radius_y; dy >= 0; dy--) {
        float height = (float)dy / ((float)radius_y + 0.5f);
        for (; (float)reach + 1 <= ((float)radius_x + 0.5f) * sqrtf(1 - height * height); reach++)
            widen(widened, size);
        raise_to(spread.coverage + (radius_y - dy) * spread.width, widened, size);
        raise_to(spread.coverage + (radius_y + dy) * spread.width, widened, size);
    }
    paint_pass(target, &spread, pass);
    free(widened);
    free(spread.coverage);
}

void age_paint_shape(AgeGlyphTarget target, const AgeGlyphShape *shape, int32_t x, int32_t baseline,
                     const AgeGlyphPaint *paint)
{
    int levels = paint->antialiased && paint->alpha_in_17ths ? AGE_FULL_COVERAGE + 1 : AGE_FULL_COVERAGE;
    uint8_t alphas[AGE_FULL_COVERAGE + 1];
    uint8_t faint_alphas[AGE_FULL_COVERAGE + 1];
    for (int coverage = 0; coverage <= AGE_FULL_COVERAGE; coverage++) {
        alphas[coverage] = (uint8_t)(coverage * 0xff / levels);
        faint_alphas[coverage] = alphas[coverage >> 2];
    }

    int32_t scale = AGE_MAX(target.scale, 1);
    int32_t effect_x = paint->effect_x * scale;
    int32_t effect_y = paint->effect_y * scale;
    x *= scale;
    baseline *= scale;
    Pass effect = {x, baseline, paint->effect_color, alphas};
    if (paint->mode == AGE_RENDER_SHADOW)
        paint_pass(target, shape, (Pass){x + effect_x, baseline + effect_y, paint->effect_color, alphas});
    else if (paint->mode == AGE_RENDER_OUTLINE && shape->coverage && scale == 1)
        paint_outline(target, shape, effect, paint);
    else if (paint->mode == AGE_RENDER_OUTLINE && shape->coverage)
        paint_round_outline(target, shape, effect, abs(effect_x), abs(effect_y));
    paint_pass(target, shape, (Pass){x, baseline, paint->color, alphas});
    if (paint->mode == AGE_RENDER_FAINT_SECOND_PASS)
        paint_pass(target, shape, (Pass){x, baseline, paint->color, faint_alphas});
}

/* Copies `patch` along its rows so that it ends at `right`, and cuts it to what could be copied. */
static void paste(AgeGlyphTarget target, AgeRect *patch, int32_t right)
{
    AgeRect bounds = target_bounds(target);
    int32_t distance = right - patch->right;
    *patch = age_rect_intersection(*patch, bounds);
    patch->left = AGE_MAX(patch->left, -distance);
    patch->right = AGE_MIN(patch->right, bounds.right - distance);
    for (int32_t y = patch->top; y < patch->bottom && patch->left < patch->right; y++) {
        uint32_t *start = target_row(target, y) + patch->left;
        memmove(start + distance, start, (size_t)(patch->right - patch->left) * sizeof *start);
    }
}

void age_paint_dash_joints(AgeGlyphTarget target, const AgeGlyphShape *shape, const AgeGlyph *glyph,
                           const AgeFont *font, const AgeGlyphPaint *paint)
{
    int32_t scale = AGE_MAX(target.scale, 1);
    int32_t x = glyph->x * scale + shape->left;
    AgeRect patch = {x + paint->effect_x * scale, glyph->y * scale, x + shape->width - 2 * scale,
                     (glyph->y + font->size + 2 * paint->effect_y) * scale};
    if (glyph->joins_left)
        paste(target, &patch, x + scale);
    if (glyph->joins_right)
        paste(target, &patch, (glyph->x + glyph->width + font->bold + paint->effect_x) * scale);
}
