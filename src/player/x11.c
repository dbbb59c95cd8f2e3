#include "player/x11.h"

#include <SDL_syswm.h>

#ifdef SDL_VIDEO_DRIVER_X11

/* False under another window system. */
static bool get_x11_info(SDL_Window *window, SDL_SysWMinfo *info)
{
    SDL_VERSION(&info->version);
    return SDL_GetWindowWMInfo(window, info) && info->subsystem == SDL_SYSWM_X11;
}

/* The window is not linked to Xlib, since SDL needs it only where there is an X server. It stays loaded, for
 * it holds the error handler. NULL if it is not installed. */
static void *xlib_function(const char *name)
{
    void *xlib = SDL_LoadObject("libX11.so.6");
    return xlib ? SDL_LoadFunction(xlib, name) : NULL;
}

/* Asking OpenGL itself would load the emulator, which never gives its memory back. */
bool age_x11_lacks_gpu(SDL_Window *window)
{
    SDL_SysWMinfo info;
    __typeof__(XQueryExtension) *has_extension;
    *(void **)&has_extension = get_x11_info(window, &info) ? xlib_function("XQueryExtension") : NULL;
    if (!has_extension)
        return false;
    static const char *const ways_to_a_gpu[] = {"DRI3", "DRI2", "NV-GLX"};
    for (size_t i = 0; i < SDL_arraysize(ways_to_a_gpu); i++) {
        int opcode, first_event, first_error;
        if (has_extension(info.info.x11.display, ways_to_a_gpu[i], &opcode, &first_event, &first_error))
            return false;
    }
    return true;
}

static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display, (void)error;
    return 0;
}

void age_x11_outlive_windows(void)
{
    __typeof__(XSetErrorHandler) *set_error_handler;
    *(void **)&set_error_handler = xlib_function("XSetErrorHandler");
    if (set_error_handler)
        set_error_handler(ignore_error);
}

bool age_x11_window_is_destroyed(SDL_Window *window, const SDL_Event *event)
{
    if (event->type != SDL_SYSWMEVENT || event->syswm.msg->subsystem != SDL_SYSWM_X11)
        return false;
    const XEvent *native = &event->syswm.msg->msg.x11.event;
    SDL_SysWMinfo info;
    return native->type == DestroyNotify && get_x11_info(window, &info) &&
           native->xdestroywindow.window == info.info.x11.window;
}

#else

bool age_x11_lacks_gpu(SDL_Window *window)
{
    (void)window;
    return false;
}

void age_x11_outlive_windows(void)
{
}

bool age_x11_window_is_destroyed(SDL_Window *window, const SDL_Event *event)
{
    (void)window, (void)event;
    return false;
}

#endif
