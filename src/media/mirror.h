/* A mirror is a copy of the frame outside the engine: a window's texture, or a page's canvas element. Most
 * frames are the last one with a glyph or an icon changed, so a mirror that shows the last one is sent only
 * the parts that were drawn again. */
#pragma once

#include "media/bitmap.h"

/* Initialize it as {context, copy}. */
typedef struct AgeMirror {
    void *context;

    /* `part` lies within one band. A frame whose size is not the last one's comes whole. `frame` stays valid
     * until the game runs on. */
    void (*copy)(void *context, const AgeBitmap *frame, AgeRect part);

    AgeBlock *version; /* of the canvas that it shows, or NULL */
} AgeMirror;

/* Makes the next update a whole one. Call it also when the mirror is no longer needed. */
static inline void age_mirror_forget(AgeMirror *mirror)
{
    age_block_release(mirror->version);
    mirror->version = NULL;
}
