/* A movie's pictures as MPEG-1 codes them, and their conversion to pixels.
 *
 * FFmpeg's libswscale can do that too, but its versions disagree about the result, and a frame must be the
 * same on every system. In a browser it also takes four times as long. */
#pragma once

#include "media/bitmap.h"

typedef struct AgePlane {
    const uint8_t *samples;
    ptrdiff_t stride; /* from one row to the next */
} AgePlane;

/* Y'CbCr 4:2:0, by ITU-R BT.601: a brightness for each pixel, and two colour differences for each 2 x 2. */
typedef struct AgeYuvPicture {
    int32_t width;
    int32_t height;
    AgePlane luma;
    AgePlane blue;
    AgePlane red;
} AgeYuvPicture;

/* The size must be valid: see age_image_size_is_valid(). */
AgeBitmap age_yuv_to_bitmap(const AgeYuvPicture *picture);
