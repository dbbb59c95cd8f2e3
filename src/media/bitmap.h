/* Bitmaps that are cheap to copy. The pixels are stored in bands of 16 rows, which copies and snapshots
 * share until one of them writes. Pixels are 0xAARRGGBB, not premultiplied. */
#pragma once

#include "base/state_stream.h"
#include "model/geometry.h"
#include "model/image.h"

enum {
    AGE_BAND_ROWS = 16
};

/* A zeroed bitmap has no pixels, and is safe to free. */
typedef struct AgeBitmap {
    int32_t width;
    int32_t height;
    AgeBlock **bands;
} AgeBitmap;

/* The size must be valid: see age_image_size_is_valid(). */
AgeBitmap age_bitmap_new(int32_t width, int32_t height, uint32_t color);
AgeBitmap age_bitmap_from_image(const AgeImage *image);
AgeBitmap age_bitmap_share(const AgeBitmap *bitmap);
void age_bitmap_free(AgeBitmap *bitmap);

/* `image` is of the same size. */
void age_bitmap_copy_to_image(const AgeBitmap *bitmap, AgeImage *image);

static inline AgeRect age_bitmap_bounds(const AgeBitmap *bitmap)
{
    return (AgeRect){0, 0, bitmap->width, bitmap->height};
}

/* The band that starts at row `top`. */
static inline AgeRect age_bitmap_band(const AgeBitmap *bitmap, int32_t top)
{
    return (AgeRect){0, top, bitmap->width, AGE_MIN(top + AGE_BAND_ROWS, bitmap->height)};
}

static inline const uint32_t *age_bitmap_row(const AgeBitmap *bitmap, int32_t y)
{
    const uint32_t *band = (const void *)bitmap->bands[(uint32_t)y / AGE_BAND_ROWS]->data;
    return band + (uint32_t)y % AGE_BAND_ROWS * (size_t)bitmap->width;
}

/* Copies the row's band first if it is shared. Rows are contiguous only within a band. */
static inline uint32_t *age_bitmap_writable_row(AgeBitmap *bitmap, int32_t y)
{
    uint32_t *band = (void *)age_block_writable(&bitmap->bands[(uint32_t)y / AGE_BAND_ROWS]);
    return band + (uint32_t)y % AGE_BAND_ROWS * (size_t)bitmap->width;
}

/* For a caller that will write every pixel of the band at row `y`: spares it the copy of a shared band. */
void age_bitmap_discard_band(AgeBitmap *bitmap, int32_t y);

/* A failed restore leaves no bitmap. */
void age_bitmap_transfer(AgeBitmap *bitmap, AgeStateStream *stream);
