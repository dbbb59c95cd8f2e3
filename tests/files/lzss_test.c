#include "formats/lzss.h"

#include "fixtures.h"
#include "support/dice.h"

/* The format as it is defined, with its ring. The real decoder has none. */
static size_t decode_through_ring(AgeBytes stream, uint8_t *output, size_t size)
{
    uint8_t ring[4096] = {0};
    size_t written = 0;
    AgeReader reader = {stream};
    for (unsigned flags = 1; written < size; flags >>= 1) {
        if (flags == 1)
            flags = age_read_u8(&reader) | 0x100;
        uint8_t first = age_read_u8(&reader);
        uint8_t second = flags & 1 ? 0 : age_read_u8(&reader);
        if (reader.overrun)
            break;
        size_t length = flags & 1 ? 1 : (second & 15U) + 3;
        for (size_t i = 0; i < length && written < size; i++, written++) {
            output[written] = flags & 1 ? first : ring[(first + 16 * (second & 0xf0) + i) % 4096];
            ring[(0xfee + written) % 4096] = output[written];
        }
    }
    return written;
}

TEST(a_match_may_overlap_its_own_output)
{
    uint8_t output[16];
    assert_int_equal(age_lzss_decode(BYTES("\x03\x41\x42\xee\xf3"), output, sizeof output), 8);
    assert_memory_equal(output, "ABABABAB", 8);
}

TEST(the_densest_stream_gives_144_zeros)
{
    static const uint8_t zeros[144];
    uint8_t output[200];
    memset(output, 1, sizeof output);
    AgeBytes stream = BYTES("\0\0\17\0\17\0\17\0\17\0\17\0\17\0\17\0\17");
    assert_int_equal(age_lzss_decode(stream, output, sizeof output), 144);
    assert_memory_equal(output, zeros, 144);
}

TEST(any_stream_decodes_as_through_the_ring)
{
    Dice dice = dice_new();
    for (int round = 0; round < 60; round++) {
        size_t stream_size = dice_roll(&dice, 6000);
        size_t size = dice_roll(&dice, 24000);
        uint8_t *stream = age_alloc(stream_size, 1);
        uint8_t *ours = age_alloc(size, 1);
        uint8_t *expected = age_alloc(size, 1);
        for (size_t i = 0; i < stream_size; i++)
            stream[i] = (uint8_t)dice_roll(&dice, 256);
        size_t length = decode_through_ring((AgeBytes){stream, stream_size}, expected, size);
        assert_int_equal(age_lzss_decode((AgeBytes){stream, stream_size}, ours, size), length);
        assert_memory_equal(ours, expected, length);
        free(stream);
        free(ours);
        free(expected);
    }
}

/* Random bytes hardly ever give what fills a picture: matches of the last few bytes, runs of longest matches,
 * and those after each other. Returns the size of the output. */
static size_t make_picture_like_stream(Dice *dice, uint32_t literal_share, AgeBuffer *stream)
{
    static const size_t distances[] = {1, 2, 3, 3, 3, 4, 15, 16, 17, 18, 19, 3840, 4096};
    size_t position = 0;
    for (int group = 0; group < 2000; group++) {
        size_t flags_at = stream->size;
        age_buffer_put_u8(stream, 0);
        for (int item = 0; item < 8; item++) {
            if (dice_roll(dice, 16) < literal_share) {
                stream->data[flags_at] |= 1 << item;
                age_buffer_put_u8(stream, (uint8_t)dice_roll(dice, 256));
                position++;
                continue;
            }
            size_t length = dice_roll(dice, 2) ? 18 : 3 + dice_roll(dice, 16);
            size_t from = (0xfee + position - distances[dice_roll(dice, AGE_COUNT_OF(distances))]) % 4096;
            age_buffer_put_u16(stream, (uint16_t)(from % 256 | from / 256 << 12 | (length - 3) << 8));
            position += length;
        }
    }
    return position;
}

TEST(near_matches_and_runs_decode_as_through_the_ring)
{
    Dice dice = dice_new();
    for (uint32_t literal_share = 1; literal_share <= 16; literal_share++) {
        AgeBuffer stream = {0};
        size_t size = make_picture_like_stream(&dice, literal_share, &stream);
        uint8_t *ours = age_alloc(size, 1);
        uint8_t *expected = age_alloc(size, 1);
        assert_int_equal(decode_through_ring(age_buffer_bytes(&stream), expected, size), size);
        assert_int_equal(age_lzss_decode(age_buffer_bytes(&stream), ours, size), size);
        assert_memory_equal(ours, expected, size);
        age_buffer_free(&stream);
        free(ours);
        free(expected);
    }
}

typedef struct Collector {
    size_t unit;
    AgeBuffer bytes;
} Collector;

