/* The commands asm and disasm. */
#include "base/file.h"
#include "sources.h"

TEST(a_folder_goes_on_past_a_bad_file)
{
    sandbox_write("src/A.age", "sleep 1");
    sandbox_write("src/BAD.age", "\nfrob");
    sandbox_write("src/c.TXT", listed(assembled("sleep 3")));
    sandbox_write("src/common.inc", "not assembled");
    ProgramResult result = run_agevm("asm", "src", "-o", "bin");
    assert_one_error(result, 2, "src/BAD.age:2:1: error: 'frob'");
    assert_string_equal(result.out, "bin: 2 of 3 scripts assembled\n");
    assert_same_bytes(sandbox_read("bin/A.BIN"), assembled("sleep 1"));

    sandbox_write("bin/SYS4AB.BIN", "no script");
    assert_string_equal(agevm_output("disasm", "bin", "--syntax", "age-asm", "-o", "txt"),
                        "txt: 2 of 2 scripts disassembled\n");
    assert_same_files("txt/c.txt", "src/c.TXT");
}

TEST(an_error_shows_its_line_as_compilers_do)
{
    sandbox_write("a.age", "exit\r\n\tgs[0] = \"星\" * 2 ; \x1b\r\n");
    assert_string_equal(run_agevm("asm", "a.age", "-o", "A.BIN").err, "a.age:2:18: error: '*' needs numbers\n"
                                                                      "    2 |  gs[0] = \"星\" * 2 ;  \n"
                                                                      "      |                   ^\n");
}

TEST(traces_and_explore_name_source_lines)
{
    sandbox_write("a.age",
                  ".global int x\nif x + 1 == 2 {\n    say \"one\"\n}\nif 0 {\n    say \"never\"\n}\nexit\n");
    const char *trace = agevm_output("run", "a.age", "--trace-lines");
    assert_contains(trace, "0007 eq 9:1 9:0 0:2 (a.age:2)\n");
    assert_contains(trace, " exit (a.age:8)\n");
    assert_contains(agevm_output("run", "a.age", "--trace-lines", "--trace-json", "-"),
                    "\"file\":\"a.age\",\"line\":8");
    assert_contains(agevm_output("explore", "a.age"), " (a.age:6)  never\n");
    assert_contains(agevm_output("explore", "a.age", "--json"), "\"line\": 6");
}

TEST(a_game_gives_names_both_ways)
{
    const char *demo = test_demo_dir();
    agevm_output("disasm", "system4", "--game", demo, "-o", "out/");
    assert_contains(sandbox_text("out/system4.age"), "call-script @TITLE.BIN\n");
    assert_one_error(run_agevm("asm", "out/system4.age", "-o", "again.BIN"), 2,
                     "assemble this source with --game");
    agevm_output("asm", "out/system4.age", "--game", demo, "-o", "again.BIN");
    agevm_output("extract", demo, "SYSTEM4.BIN", "-o", ".");
    assert_same_files("again.BIN", "SYSTEM4.BIN");
}

TEST(symbols_name_globals_and_are_included)
{
    sandbox_write("names/game.inc", ".global int chapter at 0xa57, items[200] at 0x3000\n");
    sandbox_write_bytes("A.BIN", assembled("add g[0xa57], g[0x3005], g[0x30c8]"));
    agevm_output("disasm", "A.BIN", "--symbols", "names/game.inc", "-o", "src/deep/A.age");
    assert_contains(sandbox_text("src/deep/A.age"),
                    ".include \"../../names/game.inc\"\n\n        add chapter, items[5], g[0x30c8]\n");
    agevm_output("asm", "src/deep/A.age", "-o", "B.BIN");
    assert_same_files("A.BIN", "B.BIN");
}

TEST(the_encoding_can_be_gbk)
{
    sandbox_write("A.age", "comment \"说\"");
    agevm_output("asm", "A.age", "--encoding", "gbk", "-o", "A.BIN");
    assert_same_bytes(sandbox_read("A.BIN"), assembled("comment \"\\xcb\\xb5\""));
    assert_contains(agevm_output("disasm", "A.BIN", "--encoding", "gbk"), "comment \"说\"");
    assert_one_error(run_agevm("disasm", "A.BIN", "--encoding", "utf-8"), 2, "try cp932 or gbk");
}

static void write_with_word(const char *path, AgeBytes file, size_t position, uint32_t word)
{
    AgeBuffer copy = {0};
    age_buffer_put(&copy, file.data, file.size);
    age_store_u32(copy.data + position, word);
    sandbox_write_bytes(path, age_buffer_bytes(&copy));
    age_buffer_free(&copy);
}

TEST(a_damaged_script_gets_one_line)
{
    AgeBytes file = assembled("sleep 0\ncomment \"text\"\nexit");
    sandbox_write_bytes("SHORT.BIN", (AgeBytes){file.data, file.size - 8});
    write_with_word("SIGNED.BIN", file, 0, 0x39535953);
    write_with_word("OPCODE.BIN", file, 0x3c + 4 * 3, 0x3ff);
    write_with_word("STRING.BIN", file, 0x3c + 4 * 5, 0x9999);

    assert_one_error(run_agevm("disasm", "SHORT.BIN"), 2, "SHORT.BIN: the script is truncated");
    assert_one_error(run_agevm("disasm", "SIGNED.BIN"), 2, "signature SYS3, SYS4 or SYS5");
    assert_one_error(run_agevm("disasm", "OPCODE.BIN"), 2, "OPCODE.BIN at 0x0003: unknown opcode 0x3ff");
    assert_one_error(run_agevm("disasm", "STRING.BIN", "-o", "S.age"), 2,
                     "the string at 0x9999 lies outside");
    assert_false(age_is_file("S.age"));
    assert_one_error(run_agevm("run", "SHORT.BIN"), 2, "truncated");
    assert_one_error(run_agevm("run", "SIGNED.BIN"), 2, "signature");
    assert_one_error(run_agevm("asm", "OPCODE.BIN", "-o", "X.BIN"), 2,
                     "this is a compiled script, not source text");
}

TEST(nothing_is_lost_or_sent_to_the_terminal)
{
    sandbox_write("A.age", "comment \"\\u001b[2J\"");
    assert_one_error(run_agevm("asm", "A.age", "-o", "A.age"), 2, "would overwrite this input");
    assert_contains(agevm_output("disasm", "A.age"), "\\u001b[2J");
    assert_one_error(run_agevm("disasm", "A.age", "--syntax", "age-asm"), 2, "control characters");
    assert_one_error(run_agevm("asm", "A.age", "-o", "/dev/full"), 2, "No space left");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_folder_goes_on_past_a_bad_file),
        sandbox_test(an_error_shows_its_line_as_compilers_do),
        sandbox_test(traces_and_explore_name_source_lines),
        sandbox_test(a_game_gives_names_both_ways),
        sandbox_test(symbols_name_globals_and_are_included),
        sandbox_test(the_encoding_can_be_gbk),
        sandbox_test(a_damaged_script_gets_one_line),
        sandbox_test(nothing_is_lost_or_sent_to_the_terminal),
    };
    return cmocka_run_group_tests(tests, sources_begin, sources_end);
}
