/* A movie's colours. The widths have a part for the vector code and a rest for the plain code. */
#include "media/yuv.h"

#include "base/map.h"
#include "support/test.h"

enum {
    WIDTH = 40,
    HEIGHT = 18,
    STRIDE = 64,
};

/* The hash is that of the pixels that libswscale 5.1.9 makes of the same samples. */
TEST(noise_gives_the_pixels_that_released_states_hold)
{
    uint8_t planes[3][HEIGHT * STRIDE];
    uint32_t random = 1;
    for (size_t plane = 0; plane < 3; plane++) {
        for (size_t i = 0; i < sizeof planes[plane]; i++) {
            random = random * 1664525 + 1013904223;
            planes[plane][i] = (uint8_t)(random >> 24);
        }
    }
    AgeBitmap bitmap = age_yuv_to_bitmap(
        &(AgeYuvPicture){WIDTH, HEIGHT, {planes[0], STRIDE}, {planes[1], STRIDE}, {planes[2], STRIDE}});
    uint32_t pixels[WIDTH * HEIGHT];
    age_bitmap_copy_to_image(&bitmap, &(AgeImage){WIDTH, HEIGHT, pixels});
    assert_int_equal(age_hash((AgeBytes){(const uint8_t *)pixels, sizeof pixels}), 0x4da448be82591155U);
    age_bitmap_free(&bitmap);
}

/* The size is odd and the planes have no padding, so that a read past their ends is caught. */
static uint32_t flat_color(uint8_t luma, uint8_t cb, uint8_t cr)
{
    uint8_t lumas[17], blues[9], reds[9];
    memset(lumas, luma, sizeof lumas);
    memset(blues, cb, sizeof blues);
    memset(reds, cr, sizeof reds);
    AgeBitmap bitmap = age_yuv_to_bitmap(&(AgeYuvPicture){17, 1, {lumas, 17}, {blues, 9}, {reds, 9}});
    const uint32_t *row = age_bitmap_row(&bitmap, 0);
    uint32_t color = row[0];
    assert_int_equal(row[16], color);
    age_bitmap_free(&bitmap);
    return color;
}

TEST(the_vector_code_agrees_with_the_plain_code_up_to_the_extremes)
{
    assert_int_equal(flat_color(16, 128, 128), AGE_BLACK);
    assert_int_equal(flat_color(235, 128, 128), 0xfffdfdfd);
    assert_int_equal(flat_color(100, 128, 200) >> 16, 0xff00 | 211);
    for (int luma = 0; luma <= 255; luma += 5) {
        for (int cb = 0; cb <= 255; cb += 15) {
            for (int cr = 0; cr <= 255; cr += 15)
                flat_color((uint8_t)luma, (uint8_t)cb, (uint8_t)cr);
        }
    }
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_gives_the_pixels_that_released_states_hold),
        cmocka_unit_test(the_vector_code_agrees_with_the_plain_code_up_to_the_extremes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
