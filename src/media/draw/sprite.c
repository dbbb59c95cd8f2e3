/* Drawing a rectangle of a texture: row by row if it lies on whole pixels, and otherwise by sampling. */
#include <math.h>

#include "media/draw/shapes.h"

/* Far more than rounding can move an edge, and far less than a pixel. */
#define EDGE_MARGIN (1.0 / 256)

static bool is_upright(const AgeAffine *placement)
{
    return placement->xy == 0 && placement->yx == 0;
}

/* The sprite must overlap the target, so that its position fits an integer. */
static bool is_on_whole_pixels(const AgeAffine *placement)
{
    return is_upright(placement) && placement->xx == 1 && placement->yy == 1 &&
           placement->dx == (float)(int32_t)placement->dx && placement->dy == (float)(int32_t)placement->dy;
}

static double determinant(const AgeAffine *placement)
{
    return (double)placement->xx * placement->yy - (double)placement->xy * placement->yx;
}

/* The pixels whose centres lie in the box around the sprite's corners, made larger by `margin`. */
static AgeRect box(const AgeSprite *sprite, AgeRect bounds, double margin)
{
    const AgeAffine *at = &sprite->placement;
    double area = determinant(at);
    if (area == 0 || !isfinite(area + at->dx + at->dy))
        return (AgeRect){0};

    double width = age_rect_width(sprite->source);
    double height = age_rect_height(sprite->source);
    double left = at->dx + AGE_MIN(at->xx, 0) * width + AGE_MIN(at->yx, 0) * height;
    double right = at->dx + AGE_MAX(at->xx, 0) * width + AGE_MAX(at->yx, 0) * height;
    double top = at->dy + AGE_MIN(at->xy, 0) * width + AGE_MIN(at->yy, 0) * height;
    double bottom = at->dy + AGE_MAX(at->xy, 0) * width + AGE_MAX(at->yy, 0) * height;
    return (AgeRect){age_first_pixel_from(left - margin, bounds.left, bounds.right),
                     age_first_pixel_from(top - margin, bounds.top, bounds.bottom),
                     age_first_pixel_from(right + margin, bounds.left, bounds.right),
                     age_first_pixel_from(bottom + margin, bounds.top, bounds.bottom)};
}

AgeRect age_sprite_bounds(const AgeSprite *sprite, AgeRect bounds)
{
    return box(sprite, bounds, EDGE_MARGIN);
}

AgeRect age_sprite_interior(const AgeSprite *sprite, AgeRect bounds)
{
    return is_upright(&sprite->placement) ? box(sprite, bounds, -EDGE_MARGIN) : (AgeRect){0};
}

static void copy_area(AgeBlendArea area)
{
    for (; area.height > 0; age_next_row(&area))
        memcpy(area.target, area.source, area.width * sizeof *area.target);
}

static void draw_rows(const AgeTarget *target, const AgeLayer *layer, AgeRect part,
                      const AgeBlending *blending)
{
    const AgeSprite *sprite = &layer->item.sprite;
    int32_t source_x = sprite->source.left + part.left - (int32_t)sprite->placement.dx;
    int32_t source_y = sprite->source.top + part.top - (int32_t)sprite->placement.dy;
    bool plain_copy =
        sprite->color == AGE_WHITE &&
        (blending->blend == AGE_BLEND_COPY ? layer->opaque || (!sprite->alpha_test && !target->no_alpha)
                                           : layer->opaque && blending->blend == AGE_BLEND_NORMAL);

    /* The rows of a bitmap follow each other only within a band, and the part may take from two. */
    const AgeBitmap *texture = layer->textures[0];
    for (int32_t y = 0, rows; y < age_rect_height(part); y += rows) {
        rows = AGE_MIN(age_rect_height(part) - y, AGE_BAND_ROWS - (source_y + y) % AGE_BAND_ROWS);
        AgeBlendArea area = {
            .target = age_bitmap_writable_row(target->bitmap, part.top + y) + part.left,
            .source = age_bitmap_row(texture, source_y + y) + source_x,
            .width = (size_t)age_rect_width(part),
            .height = (size_t)rows,
            .target_stride = (size_t)target->bitmap->width,
            .source_stride = (size_t)texture->width,
        };
        if (plain_copy)
            copy_area(area);
        else
            target->kernels->blend(&area, blending);
    }
}

