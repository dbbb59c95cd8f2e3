/* The structured statements of .age. Most tests give a statement and the instructions that it must come to.
 */
#include "lang/source/assembly.h"
#include "sources.h"

#define NAMES \
    ".global int x, y, z, a[10], grid[4][3]\n.global float f, reals[4]\n.global string s, names[4]\n"

#define assert_compiles_to(statements, instructions) assert_same_script(NAMES statements, NAMES instructions)

TEST(the_last_operator_writes_the_variable)
{
    assert_compiles_to("x = y", "mov x, y");
    assert_compiles_to("x = y * 2 + z", "mul l[0], y, 2\nadd x, l[0], z");
    assert_compiles_to("x-=1\nx <<= y + 1", "sub x, x, 1\nadd l[0], y, 1\nshl x, x, l[0]");
    assert_compiles_to("x = (y + 1)", "add l[0], y, 1\nmov x, l[0]");
    assert_compiles_to("x = y +\n  1", "add x, y, 1");
}

TEST(temporaries_are_numbered_as_the_retail_compiler_does)
{
    /* Integers 0, 2 and 4 and references 1 and 3 come first; integer 1 and reference 0 get later cells. */
    assert_compiles_to(
        "sleep a[x] == 1 && a[y] == 2\n"
        "sleep x == 1 && y == 2\n"
        "a[x + 1] = 0\n"
        "y = a[x + 1]",
        "lookup-array lp[0], a, x\neq l[0], lp[0], 1\nlookup-array lp[1], a, y\neq l[1], lp[1], 2\n"
        "and l[2], l[0], l[1]\nsleep l[2]\n"
        "eq l[0], x, 1\neq l[3], y, 2\nand l[1], l[0], l[3]\nsleep l[1]\n"
        "add l[3], x, 1\nlookup-array lp[2], a, l[3]\nmov lp[2], 0\n"
        "add l[0], x, 1\nlookup-array lp[0], a, l[0]\nmov y, lp[0]");
}

TEST(temporaries_keep_clear_of_other_locals)
{
    assert_compiles_to("sleep x + 1\nmov l[7], 0", "add l[8], x, 1\nsleep l[8]\nmov l[7], 0");
    assert_compiles_to(".locals 20, 1, 1, 1, 1, 1\nsleep x + 1", "add l[19], x, 1\nsleep l[19]");
    assert_compiles_to(".temporaries int none, l[1]\n.local int b, c\nc = (x + 1) * (b + 2)",
                       "add l[3], x, 1\nadd l[1], l[0], 2\nmul l[2], l[3], l[1]");
}

TEST(constants_are_worked_out_unless_folding_is_off)
{
    assert_compiles_to("x = -1\nsleep 2 * 3", "mov x, -1\nsleep 6");
    assert_compiles_to(".fold off\n.const N = 2 * 3\nx = -1\nsleep N * 3\ng[N + 1] = 0xffffffff\nf = -1.5",
                       "sub x, 0, 1\nmul l[0], 6, 3\nsleep l[0]\nmov g[7], -1\nmov-float f, -1.5");
}

TEST(arrays_have_one_or_two_dimensions)
{
    assert_compiles_to("grid[2][1] = a[3]", "mov g[20], g[6]");
    assert_compiles_to("grid[x][y] = 1", "lookup-array-2d lp[0], grid, x, 3, y\nmov lp[0], 1");
    assert_compiles_to("zero-int-range grid[x], 3",
                       "lookup-array-2d lp[0], grid, x, 3, 0\nzero-int-range lp[0], 3");
    assert_compiles_to(
        "sleep grid[x][y] == z + 1",
        "add l[0], z, 1\nlookup-array-2d lp[0], grid, x, 3, y\neq l[1], lp[0], l[0]\nsleep l[1]");
    assert_compiles_to(
        "a[x] = a[x + 1]",
        "add l[0], x, 1\nlookup-array lp[0], a, l[0]\nlookup-array lp[1], a, x\nmov lp[1], lp[0]");
    assert_compiles_to("x = g[0x40][y]", "lookup-array lp[0], g[0x40], y\nmov x, lp[0]");
    assert_compiles_to(
        ".local int-ref p\np = &a[x]\np[y] = 1",
        "lookup-array lp[1], a, x\ntake-address lp[0], lp[1]\nlookup-array lp[1], lp[0], y\nmov lp[1], 1");
    assert_compiles_to(".local int-ref p\np[2] = p[0]", "lookup-array lp[1], lp[0], 2\nmov lp[1], lp[0]");
}

