#include "runtime/snapshot.h"

#include "base/file.h"
#include "formats/snapshot_file.h"
#include "runtime/storage.h"
#include "saves/story.h"
#include "support/sandbox.h"
#include "support/test.h"

#define ON_DISK ((StoryOptions){.save_dir = "saves"})

static Story open_with_rewind(StoryOptions options, size_t budget)
{
    Story story = story_open(options);
    story.rewind = age_rewind_new(story.machine, budget);
    story_run(&story);
    return story;
}

TEST(rewinding_goes_back_page_by_page)
{
    Story story = open_with_rewind((StoryOptions){0}, AGE_DEFAULT_REWIND_BUDGET);
    size_t first_page_memory = age_rewind_memory(story.rewind);
    story_turn_pages(&story, 3);
    for (int page = 3; page >= 1; page--) {
        assert_true(age_rewind_back(story.rewind));
        assert_int_equal(story_run(&story), AGE_WAIT_TEXT);
        assert_int_equal(story_global(&story, STORY_PAGE), page);
    }
    assert_false(age_rewind_back(story.rewind));
    assert_int_equal(age_rewind_memory(story.rewind), first_page_memory);
    story_turn_pages(&story, 1);
    assert_int_equal(story_global(&story, STORY_PAGE), 2);
    assert_int_equal(age_rewind_page_count(story.rewind), 2);
    story_close(&story);
}

TEST(the_oldest_pages_go_and_shared_blocks_count_once)
{
    Story story = story_open((StoryOptions){0});
    for (uint32_t i = AGE_PAGE_CELLS; i <= STORY_UNSAVED; i++)
        story_set_global(&story, i, -1);
    story.rewind = age_rewind_new(story.machine, AGE_DEFAULT_REWIND_BUDGET);
    story_run(&story);
    size_t page_memory = age_rewind_memory(story.rewind);
    story_turn_pages(&story, 1);
    assert_true(age_rewind_memory(story.rewind) < 2 * page_memory - 3 * AGE_PAGE_CELLS * sizeof(int32_t));

    age_rewind_free(story.rewind);
    story.rewind = age_rewind_new(story.machine, 3 * page_memory);
    story_turn_pages(&story, 100);
    assert_true(age_rewind_memory(story.rewind) <= 3 * page_memory);
    size_t kept = age_rewind_page_count(story.rewind);
    assert_in_range(kept, 2, 99);
    while (age_rewind_back(story.rewind)) {
    }
    assert_int_equal(story_global(&story, STORY_PAGE), 102 - (kept - 1));
    story_close(&story);
}

static void check_rewind_keeps_saves(StoryOptions options)
{
    Story story = open_with_rewind(options, AGE_DEFAULT_REWIND_BUDGET);
    story_turn_pages(&story, 2);
    story_order(&story, STORY_SAVE, 0);
    story.engine->settings.volumes[AGE_SOUND_MUSIC] = 1234;
    uint64_t profile = age_storage_digest(story.machine->storage);
    while (age_rewind_back(story.rewind)) {
    }
    assert_int_equal(story_global(&story, STORY_PAGE), 1);
    assert_true(age_storage_digest(story.machine->storage) == profile);
    story_order(&story, STORY_LOAD, 0);
    assert_int_equal(story_global(&story, STORY_PAGE), 3);
    story_close(&story);
}

TEST(rewinding_undoes_no_save_profile_or_setting)
{
    check_rewind_keeps_saves(ON_DISK);
    check_rewind_keeps_saves((StoryOptions){0});
}

TEST(a_debugger_replays_saves_without_writing_them_again)
{
    Story story = story_open(ON_DISK);
    age_storage_allow_replay(story.machine->storage);
    AgeState start = age_snapshot_capture(story.machine);
    for (int run = 0; run < 2; run++) {
        story_order(&story, STORY_LOAD, 0);
        assert_int_equal(story_global(&story, STORY_STATUS), 1); /* the slot does not exist yet */
        story_order(&story, STORY_SAVE, 0);
        story_order(&story, STORY_LOAD, 0);
        assert_int_equal(story_global(&story, STORY_PAGE), 2);

        age_snapshot_restore(story.machine, &start, AGE_RESTORE_EXACT);
        AgeError error;
        assert_succeeds(age_storage_close(story.machine->storage, &error), error);
        assert_int_equal(age_is_file("saves/SAVE00.DAT"), run == 0);
        assert_int_equal(age_is_file("saves/SAVE.DAT"), run == 0);
        assert_false(age_is_file("saves/SAVE.BAK"));
        age_folder_remove("saves");
    }
    age_state_free(&start);
    story_close(&story);
}

