/* Reading a clip at any position, a little at a time.
 *
 * A reader decodes only forward, and goes back by starting over. That is slower than seeking, but it makes
 * what lies at a position independent of how the reader got there, which replays and snapshots rely on. */
#pragma once

#include "media/decoders.h"

/* Initialize it as {decoders, clip}. One reader gives either sound frames or pictures, not both. */
typedef struct AgeClipReader {
    AgeDecoders *decoders;
    AgeClip clip;
    AgeDecoder *decoder;
    bool opened;
    bool ended;
    uint64_t decoded;          /* frames or pictures so far */
    AGE_ARRAY(int16_t) recent; /* the latest frames, so that short loops and rewinds need no decoding */
} AgeClipReader;

void age_clip_reader_free(AgeClipReader *reader);

/* Points `samples` at frame `first`, and returns how many frames lie there. 0 past what can be decoded. */
size_t age_clip_reader_frames(AgeClipReader *reader, uint64_t first, const int16_t **samples);

/* Picture `index` of a movie, for the caller to free. Past the end it is the last picture. It has no bands if
 * none decodes. */
AgeBitmap age_clip_reader_picture(AgeClipReader *reader, uint32_t index);
