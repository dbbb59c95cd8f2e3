/* The commands pack, extract, convert and info. */
#include <unistd.h>

#include "base/file.h"
#include "fixtures.h"
#include "formats/png.h"

#define MOVIE BYTES("\0\0\1\xba....\0\0\1\xb3\x11\x81\x60....")

static void write_png(const char *path, uint32_t color)
{
    AgeBuffer file = {0};
    AgeError error;
    assert_succeeds(age_png_encode(&(AgeImage){1, 1, &color, true}, &file, &error), error);
    sandbox_write_bytes(path, age_buffer_bytes(&file));
    age_buffer_free(&file);
}

/* The names in a folder but for its ledger, separated by spaces. */
static void assert_folder_holds(const char *folder, const char *expected)
{
    assert_string_equal(
        sandbox_run(
            (const char *[]){"sh", "-c", "cd $0 && echo $(LC_ALL=C ls -A -I .agevm-output)", folder, NULL},
            NULL)
            .out,
        expected);
}

static void assert_same_folders(const char *a, const char *b)
{
    ProgramResult result =
        sandbox_run((const char *[]){"diff", "-r", "-x", ".agevm-output", a, b, NULL}, NULL);
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, 0);
}

/* The same bytes play the same way. */
TEST(the_demo_comes_back_byte_for_byte_from_extract_and_pack)
{
    const char *demo = test_demo_dir();
    agevm_output("extract", demo, "-o", "raw");
    agevm_output("pack", "raw", "-o", "from-raw");
    assert_same_folders(demo, "from-raw");

    agevm_output("extract", demo, "--convert", "-o", "sources");
    assert_true(age_is_file("sources/TITLE.age") && age_is_file("sources/UI.png") &&
                age_is_file("sources/STARFALL.mpg"));
    agevm_output("pack", "sources", "-o", "from-sources");
    assert_same_folders(demo, "from-sources");
}

TEST(every_key_of_a_manifest_survives_extract_and_pack)
{
    sandbox_write("in/main.age", "call-script @SECOND\nexit\n");
    sandbox_write("in/second.age", "show-text 0, \"姫\"\nexit\n");
    sandbox_write("in/auto.age", "call-script @SECOND\nexit\n");
    sandbox_write("in/b.ogg", "OggS");
    sandbox_write("in/f.ttf", "OTTO");
    write_png("in/hand.png", 0x80112233);
    for (int family = 3; family <= 5; family++) {
        char *manifest = age_format(
            "{'title': '姫', 'family': %d, 'revision': 433, 'width': 1024, 'height': 576, 'banks': {'ints': "
            "99},"
            " 'saved': {'ints': 9}, 'settings': {'JUSTIFYCHAR': ['、', '。']}, 'music': ['b.ogg', 0],"
            " 'font': {'record': 'F.TTF', 'face': 'Face'}, 'archives': ['DATA1.ALF', 'DATA2.ALF'],"
            " 'records': ['main.age', null, 'second.age', {'file': '*.OGG', 'archive': 'DATA2.ALF'}, 'f.ttf',"
            "             {'file': 'hand.png', 'name': 'HAND.CUR', 'hotspot': [0, 0]}],"
            " 'appends': [{'number': 5, 'records': ['auto.age']}]}",
            family);
        for (char *quote = manifest; (quote = strchr(quote, '\''));)
            *quote = '"';
        sandbox_write("in/game.json", manifest);
        free(manifest);
        agevm_output("pack", "in", "-o", "game");
        agevm_output("extract", "game", "--syntax", family == 4 ? "age-asm" : "age", "-o", "out");
        agevm_output("pack", "out", "-o", "again");
        assert_same_folders("game", "again");
        const char *facts = agevm_output("info", "game");
        assert_contains(facts, "  records: 6\n  appends: 5\n");
        assert_contains(facts, "  width: 1024\n  height: 576\n  music_tracks: 2\n  banks:\n    ints: 99\n");
        assert_contains(facts, "    JUSTIFYCHAR: 、, 。\n");
        age_folder_remove("game");
        age_folder_remove("again");
        age_folder_remove("out");
    }
}

TEST(a_manifest_from_windows_gives_the_same_game)
{
    sandbox_write("a/SYSTEM4.age", "exit\n");
    sandbox_write("a/game.json", "{\n\"title\": \"T\"\n}\n");
    sandbox_write("b/system4.AGE", "\xef\xbb\xbf"
                                   "exit\r\n");
    sandbox_write("b/Game.JSON", "\xef\xbb\xbf{\r\n\"title\": \"T\"\r\n} \r\n\r\n");
    agevm_output("pack", "a", "-o", "from-a");
    agevm_output("pack", "b", "-o", "from-b");
    assert_same_folders("from-a", "from-b");
}

