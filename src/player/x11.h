/* What the window does differently under X11. Anywhere else these do nothing, and give false. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Whether the renderer's OpenGL is emulated, as in a virtual machine or on a remote desktop. SDL's own
 * software renderer then does the same work in a fraction of the time. */
bool age_x11_emulates_gl(SDL_Renderer *renderer);

/* Another program can destroy the window, and Xlib's answer is to end the process. After this call, which
 * must come before SDL starts, there is only an SDL_SYSWMEVENT, so that the game can close properly. */
void age_x11_outlive_windows(void);
bool age_x11_window_is_destroyed(SDL_Window *window, const SDL_Event *event);
