#include "formats/save_cipher.h"

#include <zlib.h>

#include "base/memory.h"

static uint64_t mirror_each_byte(uint64_t bytes)
{
    bytes = (bytes & 0xf0f0f0f0f0f0f0f0) >> 4 | (bytes & 0x0f0f0f0f0f0f0f0f) << 4;
    bytes = (bytes & 0xcccccccccccccccc) >> 2 | (bytes & 0x3333333333333333) << 2;
    return (bytes & 0xaaaaaaaaaaaaaaaa) >> 1 | (bytes & 0x5555555555555555) << 1;
}

/* The two CRCs are mirror images of each other, so zlib can compute this one too. */
static uint32_t msb_first_crc(AgeBytes bytes)
{
    uint64_t chunk[512] = {0};
    uLong crc = 0;
    for (size_t done = 0; done < bytes.size; done += sizeof chunk) {
        size_t size = AGE_MIN(sizeof chunk, bytes.size - done);
        memcpy(chunk, bytes.data + done, size);
        for (size_t i = 0; i < AGE_COUNT_OF(chunk); i++)
            chunk[i] = mirror_each_byte(chunk[i]);
        crc = crc32_z(crc, (const Bytef *)chunk, size);
    }
    return __builtin_bswap32((uint32_t)mirror_each_byte(crc));
}

AgeSaveChecksums age_save_checksums(AgeBytes bytes)
{
    return (AgeSaveChecksums){msb_first_crc(bytes), (uint32_t)crc32_z(0, bytes.data, bytes.size)};
}

static void advance(AgeSaveKey *key)
{
    key->mask += 0x0b0b0b0b;
    key->multiplier = (key->multiplier + 0x0b02) & 0xffff;
}

void age_save_encipher(AgeBytes plain, AgeSaveKey key, AgeBuffer *cipher)
{
    size_t words = plain.size / 4;
    uint8_t *out = age_buffer_extend(cipher, words * 8);
    for (size_t i = 0; i < words; i++, advance(&key)) {
        uint32_t masked = age_load_u32(plain.data + 4 * i) ^ key.mask;
        age_store_u32(out + 8 * i, (masked >> 16) * key.multiplier);
        age_store_u32(out + 8 * i + 4, (masked & 0xffff) * key.multiplier);
    }
}

static bool recover_half(const uint8_t *word, uint32_t multiplier, uint32_t *half)
{
    uint32_t product = age_load_u32(word);
    *half = product / multiplier;
    return product % multiplier == 0 && *half <= 0xffff;
}

bool age_save_decipher(AgeBytes cipher, AgeSaveKey key, AgeBuffer *plain)
{
    if (cipher.size % 8 != 0 || key.multiplier % 2 == 0 || key.multiplier > 0xffff)
        return false;
    size_t words = cipher.size / 8;
    uint8_t *out = age_buffer_extend(plain, words * 4);
    for (size_t i = 0; i < words; i++, advance(&key)) {
        uint32_t high;
        uint32_t low;
        if (!recover_half(cipher.data + 8 * i, key.multiplier, &high) ||
            !recover_half(cipher.data + 8 * i + 4, key.multiplier, &low))
            return false;
        age_store_u32(out + 4 * i, (high << 16 | low) ^ key.mask);
    }
    return true;
}
