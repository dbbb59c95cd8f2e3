#include "base/folder_index.h"

#include "base/file.h"
#include "platform/libc.h"

static int compare_names(const void *a, const void *b)
{
    const char *first = *(char *const *)a, *second = *(char *const *)b;
    int order = strcasecmp(first, second);
    return order ? order : strcmp(first, second);
}

void age_folder_index_refresh(AgeFolderIndex *index, const char *folder)
{
    AgeFileStamp stamp;
    age_path_examine(folder, &stamp);
    if (index->names.count > 0 && memcmp(&stamp, &index->stamp, sizeof stamp) == 0)
        return;
    age_folder_index_free(index);
    age_folder_list(folder, &index->names, &(AgeError){0}); /* whoever uses a path meets the same obstacle */
    age_array_sort(&index->names, compare_names);
    index->stamp = stamp;
}

AgeStringList age_folder_index_find(const AgeFolderIndex *index, const char *prefix, size_t length)
{
    AgeStringList names = index->names;
    size_t first = 0;
    for (size_t high = names.count; first < high;) {
        size_t middle = (first + high) / 2;
        if (strncasecmp(names.items[middle], prefix, length) < 0)
            first = middle + 1;
        else
            high = middle;
    }
    size_t end = first;
    while (end < names.count && strncasecmp(names.items[end], prefix, length) == 0)
        end++;
    return first < end ? (AgeStringList){names.items + first, end - first} : (AgeStringList){0};
}

char *age_folder_index_path(AgeFolderIndex *index, const char *folder, const char *name)
{
    age_folder_index_refresh(index, folder);
    AgeStringList found = age_folder_index_find(index, name, strlen(name) + 1);
    return age_path_join(folder, found.count > 0 ? *age_array_last(&found) : name);
}

void age_folder_index_free(AgeFolderIndex *index)
{
    age_string_list_free(&index->names);
}
