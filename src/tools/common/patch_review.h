/* Reviewing a game's patches from start to end, for the tools that report on them. */
#pragma once

#include "game/patches/patches.h"
#include "tools/common/progress.h"

AgePatchFindings age_review_patches(AgeGame *game, AgeShowProgress *progress);
