/* What Windows puts in the way of files: other programs that have them open, and the read-only mark. */
#include "windows/desktop.h"

#include "base/file.h"
#include "platform/threads.h"
#include "support/sandbox.h"
#include "support/test.h"

enum {
    SCAN_MS = 200
};

static void finish_scan(void *file)
{
    Sleep(SCAN_MS);
    CloseHandle(file);
}

/* Keeps everyone from a file for a moment, as a virus scanner does. */
static AgeThread *scan(const char *path)
{
    wchar_t *wide = age_win32_path(path);
    HANDLE file = CreateFileW(wide, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    free(wide);
    assert_true(file != INVALID_HANDLE_VALUE);
    return age_thread_start(finish_scan, file);
}

TEST(a_file_that_is_being_scanned_is_read_replaced_and_deleted)
{
    AgeError error;
    sandbox_write("SAVE.DAT", "old");
    AgeThread *scanner = scan("SAVE.DAT");
    assert_file_holds("SAVE.DAT", "old");
    age_thread_join(scanner);

    scanner = scan("SAVE.DAT");
    sandbox_write("SAVE.DAT", "new");
    age_thread_join(scanner);
    assert_file_holds("SAVE.DAT", "new");

    scanner = scan("SAVE.DAT");
    assert_succeeds(age_path_delete("SAVE.DAT", &error), error);
    age_thread_join(scanner);
    assert_false(age_is_file("SAVE.DAT"));
}

TEST(a_scanner_leaves_nothing_behind_in_a_removed_folder)
{
    sandbox_write("staging/a", "");
    AgeThread *scanner = scan("staging/a");
    age_folder_remove("staging");
    age_thread_join(scanner);
    assert_false(age_is_folder("staging"));
}

TEST(a_read_only_file_is_replaced_and_deleted)
{
    AgeError error;
    sandbox_write("SAVE.DAT", "old");
    assert_true(SetFileAttributesW(L"SAVE.DAT", FILE_ATTRIBUTE_READONLY));
    sandbox_write("SAVE.DAT", "new");
    assert_file_holds("SAVE.DAT", "new");
    assert_true(SetFileAttributesW(L"SAVE.DAT", FILE_ATTRIBUTE_READONLY));
    assert_succeeds(age_path_delete("SAVE.DAT", &error), error);
}

TEST(a_folder_whose_name_ends_in_dots_or_a_space_can_hold_files)
{
    sandbox_write("Well.../then /SAVE.DAT", "saved");
    assert_file_holds("Well/then/SAVE.DAT", "saved");
}

TEST(drives_and_shares_are_roots)
{
    assert_int_equal(age_path_root_length("C:\\Games"), 3);
    assert_int_equal(age_path_root_length("\\\\server\\share\\Games"), 15);
    assert_int_equal(age_path_root_length("Games\\A"), 0);
    assert_int_equal(age_path_examine("NUL", NULL), AGE_PATH_DEVICE);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_file_that_is_being_scanned_is_read_replaced_and_deleted),
        sandbox_test(a_scanner_leaves_nothing_behind_in_a_removed_folder),
        sandbox_test(a_read_only_file_is_replaced_and_deleted),
        sandbox_test(a_folder_whose_name_ends_in_dots_or_a_space_can_hold_files),
        cmocka_unit_test(drives_and_shares_are_roots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
