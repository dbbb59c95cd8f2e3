/* The commands text export, check and import, on a folder with one script. */
#include "base/file.h"
#include "sources.h"
#include "tools/translation/game_text.h"

static void export_scene(const char *format)
{
    sandbox_write_bytes("game/SC.BIN",
                        assembled("show-text 2, \"アン\"\nshow-text 0, \"はい、そうです\"\nwait-for-input 1\n"
                                  "show-text 0, \"はい、そうです\"\nwait-for-input 1\n"
                                  "show-text 0, gs[1]\nshow-text 0, \"さん\"\n"
                                  "draw-string 0, 0, 0, \"戻る\"\nexit"));
    agevm_output("text", "export", "game", "-o", "tl", "--format", format);
}

static ProgramResult import(void)
{
    return run_agevm("text", "import", "game", "tl", "-o", "patch");
}

static const char *import_report(void)
{
    return agevm_output("text", "import", "game", "tl", "-o", "patch");
}

static const char *patched_source(void)
{
    return agevm_output("disasm", "patch/SC.BIN", "--patch", "patch");
}

TEST(po_entries_have_ids_and_context)
{
    export_scene("po");
    const char *po = sandbox_text("tl/SC.po");
    assert_contains(po,
                    "#. Speaker: アン\n#: SC.BIN:5\nmsgctxt \"SC\"\nmsgid \"はい、そうです\"\nmsgstr \"\"\n");
    assert_contains(po, "#: SC.BIN:13\nmsgctxt \"SC #2\"\nmsgid \"はい、そうです\"\n");
    assert_contains(po, "#. {1}: show-text 0, gs[1]\n#: SC.BIN:21\nmsgctxt \"SC\"\nmsgid \"{1}さん\"\n");

    /* Neither a second export nor an update of the game loses the work. */
    translate_entry("tl/SC.po", "SC #2", "Oui");
    assert_one_error(run_agevm("text", "export", "game", "-o", "tl"), 0, "2 files were there already");
    sandbox_write_bytes("game/SC.BIN", assembled(kept_text("show-text 1, \"new\"\n%s",
                                                           disassembled(sandbox_read("game/SC.BIN")))));
    assert_contains(import_report(), "the file lacks 1 of the entries of SC.BIN");
    assert_contains(patched_source(),
                    "\"はい、そうです\"\n        wait-for-input 1\n        show-text 0, \"Oui\"");
}

TEST(the_report_names_file_and_line)
{
    export_scene("po");
    translate_entry("tl/SC.po", "SC #2", "Yes, that is how it is, I am afraid");
    translate_entry("tl/SC.po", "{1}さん", "Sir");
    translate_entry("tl/SC.po", "msgid \"戻る", "Go\\nback");
    edit_file(
        "tl/SC.po", "back\"\n",
        "back\"\n\nmsgctxt \"SC\"\nmsgid \"gone\"\nmsgstr \"x\"\n\n#~ msgid \"old\"\n#~ msgstr \"y\"\n");
    sandbox_write("tl/GONE.po", "");
    assert_string_equal(import_report(),
                        "tl/GONE.po:1: stale: the game has no script GONE.BIN\n"
                        "tl/SC.po:17: untranslated: 2 entries, to line 23\n"
                        "tl/SC.po:28: overflow: about 2 rows, in a window of 14x1\n"
                        "tl/SC.po:34: markup: {1} is missing, so its text will not be shown\n"
                        "tl/SC.po:40: markup: this text has only one row, so a line break became a space\n"
                        "tl/SC.po:44: stale: SC.BIN has no such text\n"
                        "patch: 3 of 5 entries translated; scripts: 1, tunnelled characters: 0\n");

    edit_file("tl/SC.po", "#: SC.BIN:21\n", "#, fuzzy\n");
    ProgramResult result =
        run_agevm("text", "import", "game", "tl", "-o", "patch", "--box", "40x1", "--strict", "--json");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "\"line\": 34,\n      \"kind\": \"stale\"");
    assert_null(strstr(result.out, "overflow"));
    assert_contains(patched_source(), "\"さん\"");
}

