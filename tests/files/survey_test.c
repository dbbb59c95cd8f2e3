/* The commands that read all of a game's scripts without running them: check and xref. */
#include <unistd.h>

#include "base/file.h"
#include "fixtures.h"

static void pack_game(const char *root_script)
{
    sandbox_write("in/game.json",
                  "{\"title\": \"T\", \"banks\": {\"ints\": 300}, \"music\": [\"M.OGG\"],"
                  " \"archives\": [\"DATA1.ALF\", \"DATA2.ALF\"], \"records\": [\"SYSTEM4.age\","
                  " \"*.age\", {\"file\": \"*.OGG\", \"archive\": \"DATA2.ALF\"}]}");
    sandbox_write("in/SYSTEM4.age", root_script);
    sandbox_write("in/A.age", "call-script @B\ncall-script @B\nexit\n");
    sandbox_write("in/B.age", "call-script @A\nmov l[0], g[16]\nexit\n");
    sandbox_write("in/C.age", "call-script @A\nexit\n");
    sandbox_write("in/M.OGG", "OggS");
    sandbox_write("in/N.OGG", "OggS");
    agevm_output("pack", "in", "-o", "game");
}

TEST(the_demo_passes_the_check)
{
    assert_contains(agevm_output("check", test_demo_dir()), "distinct opcodes\nThe game should run.\n");
}

TEST(check_reports_each_kind_of_fault)
{
    pack_game("u00417F90 0\nu00417F90 0\ncall-script 99\ncall-script 0x01000000\nmov g[301], 1\nexit\n");
    sandbox_write("game/C.BIN", "OggS");
    assert_int_equal(unlink("game/DATA2.ALF"), 0);
    ProgramResult result = run_agevm("check", "game");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "T: 6 files, 3 scripts, 12 instructions, 4 distinct opcodes\n"
                                "missing: DATA2.ALF is absent or cut short, and with it M.OGG, N.OGG\n"
                                "damaged: C.BIN: ");
    assert_contains(
        result.out,
        "\nlacking: opcode 0x7 (u00417F90), first in SYSTEM4.BIN at 0000; uses: 2, scripts: 1\n"
        "note: SYSTEM4.BIN at 0006: call-script names resource 0x63, which the game does not have\n"
        "note: SYSTEM4.BIN uses g[0x12d], but the catalog gives \"ints\" only 300 cells\n"
        "The game starts, but parts of it may fail.\n");
    const char *json = run_agevm("check", "game", "--json").out;
    assert_contains(json, "\"passed\": false,\n  \"obstacle\": null");
    assert_contains(json, "\"opcode\": 7,");
    assert_contains(json, "\"archive\": \"DATA2.ALF\",");
}

TEST(check_says_when_a_game_cannot_start)
{
    pack_game("exit\n");
    assert_int_equal(unlink("game/DATA1.ALF"), 0);
    ProgramResult result = run_agevm("check", "game");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "B.BIN and 1 more\nThe game cannot run: its first script");
    assert_one_error(run_agevm("xref", "game", "--graph"), 2, "its archive DATA1.ALF is missing");

    sandbox_write("five/game.json", "{\"family\": 5}");
    sandbox_write("five/SYSTEM5.age", "exit\n");
    agevm_output("pack", "five", "-o", "game5");
    assert_contains(run_agevm("check", "game5").out, "The game cannot run: SYS3 and SYS5");
}

TEST(xref_tells_readers_from_writers)
{
    pack_game("mov g[16], 1\n"
              "add g[16], g[16], 1\n"
              "lookup-array lp[0], g[10], 6\n"
              "mov lp[0], 2\n"
              "zero-int-range g[8], 8\n"
              "zero-int-range g[8], 9\n"
              "set-string gs[16], \"\\x1b[2J\"\n"
              "exit\n");
    assert_string_equal(agevm_output("xref", "game", "0x10"),
                        "SYSTEM4.BIN          0000  writes   mov g[0x10], 1\n"
                        "SYSTEM4.BIN          0005  modifies add g[0x10], g[0x10], 1\n"
                        "SYSTEM4.BIN          0013  writes   mov lp[0], 2\n"
                        "SYSTEM4.BIN          001d  writes   zero-int-range g[8], 9\n"
                        "B.BIN                0003  reads    mov l[0], g[0x10]\n");
    const char *strings = agevm_output("xref", "game", "s:16");
    assert_contains(strings, "0022  writes   set-string gs[0x10]");
    assert_null(strchr(strings, '\33'));
    assert_one_error(run_agevm("xref", "game", "17"), 0, "no script names 17");
    assert_one_error(run_agevm("xref", "game", "nobody"), 2, "nobody is neither a global");
}

TEST(symbols_let_xref_follow_a_computed_index)
{
    pack_game("lookup-array lp[0], g[100], l[0]\nmov lp[0], 2\nexit\n");
    sandbox_write("names.age", ".global int items[20] at 100\n");
    assert_string_equal(run_agevm("xref", "game", "105").out, "");
    assert_contains(agevm_output("xref", "game", "items[5]", "--symbols", "names.age"),
                    "0007  writes   mov lp[0], 2  ; some cell of the array\n");
    assert_contains(agevm_output("xref", "game", "100", "--json"),
                    "\"offset\": 7,\n    \"role\": \"writes\",\n    \"indexed\": true");
}

TEST(xref_finds_callers_and_users_of_resources)
{
    pack_game("call-script @A\nplay-bgm 2\nplay-voice @N.OGG\nexit\n");
    assert_string_equal(agevm_output("xref", "game", "a"),
                        "SYSTEM4.BIN          0000  calls    call-script @A.BIN\n"
                        "B.BIN                0000  calls    call-script @A.BIN\n"
                        "C.BIN                0000  calls    call-script @A.BIN\n");
    assert_contains(agevm_output("xref", "game", "M.OGG"), "0003  uses     play-bgm 2\n");
    assert_contains(agevm_output("xref", "game", "@5"), "0006  uses     play-voice @N.OGG\n");
    assert_contains(agevm_output("xref", "game", "--graph"), "\"C.BIN\" -> \"A.BIN\";\n");
    assert_contains(agevm_output("xref", "game", "B", "--graph"),
                    "[shape=box];\n    \"A.BIN\" -> \"B.BIN\";\n    \"B.BIN\" -> \"A.BIN\";\n}\n");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_demo_passes_the_check),
        sandbox_test(check_reports_each_kind_of_fault),
        sandbox_test(check_says_when_a_game_cannot_start),
        sandbox_test(xref_tells_readers_from_writers),
        sandbox_test(symbols_let_xref_follow_a_computed_index),
        sandbox_test(xref_finds_callers_and_users_of_resources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
