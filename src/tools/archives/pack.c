/* Building a game, or an append pack for one, from a folder of sources. */
#include "tools/archives/archives.h"

#include <string.h>

#include "base/file.h"
#include "base/range.h"
#include "formats/catalog.h"
#include "formats/cursor.h"
#include "formats/file_name.h"
#include "formats/picture.h"
#include "formats/png.h"
#include "formats/script_file.h"
#include "lang/assembler.h"
#include "model/rules.h"
#include "tools/archives/manifest.h"
#include "tools/output/folder.h"

enum {
    RECORDS_IN_MEMORY = 64 /* converted side by side, and then written in order */
};

typedef struct RecordContent {
    AgeRange range;
    AgeBuffer bytes; /* of a script, or of anything converted; any other file is left on the disk */
} RecordContent;

static bool convert_picture(const AgeRecordSource *source, const char *record_name, AgeBytes file,
                            AgeBuffer *converted, AgeError *error)
{
    AgeCursorPicture picture = {{0}, source->hotspot_x, source->hotspot_y};
    bool ok = age_png_decode(file, &picture.image, error);
    if (ok && age_path_has_extension(record_name, ".cur"))
        ok = age_cursor_encode(&picture, converted, error);
    else if (ok)
        age_agf_encode(&picture.image, converted);
    age_image_free(&picture.image);
    return ok || age_fail_in(error, "%s", source->path);
}

/* Turns one source file into the content of its record. Free its bytes after a failure too. */
static bool build_content(const AgeRecordSource *source, const char *record_name,
                          const AgeAssemblerOptions *assembler, RecordContent *content, AgeError *error)
{
    *content = (RecordContent){0};
    const char *path = source->path;
    if (!path)
        return true;
    bool is_ready = age_path_has_extension(record_name, age_path_extension(path));
    bool is_picture = !is_ready && age_path_has_extension(path, ".png");
    bool is_source = !is_ready && age_is_source_name(path);
    if (!is_picture && !is_source && !age_is_script_name(record_name))
        return age_range_of_file(path, &content->range, error);

    AgeBuffer file = {0};
    bool ok = age_file_load(path, is_picture || is_source ? &file : &content->bytes, error);
    if (ok && is_picture)
        ok = convert_picture(source, record_name, age_buffer_bytes(&file), &content->bytes, error);
    else if (ok && is_source)
        ok = age_assemble(path, age_buffer_bytes(&file), assembler, &content->bytes, error);
    age_buffer_free(&file);
    content->range = age_range_of_bytes(age_buffer_bytes(&content->bytes));
    return ok;
}

typedef struct Archive {
    AgeFolderFile *file;
    uint64_t size;
} Archive;

typedef struct Packer {
    const AgePackOptions *options;
    AgeBatch *batch;
    AgeCodePage *cp932;
    AgeGame *game; /* the one to append to, or a bare one that holds the sources' code page and side files */
    AgeManifest manifest;
    AgeNameMap ids_by_name;
    AgeOutputFolder *output;
    AgePackSummary summary;

    /* The records being converted. */
    AgeVolume *volume;
    size_t first_record;
    RecordContent contents[RECORDS_IN_MEMORY];
} Packer;

static bool find_planned(const Packer *packer, const char *name, int32_t *id)
{
    return age_file_names_get(&packer->ids_by_name, name, (uint32_t *)id);
}

static bool find_resource(void *context, const char *name, int32_t *id)
{
    Packer *packer = context;
    uint32_t selector = packer->volume->catalog.selector;
    /* The game may still hold an earlier build of the pack that is being made. */
    if (find_planned(packer, name, id) ||
        (age_game_find(packer->game, name, id) && age_resource_selector(*id) != selector))
        return true;
    char *own_name = age_format("$%u$%s", selector, name);
    bool found = find_planned(packer, own_name, id);
    free(own_name);
    return found;
}

static void index_names(Packer *packer)
{
    AGE_EACH (volume, &packer->manifest.volumes) {
        const AgeCatalog *catalog = &volume->catalog;
        packer->batch->total += catalog->records.count;
        for (size_t i = 0; i < catalog->records.count; i++) {
            const char *name = catalog->records.items[i].name;
            if (!age_file_names_get(&packer->ids_by_name, name, NULL))
                age_file_names_set(&packer->ids_by_name, name,
                                   (uint32_t)age_resource_id(catalog->selector, i));
        }
    }
}

static bool build_record(void *context, size_t index, AgeError *error)
{
    Packer *packer = context;
    const AgeCatalog *catalog = &packer->volume->catalog;
    AgeAssemblerOptions assembler = {age_game_info(packer->game)->codepage, catalog->kind.family,
                                     catalog->kind.revision, find_resource, packer};
    size_t record = packer->first_record + index;
    return build_content(&packer->volume->sources.items[record], catalog->records.items[record].name,
                         &assembler, &packer->contents[index], error);
}

/* Twice the highest cell that is named leaves room for an array that starts there. Doubling keeps the sizes,
 * on which saves depend, the same through most edits. */