typedef struct Span {
    int32_t first;
    int32_t end;
} Span;

/* Keeps the x for which 0 <= start + x * step < size. */
static Span narrow(Span span, double start, double step, double size)
{
    if (step == 0)
        return start >= 0 && start < size ? span : (Span){0};
    double at_zero = -start / step;
    double at_size = (size - start) / step;
    double first = step > 0 ? ceil(at_zero) : floor(at_size) + 1;
    double end = step > 0 ? ceil(at_size) : floor(at_zero) + 1;
    return (Span){age_first_pixel_from(first, span.first, span.end),
                  age_first_pixel_from(end, span.first, span.end)};
}

/* Narrows `part` to the sprite's pixels in row `y`, and starts a sampler at the first. False if there are
 * none. */
static bool begin_row(const AgeTarget *target, const AgeLayer *layer, int32_t y, Span *part,
                      AgeSampler *sampler)
{
    const AgeSprite *sprite = &layer->item.sprite;
    const AgeAffine *at = &sprite->placement;
    double area = determinant(at);
    double from_x = 0.5 - at->dx;
    double from_y = y + 0.5 - at->dy;

    /* The point of the rectangle that lands on the centre of the row's first pixel, and the way to the next.
     */
    double u = (from_x * at->yy - from_y * at->yx) / area;
    double v = (from_y * at->xx - from_x * at->xy) / area;
    double step_u = at->yy / area;
    double step_v = -at->xy / area;
    Span span = narrow((Span){0, target->bitmap->width}, u, step_u, age_rect_width(sprite->source));
    span = narrow(span, v, step_v, age_rect_height(sprite->source));
    *part = (Span){AGE_MAX(span.first, part->first), AGE_MIN(span.end, part->end)};
    if (part->first >= part->end)
        return false;

    *sampler = age_sampler_at(layer->textures[0], sprite->source.left + u + span.first * step_u,
                              sprite->source.top + v + span.first * step_v, step_u, step_v);
    if (sprite->clamped)
        sampler->limits = sprite->source;
    age_sampler_skip(sampler, part->first - span.first);
    return true;
}

static void draw_sampled(const AgeTarget *target, const AgeLayer *layer, AgeRect part,
                         const AgeBlending *blending)
{
    for (int32_t y = part.top; y < part.bottom; y++) {
        Span span = {part.left, part.right};
        AgeSampler sampler;
        if (!begin_row(target, layer, y, &span, &sampler))
            continue;
        uint32_t *row = age_bitmap_writable_row(target->bitmap, y);
        for (int32_t x = span.first; x < span.end; x += AGE_RUN_PIXELS) {
            uint32_t texels[AGE_RUN_PIXELS];
            size_t count = (size_t)AGE_MIN(span.end - x, AGE_RUN_PIXELS);
            age_sampler_read(&sampler, target->kernels, texels, count);
            age_blend_row(target->kernels, row + x, texels, count, blending);
        }
    }
}

/* Gives the pixels of draw_sampled() several times as fast, since every row has the same span and columns. */
static void draw_upright(const AgeTarget *target, const AgeLayer *layer, AgeRect part,
                         const AgeBlending *blending, AgeRowSampler *rows)
{
    for (int32_t y = part.top; y < part.bottom; y++) {
        Span span = {part.left, part.right};
        AgeSampler sampler;
        if (!begin_row(target, layer, y, &span, &sampler))
            continue;
        size_t count = (size_t)(span.end - span.first);
        const uint32_t *texels = age_row_sampler_read(rows, &sampler, target->kernels, count);
        age_blend_row(target->kernels, age_bitmap_writable_row(target->bitmap, y) + span.first, texels, count,
                      blending);
    }
}

void age_sprite_draw(const AgeTarget *target, const AgeLayer *layer, AgeRect part, AgeRowSampler *rows)
{
    const AgeSprite *sprite = &layer->item.sprite;
    AgeBlending blending = age_blending_for(target, layer->item.blend, sprite->color);
    blending.alpha_test = sprite->alpha_test;
    if (is_on_whole_pixels(&sprite->placement))
        draw_rows(target, layer, part, &blending);
    else if (is_upright(&sprite->placement) && age_rect_width(sprite->source) > 1)
        draw_upright(target, layer, part, &blending, rows);
    else
        draw_sampled(target, layer, part, &blending);
}