static void quick_save_at_page_4(void)
{
    Story story = story_open(ON_DISK);
    AgeError error;
    assert_false(age_quick_load(story.machine, 0, &error));
    story_turn_pages(&story, 3);
    story_set_global(&story, STORY_UNSAVED, 7);
    assert_succeeds(age_quick_save(story.machine, 0, &error), error);
    story_close(&story);
}

TEST(a_quick_save_outlives_its_machine)
{
    quick_save_at_page_4();
    Story story = story_open(ON_DISK);
    AgeError error;
    assert_succeeds(age_quick_load(story.machine, 0, &error), error);
    assert_int_equal(story_global(&story, STORY_UNSAVED), 7);
    assert_int_equal(age_profile_int(&story.engine->save.profile, STORY_PAGE), 1);
    story_turn_pages(&story, 1);
    assert_int_equal(story_global(&story, STORY_PAGE), 5);
    assert_succeeds(age_snapshot_write(story.machine, "moment", &error), error);
    story_turn_pages(&story, 1);
    assert_succeeds(age_snapshot_read(story.machine, "moment", &error), error);
    assert_int_equal(story_global(&story, STORY_PAGE), 5);
    story_close(&story);
}

static void check_refused(StoryOptions options, const char *path, const char *reason)
{
    Story story = story_open(options);
    AgeState before = age_snapshot_capture(story.machine);
    AgeError error;
    assert_false(age_snapshot_read(story.machine, path, &error));
    assert_contains(error.message, reason);
    AgeState after = age_snapshot_capture(story.machine);
    assert_true(age_bytes_equal(age_buffer_bytes(&before.bytes), age_buffer_bytes(&after.bytes)));
    story_turn_pages(&story, 1);
    assert_int_equal(story_global(&story, STORY_PAGE), 2);
    age_state_free(&before);
    age_state_free(&after);
    story_close(&story);
}

static void write_state(const char *path, const AgeState *snapshot, AgeSnapshotContext context)
{
    AgeBuffer file = {0};
    AgeError error;
    assert_succeeds(age_snapshot_file_write(snapshot, context, &file, &error), error);
    sandbox_write_bytes(path, age_buffer_bytes(&file));
    age_buffer_free(&file);
}

TEST(a_bad_quick_save_leaves_the_game_whole)
{
    quick_save_at_page_4();
    const char *path = "saves/QUICK00.AGS";
    check_refused((StoryOptions){.title = "Sequel"}, path, "another game");
    check_refused((StoryOptions){.prologue = "mov l[1], 1"}, path, "version of the game");

    AgeBytes file = sandbox_read(path);
    sandbox_write_bytes("cut", (AgeBytes){file.data, file.size - 1});
    check_refused((StoryOptions){0}, "cut", "checksum");

    AgeState snapshot = {0};
    AgeSnapshotContext context;
    AgeError error;
    assert_succeeds(age_snapshot_file_read(file, &context, &snapshot, &error), error);
    size_t size = snapshot.bytes.size;
    for (size_t part = 1; part < 8; part++) {
        snapshot.bytes.size = size * part / 8;
        write_state("short", &snapshot, context);
        check_refused((StoryOptions){0}, "short", "damaged");
    }
    snapshot.version++;
    write_state("newer", &snapshot, context);
    check_refused((StoryOptions){0}, "newer", "newer agevm");
    age_state_free(&snapshot);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(rewinding_goes_back_page_by_page),
        sandbox_test(the_oldest_pages_go_and_shared_blocks_count_once),
        sandbox_test(rewinding_undoes_no_save_profile_or_setting),
        sandbox_test(a_debugger_replays_saves_without_writing_them_again),
        sandbox_test(a_quick_save_outlives_its_machine),
        sandbox_test(a_bad_quick_save_leaves_the_game_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
