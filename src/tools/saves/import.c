#include "tools/saves/import.h"

#include "base/file.h"
#include "formats/file_name.h"
#include "formats/picture.h"
#include "formats/profile_file.h"
#include "formats/settings_file.h"
#include "formats/slot_file.h"
#include "machine/save_folder.h"
#include "machine/saved_letters.h"
#include "platform/libc.h"

/* From the top of a Wine prefix, saves are eight folders down. */
enum {
    MAX_SEARCH_DEPTH = 12
};

typedef enum Kind {
    KIND_PROFILE,
    KIND_SLOT,
    KIND_THUMBNAIL,
    KIND_READ_MARKS,
    KIND_SETTINGS,
    KIND_OTHER,
} Kind;

/* SAVE, a number of at least two digits that may be negative, and the extension. */
static bool is_slot_name(const char *name, const char *extension)
{
    if (strncasecmp(name, "SAVE", strlen("SAVE")) != 0)
        return false;
    const char *number = name + strlen("SAVE") + (name[strlen("SAVE")] == '-');
    size_t digits = strspn(number, "0123456789");
    return digits >= 2 && strcasecmp(number + digits, extension) == 0;
}

/* By name, since that is how the game will look for it. */
static Kind kind_of(const char *name)
{
    if (is_slot_name(name, ".DAT"))
        return KIND_SLOT;
    if (is_slot_name(name, ".STH"))
        return KIND_THUMBNAIL;
    if (strcasecmp(name, AGE_PROFILE_FILE) == 0)
        return KIND_PROFILE;
    if (strcasecmp(name, AGE_READ_MARKS_FILE) == 0)
        return KIND_READ_MARKS;
    return strcasecmp(name, AGE_SETTINGS_FILE) == 0 ? KIND_SETTINGS : KIND_OTHER;
}

/* The name is looked up as it is spelt first, so this reads just the file that `path` names. */
static bool read_source(const char *path, size_t limit, AgeBuffer *content, AgeError *error)
{
    char *folder = age_path_folder(path);
    AgeReadStatus status =
        age_save_folder_read(&(AgeSaveFolder){folder}, age_path_name(path), limit, content, error);
    free(folder);
    return status == AGE_READ_ABSENT ? age_fail(error, "%s: it is a link to nothing", path)
                                     : status == AGE_READ_OK;
}

static bool is_save_of(const AgeSaveOrigin *game, const char *path)
{
    AgeBuffer file = {0};
    AgeSaveHeader header;
    AgeError error;
    bool matches = kind_of(age_path_name(path)) <= KIND_SLOT &&
                   read_source(path, AGE_SAVE_HEADER_SIZE, &file, &error) &&
                   age_save_header_read(age_buffer_bytes(&file), &header, &error) &&
                   age_save_check_game(&header.origin, game, &error);
    age_buffer_free(&file);
    return matches;
}

/* Appends the paths of what a folder holds; none if it cannot be read. */
static void list_paths(const char *folder, AgeStringList *paths)
{
    AgeStringList names = {0};
    AgeError error;
    age_folder_list(folder, &names, &error);
    AGE_EACH (name, &names)
        age_array_push(paths, age_path_join(folder, *name));
    age_string_list_free(&names);
}

/* Links are not followed: a Wine prefix has one to the root of the file system. */
static void find_save_folders(const AgeSaveOrigin *game, const char *folder, int depth, AgeStringList *found)
{
    AgeStringList paths = {0};
    list_paths(folder, &paths);
    bool has_saves = false;
    AGE_EACH (path, &paths)
        has_saves = has_saves || is_save_of(game, *path);
    if (has_saves)
        age_array_push(found, age_strdup(folder));
    for (size_t i = 0; !has_saves && depth < MAX_SEARCH_DEPTH && i < paths.count; i++) {
        char *link = age_link_target(paths.items[i]);
        if (!link && age_is_folder(paths.items[i]))
            find_save_folders(game, paths.items[i], depth + 1, found);
        free(link);
    }
    age_string_list_free(&paths);
}

char *age_save_search(const AgeGameInfo *info, const char *from, AgeError *error)
{
    AgeSaveOrigin game = age_save_origin(info);
    AgeStringList found = {0};
    find_save_folders(&game, from, 0, &found);
    if (found.count == 0)
        age_fail(error, "%s: %s", from,
                 age_is_folder(from) ? "no saves of this game are in or below it" : "not a folder");
    else if (found.count > 1)
        age_fail(error, "both %s and %s hold saves of this game; name one", found.items[0], found.items[1]);
    char *source = found.count == 1 ? age_strdup(found.items[0]) : NULL;
    age_string_list_free(&found);
    return source;
}

