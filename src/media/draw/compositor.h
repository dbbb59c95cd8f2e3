/* Blends a list of layers onto a bitmap. The window, screenshots and render targets all get their pixels
 * here. */
#pragma once

#include "media/bitmap.h"
#include "media/draw/kernels.h"

/* A draw item, with the pixels that its surfaces stand for. */
typedef struct AgeLayer {
    AgeDrawItem item;
    const AgeBitmap *textures[AGE_TEXTURE_STAGES]; /* NULL for none; never the target */
    bool opaque;       /* every pixel of a sprite's texture is known to be opaque */
    AgeBlock *version; /* equal in two layers only if their first textures have the same pixels */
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

/* Draws within `parts`, which has a rectangle for each band, or everywhere if that is NULL. What is drawn
 * is first filled with `*blank`, unless that is NULL. */
void age_compose(const AgeTarget *target, AgeLayers layers, const AgeRect *parts, const uint32_t *blank);

/* A part of `bounds` that holds every pixel of the layer. Needs no textures. */
AgeRect age_layer_bounds(const AgeLayer *layer, AgeRect bounds);

/* A part of `bounds` in which nothing that lay under the layer shows; often empty. Needs no textures. */
AgeRect age_layer_occlusion(const AgeLayer *layer, AgeRect bounds);

/* Whether an opaque target is certain to stay opaque when the layer is drawn. Needs no textures. */
bool age_layer_keeps_opaque(const AgeLayer *layer);

/* Whether two lists are certain to draw the same picture, as when a menu presents one frame over and over.
 * Needs no textures. */
bool age_layers_are_same(AgeLayers a, AgeLayers b);

/* For each band of `bounds`, the part in which the two lists may draw differently; it is often empty. The
 * caller frees the array. Needs no textures. */
AgeRect *age_changed_parts(AgeLayers before, AgeLayers after, AgeRect bounds);
