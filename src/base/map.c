#include "base/map.h"

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 16
};

/* Open addressing with linear probing, at most half full. In a name map the key is the name's hash. A large
 * map's time goes into fetching slots from memory, so they are kept small: a name's size lies in front of it.
 */
struct AgeMapSlot {
    uint64_t key;
    uint32_t index;
    uint32_t name_offset; /* never 0 in a slot that is used, even without a name */
};

static bool is_used(const AgeMapSlot *slot)
{
    return slot->name_offset != 0;
}

uint64_t age_hash(AgeBytes bytes)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < bytes.size; i++)
        hash = (hash ^ bytes.data[i]) * 0x100000001b3U;
    return hash;
}

static AgeMapSlot *first_slot(const AgeIntMap *map, uint64_t key)
{
    return &map->slots[((key ^ key >> 32) * 0x9e3779b97f4a7c15U >> 32) & (map->capacity - 1)];
}

static AgeMapSlot *next_slot(const AgeIntMap *map, AgeMapSlot *slot)
{
    return slot + 1 == map->slots + map->capacity ? map->slots : slot + 1;
}

void age_int_map_reserve(AgeIntMap *map, size_t more)
{
    if (map->count + more <= map->capacity / 2)
        return;
    AgeIntMap old = *map;
    for (map->capacity = FIRST_CAPACITY; map->count + more > map->capacity / 2;)
        map->capacity *= 2;
    map->slots = age_alloc(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (!is_used(&old.slots[i]))
            continue;
        AgeMapSlot *slot = first_slot(map, old.slots[i].key);
        while (is_used(slot))
            slot = next_slot(map, slot);
        *slot = old.slots[i];
    }
    free(old.slots);
}

static AgeMapSlot *find_integer(const AgeIntMap *map, uint64_t key)
{
    AgeMapSlot *slot = first_slot(map, key);
    while (is_used(slot) && slot->key != key)
        slot = next_slot(map, slot);
    return slot;
}

static bool read_slot(const AgeMapSlot *slot, uint32_t *index)
{
    if (is_used(slot) && index)
        *index = slot->index;
    return is_used(slot);
}

bool age_int_map_get(const AgeIntMap *map, uint64_t key, uint32_t *index)
{
    return map->count > 0 && read_slot(find_integer(map, key), index);
}

void age_int_map_set(AgeIntMap *map, uint64_t key, uint32_t index)
{
    age_int_map_reserve(map, 1);
    AgeMapSlot *slot = find_integer(map, key);
    map->count += !is_used(slot);
    *slot = (AgeMapSlot){.key = key, .index = index, .name_offset = 1};
}

void age_int_map_free(AgeIntMap *map)
{
    free(map->slots);
    *map = (AgeIntMap){0};
}

static bool holds_name(const AgeNameMap *map, const AgeMapSlot *slot, AgeBytes name)
{
    const uint8_t *held = map->keys.data + slot->name_offset;
    return age_load_u32(held - sizeof(uint32_t)) == name.size &&
           (name.size == 0 || memcmp(held, name.data, name.size) == 0);
}

static AgeMapSlot *find_name(const AgeNameMap *map, AgeBytes name, uint64_t hash)
{
    AgeMapSlot *slot = first_slot(&map->table, hash);
    while (is_used(slot) && !(slot->key == hash && holds_name(map, slot, name)))
        slot = next_slot(&map->table, slot);
    return slot;
}

bool age_name_map_get(const AgeNameMap *map, AgeBytes key, uint32_t *index)
{
    return map->table.count > 0 && read_slot(find_name(map, key, age_hash(key)), index);
}

void age_name_map_set(AgeNameMap *map, AgeBytes key, uint32_t index)
{
    age_int_map_reserve(&map->table, 1);
    uint64_t hash = age_hash(key);
    AgeMapSlot *slot = find_name(map, key, hash);
    if (!is_used(slot)) {
        age_buffer_put_u32(&map->keys, (uint32_t)key.size);
        *slot = (AgeMapSlot){hash, index, (uint32_t)map->keys.size};
        age_buffer_put(&map->keys, key.data, key.size);
        map->table.count++;
    }
    slot->index = index;
}

void age_name_map_clear(AgeNameMap *map)
{
    if (map->table.count > 0)
        memset(map->table.slots, 0, map->table.capacity * sizeof *map->table.slots);
    map->table.count = 0;
    map->keys.size = 0;
}

void age_name_map_free(AgeNameMap *map)
{
    age_int_map_free(&map->table);
    age_buffer_free(&map->keys);
}
