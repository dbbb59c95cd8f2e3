#include "player/windows.h"

#include <SDL_syswm.h>

#include "player/internal.h"

#ifdef SDL_VIDEO_DRIVER_WINDOWS

enum {
    DRAG_TIMER = 1,
    DRAG_ROUND_MS = 15,
};

void age_windows_set_hints(void)
{
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1"); /* windows are measured in points, and drawn in pixels */
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");         /* or the input method's candidates would be hidden */
}

/* These messages cannot wait in SDL's queue. Windows ends the process as soon as WM_ENDSESSION is answered.
 * And for as long as a window is moved or resized, Windows runs a loop of its own inside SDL_PollEvent(), and
 * only a timer gets a turn. */
static int SDLCALL handle_message(void *context, SDL_Event *event)
{
    AgePlayer *player = context;
    if (event->type != SDL_SYSWMEVENT)
        return 0;
    const SDL_SysWMmsg *message = event->syswm.msg;
    switch (message->msg.win.msg) {
    case WM_ENDSESSION:
        if (message->msg.win.wParam)
            age_app_set_hidden(player->app, true);
        break;
    case WM_ENTERSIZEMOVE:
        SetTimer(message->msg.win.hwnd, DRAG_TIMER, DRAG_ROUND_MS, NULL);
        break;
    case WM_EXITSIZEMOVE:
        KillTimer(message->msg.win.hwnd, DRAG_TIMER);
        break;
    case WM_TIMER:
        if (message->msg.win.wParam == DRAG_TIMER)
            age_player_play_on(player);
        break;
    default:
        break;
    }
    return 0;
}

void age_windows_watch(AgePlayer *player)
{
    SDL_AddEventWatch(handle_message, player);
}

void age_windows_unwatch(AgePlayer *player)
{
    SDL_DelEventWatch(handle_message, player);
}

#else

void age_windows_set_hints(void)
{
}

void age_windows_watch(AgePlayer *player)
{
    (void)player;
}

void age_windows_unwatch(AgePlayer *player)
{
    (void)player;
}

#endif
