/* What differs between two lists of layers. Most frames are the last one with a glyph or an icon changed, and
 * menus present the very same frame over and over. Neither function needs the textures. */
#pragma once

#include "media/draw/compositor.h"

/* May say no of two lists that give the same picture, but never yes of two that do not. */
bool age_layers_are_same(AgeLayers a, AgeLayers b);

/* One flag for each band of `bounds`, clear if the two lists draw the same there. The caller frees them. */
bool *age_changed_bands(AgeLayers before, AgeLayers after, AgeRect bounds);
