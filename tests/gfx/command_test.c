/* agevm gfx */
#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "formats/png.h"
#include "support/json.h"
#include "support/sandbox.h"
#include "support/test.h"

#define HALF_WHITE_SQUARE                                \
    "create-texture 9, 20, 10, 0\n"                      \
    "fill-surface-rect 9, 0, 0, 20, 10, 255, 0xffffff\n" \
    "draw-texture 0x1000, 9, 5, 0, 10, 10, 30, 40\n"     \
    "set-object-color 0x1000, 0, 0x80, 0xffffff\n"

static uint32_t pixel_of(const char *path, int32_t x, int32_t y)
{
    AgeError error;
    AgeImage image = {0};
    assert_succeeds(age_png_read_file(path, &image, &error), error);
    uint32_t pixel = image.pixels[y * image.width + x];
    age_image_free(&image);
    return pixel;
}

TEST(it_lists_operations_and_objects_under_both_models)
{
    sandbox_write("A.age", HALF_WHITE_SQUARE "set-object-anchor 0x2000, 1, 2, 3\n exit\n");
    ProgramResult result = run_agevm("gfx", "A.age");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out,
                        "A.BIN: 2 texture operations (halt: exit)\n"
                        "  create  slot 9   -                20x10\n"
                        "  draw    slot 9   -                10x10 from (5, 0) at (30, 40) as 0x1000\n"
                        "gfx objects: 0x1000=slot9, 0x2000=unbound\n");
    assert_contains(run_agevm("gfx", "A.age", "--gfx-model", "slots").out,
                    "gfx objects: 0x1000=slot4, 0x2000=slot5\n");
}

TEST(json_has_each_objects_geometry_and_colour)
{
    sandbox_write("A.age", HALF_WHITE_SQUARE "exit\n");
    json_t *report = agevm_json("gfx", "A.age");
    int width = 0;
    double x = 0;
    const char *color = NULL;
    assert_int_equal(json_unpack(report, "{s[{si}] s[{s[f] ss}]}", "operations", "width", &width, "objects",
                                 "position", &x, "color", &color),
                     0);
    assert_int_equal(width, 20);
    assert_float_equal(x, 30, 0);
    assert_string_equal(color, "0x80ffffff");
    json_decref(report);
}

TEST(the_png_is_the_last_frame_presented_or_else_the_objects)
{
    sandbox_write("A.age", HALF_WHITE_SQUARE "present-frame\n set-object-position 0x1000, 0, 0, 0\n exit\n");
    assert_int_equal(run_agevm("gfx", "A.age", "--png", "a.png").status, 0);
    assert_int_equal(pixel_of("a.png", 30, 40), 0xff808080);
    assert_int_equal(pixel_of("a.png", 0, 0), 0xff000000);

    sandbox_write("B.age", HALF_WHITE_SQUARE "exit\n");
    assert_int_equal(run_agevm("gfx", "B.age", "--png", "b.png").status, 0);
    assert_int_equal(pixel_of("b.png", 39, 49), 0xff808080);

    ProgramResult result = run_agevm("gfx", "B.age", "--png", "B.age/b.png");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "B.age");
}

TEST(the_png_is_what_the_player_sees)
{
    const char *demo = test_demo_dir();
    sandbox_write("input.txt", "wait-text\nscreenshot player.png\n");
    assert_int_equal(
        run_agevm("start", demo, "--scene", "SC0000", "--headless", "--input", "input.txt").status, 0);
    sandbox_write("input.txt", "wait-text\n");
    ProgramResult result = run_agevm("gfx", "SC0000", "--game", demo, "--boot", "--input", "input.txt",
                                     "--halt-at-wait", "--png", "tool.png");
    assert_int_equal(result.status, 0);
    assert_contains(result.out, "DUSK.AGF");

    AgeBytes player = sandbox_read("player.png");
    AgeBytes tool = sandbox_read("tool.png");
    assert_true(tool.size == player.size && memcmp(tool.data, player.data, tool.size) == 0);
}

TEST(a_slot_released_in_mid_movie_shows_what_is_put_there_next)
{
    sandbox_write("A.age",
                  "create-texture 9, 800, 600, 0\n play-movie-to-surface @STARFALL.AGF, 9, 0, 0\n"
                  "sleep 200\n release-surface 9\n" HALF_WHITE_SQUARE "sleep 200\n present-frame\n exit\n");
    assert_int_equal(run_agevm("gfx", "A.age", "--game", test_demo_dir(), "--png", "a.png").status, 0);
    assert_int_equal(pixel_of("a.png", 30, 40), 0xff808080);
}

TEST(an_endless_list_is_cut_short)
{
    sandbox_write("A.age", "again: draw-texture 1, 9, 0, 0, 1, 1, 0, 0\n jmp again\n");
    ProgramResult result = run_agevm("gfx", "A.age", "--max-steps", "200010");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "  and 5 more\ngfx objects: 0x1=slot9\n");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(it_lists_operations_and_objects_under_both_models),
        sandbox_test(json_has_each_objects_geometry_and_colour),
        sandbox_test(the_png_is_the_last_frame_presented_or_else_the_objects),
        sandbox_test(the_png_is_what_the_player_sees),
        sandbox_test(a_slot_released_in_mid_movie_shows_what_is_put_there_next),
        sandbox_test(an_endless_list_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
