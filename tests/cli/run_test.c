/* `agevm run`: its output, its halts, and bad input. */
#include "base/file.h"
#include "formats/json.h"
#include "little_game.h"
#include "support/json.h"
#include "support/sandbox.h"
#include "support/test.h"

TEST(the_text_trace_comes_before_the_summary)
{
    pack_little_game();
    ProgramResult result = run_agevm("--trace-steps", "run", "caller", "--game", "game");
    assert_string_equal(result.out, "» CALLER (enter, TopScene)\n"
                                    "  0000 mov 3:16 0:7\n"
                                    "  0005 call-script 0:1\n"
                                    "  call-script 0x1 =ADDITEM (resolved)\n"
                                    "  » ADDITEM (enter, CallScript)\n"
                                    "    0000 exit\n"
                                    "  « ADDITEM (Returned)\n"
                                    "  0008 u00417F90 0:0\n"
                                    "  0008 STUB op=0x7\n"
                                    "  000b exit\n"
                                    "« CALLER (Returned)\n"
                                    "halt: exit @ 5 steps\n"
                                    "CALLER.BIN: 5 steps, 0 show-text, 1 call-scripts (halt: exit)\n");
    assert_int_equal(result.status, 0);
}

TEST(without_a_game_a_call_is_only_reported)
{
    sandbox_write("a.age", "call-script 5\n show-text 0, \"bell\\x07\"\n exit\n");
    ProgramResult result = run_agevm("run", "a.age", "--trace");
    assert_contains(result.out, "  call-script 0x5 =? (stub/unresolved)\n");
    assert_contains(result.out, "3 steps, 1 show-text, 1 call-scripts (halt: exit)\n  bell\\x07\n");
}

TEST(json_stands_alone_on_standard_output)
{
    sandbox_write("A.age", "u00417F90 0\n show-text 0, \"魔王\"\n exit\n");
    ProgramResult result = run_agevm("run", "A.age", "--json", "--trace");
    json_t *actual = parsed_json(result.out);
    json_t *expected =
        json_loads("{\"script\": \"A.BIN\", \"steps\": 3, \"halt\": \"exit\", \"call_scripts\": 0, \"lines\":"
                   " [{\"script\": \"A.BIN\", \"offset\": 3, \"text\": \"魔王\"}], \"stubs\": {\"0x7\": 1}}",
                   0, NULL);
    assert_true(json_equal(actual, expected));
    assert_contains(result.err, "halt: exit @ 3 steps");
    json_decref(actual);
    json_decref(expected);
}

TEST(each_halt_has_its_reason_and_status)
{
    static const struct {
        const char *source;
        const char *reason;
        int status;
    } cases[] = {
        {"quit", "(halt: exit-request)", 0},
        {"wait-for-input 1", "(halt: wait-for-input)", 0},
        {"again: sleep 1000\n jmp again", "(halt: input-poll)", 0},
        {"no-op", "(halt: pc-out-of-range)", 1},
        {"again: jmp again", "500 steps, 0 show-text, 0 call-scripts (halt: STEP-LIMIT)", 1},
        {"call-script 500", "(halt: callscript-unresolved:0x1f4)", 1},
        {"mov 1, 1", "(halt: error: A.BIN@0x0: ", 1},
    };
    pack_little_game();
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++) {
        sandbox_write("A.age", cases[i].source);
        ProgramResult result =
            run_agevm("run", "A.age", "--game", "game", "--halt-at-wait", "--max-steps", "500");
        assert_contains(result.out, cases[i].reason);
        assert_int_equal(result.status, cases[i].status);
    }
}

TEST(seeds_and_an_entry_steer_a_run)
{
    sandbox_write("a.age",
                  ".global int gold at 9\n quit\n concat ls[0], gs[2], gold\n concat ls[0], ls[0], g[16]\n"
                  "mov l[0], gf[1]\n concat ls[0], ls[0], l[0]\n show-text 0, ls[0]\n exit\n");
    ProgramResult result =
        run_agevm("run", "a.age", "gold=-3", "0x10=0x10", "s:2=a=金", "f:1=2.5", "--entry", "1");
    assert_contains(result.out, "(halt: exit)\n  a=金－３１６２\n");
}

