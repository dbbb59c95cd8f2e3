/* A TrueType font made for tests, so that pixels can be checked whatever is installed. */
#pragma once

#include "base/bytes.h"

/* The letter A and the private characters U+E000..U+E003 are all one glyph: a bar that is an em wide, less an
 * eighth at each end, and stands half an em high on the baseline. */
AgeBuffer bar_font(void);
