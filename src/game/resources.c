/* From names to ids, and from ids to bytes. */
#include <string.h>

#include "base/file.h"
#include "formats/file_name.h"
#include "game/internal.h"
#include "game/patches/pipeline.h"
#include "platform/libc.h"
#include "platform/threads.h"

static const AgeRecord *record_of(const AgeGame *game, int32_t id)
{
    const AgeCatalog *catalog = game->catalogs[age_resource_selector(id)];
    uint32_t index = age_resource_index(id);
    return catalog && index < catalog->records.count ? &catalog->records.items[index] : NULL;
}

/* NULL for a placeholder, and for a damaged record. */
static const char *archive_name_of(const AgeGame *game, int32_t id)
{
    const AgeStringList *archives = &game->catalogs[age_resource_selector(id)]->archives;
    const AgeRecord *record = record_of(game, id);
    return record->archive < archives->count && !age_record_is_placeholder(record)
               ? archives->items[record->archive]
               : NULL;
}

static AgeRecordIndex *index_for(AgeGame *game, const char *name)
{
    return age_path_has_extension(name, ".bin") ? &game->script_index : &game->other_index;
}

/* Backwards, so that the first record of a name is the one that stays. */
static void fill_index(AgeGame *game, AgeRecordIndex *index)
{
    for (uint32_t selector = AGE_SELECTORS; selector-- > 0;) {
        const AgeCatalog *catalog = game->catalogs[selector];
        size_t count = catalog ? catalog->records.count : 0;
        if (index == &game->other_index)
            age_int_map_reserve(&index->ids_by_name.table, count);
        while (count-- > 0) {
            const AgeRecord *record = &catalog->records.items[count];
            if (index_for(game, record->name) == index && !age_record_is_placeholder(record))
                age_file_names_set(&index->ids_by_name, record->name,
                                   (uint32_t)age_resource_id(selector, count));
        }
    }
}

bool age_game_find(AgeGame *game, const char *name, int32_t *id)
{
    AgeRecordIndex *index = index_for(game, name);
    if (!index->is_filled) {
        age_mutex_lock(game->index_lock);
        if (!index->is_filled)
            fill_index(game, index);
        index->is_filled = true;
        age_mutex_unlock(game->index_lock);
    }
    return age_file_names_get(&index->ids_by_name, name, (uint32_t *)id);
}

bool age_game_find_script(AgeGame *game, const char *name, int32_t *id)
{
    char *whole_name = age_format("%s.BIN", name);
    bool found = age_game_find(game, name, id) || age_game_find(game, whole_name, id);
    free(whole_name);
    return found;
}

const char *age_game_name(AgeGame *game, int32_t id)
{
    const AgeRecord *record = record_of(game, id);
    return record ? record->name : age_game_loose_script_name(game, id);
}

/* Of two records with one name, only the first can be written by name. */
const char *age_game_unique_name(AgeGame *game, int32_t id)
{
    const char *name = age_game_name(game, id);
    int32_t first;
    return name && age_game_find(game, name, &first) && first == id ? name : NULL;
}

static bool find_in_archive(AgeGame *game, int32_t id, AgeRange *content, AgeError *error)
{
    const AgeRecord *record = record_of(game, id);
    const char *archive_name = archive_name_of(game, id);
    if (age_record_is_placeholder(record))
        return age_fail(error, "resource 0x%x is a placeholder with no file", (uint32_t)id);
    if (!archive_name)
        return age_fail(error, "%s: the catalog is damaged: it has no archive %u", record->name,
                        record->archive);

    AgeSetFile *archive = age_file_set_find(&game->files, archive_name);
    if (!archive)
        return age_fail(error, "%s: its archive %s is missing from %s; copy it there from the game's disc",
                        record->name, archive_name, game->folder);
    age_file_set_watch(&game->files, archive);
    uint64_t end = (uint64_t)record->offset + record->size;
    AgeRange whole;
    if (!age_set_file_as_archive(archive, end, &whole, error))
        return false;
    if (end > whole.size)
        return age_fail(error, "%s: its archive %s is cut short; copy it again", record->name, archive->path);
    *content = age_range_slice(whole, record->offset, record->size);
    return true;
}

/* Loose files can be thousands, so only one that has failed is watched. */
static bool find_override(AgeGame *game, const AgeSetFile *file, AgeRange *content, AgeError *error)
{
    bool ok = age_set_file_content(file, content, error);
    if (!ok || file->origin == AGE_ORIGIN_FANPATCH)
        age_file_set_watch(&game->files, file);
    return ok;
}

