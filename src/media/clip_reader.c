#include "media/clip_reader.h"

enum {
    RECENT_SAMPLES = 2 * 20 * AGE_MIX_RATE /* between this many and twice as many are kept: 20 to 40 s */
};

void age_clip_reader_free(AgeClipReader *reader)
{
    age_decoders_close(reader->decoders, reader->decoder);
    age_array_free(&reader->recent);
}

static void start_over(AgeClipReader *reader, AgeStreamKind kind)
{
    age_decoders_close(reader->decoders, reader->decoder);
    reader->decoder = age_decoders_open(reader->decoders, &reader->clip, kind);
    reader->opened = true;
    reader->ended = !reader->decoder;
    reader->decoded = 0;
    reader->recent.count = 0;
}

static void decode_frames(AgeClipReader *reader)
{
    const int16_t *samples;
    size_t frames = reader->decoders->module->next_frames(reader->decoder, &samples);
    age_decoders_note_read_error(reader->decoders, &reader->clip);
    reader->ended = frames == 0;
    if (reader->ended)
        return;
    if (reader->recent.count >= 2 * RECENT_SAMPLES)
        age_array_remove(&reader->recent, 0, RECENT_SAMPLES);
    age_array_reserve(&reader->recent, reader->recent.count + 2 * frames);
    memcpy(reader->recent.items + reader->recent.count, samples, 2 * frames * sizeof *samples);
    reader->recent.count += 2 * frames;
    reader->decoded += frames;
}

size_t age_clip_reader_frames(AgeClipReader *reader, uint64_t first, const int16_t **samples)
{
    if (!reader->opened || first < reader->decoded - reader->recent.count / 2)
        start_over(reader, AGE_STREAM_SOUND);
    while (!reader->ended && reader->decoded <= first)
        decode_frames(reader);
    if (reader->decoded <= first)
        return 0;
    size_t frames = reader->decoded - first;
    *samples = reader->recent.items + reader->recent.count - 2 * frames;
    return frames;
}

AgeBitmap age_clip_reader_picture(AgeClipReader *reader, uint32_t index)
{
    if (!reader->opened || (uint64_t)index + 1 < reader->decoded)
        start_over(reader, AGE_STREAM_PICTURES);
    if (!reader->decoder)
        return (AgeBitmap){0};
    const AgeDecoderModule *module = reader->decoders->module;
    while (!reader->ended && reader->decoded <= index) {
        reader->ended = !module->next_picture(reader->decoder);
        reader->decoded += !reader->ended;
    }
    age_decoders_note_read_error(reader->decoders, &reader->clip);
    AgeYuvPicture picture;
    return module->current_picture(reader->decoder, &picture) ? age_yuv_to_bitmap(&picture) : (AgeBitmap){0};
}
