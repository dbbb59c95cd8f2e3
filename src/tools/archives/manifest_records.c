/* The part of a manifest that base games and append packs share: "archives" and "records". */
#include "tools/archives/manifest.h"

#include <string.h>

#include "base/file.h"
#include "base/wildcard.h"
#include "formats/file_kind.h"
#include "formats/file_name.h"
#include "formats/json.h"
#include "formats/patch_settings.h"
#include "platform/libc.h"

#define ACTIVITY "finding the sources"

typedef struct RecordPlanner {
    AgeVolume *volume;
    const char *folder;
    AgeNameMap taken_paths;
    AgeNameMap taken_names; /* to the index of the record */
    AgeWildcards wildcards;
    AgeShowProgress *progress;
    AgeError *error;
} RecordPlanner;

typedef struct RecordEntry {
    const char *file;
    const char *name; /* NULL for the default */
    uint32_t archive;
    int hotspot[2];
} RecordEntry;

char *age_default_record_name(const char *path)
{
    const char *extension = age_path_extension(path);
    if (age_path_has_extension(path, ".png"))
        extension = ".AGF";
    else if (age_path_has_extension(path, ".age") ||
             (age_path_has_extension(path, ".txt") && age_file_kind_at(path) == AGE_FILE_LISTING))
        extension = ".BIN";
    char *name = age_file_name_with_extension(age_path_name(path), extension);
    char *upper = age_file_name_upper(name);
    free(name);
    return upper;
}

static char *record_name(const RecordPlanner *planner, const RecordEntry *entry, const char *path)
{
    char *name = entry->name ? age_strdup(entry->name) : age_default_record_name(path);
    uint32_t selector = planner->volume->catalog.selector;
    if (selector == 0 || name[0] == '$')
        return name;
    char *prefixed = age_format("$%u$%s", selector, name);
    free(name);
    return prefixed;
}

static bool add_record(RecordPlanner *planner, const RecordEntry *entry, const char *path)
{
    AgeVolume *volume = planner->volume;
    char *name = record_name(planner, entry, path);
    uint32_t index = (uint32_t)volume->sources.count;
    age_array_push(&volume->catalog.records, (AgeRecord){name, entry->archive});
    age_array_push(&volume->sources,
                   (AgeRecordSource){age_strdup(path), entry->hotspot[0], entry->hotspot[1]});
    age_name_map_set(&planner->taken_paths, age_bytes_of_text(path), index);

    /* A catalog may hold a name twice, but when nobody asked for that it is a stale file or a slip. */
    uint32_t earlier;
    if (!entry->name && age_file_names_get(&planner->taken_names, name, &earlier))
        return age_fail(planner->error, "%s and %s would both be %s; remove one, or give it a \"name\"",
                        volume->sources.items[earlier].path, path, name);
    age_file_names_set(&planner->taken_names, name, index);
    return true;
}

