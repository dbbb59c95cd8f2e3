/* agevm.exe on Windows' desktop, started as Explorer starts it and worked as a player works it. These tests
 * need a display, and change the registry for a moment, so each suite runs alone. */
#pragma once

#include "platform/windows/win32.h"

#include "app/viewport.h"

typedef struct Desktop {
    HANDLE process;
    HWND window;
} Desktop;

/* A double click, or with `dropped` a drop on the program's icon. It returns once there is a window. */
Desktop desktop_open(const char *program, const char *dropped);

/* Clicks the close button, and waits for a clean end. */
void desktop_close(Desktop desktop);

/* A cmocka tear-down for sandbox_enter(), which also ends the program that a failed test has left. */
int desktop_leave(void **state);
#define desktop_test(name) cmocka_unit_test_setup_teardown(name, sandbox_enter, desktop_leave)

/* The absolute path with backslashes, as a heap string. */
wchar_t *desktop_path(const char *path);

void desktop_await_title(Desktop desktop, const char *title);
void desktop_drop(Desktop desktop, const char *path);
void desktop_strike(Desktop desktop, UINT virtual_key);

/* Places and sizes are in the screen's own pixels, from the corner of the window's inside. */
AgePoint desktop_size(Desktop desktop);
void desktop_click(Desktop desktop, AgePoint place);
uint32_t desktop_pixel(Desktop desktop, AgePoint place);
void desktop_await_pixel(Desktop desktop, AgePoint place, uint32_t rgb);
