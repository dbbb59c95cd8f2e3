/* What the window does differently under X11. Anywhere else these do nothing, and give false. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* Whether the window's X server offers no GPU, as in a virtual machine or on a remote desktop. OpenGL would
 * be emulated there, and SDL's own software renderer does the same work in a fraction of the time and memory.
 */
bool age_x11_lacks_gpu(SDL_Window *window);

/* Another program can destroy the window, and Xlib's answer is to end the process. After this call, which
 * must come before SDL starts, there is only an SDL_SYSWMEVENT, so that the game can close properly. */
void age_x11_outlive_windows(void);
bool age_x11_window_is_destroyed(SDL_Window *window, const SDL_Event *event);
