#include "formats/catalog.h"

#include "fixtures.h"

typedef struct Layout {
    const char *signature;
    size_t directory_offset;
    bool packed;
} Layout;

static const Layout layouts[] = {
    {"S4IC422 ", 0x12c, true},  {"S3IC330 ", 0x12c, true},  {"S3IN330 ", 0x12c, false},
    {"S4IN422 ", 0x12c, false}, {"S3AC330 ", 0x10c, true},  {"S4AC422 ", 0x10c, true},
    {"S3AI330 ", 0x10c, false}, {"S4AI450 ", 0x10c, false}, {"S5IC502 ", 0x21c, true},
    {"S5AC502 ", 0x214, true},  {"S5IN502 ", 0x200, false},
};

static AgeCodePage *cp932;

static AgeBuffer sample_catalog(Layout layout, AgeBytes trailer)
{
    bool wide = layout.signature[1] == '5';
    size_t unit = wide ? 2 : 1;
    AgeBuffer file = {0};
    put_field(&file, layout.signature, 8 * unit, wide);
    put_field(&file, "Title", layout.directory_offset - file.size, wide);
    if (layout.signature[2] == 'A')
        age_store_u32(file.data + file.size - 4, 7);
    else if (!wide)
        memcpy(file.data + 0xf0,
               (uint32_t[]){402459, 1, 789, 1, 1, 1, 640, 480, 16, 1419442, 2, 18180, 2, 2, 2}, 60);

    AgeBuffer directory = {0};
    if (!wide || layout.packed)
        put_words(&directory, 1);
    put_field(&directory, "DATA1.ALF", 0x100 * unit, wide);
    put_words(&directory, 2);
    put_field(&directory, "@", 0x40 * unit, wide);
    put_words(&directory, 0, 0, 0, 0);
    put_field(&directory, "A.BIN", 0x40 * unit, wide);
    put_words(&directory, 0, 99, 0x90000000, 766);
    age_buffer_put(&directory, trailer.data, trailer.size);
    if (layout.packed)
        put_literal_section(&file, age_buffer_bytes(&directory));
    else
        age_buffer_put(&file, directory.data, directory.size);
    age_buffer_free(&directory);
    return file;
}

/* Frees the file. */
static AgeCatalog read_catalog(AgeBuffer file)
{
    AgeCatalog catalog;
    AgeError error;
    assert_succeeds(age_catalog_read(age_buffer_bytes(&file), cp932, &catalog, &error), error);
    age_buffer_free(&file);
    return catalog;
}

/* Frees the catalog. */
static AgeCatalog written_and_read(AgeCatalog *catalog)
{
    AgeBuffer file = {0};
    AgeError error;
    assert_succeeds(age_catalog_write(catalog, cp932, &file, &error), error);
    age_catalog_free(catalog);
    return read_catalog(file);
}

static void assert_sample_directory(const AgeCatalog *catalog, Layout layout)
{
    assert_string_equal(age_catalog_signature(catalog->kind).text, layout.signature);
    assert_string_equal(catalog->title, "Title");
    assert_int_equal(catalog->selector, layout.signature[2] == 'A' ? 7 : 0);
    assert_string_equal(catalog->archives.items[0], "DATA1.ALF");
    assert_int_equal(catalog->records.count, 2);
    assert_true(age_record_is_placeholder(&catalog->records.items[0]));
    const AgeRecord *record = &catalog->records.items[1];
    assert_string_equal(record->name, "A.BIN");
    assert_true(record->archive == 0 && record->offset == 0x90000000 && record->size == 766);
}

TEST(every_kind_of_catalog_is_read_and_written)
{
    for (size_t i = 0; i < AGE_COUNT_OF(layouts); i++) {
        AgeCatalog catalog = read_catalog(sample_catalog(layouts[i], (AgeBytes){0}));
        assert_sample_directory(&catalog, layouts[i]);
        catalog = written_and_read(&catalog);
        assert_sample_directory(&catalog, layouts[i]);
        age_catalog_free(&catalog);
    }
}

static AgeBuffer sample_trailer(void)
{
    static const char settings[] = "screenx\0"
                                   "800\0"
                                   "SCREENY\0"
                                   "600\0"
                                   "JUSTIFYCHAR\0\x81\x41\0"
                                   "JUSTIFYCHAR\0\x81\x42";
    AgeBuffer trailer = {0};
    put_words(&trailer, 0x90, 0, 34);
    for (uint32_t track = 2; track <= 35; track++)
        put_words(&trailer, track <= 29 ? track - 1 : track == 35 ? 29 : 1);
    put_words(&trailer, sizeof settings, 4);
    age_buffer_put(&trailer, settings, sizeof settings);
    put_words(&trailer, 15, 37);
    age_buffer_put(&trailer, "AGE Extend", 11);
    return trailer;
}

TEST(the_header_and_trailer_give_the_banks_music_settings_and_font)
{
    AgeBuffer trailer = sample_trailer();
    AgeCatalog catalog = read_catalog(sample_catalog(layouts[0], age_buffer_bytes(&trailer)));
    const AgeGameInfo *info = &catalog.info;
    assert_true(info->bank_sizes[AGE_BANK_INT] == 1419442 && info->saved_sizes[AGE_BANK_INT] == 402459);
    assert_true(info->bank_sizes[AGE_BANK_STRING] == 18180 && info->saved_sizes[AGE_BANK_STRING] == 789);
    assert_true(info->width == 800 && info->height == 600);
    assert_int_equal(info->music.count, 34);
    assert_true(info->music.items[29 - 2] == 28 && info->music.items[30 - 2] == 1 &&
                info->music.items[35 - 2] == 29);
    assert_int_equal(info->settings.count, 4);
    assert_string_equal(age_game_info_text(info, "justifychar", ""), "\x81\x42");
    assert_int_equal(info->font_id, 37);
    assert_string_equal(catalog.font_face, "AGE Extend");

    AgeBuffer file = {0};
    AgeError error;
    catalog.kind.is_plain = true;
    assert_succeeds(age_catalog_write(&catalog, cp932, &file, &error), error);
    assert_memory_equal(file.data + file.size - trailer.size, trailer.data, trailer.size);
    age_buffer_free(&file);
    age_catalog_free(&catalog);
    age_buffer_free(&trailer);
}

