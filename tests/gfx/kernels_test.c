/* The pixel rules against worked examples, and every vector kernel against the scalar one. */
#include "media/draw/kernels.h"
#include "media/draw/pixel.h"
#include "noise.h"
#include "support/test.h"

enum {
    ROUNDS = 2000,
    BYTES = 256,
};

static uint32_t grey(uint32_t level, uint32_t alpha)
{
    return alpha << 24 | level * 0x010101;
}

TEST(each_blend_mode_gives_its_worked_example)
{
    static const uint32_t on_grey[][2] = {{160, 191}, {220, 255}, {200, 128}, {20, 191}};
    static const uint32_t on_cleared[][2] = {{100, 64}, {100, 64}, {200, 128}, {0, 0}};
    for (AgeBlend mode = AGE_BLEND_NORMAL; mode <= AGE_BLEND_SUBTRACT; mode++) {
        assert_int_equal(age_pixel_blend(grey(120, 255), grey(200, 128), mode),
                         grey(on_grey[mode][0], on_grey[mode][1]));
        assert_int_equal(age_pixel_blend(0, grey(200, 128), mode),
                         grey(on_cleared[mode][0], on_cleared[mode][1]));
    }
}

TEST(modulation_cuts_off_at_12_bits_and_white_changes_nothing)
{
    assert_int_equal(age_pixel_modulate(0x000d0f17, 0x80808080), 0x0006070c);
    for (uint32_t level = 0; level < BYTES; level++)
        assert_int_equal(age_pixel_modulate(grey(level, level), AGE_WHITE), grey(level, level));
}

/* The weights are 255 x 3/4 and 85 x 1/4, which are as 9 to 1. */
TEST(a_crossfade_weighs_colours_by_their_alphas)
{
    assert_int_equal(age_pixel_crossfade(grey(200, 255), grey(100, 85), AGE_FULL_WEIGHT / 4), grey(190, 212));
    assert_int_equal(age_pixel_crossfade(0x80ff0000, 0xffffff00, AGE_FULL_WEIGHT / 2), 0xbfffaa00);
    assert_int_equal(age_pixel_crossfade(grey(200, 0), grey(100, 0), AGE_FULL_WEIGHT / 4), 0);
}

static void compare_blends(const uint32_t *under, const uint32_t *source, size_t count, AgeBlending blending)
{
    uint32_t expected[BYTES];
    memcpy(expected, under, sizeof expected);
    age_blend_row(&age_scalar_kernels, expected, source, count, &blending);
    for (size_t set = 1; age_kernels_at(set); set++) {
        uint32_t actual[BYTES];
        memcpy(actual, under, sizeof actual);
        age_blend_row(age_kernels_at(set), actual, source, count, &blending);
        assert_memory_equal(actual, expected, sizeof actual);
    }
}

TEST(vector_modulation_is_exact_for_every_pair_of_bytes)
{
    uint32_t under[BYTES] = {0};
    uint32_t source[BYTES];
    for (uint32_t level = 0; level < BYTES; level++)
        source[level] = grey(level, level);
    for (uint32_t level = 0; level < BYTES; level++)
        compare_blends(under, source, BYTES, (AgeBlending){AGE_BLEND_COPY, grey(level, level)});
}

TEST(vector_blending_is_exact)
{
    static const uint32_t untinted[] = {AGE_WHITE, AGE_RGB_MASK, AGE_ALPHA_MASK, 0xff00ff00, 0};
    Dice dice = dice_new();
    for (int round = 0; round < ROUNDS; round++) {
        AgeBlending blending = {round % 4, noise_word(&dice), round / 4 % 2, round / 8 % 2 * AGE_ALPHA_MASK};
        blending.color |= untinted[(size_t)round % AGE_COUNT_OF(untinted)];
        uint32_t under[BYTES];
        uint32_t source[BYTES];
        noise_pixels(&dice, under, BYTES);
        noise_pixels(&dice, source, BYTES);
        for (size_t i = 0; i < BYTES; i++)
            under[i] |= blending.fixed_alpha;
        compare_blends(under, source + round % 7, (size_t)noise_between(&dice, 0, BYTES - 7), blending);
    }
}