TEST(types_choose_the_instruction)
{
    assert_compiles_to("f = f * 2\nf = x\nx = f / 2", "mul-float f, f, 2\nmov-float f, x\ndiv-float x, f, 2");
    assert_compiles_to("s = s + \"a\" + x", "concat ls[0], s, \"a\"\nconcat s, ls[0], x");
    assert_compiles_to("x = s != \"\"\ns = x", "string-not-equals x, s, \"\"\nint-to-string s, x");
    assert_compiles_to("names[x] = \"a\"", "lookup-array lsp[0], names, x\nset-string lsp[0], \"a\"");
    assert_compiles_to("if f goto b\nb:", "ne-float l[0], f, 0\njcc l[0], b, none\nb:");
}

TEST(branches_and_loops_have_the_retail_shapes)
{
    assert_compiles_to("if x {\nsleep 1\n} else if y {\nsleep 2\n} else {\nsleep 3\n}",
                       "jcc x, none, b\nsleep 1\njmp e\nb: jcc y, none, c\nsleep 2\njmp e\nc: sleep 3\ne:");
    assert_compiles_to("while x {\nif y break\ncontinue\n}",
                       "t: jcc x, none, e\njcc y, e, none\njmp t\njmp t\ne:");
    assert_compiles_to(
        "for x = 0, x < 3, x += 1 {\nbreak\n}",
        "mov x, 0\njmp t\nn: add x, x, 1\nt: lt l[0], x, 3\njcc l[0], none, e\njmp e\njmp n\ne:");
    assert_compiles_to("do {\ncontinue\n} while x\nloop {\n}", "t: jmp n\nn: jcc x, t, none\nm: jmp m");
    assert_compiles_to("switch x {\ncase 1, \"}\" {\nfallthrough\n}\ndefault { ; }\nsleep 1\n}\n}",
                       "begin-value-switch\nadd-value-switch-case 1, b\nadd-value-switch-case \"}\", b\n"
                       "value-switch-jump x, b\nb: sleep 1\njmp e\ne:");
}

TEST(braces_may_be_laid_out_in_any_usual_way)
{
    const char *usual = NAMES "if x {\n    y = 1\n} else {\n    sleep 2\n}\n";
    assert_same_script(usual, NAMES "if (x) { y = 1 } else { sleep 2 }");
    assert_same_script(usual, "\xef\xbb\xbf" NAMES
                              "if x\r\n{\r\n\ty = 1\r\n} ; no\r\n\r\nelse\r\n{\r\nsleep 2\r\n}");
}

TEST(a_subroutine_runs_only_when_it_is_called)
{
    assert_compiles_to("work()\n@TITLE()\nexit\nsubroutine work {\nreturn\n}",
                       "call w\ncall-script 1\nexit\nw: ret");
    assert_compiles_to("subroutine work {\n}\nwork()", "jmp e\nw: ret\ne: call w");
}

TEST(say_shows_a_page)
{
    assert_compiles_to(
        "say \"a\" ruby(\"b\", \"c\"),\n s",
        "show-text 0, \"a\"\ndisplay-furigana 0, \"b\", \"c\"\nend-text-line 0\nshow-text 0, s\n"
        "wait-for-input 0\nend-text-line 0");
    assert_compiles_to("say in 2: \"a\"",
                       "reset-adv-text-layout 2\nshow-text 2, \"a\"\nwait-for-input 2\nend-text-line 2");
}

TEST(macros_and_constants_take_expressions)
{
    assert_compiles_to(
        ".const hp = grid[x][2]\n.macro leave-if c\nif c break\n.end\nloop { leave-if hp < 1 }",
        "loop {\nif grid[x][2] < 1 break\n}");
}

TEST(keywords_are_still_free_as_names)
{
    assert_same_script(".macro if a\nsleep a\n.end\n.global int for, mod[2]\nloop: if for\njmp loop",
                       "a: sleep g[0]\njmp a");
    assert_same_script(".global int for, mod[2]\nfor = 1\nmod[1] += 2", "mov g[0], 1\nadd g[2], g[2], 2");
}

