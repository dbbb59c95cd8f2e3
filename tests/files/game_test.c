/* Mounting a game's folder, and which file wins. */
#include "base/file.h"
#include "game/game.h"

#include <unistd.h>
#include <zip.h>

#include "fixtures.h"

static void write_game(void)
{
    write_volume(
        "game", "Title", 0,
        RECORDS({"A.DAT", BYTES("archive")}, {"@"}, {"\x83\x5c.AGF", BYTES("so")}, {"A.DAT", BYTES("twin")}));
}

static AgeGame *open_with(const char *path, const AgeGameOptions *options)
{
    AgeError error;
    AgeGame *game = age_game_open(path, options, &error);
    assert_succeeds(game, error);
    return game;
}

static void assert_reads(AgeGame *game, int32_t id, const char *expected, AgeOrigin origin)
{
    AgeBuffer content = {0};
    AgeError error;
    AgeLocation location = age_game_locate(game, id);
    assert_int_equal(location.origin, origin);
    assert_int_equal(location.size, strlen(expected));
    assert_succeeds(age_game_read(game, id, &content, &error), error);
    assert_true(age_bytes_equal(age_buffer_bytes(&content), age_bytes_of_text(expected)));
    age_buffer_free(&content);
}

static void assert_unreadable(AgeGame *game, int32_t id, const char *reason)
{
    AgeBuffer content = {0};
    AgeError error;
    assert_false(age_game_read(game, id, &content, &error));
    assert_contains(error.message, reason);
    age_buffer_free(&content);
}

static void assert_winner(const AgeGameOptions *options, const char *expected, AgeOrigin origin)
{
    AgeGame *game = open_with("game", options);
    assert_reads(game, 0, expected, origin);
    age_game_free(game);
}

static void write_zip(const char *path, const FixtureRecord *entries)
{
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; entries->name; entries++)
        zip_file_add(zip, entries->name,
                     zip_source_buffer(zip, entries->content.data, entries->content.size, 0), 0);
    assert_int_equal(zip_close(zip), 0);
}

TEST(ids_count_placeholders_and_a_name_gives_its_first_record)
{
    write_game();
    AgeGame *game = open_with("game", NULL);
    int32_t id;
    assert_true(age_game_find(game, "a.Dat", &id) && id == 0);
    assert_false(age_game_find(game, "@", &id));
    assert_reads(game, 3, "twin", AGE_ORIGIN_ARCHIVE);
    assert_null(age_game_unique_name(game, 3));
    assert_unreadable(game, 1, "0x1 is a placeholder");
    assert_unreadable(game, 4, "no resource 0x4");
    assert_unreadable(game, -1, "no resource 0xffffffff");
    assert_unreadable(game, 0x02000000, "append pack 2, which is not installed");
    age_game_free(game);
}

TEST(a_name_whose_second_byte_is_a_backslash_is_one_name)
{
    write_game();
    assert_string_equal(agevm_output("extract", "game", "ソ*", "-o", "out"), "out: 1 of 1 files extracted\n");
    assert_file_holds("out/ソ.AGF", "so");
    sandbox_write("game/ソ.agf", "loose");
    AgeGame *game = open_with("game", NULL);
    assert_reads(game, 2, "loose", AGE_ORIGIN_LOOSE);
    age_game_free(game);
}

TEST(the_catalog_and_archive_may_be_in_any_letter_case)
{
    write_game();
    assert_int_equal(rename("game/SYS4INI.BIN", "game/sys4ini.bin"), 0);
    assert_int_equal(rename("game/DATA1.ALF", "game/Data1.alf"), 0);
    static const char *const paths[] = {"game", "game/", "game/sys4ini.bin", "game/Data1.alf"};
    for (size_t i = 0; i < AGE_COUNT_OF(paths); i++) {
        AgeGame *game = open_with(paths[i], NULL);
        assert_reads(game, 0, "archive", AGE_ORIGIN_ARCHIVE);
        age_game_free(game);
    }
    needs_posix("names that differ by case");
    assert_contains(agevm_output("ls", "game/Data1.alf"), "7  archive  Data1.alf\n");
}

