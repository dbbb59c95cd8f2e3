/* The .age language. Most tests say one thing in two ways, and compare the scripts. */
#include "lang/source/assembly.h"
#include "sources.h"

static uint32_t value_of(const char *expression)
{
    return loaded(assembled(kept_text("sleep %s", expression)))->words[2];
}

TEST(an_instruction_is_its_opcode_and_typed_operands)
{
    const AgeScript *script =
        loaded(assembled("add g[0x10], l[3], -1\nmov gf[1], 1.5\nmov lsp[2], operand(0x8003, 5)"));
    const uint32_t words[] = {0x50, 3, 0x10,       9,    3,   0, 0xffffffff, 0x55, 4,
                              1,    1, 0x3fc00000, 0x55, 0xe, 2, 0x8003,     5};
    assert_int_equal(script->word_count, AGE_COUNT_OF(words));
    assert_memory_equal(script->words, words, sizeof words);
    assert_string_equal(script->signature, "SYS4422 ");
    assert_memory_equal(script->local_counts, ((uint32_t[]){5, 1, 1, 1, 1, 4}), sizeof script->local_counts);
}

TEST(expressions_follow_c)
{
    assert_int_equal(value_of("1 + 2 * 3 << 1"), 14);
    assert_int_equal(value_of("(1 + 2) * 3 - 4 - 1"), 4);
    assert_int_equal(value_of("-7 / 2"), (uint32_t)-3);
    assert_int_equal(value_of("-7 % 2"), (uint32_t)-1);
    assert_int_equal(value_of("-8 >> 1"), (uint32_t)-4);
    assert_int_equal(value_of("1 | 6 ^ 3 & ~1"), 5);
    assert_int_equal(value_of("1 < 2 == 2 >= 2 && !0 || 0"), 1);
    assert_int_equal(value_of("0xffffffff + 2"), 1);
    assert_int_equal(value_of("0x80000000 / -1"), 0x80000000);
    assert_int_equal(value_of("1 / 2.0"), value_of("5e-1"));
    assert_int_equal(value_of("float(3)"), value_of("3.0"));
    assert_int_equal(value_of("length(\"あ\" + \"b\") + length([7, 8]) + index(g[10])"), 15);
}

TEST(labels_are_word_offsets_in_code_arrays_and_tables)
{
    assert_same_script(
        "back: jcc l[0], ahead, none\njmp back\nahead: copy-inline-int-array l[0], [back, ahead + 1]",
        "jcc l[0], 10, -1\njmp 0\ncopy-inline-int-array l[0], [0, 11]");
    const AgeScript *script =
        loaded(assembled(".table local-calls b, a\na: call a\nb: call a\ncall-script 1"));
    assert_int_equal(age_script_table_entry(script, AGE_TABLE_LOCAL_CALLS, 0), 3);
    assert_int_equal(age_script_table_entry(script, AGE_TABLE_LOCAL_CALLS, 1), 0);
    assert_int_equal(age_script_table_entry(script, AGE_TABLE_SCRIPT_CALLS, 0), 6);
}

TEST(variables_take_cells_in_order)
{
    assert_same_script(".global int a, b[10], c, d at 0x100, 次\n.local string s[3]\n.const SECOND = b[1]\n"
                       "add SECOND, c, 次\nset-string s[2], \"\"",
                       "add g[2], g[11], g[0x101]\nset-string ls[2], \"\"");
    assert_int_equal(loaded(assembled(".local float unused[9]"))->local_counts[AGE_BANK_FLOAT], 10);
    assert_int_equal(loaded(assembled(".locals 7, 1, 1, 1, 1, 1\nmov l[20], 0"))->local_counts[AGE_BANK_INT],
                     7);
}

TEST(resources_go_by_name)
{
    assert_same_script("call-script @title\nsleep @BG.AGF + 1\nsleep @\"odd name.AGF\"",
                       "call-script 1\nsleep 3\nsleep 3");
}

TEST(instructions_go_by_name_or_mnemonic)
{
    assert_same_script("u0041A7B0 1\ni071 1", "reset-adv-text-layout 1\nreset-adv-text-layout 1");
}

TEST(strings_have_escapes)
{
    const AgeScript *script = loaded(assembled("comment \"あ\\\"\\\\\\n\\t;\\ue000\\x81\""));
    assert_string_equal(age_script_text(script, script->words[2]), "\x82\xa0\"\\\n\t;\xf0\x40\x81");
}

TEST(each_use_of_a_macro_has_its_own_labels)
{
    assert_same_script(".macro spin cell, step = 1\nloop: add cell, cell, step * 2\njmp loop\njmp out\n.end\n"
                       "spin g[1]\nspin g[2], 1 + 2\nout: exit",
                       "add g[1], g[1], 2\njmp 0\njmp 26\nadd g[2], g[2], 6\njmp 13\njmp 26\nexit");
}

TEST(conditions_and_repeats_nest)
{
    assert_same_script(".repeat 3, i\n.if i == 1\n.repeat 2\nret\n.end\n.else\nsleep i\n.end\n.end\n"
                       ".if 0\nnot even ( source\n.end",
                       "sleep 0\nret\nret\nsleep 2");
    assert_same_script(".macro down n\n.if n\nsleep n\ndown n - 1\n.end\n.end\ndown 2", "sleep 2\nsleep 1");
}

