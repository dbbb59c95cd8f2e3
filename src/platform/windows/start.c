/* What happens before main() on Windows.
 *
 * Windows marks a program as either one with a window or one for a console. agevm.exe is the first kind, so
 * that a double click opens no console. When it is started from one it joins it here, and its output goes
 * there. A prompt does not wait for such a program; packaging/windows/console.c deals with that. */
#include <fcntl.h>
#include <io.h>

#include "base/file.h"
#include "platform/terminal.h"
#include "platform/windows/win32.h"

int main(int argc, char **argv);
int wmain(void);

enum {
    STREAM_BUFFER_SIZE = 1 << 16,
    FLUSH_PERIOD_MS = 20,
};

static UINT console_code_page; /* as it was found */
static HANDLE flush_timer;
static bool flushes_output;

static bool is_connected(FILE *stream)
{
    return _fileno(stream) >= 0 && GetFileType((HANDLE)_get_osfhandle(_fileno(stream))) != FILE_TYPE_UNKNOWN;
}

/* A stream that was redirected to a file or a pipe stays so. */
static void connect_stream(FILE *stream, const char *device)
{
    const char *mode = stream == stdin ? "r+b" : "w+b"; /* asking a console for its mode takes both rights */
    if (!is_connected(stream))
        freopen(device, mode, stream);
    _setmode(_fileno(stream), O_BINARY);
}

static void CALLBACK flush_streams(void *context, BOOLEAN unused)
{
    (void)context, (void)unused;
    if (flushes_output)
        fflush(stdout);
    fflush(stderr);
}

static void leave_console(void)
{
    DeleteTimerQueueTimer(NULL, flush_timer, INVALID_HANDLE_VALUE);
    flush_streams(NULL, FALSE);
    if (console_code_page)
        SetConsoleOutputCP(console_code_page);
}

static void enable_escape_sequences(FILE *stream)
{
    HANDLE console = (HANDLE)_get_osfhandle(_fileno(stream));
    DWORD mode;
    if (GetConsoleMode(console, &mode))
        SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* Returns whether anyone will see what is printed. */
static bool connect_streams(void)
{
    bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) || GetLastError() == ERROR_ACCESS_DENIED;
    bool is_heard = has_console || is_connected(stdout) || is_connected(stderr);
    connect_stream(stdin, has_console ? "CONIN$" : "NUL");
    connect_stream(stdout, has_console ? "CONOUT$" : "NUL");
    connect_stream(stderr, has_console ? "CONOUT$" : "NUL");
    enable_escape_sequences(stderr);
    console_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);

    /* This C library cannot buffer by lines, and without a buffer it hands over one byte at a time, which is
     * slow and tears characters apart. So the streams get whole buffers, and a timer empties them. */
    setvbuf(stdout, NULL, _IOFBF, STREAM_BUFFER_SIZE);
    setvbuf(stderr, NULL, _IOFBF, STREAM_BUFFER_SIZE);
    flushes_output = age_is_terminal(stdout);
    CreateTimerQueueTimer(&flush_timer, NULL, flush_streams, NULL, FLUSH_PERIOD_MS, FLUSH_PERIOD_MS,
                          WT_EXECUTEINTIMERTHREAD);
    atexit(leave_console);
    return is_heard;
}

/* From Explorer or a shortcut. A failure that the window could not show ends up in a message box. */
static int run_from_desktop(int argc, char **argv)
{
    char *dropped[] = {argv[0], "library", argv[1], NULL};
    bool is_drop = argc > 1 && age_path_root_length(argv[1]) > 0 && (argc == 2 || argv[2][0] != '-');
    AgeCapture capture;
    bool captures = age_capture_begin(&capture);
    int status = is_drop ? main(AGE_COUNT_OF(dropped) - 1, dropped) : main(argc, argv);
    if (captures && status != 0) {
        char *printed = age_capture_take(&capture);
        wchar_t *message = age_win32_wide(printed);
        if (*message)
            MessageBoxW(NULL, message, L"agevm", MB_ICONERROR);
        free(message);
        free(printed);
    }
    return status;
}

int wmain(void)
{
    /* In a game's folder, a d3d9.dll or dsound.dll that was meant for the original must not be loaded. The
     * manifest does the same for the libraries that are loaded before this line. */
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32);
    int argc;
    char **argv = age_win32_arguments(GetCommandLineW(), &argc);
    return connect_streams() ? main(argc, argv) : run_from_desktop(argc, argv);
}
