#include "platform/windows/win32.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>

#include "base/memory.h"

#define LONG_PREFIX L"\\\\?\\"
#define LONG_NETWORK_PREFIX L"\\\\?\\UNC\\"
#define NETWORK_PREFIX L"\\\\"

enum {
    RETRY_PAUSE_MS = 20
};

wchar_t *age_win32_wide(const char *text)
{
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = age_alloc((size_t)length + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *age_win32_narrow(const wchar_t *text, size_t length)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, text, (int)length, NULL, 0, NULL, NULL);
    char *narrow = age_alloc((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, text, (int)length, narrow, size, NULL, NULL);
    return narrow;
}

/* What follows `prefix`, or NULL if the text starts otherwise. */
static const wchar_t *after(const wchar_t *text, const wchar_t *prefix)
{
    return wcsncmp(text, prefix, wcslen(prefix)) == 0 ? text + wcslen(prefix) : NULL;
}

static wchar_t *joined(const wchar_t *start, const wchar_t *rest)
{
    wchar_t *whole = age_alloc(wcslen(start) + wcslen(rest) + 1, sizeof *whole);
    return wcscat(wcscpy(whole, start), rest);
}

/* Windows drops the dots and spaces that end a path, but not those that end a folder's name within it. A
 * folder for the title "Well..." would be made under one name, and looked for under another. */
static void trim_names(wchar_t *path)
{
    wchar_t *end = path;
    for (const wchar_t *at = path; *at; at++) {
        while (*at == '\\' && end > path && (end[-1] == '.' || end[-1] == ' '))
            end--;
        *end++ = *at;
    }
    *end = '\0';
}

wchar_t *age_win32_path(const char *path)
{
    wchar_t *given = age_win32_wide(path);
    wchar_t *full = NULL;
    for (DWORD room = 0, needed = MAX_PATH; needed > room;) {
        room = needed;
        free(full);
        full = age_alloc(room + 1, sizeof *full);
        needed = GetFullPathNameW(given, room, full, NULL);
    }
    free(given);
    if (!*full || after(full, LONG_PREFIX) || after(full, AGE_WIN32_DEVICE_PREFIX))
        return full;
    trim_names(full);
    const wchar_t *server = after(full, NETWORK_PREFIX);
    wchar_t *prefixed = server ? joined(LONG_NETWORK_PREFIX, server) : joined(LONG_PREFIX, full);
    free(full);
    return prefixed;
}

char *age_win32_plain_path(const wchar_t *path)
{
    const wchar_t *server = after(path, LONG_NETWORK_PREFIX), *drive = after(path, LONG_PREFIX);
    wchar_t *wide = server ? joined(NETWORK_PREFIX, server) : joined(L"", drive ? drive : path);
    char *plain = age_win32_narrow(wide, wcslen(wide));
    free(wide);
    for (char *separator = plain; (separator = strchr(separator, '\\'));)
        *separator = '/';
    return plain;
}

bool age_win32_is_worth_retrying(int *patience_ms)
{
    DWORD code = GetLastError();
    if ((code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION) || *patience_ms <= 0)
        return age_win32_fail();
    Sleep(RETRY_PAUSE_MS);
    *patience_ms -= RETRY_PAUSE_MS;
    return true;
}

/* Here a denial is final: it is the answer for a folder that is not ours, such as Program Files. */
HANDLE age_win32_open(const char *path, DWORD access, DWORD disposition)
{
    wchar_t *wide = age_win32_path(path);
    HANDLE file;
    int patience_ms = AGE_WIN32_PATIENCE_MS;
    do {
        file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                           disposition, FILE_FLAG_BACKUP_SEMANTICS, NULL);
        if (GetLastError() == ERROR_ACCESS_DENIED)
            patience_ms = 0;
    } while (file == INVALID_HANDLE_VALUE && age_win32_is_worth_retrying(&patience_ms));
    free(wide);
    return file;
}

bool age_win32_is_link(const wchar_t *path)
{
    DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return false;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(path, &entry);
    return search != INVALID_HANDLE_VALUE && FindClose(search) &&
           IsReparseTagNameSurrogate(entry.dwReserved0);
}

bool age_win32_fail(void)
{
    static const struct {
        DWORD code;
        int number;
    } meanings[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},      {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},       {ERROR_BAD_NETPATH, ENOENT},
        {ERROR_BAD_NET_NAME, ENOENT},        {ERROR_BAD_PATHNAME, ENOENT},
        {ERROR_INVALID_NAME, EINVAL},        {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_ACCESS_DENIED, EACCES},       {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_SHARING_VIOLATION, EBUSY},    {ERROR_LOCK_VIOLATION, EBUSY},
        {ERROR_ALREADY_EXISTS, EEXIST},      {ERROR_FILE_EXISTS, EEXIST},
        {ERROR_DISK_FULL, ENOSPC},           {ERROR_HANDLE_DISK_FULL, ENOSPC},
        {ERROR_DIRECTORY, ENOTDIR},          {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
        {ERROR_NOT_SAME_DEVICE, EXDEV},      {ERROR_NOT_READY, ENODEV},
        {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    };
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < AGE_COUNT_OF(meanings); i++) {
        if (meanings[i].code == code)
            errno = meanings[i].number;
    }
    return false;
}

/* tmpfile() would want to write to the root of the drive, which users may not. */
FILE *age_win32_scratch_stream(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    if (!GetTempPathW(AGE_COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"age", 0, path)) {
        age_win32_fail();
        return NULL;
    }
    int file = _wopen(path, O_RDWR | O_APPEND | O_BINARY | O_TEMPORARY | O_NOINHERIT | _O_SHORT_LIVED);
    return file < 0 ? NULL : _fdopen(file, "a+b");
}

char *age_win32_scratch_text(int file, size_t *size)
{
    long length = AGE_MAX(_filelength(file), 0);
    char *text = age_alloc((size_t)length + 1, 1);
    _lseek(file, 0, SEEK_SET);
    int got = _read(file, text, (unsigned)length);
    if (size)
        *size = (size_t)AGE_MAX(got, 0);
    return text;
}
