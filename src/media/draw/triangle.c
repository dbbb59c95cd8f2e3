/* Drawing a triangle, with its colour, texture coordinates and depth interpolated and no perspective. */
#include <math.h>

#include "media/draw/pixel.h"
#include "media/draw/shapes.h"

/* Positive if the corners run clockwise on screen. */
static double doubled_area(const AgeVertex triangle[3])
{
    AgeVector a = triangle[0].position, b = triangle[1].position, c = triangle[2].position;
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)c.x - a.x) * ((double)b.y - a.y);
}

AgeRect age_triangle_bounds(const AgeVertex triangle[3], AgeRect bounds)
{
    double area = doubled_area(triangle);
    if (!isfinite(area) || area <= 0)
        return (AgeRect){0};
    AgeVector a = triangle[0].position, b = triangle[1].position, c = triangle[2].position;
    return (AgeRect){age_first_pixel_from(fminf(a.x, fminf(b.x, c.x)), bounds.left, bounds.right),
                     age_first_pixel_from(fminf(a.y, fminf(b.y, c.y)), bounds.top, bounds.bottom),
                     age_first_pixel_from(fmaxf(a.x, fmaxf(b.x, c.x)), bounds.left, bounds.right),
                     age_first_pixel_from(fmaxf(a.y, fmaxf(b.y, c.y)), bounds.top, bounds.bottom)};
}

/* A value along one row of pixels. */
typedef struct Ramp {
    double start; /* at the centre of pixel 0 */
    double step;
} Ramp;

static double ramp_at(Ramp ramp, int32_t x)
{
    return ramp.start + x * ramp.step;
}

typedef struct Scanline {
    const AgeVertex *corners;
    Ramp shares[2]; /* of the second and the third corner */
    int32_t first;  /* these two are of the target's whole row, whatever part of it is drawn */
    int32_t end;
} Scanline;

/* An edge is always followed downward, so two triangles that share it agree on every pixel. */
static Scanline row_of(const AgeVertex triangle[3], int32_t width, int32_t y)
{
    double center = y + 0.5;
    double left = INFINITY;
    double right = -INFINITY;
    for (int corner = 0; corner < 3; corner++) {
        AgeVector from = triangle[corner].position, to = triangle[(corner + 1) % 3].position;
        AgeVector top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
        if (center < top.y || center >= bottom.y)
            continue;
        double x = top.x + (center - top.y) * ((double)bottom.x - top.x) / ((double)bottom.y - top.y);
        left = fmin(left, x);
        right = fmax(right, x);
    }

    AgeVector a = triangle[0].position, b = triangle[1].position, c = triangle[2].position;
    double area = doubled_area(triangle);
    double dx = 0.5 - a.x, dy = center - a.y;
    return (Scanline){
        triangle,
        {{(dx * ((double)c.y - a.y) - dy * ((double)c.x - a.x)) / area, ((double)c.y - a.y) / area},
         {(dy * ((double)b.x - a.x) - dx * ((double)b.y - a.y)) / area, ((double)a.y - b.y) / area}},
        age_first_pixel_from(left, 0, width),
        age_first_pixel_from(right, 0, width),
    };
}

static Ramp interpolate(const Scanline *row, double a, double b, double c)
{
    return (Ramp){a + (b - a) * row->shares[0].start + (c - a) * row->shares[1].start,
                  (b - a) * row->shares[0].step + (c - a) * row->shares[1].step};
}

/* A sampler's steps add up rounding. So each run starts at the same pixel, whichever of its pixels are
 * wanted. */
static int32_t start_of_run(const Scanline *row, int32_t x)
{
    return x - (x - row->first) % AGE_RUN_PIXELS;
}

static void sample(const AgeTarget *target, const AgeBitmap *texture, const Scanline *row, int32_t x,
                   uint32_t *texels, size_t count)
{
    const AgeVertex *corners = row->corners;
    Ramp u = interpolate(row, corners[0].u, corners[1].u, corners[2].u);
    Ramp v = interpolate(row, corners[0].v, corners[1].v, corners[2].v);
    int32_t start = start_of_run(row, x);
    AgeSampler sampler =
        age_sampler_at(texture, ramp_at(u, start) * texture->width, ramp_at(v, start) * texture->height,
                       u.step * texture->width, v.step * texture->height);
    age_sampler_skip(&sampler, x - start);
    age_sampler_read(&sampler, target->kernels, texels, count);
}

