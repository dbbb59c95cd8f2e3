/* Writing a game's records out as files. */
#include "tools/archives/archives.h"

#include "base/file.h"
#include "formats/file_kind.h"
#include "formats/file_name.h"
#include "formats/script_file.h"
#include "game/patches/patches.h"
#include "platform/libc.h"
#include "tools/archives/manifest.h"
#include "tools/common/batch.h"
#include "tools/convert/convert.h"
#include "tools/output/folder.h"

typedef struct Item {
    int32_t id;
    char *file;           /* its name in the folder */
    char *converted_file; /* NULL if the record stays as it is */
} Item;

typedef struct Extractor {
    AgeGame *game;
    const AgeExtractOptions *options;
    AgeOutputFolder *output;
    AGE_ARRAY(Item) items;
    AgeIntMap items_by_id;
    AgeNameMap taken_names;
} Extractor;

/* To Windows 10, AUX.WAV is a device in whatever folder it lies. */
static bool is_device_name(const char *name)
{
    static const char *const devices[] = {"CON.*", "PRN.*", "AUX.*", "NUL.*", "COM[1-9].*", "LPT[1-9].*"};
    char *dotted = age_format("%s.", name);
    bool matches = false;
    for (size_t i = 0; i < AGE_COUNT_OF(devices); i++)
        matches |= fnmatch(devices[i], dotted, FNM_CASEFOLD) == 0;
    free(dotted);
    return matches;
}

/* Catalogs come from strangers: a name must not leave the folder, hide itself, or replace another file. */
static char *claim_name(Extractor *extractor, const char *wanted, int32_t id)
{
    char *name =
        age_format("%s%s", wanted[0] == '.' || !wanted[0] || is_device_name(wanted) ? "_" : "", wanted);
    for (char *letter = name; *letter; letter++)
        if (strchr(AGE_FORBIDDEN_IN_NAMES "\\", *letter) || (uint8_t)*letter < ' ')
            *letter = '_';
    while (age_file_names_get(&extractor->taken_names, name, NULL)) {
        char *ending = age_format("~%x%s", (uint32_t)id, age_path_extension(name));
        char *longer = age_file_name_with_extension(name, ending);
        free(ending);
        free(name);
        name = longer;
    }
    age_file_names_set(&extractor->taken_names, name, 0);
    return name;
}

static const char *converted_extension(const Extractor *extractor, int32_t id)
{
    AgeRange content;
    AgeError ignored; /* the job reports it */
    if (!extractor->options->convert || !age_game_range(extractor->game, id, &content, &ignored))
        return NULL;
    if (age_game_is_from_png(extractor->game, id))
        return ".png";
    switch (age_file_kind_of_range(content)) {
    case AGE_FILE_AGF:
    case AGE_FILE_BMP:
        return ".png";
    case AGE_FILE_SCRIPT:
        return extractor->options->style.community_listing ? ".txt" : ".age";
    case AGE_FILE_MOVIE:
        return ".mpg";
    default:
        return NULL;
    }
}

static void plan_item(Extractor *extractor, int32_t id)
{
    const char *name = age_game_name(extractor->game, id);
    Item item = {id, claim_name(extractor, name, id)};
    const char *extension = converted_extension(extractor, id);
    if (extension && !age_path_has_extension(name, extension)) {
        char *converted_name = age_file_name_with_extension(name, extension);
        item.converted_file = claim_name(extractor, converted_name, id);
        free(converted_name);
    }
    age_int_map_set(&extractor->items_by_id, (uint32_t)id, (uint32_t)extractor->items.count);
    age_array_push(&extractor->items, item);
}

static bool write_converted(const Extractor *extractor, const Item *item, AgeRange file, AgeError *error)
{
    AgeFileKind kind = age_file_kind_of_range(file);
    if (kind == AGE_FILE_MOVIE)
        return age_output_folder_copy(extractor->output, item->converted_file, file, error);
    const char *name = age_game_name(extractor->game, item->id);
    AgeBuffer loaded = {0}, converted = {0};
    bool ok = age_range_load(file, &loaded, error);
    ok = ok && (kind == AGE_FILE_SCRIPT
                    ? age_convert_script(extractor->game, extractor->options->style, name, &loaded,
                                         &converted, error)
                    : age_convert_picture(age_buffer_bytes(&loaded), AGE_FILE_PNG, &converted, error) ||
                          age_fail_in(error, "%s", name));
    age_buffer_free(&loaded);
    if (ok)
        age_output_folder_put(extractor->output, item->converted_file, age_buffer_bytes(&converted));
    age_buffer_free(&converted);
    return ok;
}