TEST(a_bad_manifest_gets_one_line)
{
    static const char *const cases[][2] = {
        {"{\"title\": \"T\",}", "in/game.json: line 1, column 15"},
        {"{\"format\": 2}", "format 2 needs a newer agevm"},
        {"{\"titel\": \"T\"}", "titel"},
        {"[]", "game.json: Expected object, got array"},
        {"{\"title\": \"T\", \"width\": \"800\"}", "\"width\": Expected integer, got string"},
        {"{\"records\": [{\"file\": \"a\", \"hotspot\": [1, \"2\"]}]}", "\"hotspot\": Expected integer"},
        {"{\"title\": \"café\"}", "é"},
        {"{\"width\": 0}", "a canvas of 0 x 600 is out of range"},
        {"{\"banks\": {\"ints\": 33554433}}", "must be a number from 0 to 33554432"},
        {"{\"music\": [\"X.OGG\"]}", "entry 1 of \"music\": no record is named X.OGG"},
        {"{\"archives\": [\"../X.ALF\"]}", "must be a name of its own"},
        {"{\"records\": [\"X.age\"]}", "entry 1 of \"records\": there is no file in/X.age"},
        {"{\"records\": [\"*.png\"]}", "no file in in matches *.png"},
        {"{\"records\": [\"SYSTEM4.age\", \"SYSTEM4.age\"]}", "would both be SYSTEM4.BIN"},
    };
    sandbox_write("in/SYSTEM4.age", "exit\n");
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++) {
        sandbox_write("in/game.json", cases[i][0]);
        assert_one_error(run_agevm("pack", "in", "-o", "game"), 2, cases[i][1]);
    }
}

TEST(packing_changes_nothing_unless_all_is_well)
{
    sandbox_write("in/game.json", "{\"records\": [\"A.DAT\"]}");
    sandbox_write("in/A.DAT", "old");
    agevm_output("pack", "in", "-o", "game");
    assert_int_equal(unlink("in/game.json"), 0);
    sandbox_write("in/SYSTEM4.age", "no-such-opcode\n");
    assert_one_error(run_agevm("pack", "in", "-o", "game"), 2, "in/SYSTEM4.age:1:1:");
    sandbox_write("other/SYSTEM4.age", "exit\n");
    assert_one_error(run_agevm("pack", "other", "-o", "game"), 2, "game holds another game, \"in\"");
    assert_file_holds("game/DATA1.ALF", "old");
    assert_folder_holds("game", "DATA1.ALF SYS4INI.BIN\n");

    assert_int_equal(symlink("/dev/full", "other/DATA1.ALF"), 0);
    assert_one_error(run_agevm("pack", "other", "-o", "other"), 2,
                     "DATA1.ALF: cannot write: this is not a regular file");
    assert_folder_holds("other", "DATA1.ALF SYSTEM4.age\n");

    assert_int_equal(rename("game/DATA1.ALF", "game/Data1.alf"), 0);
    agevm_output("pack", "other", "-o", "game", "--force");
    assert_folder_holds("game", "Data1.alf SYS4INI.BIN\n");
    assert_contains(agevm_output("check", "game"), "The game should run.");
}

TEST(a_folder_packed_into_itself_does_not_swallow_its_archive)
{
    sandbox_write("game/SYSTEM4.age", "exit\n");
    const char *first = agevm_output("pack", "game", "-o", "game");
    assert_string_equal(agevm_output("pack", "game", "-o", "game"), first);
}

TEST(an_append_has_the_header_that_the_original_mounts)
{
    write_volume("game", "Title", 0, RECORDS({"@"}, {"BASE.BIN", BYTES("base")}));
    sandbox_write("in/AUTORUN.age", "call-script @BASE\ncall-script @A\nexit\n");
    sandbox_write("in/A.age", "exit\n");
    agevm_output("pack", "in", "--append", "12", "-o", "game");
    AgeBytes catalog = sandbox_read("game/APPEND12.AAI");
    assert_memory_equal(catalog.data, "S4AC422 Title", 14);
    assert_int_equal(age_load_u32(catalog.data + 0x108), 12);
    assert_int_equal(age_load_u32(catalog.data + 0x10c), 4 + 0x100 + 4 + 2 * 0x50);
    assert_int_equal(age_load_u32(catalog.data + 0x114), catalog.size - 0x118);
    assert_contains(agevm_output("ls", "game"), "0x0c000000  $12$AUTORUN.BIN");
    agevm_output("extract", "game", "*AUTORUN", "--convert", "-o", "out");
    const char *source = sandbox_text("out/$12$AUTORUN.age");
    assert_contains(source, "@BASE.BIN");
    assert_contains(source, "$12$A.BIN");
    assert_one_error(run_agevm("pack", "in", "--append", "128", "-o", "game"), 2, "from 1 to 127");
    assert_one_error(run_agevm("pack", "in", "--append", "1", "-o", "in"), 2, "no game here");
}

TEST(a_name_neither_leaves_the_output_folder_nor_replaces_another)
{
    write_volume("game", "Title", 0,
                 RECORDS({"../UP", BYTES("1")}, {"..\\UP", BYTES("2")}, {"/ROOT", BYTES("3")},
                         {"..", BYTES("4")}, {"", BYTES("5")}, {"game.json", BYTES("6")},
                         {"\33[2J*", BYTES("7")}));
    agevm_output("extract", "game", "-o", "parent/out");
    assert_folder_holds("parent", "out\n");
    assert_folder_holds("parent/out", "_ _.. _.._UP _.~1._UP _ROOT _[2J* game.json game~5.json\n");
    agevm_output("pack", "parent/out", "-o", "again");
    assert_file_holds("again/DATA1.ALF", "1234567");
    const char *listing = agevm_output("ls", "again");
    assert_string_equal(listing, agevm_output("ls", "game"));
    assert_contains(listing, "\\x1b[2J*");
}

