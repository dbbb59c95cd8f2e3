#include "game.h"
TEST(x)
{
    assert_true(1);
}
TEST_SUITE()
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(x)};
    return cmocka_run_group_tests(tests, game_install, sandbox_leave);
}
