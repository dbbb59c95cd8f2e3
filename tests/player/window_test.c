/* The real window, on an X server of the test's own, worked by xdotool. */
#include <arpa/inet.h>
#include <signal.h>

#include "base/file.h"
#include "support/button_game.h"
#include "support/conversation.h"
#include "support/test.h"

#define xdotool(...) \
    assert_int_equal(sandbox_run((const char *const[]){"xdotool", __VA_ARGS__, NULL}, NULL).status, 0)
#define THE_WINDOW "search", "--sync", "--onlyvisible", "--class", "agevm"
#define DEFAULT_SAVES ".data/agevm/押しボタン"

enum {
    GREEN = 0x00ff00,
    BLUE = 0x000080,
    XWD_ROW_SIZE_AT = 48,
    XWD_COLOR_COUNT_AT = 76,
    XWD_COLOR_SIZE = 12,
};

static pid_t start_server(void)
{
    pid_t server = background_start(
        "server", (const char *const[]){"Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-fbdir",
                                        ".", "-nolisten", "tcp", "-noreset", "-extension", "GLX", NULL});
    await_text("server.out", "\n");
    char *display = age_format(":%ld", strtol(sandbox_text("server.out"), NULL, 10));
    setenv("DISPLAY", display, 1);
    free(display);
    return server;
}

/* With no sound device, and in the C locale. */
static void prepare_game(void)
{
    button_game_pack();
    setenv("SDL_VIDEODRIVER", "x11", 1);
    setenv("SDL_AUDIODRIVER", "absent", 1);
    setenv("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1", 1); /* a busy game can get the focus and a click at once */
    setenv("LC_ALL", "C", 1);
}

static pid_t start_game(void)
{
    prepare_game();
    pid_t game = background_start("game", (const char *const[]){test_program(), BUTTON_GAME, "--print-text",
                                                                "--record", "live.txt", "--save-state",
                                                                "live.json", NULL});
    await_text("game.out", "That star");
    xdotool(THE_WINDOW, "windowmove", "0", "0", "windowfocus");
    await_text("live.txt", "focus yes");
    return game;
}

/* The server keeps its screen in a file. */
static uint32_t screen_pixel(size_t x, size_t y)
{
    AgeBuffer screen = {0};
    AgeError error;
    assert_succeeds(age_file_read("Xvfb_screen0", &screen, &error), error);
    size_t start = ntohl(age_load_u32(screen.data)) +
                   (size_t)XWD_COLOR_SIZE * ntohl(age_load_u32(screen.data + XWD_COLOR_COUNT_AT));
    uint32_t pixel = age_load_u32(screen.data + start +
                                  y * ntohl(age_load_u32(screen.data + XWD_ROW_SIZE_AT)) + x * sizeof pixel);
    age_buffer_free(&screen);
    return pixel & 0xffffff;
}

static void await_pixel(size_t x, size_t y, uint32_t color)
{
    for (int tries = 0; screen_pixel(x, y) != color;)
        await_a_moment(&tries, "a pixel's colour");
}

static void replay_with_screenshot(const char *path)
{
    const char *recording = sandbox_text("live.txt");
    const char *end = strstr(recording, "quit\n");
    assert_non_null(end);
    char *input = age_format("%.*sscreenshot %s\n", (int)(end - recording), recording, path);
    sandbox_write("replay.txt", input);
    free(input);
    ProgramResult replay =
        run_agevm(BUTTON_GAME, "--headless", "--input", "replay.txt", "--save-state", "replay.json");
    assert_null(strstr(replay.err, "profile"));
    assert_int_equal(replay.status, 0);
}

TEST(live_play_replays_headless_to_the_same_state_and_frame)
{
    pid_t server = start_server(), game = start_game();
    assert_string_equal(
        sandbox_run((const char *const[]){"xdotool", THE_WINDOW, "getwindowname", NULL}, NULL).out,
        "押しボタン\n");

    /* One and a half times the size, between bars of 200 pixels. */
    xdotool(THE_WINDOW, "windowsize", "1600", "900");
    await_pixel(1175, 180, GREEN);
    await_pixel(199, 450, 0);
    await_pixel(200, 450, BLUE);
    xdotool("mousemove", "1175", "180", "click", "1");
    await_pixel(1178, 183, BLUE);

    xdotool("mousemove", "800", "450", "key", "Return");
    await_text("game.out", "The other page");
    xdotool("click", "1");
    await_text("game.out", "The other page\n\nその星");
    xdotool("key", "F1");
    await_text("game.err", "CG000000.png");
    xdotool(THE_WINDOW, "windowclose");
    ProgramResult live = background_finish("game", game, 0);
    background_finish("server", server, SIGTERM);
    assert_contains(live.err, "playing without sound");
    assert_int_equal(live.status, 0);
    assert_true(age_is_file(DEFAULT_SAVES "/SAVE.DAT"));
    assert_int_equal(button_game_global("live.json", BUTTON_PRESS_X), 650);
    assert_int_equal(button_game_global("live.json", BUTTON_PRESS_Y), 120);
    assert_int_equal(button_game_global("live.json", BUTTON_PAGES), 2);

    replay_with_screenshot("replay.png");
    assert_string_equal(sandbox_text("replay.json"), sandbox_text("live.json"));
    assert_true(
        age_bytes_equal(sandbox_read("replay.png"), sandbox_read(DEFAULT_SAVES "/screenshots/CG000000.png")));
}