TEST(a_file_is_included_once_from_beside_its_includer)
{
    sandbox_write("lib/a.inc", ".include \"b.inc\"\nsleep B\n");
    sandbox_write("lib/b.inc", ".include \"a.inc\"\n.const B = 5");
    assert_same_script(".include \"lib/a.inc\"\n.include \"lib/../lib/a.inc\"", "sleep 5");
}

TEST(line_ends_marks_and_spacing_change_nothing)
{
    const char *clean = ".const N = 2\n.macro m a\nshow-text 0, a\n.end\nm \"あ\"\n.include \"i.inc\"\n"
                        "copy-inline-int-array l[0], [1,\nN]\nadd l[0],\nN, 1 ; comment\n";
    sandbox_write("i.inc", ".if N\nexit\n.else\nret\n.end\n");
    AgeBytes expected = assembled(clean);
    sandbox_write("t.age", clean);
    edit_file("t.age", ".end\n", "\t.end  \n\n \n");
    save_as_on_windows("t.age");
    save_as_on_windows("i.inc");
    assert_same_bytes(assembled(sandbox_text("t.age")), expected);
}

/* An instruction's second use takes a short cut if it is written plainly. A comment sends it the long way. */
TEST(plain_lines_mean_what_other_lines_do)
{
    static const char *const lines[] = {
        "mov l[0x1F], 999999999",
        "mov lsp[7], 4294967295",
        "mov gf[0], 0x0000000ff",
        "\tmov lp[2], 1 + 2",
        "mov g[1], 1.5",
        "call-script 0x3",
        "jcc l[9], none, end",
        "ret",
        "comment \"a\"",
        "mov = l[3]",
        "mov[0] += 1",
    };
    for (size_t i = 0; i < AGE_COUNT_OF(lines); i++) {
        const char *start = ".global int mov at 5\nmov g[0], 0\n";
        const char *line = lines[i];
        AgeBytes expected = assembled(kept_text("%s%s ;\n%s ;\nend: exit", start, line, line));
        assert_same_bytes(assembled(kept_text("%s%s\n%s\nend: exit", start, line, line)), expected);
        assert_same_bytes(assembled(kept_text("%s%s\r\n%s\r\nend: exit", start, line, line)), expected);
    }
    assert_contains(assembly_error("sleep 1\nsleep 2\nsleep 3, 4\n"), "t.age:3:8: sleep takes 1 operand");
}

TEST(a_source_may_name_more_instructions_than_are_remembered)
{
    AgeBuffer source = {0};
    uint32_t length = 0;
    for (uint32_t i = 0; i < 2 * AGE_OPCODE_LIMIT; i++) {
        const AgeOpcode *opcode = age_opcode(i % AGE_OPCODE_LIMIT);
        if (!opcode)
            continue;
        age_buffer_put_text(&source, opcode->name);
        for (int operand = 0; operand < opcode->operand_count; operand++)
            age_buffer_put_text(&source, operand > 0 ? ", l[1]" : " l[1]");
        age_buffer_put_u8(&source, '\n');
        length += age_opcode_length(opcode);
    }
    const AgeScript *script = loaded(assembled(age_buffer_text(&source)));
    assert_int_equal(script->code_length, length);
    uint32_t number = 0;
    AGE_EACH_INSTRUCTION (instruction, script) {
        while (!age_opcode(number % AGE_OPCODE_LIMIT))
            number++;
        assert_int_equal(instruction.opcode->number, number++ % AGE_OPCODE_LIMIT);
    }
    age_buffer_free(&source);
}

TEST(an_error_names_its_line_and_column)
{
    static const char *const cases[][2] = {
        {"exit\n  frob 1", "t.age:2:3: 'frob' is no instruction or macro"},
        {"jmp nowhere", "t.age:1:5: 'nowhere' is not defined"},
        {"mov g[0] 1", "t.age:1:10: mov takes 2 operands"},
        {"exit 1", "exit takes no operands"},
        {"comment \"あé\"", "cp932 has no character 'é' (U+00E9)"},
        {"comment \"\x82\xa0\"", "not valid UTF-8"},
        {"comment \"open", "t.age:1:9: this string has no closing quote"},
        {"comment \"\\q\"", "unknown escape"},
        {"comment \"\\x00\"", "cannot hold a NUL"},
        {"sleep 1f", "hexadecimal starts with 0x"},
        {"sleep 0x100000000", "does not fit in 32 bits"},
        {"sleep 1 / 0", "division by zero"},
        {".if g[0] + 1", "expected a constant integer, not a value that the script computes"},
        {"sleep N\n.const N = 1", "'N' is used before it is declared"},
        {"a: exit\na: exit", "t.age:2:3: 'a' is already defined"},
        {".global int a[2]\nsleep a[2]", "index 2 is outside an array of 2"},
        {"call-script @GONE", "the game has no resource named GONE"},
        {".if 1\nexit", "t.age:1:5: this block has no .end"},
        {".end", "there is no block to end here"},
        {".macro m a\n.end\nm", "m needs an argument for 'a'"},
        {".macro m\nfrob\n.end\n\nm", "(in the macro used at t.age:5)"},
        {".include \"gone.inc\"", "there is no file gone.inc"},
        {".signature \"SYS6000\"", "starts with SYS3, SYS4 or SYS5"},
        {"comment \"a\"\n.signature \"SYS5501\"", "must come before the first string"},
        {".format 3", "update agevm"},
        {"jmp　end", "this line has a no-break or full-width space"},
        {"; comment\rexit\r", "a line ends in CR alone"},
        {"// comment", "comments start with ';'"},
    };
    for (size_t i = 0; i < AGE_COUNT_OF(cases); i++)
        assert_contains(assembly_error(cases[i][0]), cases[i][1]);
}

