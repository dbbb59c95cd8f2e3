/* The size and length of an MPEG-1 program stream.
 *
 * Its timestamps are no guide: retail movies declare a late start, which the original ignores. So this counts
 * the pictures and the blocks of sound, and the longer of the two streams gives the length. */
#include "media/clip.h"

enum {
    START_CODE_SIZE = 4,
    PICTURE_START_CODE = 0x100,
    FIRST_CODE_WITH_LENGTH = 0xbb,
    FIRST_AUDIO_STREAM = 0xc0,
    FIRST_VIDEO_STREAM = 0xe0,
    VIDEO_STREAMS_END = 0xf0,
    SEQUENCE_HEADER_SIZE = 8,
    AUDIO_HEADER_SIZE = 4,
};

typedef struct Survey {
    AgeClipInfo info;
    uint8_t video_stream; /* 0 until one is met; any further streams are ignored */
    uint8_t audio_stream;
    uint32_t recent_video; /* the last four bytes, for a start code that two packets share */
    uint64_t audio_bytes;
    uint32_t audio_bit_rate;
    uint32_t audio_sample_rate;
    uint32_t audio_block_frames;
} Survey;

static const uint8_t *find_code(const uint8_t *from, const uint8_t *end, const char *code, size_t size)
{
    return memmem(from, (size_t)(end - from), code, size);
}

static void read_sequence_header(AgeClipInfo *info, AgeBytes payload)
{
    static const uint32_t rates[16][2] = {{0, 0},  {24000, 1001}, {24, 1},       {25, 1}, {30000, 1001},
                                          {30, 1}, {50, 1},       {60000, 1001}, {60, 1}};
    const uint8_t *end = payload.data + payload.size;
    const uint8_t *header = find_code(payload.data, end, "\0\0\1\xb3", START_CODE_SIZE);
    if (!header || end - header < SEQUENCE_HEADER_SIZE)
        return;
    info->width = header[4] << 4 | header[5] >> 4;
    info->height = (header[5] & 0xf) << 8 | header[6];
    info->rate_pictures = rates[header[7] & 0xf][0];
    info->rate_seconds = rates[header[7] & 0xf][1];
}

static void survey_video(Survey *survey, AgeBytes payload)
{
    const uint8_t *end = payload.data + payload.size;
    if (survey->info.rate_pictures == 0)
        read_sequence_header(&survey->info, payload);

    size_t seam = AGE_MIN(payload.size, START_CODE_SIZE - 1);
    for (size_t i = 0; i < seam; i++) {
        survey->recent_video = survey->recent_video << 8 | payload.data[i];
        survey->info.picture_count += survey->recent_video == PICTURE_START_CODE;
    }
    for (const uint8_t *at = payload.data; (at = find_code(at, end, "\0\0\1\0", START_CODE_SIZE)); at++)
        survey->info.picture_count++;
    if (payload.size >= START_CODE_SIZE)
        survey->recent_video = __builtin_bswap32(age_load_u32(end - START_CODE_SIZE));
}

static void read_audio_header(Survey *survey, const uint8_t *header)
{
    static const uint16_t kilobits[4][16] = {
        {0},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},     /* layer III */
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},    /* layer II */
        {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448}, /* layer I */
    };
    static const uint16_t block_frames[4] = {0, 1152, 1152, 384};
    static const uint16_t sample_rates[4] = {44100, 48000, 32000};
    int layer = header[1] >> 1 & 3;
    survey->audio_sample_rate = sample_rates[header[2] >> 2 & 3];
    survey->audio_block_frames = block_frames[layer];
    if (header[0] == 0xff && header[1] >= 0xf8 && survey->audio_sample_rate != 0)
        survey->audio_bit_rate = kilobits[layer][header[2] >> 4] * 1000;
}

static void survey_audio(Survey *survey, AgeBytes payload)
{
    for (size_t i = 0; survey->audio_bit_rate == 0 && i + AUDIO_HEADER_SIZE <= payload.size; i++)
        read_audio_header(survey, payload.data + i);
    survey->audio_bytes += payload.size;
}