TEST(each_kind_of_patch_hides_the_weaker_ones)
{
    write_game();
    sandbox_write("game/A.DAT/a folder is no override", "");
    assert_winner(NULL, "archive", AGE_ORIGIN_ARCHIVE);
    age_folder_remove("game/A.DAT"); /* on Windows it has the next file's name */
    sandbox_write("game/a.dat", "");
    assert_winner(NULL, "", AGE_ORIGIN_LOOSE);
    write_zip("game/1.fanpatch", RECORDS({"folder/a.dat", BYTES("first")}));
    assert_winner(NULL, "first", AGE_ORIGIN_FANPATCH);
    write_zip("game/2.FANPATCH", RECORDS({"folder\\A.dat", BYTES("second")}));
    write_zip("game/3.fanpatch", RECORDS({"A.DAT", BYTES("")}));
    assert_winner(NULL, "second", AGE_ORIGIN_FANPATCH);
    assert_contains(agevm_output("ls", "game", "A"), "6  fanpatch 2.FANPATCH\n");
    sandbox_write("game/Patch/a.DAT", "own");
    assert_winner(NULL, "own", AGE_ORIGIN_PATCH);
    sandbox_write("x/A.DAT", "x");
    sandbox_write("y/A.DAT", "y");
    assert_winner(&(AgeGameOptions){NULL, {"y", "x"}, 2}, "x", AGE_ORIGIN_PATCH);
    assert_winner(&(AgeGameOptions){NULL, {"x", "game/1.fanpatch"}, 2}, "first", AGE_ORIGIN_FANPATCH);
    assert_contains(agevm_output("ls", "game", "--patch", "x", "--patch", "y"), "1  patch    y/A.DAT\n");
    assert_one_error(run_agevm("ls", "game", "--patch", "z"), 2, "z: No such file");
}

TEST(a_fanpatch_serves_no_program_and_a_broken_one_is_skipped)
{
    write_volume("game", "Title", 0, RECORDS({"AGERC.DLL", BYTES("archive")}));
    write_zip("game/1.fanpatch", RECORDS({"AGERC.DLL", BYTES("patched")}));
    sandbox_write("game/2.fanpatch", "not a ZIP");
    assert_winner(NULL, "archive", AGE_ORIGIN_ARCHIVE);
    assert_one_error(run_agevm("ls", "game"), 0, "warning: game/2.fanpatch: Not a zip archive; skipped");
}

TEST(a_patch_may_hold_a_bmp_under_an_agf_name)
{
    write_game();
    AgeBuffer bmp = one_pixel_bmp(0x123456);
    sandbox_write_bytes("game/patch/ソ.AGF", age_buffer_bytes(&bmp));
    age_buffer_free(&bmp);
    AgeGame *game = open_with("game", NULL);
    AgeImage image = {0};
    AgeError error;
    assert_succeeds(age_game_picture(game, 2, &image, &error), error);
    assert_int_equal(image.pixels[0], 0xff123456);
    age_image_free(&image);
    age_game_free(game);
}

static void assert_text_means(const AgeGameOptions *options, const char *text, const char *expected)
{
    AgeGame *game = open_with("game", options);
    char *utf8 = age_codepage_to_utf8(age_game_info(game)->codepage, text);
    assert_string_equal(utf8, expected);
    assert_string_equal(age_game_name(game, 2), "ソ.AGF");
    free(utf8);
    age_game_free(game);
}

TEST(patches_change_the_text_of_scripts_and_not_of_the_catalog)
{
    write_game();
    assert_text_means(&(AgeGameOptions){"gbk"}, "\xcb\xb5", "说");
    sandbox_write_bytes("game/patch/SJIS_EXT.BIN", BYTES("\xe9\0"));
    assert_text_means(NULL, "caf\x81\x01", "café");
}

TEST(patch_settings_are_read_as_windows_saves_them)
{
    write_game();
    sandbox_write(
        "game/patch/agevm-patch.json",
        "\xef\xbb\xbf{\r\n\"proportional_text\": true,\r\n\"interface\": {\"Quit\": \"Salir\"}}\r\n");
    AgeGame *game = open_with("game", NULL);
    assert_true(age_game_wants_proportional_text(game));
    assert_string_equal(age_game_translate(game, "Quit"), "Salir");
    assert_string_equal(age_game_translate(game, "Auto"), "Auto");
    age_game_free(game);
    sandbox_write("game/patch/agevm-patch.json", "{\"format\": 2}");
    assert_one_error(run_agevm("ls", "game"), 2, "agevm-patch.json: format 2 needs a newer agevm");
}