TEST(vector_filtering_is_exact)
{
    static const uint32_t extremes[] = {0, UINT32_MAX, 0x007fffff, 0x00800000, 0xff7fffff, 0xff800000};
    Dice dice = dice_new();
    for (int round = 0; round < ROUNDS; round++) {
        AgeTaps taps;
        for (int corner = 0; corner < 4; corner++)
            noise_pixels(&dice, taps.texels[corner], AGE_RUN_PIXELS);
        noise_pixels(&dice, taps.x_fractions, AGE_RUN_PIXELS);
        noise_pixels(&dice, taps.y_fractions, AGE_RUN_PIXELS);
        memcpy(taps.x_fractions, extremes, sizeof extremes);
        memcpy(taps.y_fractions + round % 8, extremes, sizeof extremes);
        size_t end = (size_t)noise_between(&dice, 0, AGE_RUN_PIXELS);
        uint32_t expected[AGE_RUN_PIXELS] = {0};
        age_scalar_kernels.filter(expected, &taps, 0, end);
        for (size_t set = 1; age_kernels_at(set); set++) {
            uint32_t actual[AGE_RUN_PIXELS] = {0};
            age_kernels_at(set)->filter(actual, &taps, 0, end);
            assert_memory_equal(actual, expected, sizeof actual);
        }
    }
}

TEST(vector_crossfading_is_exact)
{
    Dice dice = dice_new();
    for (uint32_t round = 0; round < ROUNDS; round++) {
        uint32_t from[BYTES];
        uint32_t to[BYTES];
        noise_pixels(&dice, from, BYTES);
        noise_pixels(&dice, to, BYTES);
        for (size_t i = 0; round % 2 == 0 && i < BYTES; i++)
            to[i] = (to[i] & AGE_RGB_MASK) | (from[i] & AGE_ALPHA_MASK);
        size_t count = (size_t)noise_between(&dice, 0, BYTES);
        uint32_t weight = round % (AGE_FULL_WEIGHT + 1);
        uint32_t expected[BYTES] = {0};
        age_scalar_kernels.crossfade(expected, from, to, count, weight);
        for (size_t set = 1; age_kernels_at(set); set++) {
            uint32_t actual[BYTES] = {0};
            age_kernels_at(set)->crossfade(actual, from, to, count, weight);
            assert_memory_equal(actual, expected, sizeof actual);
        }
    }
}

TEST(vector_mixing_is_exact)
{
    Dice dice = dice_new();
    for (int round = 0; round < ROUNDS / 10; round++) {
        uint32_t source[BYTES + AGE_MAX_MIX_TERMS];
        noise_pixels(&dice, source, AGE_COUNT_OF(source));
        AgeMixTerm terms[AGE_MAX_MIX_TERMS];
        int32_t term_count = noise_between(&dice, 1, AGE_MAX_MIX_TERMS);
        for (int32_t i = 0; i < term_count; i++)
            terms[i] = (AgeMixTerm){source + i, (uint16_t)(UINT16_MAX / term_count)};
        size_t end = (size_t)noise_between(&dice, 0, BYTES);
        uint32_t expected[BYTES] = {0};
        age_scalar_kernels.mix(expected, terms, (size_t)term_count, 0, end);
        for (size_t set = 1; age_kernels_at(set); set++) {
            uint32_t actual[BYTES] = {0};
            age_kernels_at(set)->mix(actual, terms, (size_t)term_count, 0, end);
            assert_memory_equal(actual, expected, sizeof actual);
        }
    }
}

