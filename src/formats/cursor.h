/* Windows .CUR files. */
#pragma once

#include "base/bytes.h"
#include "model/image.h"

typedef struct AgeCursorPicture {
    AgeImage image;
    int32_t hotspot_x;
    int32_t hotspot_y;
} AgeCursorPicture;

bool age_is_cursor(AgeBytes file);

/* Decodes the file's first image. Free it with age_image_free(). */
bool age_cursor_decode(AgeBytes file, AgeCursorPicture *cursor, AgeError *error);

/* Appends a 32-bit cursor. Fails if a side is above 256 pixels or the hotspot lies outside. */
bool age_cursor_encode(const AgeCursorPicture *cursor, AgeBuffer *file, AgeError *error);
