/* The one compositor, which serves the window, screenshots and render targets alike. */
#pragma once

#include "media/bitmap.h"
#include "media/draw/kernels.h"

/* A draw item, with the pixels that its surfaces stand for. */
typedef struct AgeLayer {
    AgeDrawItem item;
    const AgeBitmap *textures[AGE_TEXTURE_STAGES]; /* NULL for none; never the target */
    bool opaque;                                   /* a sprite's texture is known to be, throughout */
    AgeBlock *version; /* the same in two layers only if their first textures have the same pixels */
} AgeLayer;

/* From the back to the front. */
typedef struct AgeLayers {
    const AgeLayer *items;
    size_t count;
} AgeLayers;

typedef struct AgeTarget {
    AgeBitmap *bitmap;
    bool no_alpha; /* every pixel is opaque, and stays so */
    const AgeKernels *kernels;
} AgeTarget;

/* Draws in the bands that `wanted` flags, or in all of them if it is NULL. */
void age_compose(const AgeTarget *target, AgeLayers layers, const bool *wanted);

/* A part of `bounds` that holds every pixel of the layer. Needs no textures. */
AgeRect age_layer_reach(const AgeLayer *layer, AgeRect bounds);

/* A part of `bounds` in which nothing that lay under the layer shows; often empty. Needs no textures. */
AgeRect age_layer_cover(const AgeLayer *layer, AgeRect bounds);

/* Whether a target that was opaque is certain to be so afterwards. Needs no textures. */
bool age_layer_keeps_opaque(const AgeLayer *layer);
