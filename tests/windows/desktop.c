#include "windows/desktop.h"

#include <shlobj.h>

#include "base/memory.h"
#include "support/background.h"
#include "support/test.h"

enum {
    PATIENCE_MS = 60000,
    ACCEPTS_FILES = 0x10, /* WS_EX_ACCEPTFILES, whose definition clang-tidy objects to */
};

static HANDLE unclosed;

wchar_t *desktop_path(const char *path)
{
    char *resolved = age_path_resolve(path);
    assert_non_null(resolved);
    for (char *separator = resolved; (separator = strchr(separator, '/'));)
        *separator = '\\';
    wchar_t *wide = age_win32_wide(resolved);
    free(resolved);
    return wide;
}

static char *quoted_path(const char *path)
{
    wchar_t *wide = desktop_path(path);
    char *narrow = age_win32_narrow(wide, wcslen(wide)), *quoted = age_format("\"%s\"", narrow);
    free(narrow);
    free(wide);
    return quoted;
}

static HWND visible_window(void)
{
    HWND window = FindWindowW(L"SDL_app", NULL);
    return IsWindowVisible(window) ? window : NULL;
}

/* Explorer has no console and no standard streams to hand down, and its current folder is the system's. */
Desktop desktop_open(const char *program, const char *dropped)
{
    FreeConsole();
    SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    char *first = quoted_path(program), *second = dropped ? quoted_path(dropped) : age_strdup("");
    char *line = age_format("%s %s", first, second);
    wchar_t *wide = age_win32_wide(line);
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION started;
    assert_true(CreateProcessW(NULL, wide, NULL, NULL, FALSE, 0, NULL, L"C:\\Windows", &startup, &started));
    CloseHandle(started.hThread);
    unclosed = started.hProcess;
    free(wide);
    free(line);
    free(second);
    free(first);

    for (int tries = 0; !visible_window();)
        await_a_moment(&tries, "the window");
    DWORD owner = 0;
    GetWindowThreadProcessId(visible_window(), &owner);
    CloseHandle(unclosed);
    unclosed = OpenProcess(PROCESS_ALL_ACCESS, FALSE, owner);
    return (Desktop){unclosed, visible_window()};
}

void desktop_close(Desktop desktop)
{
    DWORD status = STILL_ACTIVE;
    PostMessageW(desktop.window, WM_CLOSE, 0, 0);
    WaitForSingleObject(desktop.process, PATIENCE_MS);
    GetExitCodeProcess(desktop.process, &status);
    assert_int_equal(status, 0);
}

int desktop_leave(void **state)
{
    if (unclosed) {
        TerminateProcess(unclosed, 1);
        WaitForSingleObject(unclosed, PATIENCE_MS);
        CloseHandle(unclosed);
    }
    unclosed = NULL;
    return sandbox_leave(state);
}

void desktop_await_title(Desktop desktop, const char *title)
{
    wchar_t *wanted = age_win32_wide(title), shown[MAX_PATH] = L"";
    for (int tries = 0; wcscmp(shown, wanted) != 0; GetWindowTextW(desktop.window, shown, MAX_PATH))
        await_a_moment(&tries, title);
    free(wanted);
}

/* Wine does not carry the list of files over to the other process, as Windows does, so it is written there.
 */
void desktop_drop(Desktop desktop, const char *path)
{
    wchar_t *wide = desktop_path(path);
    AgeBuffer list = {0};
    age_buffer_put(&list, &(DROPFILES){.pFiles = sizeof(DROPFILES), .fWide = TRUE}, sizeof(DROPFILES));
    age_buffer_put(&list, wide, wcslen(wide) * sizeof *wide);
    age_buffer_put_zeros(&list, 2 * sizeof *wide);
    void *theirs = VirtualAllocEx(desktop.process, NULL, list.size, MEM_COMMIT, PAGE_READWRITE);
    assert_true(WriteProcessMemory(desktop.process, theirs, list.data, list.size, NULL));
    assert_true(GetWindowLongW(desktop.window, GWL_EXSTYLE) & ACCEPTS_FILES);
    assert_true(PostMessageW(desktop.window, WM_DROPFILES, (WPARAM)theirs, 0));
    age_buffer_free(&list);
    free(wide);
}

void desktop_strike(Desktop desktop, UINT virtual_key)
{
    const LPARAM was_down_and_goes_up = 0xc0000000;
    LPARAM key = MAKELPARAM(1, MapVirtualKeyW(virtual_key, MAPVK_VK_TO_VSC));
    PostMessageW(desktop.window, WM_KEYDOWN, virtual_key, key);
    PostMessageW(desktop.window, WM_KEYUP, virtual_key, key | was_down_and_goes_up);
}

AgePoint desktop_size(Desktop desktop)
{
    RECT inside = {0};
    GetClientRect(desktop.window, &inside);
    return (AgePoint){inside.right, inside.bottom};
}

static POINT on_screen(Desktop desktop, AgePoint place)
{
    POINT point = {place.x, place.y};
    ClientToScreen(desktop.window, &point);
    return point;
}

void desktop_click(Desktop desktop, AgePoint place)
{
    POINT point = on_screen(desktop, place);
    SetCursorPos(point.x, point.y);
    mouse_event(MOUSEEVENTF_LEFTDOWN, 0, 0, 0, 0);
    mouse_event(MOUSEEVENTF_LEFTUP, 0, 0, 0, 0);
}

uint32_t desktop_pixel(Desktop desktop, AgePoint place)
{
    POINT point = on_screen(desktop, place);
    HDC screen = GetDC(NULL);
    COLORREF color = GetPixel(screen, point.x, point.y);
    ReleaseDC(NULL, screen);
    return (uint32_t)(GetRValue(color) << 16 | GetGValue(color) << 8 | GetBValue(color));
}

void desktop_await_pixel(Desktop desktop, AgePoint place, uint32_t rgb)
{
    for (int tries = 0; desktop_pixel(desktop, place) != rgb;)
        await_a_moment(&tries, "a pixel's colour");
}