TEST(warnings_come_once_for_each_place_and_dialogs_are_printed)
{
    sandbox_write(
        "A.age",
        "again: div l[1], 1, 0\n add l[0], l[0], 1\n lt l[1], l[0], 9\n jcc l[1], again, none\n"
        "append-diagnostic-value \"mode \"\n append-diagnostic-value -5\n append-diagnostic-newline\n"
        "show-and-clear-diagnostic\n exit\n");
    ProgramResult result = run_agevm("run", "A.age");
    assert_string_equal(result.err, "agevm: warning: A.BIN@0x0: division by zero gives 0\n"
                                    "agevm: dialog: mode -5\\n (A.BIN@0x23)\n");
    assert_int_equal(result.status, 0);
}

TEST(bad_scripts_get_one_clear_line)
{
    sandbox_write("a.age", "mov g[0], 1\n exit\n");
    assert_int_equal(run_agevm("asm", "a.age", "-o", "A.BIN").status, 0);
    AgeBytes good = sandbox_read("A.BIN");
    AgeBuffer bad = {0};
    age_buffer_put(&bad, good.data, good.size);

    sandbox_write_bytes("SHORT.BIN", (AgeBytes){good.data, 40});
    assert_one_error(run_agevm("run", "SHORT.BIN"), 2, "SHORT.BIN");
    age_store_u32(bad.data + good.size - 4, 0x3ff);
    sandbox_write_bytes("OPCODE.BIN", age_buffer_bytes(&bad));
    assert_one_error(run_agevm("run", "OPCODE.BIN"), 1, "OPCODE.BIN@0x5: unknown opcode 0x3ff");
    bad.data[0] = 'X';
    sandbox_write_bytes("SIGN.BIN", age_buffer_bytes(&bad));
    assert_one_error(run_agevm("run", "SIGN.BIN"), 2, "SIGN.BIN");
    assert_one_error(run_agevm("run", "ABSENT.BIN"), 2, "ABSENT.BIN");
    age_buffer_free(&bad);
}

TEST(bad_arguments_get_one_clear_line_and_lose_nothing)
{
    pack_little_game();
    sandbox_write("kept.json", "{}");
    assert_one_error(run_agevm("run", "SC0000", "--game", "game", "0x10=many", "--save-state", "kept.json"),
                     2, "bad seed \"0x10=many\"");
    assert_string_equal(sandbox_text("kept.json"), "{}");
    assert_one_error(run_agevm("run", "SC0000", "--game", "game", "flag=1"), 2, "neither an address");
    assert_one_error(run_agevm("run", "SC0000", "--game", "game", "0x5000=1"), 2, "no integer global 0x5000");
    assert_one_error(run_agevm("run", "SC0000", "--game", "game", "--gfx-model", "new"), 2,
                     "native or slots");
    assert_one_error(run_agevm("run", "SC0000", "--game", "game", "--date", "today"), 2, "--date");
    assert_one_error(run_agevm("run", "source/ADDITEM.age", "--boot"), 2, "no game to boot");
    assert_one_error(run_agevm("run", "SC0000", "--frobnicate"), 2, "--frobnicate");

    assert_int_equal(remove("game/DATA1.ALF"), 0);
    ProgramResult result = run_agevm("run", "SC0000", "--game", "game");
    assert_contains(result.err, "DATA1.ALF");
    assert_int_equal(result.status, 2);
}

TEST(a_full_disk_is_an_error)
{
    sandbox_write("a.age", "exit\n");
    assert_one_error(run_agevm("run", "a.age", "--trace-file", "/dev/full"), 2, "No space left");
    assert_one_error(run_agevm("run", "a.age", "--save-state", "/dev/full"), 2, "No space left");
    const char *const command[] = {"sh", "-c", "\"$0\" run a.age >/dev/full", test_program(), NULL};
    assert_one_error(sandbox_run(command, NULL), 2, "cannot write to standard output");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_text_trace_comes_before_the_summary),
        sandbox_test(without_a_game_a_call_is_only_reported),
        sandbox_test(json_stands_alone_on_standard_output),
        sandbox_test(each_halt_has_its_reason_and_status),
        sandbox_test(seeds_and_an_entry_steer_a_run),
        sandbox_test(warnings_come_once_for_each_place_and_dialogs_are_printed),
        sandbox_test(bad_scripts_get_one_clear_line),
        sandbox_test(bad_arguments_get_one_clear_line_and_lose_nothing),
        sandbox_test(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