static bool check_content(const AgeGameInfo *info, Kind kind, AgeBytes file, AgeError *error)
{
    AgeSaveOrigin game = age_save_origin(info);
    AgeProfile profile = {0};
    AgeSlot slot = {0};
    AgeImage image = {0};
    AgeReadMarks marks = {0};
    AgeSettings settings = {0};
    bool good = (kind == KIND_PROFILE && age_profile_file_read(file, &game, &profile, error)) ||
                (kind == KIND_SLOT && age_slot_file_read(file, info, &slot, error)) ||
                (kind == KIND_THUMBNAIL && age_bmp_decode(file, &image, error)) ||
                (kind == KIND_READ_MARKS && age_read_marks_file_read(file, &game, &marks, error)) ||
                (kind == KIND_SETTINGS && age_settings_file_read(file, &settings, error));
    age_profile_free(&profile);
    age_slot_free(&slot);
    age_image_free(&image);
    age_read_marks_free(&marks);
    return good;
}

/* One file that is to come in. It waits in the save folder, under a hidden name, until all have arrived. */
typedef struct Copy {
    char *name;
    char *incoming_name; /* NULL if the folder has the same file already */
    bool replaces;
} Copy;

/* Each stage takes one file at a step. */
typedef enum Stage {
    STAGE_RECEIVING,
    STAGE_KEEPING_OLD,
    STAGE_PUTTING_IN_PLACE,
    STAGE_DONE,
} Stage;

struct AgeSaveImporter {
    const AgeGameInfo *info;
    char *destination;
    AgeFolderLock *lock;
    AgeSaveFolder folder;
    bool may_replace;
    AgeStringList sources;
    AGE_ARRAY(Copy) copies;
    AgeNameMap seen; /* names; 1 for a file that was refused */
    AgeSaveImport *result;

    Stage stage;
    size_t next; /* of the sources while receiving, and then of the copies */
    bool has_failed;
    AgeError failure;
};

static bool receive(AgeSaveImporter *importer, const char *name, AgeBytes content, AgeError *error)
{
    AgeSaveFolder *folder = &importer->folder;
    AgeBuffer existing = {0};
    AgeReadStatus status = age_save_folder_read(folder, name, AGE_MAX_SAVE_FILE, &existing, error);
    bool is_same = status == AGE_READ_OK && age_bytes_equal(age_buffer_bytes(&existing), content);
    bool replaces = existing.size > 0 && !is_same;
    age_buffer_free(&existing);
    if (status == AGE_READ_INVALID)
        return false;
    if (replaces && !importer->may_replace) {
        age_fail(error, "it exists and differs, so nothing was copied; --force replaces it");
        return age_save_folder_fail_in(folder, name, error);
    }
    Copy copy = {age_strdup(name), is_same ? NULL : age_format(".%s.new", name), replaces};
    age_array_push(&importer->copies, copy);
    return is_same || age_save_folder_write(folder, copy.incoming_name, content, error);
}

/* A thumbnail alone would become the picture of whatever save has that number here. */
static bool check_slot_of_thumbnail(const AgeSaveImporter *importer, const char *name, AgeError *error)
{
    char *slot = age_file_name_with_extension(name, ".DAT");
    uint32_t refused = 0;
    age_file_names_get(&importer->seen, slot, &refused);
    free(slot);
    return !refused || age_fail(error, "its slot was refused");
}

/* A bad file is noted and passed over. False if the import cannot go on. */
static bool consider(AgeSaveImporter *importer, const char *path, AgeError *error)
{
    if (age_file_names_get(&importer->seen, age_path_name(path), NULL))
        return true;
    char *name = age_file_name_upper(age_path_name(path));
    Kind kind = kind_of(name);
    AgeBuffer content = {0};
    bool good = read_source(path, AGE_MAX_SAVE_FILE, &content, error) &&
                ((check_content(importer->info, kind, age_buffer_bytes(&content), error) &&
                  (kind != KIND_THUMBNAIL || check_slot_of_thumbnail(importer, name, error))) ||
                 age_fail_in(error, "%s", path));
    age_file_names_set(&importer->seen, name, !good);
    if (!good)
        age_array_push(&importer->result->refused, age_strdup(error->message));
    bool goes_on = !good || receive(importer, name, age_buffer_bytes(&content), error);
    age_buffer_free(&content);
    free(name);
    return goes_on;
}

/* In the order of their kinds. The original keeps its settings one folder above the saves. */
static AgeStringList list_sources(const char *folder)
{
    AgeStringList paths = {0}, sources = {0};
    list_paths(folder, &paths);
    size_t own_count = paths.count;
    char *parent = age_path_join(folder, "..");
    list_paths(parent, &paths);
    for (Kind wanted = 0; wanted < KIND_OTHER; wanted++) {
        for (size_t i = 0; i < (wanted == KIND_SETTINGS ? paths.count : own_count); i++) {
            if (kind_of(age_path_name(paths.items[i])) == wanted)
                age_array_push(&sources, age_strdup(paths.items[i]));
        }
    }
    free(parent);
    age_string_list_free(&paths);
    return sources;
}

/* A backup belongs to the file that is being replaced: the game must not fall back on it, or write over it.
 */
static const char *outdated_backup(const Copy *copy)
{
    Kind kind = copy->incoming_name ? kind_of(copy->name) : KIND_OTHER;
    if (kind == KIND_PROFILE)
        return AGE_PROFILE_BACKUP;
    return kind == KIND_READ_MARKS ? AGE_READ_MARKS_BACKUP : NULL;
}

