/* Hash maps to an index, typically into an array that holds the values. All zeros is an empty map.
 * To use one as a set, ask for a key with `index` NULL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/bytes.h"

typedef struct AgeMapSlot AgeMapSlot;

/* Keyed by integer. */
typedef struct AgeIntMap {
    AgeMapSlot *slots;
    size_t count;
    size_t capacity;
} AgeIntMap;

bool age_int_map_get(const AgeIntMap *map, uint64_t key, uint32_t *index);
void age_int_map_set(AgeIntMap *map, uint64_t key, uint32_t index);
void age_int_map_free(AgeIntMap *map);

/* Makes room for `more` keys at once, which spares a large map from growing by steps. */
void age_int_map_reserve(AgeIntMap *map, size_t more);

/* Keyed by bytes, which it copies. */
typedef struct AgeNameMap {
    AgeIntMap table;
    AgeBuffer keys;
} AgeNameMap;

bool age_name_map_get(const AgeNameMap *map, AgeBytes key, uint32_t *index);
void age_name_map_set(AgeNameMap *map, AgeBytes key, uint32_t index);
void age_name_map_clear(AgeNameMap *map);
void age_name_map_free(AgeNameMap *map);

/* FNV-1a. */
uint64_t age_hash(AgeBytes bytes);