TEST(appends_mount_by_their_headers)
{
    write_game();
    write_volume("game", "Title", 3, RECORDS({"$3$A.DAT", BYTES("three")}, {"$3$B.DAT", BYTES("b")}));
    assert_int_equal(rename("game/APPEND3.AAI", "game/any name.aai"), 0);
    write_volume("game", "Other", 4, RECORDS({"$4$A.DAT", BYTES("four")}));
    sandbox_write("game/BROKEN.AAI", "S4AC422 ");
    sandbox_write("game/$3$b.dat", "loose");

    AgeGame *game = open_with("game", NULL);
    assert_reads(game, 0, "archive", AGE_ORIGIN_ARCHIVE);
    assert_reads(game, 0x03000000, "three", AGE_ORIGIN_ARCHIVE);
    assert_reads(game, 0x03000001, "loose", AGE_ORIGIN_LOOSE);
    assert_int_equal(age_game_info(game)->record_counts[4], 0);
    const AgeStringList *warnings = age_game_warnings(game);
    assert_int_equal(warnings->count, 2);
    assert_contains(warnings->items[0], "an append for another game, \"Other\"; skipped");
    assert_contains(warnings->items[1], "BROKEN.AAI: the file is cut short; skipped");
    age_game_free(game);
}

TEST(an_append_without_its_archive_leaves_the_rest_usable)
{
    write_game();
    write_volume("game", "Title", 1, RECORDS({"$1$A.DAT", BYTES("a")}, {"$1$B.DAT", BYTES("b")}));
    assert_int_equal(unlink("game/APPEND1.ALF"), 0);
    assert_contains(agevm_output("ls", "game"), "1  missing  APPEND1.ALF\n");
    ProgramResult result = run_agevm("extract", "game", "-o", "out");
    assert_one_error(result, 2, "$1$A.DAT: its archive APPEND1.ALF is missing from game");
    assert_contains(result.err, "(2 files in all)");
    assert_string_equal(result.out, "out: 3 of 5 files extracted\n");
    assert_contains(agevm_output("pack", "out", "-o", "again"), "6 records");
}

TEST(a_missing_piece_is_named)
{
    write_game();
    assert_int_equal(truncate("game/DATA1.ALF", 9), 0);
    assert_one_error(run_agevm("extract", "game", "-o", "out"), 2, "game/DATA1.ALF is cut short");
    sandbox_write("game/APPEND01.ALF", "");
    assert_one_error(run_agevm("ls", "game/APPEND01.ALF"), 2, "an .AAI file, is missing");
    assert_one_error(run_agevm("ls", "game", "Z*"), 2, "no file's name matches Z*");
    assert_int_equal(unlink("game/SYS4INI.BIN"), 0);
    assert_one_error(run_agevm("ls", "game"), 2, "game: no game here");
    assert_one_error(run_agevm("info", "game/DATA1.ALF"), 2, "its game's catalog is missing");
}

TEST(a_script_too_many_for_the_memory_limit_is_refused)
{
    AgeError error;
    AgeBuffer file = {0};
    age_buffer_put_text(&file, "SYS4422 ");
    put_words(&file, 1, 1, 1, 1, 1, 1, 0x1c, 0, 1, 0, 1, 0, 1, 2);
    sandbox_write_bytes("BIG.BIN", age_buffer_bytes(&file));
    age_buffer_free(&file);
    assert_int_equal(truncate("BIG.BIN", 60 << 20), 0);

    write_volume(".", "Title", 0, RECORDS({"BIG.BIN"}, {"BIG.BIN"}, {"BIG.BIN"}, {"BIG.BIN"}, {"BIG.BIN"}));
    AgeGame *game = open_with(".", NULL);
    for (int32_t id = 0; id < 4; id++)
        assert_succeeds(age_game_script(game, id, &error), error);
    assert_null(age_game_script(game, 4, &error));
    assert_contains(error.message, "more memory than the limit of 512 MB");

    assert_int_equal(truncate("DATA1.ALF", 600 << 20), 0); /* a game that large may really have them */
    assert_succeeds(age_game_script(game, 4, &error), error);
    age_game_free(game);
}