TEST(the_trailer_may_end_anywhere)
{
    AgeBuffer trailer = sample_trailer();
    for (size_t size = 0; size < trailer.size; size++) {
        AgeCatalog catalog = read_catalog(sample_catalog(layouts[0], (AgeBytes){trailer.data, size}));
        assert_int_equal(catalog.info.music.count, size < 12 ? 0 : AGE_MIN((size - 12) / 4, 34));
        age_catalog_free(&catalog);
    }
    age_buffer_free(&trailer);
}

/* Where Himegari's catalog is known to have its music block, given its numbers of archives and records. */
TEST(a_directory_of_retail_size_has_its_trailer_at_the_retail_offset)
{
    AgeCatalog catalog = {{AGE_FAMILY_SYS4, 422, .is_plain = true}, .title = age_strdup("姫")};
    for (int i = 1; i <= 5; i++)
        age_array_push(&catalog.archives, age_format("DATA%d.ALF", i));
    for (int i = 0; i < 13208; i++)
        age_array_push(&catalog.records, (AgeRecord){age_format("F%d", i)});
    age_array_resize(&catalog.info.music, 34);
    AgeBuffer file = {0};
    AgeError error;
    assert_succeeds(age_catalog_write(&catalog, cp932, &file, &error), error);
    assert_int_equal(age_load_u32(file.data + 0x12c + 0x102488), 0x90);
    assert_int_equal(file.size, 0x12c + 0x10251c + 4);
    age_buffer_free(&file);
    age_catalog_free(&catalog);
}

static void assert_refused(AgeBytes file, const char *reason)
{
    AgeCatalog catalog;
    AgeError error;
    assert_false(age_catalog_read(file, cp932, &catalog, &error));
    assert_contains(error.message, reason);
}

TEST(a_catalog_cut_anywhere_is_refused)
{
    for (size_t i = 0; i < AGE_COUNT_OF(layouts); i++) {
        AgeBuffer file = sample_catalog(layouts[i], (AgeBytes){0});
        for (size_t size = 16; size < file.size; size += 7)
            assert_refused((AgeBytes){file.data, size}, "cut short");
        age_buffer_free(&file);
    }
}

static void assert_word_refused(Layout layout, size_t offset, uint32_t word, const char *reason)
{
    AgeBuffer file = sample_catalog(layout, (AgeBytes){0});
    age_buffer_put_zeros(&file, 0x100 * (AGE_MAX_ARCHIVES + 1));
    age_store_u32(file.data + offset, word);
    assert_refused(age_buffer_bytes(&file), reason);
    age_buffer_free(&file);
}

TEST(numbers_past_a_limit_are_refused)
{
    const Layout plain = {"S4IN422 ", 0x12c};
    const Layout append = {"S4AI422 ", 0x10c};
    assert_word_refused(plain, 0x114, AGE_MAX_GLOBAL_NUMBERS + 1, "a bank of 33554433 cells");
    assert_word_refused(plain, 0x11c, AGE_MAX_GLOBAL_STRINGS + 1, "the limit is 2097152");
    assert_word_refused(plain, 0x12c, AGE_MAX_ARCHIVES + 1, "257 archives; the limit is 256");
    assert_word_refused(plain, 0x230, UINT32_MAX, "its list of records is cut short");
    assert_word_refused(layouts[0], 0x130, UINT32_MAX, "unpacks to 4294967295 bytes; the limit is");
    assert_word_refused(append, 0x108, 0, "not one from 1 to 127");
    assert_word_refused(append, 0x108, 128, "not one from 1 to 127");
    assert_refused(BYTES("SYS4422 and so on"), "this is a compiled script, not a catalog");
}

static int open_codepage(void **state)
{
    (void)state;
    AgeError error;
    cp932 = age_codepage_open("cp932", &error);
    return cp932 ? 0 : -1;
}

static int close_codepage(void **state)
{
    (void)state;
    age_codepage_close(cp932);
    return 0;
}

TEST(a_stream_that_ends_before_its_stated_length_is_a_shorter_directory)
{
    AgeBuffer file = sample_catalog(layouts[0], (AgeBytes){0});
    uint8_t *lengths = file.data + layouts[0].directory_offset;
    uint32_t stated = age_load_u32(lengths) + 8;
    memcpy(lengths, (uint32_t[]){stated, stated}, 8);
    AgeCatalog catalog = read_catalog(file);
    assert_sample_directory(&catalog, layouts[0]);
    age_catalog_free(&catalog);
}

TEST_SUITE()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_catalog_is_read_and_written),
        cmocka_unit_test(the_header_and_trailer_give_the_banks_music_settings_and_font),
        cmocka_unit_test(the_trailer_may_end_anywhere),
        cmocka_unit_test(a_directory_of_retail_size_has_its_trailer_at_the_retail_offset),
        cmocka_unit_test(a_catalog_cut_anywhere_is_refused),
        cmocka_unit_test(numbers_past_a_limit_are_refused),
        cmocka_unit_test(a_stream_that_ends_before_its_stated_length_is_a_shorter_directory),
    };
    return cmocka_run_group_tests(tests, open_codepage, close_codepage);
}