/* White where there is no texture. A second texture is blended over the first by its alpha. */
static void read_texels(const AgeTarget *target, const AgeLayer *layer, const Scanline *row, int32_t x,
                        uint32_t *texels, size_t count)
{
    const AgeBitmap *first = layer->textures[0];
    const AgeBitmap *second = layer->textures[1];
    if (!first && !second) {
        memset(texels, 0xff, count * sizeof *texels);
        return;
    }
    sample(target, first ? first : second, row, x, texels, count);
    if (first && second) {
        uint32_t over[AGE_RUN_PIXELS];
        sample(target, second, row, x, over, count);
        age_blend_row(target->kernels, texels, over, count, &(AgeBlending){AGE_BLEND_NORMAL, AGE_WHITE});
    }
}

static void shade(const Scanline *row, int32_t x, uint32_t *texels, size_t count)
{
    const AgeVertex *corners = row->corners;
    Ramp channels[4];
    for (int channel = 0; channel < 4; channel++)
        channels[channel] = interpolate(row, age_channel(corners[0].color, 8 * channel),
                                        age_channel(corners[1].color, 8 * channel),
                                        age_channel(corners[2].color, 8 * channel));
    for (size_t i = 0; i < count; i++) {
        uint32_t color = 0;
        for (int channel = 0; channel < 4; channel++) {
            double level = ramp_at(channels[channel], x + (int32_t)i) + 0.5;
            color |= (level > 0 ? (uint32_t)AGE_MIN(level, UINT8_MAX) : 0) << 8 * channel;
        }
        texels[i] = age_pixel_modulate(texels[i], color);
    }
}

static void draw_run(const AgeTarget *target, const AgeLayer *layer, const Scanline *row, uint32_t *pixels,
                     int32_t x, int32_t end)
{
    const AgeVertex *corners = row->corners;
    bool flat = corners[0].color == corners[1].color && corners[0].color == corners[2].color;
    if (flat && corners[0].color >> AGE_ALPHA_SHIFT == 0 && layer->item.blend != AGE_BLEND_COPY)
        return;
    AgeBlending blending = age_blending_for(target, layer->item.blend, flat ? corners[0].color : AGE_WHITE);
    for (int32_t next; x < end; x = next) {
        uint32_t texels[AGE_RUN_PIXELS];
        next = AGE_MIN(start_of_run(row, x) + AGE_RUN_PIXELS, end);
        size_t count = (size_t)(next - x);
        read_texels(target, layer, row, x, texels, count);
        if (!flat)
            shade(row, x, texels, count);
        age_blend_row(target->kernels, pixels + x, texels, count, &blending);
    }
}

/* Stores the depth of a pixel that passes. */
static bool passes_depth_test(Ramp depth, int32_t x, float *stored)
{
    double z = ramp_at(depth, x);
    if (!(z >= 0 && z <= 1) || (float)z > stored[x])
        return false;
    stored[x] = (float)z;
    return true;
}

void age_triangle_draw(const AgeTarget *target, const AgeLayer *layer, AgeRect part, float *depths)
{
    const AgeVertex *corners = layer->item.triangle;
    for (int32_t y = part.top; y < part.bottom; y++) {
        Scanline row = row_of(corners, target->bitmap->width, y);
        int32_t first = AGE_MAX(row.first, part.left), end = AGE_MIN(row.end, part.right);
        uint32_t *pixels = age_bitmap_writable_row(target->bitmap, y);
        if (!depths) {
            draw_run(target, layer, &row, pixels, first, end);
            continue;
        }

        float *stored = depths + (size_t)(y % AGE_BAND_ROWS) * (size_t)target->bitmap->width;
        Ramp depth = interpolate(&row, corners[0].position.z, corners[1].position.z, corners[2].position.z);
        for (int32_t x = first; x < end; x++) {
            int32_t start = x;
            while (x < end && passes_depth_test(depth, x, stored))
                x++;
            draw_run(target, layer, &row, pixels, start, x);
        }
    }
}
