/* The ways in which a player on Windows starts, moves and leaves a game. */
#include "windows/desktop.h"

#include "base/file.h"
#include "support/background.h"
#include "support/button_game.h"
#include "support/test.h"

#define TITLE "押しボタン"
#define SETTINGS ".data/agevm/agevm.ini"
#define SAVES ".data/agevm/" TITLE

enum {
    GREEN = 0x00ff00,
    BLUE = 0x000080,
    NORMAL_DPI = 96,
};

/* The window's place for a point of the game's 800 x 600. */
static AgePoint place_of(Desktop desktop, int32_t x, int32_t y)
{
    AgePoint size = desktop_size(desktop);
    return (AgePoint){x * size.x / 800, y * size.y / 600};
}

static void await_button(Desktop desktop)
{
    desktop_await_title(desktop, TITLE);
    for (int tries = 0; desktop_pixel(desktop, place_of(desktop, 650, 125)) != GREEN;)
        await_a_moment(&tries, "the button");
}

/* A press leaves a blue square of 4 x 4 where it was made. */
static void press_button(Desktop desktop)
{
    desktop_click(desktop, place_of(desktop, 680, 110));
    desktop_await_pixel(desktop, place_of(desktop, 682, 112), BLUE);
    assert_int_equal(desktop_pixel(desktop, place_of(desktop, 677, 112)), GREEN);
}

TEST(a_double_click_opens_the_library_with_no_console_and_a_dropped_folder_plays)
{
    button_game_pack();
    Desktop desktop = desktop_open(test_program(), NULL);
    desktop_await_title(desktop, "agevm");
    assert_false(AttachConsole(GetProcessId(desktop.process)));
    desktop_drop(desktop, BUTTON_GAME);
    await_button(desktop);
    desktop_close(desktop);
    assert_true(age_is_file(SAVES "/AUTO00.AGS"));
}

TEST(a_double_click_on_agevm_com_leaves_no_console_either)
{
    char *program = age_path_join(test_build_dir(), "agevm.com");
    Desktop desktop = desktop_open(program, NULL);
    assert_false(AttachConsole(GetProcessId(desktop.process)));
    desktop_close(desktop);
    free(program);
}

TEST(a_folder_with_a_long_path_dropped_on_the_icon_plays_and_joins_the_library)
{
    button_game_pack();
    AgeBuffer folder = {0};
    while (folder.size < 600)
        age_buffer_put_text(&folder, "ゲーム 中文 and a name that goes on/");
    sandbox_copy(BUTTON_GAME, "*", age_buffer_text(&folder));
    Desktop desktop = desktop_open(test_program(), age_buffer_text(&folder));
    await_button(desktop);
    desktop_close(desktop);
    assert_contains(sandbox_text(SETTINGS), "title=" TITLE);
    age_buffer_free(&folder);
}

/* Under Program Files it could not write there. */
TEST(in_a_games_folder_it_plays_saves_and_loads_and_writes_nothing_there)
{
    button_game_pack();
    sandbox_copy(test_build_dir(), "agevm.exe", BUTTON_GAME);
    AgeFileStamp before, after;
    age_path_examine(BUTTON_GAME, &before);
    Desktop desktop = desktop_open(BUTTON_GAME "/agevm.exe", NULL);
    await_button(desktop);
    desktop_strike(desktop, VK_F5);
    await_text(SAVES "/QUICK00.AGS", "");
    press_button(desktop);
    desktop_strike(desktop, VK_F9);
    desktop_await_pixel(desktop, place_of(desktop, 682, 112), GREEN);
    desktop_strike(desktop, VK_F1);
    await_text(SAVES "/screenshots/CG000000.png", "PNG");
    desktop_close(desktop);
    age_path_examine(BUTTON_GAME, &after);
    assert_memory_equal(&before, &after, sizeof before);
}

static void pack_game(const char *settings, const char *script)
{
    char *manifest = age_format("{\"title\": \"" TITLE "\", \"settings\": {\"DRAWMODE\": 1%s}}", settings);
    sandbox_write("source/game.json", manifest);
    sandbox_write("source/SYSTEM4.age", script);
    agevm_output("pack", "source", "-o", "game");
    free(manifest);
}

TEST(the_originals_saves_are_found_in_the_profile_and_imported)
{
    pack_game(", \"USEAPPDATAFOLDER\": 1, \"SAVEPATH\": \"Maker\\\\姫狩り\\\\SAVE\"",
              "idle: sleep 100\njmp idle\n");
    sandbox_write("save.age", "save-numbered-slot l[0], 7\nexit\n");
    agevm_output("run", "save.age", "--game", "game", "--save-dir", ".data/Maker/姫狩り/SAVE");
    Desktop desktop = desktop_open(test_program(), "game");
    await_text(SETTINGS, "title=" TITLE);
    assert_false(age_is_file(".data/agevm/Maker/姫狩り/SAVE/SAVE07.DAT"));
    desktop_strike(desktop, VK_RETURN);
    desktop_await_title(desktop, TITLE);
    desktop_close(desktop);
    assert_same_files(".data/agevm/Maker/姫狩り/SAVE/SAVE07.DAT", ".data/Maker/姫狩り/SAVE/SAVE07.DAT");
}