static void fit_banks(AgeGameInfo *info, const char *name, AgeBytes file)
{
    AgeError unused; /* a damaged script is stored as it is, and `check` finds it */
    AgeScript *script = age_is_script_name(name) ? age_script_read(name, file, &unused) : NULL;
    if (!script)
        return;
    uint32_t highest[AGE_BANK_KINDS];
    age_script_highest_globals(script, highest);
    for (int bank = 0; bank < AGE_BANK_KINDS; bank++) {
        uint32_t *size = &info->bank_sizes[bank];
        while (*size / 2 < highest[bank] && *size * 2 <= age_catalog_bank_limit(bank))
            *size *= 2;
        info->saved_sizes[bank] = *size;
    }
    age_script_free(script);
}

static bool store_record(Packer *packer, AgeRecord *record, Archive *archive, const RecordContent *built,
                         AgeError *error)
{
    AgeRange content = built->range;
    record->offset = (uint32_t)archive->size;
    record->size = (uint32_t)content.size;
    archive->size += content.size;
    if (archive->size > UINT32_MAX)
        return age_fail(error, "%s would outgrow 4 GB; add another to \"archives\"",
                        packer->volume->catalog.archives.items[record->archive]);
    packer->summary.bytes += content.size;
    if (packer->manifest.leaves_banks_open)
        fit_banks(&packer->manifest.volumes.items[0].catalog.info, record->name,
                  age_buffer_bytes(&built->bytes));
    return age_output_folder_append_range(packer->output, archive->file, content, error);
}

static bool write_archives(Packer *packer, AgeVolume *volume, AgeError *error)
{
    AgeCatalog *catalog = &volume->catalog;
    Archive *archives = age_alloc(catalog->archives.count, sizeof *archives);
    for (size_t i = 0; i < catalog->archives.count; i++)
        archives[i].file = age_output_folder_start(packer->output, catalog->archives.items[i]);

    packer->volume = volume;
    bool ok = true;
    for (size_t first = 0;
         ok && first < catalog->records.count && !age_output_folder_has_failed(packer->output);
         first += RECORDS_IN_MEMORY) {
        size_t count = AGE_MIN(catalog->records.count - first, (size_t)RECORDS_IN_MEMORY);
        packer->first_record = first;
        age_batch_run(packer->batch, count, build_record, packer);
        for (size_t i = 0; i < count; i++) {
            AgeRecord *record = &catalog->records.items[first + i];
            ok = ok && store_record(packer, record, &archives[record->archive], &packer->contents[i], error);
            age_buffer_free(&packer->contents[i].bytes);
        }
    }
    free(archives);
    return ok;
}

static bool write_catalog(Packer *packer, const AgeCatalog *catalog, AgeError *error)
{
    char *name = catalog->kind.is_append ? age_format("APPEND%02u.AAI", catalog->selector)
                                         : age_format("SYS%dINI.BIN", catalog->kind.family);
    AgeBuffer file = {0};
    bool ok = age_catalog_write(catalog, packer->cp932, &file, error) || age_fail_in(error, "%s", name);
    if (ok)
        age_output_folder_put(packer->output, name, age_buffer_bytes(&file));
    packer->summary.bytes += file.size;
    age_buffer_free(&file);
    free(name);
    return ok;
}

static bool is_reproduced(const char *path, const AgeCatalog *catalog, const AgeCodePage *cp932)
{
    AgeBuffer found = {0};
    AgeBuffer ours = {0};
    AgeError ignored;
    bool is_same = age_file_read(path, &found, &ignored) &&
                   age_catalog_write(catalog, cp932, &ours, &ignored) &&
                   age_bytes_equal(age_buffer_bytes(&found), age_buffer_bytes(&ours));
    age_buffer_free(&found);
    age_buffer_free(&ours);
    return is_same;
}

static void consider_catalog(AgeOutputFolder *folder, const char *path, const AgeCodePage *cp932)
{
    AgeCatalog catalog;
    AgeError ignored; /* what cannot be read stays protected */
    if (!age_catalog_read_file(path, cp932, &catalog, &ignored))
        return;
    /* Any program may write an uncompressed catalog just as agevm would, so that one proves nothing. */
    if (!catalog.kind.is_plain && is_reproduced(path, &catalog, cp932)) {
        age_output_folder_allow_rebuild(folder, age_path_name(path));
        AGE_EACH (archive, &catalog.archives)
            age_output_folder_allow_rebuild(folder, *archive);
    }
    age_catalog_free(&catalog);
}

/* The folder's ledger may have been lost in a copy, so it alone cannot tell what `pack` built. This
 * allows the rebuild of each catalog in `path` that agevm's writer gives back byte for byte, and of its
 * archives. Another program's catalog differs in its compression and in the fields that agevm leaves empty.
 */
