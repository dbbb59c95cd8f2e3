/* The files that modders and translators write: game.json, a patch's settings, and translations. */
#include <stdio.h>

#include "arena.h"
#include "base/file.h"
#include "formats/patch_settings.h"
#include "formats/translation_file.h"
#include "game/text/markup.h"
#include "seeds.h"
#include "tools/archives/manifest.h"

/* Most of these readers take a path, so each input is put into a temporary folder. */

#define TRANSLATION_FILE "translation"

static const char *const folder_files[] = {AGE_MANIFEST_FILE, TRANSLATION_FILE, "SYSTEM4.age", "AUTORUN.age",
                                           "hand.png",        "song.ogg",       "灯.ttf"};

static char *folder;

static void remove_folder(void)
{
    for (size_t i = 0; i < AGE_COUNT_OF(folder_files); i++) {
        char *path = age_path_join(folder, folder_files[i]);
        remove(path);
        free(path);
    }
    remove(folder);
    free(folder);
}

/* Returns the file's path, which the caller frees. */
static char *put_file(const char *name, AgeBytes content)
{
    char *path = age_path_join(folder, name);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && (content.size == 0 || fwrite(content.data, content.size, 1, file) == 1) &&
            fclose(file) == 0);
    return path;
}

static void make_folder_once(void)
{
    if (folder)
        return;
    const char *parent = getenv("TMPDIR");
    folder = age_path_join(parent ? parent : P_tmpdir, "agevm-fuzz-XXXXXX");
    REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
    for (size_t i = 0; i < AGE_COUNT_OF(folder_files); i++)
        free(put_file(folder_files[i], (AgeBytes){0}));
}

static void add_text(Seeds *seeds, const char *text)
{
    AgeBuffer seed = {0};
    age_buffer_put_text(&seed, text);
    seeds_add(seeds, &seed);
}

/* game.json */

/* A manifest may name any file, by wildcards too, and the fuzzer must not go searching the machine. So no
 * string may start with a slash or a dot, and none may spell one with an escape. */
static bool stays_in_folder(AgeBytes text)
{
    for (size_t i = 1; i < text.size; i++) {
        bool starts_name = text.data[i - 1] == '"' || text.data[i - 1] == '/';
        if (text.data[i] == '\\' || (starts_name && (text.data[i] == '/' || text.data[i] == '.')))
            return false;
    }
    return true;
}

/* A catalog that can be written from the plan must be read again. */
static void require_readable(AgeVolume *volume)
{
    REQUIRE(volume->sources.count == volume->catalog.records.count);
    AGE_EACH (record, &volume->catalog.records)
        REQUIRE(record->archive < volume->catalog.archives.count);

    AgeBuffer file = {0};
    AgeCatalog again;
    AgeError error;
    if (age_catalog_write(&volume->catalog, arena_codepage(), &file, &error) || fuzz_refused(&error)) {
        REQUIRE(age_catalog_read(age_buffer_bytes(&file), arena_codepage(), &again, &error));
        REQUIRE(again.records.count == volume->catalog.records.count);
        age_catalog_free(&again);
    }
    age_buffer_free(&file);
}

static bool run_manifest(AgeBytes text)
{
    if (!stays_in_folder(text))
        return false;
    make_folder_once();
    free(put_file(AGE_MANIFEST_FILE, text));
    AgeManifest game;
    AgeManifest append;
    AgeError error;
    if (!age_manifest_read(folder, arena_codepage(), NULL, &game, &error))
        return fuzz_refused(&error);
    AGE_EACH (volume, &game.volumes)
        require_readable(volume);
    if (age_manifest_read_append(folder, &game.volumes.items[0].catalog, 1, NULL, &append, &error) ||
        fuzz_refused(&error)) {
        require_readable(&append.volumes.items[0]);
        age_manifest_free(&append);
    }
    age_manifest_free(&game);
    return true;
}

static void make_manifest_seeds(Seeds *seeds)
{
    add_text(seeds, "{\"family\": 3, \"revision\": 300, \"title\": \"\"}");
    add_text(seeds,
             "{\"family\": 5, \"revision\": 502, \"appends\": [{\"number\": 2, \"records\": [\"*\"]}]}");
    add_text(
        seeds,
        "{\"format\": 1, \"title\": \"灯\", \"family\": 4, \"revision\": 433, \"width\": 64, \"height\": "
        "48,\n"
        "\"banks\": {\"ints\": 99, \"floats\": 1, \"string_refs\": 2}, \"saved\": {\"ints\": 9},\n"
        "\"settings\": {\"SCREENX\": 64, \"SAVEPATH\": \"Me\", \"JUSTIFYCHAR\": [\"、\", 1]},\n"
        "\"music\": [\"SONG.OGG\", 0], \"font\": {\"record\": \"灯.TTF\", \"face\": \"Face\"},\n"
        "\"archives\": [\"DATA1.ALF\", \"DATA2.ALF\"], \"records\": [\"SYSTEM4.age\", null, \"*.[ot]??\",\n"
        "{\"file\": \"hand.png\", \"name\": \"HAND.CUR\", \"archive\": \"DATA2.ALF\", \"hotspot\": [4, "
        "0]}],\n"
        "\"appends\": [{\"number\": 1, \"archives\": [\"MORE.ALF\"], \"records\": [\"AUTORUN.age\"]}]}\n");
}

