/* Numbered and automatic states, their previews, and the time played. */
#include "saves/demo.h"
#include "saves/quick_files.h"
#include "saves/story.h"
#include "session/backlog.h"
#include "session/quick_save.h"
#include "support/accidents.h"
#include "support/sandbox.h"
#include "support/test.h"

#define ON_DISK ((StoryOptions){.save_dir = "saves"})
#define NEW_GAME "wait-script TITLE\nwait 1000\nclick 260 352\nwait-text\n"

static int32_t page_after(Story *story, AgeMenuCommand command, int32_t value)
{
    use_menu(story->session, command, value);
    return story_global(story, STORY_PAGE);
}

static void open_demo(Demo *demo, const char *input)
{
    demo_open(demo, (AgeMachineOptions){.pixels = true, .save_dir = "saves"});
    demo_play_text(demo, input);
}

TEST(a_state_is_listed_with_its_page_and_picture_from_the_start_of_its_file)
{
    Demo demo;
    open_demo(&demo, NEW_GAME "menu skip\nwait-script SELECT\nmenu save-state 12\nmenu save-state 3\n");
    AgeBytes file = sandbox_read("saves/STATE012.AGS");
    sandbox_write_bytes("saves/state500.ags", (AgeBytes){file.data, file.size - 1000});
    AgeStateList list = age_states_list(demo.session, AGE_STATE_NUMBERED);
    assert_int_equal(list.count, 3);
    const AgeStateInfo *cut = &list.items[2];
    assert_true(list.items[0].number == 3 && cut->number == 500 && cut->date > 0 && !cut->problem);
    assert_string_equal(cut->text, age_backlog_page(demo.session, 0).text);
    assert_string_equal(cut->speaker, age_backlog_page(demo.session, 0).speaker);
    AgeImage picture;
    assert_true(age_state_thumbnail(demo.session, cut, &picture));
    assert_true(picture.width == 320 && picture.height == 240 && picture.pixels[0] != picture.pixels[38560]);

    AgeError error;
    AgeAction load = age_state_load_action(cut);
    assert_false(age_session_act(demo.session, &load, &error));
    assert_non_null(strcasestr(error.message, "state500.ags: it is cut short or damaged"));
    age_image_free(&picture);
    age_state_list_free(&list);
    demo_close(&demo);
}

TEST(overwriting_deleting_and_loading_can_be_undone)
{
    for (int on_disk = 0; on_disk <= 1; on_disk++) {
        Story story = story_open((StoryOptions){.save_dir = on_disk ? "saves" : NULL});
        use_menu(story.session, AGE_MENU_SAVE_STATE, 7);
        assert_false(age_state_can_undo_save(story.session, 7));
        story_turn_pages(&story, 1);
        use_menu(story.session, AGE_MENU_SAVE_STATE, 7);
        story_turn_pages(&story, 5);
        use_menu(story.session, AGE_MENU_UNDO_SAVE, 7);
        assert_int_equal(page_after(&story, AGE_MENU_LOAD_STATE, 7), 1);
        story_turn_pages(&story, 2);
        assert_int_equal(page_after(&story, AGE_MENU_UNDO_LOAD, 0), 7);
        assert_int_equal(page_after(&story, AGE_MENU_UNDO_LOAD, 0), 3);
        use_menu(story.session, AGE_MENU_UNDO_SAVE, 7);
        use_menu(story.session, AGE_MENU_DELETE_STATE, 7);
        assert_int_equal(count_states(story.session, AGE_STATE_NUMBERED), 0);
        use_menu(story.session, AGE_MENU_UNDO_SAVE, 7);
        assert_int_equal(page_after(&story, AGE_MENU_LOAD_STATE, 7), 2);
        story_close(&story);
    }
}

TEST(a_full_disk_costs_neither_a_state_nor_its_backup)
{
    Story story = story_open(ON_DISK);
    for (int i = 0; i < 2; i++) {
        use_menu(story.session, AGE_MENU_SAVE_STATE, 1);
        story_turn_pages(&story, 1);
    }
    AgeError error;
    fill_the_disk(100);
    bool saved = try_menu(story.session, AGE_MENU_SAVE_STATE, 1, &error);
    empty_the_disk();
    assert_false(saved);
    assert_contains(error.message, "the state was not written");
    assert_int_equal(page_after(&story, AGE_MENU_LOAD_STATE, 1), 2);
    use_menu(story.session, AGE_MENU_UNDO_SAVE, 1);
    assert_int_equal(page_after(&story, AGE_MENU_LOAD_STATE, 1), 1);
    story_close(&story);
}

