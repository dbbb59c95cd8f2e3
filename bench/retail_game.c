#include "retail_game.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/output_file.h"
#include "base/utf8.h"
#include "base/wildcard.h"
#include "bench.h"
#include "command.h"
#include "formats/catalog.h"
#include "formats/file_name.h"
#include "formats/picture.h"
#include "platform/libc.h"

enum {
    RETAIL_SCRIPTS = 900,
    RETAIL_RECORDS = 21000,
    SMALLEST_REAL_SCRIPT = 1000, /* in bytes; the stand-in has a lone `exit` for each script that it lacks */
    SPARSE_ARCHIVES = 2,
    SCENE_NUMBERS = 10000,
    VOCABULARY = 10000,
    IDEOGRAPHS = 3000,
    WORDS_OF_A_PAGE = 16,
};

#define SPARSE_ARCHIVE_SIZE 4000000000
#define CATALOG "SYS4INI.BIN"
#define PICTURE_ARCHIVE "DATA2.ALF"

bool retail_game_is_at_hand(const char *benchmark)
{
    if (!getenv("AGEVM_GAME"))
        printf("%s: skipped, since AGEVM_GAME is not set\n", benchmark);
    return getenv("AGEVM_GAME") != NULL;
}

static void add_scenes(AgeCatalog *catalog, size_t wanted_scripts)
{
    AGE_ARRAY(AgeRecord) scenes = {0};
    size_t scripts = 0;
    AGE_EACH (record, &catalog->records) {
        scripts += age_is_script_name(record->name) && record->size >= SMALLEST_REAL_SCRIPT;
        if (fnmatch("S[CGN][0-9]*.BIN", record->name, 0) == 0)
            age_array_push(&scenes, *record);
    }
    for (size_t i = 0; scenes.count > 0 && scripts + i < wanted_scripts; i++) {
        AgeRecord copy = scenes.items[i % scenes.count];
        copy.name = age_format("SP%04zu.BIN", SCENE_NUMBERS - 1 - i);
        age_array_push(&catalog->records, copy);
    }
    age_array_free(&scenes);
}

static void add_voices(AgeCatalog *catalog, size_t wanted_records)
{
    AgeRecord voice = catalog->records.items[1];
    while (catalog->records.count < wanted_records) {
        voice.name = age_format("V%06zu.WAV", wanted_records - catalog->records.count);
        age_array_push(&catalog->records, voice);
    }
}

/* Shading and grain, which pack about as badly as a painting does. */
static void paint_over(AgeImage *image)
{
    uint32_t random = 1;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            random = random * 1664525 + 1013904223;
            uint32_t shade = (uint32_t)(x * x / 1500 + x * y / 900 + y / 3) % 0x60;
            image->pixels[y * image->width + x] -= shade * 0x010101 + (random >> 8 & 0x030303);
        }
    }
}

/* The stand-in's pictures are flat, and a few files serve for all of them. This gives the records painted
 * ones, in an archive of their own. */
static void repaint_pictures(AgeCatalog *catalog, AgeBytes old_archive, AgeBuffer *new_archive)
{
    uint32_t archive = (uint32_t)catalog->archives.count;
    age_array_push(&catalog->archives, age_strdup(PICTURE_ARCHIVE));
    AGE_EACH (record, &catalog->records) {
        if (record->archive == archive || !age_path_has_extension(record->name, ".agf"))
            continue;
        AgeError error;
        AgeImage image;
        uint32_t old_offset = record->offset, offset = (uint32_t)new_archive->size;
        bench_require(
            age_picture_decode((AgeBytes){old_archive.data + old_offset, record->size}, &image, &error),
            &error);
        paint_over(&image);
        AgeBuffer file = {0};
        age_agf_encode(&image, &file);
        age_buffer_put(new_archive, file.data, file.size);
        AGE_EACH (other, &catalog->records) {
            if (other->archive != archive && other->offset == old_offset)
                *other = (AgeRecord){other->name, archive, offset, (uint32_t)file.size};
        }
        age_buffer_free(&file);
        age_image_free(&image);
    }
}

