#include "base/file.h"
#include "support/sandbox.h"
#include "support/test.h"

TEST(the_reference_page_is_up_to_date)
{
    char *path = age_path_join(test_source_dir(), "docs/commands.md");
    AgeBytes page = sandbox_read(path);
    free(path);
    if (!age_bytes_equal(page, age_bytes_of_text(agevm_output("manual"))))
        fail_msg("docs/commands.md is stale; run `build/agevm manual -o docs/commands.md`");
    assert_contains((const char *)page.data, "| `--syntax age\\|age-asm` |");
    assert_one_error(run_agevm("manual", "pdf"), 2, "markdown, man and bash");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_reference_page_is_up_to_date),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