TEST(a_state_that_does_not_load_says_why)
{
    Story story = story_open((StoryOptions){.save_dir = "other", .title = "Another"});
    use_menu(story.session, AGE_MENU_SAVE_STATE, 1);
    story_close(&story);
    story = story_open((StoryOptions){.save_dir = "saves", .prologue = "mov g[9], 1"});
    use_menu(story.session, AGE_MENU_SAVE_STATE, 3);
    story_close(&story);
    sandbox_write_bytes("saves/STATE001.AGS", sandbox_read("other/STATE001.AGS"));
    sandbox_write("saves/STATE002.AGS", "");

    story = story_open(ON_DISK);
    AgeStateList list = age_states_list(story.session, AGE_STATE_NUMBERED);
    assert_string_equal(list.items[0].problem, "it belongs to another game");
    assert_contains(list.items[1].problem, "empty");
    AgeError error;
    assert_false(try_menu(story.session, AGE_MENU_LOAD_STATE, 3, &error));
    assert_contains(error.message, "another version of the game, other patches");
    assert_false(try_menu(story.session, AGE_MENU_LOAD_STATE, 4, &error));
    assert_string_equal(error.message, "there is no state 4");
    assert_false(age_session_menu_allows(story.session, AGE_MENU_UNDO_LOAD));
    age_state_list_free(&list);
    story_close(&story);
}

static void close_demo(Demo *demo)
{
    AgeError error;
    assert_succeeds(age_session_autosave(demo->session, &error), error);
    demo_close(demo);
}

TEST(continue_leads_to_where_the_game_was_closed_even_after_a_look_at_the_title)
{
    Demo demo;
    assert_false(age_play_summary("saves").can_continue);
    open_demo(&demo, NEW_GAME "menu quick-save\nclick 400 300\nwait-text\nwait 500\n");
    uint64_t frame = demo_digest_frame(&demo);
    char *text = age_strdup(age_backlog_page(demo.session, 0).text);
    close_demo(&demo);
    open_demo(&demo, "wait-script TITLE\nwait 1000\nclick 5 5\n");
    close_demo(&demo);

    AgeImage picture;
    assert_true(age_play_summary("saves").can_continue && age_play_picture("saves", &picture));
    open_demo(&demo, "menu continue\n");
    assert_int_equal(count_states(demo.session, AGE_STATE_AUTOMATIC), 1);
    assert_string_equal(age_backlog_page(demo.session, 0).text, text);
    use_menu(demo.session, AGE_MENU_AUTO_LOAD, 0);
    assert_true(demo_digest_frame(&demo) == frame);
    age_image_free(&picture);
    free(text);
    demo_close(&demo);
}

/* A file with no preview has the earliest date of all, so it stands in for one from after the change. */
TEST(continue_is_not_misled_by_a_clock_that_was_put_back)
{
    Demo demo;
    open_demo(&demo, NEW_GAME "menu quick-save\nmenu quick-save\nclick 400 300\nwait-text\n");
    AgeBuffer newest = {0};
    AgeError error;
    assert_succeeds(age_quick_save_encode(demo.machine, &newest, &error), error);
    sandbox_write_bytes("saves/QUICK00.AGS", age_buffer_bytes(&newest));
    use_menu(demo.session, AGE_MENU_CONTINUE, 0);
    assert_int_equal(demo.machine->engine->text.pages_waited, 2);
    age_buffer_free(&newest);
    demo_close(&demo);
}

static void play_for(Demo *demo, int seconds, bool is_paused, int64_t *real_ms)
{
    for (int frame = 0; frame < 2 * seconds; frame++) {
        AgeError error;
        age_session_run(demo->session, age_session_now(demo->session) + !is_paused, NULL);
        assert_succeeds(age_session_autosave_if_due(demo->session, *real_ms += 500, &error), error);
    }
}

TEST(a_state_is_made_every_few_minutes_of_play_and_the_time_adds_up)
{
    Demo demo;
    int64_t real_ms = 0;
    open_demo(&demo, NEW_GAME);
    play_for(&demo, 600, true, &real_ms);
    play_for(&demo, 170, false, &real_ms);
    assert_int_equal(count_states(demo.session, AGE_STATE_AUTOMATIC), 0);
    play_for(&demo, 630, false, &real_ms); /* the player is away, so one state is enough */
    assert_int_equal(count_states(demo.session, AGE_STATE_AUTOMATIC), 1);
    demo_play_text(&demo, "click 400 300\nwait-text\n");
    close_demo(&demo);
    assert_int_equal(age_play_summary("saves").seconds_played, 800);

    /* As after a power cut. */
    AgeBytes newest = sandbox_read("saves/AUTO00.AGS");
    sandbox_write_bytes("saves/AUTO00.AGS", (AgeBytes){newest.data, newest.size / 2});
    demo_open(&demo, (AgeMachineOptions){.save_dir = "saves"});
    age_session_unobserve(demo.session, &demo); /* a warning is due */
    use_menu(demo.session, AGE_MENU_CONTINUE, 0);
    assert_int_equal(demo.machine->engine->text.pages_waited, 1);
    play_for(&demo, 1, true, &real_ms);
    play_for(&demo, 10, false, &real_ms);
    close_demo(&demo);
    assert_int_equal(age_play_summary("saves").seconds_played, 810);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_state_is_listed_with_its_page_and_picture_from_the_start_of_its_file),
        sandbox_test(overwriting_deleting_and_loading_can_be_undone),
        sandbox_test(a_full_disk_costs_neither_a_state_nor_its_backup),
        sandbox_test(a_state_that_does_not_load_says_why),
        sandbox_test(continue_leads_to_where_the_game_was_closed_even_after_a_look_at_the_title),
        sandbox_test(continue_is_not_misled_by_a_clock_that_was_put_back),
        sandbox_test(a_state_is_made_every_few_minutes_of_play_and_the_time_adds_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
