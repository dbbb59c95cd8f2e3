/* Directional and radial blurs. Each pixel is the mean of samples that reach the effect's length to either
 * side of it: along one direction, or along the line from a centre. */
#pragma once

#include "media/draw/compositor.h"

/* Writes `area`, which starts at (0, 0) and lies within both bitmaps. Beyond the source, its edge goes on. */
void age_blur(const AgeTarget *target, AgeRect area, const AgeEffect *effect, const AgeBitmap *source);
