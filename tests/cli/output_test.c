/* What holds for the output of every command. */
#include <glob.h>
#include <unistd.h>

#include "base/file.h"
#include "support/sandbox.h"
#include "support/test.h"

/* A screen clearer, a bell, DEL and a carriage return, in each place where a game has text. */
#define IN_SOURCE "\"\\x1b[2J\\x07\\x7f\\x0d\""
#define IN_JSON "\\u001b[2J\\u0007\\u007f\\r"

static void pack_unruly_game(void)
{
    sandbox_write("source/game.json", "{\"title\": \"" IN_JSON
                                      "\", \"settings\": {\"DRAWMODE\": 1, \"GAMEVERSION\": \"" IN_JSON "\"},"
                                      " \"saved\": {\"strings\": 2}, \"records\": [\"SC0000.age\","
                                      " {\"file\": \"callee.age\", \"name\": \"\\u001b[2J\\u007f.BIN\"}]}");
    sandbox_write("source/callee.age", "show-text 0, " IN_SOURCE "\n wait-for-input 1\n exit\n");
    sandbox_write("source/SC0000.age",
                  "define-adv-text-layout 1, 99, 99, 0, 0\n set-string gs[0], " IN_SOURCE "\n"
                  "store-shared-profile-string gs[0]\n display-furigana 0, gs[0], " IN_SOURCE "\n"
                  "append-diagnostic-value gs[0]\n show-and-clear-diagnostic\n create-texture 5, 9, 9, 0\n"
                  "draw-string 5, 0, 0, gs[0]\n save-numbered-slot l[0], 0\n jcc g[1], none, done\n"
                  "call-script 1\n set-texture 1, 6, 0\n play-voice 1\ndone: exit\n");
    sandbox_write("wait.txt", "wait 500\n");
    agevm_output("pack", "source", "-o", "game");
    run_agevm("run", "SC0000", "--game", "game", "--save-dir", "saves", "--trace-file", "a.trace", "1=1");
    sandbox_write("b.trace", "» \x1b[2J\xc2\x9b (enter, TopScene)\n");
}

#define SCENE " SC0000 --game game 1=1"

/* Each prints something. */
static const char *const printing_commands[] = {
    "run" SCENE " --trace-steps",
    "run" SCENE " --json",
    "run" SCENE " --trace-json - --trace-steps",
    "run" SCENE " --trace-chrome -",
    "run" SCENE " --trace-profile -",
    "play" SCENE,
    "sweep --game game 1=1",
    "sweep --game game --json",
    "gfx" SCENE,
    "audio" SCENE,
    "start game --headless --input wait.txt --print-text 1=1",
    "info game",
    "info game --json",
    "check game",
    "ls game",
    "disasm SC0000 --game game",
    "save saves/SAVE00.DAT --all",
    "save saves/SAVE.DAT --json",
    "explore SC0000 --game game",
    "explore SC0000 --game game --graph",
    "trace-diff a.trace b.trace",
    "xref game 0x1",
    "xref game --graph",
    "debug" SCENE " < commands.txt",
    "opcodes",
    "manual",
    "--help",
};

static ProgramResult run_in_shell(const char *arguments, const char *redirection)
{
    sandbox_write("commands.txt", "list\nnext\nnext\nprint gs[0]\ncontinue\nquit\n");
    char *line = age_format("exec \"$0\" %s %s", arguments, redirection);
    ProgramResult result = sandbox_run((const char *const[]){"sh", "-c", line, test_program(), NULL}, NULL);
    free(line);
    return result;
}

static void assert_plain(const char *text, const char *origin)
{
    for (const uint8_t *byte = (const uint8_t *)text; *byte; byte++) {
        bool is_c1 = byte[0] == 0xc2 && byte[1] < 0xa0;
        if (is_c1 || *byte == 0x7f || (*byte < ' ' && *byte != '\n' && *byte != '\t'))
            fail_msg("%s has the byte 0x%02x at %td", origin, *byte, (const char *)byte - text);
    }
}

TEST(no_control_character_is_printed)
{
    pack_unruly_game();
    for (size_t i = 0; i < AGE_COUNT_OF(printing_commands); i++) {
        ProgramResult result = run_in_shell(printing_commands[i], "");
        if (!result.out[0])
            fail_msg("%s: %s", printing_commands[i], result.err);
        assert_plain(result.out, printing_commands[i]);
        assert_plain(result.err, printing_commands[i]);
    }
}

TEST(no_control_character_is_written_to_text_files)
{
    pack_unruly_game();
    run_in_shell("text export game -o out", "");
    run_in_shell("text export game -o out --format json", "");
    run_in_shell("run" SCENE " --save-state out/state.json", "");
    glob_t files;
    assert_int_equal(glob("out/*.{po,json}", GLOB_BRACE, NULL, &files), 0);
    assert_true(files.gl_pathc >= 3);
    for (size_t i = 0; i < files.gl_pathc; i++)
        assert_plain(sandbox_text(files.gl_pathv[i]), files.gl_pathv[i]);
    globfree(&files);
}

static void assert_cannot_write(const char *arguments, const char *redirection)
{
    ProgramResult result = run_in_shell(arguments, redirection);
    if (result.status != 2 || !(strstr(result.err, "cannot write") || strstr(result.err, "No space left")))
        fail_msg("%s %s: status %d, %s", arguments, redirection, result.status, result.err);
}

/* The two fail the same write, so the commands take turns. */
TEST(a_closed_pipe_or_a_full_disk_is_an_error)
{
    pack_unruly_game();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    char *into_pipe = age_format(">&%d", ends[1]);
    for (size_t i = 0; i < AGE_COUNT_OF(printing_commands); i++)
        assert_cannot_write(printing_commands[i], i % 2 ? into_pipe : "> /dev/full");
    free(into_pipe);
    close(ends[1]);
}

TEST(a_file_that_cannot_be_written_is_an_error)
{
    static const char *const commands[] = {
        "run" SCENE " --save-state",
        "run" SCENE " --trace-file",
        "run" SCENE " --trace-json",
        "run" SCENE " --trace-chrome",
        "run" SCENE " --trace-profile",
        "gfx" SCENE " --png",
        "asm source/callee.age -o",
        "disasm SC0000 --game game -o",
        "manual -o",
        "start game --headless --input wait.txt --record",
    };
    pack_unruly_game();
    for (size_t i = 0; i < AGE_COUNT_OF(commands); i++)
        assert_cannot_write(commands[i], "/dev/full");
}

/* The limit is one block, which the messages fit in. */
TEST(a_limit_on_file_sizes_leaves_no_short_file)
{
    char *demo = age_path_join(test_build_dir(), "demo");
    const char *line = "ulimit -f 1; exec \"$0\" text export \"$1\" -o out";
    ProgramResult result =
        sandbox_run((const char *const[]){"sh", "-c", line, test_program(), demo, NULL}, NULL);
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "File too large");
    assert_false(age_is_file("out/SC0000.po"));
    free(demo);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(no_control_character_is_printed),
        sandbox_test(no_control_character_is_written_to_text_files),
        sandbox_test(a_closed_pipe_or_a_full_disk_is_an_error),
        sandbox_test(a_file_that_cannot_be_written_is_an_error),
        sandbox_test(a_limit_on_file_sizes_leaves_no_short_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