/* Steps over stuffing, the buffer size and the timestamps. */
static AgeBytes payload_of(AgeBytes packet)
{
    AgeReader reader = {packet};
    uint8_t first = age_read_u8(&reader);
    while (first == 0xff)
        first = age_read_u8(&reader);
    if (first >> 6 == 1) {
        age_read_u8(&reader);
        first = age_read_u8(&reader);
    }
    if (first >> 4 == 2 || first >> 4 == 3)
        age_read_bytes(&reader, first >> 4 == 2 ? 4 : 9);
    return (AgeBytes){packet.data + reader.position, reader.overrun ? 0 : age_reader_left(&reader)};
}

static bool is_chosen_stream(uint8_t *chosen, uint8_t stream)
{
    if (*chosen == 0)
        *chosen = stream;
    return *chosen == stream;
}

static void survey_packet(Survey *survey, uint8_t stream, AgeBytes packet)
{
    if (stream >= FIRST_VIDEO_STREAM && stream < VIDEO_STREAMS_END) {
        if (is_chosen_stream(&survey->video_stream, stream))
            survey_video(survey, payload_of(packet));
    } else if (stream >= FIRST_AUDIO_STREAM && stream < FIRST_VIDEO_STREAM) {
        if (is_chosen_stream(&survey->audio_stream, stream))
            survey_audio(survey, payload_of(packet));
    }
}

/* Searching for each start code passes over pack headers and damage alike. */
static void survey_packets(Survey *survey, AgeBytes file)
{
    const uint8_t *end = file.data + file.size;
    const uint8_t *at = file.data;
    while ((at = find_code(at, end, "\0\0\1", START_CODE_SIZE - 1)) && end - at >= START_CODE_SIZE + 2) {
        uint8_t stream = at[3];
        at += START_CODE_SIZE;
        if (stream < FIRST_CODE_WITH_LENGTH)
            continue;
        size_t declared_size = (size_t)(at[0] << 8 | at[1]);
        at += 2;
        AgeBytes packet = {at, AGE_MIN(declared_size, (size_t)(end - at))};
        survey_packet(survey, stream, packet);
        at += packet.size;
    }
}

/* The bit rate is constant, so the count of bytes gives the count of blocks. */
static uint64_t count_sound_frames(const Survey *survey)
{
    uint64_t frames = survey->audio_bytes * 8 * survey->audio_sample_rate / survey->audio_bit_rate;
    uint32_t block = survey->audio_block_frames;
    return (frames + block / 2) / block * block;
}

bool age_clip_read_movie(AgeBytes file, AgeClip *clip, AgeError *error)
{
    if (age_bytes_start_with(file, "RIFF"))
        return age_fail(error, "AVI movies are not supported; convert it to an MPEG-1 program stream");
    if (file.size <= START_CODE_SIZE || memcmp(file.data, "\0\0\1\xba", START_CODE_SIZE) != 0 ||
        file.data[START_CODE_SIZE] >> 4 != 2)
        return age_fail(error, "it is not an MPEG-1 program stream");

    Survey survey = {.recent_video = UINT32_MAX};
    survey_packets(&survey, file);
    AgeClipInfo *info = &survey.info;
    if (info->picture_count == 0 || info->rate_pictures == 0 || info->width == 0 || info->height == 0)
        return age_fail(error, "the MPEG stream has no pictures");
    uint64_t pictures_us = (uint64_t)info->picture_count * info->rate_seconds * 1000000 / info->rate_pictures;
    if (pictures_us / 1000 >= AGE_MAX_CLIP_MS)
        return age_fail(error, "the MPEG stream has too many pictures (%u)", info->picture_count);
    if (survey.audio_bit_rate != 0 &&
        !age_clip_set_sound_length(info, count_sound_frames(&survey), survey.audio_sample_rate, error))
        return false;
    info->length_us = AGE_MAX(info->length_us, pictures_us);

    clip->container = AGE_CONTAINER_MPEG;
    clip->content = file;
    clip->info = *info;
    return true;
}
