#include <math.h>

#include "media/glyph_paint.h"
#include "support/dice.h"
#include "support/test.h"

enum {
    SIDE = 5,
    WHITE = 0xffffff,
    GREY = 0x606060,
};

static uint32_t pixels[SIDE][SIDE];

/* Paints one pixel of the given coverage in the middle of a small picture. */
static void paint_dot(uint32_t background, uint8_t coverage, AgeGlyphPaint paint)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i / SIDE][i % SIDE] = background;
    AgeImage image = {SIDE, SIDE, (uint32_t *)pixels, true};
    paint.antialiased = true;
    age_paint_shape((AgeGlyphTarget){.image = &image}, &(AgeGlyphShape){0, 0, 1, 1, &coverage}, 2, 2, &paint);
}

TEST(a_clear_pixel_takes_the_colour_and_alpha_as_they_are)
{
    paint_dot(0x00123456, 8, (AgeGlyphPaint){.color = 0xff8000});
    assert_int_equal(pixels[2][2], 0x7fff8000);
    assert_int_equal(pixels[2][1], 0x00123456);
}

TEST(the_greater_alpha_stays)
{
    paint_dot(0x40000000, 8, (AgeGlyphPaint){.color = WHITE});
    assert_int_equal(pixels[2][2], 0x7f7f7f7f);
    paint_dot(0xc0000000, 8, (AgeGlyphPaint){.color = WHITE});
    assert_int_equal(pixels[2][2], 0xc07f7f7f);
}

TEST(later_engines_stop_at_alpha_240)
{
    paint_dot(0, AGE_FULL_COVERAGE, (AgeGlyphPaint){.color = WHITE, .alpha_in_17ths = true});
    assert_int_equal(pixels[2][2], 0xf0ffffff);
}

TEST(an_outline_of_radius_one_lacks_two_corners)
{
    paint_dot(0, AGE_FULL_COVERAGE, (AgeGlyphPaint){WHITE, GREY, AGE_RENDER_OUTLINE, 1, 1});
    const char *expected[SIDE] = {".....", ".oo..", ".o#o.", "..oo.", "....."};
    for (int i = 0; i < SIDE * SIDE; i++) {
        char kind = expected[i / SIDE][i % SIDE];
        assert_int_equal(pixels[i / SIDE][i % SIDE],
                         kind == '.' ? 0 : 0xff000000 | (kind == '#' ? WHITE : GREY));
    }
}

enum {
    SHEET_SIDE = 40,
    SHAPE_SIDE = 19,
};

/* As the original does it: the plain shape once for each sample, and then the text on top. */
static void paint_outline_by_samples(AgeImage *image, const AgeGlyphShape *shape, int32_t at,
                                     AgeGlyphPaint paint)
{
    AgeGlyphPaint sample = {.color = paint.effect_color, .antialiased = true};
    float step = 360.0f / (sqrtf((float)(paint.effect_x + paint.effect_y)) * 8.0f), degrees = 0;
    while (degrees < 360.0f) {
        float angle = degrees * 180.0f / (float)M_PI;
        age_paint_shape((AgeGlyphTarget){.image = image}, shape,
                        at + (int32_t)lroundf((float)paint.effect_x * cosf(angle)),
                        at + (int32_t)lroundf((float)paint.effect_y * sinf(angle)), &sample);
        degrees += step;
    }
    sample.color = paint.color;
    age_paint_shape((AgeGlyphTarget){.image = image}, shape, at, at, &sample);
}