TEST(mistakes_name_their_place_and_remedy)
{
    static const char *const cases[][2] = {
        {"w = 1", "4:1: expected a variable, but 'w' is a label or is not declared yet"},
        {"x = w + 1 * y", "4:5: 'w' is not defined"},
        {"x = s", "4:5: a number cannot take a string"},
        {"x = f & 1", "'&' needs integers"},
        {"x = s < s", "'<' needs numbers"},
        {"x = a[f]", "an index must be an integer"},
        {"x = a[y][z]", "name[rows][columns]"},
        {"x = grid[y][3]", "index 3 is outside an array of 3"},
        {"mov x + 1, 2", "operand 1 of mov must be a variable"},
        {"x = &y", "only a reference can take an address"},
        {"if x = 1 {\n}", "4:6: write == to compare"},
        {"if s {\n}", "a string is neither true nor false"},
        {"if x\nsleep 1", "4:5: expected '{'"},
        {"if x {\nwhile y {\n}", "4:6: this '{' has no '}'"},
        {"}", "4:1: this '}' has no '{'"},
        {".macro m\n}\n.end\nif x {\nm\n}", "5:1: this '}' has no '{'"},
        {"else {\n}", "does not follow the '}' of an 'if'"},
        {"for x = 0; x < 1; x += 1 {\n}", "separated by commas"},
        {"break", "outside any loop or switch"},
        {"switch x {\ncase 1 { continue }\n}", "'continue' is outside any loop"},
        {"switch x {\ncase 1 {}\ncase 2, 1 {}\n}", "6:9: the switch has this case already"},
        {"switch x {\nsleep 1\n}", "5:1: a switch holds only blocks"},
        {"case 1 {}", "directly inside a switch"},
        {"do {\n}", "expected 'while'"},
        {"if x {\nsubroutine w {\n}", "a subroutine cannot stand inside a block"},
        {"x = 1 y = 2", "4:7: expected the end of the line"},
        {".global int open[]", "say where it starts"},
    };
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++)
        assert_contains(assembly_error(kept_text(NAMES "%s", cases[i][0])), cases[i][1]);
}

TEST(deep_nesting_and_huge_expressions_are_refused)
{
    assembled(kept_text("%s%s", repeated("loop {\n", AGE_MAX_NESTING), repeated("}\n", AGE_MAX_NESTING)));
    assert_contains(assembly_error(repeated("loop {\n", 100000)),
                    "t.age:65:6: blocks are nested more than 64 deep");
    assert_contains(assembly_error(kept_text(NAMES "x = %s", repeated("a[", 100000))), "more than 64 deep");
    assert_contains(assembly_error(kept_text(NAMES "x = x%s", repeated(" + x", 100000))),
                    "more than 1000 parts");
    assert_contains(assembly_error(NAMES ".macro m v\nm v + v\n.end\nm x"), "more than 1000 parts");
    assembled(kept_text(NAMES "if x {\n%s}", repeated("} else if y {\n", 1000)));
}

TEST(each_instruction_maps_to_the_line_of_its_statement)
{
    AgeError error;
    AgeSourceMap map = {0};
    AgeBuffer file = {0};
    AgeBytes source = age_bytes_of_text(NAMES "for x = 0, x < 3, x += 1 {\na[x] = 1\n}\nsubroutine w {\n}");
    assert_succeeds(
        age_assemble("t.age", source, &(AgeAssemblerOptions){cp932(), .source_map = &map}, &file, &error),
        error);
    const uint32_t lines[] = {4, 4, 4, 4, 4, 5, 5, 6, 7, 8};
    assert_int_equal(map.lines.count, AGE_COUNT_OF(lines));
    for (size_t i = 0; i < AGE_COUNT_OF(lines); i++)
        assert_int_equal(map.lines.items[i].line, lines[i]);
    assert_int_equal(age_symbols_find(&map.symbols, "w")->index, map.lines.items[9].offset);

    AgeOperand cell;
    assert_true(age_symbols_parse_cell(&map.symbols, "grid[2][1]", &cell));
    assert_int_equal(cell.value, 20);
    assert_false(age_symbols_parse_cell(&map.symbols, "grid[0][3]", &cell));
    age_source_map_free(&map);
    age_buffer_free(&file);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_operator_writes_the_variable),
        cmocka_unit_test(temporaries_are_numbered_as_the_retail_compiler_does),
        cmocka_unit_test(temporaries_keep_clear_of_other_locals),
        cmocka_unit_test(constants_are_worked_out_unless_folding_is_off),
        cmocka_unit_test(arrays_have_one_or_two_dimensions),
        cmocka_unit_test(types_choose_the_instruction),
        cmocka_unit_test(branches_and_loops_have_the_retail_shapes),
        cmocka_unit_test(braces_may_be_laid_out_in_any_usual_way),
        cmocka_unit_test(a_subroutine_runs_only_when_it_is_called),
        cmocka_unit_test(say_shows_a_page),
        cmocka_unit_test(macros_and_constants_take_expressions),
        cmocka_unit_test(keywords_are_still_free_as_names),
        cmocka_unit_test(mistakes_name_their_place_and_remedy),
        cmocka_unit_test(deep_nesting_and_huge_expressions_are_refused),
        cmocka_unit_test(each_instruction_maps_to_the_line_of_its_statement),
    };
    return cmocka_run_group_tests(tests, sources_begin, sources_end);
}
