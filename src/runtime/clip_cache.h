/* The game's sounds and movies by resource id. Measuring a movie reads all of it, so that is done once. */
#pragma once

#include "base/map.h"
#include "media/clip.h"

typedef struct AgeGame AgeGame;

/* Set `game`, and zero the rest. */
typedef struct AgeClipCache {
    AgeGame *game;
    AgeIntMap index;
    AGE_ARRAY(AgeClip) clips;
} AgeClipCache;

void age_clip_cache_free(AgeClipCache *cache);

/* The result lasts until the next call. */
const AgeClip *age_clip_cache_get(AgeClipCache *cache, int32_t resource, bool movie, AgeError *error);