bool age_game_stored_range(AgeGame *game, int32_t id, AgeRange *content, AgeError *error)
{
    const AgeRecord *record = record_of(game, id);
    uint32_t selector = age_resource_selector(id);
    if (!record && !game->catalogs[selector] && selector <= AGE_MAX_SELECTOR)
        return age_fail(error, "resource 0x%x is in append pack %u, which is not installed", (uint32_t)id,
                        selector);
    if (!record)
        return age_fail(error, "the game has no resource 0x%x", (uint32_t)id);

    age_mutex_lock(game->lock);
    AgeSetFile *override = age_file_set_find(&game->files, record->name);
    bool ok =
        override ? find_override(game, override, content, error) : find_in_archive(game, id, content, error);
    age_mutex_unlock(game->lock);
    return ok;
}

bool age_game_archived_range(AgeGame *game, int32_t id, AgeRange *content, AgeError *error)
{
    if (!record_of(game, id))
        return age_fail(error, "the game has no resource 0x%x", (uint32_t)id);
    age_mutex_lock(game->lock);
    bool ok = find_in_archive(game, id, content, error);
    age_mutex_unlock(game->lock);
    return ok;
}

bool age_game_own_range(AgeGame *game, int32_t id, AgeRange *content, AgeError *error)
{
    if (!record_of(game, id) || age_game_is_added(game, id))
        return age_fail(error, "the game has no resource 0x%x of its own", (uint32_t)id);
    age_mutex_lock(game->lock);
    const AgeSetFile *file = age_file_set_find(&game->files, record_of(game, id)->name);
    while (file && age_is_patch_file(file))
        file = age_file_set_hidden_by(&game->files, file);
    bool ok = file ? age_set_file_content(file, content, error) : find_in_archive(game, id, content, error);
    age_mutex_unlock(game->lock);
    return ok;
}

bool age_game_override(AgeGame *game, const char *name, AgeSetFile *file)
{
    age_mutex_lock(game->lock);
    const AgeSetFile *found = age_file_set_find(&game->files, name);
    if (found)
        *file = *found;
    age_mutex_unlock(game->lock);
    return found != NULL;
}

bool age_game_range(AgeGame *game, int32_t id, AgeRange *content, AgeError *error)
{
    if (!age_script_needs_build(game, id))
        return age_game_stored_range(game, id, content, error);
    AgeBuffer file = {0};
    bool ok = age_game_read(game, id, &file, error);
    *content = age_range_of_bytes(age_buffer_bytes(&file));
    age_mutex_lock(game->lock);
    age_array_push(&game->built_files, file);
    age_mutex_unlock(game->lock);
    return ok;
}

bool age_game_is_from_png(AgeGame *game, int32_t id)
{
    const char *name = age_game_name(game, id);
    AgeSetFile file;
    return name && age_path_has_extension(name, ".agf") && age_game_override(game, name, &file) &&
           file.name && age_path_has_extension(file.name, ".png");
}

static bool read_built_script(AgeGame *game, int32_t id, AgeBuffer *content, AgeError *error)
{
    AgeScriptJob job = {game, id};
    bool ok = age_script_build(&job, error);
    if (ok)
        age_buffer_put(content, job.file.data, job.file.size);
    age_script_job_finish(&job);
    return ok;
}

static bool read_png_as_agf(AgeGame *game, int32_t id, AgeBuffer *content, AgeError *error)
{
    AgeImage image = {0};
    bool ok = age_game_picture(game, id, &image, error);
    if (ok)
        age_agf_encode(&image, content);
    age_image_free(&image);
    return ok;
}

bool age_game_read(AgeGame *game, int32_t id, AgeBuffer *content, AgeError *error)
{
    if (age_script_needs_build(game, id))
        return read_built_script(game, id, content, error);
    if (age_game_is_from_png(game, id))
        return read_png_as_agf(game, id, content, error);
    AgeRange range;
    return age_game_stored_range(game, id, &range, error) &&
           (age_range_load(range, content, error) || age_fail_in(error, "%s", age_game_name(game, id)));
}

bool age_game_check_files(AgeGame *game, AgeError *error)
{
    age_game_refresh_patches(game);
    age_mutex_lock(game->lock);
    bool ok = age_file_set_check(&game->files, error);
    age_mutex_unlock(game->lock);
    return ok;
}

const char *age_origin_name(AgeOrigin origin)
{
    static const char *const names[] = {
        [AGE_ORIGIN_MISSING] = "missing",   [AGE_ORIGIN_ARCHIVE] = "archive", [AGE_ORIGIN_LOOSE] = "loose",
        [AGE_ORIGIN_FANPATCH] = "fanpatch", [AGE_ORIGIN_PATCH] = "patch",     [AGE_ORIGIN_MEMORY] = "memory",
    };
    return names[origin];
}