static void allow_rebuild_of_packed(AgeOutputFolder *folder, const char *path, const AgeCodePage *cp932)
{
    AgeStringList names = {0};
    AgeError ignored; /* it may not exist yet */
    age_folder_list(path, &names, &ignored);
    AGE_EACH (name, &names) {
        char *file = age_path_join(path, *name);
        if (age_is_catalog_name(*name))
            consider_catalog(folder, file, cp932);
        free(file);
    }
    age_string_list_free(&names);
}

static bool open_output(Packer *packer, AgeError *error)
{
    const AgePackOptions *options = packer->options;
    AGE_EACH (volume, &packer->manifest.volumes) {
        for (size_t i = 0; i < volume->sources.count; i++) {
            age_show_progress(packer->batch->show_progress, "looking at the files", i, volume->sources.count);
            if (volume->sources.items[i].path)
                age_guard_add_input(options->guard, volume->sources.items[i].path);
        }
    }
    /* Each append pack is a maker of its own, so that building one prunes no other, nor the game. */
    char *maker = options->append ? age_format("pack-append-%u", options->append) : age_strdup("pack");
    packer->output = age_output_folder_open(options->guard, options->destination, maker, error);
    free(maker);
    if (!packer->output)
        return false;
    age_output_folder_prune(packer->output);
    allow_rebuild_of_packed(packer->output, options->destination, packer->cp932);
    return true;
}

static bool write_game(Packer *packer, AgeError *error)
{
    AGE_EACH (volume, &packer->manifest.volumes)
        if (!write_archives(packer, volume, error))
            return false;
    AGE_EACH (volume, &packer->manifest.volumes) {
        if (!write_catalog(packer, &volume->catalog, error))
            return false;
        packer->summary.records += volume->catalog.records.count;
        packer->summary.archives += volume->catalog.archives.count;
    }
    if (packer->batch->failures.count > 0)
        return age_fail(error, "%s was not changed", packer->options->destination);
    return (packer->options->append ||
            age_copy_side_files(packer->game, packer->output, &packer->summary.bytes, error)) &&
           age_output_folder_commit(packer->output, error);
}

/* Forgetting --append would otherwise replace the game with its add-on, if agevm built both. */
static bool check_no_other_game(const Packer *packer, AgeError *error)
{
    const char *destination = packer->options->destination;
    AgeError ignored;
    AgeGame *other = packer->options->guard->force ? NULL : age_game_open(destination, NULL, &ignored);
    bool ok = !other || strcmp(age_game_title(other), packer->manifest.volumes.items[0].catalog.title) == 0 ||
              age_fail(error,
                       "%s holds another game, \"%s\"; add to it with --append N, or, if agevm packed it, "
                       "replace it with --force",
                       destination, age_game_title(other));
    age_game_free(other);
    return ok;
}

static bool plan_game(Packer *packer, AgeError *error)
{
    const AgePackOptions *options = packer->options;
    if (!age_manifest_read(options->sources, packer->cp932, packer->batch->show_progress, &packer->manifest,
                           error))
        return false;
    packer->game = age_game_new_bare(AGE_DEFAULT_REVISION,
                                     &(AgeGameOptions){options->encoding, {options->sources}, 1}, error);
    return packer->game && check_no_other_game(packer, error);
}

static bool check_archive_is_free(const Packer *packer, const char *name, AgeError *error)
{
    for (uint32_t selector = 0; selector < AGE_SELECTORS; selector++) {
        const AgeCatalog *other = age_game_catalog(packer->game, selector);
        if (!other || selector == packer->options->append)
            continue;
        AGE_EACH (archive, &other->archives)
            if (strcasecmp(*archive, name) == 0)
                return age_fail(error, "%s already has an archive %s; choose another name in \"archives\"",
                                packer->options->destination, name);
    }
    return true;
}

static bool plan_append(Packer *packer, AgeError *error)
{
    const AgePackOptions *options = packer->options;
    packer->game = age_game_open(options->destination, &(AgeGameOptions){options->encoding}, error);
    if (!packer->game ||
        !age_manifest_read_append(options->sources, age_game_catalog(packer->game, 0), options->append,
                                  packer->batch->show_progress, &packer->manifest, error))
        return false;
    AGE_EACH (archive, &packer->manifest.volumes.items[0].catalog.archives)
        if (!check_archive_is_free(packer, *archive, error))
            return false;
    return true;
}

bool age_pack(const AgePackOptions *options, AgeBatch *batch, AgePackSummary *summary, AgeError *error)
{
    Packer packer = {options, batch, age_codepage_open("cp932", error)};
    if (!packer.cp932)
        return false;
    bool ok = options->append ? plan_append(&packer, error) : plan_game(&packer, error);
    if (ok) {
        index_names(&packer);
        ok = open_output(&packer, error) && write_game(&packer, error);
    }
    *summary = packer.summary;
    age_output_folder_free(packer.output);
    age_name_map_free(&packer.ids_by_name);
    age_manifest_free(&packer.manifest);
    age_game_free(packer.game);
    age_codepage_close(packer.cp932);
    return ok;
}