const FuzzTarget manifest_target = {"manifest", 2048, run_manifest, make_manifest_seeds};

/* A patch's settings, which must survive being written. */

static bool run_patch(AgeBytes text)
{
    AgePatchSettings settings;
    AgePatchSettings again;
    AgeError error;
    if (!age_patch_settings_read(text, &settings, &error))
        return fuzz_refused(&error);
    AgeBuffer written = {0};
    age_patch_settings_write(&settings, &written);
    fuzz_require_plain_text(age_buffer_bytes(&written));
    REQUIRE(age_patch_settings_read(age_buffer_bytes(&written), &again, &error));
    REQUIRE(again.proportional_text == settings.proportional_text &&
            again.interface.count == settings.interface.count);
    for (size_t i = 0; i < again.interface.count; i++)
        REQUIRE(strcmp(again.interface.items[i].translation, settings.interface.items[i].translation) == 0);
    age_patch_settings_free(&again);
    age_patch_settings_free(&settings);
    age_buffer_free(&written);
    return true;
}

static void make_patch_seeds(Seeds *seeds)
{
    seeds_add_files(seeds, "examples/patches/*/agevm-patch.json");
    add_text(seeds, "{\"needs\": \"A\", \"after\": [\"B\", \"C\"], \"encoding\": \"gbk\"}");
    add_text(seeds, "{\"format\": 1, \"proportional_text\": true,\r\n"
                    "\"interface\": {\"Save\": \"Sauver\", \"Quit\\u001b\": \"終\\n\\ud83d\\ude00\"}}");
}

const FuzzTarget patch_target = {"patch", 1024, run_patch, make_patch_seeds};

/* Translations. Each one that is read is taken apart as markup too. */

static void parse_markup(const char *markup)
{
    AgePieces pieces = age_markup_parse(markup, AGE_MARKUP_SHOWN);
    AGE_EACH (piece, &pieces)
        REQUIRE(piece->kind != AGE_PIECE_RUBY || (piece->text && piece->reading));
    age_pieces_free(&pieces);
    pieces = age_markup_parse(markup, AGE_MARKUP_PLAIN);
    REQUIRE(pieces.count == 1);
    age_pieces_free(&pieces);
}

static bool run_translation(AgeBytes text, bool (*read)(const char *, AgeTextEntries *, AgeError *))
{
    make_folder_once();
    char *path = put_file(TRANSLATION_FILE, text);
    AgeTextEntries entries = {0};
    AgeError error;
    bool accepted = read(path, &entries, &error) || fuzz_refused(&error);
    AGE_EACH (entry, &entries) {
        REQUIRE(entry->line >= 1 && entry->line <= text.size);
        parse_markup(entry->translation);
    }
    age_text_entries_free(&entries);
    free(path);
    return accepted;
}

static bool run_po(AgeBytes text)
{
    return run_translation(text, age_po_read);
}

static void make_po_seeds(Seeds *seeds)
{
    add_text(seeds,
             "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\nX-Agevm-Format: 1\\n\"\n\n"
             "#. note\n#: SC0000.BIN:12\n#, fuzzy\n#| msgid \"old\"\nmsgctxt \"1\"\nmsgid \"灯\"\n"
             "msgstr \"\"\n\"[light/ひ] {1}\\n\\\\u005b\\t\\\"\\101\\x41\"\n\n"
             "msgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"c\"\n\n#~ msgid \"gone\"\n#~ msgstr \"\"\n");
    add_text(seeds, "\xef\xbb\xbfmsgid \"a\"\r\nmsgstr \"b\"\r\n");
}

const FuzzTarget po_target = {"po", 1024, run_po, make_po_seeds};

static bool run_vntextpatch(AgeBytes text)
{
    return run_translation(text, age_vntextpatch_read);
}

static void make_vntextpatch_seeds(Seeds *seeds)
{
    add_text(seeds, "[{\"name\": \"灯\", \"message\": \"[light/ひ] {1}\\r\\n\\\\u005b \\\"}\"},\r\n"
                    "{\"names\": [\"A\", \"\"], \"message\": \"\", \"note\": {\"a\": [{}]}}]");
}

const FuzzTarget vntextpatch_target = {"vntextpatch", 1024, run_vntextpatch, make_vntextpatch_seeds};