TEST(an_outline_equals_its_samples_on_any_background)
{
    static const uint32_t backgrounds[] = {0, 0x00abcdef, 0x40000000 | GREY, 0x80ff2010, 0xff00ff00};
    Dice dice = dice_new();
    for (int round = 0; round < 100; round++) {
        uint8_t coverage[SHAPE_SIDE * SHAPE_SIDE];
        uint32_t quick[SHEET_SIDE * SHEET_SIDE], plain[SHEET_SIDE * SHEET_SIDE];
        for (size_t i = 0; i < sizeof coverage; i++)
            coverage[i] = dice_roll(&dice, 6) ? 0 : (uint8_t)dice_roll(&dice, AGE_FULL_COVERAGE + 1);
        for (size_t i = 0; i < AGE_COUNT_OF(quick); i++)
            quick[i] = plain[i] = backgrounds[dice_roll(&dice, AGE_COUNT_OF(backgrounds))];
        AgeGlyphShape shape = {-1, -2, SHAPE_SIDE, SHAPE_SIDE, coverage};
        int32_t at = (int32_t)dice_roll(&dice, SHEET_SIDE) - SHAPE_SIDE / 2;
        AgeGlyphPaint paint = {WHITE, GREY, AGE_RENDER_OUTLINE, 1 + round % 4, round / 4 % 4, true};
        age_paint_shape((AgeGlyphTarget){.image = &(AgeImage){SHEET_SIDE, SHEET_SIDE, quick, true}}, &shape,
                        at, at, &paint);
        paint_outline_by_samples(&(AgeImage){SHEET_SIDE, SHEET_SIDE, plain, true}, &shape, at, paint);
        assert_memory_equal(quick, plain, sizeof quick);
    }
}

TEST(an_outline_without_radii_is_one_sample)
{
    paint_dot(0, AGE_FULL_COVERAGE, (AgeGlyphPaint){WHITE, GREY, AGE_RENDER_OUTLINE, -2, 0});
    assert_int_equal(pixels[2][0], 0xff000000 | GREY);
    assert_int_equal(pixels[2][4], 0);
}

TEST(the_faint_second_pass_adds_a_quarter)
{
    paint_dot(0xff000000, 8, (AgeGlyphPaint){WHITE, GREY, AGE_RENDER_FAINT_SECOND_PASS});
    assert_int_equal(pixels[2][2], 0xff8e8e8e);
}

TEST(a_shadow_is_clipped_to_the_picture)
{
    paint_dot(0, AGE_FULL_COVERAGE, (AgeGlyphPaint){WHITE, GREY, AGE_RENDER_SHADOW, 3, -1});
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(pixels[i / SIDE][i % SIDE], i == 12 ? 0xffffffff : 0);
}

TEST(the_middle_of_a_dash_is_joined_to_both_neighbours)
{
    enum {
        WIDTH = 24
    };
    uint8_t coverage[8];
    memset(coverage, AGE_FULL_COVERAGE, sizeof coverage);
    const AgeGlyphShape shape = {2, 0, sizeof coverage, 1, coverage};
    const AgeGlyphPaint paint = {.color = WHITE};
    const char *expected[] = {"..........########......", ".....#############......",
                              ".....###############...."};
    for (int joints = 0; joints <= 2; joints++) {
        uint32_t row[WIDTH] = {0};
        AgeGlyphTarget paper = {.image = &(AgeImage){WIDTH, 1, row, true}};
        AgeGlyph glyph = {.x = 8, .width = 12, .joins_left = joints >= 1, .joins_right = joints == 2};
        age_paint_shape(paper, &shape, glyph.x, 0, &paint);
        age_paint_dash_joints(paper, &shape, &glyph, &(AgeFont){.size = 12}, &paint);
        for (int x = 0; x < WIDTH; x++)
            assert_int_equal(row[x] != 0, expected[joints][x] == '#');
    }
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clear_pixel_takes_the_colour_and_alpha_as_they_are),
        cmocka_unit_test(the_greater_alpha_stays),
        cmocka_unit_test(later_engines_stop_at_alpha_240),
        cmocka_unit_test(an_outline_of_radius_one_lacks_two_corners),
        cmocka_unit_test(an_outline_equals_its_samples_on_any_background),
        cmocka_unit_test(an_outline_without_radii_is_one_sample),
        cmocka_unit_test(the_faint_second_pass_adds_a_quarter),
        cmocka_unit_test(a_shadow_is_clipped_to_the_picture),
        cmocka_unit_test(the_middle_of_a_dash_is_joined_to_both_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
