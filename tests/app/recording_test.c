/* Recordings that are made and played from the menus. */
#include "base/file.h"
#include "base/wildcard.h"
#include "rig.h"

/* The folder of the only recording, as a heap string. */
static char *recording_of(const char *save_folder)
{
    AgeStringList paths = {0};
    age_folder_match(save_folder, "recordings/*", &paths);
    assert_int_equal(paths.count, 1);
    char *path = age_strdup(paths.items[0]);
    age_string_list_free(&paths);
    return path;
}

static void open_recordings(Rig *rig)
{
    rig_tap(rig, "Esc");
    rig_choose(rig, "Recordings");
}

static void save_state(Rig *rig)
{
    rig_tap(rig, "F2");
    rig_choose(rig, "Save a new state");
    rig_tap(rig, "Esc");
}

/* Saves page One as state 1 and Two as state 2, and records going from Two to state 1, which is then
 * replaced. Returns the recording's folder. */
static char *record_with_old_states(Rig *rig)
{
    char *saves = age_strdup(age_session_view(rig_view(rig).session).save_folder);
    save_state(rig);
    rig_tap(rig, "Enter");
    save_state(rig);
    open_recordings(rig);
    rig_choose(rig, "Record from where I am");
    assert_true(rig_view(rig).is_recording);
    assert_string_equal(rig_view(rig).page, "Two");
    rig_tap(rig, "F2");
    rig_choose(rig, "No. 1");
    rig_choose(rig, "Load");
    rig_tap(rig, "Enter");
    rig_tap(rig, "F2");
    rig_choose(rig, "No. 1");
    rig_choose(rig, "Overwrite");
    rig_tap(rig, "Esc");
    rig_tap(rig, "Esc");
    rig_choose(rig, "Stop recording");
    assert_false(rig_view(rig).is_recording);
    char *folder = recording_of(saves);
    free(saves);
    return folder;
}

TEST(a_recording_has_the_saves_that_the_command_needs_to_replay_it)
{
    Rig *rig = rig_open_playing();
    char *folder = record_with_old_states(rig);
    rig_close(rig);
    char *input = age_path_join(folder, "recording.txt"), *saves = age_path_join(folder, "saves");
    ProgramResult replay =
        run_agevm("start", "game", "--headless", "--input", input, "--save-dir", saves, "--print-text");
    assert_int_equal(replay.status, 0);
    assert_string_equal(replay.out, "Two\n\nOne\n\nTwo\n\n");
    assert_string_equal(replay.err, "");
    free(saves);
    free(input);
    free(folder);
}

TEST(a_recording_plays_again_and_again_and_is_deleted)
{
    Rig *rig = rig_open_playing();
    char *folder = record_with_old_states(rig);
    for (int round = 0; round < 2; round++) {
        open_recordings(rig);
        rig_choose(rig, age_path_name(folder));
        rig_choose(rig, "Play");
        assert_true(rig_view(rig).is_replaying);
        bool has_seen_one = false;
        for (int steps = 0; steps < 500 && rig_view(rig).is_replaying; steps++) {
            has_seen_one |= strcmp(rig_view(rig).page, "One") == 0;
            rig_wait(rig, 20);
        }
        assert_true(has_seen_one);
        assert_contains(rig_text(rig), "The recording has ended");
        rig_choose(rig, "OK");
        rig_choose(rig, "Story");
        rig_choose(rig, "Continue");
        assert_string_equal(rig_view(rig).page, "Two");
    }
    open_recordings(rig);
    rig_choose(rig, age_path_name(folder));
    rig_choose(rig, "Delete");
    rig_choose(rig, "Delete");
    assert_false(age_is_folder(folder));
    free(folder);
    rig_close(rig);
}

TEST(loading_an_automatic_state_ends_a_recording)
{
    Rig *rig = rig_open_playing();
    open_recordings(rig);
    rig_choose(rig, "Record from the title");
    rig_tap(rig, "F2");
    age_app_set_value(rig->app, rig_find(rig, "Show"), 2);
    rig_choose(rig, "20");
    rig_choose(rig, "Load");
    assert_false(rig_view(rig).is_recording);
    assert_contains(rig_view(rig).notice, "The recording ends here");
    rig_close(rig);
}

TEST(a_bad_input_file_leaves_the_game_running_and_a_failing_one_says_why)
{
    Rig *rig = rig_open_playing();
    char *kept =
        age_path_join(age_session_view(rig_view(rig).session).save_folder, "last-replay/outside.png");
    sandbox_write("bad.txt", "dance\n");
    sandbox_write("failing.txt", "wait-text\nscreenshot ../outside.png\nmenu load-state 5\n");
    open_recordings(rig);
    rig_drop(rig, "bad.txt");
    assert_contains(rig_text(rig), "bad.txt:1");
    assert_non_null(rig_view(rig).session);
    rig_choose(rig, "OK");
    rig_choose(rig, "Play a recording");
    rig_pick(rig, "failing.txt");
    rig_wait(rig, 1000);
    assert_contains(rig_text(rig), "there is no state 5");
    assert_true(age_is_file(kept));
    free(kept);
    rig_close(rig);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_recording_has_the_saves_that_the_command_needs_to_replay_it),
        sandbox_test(a_recording_plays_again_and_again_and_is_deleted),
        sandbox_test(loading_an_automatic_state_ends_a_recording),
        sandbox_test(a_bad_input_file_leaves_the_game_running_and_a_failing_one_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
