/* Finding, keeping and opening games. */
#include "base/file.h"
#include "rig.h"

static void close_game(Rig *rig)
{
    rig_tap(rig, "Esc");
    rig_choose(rig, "Close the game");
    assert_string_equal(rig_menu(rig), "library");
}

TEST(a_game_is_added_played_closed_and_continued_in_another_run)
{
    rig_pack_game("games/story", "Story");
    Rig *rig = rig_open("en");
    assert_contains(rig_text(rig), "The demo that comes with agevm");
    rig_choose(rig, "Add a game");
    rig_pick(rig, "games");
    rig_choose(rig, "Start");
    rig_tap(rig, "Enter");
    assert_string_equal(rig_view(rig).page, "Two");
    rig_wait(rig, 2000);
    age_app_request_quit(rig->app);
    rig_wait(rig, 1);
    assert_int_equal(rig->status, AGE_SESSION_QUIT);
    rig_close(rig);

    rig = rig_open("en");
    assert_null(age_app_picture(rig->app, rig_find(rig, "Story"))); /* its last save is black */
    rig_choose(rig, "Story");
    assert_contains(rig_text(rig), "Played for 1 min");
    rig_choose(rig, "Continue");
    assert_string_equal(rig_view(rig).page, "Two");
    close_game(rig);
    rig_close(rig);
}

/* A title, two pages, a fade of a second, and then `ending`. */
static Rig *play_to_ending(const char *ending)
{
    sandbox_write("source/game.json", "{\"format\": 1, \"title\": \"Story\", \"banks\": {\"ints\": 16}, "
                                      "\"records\": [\"SYSTEM4.age\", \"TITLE.age\"]}");
    sandbox_write("source/TITLE.age", "wait-for-input 1\nexit\n");
    char *root =
        age_format("define-adv-text-layout 1, 760, 150, 20, 440\ncall-script @TITLE.BIN\n"
                   "show-text 1, \"One\"\nwait-for-input 1\nreset-adv-text-layout 1\n"
                   "show-text 1, \"Two\"\nwait-for-input 1\nreset-adv-text-layout 1\nsleep 1000\n%s\n",
                   ending);
    sandbox_write("source/SYSTEM4.age", root);
    free(root);
    assert_int_equal(run_agevm("pack", "source", "-o", "game").status, 0);
    Rig *rig = rig_open("en");
    rig_drop(rig, "game");
    rig_wait(rig, 300);
    rig_tap(rig, "Enter");
    assert_string_equal(rig_view(rig).page, "One");
    rig_tap(rig, "F5");
    rig_tap(rig, "Enter");
    rig_tap(rig, "Enter");
    rig_tap(rig, "Enter"); /* one too many, which falls in the fade */
    rig_wait(rig, 1000);
    return rig;
}

static void assert_continues_at_the_last_page(Rig *rig)
{
    rig_choose(rig, "Story");
    rig_choose(rig, "Continue");
    rig_wait(rig, 3000);
    assert_non_null(rig_view(rig).session);
    assert_string_equal(rig_view(rig).page, "Two");
    rig_close(rig);
}

TEST(a_game_that_quit_by_itself_continues_from_just_before)
{
    assert_continues_at_the_last_page(play_to_ending("quit"));
}

TEST(a_game_that_was_closed_at_its_title_continues_from_where_the_story_was_left)
{
    Rig *rig = play_to_ending("reload-root");
    close_game(rig);
    assert_continues_at_the_last_page(rig);
}

TEST(the_demo_continues_after_its_own_return_to_the_title_and_quit)
{
    Rig *rig = rig_open("en");
    rig_choose(rig, "The Lantern");
    rig_choose(rig, "Start");
    rig_wait(rig, 8000);
    for (int i = 0; i < 2; i++) {
        rig_tap(rig, "Enter");
        rig_wait(rig, 6000);
    }
    char *page = age_strdup(rig_view(rig).page);
    age_session_act(rig_view(rig).session, &(AgeAction){AGE_ACTION_MENU, AGE_MENU_TITLE}, &(AgeError){0});
    rig_wait(rig, 3000);
    rig_tap(rig, "Up");
    rig_tap(rig, "Enter");
    rig_choose(rig, "The Lantern");
    rig_choose(rig, "Continue");
    assert_true(*page);
    assert_string_equal(rig_view(rig).page, page);
    free(page);
    rig_close(rig);
}

TEST(a_card_shows_the_last_save)
{
    Rig *rig = rig_open("en");
    rig_choose(rig, "The Lantern");
    rig_choose(rig, "Start");
    rig_wait(rig, 1000);
    rig_tap(rig, "F5");
    close_game(rig);
    const AgeImage *picture = age_app_picture(rig->app, rig_find(rig, "The Lantern"));
    assert_non_null(picture);
    assert_int_equal(picture->width, 320);
    rig_close(rig);
}

