#include "model/read_marks.h"
#include "support/test.h"

TEST(a_record_keeps_its_marks_when_it_grows)
{
    AgeReadMarks marks = {0};
    age_read_marks_ensure(&marks, 0x22, 3)[2] = 1;
    age_read_marks_ensure(&marks, 0x23, 2)[0] = 1;
    age_read_marks_ensure(&marks, 0x22, 5000)[4999] = 1;
    age_read_marks_ensure(&marks, 0x22, 1)[0] = 1;

    assert_int_equal(marks.scripts.count, 2);
    for (int32_t message = -1; message <= 5000; message++) {
        assert_int_equal(age_read_marks_has(&marks, 0x22, message),
                         message == 0 || message == 2 || message == 4999);
        assert_int_equal(age_read_marks_has(&marks, 0x23, message), message == 0);
        assert_false(age_read_marks_has(&marks, 0x24, message));
    }
    age_read_marks_free(&marks);
}

TEST(a_record_beyond_the_limit_is_refused)
{
    AgeReadMarks marks = {0};
    assert_null(age_read_marks_ensure(&marks, 1, UINT32_MAX));
    assert_int_equal(marks.scripts.count, 0);
    age_read_marks_free(&marks);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_keeps_its_marks_when_it_grows),
        cmocka_unit_test(a_record_beyond_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
