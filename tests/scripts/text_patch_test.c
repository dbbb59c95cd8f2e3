/* What text import does to the files around it: mods, its own earlier output, and an installed patch. */
#include "base/file.h"
#include "sources.h"

#define SPELL "show-text 0, \"炎\"\nmov g[1], %d\nexit"

static void export_game(const char *format)
{
    sandbox_write("source/SYSTEM4.age", "show-text 0, \"朝\"\nexit\n");
    sandbox_write("source/SPELL.age", kept_text(SPELL, 10));
    agevm_output("pack", "source", "-o", "game");
    agevm_output("text", "export", "game", "-o", "tl", "--format", format);
}

static const char *import_into(const char *patch)
{
    return agevm_output("text", "import", "game", "tl", "-o", patch);
}

static void install(const char *patch)
{
    assert_int_equal(sandbox_run((const char *const[]){"cp", "-r", patch, "game/patch", NULL}, NULL).status,
                     0);
}

static const char *source_of(const char *path)
{
    return disassembled(sandbox_read(path));
}

TEST(a_script_with_nothing_translated_stays_out_of_the_patch)
{
    export_game("po");
    translate_entry("tl/SYSTEM4.po", "朝", "Morning");
    translate_entry("tl/SPELL.po", "炎", "炎");
    assert_contains(import_into("out"), "scripts: 1,");
    assert_true(age_is_file("out/SYSTEM4.BIN"));
    assert_false(age_is_file("out/SPELL.BIN"));
}

TEST(a_mod_in_the_patch_folder_is_kept_or_named)
{
    export_game("po");
    AgeBytes mod = assembled(kept_text(SPELL, 99));
    sandbox_write_bytes("out/SPELL.BIN", mod);
    import_into("out");
    assert_same_bytes(sandbox_read("out/SPELL.BIN"), mod);

    translate_entry("tl/SYSTEM4.po", "朝", "Morning");
    translate_entry("tl/SPELL.po", "炎", "Flame");
    assert_one_error(run_agevm("text", "import", "game", "tl", "-o", "out"), 2, "SPELL.BIN");
    assert_same_bytes(sandbox_read("out/SPELL.BIN"), mod);
    assert_false(age_is_file("out/SYSTEM4.BIN"));
    agevm_output("text", "import", "game", "tl", "-o", "out", "--force");
    assert_contains(source_of("out/SPELL.BIN"), "Flame");
}

TEST(a_script_leaves_the_patch_with_its_translation)
{
    export_game("po");
    translate_entry("tl/SYSTEM4.po", "朝", "Morning");
    translate_entry("tl/SPELL.po", "炎", "Flame");
    import_into("out");
    sandbox_write("out/SKY.AGF", "painted");
    assert_int_equal(remove("tl/SPELL.po"), 0);
    import_into("out");
    assert_false(age_is_file("out/SPELL.BIN"));
    edit_file("tl/SYSTEM4.po", "Morning", "");
    import_into("out");
    assert_false(age_is_file("out/SYSTEM4.BIN"));
    assert_file_holds("out/SKY.AGF", "painted");
}

TEST(a_correction_is_imported_under_the_installed_patch)
{
    export_game("po");
    translate_entry("tl/SYSTEM4.po", "朝", "Mornign");
    import_into("out");
    install("out");
    sandbox_write_bytes("game/patch/SPELL.BIN", assembled(kept_text(SPELL, 99)));
    edit_file("tl/SYSTEM4.po", "Mornign", "Morning");
    translate_entry("tl/SPELL.po", "炎", "Flame");
    assert_null(strstr(import_into("out"), "stale"));
    assert_contains(source_of("out/SYSTEM4.BIN"), "Morning");
    assert_contains(source_of("out/SPELL.BIN"), "\"Flame\"\n        mov g[1], 99");
}

TEST(an_import_can_go_straight_into_the_games_patch_folder)
{
    export_game("po");
    translate_entry("tl/SYSTEM4.po", "朝", "Matinee");
    import_into("game/patch");
    edit_file("tl/SYSTEM4.po", "Matinee", "Matinée");
    import_into("game/patch");
    assert_contains(agevm_output("run", "SYSTEM4", "--game", "game"), "Matinée");

    sandbox_write_bytes("game/patch/SPELL.BIN", assembled(kept_text(SPELL, 99)));
    translate_entry("tl/SPELL.po", "炎", "Flamme");
    assert_one_error(run_agevm("text", "import", "game", "tl", "-o", "game/patch", "--force"), 2,
                     "would replace this script");
    assert_one_error(run_agevm("text", "import", "game/SYS4INI.BIN", "tl", "-o", "game"), 2,
                     "a folder of its own");
}

TEST(a_patch_that_the_translator_has_named_is_imported_again_and_keeps_its_name)
{
    export_game("po");
    translate_entry("tl/SYSTEM4.po", "朝", "Mornign");
    import_into("game/patch");
    edit_file("game/patch/agevm-patch.json", "\"format\"", "\"name\": \"English\", \"format\"");
    edit_file("tl/SYSTEM4.po", "Mornign", "Morning");
    assert_null(strstr(import_into("game/patch"), "stale"));
    assert_contains(source_of("game/patch/SYSTEM4.BIN"), "Morning");
    assert_contains(sandbox_text("game/patch/agevm-patch.json"), "English");

    sandbox_write("out/agevm-patch.json", "{\"name\": \"Plain\", \"proportional_text\": false}");
    assert_one_error(run_agevm("text", "import", "game", "tl", "-o", "out"), 2, "--force");
    agevm_output("text", "import", "game", "tl", "-o", "out", "--force");
    assert_contains(sandbox_text("out/agevm-patch.json"), "\"name\": \"Plain\"");
    assert_contains(sandbox_text("out/agevm-patch.json"), "\"proportional_text\": true");
}

TEST(a_json_translation_that_is_installed_is_not_mistaken_for_the_original)
{
    export_game("json");
    edit_file("tl/SYSTEM4.json", "朝", "Morning");
    import_into("out");
    install("out");
    import_into("again");
    assert_same_files("again/SYSTEM4.BIN", "out/SYSTEM4.BIN");
}

TEST(an_installed_translation_can_be_translated_further)
{
    export_game("po");
    translate_entry("tl/SYSTEM4.po", "朝", "Morning");
    import_into("english");
    install("english");
    agevm_output("text", "export", "game", "-o", "relay");
    translate_entry("relay/SYSTEM4.po", "Morning", "Matin");
    agevm_output("text", "import", "game", "relay", "-o", "french");
    assert_contains(source_of("french/SYSTEM4.BIN"), "Matin");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        sandbox_test(a_script_with_nothing_translated_stays_out_of_the_patch),
        sandbox_test(a_mod_in_the_patch_folder_is_kept_or_named),
        sandbox_test(a_script_leaves_the_patch_with_its_translation),
        sandbox_test(a_correction_is_imported_under_the_installed_patch),
        sandbox_test(an_import_can_go_straight_into_the_games_patch_folder),
        sandbox_test(a_patch_that_the_translator_has_named_is_imported_again_and_keeps_its_name),
        sandbox_test(a_json_translation_that_is_installed_is_not_mistaken_for_the_original),
        sandbox_test(an_installed_translation_can_be_translated_further),
    };
    return cmocka_run_group_tests(tests, sources_begin, sources_end);
}