TEST(the_profile_outlives_the_server)
{
    setenv("LSAN_OPTIONS", "detect_leaks=0", 1); /* Xlib ends the game where it stands */
    pid_t server = start_server(), game = start_game();
    unsetenv("LSAN_OPTIONS");
    xdotool("key", "Return");
    await_text("game.out", "The other page");
    background_finish("server", server, SIGTERM);
    background_finish("game", game, 0);
    run_agevm(BUTTON_GAME, "--headless", "--save-dir", DEFAULT_SAVES, "--save-state", "next.json");
    assert_int_equal(button_game_global("next.json", BUTTON_PAGES), 1);
}

static bool has_sound(const char *path)
{
    AgeBytes samples = age_is_file(path) ? sandbox_read(path) : (AgeBytes){0};
    for (size_t i = 0; i < samples.size; i++) {
        if (samples.data[i])
            return true;
    }
    return false;
}

TEST(the_demo_is_heard_until_a_signal_closes_it)
{
    if (strstr(run_agevm("selftest").err, "agevm-ffmpeg.so is not installed"))
        skip();
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", "heard.raw", 1);
    pid_t game = background_start("game", (const char *const[]){test_program(), "demo", "--scene", "SC0000",
                                                                "--save-dir", "saves", NULL});
    for (int tries = 0; !has_sound("heard.raw");)
        await_a_moment(&tries, "music");
    assert_int_equal(background_finish("game", game, SIGINT).status, 0);
    assert_true(age_is_file("saves/SAVE.DAT"));
}

TEST(the_debugger_goes_back_over_a_live_click)
{
    pid_t server = start_server();
    prepare_game();
    Conversation debugger = conversation_start("debug '" BUTTON_GAME "' --window");
    conversation_say(debugger, "watch g[4] if g[4]\ncontinue\n");
    await_text("agevm.out", "That star");
    xdotool(THE_WINDOW, "windowmove", "0", "0", "windowfocus");
    await_pixel(650, 120, GREEN);
    xdotool("mousemove", "650", "120", "click", "1");
    await_text("agevm.out", "watchpoint 1: g[4]: 0 -> ");
    conversation_say(debugger, "continue\n");
    await_pixel(651, 121, BLUE);
    kill(debugger.program, SIGINT);
    await_text("agevm.out", "waiting in ");

    conversation_say(debugger, "reverse-continue\nprint g[2]\n");
    await_text("agevm.out", "g[2] = 650\n");
    await_pixel(651, 121, GREEN);
    conversation_say(debugger, "delete\ngoto 0\ncontinue\n");
    await_pixel(651, 121, BLUE);
    xdotool("mousemove", "300", "300", "key", "Return");
    await_text("agevm.out", "The other page");
    xdotool(THE_WINDOW, "windowclose");
    await_text("agevm.out", "the window was closed");
    ProgramResult result = conversation_finish(debugger);
    background_finish("server", server, SIGTERM);
    assert_null(strstr(strstr(result.out, "That star") + 1, "That star"));
    assert_int_equal(result.status, 0);
}

TEST(with_no_argument_a_game_is_added_and_played_by_keys_alone)
{
    pid_t server = start_server();
    prepare_game();
    setenv("HOME", ".", 1);
    pid_t game = background_start("game", (const char *const[]){test_program(), NULL});
    xdotool(THE_WINDOW, "windowfocus", "--sync");
    xdotool("key", "Up", "Return", "Return"); /* "Add a game", and the only folder */
    await_text(".data/agevm/agevm.ini", "title=押しボタン");
    xdotool("key", "Return", "F1");
    await_text("game.err", "CG000000.png");
    assert_int_equal(background_finish("game", game, SIGTERM).status, 0);
    background_finish("server", server, SIGTERM);
    assert_true(age_is_file(DEFAULT_SAVES "/SAVE.DAT"));
}

TEST(without_a_display_the_remedy_is_named)
{
    button_game_pack();
    unsetenv("DISPLAY");
    setenv("SDL_VIDEODRIVER", "x11", 1);
    sandbox_write("old.txt", "kept");
    ProgramResult result = run_agevm(BUTTON_GAME, "--record", "old.txt");
    assert_string_equal(sandbox_text("old.txt"), "kept");
    assert_contains(result.err, "use --headless");
    assert_int_equal(result.status, 2);

    ProgramResult alone = sandbox_run((const char *const[]){test_program(), NULL}, NULL);
    assert_contains(alone.err, "Commands:");
    assert_contains(alone.err, "there is no display");
    assert_int_equal(alone.status, 2);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(live_play_replays_headless_to_the_same_state_and_frame),
        sandbox_test(the_profile_outlives_the_server),
        sandbox_test(the_demo_is_heard_until_a_signal_closes_it),
        sandbox_test(the_debugger_goes_back_over_a_live_click),
        sandbox_test(with_no_argument_a_game_is_added_and_played_by_keys_alone),
        sandbox_test(without_a_display_the_remedy_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
