/* agevm at the prompts of cmd and PowerShell. */
#include "windows/desktop.h"

#include "base/memory.h"
#include "support/sandbox.h"
#include "support/test.h"

/* `expected` has a bar after each word. */
static void assert_words(const wchar_t *command_line, const char *expected)
{
    int count;
    char **words = age_win32_arguments(command_line, &count);
    AgeBuffer joined = {0};
    for (int i = 0; i < count; i++) {
        age_buffer_printf(&joined, "%s|", words[i]);
        free(words[i]);
    }
    assert_string_equal(age_buffer_text(&joined), expected);
    age_buffer_free(&joined);
    free(words);
}

TEST(a_quoted_folder_may_end_with_a_backslash)
{
    sandbox_write("私の game/a", "");
    assert_words(L"agevm ls \".\\私の game\\\" -o \"new one\\\"", "agevm|ls|.\\私の game\\|-o|new one\\|");
    assert_words(L"agevm \"私の game\\\\\" a", "agevm|私の game\\|a|");
    assert_words(L"agevm \"say \\\"yes\\\" twice\" \"\\\"\" \"\"", "agevm|say \"yes\" twice|\"||");
}

TEST(a_pattern_may_stand_in_single_quotes)
{
    assert_words(L"agevm '*.AGF' 'name' ' *'", "agevm|*.AGF|'name'|'|*'|");
}

static void run_line(const char *line, DWORD flags)
{
    wchar_t *wide = age_win32_wide(line);
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION program;
    assert_true(CreateProcessW(NULL, wide, NULL, NULL, FALSE, flags, NULL, NULL, &startup, &program));
    WaitForSingleObject(program.hProcess, INFINITE);
    CloseHandle(program.hThread);
    CloseHandle(program.hProcess);
    free(wide);
}

/* Runs a batch file, with the build folder on the PATH. */
static void run_batch(const char *lines)
{
    char *batch = age_format("set PATH=%s\r\n%s", test_build_dir(), lines);
    sandbox_write("run.bat", batch);
    free(batch);
    run_line("cmd /q /c run.bat", CREATE_NO_WINDOW);
}

TEST(cmd_gets_the_output_and_the_exit_status)
{
    sandbox_write("source/game.json", "{\"title\": \"灯台\"}");
    sandbox_write("source/SYSTEM4.age", "exit\n");
    run_batch("agevm pack source -o game\r\n"
              "echo %errorlevel% >status\r\n"
              "agevm info game >out\r\n"
              "agevm ls absent 2>err\r\n"
              "echo %errorlevel% >>status\r\n");
    assert_file_holds("status", "0 \r\n2 \r\n");
    assert_contains(sandbox_text("out"), "灯台");
    assert_contains(sandbox_text("err"), "absent");
}

TEST(a_console_shows_japanese_and_gets_its_code_page_back)
{
    FreeConsole();
    assert_true(AllocConsole());
    SetConsoleOutputCP(437);
    char *line = age_format("\"%s/agevm.com\" ls ゲーム中文", test_build_dir());
    run_line(line, 0);
    wchar_t shown[MAX_PATH] = L"";
    HANDLE screen = CreateFileW(L"CONOUT$", GENERIC_READ, FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    ReadConsoleOutputCharacterW(screen, shown, MAX_PATH - 1, (COORD){0}, &(DWORD){0});
    UINT code_page = GetConsoleOutputCP();
    CloseHandle(screen);
    FreeConsole();
    assert_non_null(wcsstr(shown, L"agevm: ゲーム中文"));
    assert_int_equal(code_page, 437);
    free(line);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_quoted_folder_may_end_with_a_backslash),
        sandbox_test(a_pattern_may_stand_in_single_quotes),
        sandbox_test(cmd_gets_the_output_and_the_exit_status),
        sandbox_test(a_console_shows_japanese_and_gets_its_code_page_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
