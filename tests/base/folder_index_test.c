/* Finding names in a folder that is listed only when it changes. */
#include "base/folder_index.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "support/sandbox.h"
#include "support/test.h"

static void assert_path(AgeFolderIndex *index, const char *name, const char *expected)
{
    char *path = age_folder_index_path(index, "saves", name);
    assert_string_equal(path, expected);
    free(path);
}

/* Files that are written within one tick of the clock would leave the folder's date as it was. */
static void write_at(const char *path, time_t second)
{
    sandbox_write(path, "");
    assert_int_equal(utimensat(AT_FDCWD, "saves", (struct timespec[]){{second}, {second}}, 0), 0);
}

TEST(a_name_is_found_in_any_case_even_if_it_comes_later)
{
    AgeFolderIndex index = {0};
    assert_path(&index, "SAVE01.DAT", "saves/SAVE01.DAT");
    write_at("saves/save01.dat", 1);
    assert_path(&index, "SAVE01.DAT", "saves/save01.dat");
    assert_path(&index, "SAVE02.DAT", "saves/SAVE02.DAT");
    write_at("saves/Save02.dat", 2);
    assert_path(&index, "SAVE02.DAT", "saves/Save02.dat");
    age_folder_index_free(&index);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_name_is_found_in_any_case_even_if_it_comes_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
