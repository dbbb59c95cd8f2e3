/* Small inputs that ask for more memory than there is. */
#include "base/memory.h"
#include "formats/json.h"
#include "support/sandbox.h"
#include "support/test.h"

#define LONGEST_STRING \
    "set-string gs[0], \"0123456789abcdef\"\n.repeat 12\n concat gs[0], gs[0], gs[0]\n.end\n"

/* Runs `body` with l[0] counting up to `count`. */
static ProgramResult run_loop(const char *before, const char *body, int count)
{
    char *source =
        age_format("%s\nagain: %s\n add l[0], l[0], 1\n lt l[1], l[0], %d\n jcc l[1], again, none\n exit\n",
                   before, body, count);
    sandbox_write("loop.age", source);
    free(source);
    return run_agevm("run", "loop.age");
}

static void write_repeated(const char *path, const char *start, const char *part, size_t count)
{
    AgeBuffer text = {0};
    age_buffer_put_text(&text, start);
    for (size_t i = 0; i < count; i++)
        age_buffer_put_text(&text, part);
    sandbox_write_bytes(path, age_buffer_bytes(&text));
    age_buffer_free(&text);
}

#define NEXT_STRING(bank) "lookup-array lsp[0], " bank "[1], l[0]\n set-string lsp[0], gs[0]\n"

TEST(the_strings_of_a_bank_have_a_total)
{
    assert_one_error(run_loop(LONGEST_STRING, NEXT_STRING("gs"), 1024), 1, "the limit of 64 MB");
    assert_int_equal(run_loop(LONGEST_STRING, NEXT_STRING("ls"), 32).status, 0);
    assert_one_error(run_loop(LONGEST_STRING, NEXT_STRING("ls"), 33), 1, "the limit of 2 MB");
    assert_int_equal(run_loop(LONGEST_STRING, NEXT_STRING("ls") "set-string lsp[0], \"\"", 99).status, 0);
}

TEST(the_strings_of_the_profile_have_a_total)
{
    assert_one_error(run_loop(LONGEST_STRING, NEXT_STRING("gs") "store-shared-profile-string lsp[0]", 256), 0,
                     "the shared profile is full");
    assert_string_equal(run_loop(LONGEST_STRING, "store-shared-profile-string gs[0]", 300).err, "");
}

TEST(the_profile_has_room_for_a_retail_games_clear_data)
{
    const char *store_next = "lookup-array lp[0], g[0], l[0]\n store-shared-profile-int lp[0]";
    ProgramResult result = run_loop("", store_next, 200000);
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
    assert_one_error(run_loop("", store_next, 262145), 0, "the shared profile is full");
}

#define POLYGON(handle) "create-polygon " handle ", g[0], g[0], g[0], g[0], g[0], g[0], g[0], 4096, 0\n"

TEST(the_vertices_of_polygons_have_a_total)
{
    assert_one_error(run_loop("", POLYGON("l[0]"), 65), 0, "more than 262144 vertices");
    assert_one_error(run_loop(POLYGON("-1"), "clone-gfx-object -1, l[0]", 64), 0,
                     "more than 262144 vertices");
    assert_string_equal(run_loop(POLYGON("-1"), "clone-gfx-object -1, l[0]\n gfx-elem-erase l[0], 2", 99).err,
                        "");
}

TEST(what_could_not_be_read_again_is_not_written)
{
    sandbox_write("a.age", "fill-int-array g[0], 1, 2000001\n exit\n");
    assert_one_error(run_agevm("run", "a.age", "--save-state", "a.json"), 2, "holds at most 2000000");
    sandbox_write("b.age", "mov g[33554000], 1\n save-numbered-slot l[0], 0\n exit\n");
    assert_one_error(run_agevm("run", "b.age"), 0, "more than the limit of 128 MB");
}

TEST(json_is_counted_before_it_is_parsed)
{
    write_repeated("source/game.json", "{\"music\": [", "{},", AGE_MAX_JSON_VALUES / 2);
    assert_one_error(run_agevm("pack", "source", "-o", "game"), 2, "limit of 2097152 JSON values");
    write_repeated("source/game.json", "{\"title\": \"\\\"", ",", AGE_MAX_JSON_VALUES);
    assert_one_error(run_agevm("pack", "source", "-o", "game"), 2, "premature end");
}

TEST(a_file_counts_each_time_that_it_is_included)
{
    write_repeated("large.inc", "", ";;;;;;;;;;;;;;;;", 1 << 16);
    write_repeated("a.age", "", ".include \"large.inc\"\n", 65);
    assert_one_error(run_agevm("asm", "a.age", "-o", "A.BIN"), 2,
                     "the included files come to more than 64 MB");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(the_strings_of_a_bank_have_a_total),
        sandbox_test(the_strings_of_the_profile_have_a_total),
        sandbox_test(the_profile_has_room_for_a_retail_games_clear_data),
        sandbox_test(the_vertices_of_polygons_have_a_total),
        sandbox_test(what_could_not_be_read_again_is_not_written),
        sandbox_test(json_is_counted_before_it_is_parsed),
        sandbox_test(a_file_counts_each_time_that_it_is_included),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
