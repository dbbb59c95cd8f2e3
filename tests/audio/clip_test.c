/* Reading the lengths of clips, and decoding them at any position. */
#include <libavutil/bswap.h>
#include <libavutil/crc.h>
#include <unistd.h>

#include "audio/clips.h"
#include "media/mixer.h"
#include "support/sandbox.h"
#include "support/test.h"

static AgeClip read_clip(const AgeBuffer *file, bool movie)
{
    AgeClip clip = {"CLIP"};
    AgeError error;
    assert_succeeds((movie ? age_clip_read_movie
                           : age_clip_read_sound)(age_range_of_bytes(age_buffer_bytes(file)), &clip, &error),
                    error);
    return clip;
}

static size_t count_decoded_frames(const AgeClip *clip)
{
    AgeDecoders decoders = {0};
    AgeClipReader reader = {&decoders, *clip};
    const int16_t *samples;
    size_t total = 0;
    for (size_t run; (run = age_clip_reader_frames(&reader, total, &samples)) > 0;)
        total += run;
    age_clip_reader_free(&reader);
    age_decoders_free(&decoders);
    return total;
}

static int16_t left_sample_at(AgeClipReader *reader, size_t frame)
{
    const int16_t *samples;
    assert_true(age_clip_reader_frames(reader, frame, &samples) > 0);
    return samples[0];
}

TEST(a_wave_ends_with_its_first_data_chunk)
{
    AgeBuffer file = make_ramp_wave(4410);
    AgeBuffer second = make_ramp_wave(9000);
    age_buffer_put_text(&file, "junk");
    age_buffer_put(&file, second.data, second.size);
    AgeClip clip = read_clip(&file, false);
    assert_int_equal(clip.info.length_us, 100000);
    assert_int_equal(count_decoded_frames(&clip), 4410);
    age_buffer_free(&second);
    age_buffer_free(&file);
}

TEST(a_mono_wave_of_another_rate_keeps_its_length_and_loudness)
{
    AgeBuffer file = make_steady_wave(1000, 22050);
    AgeDecoders decoders = {0};
    AgeClipReader reader = {&decoders, read_clip(&file, false)};
    assert_int_equal(reader.clip.info.sound_frames, AGE_MIX_RATE);
    assert_int_equal(count_decoded_frames(&reader.clip), AGE_MIX_RATE);
    assert_in_range(left_sample_at(&reader, 20000), STEADY_SAMPLE - 5, STEADY_SAMPLE + 5);
    age_clip_reader_free(&reader);
    age_buffer_free(&file);
}

TEST(an_ogg_decodes_to_the_frame_with_or_without_the_makers_header)
{
    AgeBuffer ogg = make_tone_ogg(30000);
    AgeBuffer wrapped = {0};
    age_buffer_put_text(&wrapped, "AOGG");
    age_buffer_put_zeros(&wrapped, 16);
    age_buffer_put(&wrapped, ogg.data, ogg.size);
    assert_int_equal(read_clip(&ogg, false).info.sound_frames, 30000);

    AgeDecoders decoders = {0};
    AgeClipReader reader = {&decoders, read_clip(&wrapped, false)};

    for (size_t frame = 0; frame < 30000; frame++)
        assert_true(abs(left_sample_at(&reader, frame) - tone_sample(frame)) < 1000);
    age_clip_reader_free(&reader);
    age_buffer_free(&wrapped);
    age_buffer_free(&ogg);
}

TEST(a_long_sound_streams_and_can_go_back)
{
    enum {
        FRAMES = 90 * AGE_MIX_RATE
    };
    AgeBuffer file = make_ramp_wave(FRAMES);
    AgeDecoders decoders = {0};
    AgeClipReader reader = {&decoders, read_clip(&file, false)};
    assert_int_equal(left_sample_at(&reader, 5), 5);
    assert_true(reader.decoded < AGE_MIX_RATE);
    assert_int_equal(left_sample_at(&reader, FRAMES - 1), (FRAMES - 1) % RAMP_PERIOD);
    assert_true(reader.recent.count / 2 < FRAMES / 2);
    assert_int_equal(left_sample_at(&reader, 123456), 123456 % RAMP_PERIOD);
    age_clip_reader_free(&reader);
    age_buffer_free(&file);
}

TEST(a_movie_lasts_as_long_as_its_longer_stream)
{
    AgeBuffer silent = make_movie(25, 0);
    AgeClipInfo info = read_clip(&silent, true).info;
    assert_int_equal(info.width, MOVIE_WIDTH);
    assert_int_equal(info.height, MOVIE_HEIGHT);
    assert_int_equal(info.picture_count, 25);
    assert_int_equal(info.length_us, 1000000);
    assert_int_equal(info.sound_frames, 0);

    /* As many blocks as a retail chapter movie, for which the original answers 12016 ms. */
    AgeBuffer voiced = make_movie(25, 460 * 1152);
    AgeClip clip = read_clip(&voiced, true);
    assert_int_equal(clip.info.length_us / 1000, 12016);
    assert_int_equal(count_decoded_frames(&clip), clip.info.sound_frames);
    age_buffer_free(&voiced);
    age_buffer_free(&silent);
}

