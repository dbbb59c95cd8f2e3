/* Sounds and movies as files. Their lengths and sizes are read from the containers here, with no decoder, so
 * that a game runs the same whether or not it can be heard. */
#pragma once

#include "model/sound.h"

typedef enum AgeContainer {
    AGE_CONTAINER_WAV,
    AGE_CONTAINER_OGG,
    AGE_CONTAINER_MPEG,
} AgeContainer;

typedef struct AgeClip {
    const char *name; /* for messages; borrowed, and left to the caller */
    AgeContainer container;
    AgeBytes content; /* the part of the file that a decoder gets; borrowed */
    AgeClipInfo info;
} AgeClip;

/* WAVE, or Ogg Vorbis with or without the maker's AOGG header. The first bytes decide, never the name. */
bool age_clip_read_sound(AgeBytes file, AgeClip *clip, AgeError *error);

/* An MPEG-1 program stream. One that is cut short is as long as what is left of it. */
bool age_clip_read_movie(AgeBytes file, AgeClip *clip, AgeError *error);

/* Sets the lengths of a clip whose sound has `frames` at `rate` a second. */
bool age_clip_set_sound_length(AgeClipInfo *info, uint64_t frames, uint32_t rate, AgeError *error);
