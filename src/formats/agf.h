/* AGF, the engine's own picture format. To load whatever a game may hold, see formats/picture.h. */
#pragma once

#include "base/bytes.h"
#include "model/image.h"

/* What a picture file says of itself, before any pixel is decoded. */
typedef struct AgePictureInfo {
    int32_t width;
    int32_t height;
    int depth; /* bits per pixel */
    bool has_alpha;
} AgePictureInfo;

bool age_is_agf(AgeBytes file);
bool age_agf_read_info(AgeBytes file, AgePictureInfo *info, AgeError *error);
bool age_agf_decode(AgeBytes file, AgeImage *image, AgeError *error);

/* Appends the picture without loss: at 8 bits if it has no more than 256 colours, else at 24, and with an
 * alpha plane if `has_alpha` is set. */
void age_agf_encode(const AgeImage *image, AgeBuffer *file);