static bool keep_old_files(AgeSaveFolder *folder, const Copy *copy, AgeError *error)
{
    const char *backup = outdated_backup(copy);
    return (!copy->replaces || age_save_folder_keep_copy(folder, copy->name, AGE_KEPT_REPLACED, error)) &&
           (!backup || age_save_folder_keep_copy(folder, backup, AGE_KEPT_REPLACED, error));
}

/* Saves are of use without the notes on their letters, so a failure here only counts as a refused file. */
static void receive_letters(AgeSaveImporter *importer)
{
    AgeError error;
    if (!age_saved_letters_import(&(AgeSaveFolder){importer->result->source}, &importer->folder, &error))
        age_array_push(&importer->result->refused, age_strdup(error.message));
}

/* This needs no more room on the disk. */
static bool put_in_place(AgeSaveImporter *importer, Copy *copy, AgeError *error)
{
    AgeSaveFolder *folder = &importer->folder;
    const char *backup = outdated_backup(copy);
    if ((backup && age_save_folder_has(folder, backup) && !age_save_folder_remove(folder, backup, error)) ||
        (copy->incoming_name && !age_save_folder_rename(folder, copy->incoming_name, copy->name, error)))
        return false;
    free(copy->incoming_name);
    copy->incoming_name = NULL;
    age_array_push(&importer->result->copied, age_strdup(copy->name));
    return true;
}

AgeSaveImporter *age_save_importer_new(const AgeGameInfo *info, const char *from, const char *to,
                                       bool replace, AgeSaveImport *import, AgeError *error)
{
    import->source = age_save_search(info, from, error);
    AgeFolderLock *lock = import->source ? age_save_folder_lock(to, error) : NULL;
    if (!lock)
        return NULL;
    AgeSaveImporter *importer = AGE_NEW(AgeSaveImporter);
    char *destination = age_strdup(to);
    *importer = (AgeSaveImporter){
        info, destination, lock, {destination}, replace, list_sources(import->source), .result = import};
    return importer;
}

static size_t files_of_stage(const AgeSaveImporter *importer)
{
    return importer->stage == STAGE_RECEIVING ? importer->sources.count : importer->copies.count;
}

static bool take_file(AgeSaveImporter *importer, size_t index, AgeError *error)
{
    if (importer->stage == STAGE_RECEIVING)
        return consider(importer, importer->sources.items[index], error);
    Copy *copy = &importer->copies.items[index];
    return importer->stage == STAGE_KEEPING_OLD ? keep_old_files(&importer->folder, copy, error)
                                                : put_in_place(importer, copy, error);
}

static void end_stage(AgeSaveImporter *importer)
{
    if (importer->stage == STAGE_KEEPING_OLD)
        receive_letters(importer);
    else if (importer->stage == STAGE_PUTTING_IN_PLACE)
        age_save_folder_sync(&importer->folder);
    importer->stage++;
    importer->next = 0;
}

bool age_save_importer_step(AgeSaveImporter *importer, size_t *done, size_t *total)
{
    if (importer->next < files_of_stage(importer))
        importer->has_failed = !take_file(importer, importer->next++, &importer->failure);
    else
        end_stage(importer);
    if (importer->has_failed)
        importer->stage = STAGE_DONE;
    /* Receiving is nearly all the work, so the later stages count as one file. */
    *total = importer->sources.count + 1;
    *done = importer->stage == STAGE_RECEIVING ? importer->next : *total - (importer->stage != STAGE_DONE);
    return importer->stage != STAGE_DONE;
}

bool age_save_importer_end(AgeSaveImporter *importer, AgeError *error)
{
    while (importer->stage == STAGE_PUTTING_IN_PLACE)
        age_save_importer_step(importer, &(size_t){0}, &(size_t){0});
    bool is_done = importer->stage == STAGE_DONE && !importer->has_failed;
    if (!is_done)
        age_fail(error, "%s", importer->has_failed ? importer->failure.message : "it was stopped");
    AGE_EACH (copy, &importer->copies) {
        if (copy->incoming_name)
            age_save_folder_remove(&importer->folder, copy->incoming_name, &(AgeError){0});
        free(copy->incoming_name);
        free(copy->name);
    }
    age_array_free(&importer->copies);
    age_name_map_free(&importer->seen);
    age_string_list_free(&importer->sources);
    age_folder_unlock(importer->lock);
    free(importer->destination);
    free(importer);
    return is_done;
}

bool age_save_import(const AgeGameInfo *info, const char *from, const char *to, bool replace,
                     AgeShowProgress *progress, AgeSaveImport *import, AgeError *error)
{
    AgeSaveImporter *importer = age_save_importer_new(info, from, to, replace, import, error);
    for (bool has_more = importer; has_more;) {
        size_t done, total;
        has_more = age_save_importer_step(importer, &done, &total);
        age_show_progress(progress, "importing", done, total);
    }
    return importer && age_save_importer_end(importer, error);
}

void age_save_import_free(AgeSaveImport *import)
{
    free(import->source);
    age_string_list_free(&import->copied);
    age_string_list_free(&import->refused);
}
