/* Who may write the save folder, and what becomes of the files that are found in it. */
#include <signal.h>
#include <unistd.h>

#include "base/file.h"
#include "machine/snapshot.h"
#include "machine/storage.h"
#include "saves/quick_files.h"
#include "saves/story.h"
#include "support/accidents.h"
#include "support/background.h"
#include "support/sandbox.h"
#include "support/test.h"
#include "tools/saves/import.h"

#define ON_DISK ((StoryOptions){.save_dir = "saves"})
#define READ_ONLY ((StoryOptions){.save_dir = "saves", .read_only = true})

enum {
    SCENE = 0x22, /* a script that has read marks */
    SCENE_MESSAGES = 8,
};

static const char *shell(const char *command)
{
    ProgramResult result = sandbox_run((const char *const[]){"sh", "-c", command, NULL}, NULL);
    assert_int_equal(result.status, 0);
    return result.out;
}

static const char *folder_content(void)
{
    return shell("find saves -type f | sort | xargs cksum");
}

static void close_story(Story *story)
{
    AgeError error;
    assert_succeeds(age_storage_close(story->machine->storage, &error), error);
    story_close(story);
}

/* Reads some of the scene's messages, and saves on the page of that number. */
static void play_in(const char *folder, int messages)
{
    Story story = story_open((StoryOptions){.save_dir = folder});
    memset(age_read_marks_ensure(&story.engine->text.read_marks, SCENE, SCENE_MESSAGES), 1, (size_t)messages);
    story_turn_pages(&story, messages - 1);
    story_order(&story, STORY_SAVE, 0);
    close_story(&story);
}

static void check_marks(int messages, const char *warning)
{
    Story story = story_open(READ_ONLY);
    for (int i = 0; i < SCENE_MESSAGES; i++)
        assert_int_equal(age_read_marks_has(&story.engine->text.read_marks, SCENE, i), i < messages);
    const AgeStringList *warnings = age_storage_warnings(story.machine->storage);
    assert_int_equal(warnings->count, warning != NULL);
    if (warning)
        assert_contains(warnings->items[0], warning);
    story_close(&story);
}

TEST(a_second_copy_is_refused_until_the_first_is_killed)
{
    sandbox_write("source/SYSTEM4.age", "save-numbered-slot g[1], 0\nspin: jmp spin\n");
    assert_int_equal(run_agevm("pack", "source", "-o", "game").status, 0);
    sandbox_write("endless.txt", "wait 2000000000\n");
    const char *const argv[] = {test_program(), "start",      "game",  "--headless", "--input",
                                "endless.txt",  "--save-dir", "saves", NULL};
    pid_t first = background_start("first", argv);
    for (int tries = 0; !age_is_file("saves/RT.DAT");)
        await_a_moment(&tries, "the save");
    const char *before = folder_content();
    assert_int_equal(symlink("saves", "link"), 0);
    assert_one_error(run_agevm("start", "game", "--headless", "--save-dir", "link"), 2, "already running");
    assert_string_equal(folder_content(), before);
    background_finish("first", first, SIGKILL);
    sandbox_write("brief.txt", "wait 10\n");
    agevm_output("start", "game", "--headless", "--input", "brief.txt", "--save-dir", "saves");
}

TEST(commands_that_only_look_need_no_lock_and_write_nothing)
{
    agevm_output("start", test_demo_dir(), "--headless", "--save-dir", "saves");
    sandbox_write("SC0000.age",
                  "mov g[1], 9\nstore-shared-profile-int g[1]\nsave-numbered-slot g[2], 3\nexit\n");
    const char *before = folder_content();
    AgeFolderLock *lock = age_folder_lock("saves");
    assert_int_equal(run_agevm("sweep", test_demo_dir(), "--boot", "--save-dir", "saves").status, 0);
    const char *commands[] = {"explore", "gfx", "audio", "debug"};
    for (size_t i = 0; i < AGE_COUNT_OF(commands); i++) {
        ProgramResult result =
            sandbox_run((const char *const[]){test_program(), commands[i], "SC0000.age", "--game",
                                              test_demo_dir(), "--save-dir", "saves", NULL},
                        "c\n");
        assert_int_equal(result.status, 0);
    }
    assert_one_error(run_agevm("run", "SC0000.age", "--game", test_demo_dir(), "--save-dir", "saves"), 2,
                     "already running");
    age_folder_unlock(lock);
    assert_string_equal(folder_content(), before);
}

