/* For the compositor: where each shape lands, and drawing a part of it. */
#pragma once

#include "media/draw/compositor.h"

/* Each gives a rectangle within `bounds` that holds every pixel of the shape. */
AgeRect age_sprite_reach(const AgeSprite *sprite, AgeRect bounds);
AgeRect age_triangle_reach(const AgeVertex triangle[3], AgeRect bounds);

/* A part of `bounds` in which the sprite has every pixel. */
AgeRect age_sprite_interior(const AgeSprite *sprite, AgeRect bounds);

/* `part` lies within the shape's reach and within one band. A pixel is the same in whatever part it is drawn.
 */
void age_sprite_draw(const AgeTarget *target, const AgeLayer *layer, AgeRect part);

/* `depths` holds one for each pixel of the band, or is NULL if no triangle can hide another. */
void age_triangle_draw(const AgeTarget *target, const AgeLayer *layer, AgeRect part, float *depths);

static inline AgeBlending age_blending_for(const AgeTarget *target, AgeBlend blend, uint32_t color)
{
    return (AgeBlending){
        .blend = blend, .color = color, .fixed_alpha = target->no_alpha ? AGE_ALPHA_MASK : 0};
}
