/* Encoding sound and movies in the formats that games use. */
#pragma once

#include "base/bytes.h"
#include "model/image.h"

/* `stereo` is 2 x `frames` samples at 44,100 Hz. Appends an Ogg Vorbis file. */
bool encode_ogg(const int16_t *stereo, size_t frames, AgeBuffer *out, AgeError *error);

typedef struct MovieSource {
    int32_t width;
    int32_t height;
    uint32_t picture_count;
    int pictures_per_second; /* 24, 25 or 30 */

    /* Called for each picture in turn. The image still holds the one before. */
    void (*paint)(void *context, uint32_t index, AgeImage *image);
    void *context;

    const int16_t *samples; /* as for encode_ogg(); with no frames the movie has no sound stream */
    size_t frames;
} MovieSource;

/* Appends an MPEG-1 program stream. */
bool encode_movie(const MovieSource *source, AgeBuffer *out, AgeError *error);