TEST(json_goes_by_position)
{
    export_scene("json");
    assert_contains(sandbox_text("tl/SC.json"),
                    "[\n  {\n    \"name\": \"アン\",\n    \"message\": \"はい、そうです\"\n  },\n");
    edit_file("tl/SC.json", "アン", "A{n}\\\"");
    edit_file("tl/SC.json", "はい、そうです", "Sí\\r\\n[y/n]");
    edit_file("tl/agevm-patch.json", "\"Resume\": \"\"", "\"Resume\": \"Seguir\"");
    save_as_on_windows("tl/SC.json");
    save_as_on_windows("tl/agevm-patch.json");
    assert_contains(import_report(), "tl/SC.json:6: untranslated: 3 entries, to line 12\n");
    assert_contains(patched_source(),
                    "show-text 2, \"A{n}\\\"\"\n        show-text 0, \"Sí\"\n        end-text-line 0\n"
                    "        display-furigana 0, \"y\", \"n\"\n");
    assert_contains(sandbox_text("patch/agevm-patch.json"), "\"Resume\": \"Seguir\"");

    edit_file("tl/SC.json", "\"name\"", "\"nom\"");
    assert_one_error(import(), 2, "tl/SC.json:2: the file has 4 names and messages, but SC.BIN has 5");
    sandbox_write("tl/SC.json", "[\n{\"message\": 1}]");
    assert_one_error(import(), 2, "tl/SC.json:2: each entry must be an object with a string");
    sandbox_write("tl/SC.json", "[\n{\"message\": \"a\",}]");
    assert_one_error(import(), 2, "tl/SC.json:2:");
}

TEST(a_po_file_from_windows_gives_the_same_patch)
{
    export_scene("po");
    translate_entry("tl/SC.po", "SC #2", "Voilà");
    translate_entry("tl/agevm-interface.po", "\"Resume\"", "Reprendre");
    const char *report = import_report();
    AgeBytes script = sandbox_read("patch/SC.BIN");
    assert_file_holds("patch/agevm-patch.json",
                      "{\n  \"format\": 1,\n  \"proportional_text\": true,\n"
                      "  \"interface\": {\n    \"Resume\": \"Reprendre\"\n  },\n  \"imported\": true\n}\n");
    age_folder_remove("patch");
    save_as_on_windows("tl/SC.po");
    assert_string_equal(import_report(), report);
    assert_same_bytes(sandbox_read("patch/SC.BIN"), script);
}

TEST(tunnel_codes_outlast_an_import)
{
    export_scene("po");
    translate_entry("tl/SC.po", "SC #2", "é");
    import_report();
    edit_file("tl/SC.po", "é", "说é");
    import_report();
    assert_true(age_bytes_equal(sandbox_read("patch/sjis_ext.bin"), BYTES("\xe9\x00\xf4\x8b")));
    assert_contains(patched_source(), "\"说é\"");
}

TEST(text_that_cannot_be_laid_out_is_reported)
{
    export_scene("po");
    translate_entry("tl/SC.po", "SC #2", "שלום e\u0301");
    assert_null(strstr(import_report(), "markup"));
    assert_contains(agevm_output("text", "import", "game", "tl", "-o", "patch", "--fixed-pitch"),
                    "tl/SC.po:28: markup: U+05E9 needs proportional text");

    edit_file("tl/SC.po", "שלום", repeated("ประภาคาร", 20));
    assert_contains(import_report(), "tl/SC.po:28: markup: a row may end inside a word");
    edit_file("tl/SC.po", repeated("ประภาคาร", 20), repeated("ประภาคาร\u200b", 20));
    assert_null(strstr(import_report(), "markup"));
}

TEST(a_bad_entry_gets_one_line_and_nothing_is_written)
{
    export_scene("po");
    const char *clean = sandbox_text("tl/SC.po");
    const char *cases[][2] = {
        {"😀", "tl/SC.po:34: cp932 has no character '😀' (U+1F600)"},
        {"{2}", "tl/SC.po:34: the original has no {2}"},
        {"{1}{1}", "tl/SC.po:34: {1} can be used only once"},
        {"say \"no\"", "tl/SC.po:35: "},
        {"caf\xe9", "tl/SC.po:35: this is not valid UTF-8"},
        {"\"\nmsgctxt \"SC\"\nmsgid \"アン\"\nmsgstr \"", "duplicate message definition"},
        {repeated("a", 20000), "longer than the limit of 16384 bytes"},
    };
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++) {
        sandbox_write("tl/SC.po", clean);
        translate_entry("tl/SC.po", "{1}さん", cases[i][0]);
        assert_one_error(import(), 2, cases[i][1]);
    }
    sandbox_write("tl/SC.po", clean);
    edit_file("tl/SC.po", "Format: 1", "Format: 2");
    assert_one_error(import(), 2, "needs a newer agevm");
    assert_false(age_is_folder("patch"));
    assert_one_error(run_agevm("text", "import", "game", "tl", "-o", "game/"), 2, "a folder of its own");
}

