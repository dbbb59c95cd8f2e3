/* Paths, single files and locks. */
#include "platform/files.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <io.h>

#include "base/file.h"
#include "platform/windows/win32.h"

enum {
    /* A scanner may need long for a folder of thousands of new files, and giving up would discard them. */
    FOLDER_PATIENCE_MS = 30000,
    WRITE_BUFFER_SIZE = 1 << 16, /* most files then take one write, and so one turn of a scanner */
    FILE_RENAME_INFO_EX = 22,    /* FileRenameInfoEx, which mingw's headers leave out */
};

static bool is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

size_t age_path_root_length(const char *path)
{
    if (isalpha((uint8_t)path[0]) && path[1] == ':')
        return 2 + is_separator(path[2]);
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    size_t length = 2; /* then a server and a share */
    for (int names = 0; names < 2; names++) {
        length += strcspn(path + length, AGE_PATH_SEPARATORS);
        length += path[length] != '\0';
    }
    return length;
}

char *age_path_resolve(const char *path)
{
    HANDLE file = age_win32_open(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD room = GetFinalPathNameByHandleW(file, NULL, 0, 0) + 1;
    wchar_t *wide = age_alloc(room, sizeof *wide);
    if (!GetFinalPathNameByHandleW(file, wide, room, 0)) { /* RAM disks and some shared folders cannot say */
        free(wide);
        wide = age_win32_path(path);
    }
    CloseHandle(file);
    char *resolved = age_win32_plain_path(wide);
    free(wide);
    return resolved;
}

static uint64_t from_halves(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static int64_t nanoseconds_since_1970(FILETIME time)
{
    const uint64_t ticks_until_1970 = 116444736000000000; /* a tick is 100 ns, and they count from 1601 */
    return (int64_t)((from_halves(time.dwHighDateTime, time.dwLowDateTime) - ticks_until_1970) * 100);
}

static AgePathKind kind_of(DWORD attributes)
{
    return attributes & FILE_ATTRIBUTE_DIRECTORY ? AGE_PATH_FOLDER : AGE_PATH_FILE;
}

AgeFileVersion age_win32_version(HANDLE file)
{
    LARGE_INTEGER size = {0};
    FILETIME modified = {0};
    GetFileSizeEx(file, &size);
    GetFileTime(file, NULL, NULL, &modified);
    return (AgeFileVersion){(uint64_t)size.QuadPart, nanoseconds_since_1970(modified)};
}

static AgePathKind examine_by_opening(const char *path, AgeFileStamp *stamp)
{
    *stamp = (AgeFileStamp){0};
    HANDLE file = age_win32_open(path, 0, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return AGE_PATH_ABSENT;
    BY_HANDLE_FILE_INFORMATION info;
    bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &info);
    CloseHandle(file);
    if (!is_on_disk)
        return AGE_PATH_DEVICE;
    *stamp = (AgeFileStamp){
        .identity = {info.dwVolumeSerialNumber, from_halves(info.nFileIndexHigh, info.nFileIndexLow)},
        .size = from_halves(info.nFileSizeHigh, info.nFileSizeLow),
        .modified_ns = nanoseconds_since_1970(info.ftLastWriteTime),
    };
    return kind_of(info.dwFileAttributes);
}

/* Asking by name follows no link and knows no device, so those are opened after all. */
AgePathKind age_win32_describe(const char *path, AgeFileVersion *version)
{
    wchar_t *wide = age_win32_path(path);
    WIN32_FILE_ATTRIBUTE_DATA info;
    bool is_device = wcsncmp(wide, AGE_WIN32_DEVICE_PREFIX, wcslen(AGE_WIN32_DEVICE_PREFIX)) == 0;
    bool is_known =
        !is_device && (GetFileAttributesExW(wide, GetFileExInfoStandard, &info) || age_win32_fail());
    bool is_absent = !is_device && !is_known && errno == ENOENT;
    free(wide);
    if (is_known && !(info.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        *version = (AgeFileVersion){from_halves(info.nFileSizeHigh, info.nFileSizeLow),
                                    nanoseconds_since_1970(info.ftLastWriteTime)};
        return kind_of(info.dwFileAttributes);
    }
    AgeFileStamp stamp = {0};
    AgePathKind kind = is_absent ? AGE_PATH_ABSENT : examine_by_opening(path, &stamp);
    *version = (AgeFileVersion){stamp.size, stamp.modified_ns};
    return kind;
}

AgePathKind age_path_examine(const char *path, AgeFileStamp *stamp)
{
    return stamp ? examine_by_opening(path, stamp) : age_win32_describe(path, &(AgeFileVersion){0});
}

bool age_is_file(const char *path)
{
    return age_path_examine(path, NULL) == AGE_PATH_FILE;
}

bool age_is_same_file(const char *a, const char *b)
{
    AgeFileStamp first, second;
    return age_path_examine(a, &first) != AGE_PATH_ABSENT && first.identity.index != 0 &&
           age_path_examine(b, &second) != AGE_PATH_ABSENT && first.identity.index == second.identity.index &&
           first.identity.volume == second.identity.volume;
}

char *age_link_target(const char *path)
{
    wchar_t *wide = age_win32_path(path);
    bool is_link = age_win32_is_link(wide);
    free(wide);
    return is_link ? age_path_resolve(path) : NULL;
}

FILE *age_stream_open(const char *path, bool to_write)
{
    HANDLE file = to_write ? age_win32_open(path, GENERIC_WRITE, CREATE_ALWAYS)
                           : age_win32_open(path, GENERIC_READ, OPEN_EXISTING);
    int descriptor = file == INVALID_HANDLE_VALUE ? -1 : _open_osfhandle((intptr_t)file, O_NOINHERIT);
    FILE *stream = descriptor < 0 ? NULL : _fdopen(descriptor, to_write ? "wb" : "rb");
    if (stream && to_write) {
        setvbuf(stream, NULL, _IOFBF, WRITE_BUFFER_SIZE);
        return stream;
    }
    int cause = errno;
    if (age_is_folder(path)) {
        if (stream)
            fclose(stream);
        stream = NULL;
        cause = EISDIR;
    }
    errno = cause;
    return stream;
}

bool age_stream_sync(FILE *stream)
{
    return _commit(_fileno(stream)) == 0;
}

/* Files that were copied from a disc are read-only, which Windows takes to forbid replacing and deleting them
 * too. Returns whether this one was. GetLastError() stays as it was. */
static bool lift_read_only(const wchar_t *path)
{
    DWORD code = GetLastError();
    DWORD attributes = code == ERROR_ACCESS_DENIED ? GetFileAttributesW(path) : INVALID_FILE_ATTRIBUTES;
    bool is_lifted = !(attributes & FILE_ATTRIBUTE_DIRECTORY) && attributes & FILE_ATTRIBUTE_READONLY &&
                     SetFileAttributesW(path, attributes & ~(DWORD)FILE_ATTRIBUTE_READONLY);
    SetLastError(code);
    return is_lifted;
}

/* MoveFileExW() never replaces a file that is open. NTFS can do that, if the reader allows deleting, as
 * scanners and agevm itself do. GetLastError() stays as it was. */
static bool replace_open_file(const wchar_t *source, const wchar_t *target)
{
    DWORD code = GetLastError();
    HANDLE file = CreateFileW(source, DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    bool is_replaced = false;
    if (file != INVALID_HANDLE_VALUE) {
        DWORD name_size = (DWORD)(wcslen(target) * sizeof *target),
              size = sizeof(FILE_RENAME_INFO) + name_size;
        FILE_RENAME_INFO *request = age_alloc(size, 1);
        request->Flags = FILE_RENAME_FLAG_REPLACE_IF_EXISTS | FILE_RENAME_FLAG_POSIX_SEMANTICS;
        request->FileNameLength = name_size;
        memcpy((char *)request + offsetof(FILE_RENAME_INFO, FileName), target, name_size);
        is_replaced =
            SetFileInformationByHandle(file, (FILE_INFO_BY_HANDLE_CLASS)FILE_RENAME_INFO_EX, request, size);
        free(request);
        CloseHandle(file);
    }
    SetLastError(code);
    return is_replaced;
}

static bool move(const wchar_t *source, const wchar_t *target)
{
    return MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING) ||
           (lift_read_only(target) && MoveFileExW(source, target, MOVEFILE_REPLACE_EXISTING)) ||
           (GetLastError() == ERROR_ACCESS_DENIED && replace_open_file(source, target));
}

bool age_path_replace(const char *from, const char *to, AgeError *error)
{
    wchar_t *source = age_win32_path(from), *target = age_win32_path(to);
    bool moved = move(source, target);
    if (!moved) {
        bool is_new_folder = age_is_folder(from) && age_path_examine(to, NULL) == AGE_PATH_ABSENT;
        int patience_ms = is_new_folder ? FOLDER_PATIENCE_MS : AGE_WIN32_PATIENCE_MS;
        do
            moved = move(source, target);
        while (!moved && age_win32_is_worth_retrying(&patience_ms));
    }
    free(source);
    free(target);
    return moved || age_fail(error, "%s: cannot write: %s", to, strerror(errno));
}

bool age_path_delete(const char *path, AgeError *error)
{
    wchar_t *wide = age_win32_path(path);
    bool deleted;
    int patience_ms = AGE_WIN32_PATIENCE_MS;
    do
        deleted = DeleteFileW(wide) || (lift_read_only(wide) && DeleteFileW(wide));
    while (!deleted && age_win32_is_worth_retrying(&patience_ms));
    free(wide);
    return deleted || errno == ENOENT || age_fail(error, "%s: cannot delete: %s", path, strerror(errno));
}

/* The lock is the file itself, opened so that nobody else can open it. */
AgeWriteLock *age_write_lock_take(const char *path, AgeError *error)
{
    wchar_t *wide = age_win32_path(path);
    HANDLE file;
    int patience_ms = AGE_WIN32_PATIENCE_MS;
    do {
        file = CreateFileW(wide, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
        if (GetLastError() == ERROR_SHARING_VIOLATION)
            patience_ms = AGE_WIN32_PATIENCE_MS; /* the holder may take as long as it needs */
    } while (file == INVALID_HANDLE_VALUE && age_win32_is_worth_retrying(&patience_ms));
    free(wide);
    if (file != INVALID_HANDLE_VALUE)
        return file;
    age_fail(error, "cannot write: %s", strerror(errno));
    return NULL;
}

void age_write_lock_release(AgeWriteLock *lock)
{
    if (lock)
        CloseHandle(lock);
}

struct AgeFolderLock {
    HANDLE name;
};

/* NULL if there is no such folder. The end of the path is a part of it because some file systems give a
 * deleted folder's number to the next one. */
static wchar_t *lock_name(const char *path)
{
    AgeFileStamp folder;
    char *resolved = age_path_examine(path, &folder) == AGE_PATH_FOLDER ? age_path_resolve(path) : NULL;
    if (!resolved)
        return NULL;
    const char *end = resolved + strlen(resolved) - AGE_MIN(strlen(resolved), MAX_PATH / 2);
    char *name = age_format("Global\\agevm-%" PRIx64 "-%s", folder.identity.index, end);
    wchar_t *wide = age_win32_wide(name);
    free(name);
    free(resolved);
    return wide;
}

/* Windows cannot lock a folder. The lock is a system-wide name, which exists while a process has it open. */
AgeFolderLock *age_folder_lock(const char *path)
{
    wchar_t *name = lock_name(path);
    SetLastError(ERROR_SUCCESS);
    HANDLE held = name ? CreateEventW(NULL, TRUE, FALSE, name) : NULL;
    DWORD code = GetLastError();
    free(name);
    if (code == ERROR_ALREADY_EXISTS || code == ERROR_ACCESS_DENIED) { /* denied: another user has it */
        if (held)
            CloseHandle(held);
        return NULL;
    }
    AgeFolderLock *lock = AGE_NEW(AgeFolderLock);
    lock->name = held;
    return lock;
}

void age_folder_unlock(AgeFolderLock *lock)
{
    if (lock && lock->name)
        CloseHandle(lock->name);
    free(lock);
}
