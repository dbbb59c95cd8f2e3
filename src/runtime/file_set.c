#include "runtime/file_set.h"

#include <sys/stat.h>

#include "base/file.h"
#include "formats/file_name.h"

static void add(AgeFileSet *set, const char *name, AgeSetFile file)
{
    age_file_names_set(&set->by_name, name, (uint32_t)set->files.count);
    age_array_push(&set->files, file);
}

bool age_file_set_add_folder(AgeFileSet *set, const char *folder, AgeOrigin origin, AgeError *error)
{
    AgeStringList names = {0};
    bool ok = age_folder_list(folder, &names, error);
    AGE_EACH (name, &names)
        add(set, *name, (AgeSetFile){origin, age_path_join(folder, *name)});
    age_string_list_free(&names);
    return ok;
}

bool age_file_set_add_fanpatch(AgeFileSet *set, const char *path, AgeError *error)
{
    AgeFanpatch fanpatch;
    if (!age_fanpatch_open(path, &fanpatch, error))
        return false;
    for (size_t i = 0; i < fanpatch.entries.count; i++)
        add(set, fanpatch.entries.items[i].name,
            (AgeSetFile){AGE_ORIGIN_FANPATCH, age_strdup(path), set->fanpatches.count, i});
    age_array_push(&set->fanpatches, fanpatch);
    return true;
}

void age_file_set_add_memory(AgeFileSet *set, const char *name, AgeBytes content)
{
    AgeSetFile file = {AGE_ORIGIN_MEMORY, .is_loaded = true};
    age_buffer_put(&file.copy, content.data, content.size);
    add(set, name, file);
}

void age_file_set_free(AgeFileSet *set)
{
    AGE_EACH (file, &set->files) {
        free(file->path);
        age_buffer_free(&file->copy);
        if (file->mapping.data)
            age_file_unmap(file->mapping);
    }
    AGE_EACH (fanpatch, &set->fanpatches)
        age_fanpatch_close(fanpatch);
    age_array_free(&set->files);
    age_array_free(&set->fanpatches);
    age_name_map_free(&set->by_name);
}

static bool is_on_disk(const AgeSetFile *file)
{
    return file->origin != AGE_ORIGIN_FANPATCH && file->origin != AGE_ORIGIN_MEMORY;
}

AgeSetFile *age_file_set_find(const AgeFileSet *set, const char *name)
{
    uint32_t index;
    if (!age_file_names_get(&set->by_name, name, &index))
        return NULL;
    /* Listing a folder does not look at its entries, so one may turn out to be a folder itself. */
    AgeSetFile *file = &set->files.items[index];
    return file->is_loaded || !is_on_disk(file) || age_is_file(file->path) ? file : NULL;
}

static const AgeFanpatchEntry *entry_of(const AgeFileSet *set, const AgeSetFile *file)
{
    return &set->fanpatches.items[file->fanpatch].entries.items[file->fanpatch_entry];
}

static AgeBytes content_of(const AgeSetFile *file)
{
    return is_on_disk(file) ? file->mapping : age_buffer_bytes(&file->copy);
}

uint64_t age_file_set_size(const AgeFileSet *set, const AgeSetFile *file)
{
    if (file->is_loaded)
        return content_of(file).size;
    if (file->origin == AGE_ORIGIN_FANPATCH)
        return entry_of(set, file)->size;
    struct stat status;
    return stat(file->path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static bool load(AgeFileSet *set, AgeSetFile *file, AgeError *error)
{
    if (is_on_disk(file))
        return age_file_map(file->path, &file->mapping, error);
    if (age_fanpatch_read(&set->fanpatches.items[file->fanpatch], entry_of(set, file), &file->copy, error))
        return true;
    age_buffer_free(&file->copy);
    return age_fail_in(error, "%s", file->path);
}

bool age_file_set_read(AgeFileSet *set, AgeSetFile *file, AgeBytes *content, AgeError *error)
{
    if (!file->is_loaded && !load(set, file, error))
        return false;
    file->is_loaded = true;
    *content = content_of(file);
    return true;
}
