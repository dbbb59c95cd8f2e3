#include "player/x11.h"

#include <SDL_syswm.h>

#ifdef SDL_VIDEO_DRIVER_X11

#include <SDL_opengl.h>

/* None under another window system. */
static Window x11_id_of(SDL_Window *window)
{
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    return SDL_GetWindowWMInfo(window, &info) && info.subsystem == SDL_SYSWM_X11 ? info.info.x11.window
                                                                                 : None;
}

bool age_x11_emulates_gl(SDL_Renderer *renderer)
{
    if (x11_id_of(SDL_RenderGetWindow(renderer)) == None || !SDL_GL_GetCurrentContext())
        return false;
    const char *(*get_string)(GLenum name);
    *(void **)&get_string = SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static int ignore_error(Display *display, XErrorEvent *error)
{
    (void)display, (void)error;
    return 0;
}

/* The program is not linked to Xlib, since SDL needs it only where there is an X server. It stays loaded, for
 * it holds the handler. */
void age_x11_outlive_windows(void)
{
    void *xlib = SDL_LoadObject("libX11.so.6");
    if (!xlib)
        return;
    XErrorHandler (*set_error_handler)(XErrorHandler handler);
    *(void **)&set_error_handler = SDL_LoadFunction(xlib, "XSetErrorHandler");
    set_error_handler(ignore_error);
}

bool age_x11_window_is_destroyed(SDL_Window *window, const SDL_Event *event)
{
    if (event->type != SDL_SYSWMEVENT || event->syswm.msg->subsystem != SDL_SYSWM_X11)
        return false;
    const XEvent *native = &event->syswm.msg->msg.x11.event;
    return native->type == DestroyNotify && native->xdestroywindow.window == x11_id_of(window);
}

#else

bool age_x11_emulates_gl(SDL_Renderer *renderer)
{
    (void)renderer;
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