TEST(saves_in_a_read_only_folder_last_until_a_snapshot_takes_them_back)
{
    play_in("saves", 3);
    const char *before = folder_content();
    Story story = story_open(READ_ONLY);
    AgeState start = age_snapshot_capture(story.machine);
    story_order(&story, STORY_SAVE, 0);
    story_order(&story, STORY_LOAD, 0);
    assert_int_equal(story_global(&story, STORY_PAGE), 1);
    age_snapshot_restore(story.machine, &start, AGE_RESTORE_EXACT);
    story_order(&story, STORY_LOAD, 0);
    assert_int_equal(story_global(&story, STORY_PAGE), 3);
    AgeError error;
    assert_succeeds(try_menu(story.session, AGE_MENU_QUICK_SAVE, 0, &error) &&
                        try_menu(story.session, AGE_MENU_QUICK_LOAD, 0, &error),
                    error);
    age_state_free(&start);
    close_story(&story);
    assert_string_equal(folder_content(), before);
}

TEST(read_marks_that_shrink_are_put_back)
{
    play_in("saves", 5);
    shell("truncate -s -24 saves/RT.DAT; truncate -s +24 saves/RT.DAT; cp saves/RT.DAT zeroed");
    check_marks(5, "lacks");
    play_in("saves", 1);
    check_marks(5, NULL);
    shell("cmp zeroed saves/RT.DAT.damaged-*");
}

TEST(read_marks_of_a_bad_structure_give_way_to_their_backup)
{
    play_in("saves", 5);
    shell("cp saves/RT.DAT good; printf 1234 >> saves/RT.DAT");
    check_marks(5, "RT.BAK is used instead");

    /* The second script's id becomes the first's. */
    shell("cp good saves/RT.DAT; dd if=good of=saves/RT.DAT bs=4 skip=69 seek=72 count=1 conv=notrunc");
    check_marks(5, "RT.BAK is used instead");
}

TEST(deleting_the_read_marks_makes_everything_unread)
{
    play_in("saves", 5);
    shell("rm saves/RT.DAT; cp saves/RT.BAK old");
    Story story = story_open(ON_DISK);
    close_story(&story);
    check_marks(0, NULL);
    shell("cmp old saves/RT.BAK.replaced-*");
}

TEST(a_file_that_changes_during_the_run_never_becomes_the_backup)
{
    play_in("saves", 3);
    play_in("other", 6);
    Story story = story_open(ON_DISK);
    shell("cp saves/SAVE.BAK saves/RT.BAK .; truncate -s 300 saves/SAVE.DAT; cp other/RT.DAT saves");
    close_story(&story);
    shell("cmp SAVE.BAK saves/SAVE.BAK && cmp RT.BAK saves/RT.BAK && test -s saves/SAVE.DAT.damaged-* &&"
          "cmp other/RT.DAT saves/RT.DAT.replaced-*");
    check_marks(3, NULL);
}

TEST(a_damaged_backup_of_a_missing_profile_is_named_and_kept)
{
    play_in("saves", 3);
    shell("rm saves/SAVE.DAT; truncate -s 300 saves/SAVE.BAK; cp saves/SAVE.BAK cut");
    check_marks(3, "SAVE.BAK: it is cut short");
    play_in("saves", 1);
    shell("cmp cut saves/SAVE.BAK.damaged-*");
}

TEST(settings_edited_during_the_run_stay_unless_the_player_changes_them)
{
    Story story = story_open(ON_DISK);
    sandbox_write("saves/sys4reg.ini", "[message]\nMessageSpeed=40\nMesWinAlpha=1\noops\n");
    story.engine->settings.window_alpha = 3;
    AgeError error;
    assert_succeeds(age_storage_flush(story.machine->storage, &error), error);
    close_story(&story);
    assert_contains(sandbox_text("saves/sys4reg.ini"), "[message]\nMessageSpeed=40\nMesWinAlpha=3\n");
    assert_contains(sandbox_text("saves/sys4reg.ini"), "\noops\n");
    check_marks(0, "the other lines count");
}

