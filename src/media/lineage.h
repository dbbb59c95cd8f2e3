/* How a canvas came to be: enough to make its pixels again, and far smaller than they are. A frame of a game
 * is some ids of pictures, the surface with the glyphs, and where each is drawn. A lineage never changes once
 * it is built, and is shared by whatever descends from it. For one thread only. */
#pragma once

#include "media/canvas.h"

typedef enum AgeLineageKind {
    AGE_LINEAGE_BLANK,
    AGE_LINEAGE_PIXELS,
    AGE_LINEAGE_PICTURE,
    AGE_LINEAGE_DRAWING,
} AgeLineageKind;

typedef struct AgeLineageStep {
    AgeDrawItem item;
    AgeLineage *textures[AGE_TEXTURE_STAGES]; /* NULL for none */
} AgeLineageStep;

struct AgeLineage {
    size_t owners;
    AgeLineageKind kind;
    AgeCanvasInfo info;
    int generations; /* of drawings, this one included */

    AgeBitmap pixels;
    AgePictureSource picture;
    AgeLineage *base; /* NULL if the steps hide it */
    AGE_ARRAY(AgeLineageStep) steps;
};

AgeLineage *age_lineage_new(AgeLineageKind kind, AgeCanvasInfo info);

/* Accepts NULL. */
void age_lineage_release(AgeLineage *lineage);

/* Makes `parent` a base or texture of `drawing`, or returns false if it is NULL or goes too far back. */
bool age_lineage_adopt(AgeLineage *drawing, AgeLineage **place, AgeLineage *parent);