/* What a wildcard passes over includes the results of packing a folder into itself. */
static bool is_meant_for_a_record(const RecordPlanner *planner, const char *path)
{
    static const char *const others[] = {
        AGE_MANIFEST_FILE, AGE_PATCH_SETTINGS_FILE, AGE_TUNNEL_FILE, "SYS?INI.BIN", "*.ALF", "*.AAI"};
    for (size_t i = 0; i < AGE_COUNT_OF(others); i++)
        if (fnmatch(others[i], age_path_name(path), FNM_CASEFOLD) == 0)
            return false;
    return age_is_file(path) && !age_name_map_get(&planner->taken_paths, age_bytes_of_text(path), NULL);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_matches(RecordPlanner *planner, const RecordEntry *entry)
{
    AgeStringList found = {0};
    bool ok = age_wildcards_match(&planner->wildcards, planner->folder, entry->file, &found);
    if (!ok)
        return age_fail(planner->error, "no file in %s matches %s", planner->folder, entry->file);
    qsort(found.items, found.count, sizeof *found.items, compare_paths);
    for (size_t i = 0; ok && i < found.count; i++) {
        age_show_progress(planner->progress, ACTIVITY, i, found.count);
        ok = !is_meant_for_a_record(planner, found.items[i]) || add_record(planner, entry, found.items[i]);
    }
    age_string_list_free(&found);
    return ok;
}

static bool add_entry(RecordPlanner *planner, const RecordEntry *entry)
{
    char *path = age_path_root_length(entry->file) ? age_strdup(entry->file)
                                                   : age_path_join(planner->folder, entry->file);
    bool ok = age_is_file(path) ? add_record(planner, entry, path)
              : strpbrk(entry->file, "*?[") && !entry->name
                  ? add_matches(planner, entry)
                  : age_fail(planner->error, "there is no file %s", path);
    free(path);
    return ok;
}

static bool find_archive(const RecordPlanner *planner, const char *name, uint32_t *index)
{
    const AgeStringList *archives = &planner->volume->catalog.archives;
    for (*index = 0; *index < archives->count; ++*index)
        if (strcasecmp(archives->items[*index], name) == 0)
            return true;
    return false;
}

static bool read_entry(RecordPlanner *planner, json_t *value)
{
    if (json_is_null(value)) {
        age_array_push(&planner->volume->catalog.records, (AgeRecord){age_strdup(AGE_PLACEHOLDER_NAME)});
        age_array_push(&planner->volume->sources, (AgeRecordSource){0});
        return true;
    }
    RecordEntry entry = {json_string_value(value)};
    const char *archive = NULL;
    if (!entry.file &&
        !age_json_unpack(value, planner->error, "{ss s?s s?s s?[ii!] !}", "file", &entry.file, "name",
                         &entry.name, "archive", &archive, "hotspot", &entry.hotspot[0], &entry.hotspot[1]))
        return false;
    if (archive && !find_archive(planner, archive, &entry.archive))
        return age_fail(planner->error, "%s is not one of \"archives\"", archive);
    return add_entry(planner, &entry);
}

static bool read_entries(RecordPlanner *planner, json_t *records)
{
    for (size_t i = 0; i < json_array_size(records); i++) {
        age_show_progress(planner->progress, ACTIVITY, i, json_array_size(records));
        if (!read_entry(planner, json_array_get(records, i)))
            return age_fail_in(planner->error, "entry %zu of \"records\"", i + 1);
    }
    size_t count = planner->volume->sources.count;
    return (count > 0 && count <= AGE_MAX_RECORDS) ||
           age_fail(planner->error, "\"records\" must be a list of 1 to %d files", AGE_MAX_RECORDS);
}

static bool add_whole_folder(RecordPlanner *planner)
{
    bool is_append = planner->volume->catalog.kind.is_append;
    if (add_matches(planner, &(RecordEntry){is_append ? "*AUTORUN.*" : "SYSTEM[345].*"}))
        return add_matches(planner, &(RecordEntry){"*"});
    if (planner->volume->sources.count > 0)
        return false;
    return age_fail(planner->error, "there is no script to start with: add %s.age, or list \"records\" in %s",
                    is_append ? "AUTORUN" : "SYSTEM4", AGE_MANIFEST_FILE);
}

static bool read_archives(RecordPlanner *planner, json_t *archives)
{
    AgeCatalog *catalog = &planner->volume->catalog;
    if (!archives) {
        age_array_push(&catalog->archives, catalog->kind.is_append
                                               ? age_format("APPEND%02u.ALF", catalog->selector)
                                               : age_strdup("DATA1.ALF"));
        return true;
    }
    if (json_array_size(archives) < 1 || json_array_size(archives) > AGE_MAX_ARCHIVES)
        return age_fail(planner->error, "\"archives\" must be a list of 1 to %d names", AGE_MAX_ARCHIVES);
    for (size_t index = 0; index < json_array_size(archives); index++) {
        const char *name = json_string_value(json_array_get(archives, index));
        uint32_t earlier;
        if (!name || strpbrk(name, "/\\") || name[0] == '.' || !age_path_has_extension(name, ".alf") ||
            find_archive(planner, name, &earlier))
            return age_fail(planner->error,
                            "entry %zu of \"archives\" must be a name of its own, like DATA1.ALF", index + 1);
        age_array_push(&catalog->archives, age_strdup(name));
    }
    return true;
}

bool age_volume_read_records(AgeVolume *volume, const char *folder, json_t *archives, json_t *records,
                             AgeShowProgress *progress, AgeError *error)
{
    RecordPlanner planner = {volume, folder, .progress = progress, .error = error};
    bool ok = read_archives(&planner, archives) &&
              (records ? read_entries(&planner, records) : add_whole_folder(&planner));
    age_name_map_free(&planner.taken_paths);
    age_name_map_free(&planner.taken_names);
    age_wildcards_free(&planner.wildcards);
    return ok;
}