static void collect(void *context, size_t offset, AgeBytes piece)
{
    Collector *collector = context;
    assert_int_equal(offset, collector->bytes.size);
    assert_int_equal(piece.size % collector->unit, 0);
    age_buffer_put(&collector->bytes, piece.data, piece.size);
}

/* Some rounds have long runs of literals, and the units go from one byte to more than a piece. */
TEST(any_stream_decodes_in_pieces_as_through_the_ring)
{
    static const size_t units[] = {1, 3840, 4096, 70001};
    Dice dice = dice_new();
    for (size_t round = 0; round < 24; round++) {
        AgeBuffer stream = {0};
        for (size_t left = dice_roll(&dice, 100000); left > 0; left--)
            age_buffer_put_u8(&stream,
                              round % 3 == 0 && dice_roll(&dice, 8) ? 255 : (uint8_t)dice_roll(&dice, 256));
        size_t size = dice_roll(&dice, 400000);
        uint8_t *expected = age_alloc(size, 1);
        size_t length = decode_through_ring(age_buffer_bytes(&stream), expected, size);

        Collector collector = {units[round % AGE_COUNT_OF(units)]};
        AgeLzssConsumer consumer = {&collector, collect, collector.unit};
        assert_int_equal(age_lzss_decode_in_pieces(age_buffer_bytes(&stream), size, consumer), length);
        AgeBytes whole_units = {expected, length - length % collector.unit};
        assert_true(age_bytes_equal(age_buffer_bytes(&collector.bytes), whole_units));
        age_buffer_free(&collector.bytes);
        age_buffer_free(&stream);
        free(expected);
    }
}

static void check_round_trips(AgePacking packing)
{
    static const size_t sizes[] = {0, 1, 2, 3, 18, 19, 4095, 4096, 4097, 13000};
    static const size_t periods[] = {1, 2, 3, 17, 4078, 4095, 4096, 99999};
    Dice dice = dice_new();
    for (size_t i = 0; i < AGE_COUNT_OF(sizes) * AGE_COUNT_OF(periods); i++) {
        size_t size = sizes[i % AGE_COUNT_OF(sizes)];
        size_t period = periods[i / AGE_COUNT_OF(sizes)];
        uint8_t *plain = age_alloc(size, 1);
        uint8_t *output = age_alloc(size, 1);
        for (size_t at = 0; at < size; at++)
            plain[at] = at >= period ? plain[at - period] : (uint8_t)dice_roll(&dice, 7);
        AgeBuffer stream = {0};
        age_lzss_encode((AgeBytes){plain, size}, packing, &stream);
        assert_true(size < 4096 || stream.size < (packing == AGE_PACK_SMALL ? size * 2 / 3 : size * 4 / 5));
        assert_int_equal(decode_through_ring(age_buffer_bytes(&stream), output, size), size);
        assert_memory_equal(output, plain, size);
        memset(output, 0xff, size);
        assert_int_equal(age_lzss_decode(age_buffer_bytes(&stream), output, size), size);
        assert_memory_equal(output, plain, size);
        age_buffer_free(&stream);
        free(plain);
        free(output);
    }
}

TEST(what_is_packed_comes_back_through_either_decoder)
{
    check_round_trips(AGE_PACK_SMALL);
    check_round_trips(AGE_PACK_FAST);
}

TEST(only_a_section_that_may_be_raw_is_written_raw)
{
    AgeBuffer file = {0};
    age_section_write(BYTES("abcd"), AGE_SECTION_MAY_BE_RAW, AGE_PACK_SMALL, &file);
    age_section_write(BYTES("abcd"), AGE_SECTION_ALWAYS_PACKED, AGE_PACK_SMALL, &file);
    assert_true(age_bytes_equal(age_buffer_bytes(&file), BYTES("\4\0\0\0\4\0\0\0\4\0\0\0abcd"
                                                               "\4\0\0\0\4\0\0\0\5\0\0\0\17abcd")));
    age_buffer_free(&file);
}

TEST(a_section_cannot_claim_more_than_its_bytes_can_give)
{
    AgeSection section;
    AgeError error;
    AgeReader reader = {BYTES("\0\0\0\1\0\0\0\1\2\0\0\0ab")};
    assert_false(age_section_read(&reader, SIZE_MAX, &section, &error));
    assert_contains(error.message, "2 stored bytes claim to hold 16777216");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_may_overlap_its_own_output),
        cmocka_unit_test(the_densest_stream_gives_144_zeros),
        cmocka_unit_test(any_stream_decodes_as_through_the_ring),
        cmocka_unit_test(near_matches_and_runs_decode_as_through_the_ring),
        cmocka_unit_test(any_stream_decodes_in_pieces_as_through_the_ring),
        cmocka_unit_test(what_is_packed_comes_back_through_either_decoder),
        cmocka_unit_test(only_a_section_that_may_be_raw_is_written_raw),
        cmocka_unit_test(a_section_cannot_claim_more_than_its_bytes_can_give),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
