/* Saved text keeps its letters, whichever table of tunnelled characters is in use when it is read. */
#include "base/file.h"
#include "formats/letters_file.h"
#include "machine/saved_letters.h"
#include "machine/storage.h"
#include "saves/story.h"
#include "support/sandbox.h"
#include "support/test.h"
#include "tools/saves/import.h"

#define NOTES "saves/" AGE_SAVED_LETTERS_FILE
#define ONE_HOUR_MS 3600000

/* As sjis_ext.bin has them. */
#define ACUTE_FIRST BYTES("\xe9\x00\xea\x00")
#define CIRCUMFLEX_FIRST BYTES("\xea\x00\xe9\x00")
#define NO_ACUTE BYTES("\xea\x00\xf1\x00")
#define NO_PATCH BYTES("")

static Story open_under(AgeBytes table, const char *folder)
{
    return story_open((StoryOptions){.save_dir = folder, .tunnel = table});
}

static void close_with_profile(Story *story)
{
    AgeError error;
    assert_succeeds(age_storage_close(story->machine->storage, &error), error);
    story_close(story);
}

/* Puts the name into the slots' string, the profile and History, and saves. */
static void save_name(AgeBytes table, const char *name, int32_t slot)
{
    Story story = open_under(table, "saves");
    AgeBuffer text = {0};
    AgeError error;
    assert_succeeds(age_codepage_encode(story.engine->info->codepage, age_bytes_of_text(name), &text, &error),
                    error);
    age_bank_set_string(&story.engine->vm.globals[AGE_BANK_STRING], 0, age_buffer_bytes(&text));
    assert_true(age_profile_set_string(&story.engine->save.profile, 7, age_buffer_text(&text)));
    assert_true(age_history_add(&story.engine->text.history, (AgeHistoryRecord){0}, age_buffer_bytes(&text)));
    story_turn_pages(&story, 1);
    story_order(&story, STORY_SAVE, slot);
    age_buffer_free(&text);
    close_with_profile(&story);
}

static void assert_reads(const Story *story, const char *text, const char *expected)
{
    char *utf8 = age_codepage_to_utf8(story->engine->info->codepage, text);
    assert_string_equal(utf8, expected);
    free(utf8);
}

static const char *name_in_globals(const Story *story)
{
    return age_string_cell_text(&story->engine->vm.globals[AGE_BANK_STRING].strings[0]);
}

static void assert_slot_holds(AgeBytes table, const char *folder, int32_t slot, const char *name)
{
    Story story = open_under(table, folder);
    story_order(&story, STORY_LOAD, slot);
    assert_reads(&story, name_in_globals(&story), name);
    const AgeHistory *history = &story.engine->text.history;
    assert_reads(&story, age_history_text(history, &history->records.items[1]), name);
    close_with_profile(&story);
}

static void assert_profile_holds(AgeBytes table, const char *name)
{
    Story story = open_under(table, "saves");
    assert_reads(&story, age_profile_string(&story.engine->save.profile, 7), name);
    close_with_profile(&story);
}

TEST(a_name_keeps_its_letters_as_patches_come_and_go)
{
    save_name(ACUTE_FIRST, "Zoé 森", 0);
    const AgeBytes tables[] = {CIRCUMFLEX_FIRST, NO_ACUTE, NO_PATCH, ACUTE_FIRST};
    for (size_t i = 0; i < AGE_COUNT_OF(tables); i++) {
        assert_profile_holds(tables[i], "Zoé 森");
        assert_slot_holds(tables[i], "saves", 0, "Zoé 森");
    }
}

TEST(each_slot_has_its_own_table_under_any_number)
{
    save_name(ACUTE_FIRST, "René", 0);
    save_name(CIRCUMFLEX_FIRST, "Renê", 1);
    assert_int_equal(rename("saves/SAVE01.DAT", "saves/SAVE05.DAT"), 0);
    assert_slot_holds(NO_ACUTE, "saves", 0, "René");
    assert_slot_holds(ACUTE_FIRST, "saves", 5, "Renê");
}

TEST(the_profiles_backup_keeps_its_letters_too)
{
    save_name(ACUTE_FIRST, "René", 0);
    assert_profile_holds(CIRCUMFLEX_FIRST, "René");
    assert_int_equal(remove("saves/SAVE.DAT"), 0);
    assert_profile_holds(NO_ACUTE, "René");
}

/* Every run of a test starts at the same date, unless it is moved on. */
static void start_notes(AgeBytes table, int64_t delay_ms)
{
    Story story = open_under(table, "saves");
    story.engine->options.date += delay_ms;
    close_with_profile(&story);
}