static const char *nested(const char *opening, const char *middle, const char *closing, size_t depth)
{
    return kept_text("%s%s%s", repeated(opening, depth), middle, repeated(closing, depth));
}

TEST(nesting_stops_at_its_limit)
{
    assert_same_script(nested(".if 1\n", "exit\n", ".end\n", AGE_MAX_NESTING), "exit");
    assert_contains(assembly_error(nested(".if 1\n", "exit\n", ".end\n", AGE_MAX_NESTING + 1)),
                    "more than 64 deep");
    assert_int_equal(value_of(nested("(", "7", ")", AGE_MAX_NESTING)), 7);
    assert_contains(assembly_error(kept_text("sleep %s", repeated("(-[", 100000))), "more than 64 deep");
    assert_contains(assembly_error(".macro m\nm\n.end\nm"), "more than 64 deep");

    for (int i = 1; i <= AGE_MAX_NESTING + 1; i++)
        sandbox_write(kept_text("%d.inc", i),
                      i <= AGE_MAX_NESTING ? kept_text(".include \"%d.inc\"", i + 1) : "exit");
    assert_same_script(".include \"2.inc\"", "exit");
    assert_contains(assembly_error(".include \"1.inc\""),
                    "65.inc:1:1: includes, macros and blocks are nested");
}

TEST(growth_stops_at_its_limit)
{
    const char *remark = repeated("-", 1000);
    assert_contains(assembly_error(kept_text(".repeat 0x7fffffff\n;%s\n.end", remark)), "more than 16 MB");
    assert_contains(
        assembly_error(kept_text(".macro m n\n;%s\n.if n\nm n - 1\nm n - 1\n.end\n.end\nm 30", remark)),
        "more than 16 MB");
    assert_contains(assembly_error(".macro m s\nm s + s\n.end\nm \"ab\""), "more than 16 MB");
    assert_contains(assembly_error(kept_text(".macro m %s", repeated("a, ", 33))), "up to 32 parameters");
    assert_contains(assembly_error("mov ls[0x10000], 0"), "the limit is 65536");
}

TEST(the_source_map_has_lines_and_names)
{
    AgeError error;
    AgeSourceMap map = {0};
    AgeBuffer file = {0};
    AgeBytes source = age_bytes_of_text(".global int items[4] at 8\n.macro m\nret\n.end\nexit\nagain: m\n");
    assert_succeeds(
        age_assemble("t.age", source, &(AgeAssemblerOptions){cp932(), .source_map = &map}, &file, &error),
        error);
    assert_int_equal(age_source_map_line(&map, 0)->line, 5);
    assert_int_equal(age_source_map_line(&map, 1)->line, 6);
    assert_int_equal(age_symbols_find(&map.symbols, "again")->index, 1);

    AgeOperand cell;
    assert_true(age_symbols_parse_cell(&map.symbols, "items[3]", &cell));
    assert_int_equal(cell.value, 11);
    assert_false(age_symbols_parse_cell(&map.symbols, "items[4]", &cell));
    age_source_map_free(&map);
    age_buffer_free(&file);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instruction_is_its_opcode_and_typed_operands),
        cmocka_unit_test(expressions_follow_c),
        cmocka_unit_test(labels_are_word_offsets_in_code_arrays_and_tables),
        cmocka_unit_test(variables_take_cells_in_order),
        cmocka_unit_test(resources_go_by_name),
        cmocka_unit_test(instructions_go_by_name_or_mnemonic),
        cmocka_unit_test(strings_have_escapes),
        cmocka_unit_test(each_use_of_a_macro_has_its_own_labels),
        cmocka_unit_test(conditions_and_repeats_nest),
        sandbox_test(a_file_is_included_once_from_beside_its_includer),
        sandbox_test(line_ends_marks_and_spacing_change_nothing),
        sandbox_test(plain_lines_mean_what_other_lines_do),
        sandbox_test(a_source_may_name_more_instructions_than_are_remembered),
        sandbox_test(an_error_names_its_line_and_column),
        sandbox_test(nesting_stops_at_its_limit),
        cmocka_unit_test(growth_stops_at_its_limit),
        cmocka_unit_test(the_source_map_has_lines_and_names),
    };
    return cmocka_run_group_tests(tests, sources_begin, sources_end);
}
