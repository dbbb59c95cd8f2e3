/* Replaying makes the pixels of a lineage again, at any render scale. It is how a frame gets sharp: the
 * machine draws at scale 1 and only records, and what the player sees is the same steps done through the same
 * compositor with every coordinate multiplied. At scale 3:
 *
 *     a glyph at (10, 20), 24 high      is painted at (30, 60), from a shape that is 72 high
 *     a 32 x 32 cell of a sprite sheet  is enlarged to 96 x 96 by itself, once, and kept in the cache
 *     a sprite at (5.5, 0)              is drawn at (16.5, 0)
 *
 * Nothing flows back, so scripts, saves and thumbnails cannot tell the scale, and it can change at any time.
 * Replaying at scale 1 gives exactly the pixels that the canvas had, which is what rewind does. */
#pragma once

#include "media/canvas_cache.h"

/* Initialize it as {pictures, painter}. */
typedef struct AgeReplayer {
    AgePictureOpener pictures;
    AgeGlyphPainter painter;

    AgeCanvasCache cache;
    AgeCanvas *last_frame; /* most of whose bands the next one can keep */
} AgeReplayer;

/* Frees the pixels that the replayer keeps. It can be used again. */
void age_replayer_clear(AgeReplayer *replayer);

/* The most that the cache keeps at a scale, in bytes, unless one frame needs more. A build with 32-bit
 * pointers, as the browser's is, has less memory to spend. */
static inline size_t age_replay_budget(int32_t scale)
{
    return (size_t)(scale - 1) * ((sizeof(void *) < 8 ? 48 : 128) << 20);
}

/* Whether a lineage of that size is small enough to be replayed at `scale`. */
bool age_replay_fits(AgeCanvasInfo info, int32_t scale);

/* The pixels of a lineage that fits. The caller frees them. */
AgeBitmap age_replay(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale);

/* As age_replay(), for a frame that follows another: only the parts that differ are drawn. The canvas is
 * borrowed until the replayer is next used. */
AgeCanvas *age_replay_frame(AgeReplayer *replayer, AgeLineage *lineage, int32_t scale);
