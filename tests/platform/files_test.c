/* What platform/files.h promises on every system. */
#include <unistd.h>

#include "base/file.h"
#include "base/wildcard.h"
#include "support/sandbox.h"
#include "support/test.h"

TEST(a_long_path_in_two_scripts_can_be_written_listed_and_removed)
{
    AgeBuffer folder = {0};
    while (folder.size < 600)
        age_buffer_put_text(&folder, "top/ゲーム 中文 and a name that goes on/");
    char *path = age_path_join(age_buffer_text(&folder), "存档.DAT");
    sandbox_write(path, "old");
    sandbox_write(path, "line\r\nline\n\x1a.");
    assert_file_holds(path, "line\r\nline\n\x1a.");
    assert_true(age_volume_sync("top"));

    AgeStringList found = {0};
    assert_true(age_folder_match(age_buffer_text(&folder), "*.dat", &found));
    assert_int_equal(found.count, 1);
    assert_string_equal(found.items[0], path);
    char *resolved = age_path_resolve(path);
    assert_true(age_path_root_length(resolved) > 0 && age_is_same_file(resolved, path));
    assert_contains(resolved, path);

    age_folder_remove("top");
    assert_int_equal(age_path_examine("top", NULL), AGE_PATH_ABSENT);
    free(resolved);
    free(path);
    age_string_list_free(&found);
    age_buffer_free(&folder);
}

TEST(a_folder_has_one_lock_under_all_its_names)
{
    sandbox_write("saves/a", "");
    sandbox_write("other/a", "");
    AgeFolderLock *lock = age_folder_lock("saves"), *other = age_folder_lock("other");
    assert_true(lock && other);
    assert_null(age_folder_lock("other/../saves"));
    age_folder_unlock(lock);
    assert_non_null(lock = age_folder_lock("saves"));
    age_folder_unlock(lock);
    age_folder_unlock(other);
}

TEST(a_write_lock_leaves_no_file)
{
    AgeError error;
    AgeWriteLock *lock = age_write_lock_take("lock", &error);
    assert_succeeds(lock, error);
    age_write_lock_release(lock);
    assert_false(age_is_file("lock"));
    assert_null(age_write_lock_take("absent/lock", &error));
    assert_contains(error.message, "No such file");
}

TEST(a_range_reads_past_four_gigabytes_and_notices_a_change)
{
    const int64_t size = (int64_t)5 << 30;
    sandbox_write("huge", "start");
    assert_int_equal(truncate("huge", size), 0);
    AgeRange range;
    AgeError error;
    char bytes[] = {1, 1, 1, 1};
    assert_succeeds(age_range_of_file("huge", &range, &error), error);
    assert_int_equal(range.size, size);
    assert_succeeds(age_range_read(&range, (uint64_t)4 << 30, bytes, sizeof bytes, &error), error);
    assert_memory_equal(bytes, "\0\0\0\0", sizeof bytes);

    sandbox_write("huge", "another");
    assert_false(age_range_read(&range, 0, bytes, sizeof bytes, &error));
    assert_contains(error.message, "has changed");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_long_path_in_two_scripts_can_be_written_listed_and_removed),
        sandbox_test(a_folder_has_one_lock_under_all_its_names),
        sandbox_test(a_write_lock_leaves_no_file),
        sandbox_test(a_range_reads_past_four_gigabytes_and_notices_a_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
