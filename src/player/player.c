/* The window's loop, and what it does for the app. */
#include <ctype.h>

#include "platform/files.h"
#include "player/internal.h"
#include "player/windows.h"

enum {
    POLL_MS = 8
};

/* ---- The app's host ---- */

static int64_t clock_ms(void *player)
{
    (void)player;
    return (int64_t)SDL_GetTicks64();
}

static void play_sound(void *player, const int16_t *samples, size_t frames)
{
    age_speaker_play(&((AgePlayer *)player)->speaker, samples, frames);
}

static void navigate(void *player, AgeNavigation navigation)
{
    age_menu_view_navigate(&((AgePlayer *)player)->menus, navigation);
}

static void move_pointer(void *context, AgePoint point)
{
    AgePlayer *player = context;
    AgeDisplay *display = &player->display;
    if (SDL_GetMouseFocus() != display->window)
        return;
    player->warp_target =
        age_display_pixels_to_units(display, age_viewport_to_window(&display->viewport, point));
    SDL_WarpMouseInWindow(display->window, player->warp_target.x, player->warp_target.y);
}

static void copy_text(void *player, const char *text)
{
    (void)player;
    SDL_SetClipboardText(text);
}

/* Windows takes the path itself, and might read the escapes of a URL in the wrong code page. */
static void put_folder_url(AgeBuffer *url, const char *path)
{
    bool is_windows_path = age_path_root_length(path) > 1;
    age_buffer_put_text(url, is_windows_path ? "" : "file://");
    for (const unsigned char *byte = (const unsigned char *)path; *byte; byte++) {
        if (is_windows_path)
            age_buffer_put_u8(url, *byte == '/' ? '\\' : *byte);
        else
            age_buffer_printf(
                url, (*byte < 0x80 && isalnum(*byte)) || strchr("/:.-_", *byte) ? "%c" : "%%%02X", *byte);
    }
}

static void show_folder(void *context, const char *path)
{
    AgeBuffer url = {0};
    put_folder_url(&url, path);
    SDL_OpenURL(age_buffer_text(&url));
    age_app_notify(((AgePlayer *)context)->app, path); /* in case there is no file manager */
    age_buffer_free(&url);
}

static void report(void *context, const char *message)
{
    AgePlayer *player = context;
    if (player->report)
        player->report(message);
}

void age_player_report(AgePlayer *player, const char *message)
{
    age_app_notify(player->app, message);
    report(player, message);
}

/* ---- Opening and closing ---- */

static void set_hints(void)
{
    SDL_SetHint(SDL_HINT_APP_NAME, "agevm");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0"); /* the game is saved first */
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    age_windows_set_hints();
}

static AgeApp *new_app(AgePlayer *player, AgeAppOptions options)
{
    SDL_Locale *locales = SDL_GetPreferredLocales();
    if (locales && !options.language)
        options.language = locales->language;
    options.has_window = options.makes_covers = true;
    AgeAppHost host = {
        player,
        clock_ms,
        .play_sound = player->speaker.device ? play_sound : NULL,
        .navigate = navigate,
        .move_pointer = move_pointer,
        .copy_text = copy_text,
        .show_folder = show_folder,
        .report = report,
    };
    AgeApp *app = age_app_new(&options, &host);
    SDL_free(locales);
    return app;
}

AgePlayer *age_player_open(const AgePlayerOptions *options, AgeError *error)
{
    set_hints();
    if (!age_display_connect(error)) {
        SDL_Quit();
        return NULL;
    }
    AgePlayer *player = AGE_NEW(AgePlayer);
    *player = (AgePlayer){.report = options->report, .warp_target = {-1, -1}, .game_serial = UINT32_MAX};
    AgeError problem;
    if (!age_speaker_open(&player->speaker, &problem))
        report(player, problem.message);
    player->app = new_app(player, options->app);
    if (options->session)
        age_app_attach(player->app, options->session, options->mode);
    else if (options->path)
        age_app_open(player->app, options->path);

    AgeAppView view = age_app_view(player->app);
    player->size_serial = view.size_serial;
    if (!age_display_open(&player->display, view.title, view.window_size, error)) {
        age_player_close(player);
        return NULL;
    }
    age_menu_view_open(&player->menus, player->app, &player->display);
    age_windows_watch(player);
    age_player_refresh(player);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* last, because Windows can take a second to list devices */
    age_app_skip_time(player->app);
    return player;
}

void age_player_close(AgePlayer *player)
{
    age_windows_unwatch(player);
    age_app_free(player->app);
    age_menu_view_close(&player->menus);
    age_speaker_close(&player->speaker);
    age_display_close(&player->display);
    SDL_Quit();
    free(player);
}

AgeApp *age_player_app(AgePlayer *player)
{
    return player->app;
}

/* ---- The loop ---- */

/* A busy engine is served once a refresh, many of its milliseconds at a time. SDL_WaitEventTimeout() looks
 * every millisecond while a gamepad is plugged in, which costs more than the game. */
static void sleep_until_due(const AgePlayer *player)
{
    uint32_t idle_ms = age_app_view(player->app).idle_ms,
             refresh_ms = age_display_refresh_ms(&player->display);
    uint64_t end = player->stepped_at + AGE_MAX(idle_ms, refresh_ms);
    for (uint64_t now; (now = SDL_GetTicks64()) < end;) {
        SDL_Delay((uint32_t)AGE_MIN(end - now, POLL_MS));
        if (SDL_PollEvent(NULL))
            return;
    }
}

static void run_app(AgePlayer *player)
{
    player->stepped_at = SDL_GetTicks64();
    if (player->round && player->round->status == AGE_SESSION_RUNNING)
        player->round->status = age_app_step(player->app, player->round->error);
}

AgeSessionStatus age_player_step(AgePlayer *player, AgeError *error)
{
    AgePlayerRound round = {AGE_SESSION_RUNNING, error};
    player->round = &round;
    sleep_until_due(player);
    run_app(player);
    SDL_Event event;
    while (round.status == AGE_SESSION_RUNNING && !player->is_destroyed && SDL_PollEvent(&event))
        age_player_handle_event(player, &event);
    player->round = NULL;
    if (player->is_destroyed)
        return AGE_SESSION_QUIT;
    if (round.status != AGE_SESSION_QUIT)
        age_player_update_view(player);
    return round.status;
}

void age_player_play_on(AgePlayer *player)
{
    run_app(player);
    if (player->round && player->round->status == AGE_SESSION_QUIT)
        return;
    age_display_measure(&player->display);
    player->needs_drawing = true;
    age_player_update_view(player);
}

void age_player_refresh(AgePlayer *player)
{
    SDL_PumpEvents();
    age_display_measure(&player->display);
    player->needs_drawing = true;
    age_player_update_view(player);
    age_app_skip_time(player->app);
}

const AgePlayerModule age_player_module = {
    .open = age_player_open,
    .close = age_player_close,
    .step = age_player_step,
    .refresh = age_player_refresh,
    .app = age_player_app,
};
