#include "formats/file_name.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/folder_index.h"
#include "base/utf8.h"
#include "platform/libc.h"

enum {
    SCENE_NUMBER_DIGITS = 4
};

char *age_file_name_as_in_catalog(const char *name, const AgeCodePage *cp932)
{
    for (const char *at = name; *at;)
        if (age_utf8_next(&at) == AGE_REPLACEMENT_CHARACTER)
            return age_codepage_to_utf8(cp932, name);
    return age_compose_letters(name);
}

char *age_file_name_upper(const char *name)
{
    char *upper = age_strdup(name);
    for (char *letter = upper; *letter; letter++)
        if (*letter >= 'a' && *letter <= 'z')
            *letter += 'A' - 'a';
    return upper;
}

char *age_file_name_with_extension(const char *name, const char *extension)
{
    return age_format("%.*s%s", (int)(strlen(name) - strlen(age_path_extension(name))), name, extension);
}

bool age_is_script_name(const char *name)
{
    static const char *const engine_files[] = {"SYS?INI.BIN", "SYS?AB.BIN", "SYS?RK.BIN"};
    if (!age_path_has_extension(name, ".bin"))
        return false;
    for (size_t i = 0; i < AGE_COUNT_OF(engine_files); i++)
        if (fnmatch(engine_files[i], name, FNM_CASEFOLD) == 0)
            return false;
    return true;
}

bool age_is_scene_name(const char *name)
{
    const char *append_mark = strrchr(name, '$'); /* as in $1$SC7000.BIN */
    name = append_mark ? append_mark + 1 : name;
    return toupper((unsigned char)name[0]) == 'S' && name[1] && strchr("CGNPcgnp", name[1]) &&
           strspn(name + 2, "0123456789") == SCENE_NUMBER_DIGITS;
}

bool age_is_source_name(const char *name)
{
    return age_path_has_extension(name, ".age") || age_path_has_extension(name, ".txt");
}

bool age_is_catalog_name(const char *name)
{
    return fnmatch("SYS?INI.BIN", name, FNM_CASEFOLD) == 0 || age_path_has_extension(name, ".aai");
}

bool age_file_names_get(const AgeNameMap *names, const char *name, uint32_t *index)
{
    char *key = age_file_name_upper(name);
    bool found = age_name_map_get(names, age_bytes_of_text(key), index);
    free(key);
    return found;
}

void age_file_names_set(AgeNameMap *names, const char *name, uint32_t index)
{
    char *key = age_file_name_upper(name);
    age_name_map_set(names, age_bytes_of_text(key), index);
    free(key);
}

char *age_file_name_in_folder(const char *folder, const char *name)
{
    AgeFolderIndex index = {0};
    char *path = age_folder_index_path(&index, folder, name);
    age_folder_index_free(&index);
    return path;
}