TEST(no_file_is_named_like_a_device_of_windows)
{
    write_volume("game", "Title", 0,
                 RECORDS({"AUX.WAV", BYTES("1")}, {"nul", BYTES("2")}, {"CONFIG", BYTES("3")}));
    agevm_output("extract", "game", "-o", "out");
    assert_folder_holds("out", "CONFIG _AUX.WAV _nul game.json\n");
}

TEST(a_record_that_does_not_convert_is_kept_as_it_is)
{
    write_volume("game", "Title", 0, RECORDS({"BAD.AGF", BYTES("BM.")}, {"OP.AGF", MOVIE}));
    assert_one_error(run_agevm("extract", "game", "--convert", "-o", "out"), 2,
                     "BAD.AGF: the picture's header is cut short; written unconverted");
    assert_folder_holds("out", "BAD.AGF OP.mpg game.json\n");
}

TEST(converting_a_folder_goes_on_past_bad_files)
{
    write_png("in/a.png", 0x80112233);
    sandbox_write("in/b.png", "\x89PNG and no more");
    sandbox_write_bytes("in/MOVIE.AGF", MOVIE);
    sandbox_write("in/notes.txt", "");
    ProgramResult result = run_agevm("convert", "in", "-o", "out");
    assert_int_equal(result.status, 2);
    assert_string_equal(result.out, "out: 1 of 3 pictures converted\n");
    assert_contains(result.err, "in/MOVIE.AGF: this is an MPEG movie");
    assert_contains(result.err, "in/b.png: the PNG is damaged");
    assert_contains(result.err, "2 of 3 files failed");
    assert_folder_holds("out", "a.AGF\n");

    agevm_output("convert", "out/a.AGF", "-o", "a.bmp");
    agevm_output("convert", "a.bmp", "-o", "back/");
    assert_same_files("back/a.png", "in/a.png");
    assert_one_error(run_agevm("convert", "in/a.png", "-o", "/dev/full"), 2, "No space left");
}

TEST(converting_in_place_never_replaces_an_input)
{
    write_png("in/a.png", 0x80112233);
    sandbox_write("in/A.AGF", "precious");
    assert_contains(run_agevm("convert", "in", "-o", "in").err, "would clash with in/A.AGF");
    assert_folder_holds("in", "A.AGF a.png\n");
}

TEST(info_goes_by_content)
{
    AgeBuffer bmp = one_pixel_bmp(0);
    sandbox_write_bytes("BMP.AGF", age_buffer_bytes(&bmp));
    age_buffer_free(&bmp);
    assert_string_equal(
        agevm_output("info", "BMP.AGF"),
        "BMP.AGF: a BMP picture\n  bytes: 58\n  width: 1\n  height: 1\n  depth: 24\n  alpha: no\n");
    sandbox_write_bytes("MOVIE.AGF", MOVIE);
    const char *movie = agevm_output("info", "MOVIE.AGF", "--json");
    assert_contains(movie, "\"kind\": \"movie\"");
    assert_contains(movie, "\"width\": 280,\n  \"height\": 352");

    write_volume("game", "Title", 0, RECORDS({"A.DAT", BYTES("a")}));
    write_volume("game", "Title", 2, RECORDS({"$2$A.DAT", BYTES("a")}));
    assert_contains(agevm_output("info", "game/APPEND2.AAI"), "an append catalog");
    assert_contains(agevm_output("info", "game/APPEND2.ALF"), "  records: 1\n  append: 2\n");
    assert_one_error(run_agevm("ls", "BMP.AGF"), 2, "BMP.AGF: this is a BMP picture, not a catalog");
    assert_one_error(run_agevm("info", "nothing"), 2, "nothing: No such file");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_demo_comes_back_byte_for_byte_from_extract_and_pack),
        sandbox_test(every_key_of_a_manifest_survives_extract_and_pack),
        sandbox_test(a_manifest_from_windows_gives_the_same_game),
        sandbox_test(a_bad_manifest_gets_one_line),
        sandbox_test(packing_changes_nothing_unless_all_is_well),
        sandbox_test(a_folder_packed_into_itself_does_not_swallow_its_archive),
        sandbox_test(an_append_has_the_header_that_the_original_mounts),
        sandbox_test(a_name_neither_leaves_the_output_folder_nor_replaces_another),
        sandbox_test(no_file_is_named_like_a_device_of_windows),
        sandbox_test(a_record_that_does_not_convert_is_kept_as_it_is),
        sandbox_test(converting_a_folder_goes_on_past_bad_files),
        sandbox_test(converting_in_place_never_replaces_an_input),
        sandbox_test(info_goes_by_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
