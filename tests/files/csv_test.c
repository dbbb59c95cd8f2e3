/* CSV as spreadsheets save it, and as we write it. */
#include "formats/csv_file.h"
#include "support/sandbox.h"
#include "support/test.h"

static bool is_id(const char *cell)
{
    return strcmp(cell, "id") == 0;
}

static const AgeCsvHeader header = {is_id, "id"};

TEST(every_way_of_saving_gives_the_same_cells)
{
    static const char *const files[] = {
        "id,name\n1,\"a,\"\"b\"\";\nc\"",
        "\xef\xbb\xbfid;name\r\n\r\n;\r\n1;\"a,\"\"b\"\";\r\nc\"\r\n",
        "Items, cheaper; by me\r\rid\tname\t\r1\t\"a,\"\"b\"\";\rc\"\t\r",
        "sep=;\n\"id\"; \"name\"\n\"1\"; \"a,\"\"b\"\";\nc\"\n",
    };
    for (size_t i = 0; i < AGE_COUNT_OF(files); i++) {
        AgeCsv csv = {0};
        AgeError error;
        assert_succeeds(age_csv_read("a.csv", age_bytes_of_text(files[i]), header, &csv, &error), error);
        assert_int_equal(csv.count, 2);
        assert_string_equal(age_csv_cell(&csv.items[0], 1), "name");
        assert_string_equal(age_csv_cell(&csv.items[1], 1), "a,\"b\";\nc");
        assert_string_equal(age_csv_cell(&csv.items[1], 9), "");
        age_csv_free(&csv);
    }
}

TEST(the_header_shows_whether_a_space_belongs_to_the_separator)
{
    static const char *const files[] = {"id, name, note\n1,  a,b\n", "id,name,note\n1, a,b\n"};
    for (size_t i = 0; i < AGE_COUNT_OF(files); i++) {
        AgeCsv csv = {0};
        AgeError error;
        assert_succeeds(age_csv_read("a.csv", age_bytes_of_text(files[i]), header, &csv, &error), error);
        assert_string_equal(age_csv_cell(&csv.items[1], 1), " a");
        assert_string_equal(age_csv_cell(&csv.items[1], 2), "b");
        age_csv_free(&csv);
    }
}

TEST(a_fault_is_named_with_its_row)
{
    AgeCsv csv = {0};
    AgeError error;
    assert_false(age_csv_read("a.csv", BYTES("id,name\n\n1,\"open\n"), header, &csv, &error));
    assert_string_equal(error.message, "a.csv: row 3: a cell's closing quote is missing");
    assert_false(age_csv_read("a.csv", BYTES("id|name\n1|a\n"), header, &csv, &error));
    assert_contains(error.message, "no header row with the column id");
    assert_string_equal(age_csv_column_name(27).text, "AB");
}

TEST(text_never_becomes_a_formula_and_comes_back_whole)
{
    static const char *const texts[] = {"id", "=1+1", "-a", "@b", "1/2", "'=c", "'tis", " +d", "e\"", ""};
    AgeCsvWriter writer = {0};
    for (size_t i = 0; i < AGE_COUNT_OF(texts); i++)
        age_csv_put_text(&writer, texts[i]);
    age_csv_put_number(&writer, -5);
    age_csv_end_row(&writer);
    assert_contains(age_buffer_text(&writer.file),
                    "id,'=1+1,'-a,'@b,'1/2,''=c,'tis,\"' +d\",\"e\"\"\",,-5\r\n");

    AgeCsv csv = {0};
    AgeError error;
    assert_succeeds(age_csv_read("a.csv", age_buffer_bytes(&writer.file), header, &csv, &error), error);
    for (size_t i = 0; i < AGE_COUNT_OF(texts); i++)
        assert_string_equal(age_csv_cell(&csv.items[0], i), texts[i]);
    age_csv_free(&csv);
    age_buffer_free(&writer.file);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_cells),
        cmocka_unit_test(the_header_shows_whether_a_space_belongs_to_the_separator),
        cmocka_unit_test(a_fault_is_named_with_its_row),
        cmocka_unit_test(text_never_becomes_a_formula_and_comes_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
