/* What the files of the Windows port share: the way between agevm's text, paths and errors and Windows' own.
 *
 * agevm keeps all text as UTF-8, and calls only the functions that take UTF-16, so the system's locale never
 * matters. Failures are passed on through errno, so that messages read the same on every system. */
#pragma once

#define WIN32_LEAN_AND_MEAN
#define COBJMACROS
#include <windows.h>

#include <stdbool.h>

#include "base/range.h"
#include "platform/files.h"

/* What age_win32_path() puts before the name of a device, such as NUL or a pipe. */
#define AGE_WIN32_DEVICE_PREFIX L"\\\\.\\"

/* These give heap strings. */
wchar_t *age_win32_wide(const char *text);
char *age_win32_narrow(const wchar_t *text, size_t length);

/* The words of a command line as UTF-8, in a heap array that ends with NULL. */
char **age_win32_arguments(const wchar_t *command_line, int *count);

/* A path in the form \\?\C:\folder\file, which alone may be longer than 259 characters, as a heap string. */
wchar_t *age_win32_path(const char *path);

/* A path that Windows has given, in the form C:/folder/file, as a heap string. */
char *age_win32_plain_path(const wchar_t *path);

/* Opens a file or a folder without keeping anyone else from it, and waits a moment for anyone who keeps us
 * from it. Sets errno if it gives INVALID_HANDLE_VALUE. */
HANDLE age_win32_open(const char *path, DWORD access, DWORD disposition);

/* What lies at a path, and its version. It costs much less than age_path_examine() with a stamp, which has to
 * open the file. With AGE_PATH_ABSENT, errno says why. */
AgePathKind age_win32_describe(const char *path, AgeFileVersion *version);

/* The version of an open file. */
AgeFileVersion age_win32_version(HANDLE file);

/* Whether a path from age_win32_path() is a symbolic link or a junction. Windows has other reparse points,
 * such as all that lies in OneDrive, and those are ordinary files and folders to agevm. */
bool age_win32_is_link(const wchar_t *path);

/* Virus scanners, the search indexer and OneDrive open every new file for a moment, and meanwhile it cannot
 * be renamed or deleted, nor can its folder. After a call has failed, this pauses and returns true if that
 * may be the cause and some of `*patience_ms` is left. Otherwise it sets errno. */
bool age_win32_is_worth_retrying(int *patience_ms);

enum {
    AGE_WIN32_PATIENCE_MS = 2000
};

/* Sets errno from GetLastError(), and returns false. */
bool age_win32_fail(void);

/* An empty file to write and read, which is deleted when it is closed. NULL if there is no room for one. */
FILE *age_win32_scratch_stream(void);

/* All that the descriptor of a scratch stream holds, as a heap string. `size` is optional. */
char *age_win32_scratch_text(int file, size_t *size);
