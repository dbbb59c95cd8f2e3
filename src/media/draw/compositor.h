/* The one compositor, which serves the window, screenshots and render targets alike. */
#pragma once

#include "media/bitmap.h"
#include "media/draw/kernels.h"

/* A draw item, with the pixels that its surfaces stand for. */
typedef struct AgeLayer {
    AgeDrawItem item;
    const AgeBitmap *textures[AGE_TEXTURE_STAGES]; /* NULL for none; never the target */
    bool opaque;                                   /* a sprite's texture is known to be, throughout */
} AgeLayer;

typedef struct AgeTarget {
    AgeBitmap *bitmap;
    bool no_alpha; /* every pixel is opaque, and stays so */
    const AgeKernels *kernels;
} AgeTarget;

void age_compose(const AgeTarget *target, const AgeLayer *layers, size_t count);

/* A part of `bounds` in which nothing that lay under the layer shows; often empty. Needs no textures. */
AgeRect age_layer_cover(const AgeLayer *layer, AgeRect bounds);

/* Whether a target that was opaque is certain to be so afterwards. Needs no textures. */
bool age_layer_keeps_opaque(const AgeLayer *layer);