static ProgramResult check_strictly(void)
{
    return run_agevm("text", "check", "game", "tl", "--strict");
}

TEST(a_missing_file_and_a_split_comparison_are_reported)
{
    sandbox_write_bytes("game/A.BIN", assembled("set-string gs[1], \"鍵\"\nexit"));
    sandbox_write_bytes("game/B.BIN", assembled("string-equals g[1], gs[1], \"鍵\"\nexit"));
    agevm_output("text", "export", "game", "-o", "tl");
    translate_entry("tl/A.po", "鍵", "Key");
    translate_entry("tl/B.po", "msgid \"鍵", "Clue");
    assert_contains(check_strictly().out, "mismatch: the game compares this text, which is \"Key\" here and "
                                          "\"Clue\" at tl/B.po:");
    edit_file("tl/B.po", "Clue", "Key");
    assert_int_equal(check_strictly().status, 0);

    assert_int_equal(remove("tl/B.po"), 0);
    ProgramResult result = check_strictly();
    assert_int_equal(result.status, 1);
    assert_contains(result.out,
                    "tl/B.po:1: untranslated: there is no such file, and B.BIN has text (1 in all)");
    assert_contains(result.out, "\"Key\" here and \"鍵\" at tl/B.po");
}

TEST(brackets_that_would_be_ruby_are_reported_and_cr_lf_is_one_break)
{
    export_scene("po");
    translate_entry("tl/SC.po", "SC #2", "Oil\\r\\n[10/20]");
    assert_contains(import_report(), "tl/SC.po:28: markup: [10/20] will be shown as ruby");
    assert_contains(patched_source(), "\"Oil\"\n        end-text-line 0\n        display-furigana");
    edit_file("tl/SC.po", "[10/20]", "[油/oil]\\\\u005b10/20]");
    assert_null(strstr(import_report(), "markup"));
}

TEST(a_sheet_gives_the_same_patch_however_it_is_saved)
{
    export_scene("csv");
    assert_contains(sandbox_text("tl/SC.csv"),
                    "id,speaker,voice,original,translation,status,context,offset,comment\r\n");
    assert_contains(sandbox_text("tl/SC.csv"), "\nSC,アン,,はい、そうです,,,,5,\r\n");
    edit_file("tl/SC.csv", "SC #2,,,はい、そうです,", "SC #2,,,はい、そうです,\"'-Oui,\r\nça\"");
    edit_file("tl/agevm-interface.csv", ",Resume,", ",Resume,Reprendre");
    import_report();
    assert_contains(patched_source(), "\"-Oui,\"\n        end-text-line 0\n        show-text 0, \"ça\"");
    assert_contains(sandbox_text("patch/agevm-patch.json"), "Reprendre");
    AgeBytes script = sandbox_read("patch/SC.BIN");

    sandbox_write("tl/SC.csv", "Scene one\n\nTranslation;Mine;ORIGINAL;Id\n;;;\n;a heading\n"
                               "\"-Oui,\nça\";ok;はい、そうです;SC #2\n");
    import_report();
    assert_same_bytes(sandbox_read("patch/SC.BIN"), script);

    sandbox_write("tl/SC.csv", "id, original, translation\nSC #2, はい、そうです, \"-Oui,\nça\"\n");
    import_report();
    assert_same_bytes(sandbox_read("patch/SC.BIN"), script);

    sandbox_write("tl/SC.csv", "id,original\n");
    assert_one_error(import(), 2, "tl/SC.csv: row 1: no column is headed \"translation\"");
    sandbox_write("tl/SC.csv", "id,original,translation\nSC,戻る,a\nSC,戻る,b\n");
    assert_one_error(import(), 2, "tl/SC.csv: row 3: row 2 has the same id and original");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(po_entries_have_ids_and_context),
        sandbox_test(the_report_names_file_and_line),
        sandbox_test(json_goes_by_position),
        sandbox_test(a_po_file_from_windows_gives_the_same_patch),
        sandbox_test(tunnel_codes_outlast_an_import),
        sandbox_test(text_that_cannot_be_laid_out_is_reported),
        sandbox_test(a_missing_file_and_a_split_comparison_are_reported),
        sandbox_test(brackets_that_would_be_ruby_are_reported_and_cr_lf_is_one_break),
        sandbox_test(a_sheet_gives_the_same_patch_however_it_is_saved),
        sandbox_test(a_bad_entry_gets_one_line_and_nothing_is_written),
    };
    return cmocka_run_group_tests(tests, sources_begin, sources_end);
}