static bool import_from_other(bool replace, AgeError *error)
{
    AgeGame *game = story_game((StoryOptions){0});
    AgeSaveImport import = {0};
    bool done = age_save_import(age_game_info(game), "other", "saves", replace, NULL, &import, error);
    age_save_import_free(&import);
    age_game_free(game);
    return done;
}

TEST(an_import_waits_for_the_game_and_finds_names_in_any_case)
{
    play_in("saves", 5);
    play_in("other", 2);
    shell("cd saves; mv SAVE00.DAT save00.dat; cp save00.dat ../old; rm SAVE.DAT; cp RT.DAT ../marks");
    const char *before = folder_content();
    AgeError error;
    Story story = story_open(ON_DISK);
    assert_false(import_from_other(true, &error));
    assert_contains(error.message, "already running");
    story_close(&story);
    assert_false(import_from_other(false, &error));
    assert_contains(error.message, "saves/save00.dat: it exists and differs");
    assert_string_equal(folder_content(), before);

    assert_succeeds(import_from_other(true, &error), error);
    shell("cmp other/SAVE00.DAT saves/save00.dat && cmp old saves/SAVE00.DAT.replaced-* &&"
          "test ! -e saves/SAVE00.DAT && test -s saves/SAVE.BAK.replaced-* && cmp marks "
          "saves/RT.DAT.replaced-*");
    check_marks(2, NULL);
}

TEST(an_import_that_is_stopped_brings_all_or_nothing)
{
    play_in("other", 2);
    sandbox_write("saves/NOTE.TXT", "");
    const char *before = folder_content();
    AgeGame *game = story_game((StoryOptions){0});
    bool is_done = false, has_more = true;
    for (int steps = 0; !is_done; steps++) {
        assert_string_equal(folder_content(), before);
        AgeError error;
        AgeSaveImport import = {0};
        AgeSaveImporter *importer =
            age_save_importer_new(age_game_info(game), "other", "saves", true, &import, &error);
        assert_succeeds(importer, error);
        for (int step = 0; step < steps; step++)
            has_more = age_save_importer_step(importer, &(size_t){0}, &(size_t){0});
        is_done = age_save_importer_end(importer, &error);
        age_save_import_free(&import);
    }
    assert_true(has_more); /* it was stopped among the renames, and finished those */
    shell("cmp other/SAVE00.DAT saves/SAVE00.DAT && cmp other/RT.DAT saves/RT.DAT");
    age_game_free(game);
}

TEST(an_import_onto_a_full_disk_changes_nothing)
{
    play_in("saves", 5);
    play_in("other", 2);
    const char *before = folder_content();
    AgeError error;
    fill_the_disk(sandbox_read("other/SAVE00.DAT").size - 1);
    bool done = import_from_other(true, &error);
    empty_the_disk();
    assert_false(done);
    assert_string_equal(folder_content(), before);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_second_copy_is_refused_until_the_first_is_killed),
        sandbox_test(commands_that_only_look_need_no_lock_and_write_nothing),
        sandbox_test(saves_in_a_read_only_folder_last_until_a_snapshot_takes_them_back),
        sandbox_test(read_marks_that_shrink_are_put_back),
        sandbox_test(read_marks_of_a_bad_structure_give_way_to_their_backup),
        sandbox_test(deleting_the_read_marks_makes_everything_unread),
        sandbox_test(a_file_that_changes_during_the_run_never_becomes_the_backup),
        sandbox_test(a_damaged_backup_of_a_missing_profile_is_named_and_kept),
        sandbox_test(settings_edited_during_the_run_stay_unless_the_player_changes_them),
        sandbox_test(an_import_waits_for_the_game_and_finds_names_in_any_case),
        sandbox_test(an_import_that_is_stopped_brings_all_or_nothing),
        sandbox_test(an_import_onto_a_full_disk_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