TEST(a_save_from_before_the_notes_has_the_first_table_that_they_saw)
{
    save_name(ACUTE_FIRST, "René", 0);
    assert_int_equal(remove(NOTES), 0);
    start_notes(ACUTE_FIRST, ONE_HOUR_MS);
    assert_slot_holds(CIRCUMFLEX_FIRST, "saves", 0, "René");
}

TEST(a_later_save_with_no_note_has_the_table_in_use)
{
    save_name(CIRCUMFLEX_FIRST, "René", 0);
    assert_int_equal(rename("saves", "original"), 0);
    start_notes(ACUTE_FIRST, 0);
    assert_int_equal(rename("original/SAVE00.DAT", "saves/SAVE00.DAT"), 0);
    assert_slot_holds(CIRCUMFLEX_FIRST, "saves", 0, "René");
}

TEST(imported_saves_bring_their_notes_and_the_folder_keeps_its_own)
{
    save_name(ACUTE_FIRST, "René", 0);
    assert_int_equal(rename("saves", "elsewhere"), 0);
    save_name(CIRCUMFLEX_FIRST, "Renê", 1);
    AgeGame *game = story_game((StoryOptions){0});
    AgeSaveImport import = {0};
    AgeError error;
    assert_succeeds(age_save_import(age_game_info(game), "elsewhere", "saves", true, NULL, &import, &error),
                    error);
    assert_int_equal(import.refused.count, 0);
    age_save_import_free(&import);
    age_game_free(game);
    assert_profile_holds(NO_ACUTE, "René");
    assert_slot_holds(NO_ACUTE, "saves", 0, "René");
    assert_slot_holds(ACUTE_FIRST, "saves", 1, "Renê");
}

TEST(a_game_without_tunnelled_letters_gets_no_notes)
{
    save_name(NO_PATCH, "森", 0);
    assert_false(age_is_file(NOTES));
}

TEST(damaged_notes_are_reported_and_set_aside)
{
    save_name(ACUTE_FIRST, "René", 0);
    AgeBytes whole = sandbox_read(NOTES);
    for (size_t size = 0; size < whole.size; size++) {
        AgeLetterNotes notes;
        AgeError error;
        assert_false(age_letters_file_read((AgeBytes){whole.data, size}, &notes, &error));
    }
    sandbox_write_bytes(NOTES, (AgeBytes){whole.data, whole.size - 1});
    Story story = open_under(ACUTE_FIRST, "saves");
    const AgeStringList *warnings = age_storage_warnings(story.machine->storage);
    assert_int_equal(warnings->count, 1);
    assert_contains(warnings->items[0], "LETTERS.AGL: the file is damaged");
    close_with_profile(&story);
    assert_contains(sandbox_run((const char *const[]){"ls", "saves", NULL}, NULL).out,
                    "LETTERS.AGL.damaged-");
    assert_slot_holds(ACUTE_FIRST, "saves", 0, "René");
}

TEST(every_tunnel_code_leads_back_to_its_letter)
{
    AgeError error;
    AgeCodePage *codepage = age_codepage_open("cp932", &error);
    enum {
        FIRST_HANGUL = 0xac00
    };
    for (int i = 0; i <= AGE_TUNNEL_CAPACITY; i++)
        age_codepage_adopt(codepage, FIRST_HANGUL + i);
    int found = 0;
    for (int code = 0x100; code <= 0xffff; code++) {
        const char text[] = {(char)(code >> 8), (char)code, 0};
        uint16_t letter = age_tunnel_letter(age_codepage_tunnel(codepage), text);
        if (letter) {
            assert_int_equal(letter, age_codepage_char(codepage, text));
            found++;
        }
    }
    assert_int_equal(found, AGE_TUNNEL_CAPACITY);
    age_codepage_close(codepage);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_name_keeps_its_letters_as_patches_come_and_go),
        sandbox_test(each_slot_has_its_own_table_under_any_number),
        sandbox_test(the_profiles_backup_keeps_its_letters_too),
        sandbox_test(a_save_from_before_the_notes_has_the_first_table_that_they_saw),
        sandbox_test(a_later_save_with_no_note_has_the_table_in_use),
        sandbox_test(imported_saves_bring_their_notes_and_the_folder_keeps_its_own),
        sandbox_test(a_game_without_tunnelled_letters_gets_no_notes),
        sandbox_test(damaged_notes_are_reported_and_set_aside),
        sandbox_test(every_tunnel_code_leads_back_to_its_letter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
