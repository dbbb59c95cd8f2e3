/* `play`, `sweep`, --boot and state files. */
#include <string.h>

#include "base/memory.h"
#include "little_game.h"
#include "support/json.h"
#include "support/sandbox.h"
#include "support/test.h"

#define in_game(...) run_agevm(__VA_ARGS__, "--game", "game")

TEST(globals_carry_over_and_locals_do_not)
{
    pack_little_game();
    assert_string_equal(in_game("play", "sc0000", "SC0010.bin").out,
                        "SC0000.BIN: 1 lines (halt: exit)\n  はじめ\n"
                        "SC0010.BIN: 1 lines (halt: exit)\n  flag\n"
                        "total: 2 lines across 2 scenes; 2 globals carried\n");
    assert_contains(in_game("play", "SC0010").out, "  none\n");
    assert_contains(in_game("play", "SC0010", "0x10=1").out, "  flag\n");
}

TEST(a_state_file_continues_a_session_exactly)
{
    pack_little_game();
    in_game("play", "SC0000", "SP0001", "--boot", "--save-state", "together.json");
    in_game("run", "SC0000", "--boot", "--save-state", "first.json");
    ProgramResult second =
        in_game("run", "SP0001", "--boot", "--state", "first.json", "--save-state", "apart.json");
    assert_contains(second.out, "0 show-text"); /* SC0000 has zeroed what the boot sets */
    assert_string_equal(sandbox_text("apart.json"), sandbox_text("together.json"));
    assert_contains(sandbox_text("apart.json"), "\"0x5\": \"名\"");
}

TEST(a_state_written_by_hand_lies_over_the_boot)
{
    pack_little_game();
    sandbox_write("state.json", "\xef\xbb\xbf{\"format\": 1,\r\n \"ints\": {\"16\": 1}}\r\n");
    ProgramResult result = in_game("play", "SC0010", "SP0001", "--boot", "--state", "state.json");
    assert_contains(result.out, "  flag\n");
    assert_contains(result.out, "  booted\n");
}

TEST(values_that_json_cannot_spell_survive)
{
    sandbox_write("a.age", ".revision 450\n set-string gs[1], \"\\x87\\x90\"\n div-float gf[0], 1, 0\n "
                           "mov-float gf[1], 0.1\n mov g[2], -1\n mov 1, 1\n");
    sandbox_write("b.age", "exit\n");
    assert_int_equal(run_agevm("run", "a.age", "--save-state", "a.json").status, 1);
    assert_int_equal(run_agevm("run", "b.age", "--state", "a.json", "--save-state", "b.json").status, 0);
    assert_contains(sandbox_text("a.json"), "\"hex\": \"8790\"");
    assert_contains(sandbox_text("a.json"), "\"hex\": \"0000807f\"");
    assert_string_equal(sandbox_text("a.json"), sandbox_text("b.json"));
}

TEST(a_bad_state_file_names_its_fault)
{
    static const char *const cases[][2] = {
        {"{\"format\": 2}", "needs a newer agevm"},
        {"{\"ints\": {\"0x10\": 1.5}}", "\"0x10\" in \"ints\": expected a 32-bit integer"},
        {"{\"ints\": {\"gold\": 1}}", "expected an address"},
        {"{\"integers\": {}}", "integers"},
        {"{\"strings\": {\"1\": {\"hex\": \"410042\"}}}", "zero byte"},
        {"{\"ints\": ", "line 1"},
    };
    sandbox_write("a.age", "exit\n");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sandbox_write("state.json", cases[i][0]);
        ProgramResult result = run_agevm("run", "a.age", "--state", "state.json");
        assert_contains(result.err, "state.json: ");
        assert_contains(result.err, cases[i][1]);
        assert_int_equal(result.status, 2);
    }
}

enum {
    LONG_SECTION = 2048 /* cells: four whole pieces */
};

/* Its sections are long enough to be read in pieces. `ending` follows the last integer. */
static ProgramResult run_from_long_state(const char *ending)
{
    AgeBuffer text = {0};
    age_buffer_put_text(&text, "{\"strings\": {\"0\": {\"hex\": \"41\"}");
    for (int cell = 1; cell < LONG_SECTION; cell++)
        age_buffer_printf(&text, ", \"%d\": \"},\\\"%d\"", cell, cell);
    age_buffer_put_text(&text, "}, \"format\": 1, \"ints\": {");
    for (int cell = LONG_SECTION; cell > 0; cell--)
        age_buffer_printf(&text, "\n\"%d\": %d%s", cell, cell, cell > 1 ? "," : ending);
    sandbox_write("long.json", age_buffer_text(&text));
    age_buffer_free(&text);
    sandbox_write("a.age", "exit\n");
    return run_agevm("run", "a.age", "--state", "long.json", "--save-state", "copy.json");
}