static bool write_encoded(Extractor *extractor, const Item *item, AgeError *error)
{
    AgeBuffer file = {0};
    bool ok = age_game_read(extractor->game, item->id, &file, error);
    if (ok)
        age_output_folder_put(extractor->output, item->file, age_buffer_bytes(&file));
    age_buffer_free(&file);
    return ok;
}

static bool extract_item(void *context, size_t index, AgeError *error)
{
    Extractor *extractor = context;
    Item *item = &extractor->items.items[index];
    if (age_output_folder_has_failed(extractor->output))
        return true;
    AgeRange content;
    if (!age_game_range(extractor->game, item->id, &content, error))
        return false;
    bool is_png = age_game_is_from_png(extractor->game, item->id);
    if (is_png && item->converted_file)
        return age_output_folder_copy(extractor->output, item->converted_file, content, error);
    if (is_png)
        return write_encoded(extractor, item, error);
    if (!item->converted_file)
        return age_output_folder_copy(extractor->output, item->file, content, error);
    if (write_converted(extractor, item, content, error))
        return true;

    free(item->converted_file);
    item->converted_file = NULL;
    return age_output_folder_copy(extractor->output, item->file, content, error) &&
           age_fail(error, "%s; written unconverted", error->message);
}

static const char *path_of(void *context, int32_t id)
{
    const Extractor *extractor = context;
    uint32_t index;
    if (!age_int_map_get(&extractor->items_by_id, (uint32_t)id, &index))
        return NULL;
    const Item *item = &extractor->items.items[index];
    return item->converted_file ? item->converted_file : item->file;
}

bool age_copy_side_files(AgeGame *game, AgeOutputFolder *output, uint64_t *bytes, AgeError *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < AGE_COUNT_OF(age_side_files); i++) {
        AgeBuffer content = {0};
        ok = age_game_read_side_file(game, age_side_files[i], &content, error);
        if (content.size > 0)
            age_output_folder_put(output, age_side_files[i], age_buffer_bytes(&content));
        *bytes += content.size;
        age_buffer_free(&content);
    }
    return ok;
}

static bool write_manifest(Extractor *extractor, AgeError *error)
{
    AgeBuffer manifest = {0};
    age_manifest_write(extractor->game, path_of, extractor, &manifest);
    age_output_folder_put(extractor->output, AGE_MANIFEST_FILE, age_buffer_bytes(&manifest));
    age_buffer_free(&manifest);
    return age_copy_side_files(extractor->game, extractor->output, &(uint64_t){0}, error);
}

bool age_extract(AgeGame *game, AgeIdList *ids, const AgeExtractOptions *options, AgeBatch *batch,
                 AgeError *error)
{
    Extractor extractor = {game, options,
                           age_output_folder_open(options->guard, options->destination, "extract", error)};
    if (!extractor.output)
        return false;
    age_file_names_set(&extractor.taken_names, AGE_MANIFEST_FILE, 0);
    for (size_t i = 0; i < AGE_COUNT_OF(age_side_files); i++)
        age_file_names_set(&extractor.taken_names, age_side_files[i], 0);
    age_batch_skip_missing_files(batch, game, ids);
    for (size_t i = 0; i < ids->count; i++) {
        age_show_progress(batch->show_progress, "looking at the files", i, ids->count);
        plan_item(&extractor, ids->items[i]);
    }

    age_batch_run(batch, extractor.items.count, extract_item, &extractor);
    bool ok = (!options->with_manifest || write_manifest(&extractor, error)) &&
              age_output_folder_commit(extractor.output, error);
    age_output_folder_free(extractor.output);

    AGE_EACH (item, &extractor.items) {
        free(item->file);
        free(item->converted_file);
    }
    age_array_free(&extractor.items);
    age_int_map_free(&extractor.items_by_id);
    age_name_map_free(&extractor.taken_names);
    return ok;
}