static void assert_loss_is_told_once(AgeGame *game, const char *reason)
{
    AgeError error;
    assert_false(age_game_check_files(game, &error));
    assert_contains(error.message, reason);
    assert_succeeds(age_game_check_files(game, &error), error);
}

TEST(a_game_on_an_unplugged_drive_works_again_once_that_is_back)
{
    write_game();
    AgeGame *game = open_with("game", NULL);
    AgeError error;
    for (int round = 0; round < 2; round++) {
        assert_reads(game, 0, "archive", AGE_ORIGIN_ARCHIVE);
        assert_succeeds(age_game_check_files(game, &error), error);
        assert_int_equal(rename("game", "unplugged"), 0);
        assert_loss_is_told_once(game, "DATA1.ALF: No such file");
        assert_unreadable(game, 0, "DATA1.ALF: No such file");
        assert_int_equal(rename("unplugged", "game"), 0);
    }
    age_game_free(game);
}

TEST(an_archive_that_shrinks_is_not_read_until_it_is_copied_again)
{
    write_game();
    AgeGame *game = open_with("game", NULL);
    assert_reads(game, 0, "archive", AGE_ORIGIN_ARCHIVE);
    assert_int_equal(truncate("game/DATA1.ALF", 8), 0);
    assert_loss_is_told_once(game, "DATA1.ALF: the file has changed");
    assert_unreadable(game, 0, "the file has changed");
    assert_unreadable(game, 3, "the file has changed");
    write_game();
    assert_reads(game, 3, "twin", AGE_ORIGIN_ARCHIVE);
    age_game_free(game);
}

TEST(a_loose_file_may_be_replaced_but_is_missed_when_it_vanishes)
{
    write_game();
    sandbox_write("game/A.DAT", "first");
    AgeGame *game = open_with("game", NULL);
    AgeRange old;
    AgeError error;
    AgeBuffer content = {0};
    assert_succeeds(age_game_range(game, 0, &old, &error), error);
    sandbox_write("game/A.DAT", "the second");
    assert_false(age_range_load(old, &content, &error));
    assert_contains(error.message, "the file has changed");
    assert_reads(game, 0, "the second", AGE_ORIGIN_LOOSE);
    assert_succeeds(age_game_check_files(game, &error), error);

    assert_int_equal(unlink("game/A.DAT"), 0);
    assert_unreadable(game, 0, "A.DAT: No such file");
    assert_loss_is_told_once(game, "A.DAT: No such file");
    age_buffer_free(&content);
    age_game_free(game);
}

TEST(a_fanpatch_that_shrinks_is_missed)
{
    write_game();
    write_zip("game/mod.fanpatch", RECORDS({"A.DAT", BYTES("zipped")}));
    AgeGame *game = open_with("game", NULL);
    assert_reads(game, 0, "zipped", AGE_ORIGIN_FANPATCH);
    assert_int_equal(truncate("game/mod.fanpatch", 10), 0);
    assert_loss_is_told_once(game, "mod.fanpatch: the file has changed");
    age_game_free(game);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(ids_count_placeholders_and_a_name_gives_its_first_record),
        sandbox_test(a_name_whose_second_byte_is_a_backslash_is_one_name),
        sandbox_test(the_catalog_and_archive_may_be_in_any_letter_case),
        sandbox_test(each_kind_of_patch_hides_the_weaker_ones),
        sandbox_test(a_fanpatch_serves_no_program_and_a_broken_one_is_skipped),
        sandbox_test(a_patch_may_hold_a_bmp_under_an_agf_name),
        sandbox_test(patches_change_the_text_of_scripts_and_not_of_the_catalog),
        sandbox_test(patch_settings_are_read_as_windows_saves_them),
        sandbox_test(appends_mount_by_their_headers),
        sandbox_test(an_append_without_its_archive_leaves_the_rest_usable),
        sandbox_test(a_missing_piece_is_named),
        sandbox_test(a_script_too_many_for_the_memory_limit_is_refused),
        sandbox_test(a_game_on_an_unplugged_drive_works_again_once_that_is_back),
        sandbox_test(an_archive_that_shrinks_is_not_read_until_it_is_copied_again),
        sandbox_test(a_loose_file_may_be_replaced_but_is_missed_when_it_vanishes),
        sandbox_test(a_fanpatch_that_shrinks_is_missed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
