/* The effects of surface commands: crossfades, masks and blurs. */
#pragma once

#include "media/draw/compositor.h"

/* Writes the part of the target that `first` reaches. `second` is a crossfade's new picture, or a mask in the
 * green channel; a blur has none. */
void age_apply_effect(const AgeTarget *target, const AgeEffect *effect, const AgeBitmap *first,
                      const AgeBitmap *second);
