/* Uncompressed Windows bitmaps, which the engine takes in place of an AGF. */
#pragma once

#include "formats/agf.h"

bool age_is_bmp(AgeBytes file);
bool age_bmp_read_info(AgeBytes file, AgePictureInfo *info, AgeError *error);

/* At 32 bits the fourth byte is alpha. */
bool age_bmp_decode(AgeBytes file, AgeImage *image, AgeError *error);

/* Appends the picture at 24 bits, or at 32 if `has_alpha` is set. The file-size field, the word at 2, is
 * right. */
void age_bmp_encode(const AgeImage *image, AgeBuffer *file);