TEST(pictures_come_in_any_order)
{
    static const uint32_t order[] = {0, 1, 2, 24, 24, 13, 0, 99};
    AgeBuffer file = make_movie(25, 0);
    AgeDecoders decoders = {0};
    AgeClipReader reader = {&decoders, read_clip(&file, true)};
    for (size_t i = 0; i < AGE_COUNT_OF(order); i++) {
        AgeBitmap picture = age_clip_reader_picture(&reader, order[i]);
        assert_non_null(picture.bands);
        assert_int_equal(picture_of_pixel(age_bitmap_row(&picture, MOVIE_HEIGHT - 1)[MOVIE_WIDTH - 1]),
                         AGE_MIN(order[i], 24));
        age_bitmap_free(&picture);
    }
    age_clip_reader_free(&reader);
    age_buffer_free(&file);
}

/* The copy is of the exact size, so that a read past its end is caught. */
static void play_damaged(AgeBytes bytes, bool movie)
{
    uint8_t *copy = memcpy(age_alloc(bytes.size, 1), bytes.data, bytes.size);
    AgeDecoders decoders = {0};
    AgeClipReader reader = {&decoders, {"CLIP"}};
    AgeError error = {""};
    if ((movie ? age_clip_read_movie : age_clip_read_sound)(age_range_of_bytes((AgeBytes){copy, bytes.size}),
                                                            &reader.clip, &error)) {
        assert_true(reader.clip.info.length_us <= (uint64_t)AGE_MAX_CLIP_MS * 1000);
        count_decoded_frames(&reader.clip);
        if (movie) {
            AgeBitmap picture = age_clip_reader_picture(&reader, reader.clip.info.picture_count - 1);
            age_bitmap_free(&picture);
        }
    } else {
        assert_string_not_equal(error.message, "");
    }
    age_clip_reader_free(&reader);
    assert_int_equal(decoders.open_count, 0);
    age_decoders_free(&decoders);
    free(copy);
}

TEST(a_damaged_clip_plays_or_says_why_not)
{
    AgeBuffer files[] = {make_ramp_wave(100), make_tone_ogg(5000), make_movie(6, 5000)};
    for (size_t kind = 0; kind < AGE_COUNT_OF(files); kind++) {
        AgeBuffer *file = &files[kind];
        for (size_t at = 0; at < file->size; at += 1 + at / 16) {
            play_damaged((AgeBytes){file->data, at}, kind == 2);
            file->data[at] ^= 0xa5;
            play_damaged(age_buffer_bytes(file), kind == 2);
            file->data[at] ^= 0xa5;
        }
        age_buffer_free(file);
    }
}

TEST(a_decoding_problem_is_noted_once)
{
    AgeBuffer file = make_tone_ogg(5000);
    AgeClip clip = read_clip(&file, false);
    memset(file.data + 100, 0, 1000);
    AgeDecoders decoders = {0};
    assert_null(age_decoders_open(&decoders, &clip, AGE_STREAM_SOUND));
    assert_null(age_decoders_open(&decoders, &clip, AGE_STREAM_SOUND));
    assert_int_equal(decoders.problems.count, 1);
    assert_string_equal(decoders.problems.items[0], "CLIP: cannot decode its sound");
    age_decoders_free(&decoders);
    age_buffer_free(&file);
}

static void store_u32(AgeBuffer *file, size_t offset, uint32_t value)
{
    memcpy(file->data + offset, &value, sizeof value);
}

TEST(a_wave_written_to_a_pipe_lasts_as_long_as_its_samples)
{
    enum {
        RIFF_SIZE_AT = 4,
        DATA_SIZE_AT = 40,
    };
    static const uint32_t sizes[][2] = {
        {UINT32_MAX, UINT32_MAX}, {INT32_MAX, INT32_MAX - 36}, {0, 0}, {36, 0}, {UINT32_MAX, 0}};
    AgeBuffer file = make_ramp_wave(4410);
    age_buffer_put_zeros(&file, 3); /* most of one more frame */
    for (size_t i = 0; i < AGE_COUNT_OF(sizes); i++) {
        store_u32(&file, RIFF_SIZE_AT, sizes[i][0]);
        store_u32(&file, DATA_SIZE_AT, sizes[i][1]);
        AgeClip clip = read_clip(&file, false);
        assert_int_equal(clip.info.length_us, 100000);
        assert_int_equal(count_decoded_frames(&clip), 4410);
    }
    age_buffer_free(&file);
}

/* Adds to the position that each page of sound states, as cutting it out of a longer stream would. */
static void shift_ogg_positions(AgeBuffer *file, uint32_t frames)
{
    enum {
        POSITION_AT = 6,
        CHECKSUM_AT = 22,
        HEADER_SIZE = 27,
    };
    for (size_t page = 0; page < file->size;) {
        const uint8_t *header = file->data + page;
        size_t segments = header[HEADER_SIZE - 1], size = HEADER_SIZE + segments;
        for (size_t i = 0; i < segments; i++)
            size += header[HEADER_SIZE + i];
        uint32_t position = age_load_u32(header + POSITION_AT);
        store_u32(file, page + POSITION_AT, position > 0 ? position + frames : 0);
        store_u32(file, page + CHECKSUM_AT, 0);
        store_u32(file, page + CHECKSUM_AT,
                  av_bswap32(av_crc(av_crc_get_table(AV_CRC_32_IEEE), 0, header, size)));
        page += size;
    }
}

