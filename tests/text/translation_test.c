/* What a translated page looks like, through the real program. It needs DejaVu Sans, or another font with
 * Vietnamese, Hebrew and Arabic. */
#include "bar_font.h"
#include "base/memory.h"
#include "formats/png.h"
#include "model/geometry.h"
#include "support/sandbox.h"
#include "support/test.h"

/* Layout 1 is at the top of the screen, and layout 2 is 200 pixels lower. */
#define SET_UP                                                                               \
    "define-adv-text-layout 1, 400, 150, 0, 0\ndefine-adv-text-layout 2, 400, 150, 0, 200\n" \
    "set-adv-text-reset-cursor 1, 20, 20\nset-adv-text-reset-cursor 2, 20, 20\n"             \
    "set-adv-text-bounds 1, 380, 150\nset-adv-text-bounds 2, 380, 150\n"                     \
    "set-adv-text-object-range 1, 1000, 500\nset-adv-text-object-range 2, 2000, 500\n"       \
    "set-text-color 0xffffff\nset-text-effect-color 0x808080\nset-text-line-spacing 8\n"     \
    "set-text-render-mode 3\nset-text-effect-offset 1, 1\nset-tick-presentation 1\n"         \
    "create-texture 5, 400, 400, 0\nfill-surface-rect 5, 0, 0, 400, 400, 255, 0\n"           \
    "draw-texture 0, 5, 0, 0, 400, 400, 0, 0\n"                                              \
    "reset-adv-text-layout 2\nclear-text-history\nreset-adv-text-layout 1\n"
#define PAGE "show-text 0, \"原文\"\n"
#define WAIT "present-frame\nwait-for-input 1\n"
#define AT_THE_WAIT "wait-text\nwait 50\n"

static const AgeRect first_layout = {0, 0, 400, 150};

static void pack_game(const char *code)
{
    char *source = age_format("%s%s%s", SET_UP, code, WAIT);
    sandbox_write("source/ROOT.age", source);
    free(source);
    sandbox_write("source/game.json",
                  "{\"format\": 1, \"title\": \"Page\", \"revision\": 422, \"settings\": "
                  "{\"DRAWMODE\": 1, \"ENABLEANTIFONT\": 1}, \"records\": [\"ROOT.age\"]}");
    agevm_output("pack", "source", "-o", "game");
}

static void translate(const char *translation)
{
    char *po = age_format("msgctxt \"ROOT\"\nmsgid \"原文\"\nmsgstr \"%s\"\n", translation);
    sandbox_write("po/ROOT.po", po);
    free(po);
    assert_contains(agevm_output("text", "import", "game", "po", "-o", "game/patch"), "scripts: 1,");
}

/* `font` may be NULL. */
static AgeImage frame_after(const char *input, const char *font)
{
    char *lines = age_format("%sscreenshot frame.png\n", input);
    sandbox_write("input.txt", lines);
    free(lines);
    ProgramResult result = run_agevm("start", "game", "--headless", "--input", "input.txt", "--save-dir",
                                     "saves", font ? "--font" : NULL, font);
    assert_string_equal(result.err, "agevm: wrote frame.png\n");
    AgeImage frame;
    AgeError error;
    assert_succeeds(age_png_read_file("frame.png", &frame, &error), error);
    return frame;
}

/* The box around the first layout's ink. Frees the frame. */
static AgeRect ink_of(AgeImage frame)
{
    AgeRect ink = {INT32_MAX, INT32_MAX, 0, 0};
    for (int32_t y = 0; y < first_layout.bottom; y++) {
        for (int32_t x = 0; x < first_layout.right; x++) {
            if (frame.pixels[y * frame.width + x] & 0xffffff)
                ink = (AgeRect){AGE_MIN(ink.left, x), AGE_MIN(ink.top, y), AGE_MAX(ink.right, x + 1), y + 1};
        }
    }
    age_image_free(&frame);
    assert_false(age_rect_is_empty(ink));
    return ink;
}

/* Whether the first layout's rows of pixels are also in `second`, `lower` rows further down. */
static bool have_same_page(const AgeImage *first, const AgeImage *second, int32_t lower)
{
    return memcmp(first->pixels, second->pixels + lower * second->width,
                  sizeof *first->pixels * (size_t)(first->width * first_layout.bottom)) == 0;
}

/* Frees both frames. */
static bool look_alike(AgeImage first, AgeImage second)
{
    bool same = have_same_page(&first, &second, 0);
    age_image_free(&first);
    age_image_free(&second);
    return same;
}

static void assert_lower_copy_is_exact(const char *translation)
{
    translate(translation);
    AgeImage frame = frame_after(AT_THE_WAIT, NULL);
    assert_true(have_same_page(&frame, &frame, 200));
    assert_true(ink_of(frame).bottom > 60);
}