TEST(any_file_of_a_game_and_the_folder_above_open_it)
{
    rig_pack_game("above/game", "Story");
    sandbox_write("above/game/AGE.EXE", "MZ");
    sandbox_write("above/game/manual/index.html", "");
    const char *paths[] = {"above/game/AGE.EXE", "above/game/manual/index.html", "above/game/manual",
                           "above"};
    for (size_t i = 0; i < AGE_COUNT_OF(paths); i++) {
        assert_contains(run_agevm(paths[i], "--headless", "--print-text").out, "One");
        Rig *rig = rig_open("en");
        rig_drop(rig, paths[i]);
        assert_true(rig_view(rig).session || strstr(rig_text(rig), "Story\n"));
        rig_close(rig);
    }
    assert_null(strstr(strstr(sandbox_text(SETTINGS_FILE), "[game ") + 1, "[game "));
}

TEST(several_games_are_listed)
{
    rig_pack_game("drive/a", "First");
    rig_pack_game("drive/Maker/b", "Second");
    ProgramResult result = run_agevm("drive", "--headless");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "drive/Maker/b");

    rig_pack_game("drive/.wine/drive_c/Program Files/Maker/c", "Third");
    Rig *rig = rig_open("en");
    rig_drop(rig, "drive");
    assert_string_equal(rig_view(rig).notice, "Games found: 3");
    assert_contains(rig_text(rig), "First||Not played yet\nSecond||Not played yet\nThird|");
    rig_close(rig);
}

TEST(each_wrong_thing_gets_its_own_advice)
{
    sandbox_write("disc/GAME.ISO", "");
    sandbox_write("dvd/Setup.exe", "");
    sandbox_write("zip/game.rar", "");
    sandbox_write("part/DATA1.ALF", "");
    sandbox_write("other/notes.txt", "");
    sandbox_write("broken/SYS4INI.BIN", "junk");
    static const char *const cases[][2] = {
        {"disc/GAME.ISO", "disc image"}, {"disc", "disc image"},        {"dvd/Setup.exe", "an installer"},
        {"dvd", "an installer"},         {"zip/game.rar", "Unpack it"}, {"part", "SYS4INI.BIN is missing"},
        {"other", "no game here"},       {"absent", "does not exist"},  {"broken", "damaged"},
    };
    Rig *rig = rig_open("en");
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++) {
        rig_drop(rig, cases[i][0]);
        assert_contains(rig_text(rig), cases[i][1]);
    }
    rig_close(rig);
    assert_one_error(run_agevm("dvd/Setup.exe"), 2, "This is an installer");
}

TEST(a_game_that_was_moved_keeps_its_saves_and_options)
{
    Rig *rig = rig_open_playing();
    rig_tap(rig, "Enter");
    close_game(rig);
    rig_choose(rig, "Story");
    rig_choose(rig, "Options");
    rig_choose(rig, "Copy each page");
    rig_close(rig);
    assert_int_equal(rename("game", "moved"), 0);

    rig = rig_open("en");
    rig_choose(rig, "Story");
    assert_contains(rig_text(rig), "no longer in this folder");
    rig_choose(rig, "Find the game");
    rig_pick(rig, "moved");
    rig_choose(rig, "Continue");
    assert_string_equal(rig->clipboard, "Two");
    rig_close(rig);
}

TEST(removing_a_game_leaves_its_saves)
{
    Rig *rig = rig_open_playing();
    rig_tap(rig, "Enter");
    close_game(rig);
    rig_choose(rig, "Story");
    rig_choose(rig, "Remove from the library");
    rig_choose(rig, "Remove");
    assert_null(strstr(rig_text(rig), "Story"));
    rig_close(rig);
    assert_null(strstr(sandbox_text(SETTINGS_FILE), "Story"));

    rig = rig_open("en");
    rig_drop(rig, "game");
    rig_choose(rig, "Continue");
    assert_string_equal(rig_view(rig).page, "Two");
    rig_close(rig);
}

TEST(the_originals_saves_are_offered_at_the_first_start)
{
    rig_pack_game("game", "Story");
    assert_int_equal(run_agevm("game", "--headless", "--save-dir", "game/maker/story/save").status, 0);
    Rig *rig = rig_open("en");
    rig_drop(rig, "game");
    assert_contains(rig_text(rig), "maker/story/save");
    age_app_activate(rig->app, rig_find(rig, "Import"));
    char *imported = age_path_join(age_session_view(rig_view(rig).session).save_folder, "SAVE.DAT");
    assert_same_files(imported, "game/maker/story/save/SAVE.DAT");
    free(imported);
    rig_close(rig);
}

TEST(the_originals_saves_are_offered_from_a_folder_with_a_garbled_name)
{
    rig_pack_game("other", "Other");
    rig_pack_game("game", "物語");
    assert_int_equal(run_agevm("other", "--headless", "--save-dir", "game/Maker/Other/SAVE").status, 0);
    assert_int_equal(run_agevm("game", "--headless", "--save-dir", "game/Maker/•¨Œê/SAVE").status, 0);
    Rig *rig = rig_open("en");
    rig_drop(rig, "game");
    assert_contains(rig_text(rig), "Maker/•¨Œê/SAVE");
    rig_close(rig);
}

