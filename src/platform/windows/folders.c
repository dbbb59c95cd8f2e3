/* Making, listing, syncing and removing folders. */
#include "platform/files.h"

#include <errno.h>

#include "base/file.h"
#include "platform/libc.h"
#include "platform/windows/win32.h"

typedef struct FolderEntry {
    char *name;
    DWORD attributes;
} FolderEntry;

typedef AGE_ARRAY(FolderEntry) FolderEntries;

static void free_entries(FolderEntries *entries)
{
    AGE_EACH (entry, entries)
        free(entry->name);
    age_array_free(entries);
}

/* Everything but "." and "..". Sets errno on failure. */
static bool read_entries(const char *folder, FolderEntries *entries)
{
    char *pattern = age_path_join(folder, "*");
    wchar_t *wide = age_win32_path(pattern);
    WIN32_FIND_DATAW found;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &found, FindExSearchNameMatch, NULL,
                                     FIND_FIRST_EX_LARGE_FETCH);
    bool opened = search != INVALID_HANDLE_VALUE || age_win32_fail();
    free(wide);
    free(pattern);
    if (!opened) {
        int cause = errno;
        AgePathKind kind = age_path_examine(folder, NULL);
        errno = kind == AGE_PATH_FILE ? ENOTDIR : cause;
        return kind == AGE_PATH_FOLDER && cause == ENOENT; /* an empty drive has not even "." */
    }
    do {
        const wchar_t *name = found.cFileName;
        if (wcscmp(name, L".") != 0 && wcscmp(name, L"..") != 0)
            age_array_push(entries,
                           ((FolderEntry){age_win32_narrow(name, wcslen(name)), found.dwFileAttributes}));
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return true;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

/* Windows' own files, such as desktop.ini and the recycle bin, are left out as Explorer leaves them out. */
bool age_folder_list(const char *path, AgeStringList *names, AgeError *error)
{
    const DWORD protected = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM;
    FolderEntries entries = {0};
    if (!read_entries(path, &entries))
        return age_fail_on_file(path, error);
    if (entries.count > 0)
        qsort(entries.items, entries.count, sizeof *entries.items, compare_entries);
    AGE_EACH (entry, &entries) {
        if (entry->name[0] != '.' && (entry->attributes & protected) != protected)
            age_array_push(names, age_strdup(entry->name));
    }
    free_entries(&entries);
    return true;
}

bool age_folder_make(const char *path)
{
    wchar_t *wide = age_win32_path(path);
    bool made = CreateDirectoryW(wide, NULL) || age_win32_fail();
    free(wide);
    return made;
}

bool age_folder_enter(const char *path)
{
    wchar_t *wide = age_win32_wide(path); /* a current folder cannot have the long form */
    bool entered = SetCurrentDirectoryW(wide) || age_win32_fail();
    free(wide);
    return entered;
}

/* A link to a folder is removed, and never entered. */
void age_folder_remove(const char *path)
{
    wchar_t *wide = age_win32_path(path);
    DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY) {
        FolderEntries entries = {0};
        if (!age_win32_is_link(wide))
            read_entries(path, &entries);
        AGE_EACH (entry, &entries) {
            char *inner = age_path_join(path, entry->name);
            age_folder_remove(inner);
            free(inner);
        }
        free_entries(&entries);
        SetFileAttributesW(wide, FILE_ATTRIBUTE_NORMAL); /* OneDrive marks its folders as read-only */
        RemoveDirectoryW(wide);
    } else if (attributes != INVALID_FILE_ATTRIBUTES) {
        age_path_delete(path, &(AgeError){0});
    }
    free(wide);
}

static bool flush(const char *path)
{
    HANDLE file = age_win32_open(path, GENERIC_WRITE, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool flushed = FlushFileBuffers(file) || age_win32_fail();
    CloseHandle(file);
    return flushed;
}

void age_folder_sync(const char *path)
{
    flush(path);
}

/* Only an administrator may flush a whole volume, so this goes through the files in and below `path`. */
bool age_volume_sync(const char *path)
{
    if (!age_is_folder(path))
        return flush(path);
    FolderEntries entries = {0};
    bool synced = read_entries(path, &entries);
    AGE_EACH (entry, &entries) {
        char *inner = age_path_join(path, entry->name);
        synced = synced && age_volume_sync(inner);
        free(inner);
    }
    free_entries(&entries);
    return synced;
}
