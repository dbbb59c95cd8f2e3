#include "runtime/clip_cache.h"

#include "runtime/game.h"

void age_clip_cache_free(AgeClipCache *cache)
{
    age_int_map_free(&cache->index);
    age_array_free(&cache->clips);
}

const AgeClip *age_clip_cache_get(AgeClipCache *cache, int32_t resource, bool movie, AgeError *error)
{
    uint64_t key = (uint64_t)(uint32_t)resource << 1 | movie;
    uint32_t index;
    if (age_int_map_get(&cache->index, key, &index))
        return &cache->clips.items[index];

    AgeBytes file;
    if (!age_game_read(cache->game, resource, &file, error))
        return NULL;
    AgeClip clip = {.name = age_game_name(cache->game, resource)};
    if (!(movie ? age_clip_read_movie : age_clip_read_sound)(file, &clip, error)) {
        age_fail_in(error, "%s", clip.name);
        return NULL;
    }
    age_int_map_set(&cache->index, key, (uint32_t)cache->clips.count);
    age_array_push(&cache->clips, clip);
    return age_array_last(&cache->clips);
}