/* The rounds go from a row that is stretched a lot to one that is squeezed, and wraps around. */
TEST(vector_resampling_is_exact)
{
    Dice dice = dice_new();
    for (uint32_t round = 0; round < ROUNDS / 10; round++) {
        uint32_t row[BYTES];
        uint32_t columns[BYTES];
        uint32_t weights[BYTES];
        noise_pixels(&dice, row, BYTES);
        for (uint32_t i = 0; i < BYTES; i++) {
            columns[i] = (round + i * round / 100) % (BYTES - 1);
            weights[i] = (uint32_t)noise_between(&dice, 0, AGE_FULL_WEIGHT);
        }
        size_t count = (size_t)noise_between(&dice, 0, BYTES);
        uint32_t lower[BYTES];
        noise_pixels(&dice, lower, BYTES);
        uint32_t down = round % 3 * (uint32_t)noise_between(&dice, 0, AGE_FULL_WEIGHT / 2);
        AgeRowMap map = {columns, weights, BYTES};
        uint32_t expected[BYTES] = {0};
        for (size_t i = 0; i < count; i++) {
            uint32_t x = columns[i];
            expected[i] =
                age_pixel_filter((uint32_t[]){row[x], row[x + 1], lower[x], lower[x + 1]}, weights[i], down);
        }
        for (size_t set = 0; age_kernels_at(set); set++) {
            const AgeKernels *kernels = age_kernels_at(set);
            uint32_t words[4][BYTES];
            AgeFineRow fine[] = {{words[0], words[1]}, {words[2], words[3]}};
            uint32_t actual[BYTES] = {0};
            kernels->stretch(&fine[0], row, &map, 0, count);
            kernels->stretch(&fine[1], lower, &map, 0, count);
            kernels->interpolate(actual, &fine[0], &fine[1], down, 0, count);
            assert_memory_equal(actual, expected, sizeof actual);
            if (down == 0) {
                memset(actual, 0, sizeof actual);
                kernels->resample(actual, row, &map, 0, count);
                assert_memory_equal(actual, expected, sizeof actual);
            }
        }
    }
}

TEST(the_cubic_steepens_an_edge_without_a_halo_or_a_fringe)
{
    static const int16_t quarter[] = {-7, 56, 17, -2};
    const uint32_t black = grey(0, 255), light = grey(200, 255);
    assert_int_equal(age_pixel_cubic((uint32_t[]){black, black, light, light}, quarter), grey(47, 255));
    assert_int_equal(age_pixel_cubic((uint32_t[]){black, light, light, light}, quarter), light);
    assert_int_equal(age_pixel_cubic((uint32_t[]){0, 0, light, light}, quarter), grey(200, 60));
}

TEST(vector_enlarging_is_exact)
{
    static const int16_t weights[][4] = {{-7, 56, 17, -2}, {-6, 38, 38, -6}, {0, 64, 0, 0}, {-1, 7, 62, -4}};
    Dice dice = dice_new();
    for (int round = 0; round < ROUNDS / 10; round++) {
        uint32_t texels[4][BYTES];
        for (int tap = 0; tap < 4; tap++)
            noise_pixels(&dice, texels[tap], BYTES);
        memcpy(texels[2], texels[1], sizeof *texels / 4);
        const uint32_t *rows[] = {texels[0], texels[1], texels[2], texels[3]};
        size_t end = (size_t)noise_between(&dice, 0, BYTES);
        uint32_t expected[BYTES] = {0};
        age_scalar_kernels.cubic(expected, rows, weights[round % 4], 0, end);
        for (size_t set = 1; age_kernels_at(set); set++) {
            uint32_t actual[BYTES] = {0};
            age_kernels_at(set)->cubic(actual, rows, weights[round % 4], 0, end);
            assert_memory_equal(actual, expected, sizeof actual);
        }
    }
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blend_mode_gives_its_worked_example),
        cmocka_unit_test(modulation_cuts_off_at_12_bits_and_white_changes_nothing),
        cmocka_unit_test(a_crossfade_weighs_colours_by_their_alphas),
        cmocka_unit_test(vector_modulation_is_exact_for_every_pair_of_bytes),
        cmocka_unit_test(vector_blending_is_exact),
        cmocka_unit_test(vector_filtering_is_exact),
        cmocka_unit_test(vector_crossfading_is_exact),
        cmocka_unit_test(vector_mixing_is_exact),
        cmocka_unit_test(vector_resampling_is_exact),
        cmocka_unit_test(the_cubic_steepens_an_edge_without_a_halo_or_a_fringe),
        cmocka_unit_test(vector_enlarging_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
