#include "tools/output/fingerprint.h"

#include <stdio.h>

#include "base/memory.h"
#include "platform/files.h"

enum {
    STRIPE_SIZE = AGE_HASH_LANES * sizeof(uint64_t),
    READ_SIZE = 1 << 16,
};

/* Each step can be undone, so a change to one word always changes the result. */
static uint64_t mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    return (state ^ state >> 32) * 0xd6e8feb86659fd93U + 1;
}

static void add_stripes(AgeHasher *hasher, const uint8_t *data, size_t count)
{
    uint64_t lanes[AGE_HASH_LANES]; /* a copy stays in registers */
    memcpy(lanes, hasher->lanes, sizeof lanes);
    for (; count > 0; count--) {
#pragma GCC unroll 4
        for (int lane = 0; lane < AGE_HASH_LANES; lane++, data += sizeof(uint64_t))
            lanes[lane] = mix(lanes[lane], age_load_u32(data) | (uint64_t)age_load_u32(data + 4) << 32);
    }
    memcpy(hasher->lanes, lanes, sizeof lanes);
}

void age_hasher_add(AgeHasher *hasher, AgeBytes content)
{
    while (content.size > 0) {
        size_t pending = hasher->size % STRIPE_SIZE;
        size_t taken;
        if (pending == 0 && content.size >= STRIPE_SIZE) {
            taken = content.size - content.size % STRIPE_SIZE;
            add_stripes(hasher, content.data, taken / STRIPE_SIZE);
        } else {
            taken = AGE_MIN(content.size, STRIPE_SIZE - pending);
            memcpy(hasher->pending + pending, content.data, taken);
            add_stripes(hasher, hasher->pending, (pending + taken) / STRIPE_SIZE);
        }
        hasher->size += taken;
        content = (AgeBytes){content.data + taken, content.size - taken};
    }
}

AgeFingerprint age_hasher_result(AgeHasher hasher)
{
    size_t pending = hasher.size % STRIPE_SIZE;
    memset(hasher.pending + pending, 0, STRIPE_SIZE - pending);
    add_stripes(&hasher, hasher.pending, 1);
    uint64_t hash = hasher.size;
    for (int lane = 0; lane < AGE_HASH_LANES; lane++)
        hash = mix(hash, hasher.lanes[lane]);
    return (AgeFingerprint){hasher.size, hash};
}

AgeFingerprint age_fingerprint(AgeBytes content)
{
    AgeHasher hasher = {0};
    age_hasher_add(&hasher, content);
    return age_hasher_result(hasher);
}

bool age_fingerprint_file(const char *path, AgeFingerprint *fingerprint)
{
    FILE *file = age_stream_open(path, false);
    if (!file)
        return false;
    AgeHasher hasher = {0};
    uint8_t piece[READ_SIZE];
    size_t size;
    do {
        size = fread(piece, 1, sizeof piece, file);
        age_hasher_add(&hasher, (AgeBytes){piece, size});
    } while (size == sizeof piece);
    bool ok = !ferror(file);
    fclose(file);
    *fingerprint = age_hasher_result(hasher);
    return ok;
}
