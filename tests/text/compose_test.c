/* Joining the letters that Unicode form NFD has taken apart. */
#include <stdlib.h>
#include <uninorm.h>

#include "base/utf8.h"
#include "model/codepage.h"
#include "support/test.h"

/* Most texts skip the joining, on the word of age_letter_may_compose(). */
TEST(every_pair_that_unicode_joins_is_joined)
{
    size_t pairs = 0;
    for (uint32_t whole = 0; whole <= 0x10ffff; whole++) {
        ucs4_t parts[UC_DECOMPOSITION_MAX_LENGTH];
        if (uc_canonical_decomposition(whole, parts) != 2 || uc_composition(parts[0], parts[1]) != whole)
            continue;
        assert_true(age_letter_may_compose(parts[1]));
        uint8_t apart[2 * AGE_UTF8_MAX_SIZE + 1] = {0}, expected[AGE_UTF8_MAX_SIZE + 1] = {0};
        age_utf8_write(age_utf8_write(apart, parts[0]), parts[1]);
        age_utf8_write(expected, whole);
        char *joined = age_compose_letters((const char *)apart);
        assert_string_equal(joined, (const char *)expected);
        free(joined);
        pairs++;
    }
    assert_true(pairs > 12000); /* Korean alone has 11,172 */
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pair_that_unicode_joins_is_joined)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