static AgeLocation locate_in_archive(AgeGame *game, int32_t id)
{
    const char *archive_name = archive_name_of(game, id);
    if (!archive_name)
        return (AgeLocation){AGE_ORIGIN_MISSING};
    AgeRange content;
    AgeError ignored;
    if (!find_in_archive(game, id, &content, &ignored))
        return (AgeLocation){AGE_ORIGIN_MISSING, archive_name, record_of(game, id)->size};
    return (AgeLocation){AGE_ORIGIN_ARCHIVE, age_file_set_find(&game->files, archive_name)->path,
                         content.size};
}

static AgeLocation locate_override(const AgeSetFile *file)
{
    AgeRange content;
    AgeError ignored;
    if (!age_set_file_content(file, &content, &ignored))
        return (AgeLocation){AGE_ORIGIN_MISSING, file->path};
    return (AgeLocation){file->origin, file->path, content.size};
}

AgeLocation age_game_locate(AgeGame *game, int32_t id)
{
    const AgeRecord *record = record_of(game, id);
    if (!record)
        return (AgeLocation){AGE_ORIGIN_MISSING};
    age_mutex_lock(game->lock);
    const AgeSetFile *override = age_file_set_find(&game->files, record->name);
    AgeLocation location = override ? locate_override(override) : locate_in_archive(game, id);
    age_mutex_unlock(game->lock);
    return location;
}

static bool matches(const char *pattern, const char *name)
{
    const int flags = FNM_CASEFOLD | FNM_NOESCAPE;
    char *stem = age_file_name_with_extension(name, "");
    bool found = fnmatch(pattern, name, flags) == 0 || fnmatch(pattern, stem, flags) == 0;
    free(stem);
    return found;
}

void age_game_list(AgeGame *game, const char *pattern, AgeIdList *ids)
{
    for (uint32_t selector = 0; selector < AGE_SELECTORS; selector++) {
        const AgeCatalog *catalog = game->catalogs[selector];
        for (size_t index = 0; catalog && index < catalog->records.count; index++) {
            const AgeRecord *record = &catalog->records.items[index];
            if (!age_record_is_placeholder(record) && (!pattern || matches(pattern, record->name)))
                age_array_push(ids, age_resource_id(selector, index));
        }
    }
}

bool age_game_has_archive(const AgeGame *game, const char *name)
{
    for (uint32_t selector = 0; selector < AGE_SELECTORS; selector++)
        if (game->catalogs[selector])
            AGE_EACH (archive, &game->catalogs[selector]->archives)
                if (strcasecmp(*archive, name) == 0)
                    return true;
    return false;
}

bool age_game_list_archive(AgeGame *game, const char *path, const char *pattern, AgeIdList *ids,
                           AgeError *error)
{
    if (!age_game_has_archive(game, age_path_name(path)))
        return age_fail(
            error, "%s: the game's catalogs have no such archive; its own, an .AAI file, is missing", path);
    size_t kept = ids->count;
    age_game_list(game, pattern, ids);
    for (size_t i = kept; i < ids->count; i++) {
        const char *archive = archive_name_of(game, ids->items[i]);
        if (archive && strcasecmp(archive, age_path_name(path)) == 0)
            ids->items[kept++] = ids->items[i];
    }
    ids->count = kept;
    return true;
}

void age_game_list_scripts(AgeGame *game, AgeIdList *ids)
{
    size_t kept = ids->count;
    age_game_list(game, NULL, ids);
    for (size_t i = kept; i < ids->count; i++) {
        if (age_is_script_name(record_of(game, ids->items[i])->name))
            ids->items[kept++] = ids->items[i];
    }
    ids->count = kept;
}

int32_t age_game_add_record(AgeGame *game, uint32_t selector, const char *name)
{
    if (!game->catalogs[selector])
        game->catalogs[selector] = AGE_NEW(AgeCatalog);
    AgeCatalog *catalog = game->catalogs[selector];
    int32_t id = age_resource_id(selector, catalog->records.count);
    if (!age_game_find(game, name, &id)) {
        age_file_names_set(&index_for(game, name)->ids_by_name, name, (uint32_t)id);
        age_array_push(&catalog->records, (AgeRecord){age_strdup(name)});
        age_game_edit_info(game)->record_counts[selector]++;
    }
    return id;
}

int32_t age_game_add_to(AgeGame *game, uint32_t selector, const char *name, AgeBytes content)
{
    int32_t id = age_game_add_record(game, selector, name);
    age_file_set_add_memory(&game->files, name, content);
    age_game_forget_script(game, id);
    return id;
}

int32_t age_game_add(AgeGame *game, const char *name, AgeBytes content)
{
    return age_game_add_to(game, 0, name, content);
}
