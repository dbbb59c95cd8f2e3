/* Ranges of files on a disk. As in posix/range_file.c, and for its reasons, the file is opened for each read.
 */
#include <errno.h>

#include "base/file.h"
#include "platform/windows/win32.h"

enum {
    MAX_READ_SIZE = 1 << 24 /* network drives refuse much more at once */
};

static bool fail_as_changed(const char *path, AgeError *error)
{
    return age_fail(error, "%s: the file has changed while it was in use", path);
}

static bool read_fully(HANDLE file, const char *path, uint64_t offset, uint8_t *bytes, size_t size,
                       AgeError *error)
{
    for (uint64_t at = offset, end = offset + size; at < end;) {
        OVERLAPPED position = {.Offset = (DWORD)at, .OffsetHigh = (DWORD)(at >> 32)};
        DWORD length = 0;
        if (!ReadFile(file, bytes + (at - offset), (DWORD)AGE_MIN(end - at, MAX_READ_SIZE), &length,
                      &position) &&
            GetLastError() != ERROR_HANDLE_EOF)
            return age_win32_fail() || age_fail_on_file(path, error);
        if (length == 0)
            return fail_as_changed(path, error);
        at += length;
    }
    return true;
}

static bool is_unchanged(HANDLE file, AgeFileVersion then)
{
    AgeFileVersion now = age_win32_version(file);
    return now.size == then.size && (then.modified_ns == AGE_ANY_TIME || now.modified_ns == then.modified_ns);
}

static bool read_file(const AgeRange *range, uint64_t offset, void *bytes, size_t size, AgeError *error)
{
    const char *path = range->source;
    HANDLE file = age_win32_open(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE)
        return age_fail_on_file(path, error);
    bool ok = read_fully(file, path, offset, bytes, size, error) &&
              (is_unchanged(file, range->version) || fail_as_changed(path, error));
    CloseHandle(file);
    return ok;
}

bool age_range_of_file(const char *path, AgeRange *range, AgeError *error)
{
    AgeFileVersion version;
    AgePathKind kind = age_win32_describe(path, &version);
    if (kind == AGE_PATH_ABSENT)
        return age_fail_on_file(path, error);
    if (kind != AGE_PATH_FILE)
        return age_fail(error, "%s: %s", path,
                        kind == AGE_PATH_FOLDER ? strerror(EISDIR) : "not a regular file");
    *range = (AgeRange){read_file, path, version, .size = version.size};
    return true;
}
