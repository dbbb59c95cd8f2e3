/* The menus and keys of a running game: states, the backlog, turbo and pausing. */
#include "base/file.h"
#include "rig.h"

static AgeTime time_passing_in(Rig *rig, int ms)
{
    AgeTime before = age_session_now(rig_view(rig).session);
    rig_wait(rig, ms);
    return age_session_now(rig_view(rig).session) - before;
}

TEST(a_state_is_saved_overwritten_and_loaded_and_each_is_undone)
{
    Rig *rig = rig_open_playing();
    rig_tap(rig, "F2");
    rig_choose(rig, "Save a new state");
    rig_tap(rig, "Esc");
    rig_tap(rig, "Enter");
    rig_tap(rig, "F2");
    rig_choose(rig, "No. 1");
    rig_choose(rig, "Overwrite");
    assert_contains(rig_text(rig), "||Two\n");
    rig_choose(rig, "Undo overwrite");
    assert_contains(rig_text(rig), "||One\n");
    assert_non_null(age_app_picture(rig->app, rig_find(rig, "No. 1")));

    rig_choose(rig, "No. 1");
    rig_choose(rig, "Load");
    assert_string_equal(rig_view(rig).page, "One");
    rig_tap(rig, "F2");
    rig_choose(rig, "Undo load");
    assert_string_equal(rig_view(rig).page, "Two");
    rig_close(rig);
}

TEST(the_keys_that_the_menu_names_work_in_it)
{
    Rig *rig = rig_open_playing();
    rig_tap(rig, "Esc");
    rig_tap(rig, "F5");
    assert_string_equal(rig_view(rig).notice, "Quick save written");
    assert_null(rig_view(rig).menu);
    rig_close(rig);
}

TEST(a_damaged_state_says_why)
{
    Rig *rig = rig_open_playing();
    char *path = age_path_join(age_session_view(rig_view(rig).session).save_folder, "STATE007.AGS");
    sandbox_write(path, "not a state");
    free(path);
    rig_tap(rig, "F2");
    assert_contains(rig_text(rig), "cannot be loaded");
    rig_choose(rig, "No. 7");
    rig_choose(rig, "Load");
    assert_contains(rig_text(rig), "STATE007.AGS");
    rig_close(rig);
}

TEST(the_backlog_is_searched_copied_and_jumped_to)
{
    Rig *rig = rig_open_playing();
    rig_tap(rig, "Enter");
    rig_tap(rig, "F4");
    assert_string_equal(rig->clipboard, "Two");
    rig_tap(rig, "F3");
    assert_contains(rig_text(rig), "One||\nTwo||\n");
    age_app_set_text(rig->app, 0, "ONE");
    assert_null(strstr(rig_text(rig), "Two"));
    rig_choose(rig, "One");
    rig_choose(rig, "Copy");
    assert_string_equal(rig->clipboard, "One");
    rig_choose(rig, "Go back to this page");
    assert_string_equal(rig_view(rig).page, "One");
    rig_tap(rig, "F8");
    assert_string_equal(rig_view(rig).page, "Two");
    rig_close(rig);
}

TEST(a_pad_alone_types_in_a_field)
{
    Rig *rig = rig_open_playing();
    rig_tap(rig, "F3");
    age_app_focus(rig->app, 0);
    rig_tap(rig, "Pad A");
    rig_choose(rig, "ア");
    rig_choose(rig, "カ");
    rig_choose(rig, "キ");
    rig_choose(rig, "Erase");
    rig_choose(rig, "Done");
    assert_contains(rig_text(rig), "Search|カ|");
    rig_close(rig);
}

TEST(game_time_follows_turbo_menus_and_the_focus)
{
    sandbox_write(SETTINGS_FILE, "[settings]\npause-without-focus = on\nturbo = 8\n");
    Rig *rig = rig_open_playing();
    assert_int_equal(time_passing_in(rig, 200), 200);
    rig_tap(rig, "F6");
    assert_int_equal(time_passing_in(rig, 200), 1600);
    rig_tap(rig, "F6");
    age_app_set_focused(rig->app, false);
    assert_int_equal(time_passing_in(rig, 200), 0);
    age_app_set_focused(rig->app, true);
    rig_tap(rig, "Esc");
    assert_int_equal(time_passing_in(rig, 200), 0);
    rig_choose(rig, "Sound and speed");
    age_app_focus(rig->app, rig_find(rig, "Music"));
    assert_int_equal(time_passing_in(rig, 200), 200);
    rig_close(rig);
}

TEST(the_sessions_refusals_are_translated)
{
    sandbox_write(SETTINGS_FILE, "[settings]\nlanguage = ja\n");
    Rig *rig = rig_open_playing();
    static const char *const cases[][2] = {
        {"F7", "戻れません"}, {"F8", "進めません"}, {"F9", "まだありません"}};
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++) {
        rig_tap(rig, cases[i][0]);
        assert_contains(rig_view(rig).notice, cases[i][1]);
    }
    rig_close(rig);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_state_is_saved_overwritten_and_loaded_and_each_is_undone),
        sandbox_test(the_keys_that_the_menu_names_work_in_it),
        sandbox_test(a_damaged_state_says_why),
        sandbox_test(the_backlog_is_searched_copied_and_jumped_to),
        sandbox_test(a_pad_alone_types_in_a_field),
        sandbox_test(game_time_follows_turbo_menus_and_the_focus),
        sandbox_test(the_sessions_refusals_are_translated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