TEST(a_path_may_be_pasted_in_quotes)
{
    rig_pack_game("my story", "Story");
    Rig *rig = rig_open("en");
    rig_choose(rig, "Add a game");
    rig_pick(rig, "\"my story\"");
    assert_string_equal(rig_menu(rig), "game");
    rig_close(rig);
}

/* A file where the folder should be stops even an administrator from writing. */
TEST(a_save_folder_that_cannot_be_written_is_named_and_closing_asks)
{
    Rig *rig = rig_open_playing();
    char *folder = age_strdup(age_session_view(rig_view(rig).session).save_folder);
    close_game(rig);
    age_folder_remove(folder);
    sandbox_write(folder, "");
    rig_choose(rig, "Story");
    rig_choose(rig, "Start");
    assert_contains(rig_text(rig), "read-only");
    assert_contains(rig_text(rig), folder);
    rig_choose(rig, "OK");
    rig_tap(rig, "Enter");
    age_app_request_quit(rig->app);
    assert_contains(rig_text(rig), "will be lost");
    rig_choose(rig, "Cancel");
    assert_int_equal(rig->status, AGE_SESSION_RUNNING);
    rig_close(rig);
    free(folder);
}

TEST(a_game_started_by_a_command_also_names_such_a_folder_at_once)
{
    rig_pack_game("game", "Story");
    sandbox_write("not-a-folder", "");
    AgeError error;
    AgeGame *game;
    assert_succeeds(game = age_game_open("game", NULL, &error), error);
    AgeSession *session;
    assert_succeeds(session = age_session_new(
                        game, &(AgeMachineOptions){.pixels = true, .save_dir = "not-a-folder"}, &error),
                    error);
    age_session_start(session, AGE_ROOT_SCRIPT, &(AgeRunOptions){.live = true});
    Rig *rig = rig_open("en");
    age_app_attach(rig->app, session, AGE_ATTACH_PLAYED);
    assert_contains(rig_text(rig), "read-only");
    assert_contains(rig_text(rig), "not-a-folder");
    rig_close(rig);
    age_session_free(session);
    age_game_free(game);
}

TEST(a_game_that_is_open_elsewhere_says_so)
{
    Rig *first = rig_open_playing(), *second = rig_open("en");
    rig_drop(second, "game");
    assert_contains(rig_text(second), "already open in another window");
    rig_close(second);
    rig_close(first);
}

TEST(the_deep_check_ends_in_a_report)
{
    Rig *rig = rig_open_playing();
    close_game(rig);
    rig_choose(rig, "Story");
    rig_choose(rig, "Check the game");
    rig_choose(rig, "Start the check");
    while (strstr(rig_text(rig), "Stop")) /* it runs on other threads, in real time */
        rig_wait(rig, 1);
    assert_contains(rig_text(rig), "1.2.3");
    rig_choose(rig, "Save the report");
    assert_contains(sandbox_text(rig_view(rig).notice + strlen("Saved as ")), "Story");
    rig_close(rig);
}

TEST(a_deep_check_can_be_left_while_it_runs)
{
    Rig *rig = rig_open_playing();
    close_game(rig);
    rig_choose(rig, "Story");
    rig_choose(rig, "Check the game");
    age_app_activate(rig->app, rig_find(rig, "Start the check"));
    rig_choose(rig, "Stop");
    assert_contains(rig_text(rig), "Check the game|");
    rig_close(rig);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_game_is_added_played_closed_and_continued_in_another_run),
        sandbox_test(a_game_that_quit_by_itself_continues_from_just_before),
        sandbox_test(a_game_that_was_closed_at_its_title_continues_from_where_the_story_was_left),
        sandbox_test(the_demo_continues_after_its_own_return_to_the_title_and_quit),
        sandbox_test(a_card_shows_the_last_save),
        sandbox_test(any_file_of_a_game_and_the_folder_above_open_it),
        sandbox_test(several_games_are_listed),
        sandbox_test(each_wrong_thing_gets_its_own_advice),
        sandbox_test(a_game_that_was_moved_keeps_its_saves_and_options),
        sandbox_test(removing_a_game_leaves_its_saves),
        sandbox_test(the_originals_saves_are_offered_at_the_first_start),
        sandbox_test(the_originals_saves_are_offered_from_a_folder_with_a_garbled_name),
        sandbox_test(a_path_may_be_pasted_in_quotes),
        sandbox_test(a_save_folder_that_cannot_be_written_is_named_and_closing_asks),
        sandbox_test(a_game_started_by_a_command_also_names_such_a_folder_at_once),
        sandbox_test(a_game_that_is_open_elsewhere_says_so),
        sandbox_test(the_deep_check_ends_in_a_report),
        sandbox_test(a_deep_check_can_be_left_while_it_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