TEST(a_long_state_file_is_read_whole)
{
    assert_int_equal(run_from_long_state("}}").status, 0);
    json_t *copy = sandbox_json("copy.json");
    json_t *ints = json_object_get(copy, "ints"), *strings = json_object_get(copy, "strings");
    assert_int_equal(json_object_size(ints), LONG_SECTION);
    assert_int_equal(json_object_size(strings), LONG_SECTION);
    assert_int_equal(json_integer_value(json_object_get(ints, "0x200")), 512);
    assert_string_equal(json_string_value(json_object_get(strings, "0x200")), "},\"512");
    json_decref(copy);

    assert_int_equal(run_from_long_state(", \"0x800\": 7}}").status, 0); /* the later spelling wins */
    assert_contains(sandbox_text("copy.json"), "\"0x800\": 7\n");
}

TEST(a_fault_late_in_a_long_state_file_is_found)
{
    static const char *const cases[][2] = {
        {",}}", "line 2049"},
        {", \"2048\": 1}}", "duplicate object key"},
        {"}, \"ints\": {}}", "duplicate object key"},
        {", \"0\": 1]}", "line 2049"},
        {", \"0\": 1", "line 2049"},
        {", \"0\": true}}", "\"0\" in \"ints\""},
    };
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++)
        assert_contains(run_from_long_state(cases[i][0]).err, cases[i][1]);
}

TEST(a_boot_stops_short_of_the_title_and_is_not_traced)
{
    pack_little_game();
    ProgramResult result = in_game("run", "SP0001", "--boot", "--trace", "--save-state", "state.json");
    assert_contains(result.out, "» ADDITEM (enter, Preloaded)");
    assert_null(strstr(result.out, "SYSTEM4"));
    assert_contains(sandbox_text("state.json"), "\"ints\": {\n    \"0x20\": 5\n  }"); /* and no first run */
}

TEST(a_sweep_is_the_same_on_any_number_of_threads)
{
    static const char expected[] = "SC0000.BIN: 1 lines, 7 steps (halt: exit)\n"
                                   "SC0010.BIN: 1 lines, 4 steps (halt: exit)\n"
                                   "SP0001.BIN: 0 lines, 3 steps (halt: exit)\n"
                                   "total: 3 scenes, 2 lines, 14 steps\n"
                                   "halts: exit x3\nempty scenes: SP0001.BIN\nstubs: 0x7 x1\n";
    pack_little_game();
    assert_string_equal(in_game("sweep", "-j1").out, expected);
    assert_string_equal(in_game("sweep", "-j", "3").out, expected);
    assert_contains(in_game("sweep", "sp*", "--boot").out, "total: 1 scenes, 1 lines");
    assert_contains(in_game("sweep", "--trace").out, "halt: exit @ 7 steps\n» SC0010 (enter");
    assert_int_equal(in_game("sweep", "--max-steps", "5").status, 1);
    assert_int_equal(in_game("sweep", "ZZ*").status, 2);
}

TEST(a_seeded_sweep_lists_only_what_changes)
{
    pack_little_game();
    assert_string_equal(
        in_game("sweep", "0x10=1", "--trace").out,
        "SC0010.BIN: 1 -> 1 lines, but other ones\nthe seeds change the dialogue of 1 of 3 scenes\n");
    assert_contains(in_game("sweep", "0x10=1", "--json").out, "\"text\": \"flag\"");
}

TEST(the_root_script_hosts_a_scene_or_it_runs_in_the_titles_place)
{
    pack_little_game();
    sandbox_write("wait.txt", "wait 100\n");
    run_agevm("start", "game", "--headless", "--input", "wait.txt", "--scene", "ADDITEM", "0x23=1",
              "--save-state", "hosted.json");
    assert_contains(sandbox_text("hosted.json"), "\"0x22\": 1");
    ProgramResult result = run_agevm("start", "game", "--headless", "--input", "wait.txt", "--scene",
                                     "SP0001", "--trace", "--save-state", "alone.json");
    assert_contains(result.out, "» SYSTEM4 (enter, TopScene)\n");
    assert_contains(result.out, "  « SP0001 (Returned)\n« SYSTEM4 (Halted)\nhalt: exit");
    assert_null(strstr(sandbox_text("alone.json"), "0x22"));
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(globals_carry_over_and_locals_do_not),
        sandbox_test(a_state_file_continues_a_session_exactly),
        sandbox_test(a_state_written_by_hand_lies_over_the_boot),
        sandbox_test(values_that_json_cannot_spell_survive),
        sandbox_test(a_bad_state_file_names_its_fault),
        sandbox_test(a_long_state_file_is_read_whole),
        sandbox_test(a_fault_late_in_a_long_state_file_is_found),
        sandbox_test(a_boot_stops_short_of_the_title_and_is_not_traced),
        sandbox_test(a_sweep_is_the_same_on_any_number_of_threads),
        sandbox_test(a_seeded_sweep_lists_only_what_changes),
        sandbox_test(the_root_script_hosts_a_scene_or_it_runs_in_the_titles_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