TEST(the_cells_show_all_the_ink_and_none_twice)
{
    pack_game(PAGE "draw-texture 1, 21, 0, 0, 400, 150, 0, 200\n");
    assert_lower_copy_is_exact("jẪ Ặ fjord Ώρα gjy Ỗ Ậ Йй Ẫẫ Ặ Ễ, jump off the Ẫ Ặ wharf");
    assert_lower_copy_is_exact("السَّلَامُ عَلَيْكُمْ إلى الكهف (رقم 12) للبحث عنها مع Zoe هذه الليلة");
}

TEST(a_tone_mark_rises_above_its_cell)
{
    pack_game(PAGE);
    translate("Â");
    int32_t top = ink_of(frame_after(AT_THE_WAIT, NULL)).top;
    translate("Ẫ");
    assert_true(ink_of(frame_after(AT_THE_WAIT, NULL)).top < top);
}

TEST(history_looks_as_the_page_did)
{
    pack_game(PAGE "render-text-history 2, 0, 0, 0, 0\n");
    assert_lower_copy_is_exact("הלילה נפל כוכב (מספר 12) עם Zoe כדי [לחפש/מהר] אותו בתוך המערה!");
    assert_lower_copy_is_exact(
        "Ẫ [lantern/old lamp] is extra\u00adordinarily, un\u00adbe\u00adliev\u00adably dim.");
}

TEST(a_page_is_redrawn_in_place_as_it_was)
{
    pack_game(PAGE WAIT "redraw-retained-text-group 1, 0, 0, 0, 0\n");
    translate("הלילה נפל כוכב (מספר 12) עם Zoe כדי [לחפש/מהר] אותו בתוך המערה!");
    AgeImage page = frame_after(AT_THE_WAIT, NULL);
    assert_true(look_alike(page, frame_after(AT_THE_WAIT "click 700 500\n" AT_THE_WAIT, NULL)));
}

TEST(hebrew_is_revealed_from_the_right)
{
    pack_game("set-message-glyph-delay 100\n" PAGE);
    translate("שלום עולם");
    AgeRect start = ink_of(frame_after("wait 250\n", NULL));
    AgeRect whole = ink_of(frame_after(AT_THE_WAIT, NULL));
    assert_in_range(whole.right, 376, 380);
    assert_int_equal(start.right, whole.right);
    assert_true(start.left > whole.left + 50);
}

TEST(untranslated_text_keeps_its_cells_and_rules)
{
    pack_game("show-text 0, \"HP 100 wide α…\"\nend-text-line 0\n"
              "show-text 0, \"海海海海海海海海海海海海海海海！\"\n"
              "set-string gs[0], \"Level ×2\"\ndraw-string 21, 0, 120, gs[0]\ndraw-texture 1, 21, 0, 120, "
              "400, 30, 0, 120\n" WAIT "reset-adv-text-layout 1\n" PAGE);
    AgeImage original = frame_after(AT_THE_WAIT, NULL);
    translate("translated");
    assert_true(look_alike(original, frame_after(AT_THE_WAIT, NULL)));
}

TEST(a_string_that_a_running_scene_hands_over_keeps_its_cells)
{
    sandbox_write("source/ROOT.age", SET_UP "call-script @SC0010\n" PAGE WAIT);
    sandbox_write("source/SC0010.age", "set-string gs[0], \"Little hill\"\ncall-script @SHOW\nexit\n");
    sandbox_write("source/SHOW.age", "show-text 0, gs[0]\n" WAIT "exit\n");
    sandbox_write("source/game.json",
                  "{\"title\": \"Page\", \"revision\": 422, \"settings\": {\"DRAWMODE\": 1}, "
                  "\"records\": [\"ROOT.age\", \"SC0010.age\", \"SHOW.age\"]}");
    agevm_output("pack", "source", "-o", "game");
    AgeImage original = frame_after(AT_THE_WAIT, NULL);
    translate("translated");
    assert_true(look_alike(original, frame_after(AT_THE_WAIT, NULL)));
}

TEST(a_word_is_drawn_in_one_font)
{
    AgeBuffer font = bar_font();
    sandbox_write_bytes("bar.ttf", age_buffer_bytes(&font));
    age_buffer_free(&font);
    pack_game(PAGE);
    translate("AA");
    AgeImage frame = frame_after(AT_THE_WAIT, NULL);
    assert_false(look_alike(frame, frame_after(AT_THE_WAIT, "bar.ttf")));
    translate("ABBA");
    frame = frame_after(AT_THE_WAIT, NULL);
    assert_true(look_alike(frame, frame_after(AT_THE_WAIT, "bar.ttf")));
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_cells_show_all_the_ink_and_none_twice),
        sandbox_test(a_tone_mark_rises_above_its_cell),
        sandbox_test(history_looks_as_the_page_did),
        sandbox_test(a_page_is_redrawn_in_place_as_it_was),
        sandbox_test(hebrew_is_revealed_from_the_right),
        sandbox_test(untranslated_text_keeps_its_cells_and_rules),
        sandbox_test(a_string_that_a_running_scene_hands_over_keeps_its_cells),
        sandbox_test(a_word_is_drawn_in_one_font),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
