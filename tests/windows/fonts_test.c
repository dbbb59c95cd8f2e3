/* Text is drawn in the ＭＳ fonts where they are installed. They are not free, so IPA Mincho stands in: under
 * their names, and like them as the second face of a collection. */
#include "windows/desktop.h"

#include "base/memory.h"
#include "support/sandbox.h"
#include "support/test.h"

#define GOTHIC "Z:/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf"
#define MINCHO "Z:/usr/share/fonts/opentype/ipafont-mincho/ipam.ttf"
#define INSTALLED_FONTS L"Software\\Microsoft\\Windows NT\\CurrentVersion\\Fonts"
#define STAND_IN L"agevm's stand-in (TrueType)"

enum {
    ENGLISH = 0x409,
    JAPANESE = 0x411,
    FAMILY = 1,
    STYLE = 2,
    FULL_NAME = 4,
    TABLE_COUNT_AT = 4, /* in a font's header */
    TABLES_AT = 12,
};

typedef struct Name {
    uint16_t language, kind;
    const wchar_t *text;
} Name;

/* An entry of a font's directory. As all in a font, its numbers are big-endian. */
typedef struct Table {
    char tag[4];
    uint32_t checksum, offset, size;
} Table;

static void put_u16s(AgeBuffer *file, const uint16_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        age_buffer_put_u16(file, __builtin_bswap16(numbers[i]));
}

static void put_name_table(AgeBuffer *file, const wchar_t *english, const wchar_t *japanese)
{
    const Name names[] = {
        {ENGLISH, FAMILY, english},
        {ENGLISH, STYLE, L"Regular"},
        {ENGLISH, FULL_NAME, english},
        {JAPANESE, FAMILY, japanese},
    };
    const uint16_t count = AGE_COUNT_OF(names), windows_platform = 3, utf16 = 1;
    put_u16s(file, (uint16_t[]){0, count, 6 + 12 * count}, 3);
    uint16_t offset = 0;
    for (const Name *name = names; name < names + count; name++) {
        uint16_t size = (uint16_t)(2 * wcslen(name->text));
        put_u16s(file, (uint16_t[]){windows_platform, utf16, name->language, name->kind, size, offset}, 6);
        offset += size;
    }
    for (const Name *name = names; name < names + count; name++)
        put_u16s(file, name->text, wcslen(name->text));
}

/* Appends a font under new names, and returns where it starts, big-endian. */
static uint32_t put_face(AgeBuffer *collection, const char *path, const wchar_t *english,
                         const wchar_t *japanese)
{
    AgeBytes font = sandbox_read(path);
    age_buffer_put_zeros(collection, -collection->size % 4);
    uint32_t start = (uint32_t)collection->size, names_at = start + (uint32_t)font.size;
    age_buffer_put(collection, font.data, font.size);
    put_name_table(collection, english, japanese);
    Table *tables = (Table *)(collection->data + start + TABLES_AT);
    for (Table *table = tables; table < tables + font.data[TABLE_COUNT_AT + 1]; table++) {
        bool is_names = memcmp(table->tag, "name", sizeof table->tag) == 0;
        table->offset = __builtin_bswap32(is_names ? names_at : start + __builtin_bswap32(table->offset));
        if (is_names)
            table->size = __builtin_bswap32((uint32_t)collection->size - names_at);
    }
    return __builtin_bswap32(start);
}

static void install(const wchar_t *english, const wchar_t *japanese)
{
    AgeBuffer collection = {0};
    const AgeBytes header = BYTES("ttcf\0\1\0\0\0\0\0\2");
    uint32_t starts[2] = {0};
    age_buffer_put(&collection, header.data, header.size);
    age_buffer_put(&collection, starts, sizeof starts);
    starts[0] = put_face(&collection, GOTHIC, L"Another", L"ほかの");
    starts[1] = put_face(&collection, MINCHO, english, japanese);
    memcpy(collection.data + header.size, starts, sizeof starts);
    sandbox_write_bytes("stand-in.ttc", age_buffer_bytes(&collection));
    age_buffer_free(&collection);

    wchar_t *path = desktop_path("stand-in.ttc");
    DWORD size = (DWORD)((wcslen(path) + 1) * sizeof *path);
    assert_int_equal(RegSetKeyValueW(HKEY_LOCAL_MACHINE, INSTALLED_FONTS, STAND_IN, REG_SZ, path, size), 0);
    free(path);
}

static int uninstall(void **state)
{
    RegDeleteKeyValueW(HKEY_LOCAL_MACHINE, INSTALLED_FONTS, STAND_IN);
    return sandbox_leave(state);
}

static void pack_game_in(const char *family)
{
    char *manifest =
        age_format("{\"title\": \"T\", \"settings\": {\"DRAWMODE\": 1, \"FONT\": \"%s\"}}", family);
    sandbox_write("source/game.json", manifest);
    sandbox_write("source/SYSTEM4.age",
                  "create-texture 5, 300, 30, 0\ndraw-string 5, 0, 0, \"灯台と星 ABC\"\n"
                  "draw-texture 1, 5, 0, 0, 300, 30, 0, 0\npresent-frame\nwait-for-click\n");
    agevm_output("pack", "source", "-o", "game");
    sandbox_write("input.txt", "wait-text\nscreenshot page.png\nquit\n");
    free(manifest);
}

/* With `font` NULL, agevm finds one. */
static AgeBytes page_in(const char *font)
{
    assert_int_equal(
        run_agevm("game", "--headless", "--input=input.txt", font ? "--font" : NULL, font).status, 0);
    return sandbox_read("page.png");
}

static void assert_stand_in_draws(const char *family, const wchar_t *english, const wchar_t *japanese)
{
    pack_game_in(family);
    AgeBytes expected = page_in(MINCHO);
    assert_false(age_bytes_equal(page_in(NULL), expected));
    install(english, japanese);
    assert_true(age_bytes_equal(page_in(NULL), expected));
}

TEST(a_font_is_found_by_the_japanese_name_that_the_game_gives)
{
    assert_stand_in_draws("ＭＳ Ｐゴシック", L"MS PGothic", L"ＭＳ Ｐゴシック");
}

TEST(ms_gothic_is_the_first_substitute_for_a_font_that_is_missing)
{
    assert_stand_in_draws("メイリオ", L"MS Gothic", L"ＭＳ ゴシック");
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_font_is_found_by_the_japanese_name_that_the_game_gives,
                                        sandbox_enter, uninstall),
        cmocka_unit_test_setup_teardown(ms_gothic_is_the_first_substitute_for_a_font_that_is_missing,
                                        sandbox_enter, uninstall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