TEST(an_ogg_lasts_as_long_as_what_decodes_whatever_its_pages_claim)
{
    enum {
        FRAMES = 3 * AGE_MIX_RATE
    };
    AgeBuffer file = make_tone_ogg(FRAMES);
    shift_ogg_positions(&file, 600 * AGE_MIX_RATE);
    assert_int_equal(read_clip(&file, false).info.sound_frames, FRAMES);

    file.size = file.size * 3 / 4;
    AgeClip cut = read_clip(&file, false);
    assert_in_range(cut.info.sound_frames, 1, FRAMES - 1);
    assert_int_equal(count_decoded_frames(&cut), cut.info.sound_frames);
    age_buffer_free(&file);
}

/* Mixes a looping clip with a new mixer, as after a load. The caller frees the samples. */
static int16_t *mix_loop(const AgeClip *clip, uint64_t first_frame, size_t frames)
{
    AgeDecoders decoders = {0};
    AgeMixer mixer = {.decoders = &decoders};
    int16_t *samples = age_alloc(2 * frames, sizeof *samples);
    age_mixer_set(&mixer, 0, &(AgeTrack){.looping = true, .speed = 1, .since = AGE_TIME_START}, clip);
    age_mixer_render(&mixer, age_frame_at(AGE_TIME_START) + first_frame, frames, samples);
    age_mixer_free(&mixer);
    age_decoders_free(&decoders);
    return samples;
}

/* Versions of FFmpeg differ in what they give for the first packet of Vorbis. A frame too many puts the tone
 * out of step, and clicks at each loop. */
TEST(an_ogg_gives_the_same_samples_at_its_start_after_a_seek_and_across_a_loop)
{
    const size_t length = 30000, seek = 17123, frame_size = 2 * sizeof(int16_t);
    AgeBuffer file = make_tone_ogg(length);
    AgeClip clip = read_clip(&file, false);
    int16_t *twice = mix_loop(&clip, 0, 2 * length);
    for (size_t frame = 0; frame < 2 * length; frame++)
        assert_true(abs(twice[2 * frame] - tone_sample(frame)) < 1000);
    assert_memory_equal(twice, twice + 2 * length, length * frame_size);

    int16_t *sought = mix_loop(&clip, seek, length);
    assert_memory_equal(sought, twice + 2 * seek, length * frame_size);
    free(sought);
    free(twice);
    age_buffer_free(&file);
}

TEST(a_sound_whose_file_shrinks_as_it_plays_stops_and_says_why)
{
    AgeBuffer wave = make_ramp_wave(AGE_MIX_RATE);
    sandbox_write_bytes("BGM.WAV", age_buffer_bytes(&wave));
    AgeDecoders decoders = {0};
    AgeClipReader reader = {&decoders, {"BGM"}};
    AgeRange file;
    AgeError error;
    assert_succeeds(age_range_of_file("BGM.WAV", &file, &error), error);
    assert_succeeds(age_clip_read_sound(file, &reader.clip, &error), error);
    assert_int_equal(left_sample_at(&reader, 5), 5);

    assert_int_equal(truncate("BGM.WAV", 100), 0);
    const int16_t *samples;
    assert_int_equal(age_clip_reader_frames(&reader, AGE_MIX_RATE - 1, &samples), 0);
    assert_int_equal(decoders.problems.count, 1);
    assert_string_equal(decoders.problems.items[0],
                        "BGM has stopped playing: BGM.WAV: the file has changed while it was in use");
    age_clip_reader_free(&reader);
    age_decoders_free(&decoders);
    age_buffer_free(&wave);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wave_ends_with_its_first_data_chunk),
        cmocka_unit_test(a_mono_wave_of_another_rate_keeps_its_length_and_loudness),
        cmocka_unit_test(an_ogg_decodes_to_the_frame_with_or_without_the_makers_header),
        cmocka_unit_test(a_long_sound_streams_and_can_go_back),
        cmocka_unit_test(a_movie_lasts_as_long_as_its_longer_stream),
        cmocka_unit_test(pictures_come_in_any_order),
        cmocka_unit_test(a_damaged_clip_plays_or_says_why_not),
        cmocka_unit_test(a_decoding_problem_is_noted_once),
        cmocka_unit_test(a_wave_written_to_a_pipe_lasts_as_long_as_its_samples),
        cmocka_unit_test(an_ogg_lasts_as_long_as_what_decodes_whatever_its_pages_claim),
        cmocka_unit_test(an_ogg_gives_the_same_samples_at_its_start_after_a_seek_and_across_a_loop),
        sandbox_test(a_sound_whose_file_shrinks_as_it_plays_stops_and_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
