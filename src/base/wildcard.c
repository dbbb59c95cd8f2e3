#include "base/wildcard.h"

#include "base/file.h"
#include "platform/libc.h"

#define SPECIAL_CHARACTERS "*?[\\"

static AgeFolderIndex *index_of(AgeWildcards *wildcards, const char *folder)
{
    uint32_t index = (uint32_t)wildcards->indexes.count;
    if (!age_name_map_get(&wildcards->folders, age_bytes_of_text(folder), &index)) {
        age_array_push(&wildcards->indexes, (AgeFolderIndex){0});
        age_folder_index_refresh(age_array_last(&wildcards->indexes), folder);
        age_name_map_set(&wildcards->folders, age_bytes_of_text(folder), index);
    }
    return &wildcards->indexes.items[index];
}

static void match_within(AgeWildcards *wildcards, const char *folder, const char *pattern,
                         AgeStringList *paths);

static void descend(AgeWildcards *wildcards, const char *folder, const char *name, const char *rest,
                    AgeStringList *paths)
{
    char *path = age_path_join(folder, name);
    if (*rest)
        match_within(wildcards, path, rest, paths);
    else
        age_array_push(paths, age_strdup(path));
    free(path);
}

/* Matches the pattern's first name against those in `folder`. */
static void match_within(AgeWildcards *wildcards, const char *folder, const char *pattern,
                         AgeStringList *paths)
{
    size_t length = strcspn(pattern, AGE_PATH_SEPARATORS);
    const char *rest = pattern + length + strspn(pattern + length, AGE_PATH_SEPARATORS);
    char *wanted = age_strndup(pattern, length);
    size_t literal = strcspn(wanted, SPECIAL_CHARACTERS);
    if (wanted[0] == '.' && literal == length && *rest) {
        descend(wildcards, folder, wanted, rest, paths); /* no listing has ".." or a hidden folder */
    } else {
        AgeStringList names = age_folder_index_find(index_of(wildcards, folder), wanted, literal);
        AGE_EACH (name, &names) {
            if (fnmatch(wanted, *name, FNM_CASEFOLD) == 0)
                descend(wildcards, folder, *name, rest, paths);
        }
    }
    free(wanted);
}

bool age_wildcards_match(AgeWildcards *wildcards, const char *folder, const char *pattern,
                         AgeStringList *paths)
{
    size_t before = paths->count;
    size_t root_length = age_path_root_length(pattern);
    char *start = root_length ? age_strndup(pattern, root_length) : age_strdup(folder);
    match_within(wildcards, start, pattern + root_length, paths);
    free(start);
    return paths->count > before;
}

void age_wildcards_free(AgeWildcards *wildcards)
{
    AGE_EACH (index, &wildcards->indexes)
        age_folder_index_free(index);
    age_array_free(&wildcards->indexes);
    age_name_map_free(&wildcards->folders);
}

bool age_folder_match(const char *folder, const char *pattern, AgeStringList *paths)
{
    AgeWildcards wildcards = {0};
    bool any = age_wildcards_match(&wildcards, folder, pattern, paths);
    age_wildcards_free(&wildcards);
    return any;
}
