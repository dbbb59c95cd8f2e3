/* What `cmake --install` installs, used from another folder. The tests share one installed copy. */
#include "base/file.h"
#include "support/sandbox.h"
#include "support/test.h"

/* Gives the output of a Bash script that must succeed without a message. */
static const char *shell(const char *script)
{
    ProgramResult result = sandbox_run((const char *[]){"bash", "-eo", "pipefail", "-c", script, NULL}, NULL);
    if (result.status != 0 || *result.err)
        fail_msg("%s\nended with status %d:\n%s", script, result.status, result.err);
    return result.out;
}

static int install(void **state)
{
    if (sandbox_enter(state) != 0)
        return -1;
    /* Moving the tree shows that nothing in it depends on its prefix. */
    const char *const command[] = {CMAKE_COMMAND, "--install", test_build_dir(), "--prefix", "staging", NULL};
    ProgramResult result = sandbox_run(command, NULL);
    fputs(result.err, stderr);
    return result.status == 0 ? rename("staging", "usr") : -1;
}

TEST(the_program_finds_its_demo_and_its_decoders)
{
    const char *pages =
        shell("mkdir elsewhere; ln -s ../usr/bin/agevm elsewhere; cd elsewhere\n"
              "printf 'wait-script TITLE\\nwait 2600\\nclick 260 352\\nwait-text\\n' > input\n"
              "./agevm demo --headless --input input --print-text");
    assert_true(strlen(pages) > 10);
    if (HAS_DECODERS)
        assert_string_equal(shell("usr/bin/agevm selftest"), "SELFTEST OK\n");
}

TEST(the_example_builds_against_the_installed_library_and_plays_the_demo)
{
    const char *output =
        shell("export PKG_CONFIG_PATH=$PWD/usr/" LIBRARY_FOLDER "/pkgconfig\n" COMPILE_COMMAND
              " -std=c99 -Wall -Wextra -Werror usr/share/doc/agevm/examples/host.c -o host"
              " $(pkg-config --cflags --libs agevm)\n"
              "LD_LIBRARY_PATH=$PWD/usr/" LIBRARY_FOLDER " ./host usr/share/agevm/demo"
              " 'wait-script TITLE' 'wait 2600' 'click 260 352' 'wait-text'");
    assert_contains(output, "SYSTEM4.BIN\n  INITSCREEN.BIN\n");
    assert_contains(output, "\n  SC0000.BIN\n");
    assert_contains(output, "\n> ");
    assert_contains(output, "scripts ran; the loudest sample was ");
    assert_int_equal(strstr(output, "the loudest sample was 0\n") == NULL, HAS_DECODERS);
    assert_int_equal(sandbox_read("frame.ppm").size, strlen("P6 800 600 255\n") + 3 * 800 * 600);
}

TEST(the_library_exports_its_headers_and_links_nothing_under_the_gpl)
{
    assert_string_equal(
        shell("nm -D --defined-only -j usr/" LIBRARY_FOLDER "/libagevm.so | grep -v '^_' | sort"),
        shell("grep -ho 'age_[a-z_]*(' usr/include/agevm/*.h | tr -d '(' | sort -u"));
    const char *needed = shell("readelf -d usr/" LIBRARY_FOLDER "/libagevm.so | grep NEEDED");
    assert_contains(needed, "libpng");
    assert_true(!strstr(needed, "gettext") && !strstr(needed, "libav") && !strstr(needed, "libsw") &&
                !strstr(needed, "SDL"));
}

TEST(the_soname_never_changes)
{
    assert_contains(shell("readelf -d usr/" LIBRARY_FOLDER "/libagevm.so | grep SONAME"), "[libagevm.so.1]");
}

TEST(only_a_window_needs_the_window_module_and_sdl)
{
    assert_null(strstr(shell("ldd usr/bin/agevm"), "SDL"));
    if (HAS_WINDOW)
        shell("export SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy; echo quit > quit\n"
              "usr/bin/agevm demo --input quit --save-dir saves");
    assert_contains(shell("mkdir bare; cp usr/bin/agevm bare\n"
                          "bare/agevm ls usr/share/agevm/demo > /dev/null\n"
                          "! bare/agevm usr/share/agevm/demo --save-dir saves 2>&1"),
                    "agevm-player.so is not installed; use --headless");
}

TEST(bash_completes_commands_and_their_own_options)
{
    assert_string_equal(
        shell("source usr/share/bash-completion/completions/agevm; set +e\n"
              "try() { COMP_WORDS=(agevm \"$@\"); COMP_CWORD=$#; _agevm; echo ${COMPREPLY[*]}; }\n"
              "try extr; try --ver; try pack in --app; try ls --app; try ls ga"),
        "extract\n--version\n--append\n\n\n");
}

TEST(the_manual_page_and_the_desktop_entry_are_in_place)
{
    const char *page = sandbox_text("usr/share/man/man1/agevm.1");
    assert_contains(page, "\n.SS ls: ");
    assert_contains(page, "agevm ls my\\-game \\(aqSC*.BIN\\(aq");
    assert_contains(page, "\n.TP\n\\fB\\-\\-patch DIR\\fR\n");
    assert_contains(sandbox_text("usr/share/applications/agevm.desktop"), "\nIcon=agevm\n");
    assert_true(age_is_file("usr/share/icons/hicolor/scalable/apps/agevm.svg"));
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_program_finds_its_demo_and_its_decoders),
        cmocka_unit_test(the_example_builds_against_the_installed_library_and_plays_the_demo),
        cmocka_unit_test(the_library_exports_its_headers_and_links_nothing_under_the_gpl),
        cmocka_unit_test(the_soname_never_changes),
        cmocka_unit_test(only_a_window_needs_the_window_module_and_sdl),
        cmocka_unit_test(bash_completes_commands_and_their_own_options),
        cmocka_unit_test(the_manual_page_and_the_desktop_entry_are_in_place),
    };
    return cmocka_run_group_tests(tests, install, sandbox_leave);
}