/* Each has one record, at its very end. */
static void add_sparse_archive(AgeCatalog *catalog, const char *folder)
{
    uint32_t index = (uint32_t)catalog->archives.count;
    age_array_push(&catalog->archives, age_format("DATA%u.ALF", index + 1));
    age_array_push(&catalog->records,
                   (AgeRecord){age_format("END%u.DAT", index), index, SPARSE_ARCHIVE_SIZE - 4, 4});
    char *path = age_path_join(folder, catalog->archives.items[index]);
    bench_write(path, "");
    bench_require(truncate(path, SPARSE_ARCHIVE_SIZE) == 0, &(AgeError){"cannot make a sparse archive"});
    free(path);
}

static void load_from_stand_in(const char *name, AgeBuffer *content)
{
    AgeError error;
    char *path = age_path_join(getenv("AGEVM_GAME"), name);
    bench_require(age_file_load(path, content, &error), &error);
    free(path);
}

/* Empties `content`. */
static void write_into(const char *folder, const char *name, AgeBuffer *content)
{
    AgeError error;
    char *path = age_path_join(folder, name);
    bench_require(
        age_folder_create(folder, &error) && age_file_write(path, age_buffer_bytes(content), &error), &error);
    age_buffer_free(content);
    free(path);
}

void retail_game_write(const char *folder, int size)
{
    AgeError error;
    AgeCatalog catalog = {0};
    AgeBuffer file = {0}, archive = {0}, pictures = {0};
    AgeCodePage *cp932 = age_codepage_open("cp932", &error);
    load_from_stand_in(CATALOG, &file);
    bench_require(cp932 && age_catalog_read(age_buffer_bytes(&file), cp932, &catalog, &error), &error);
    load_from_stand_in(catalog.archives.items[0], &archive);
    repaint_pictures(&catalog, age_buffer_bytes(&archive), &pictures);
    write_into(folder, catalog.archives.items[0], &archive);
    write_into(folder, PICTURE_ARCHIVE, &pictures);

    add_scenes(&catalog, (size_t)size * RETAIL_SCRIPTS);
    add_voices(&catalog, (size_t)size * RETAIL_RECORDS);
    for (int i = 0; i < SPARSE_ARCHIVES; i++)
        add_sparse_archive(&catalog, folder);
    file.size = 0;
    bench_require(age_catalog_write(&catalog, cp932, &file, &error), &error);
    write_into(folder, CATALOG, &file);
    age_catalog_free(&catalog);
    age_codepage_close(cp932);
}

/* As in real text, the nth commonest word comes up about 1/n as often as the commonest. */
static void put_word(AgeBuffer *text, RetailLanguage language, uint32_t *random)
{
    *random = *random * 1664525 + 1013904223;
    uint32_t rank = (uint32_t)pow(language == RETAIL_CHINESE ? IDEOGRAPHS : VOCABULARY, *random / 0x1p32);
    if (language == RETAIL_CHINESE) {
        age_buffer_put_utf8(text, U'一' + rank);
        age_buffer_put_utf8(text, U'一' + rank * 7 % IDEOGRAPHS);
        return;
    }
    for (; rank > 0; rank /= 20)
        age_buffer_printf(text, "%c%c", "bcdfghjklmnprstvwyxz"[rank % 20], "aeiou"[rank % 5]);
    age_buffer_put_text(text, " ");
}

/* The first entry of a file is its header. */
static void translate_file(const char *po, int words, RetailLanguage language, uint32_t *random,
                           AgeBuffer *result)
{
    static const char empty[] = "\nmsgstr \"\"";
    const char *header = strstr(po, empty);
    for (const char *entry = header; entry && (entry = strstr(entry + 1, empty));) {
        const char *closing_quote = entry + strlen(empty) - 1;
        age_buffer_put(result, po, (size_t)(closing_quote - po));
        for (int i = 0; i < words; i++)
            put_word(result, language, random);
        po = closing_quote;
    }
    age_buffer_put_text(result, po);
}

void retail_game_translate(const char *exported, const char *folder, RetailLanguage language)
{
    AgeStringList paths = {0};
    uint32_t random = 1;
    age_folder_match(exported, "*.po", &paths);
    AGE_EACH (path, &paths) {
        AgeError error;
        AgeBuffer po = {0}, result = {0};
        const char *name = age_path_name(*path);
        bench_require(age_file_load(*path, &po, &error), &error);
        translate_file(age_buffer_text(&po), age_is_scene_name(name) ? WORDS_OF_A_PAGE : 1, language, &random,
                       &result);
        write_into(folder, name, &result);
        age_buffer_free(&po);
    }
    age_string_list_free(&paths);
}
