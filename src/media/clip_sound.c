/* The lengths of WAVE and Ogg Vorbis files. */
#include "media/clip.h"

enum {
    MIN_SAMPLE_RATE = 1000,
    MAX_SAMPLE_RATE = 384000,

    RIFF_HEADER_SIZE = 12,
    WAVE_PCM = 1,
    WAVE_FLOAT = 3,
    WAVE_EXTENSIBLE = 0xfffe,

    AOGG_HEADER_SIZE = 0x14,
    OGG_GRANULE_OFFSET = 6,
    OGG_SEGMENT_COUNT_OFFSET = 26,
    VORBIS_RATE_OFFSET = 12,
};

bool age_clip_set_sound_length(AgeClipInfo *info, uint64_t frames, uint32_t rate, AgeError *error)
{
    if (rate < MIN_SAMPLE_RATE || rate > MAX_SAMPLE_RATE)
        return age_fail(error, "a sample rate of %u Hz is outside %d to %d", rate, MIN_SAMPLE_RATE,
                        MAX_SAMPLE_RATE);
    if (frames / rate >= AGE_MAX_CLIP_MS / 1000)
        return age_fail(error, "it claims to last over %d hours", AGE_MAX_CLIP_MS / 3600000);
    info->length_us = frames * 1000000 / rate;
    info->sound_frames = (uint32_t)(frames * AGE_MIX_RATE / rate);
    return true;
}

static bool read_wave_length(AgeBytes format, uint32_t data_size, AgeClipInfo *info, AgeError *error)
{
    AgeReader reader = {format};
    uint16_t tag = age_read_u16(&reader);
    age_read_u16(&reader); /* channels */
    uint32_t rate = age_read_u32(&reader);
    age_read_u32(&reader); /* bytes a second */
    uint16_t frame_size = age_read_u16(&reader);
    if (frame_size == 0)
        return age_fail(error, "the WAVE file's fmt chunk is damaged");
    if (tag != WAVE_PCM && tag != WAVE_FLOAT && tag != WAVE_EXTENSIBLE)
        return age_fail(error, "the WAVE file is compressed (format 0x%x); save it as PCM", tag);
    return age_clip_set_sound_length(info, data_size / frame_size, rate, error);
}

/* Retail files carry junk, and even a second RIFF, after the first data chunk. The decoder never sees it. */
static bool read_wave(AgeBytes file, AgeClip *clip, AgeError *error)
{
    AgeReader reader = {file};
    AgeBytes format = {0};
    age_reader_seek(&reader, RIFF_HEADER_SIZE);
    for (;;) {
        AgeBytes name = age_read_bytes(&reader, 4);
        uint32_t size = age_read_u32(&reader);
        if (reader.overrun)
            return age_fail(error, "the WAVE file has no fmt chunk followed by a data chunk");
        if (format.size > 0 && age_bytes_start_with(name, "data")) {
            clip->container = AGE_CONTAINER_WAV;
            clip->content = (AgeBytes){file.data, reader.position + AGE_MIN(size, age_reader_left(&reader))};
            return read_wave_length(format, size, &clip->info, error);
        }
        AgeBytes chunk = age_read_bytes(&reader, (size_t)size + size % 2);
        if (age_bytes_start_with(name, "fmt "))
            format = chunk;
    }
}

typedef struct OggPage {
    int64_t granule; /* the frames up to the end of this page, or -1 */
    uint32_t serial;
    AgeBytes body;
} OggPage;

/* False unless a whole page starts at `offset`. */
static bool read_ogg_page(AgeBytes file, size_t offset, OggPage *page)
{
    AgeReader reader = {{file.data + offset, file.size - offset}};
    if (!age_bytes_start_with(reader.bytes, "OggS"))
        return false;
    age_reader_seek(&reader, OGG_GRANULE_OFFSET);
    uint64_t low = age_read_u32(&reader);
    page->granule = (int64_t)((uint64_t)age_read_u32(&reader) << 32 | low);
    page->serial = age_read_u32(&reader);
    age_reader_seek(&reader, OGG_SEGMENT_COUNT_OFFSET);
    size_t body_size = 0;
    for (int segments = age_read_u8(&reader); segments > 0; segments--)
        body_size += age_read_u8(&reader);
    page->body = age_read_bytes(&reader, body_size);
    return !reader.overrun;
}

/* Only the first page and the last are touched, so a long track costs no more to open than a short one. */
static bool read_ogg(AgeBytes file, AgeClip *clip, AgeError *error)
{
    OggPage first;
    if (!read_ogg_page(file, 0, &first) || !age_bytes_start_with(first.body, "\1vorbis") ||
        first.body.size < VORBIS_RATE_OFFSET + sizeof(uint32_t))
        return age_fail(error, "the Ogg file does not begin with a Vorbis header");

    OggPage last = first;
    for (size_t offset = file.size; offset-- > 0;)
        if (read_ogg_page(file, offset, &last) && last.serial == first.serial && last.granule >= 0)
            break;
    clip->container = AGE_CONTAINER_OGG;
    clip->content = file;
    uint32_t rate = age_load_u32(first.body.data + VORBIS_RATE_OFFSET);
    return age_clip_set_sound_length(&clip->info, (uint64_t)last.granule, rate, error);
}

bool age_clip_read_sound(AgeBytes file, AgeClip *clip, AgeError *error)
{
    clip->info = (AgeClipInfo){0};
    if (age_bytes_start_with(file, "RIFF"))
        return read_wave(file, clip, error);
    if (age_bytes_start_with(file, "OggS"))
        return read_ogg(file, clip, error);
    if (age_bytes_start_with(file, "AOGG") && file.size > AOGG_HEADER_SIZE)
        return read_ogg((AgeBytes){file.data + AOGG_HEADER_SIZE, file.size - AOGG_HEADER_SIZE}, clip, error);
    return age_fail(error, "it is neither WAVE nor Ogg Vorbis");
}