/* The process is ended as soon as it has answered. */
TEST(the_game_is_saved_when_windows_shuts_down)
{
    button_game_pack();
    Desktop desktop = desktop_open(test_program(), BUTTON_GAME);
    await_button(desktop);
    assert_false(age_is_file(SAVES "/AUTO00.AGS"));
    assert_true(SendMessageW(desktop.window, WM_QUERYENDSESSION, 0, 0));
    SendMessageW(desktop.window, WM_ENDSESSION, TRUE, 0);
    TerminateProcess(desktop.process, 0);
    assert_true(age_is_file(SAVES "/AUTO00.AGS"));
}

static bool is_being_moved(Desktop desktop)
{
    GUITHREADINFO state = {.cbSize = sizeof state};
    GetGUIThreadInfo(GetWindowThreadProcessId(desktop.window, NULL), &state);
    return state.flags & GUI_INMOVESIZE;
}

TEST(the_game_plays_on_while_its_window_is_dragged)
{
    pack_game("", "       create-texture 4, 800, 600, 0\n"
                  "       draw-texture 1, 4, 0, 0, 800, 600, 0, 0\n"
                  "       set-tick-presentation 1\n"
                  "blink: fill-surface-rect 4, 0, 0, 800, 600, 255, 0x00ff00\n"
                  "       draw-texture 1, 4, 0, 0, 800, 600, 0, 0\n"
                  "       sleep 100\n"
                  "       fill-surface-rect 4, 0, 0, 800, 600, 255, 0x000080\n"
                  "       draw-texture 1, 4, 0, 0, 800, 600, 0, 0\n"
                  "       sleep 100\n"
                  "       jmp blink\n");
    Desktop desktop = desktop_open(test_program(), "game");
    await_button(desktop);
    PostMessageW(desktop.window, WM_SYSCOMMAND, SC_MOVE, 0);
    for (int tries = 0; !is_being_moved(desktop);)
        await_a_moment(&tries, "the move");
    for (int blink = 0; blink < 4; blink++)
        desktop_await_pixel(desktop, (AgePoint){100, 100}, blink % 2 ? GREEN : BLUE);
    assert_true(is_being_moved(desktop));
    desktop_strike(desktop, VK_ESCAPE);
    desktop_close(desktop);
}

/* Wine reads it when a program starts. */
static void set_dpi(DWORD dpi)
{
    RegSetKeyValueW(HKEY_CURRENT_USER, L"Control Panel\\Desktop", L"LogPixels", REG_DWORD, &dpi, sizeof dpi);
}

static int leave_at_normal_dpi(void **state)
{
    set_dpi(NORMAL_DPI);
    return desktop_leave(state);
}

static void assert_fits_on_the_screen(Desktop desktop)
{
    RECT frame, screen;
    GetWindowRect(desktop.window, &frame);
    SystemParametersInfoW(SPI_GETWORKAREA, 0, &screen, 0);
    assert_in_range(frame.top, screen.top, screen.bottom);
    assert_in_range(frame.bottom, screen.top, screen.bottom);
}

/* The button's left edge is at 600. A picture that Windows had stretched would blur it over several pixels.
 */
static void assert_sharp_and_true(DWORD dpi)
{
    button_game_pack();
    sandbox_write(SETTINGS, "[settings]\nwindow=800x600\n");
    set_dpi(dpi);
    Desktop desktop = desktop_open(test_program(), BUTTON_GAME);
    await_button(desktop);
    assert_fits_on_the_screen(desktop);
    assert_int_equal(desktop_size(desktop).x, 800 * dpi / NORMAL_DPI);
    AgePoint edge = place_of(desktop, 600, 125);
    desktop_await_pixel(desktop, (AgePoint){edge.x - 2, edge.y}, BLUE);
    desktop_await_pixel(desktop, (AgePoint){edge.x + 1, edge.y}, GREEN);
    press_button(desktop);
    desktop_close(desktop);
}

TEST(at_150_percent_the_window_is_larger_and_sharp_and_clicks_land)
{
    assert_sharp_and_true(144);
}

TEST(at_200_percent_the_window_is_larger_and_sharp_and_clicks_land)
{
    assert_sharp_and_true(192);
}

TEST(a_window_too_large_for_the_screen_keeps_its_title_bar_in_reach)
{
    set_dpi(192);
    Desktop desktop = desktop_open(test_program(), NULL);
    assert_fits_on_the_screen(desktop);
    desktop_close(desktop);
}

#define dpi_test(name) cmocka_unit_test_setup_teardown(name, sandbox_enter, leave_at_normal_dpi)

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        desktop_test(a_double_click_opens_the_library_with_no_console_and_a_dropped_folder_plays),
        desktop_test(a_double_click_on_agevm_com_leaves_no_console_either),
        desktop_test(a_folder_with_a_long_path_dropped_on_the_icon_plays_and_joins_the_library),
        desktop_test(in_a_games_folder_it_plays_saves_and_loads_and_writes_nothing_there),
        desktop_test(the_originals_saves_are_found_in_the_profile_and_imported),
        desktop_test(the_game_is_saved_when_windows_shuts_down),
        desktop_test(the_game_plays_on_while_its_window_is_dragged),
        dpi_test(at_150_percent_the_window_is_larger_and_sharp_and_clicks_land),
        dpi_test(at_200_percent_the_window_is_larger_and_sharp_and_clicks_land),
        dpi_test(a_window_too_large_for_the_screen_keeps_its_title_bar_in_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
