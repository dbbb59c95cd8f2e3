/* The app's life: its settings, its step and its view. */
#include "app/menus/menus.h"

#include "base/parse.h"
#include "platform/libc.h"

enum {
    MAX_IDLE_MS = 250,
    MAX_LAG_MS = 300, /* time lost beyond this, to a slow machine or a suspend, is not made up */
    MAX_WORK_MS = 50, /* a game too heavy to keep up must still be drawn and take input */
    NOTICE_MS = 2000,
    NOTICE_MS_PER_BYTE = 40,
    SAVE_DELAY_MS = 500, /* so that dragging a slider or the window's edge writes the file once */
    LIBRARY_WIDTH = 1080,
    LIBRARY_HEIGHT = 720,
    MIN_WINDOW_SIDE = 160,
    MAX_BAD_LINES_SHOWN = 5,
};

const char *age_app_section(const AgeApp *app)
{
    return app->play.entry ? app->play.entry->section : AGE_SETTINGS_SECTION;
}

void age_app_apply_settings(AgeApp *app)
{
    for (AgeOption option = 0; option < AGE_OPTIONS; option++)
        app->settings[option] = age_option_get(&app->preferences, age_app_section(app), option);
    if (app->options.overrides_scaling)
        app->settings[AGE_OPTION_SCALING] = (int32_t)app->options.scaling;
    const char *system = app->options.language;
    app->language = system && strncasecmp(system, "ja", 2) == 0 ? AGE_JAPANESE : AGE_ENGLISH;
    if (app->settings[AGE_OPTION_LANGUAGE])
        app->language = (AgeLanguage)(app->settings[AGE_OPTION_LANGUAGE] - 1);
    age_menu_invalidate(app);
}

void age_app_tell_of_bad_settings(AgeApp *app)
{
    if (*app->preferences_problem.message)
        age_tell(app, AGE_LABEL_SETTINGS, age_tr(app, AGE_LABEL_UNREADABLE_SETTINGS),
                 app->preferences_problem.message);
    AgeBuffer lines = {0};
    int count = 0;
    const AgeIni *ini = &app->preferences.ini;
    AGE_EACH (line, &ini->lines) {
        bool is_bad = line->kind == AGE_INI_ENTRY && strcasecmp(line->section, "controls") != 0
                          ? !age_option_entry_is_valid(line)
                          : line->kind == AGE_INI_BAD || !age_binding_entry_is_valid(line);
        if (is_bad && count++ < MAX_BAD_LINES_SHOWN)
            age_buffer_printf(&lines, "%s%s:%td: %s", count > 1 ? "\n" : "", app->preferences.path,
                              line - ini->lines.items + 1, line->text);
    }
    if (count > 0)
        age_tell(app, AGE_LABEL_SETTINGS, age_tr(app, AGE_LABEL_BAD_SETTINGS), age_buffer_text(&lines));
    age_buffer_free(&lines);
}

static const char *copy_of(const char *text)
{
    return text ? age_strdup(text) : NULL;
}

AgeApp *age_app_new(const AgeAppOptions *options, const AgeAppHost *host)
{
    AgeApp *app = AGE_NEW(AgeApp);
    app->host = *host;
    app->options = *options;
    app->options.data_folder = copy_of(options->data_folder);
    app->options.demo = copy_of(options->demo);
    app->options.demo_picture = copy_of(options->demo_picture);
    app->options.replay_folder = copy_of(options->replay_folder);
    app->options.language = copy_of(options->language);
    app->options.version = copy_of(options->version);
    app->paced_at = age_app_now(app);

    age_preferences_open(&app->preferences, options->data_folder, &app->preferences_problem);
    age_bindings_read(&app->bindings, &app->preferences);
    app->library = age_library_read(&app->preferences, options->demo);
    if (options->demo)
        age_library_describe(&app->library, app->library.games.items[0]);
    age_app_apply_settings(app);
    app->fullscreen = options->has_window && app->settings[AGE_OPTION_FULLSCREEN];
    age_open_library(app);
    age_app_tell_of_bad_settings(app);
    return app;
}

static void save_preferences(AgeApp *app)
{
    AgeError error;
    bool is_saved = age_preferences_save(&app->preferences, &error);
    app->save_preferences_at = is_saved ? 0 : INT64_MAX; /* the player is told once */
    if (!is_saved)
        age_app_report(app, age_tr_with(app, AGE_LABEL_SETTINGS_NOT_SAVED, error.message, NULL));
}

void age_app_free(AgeApp *app)
{
    AgeError error;
    if (app->play.session && !app->play.has_ended && !age_play_save(app, &error))
        age_app_report(app, error.message);
    if (app->play.is_attached)
        age_play_release(app);
    else if (app->play.session)
        age_play_end(app, true);
    save_preferences(app);
    age_cover_stop(app);
    age_menu_stack_free(app);
    age_library_free(&app->library);
    age_preferences_free(&app->preferences);
    age_string_list_free(&app->scratch);
    free((char *)app->options.data_folder);
    free((char *)app->options.demo);
    free((char *)app->options.demo_picture);
    free((char *)app->options.replay_folder);
    free((char *)app->options.language);
    free((char *)app->options.version);
    free(app->notice);
    free(app);
}

/* ---- Notices ---- */

void age_app_notify(AgeApp *app, const char *message)
{
    char *copy = age_strdup(message);
    free(app->notice);
    app->notice = copy;
    app->notice_until = age_app_now(app) + NOTICE_MS + NOTICE_MS_PER_BYTE * (int64_t)strlen(copy);
    app->serial++;
}

void age_app_report(AgeApp *app, const char *message)
{
    age_app_notify(app, age_tr_message(app, message));
    if (app->host.report)
        app->host.report(app->host.context, message);
}

/* ---- The step ---- */

static void do_chores(AgeApp *app, int64_t now)
{
    if (app->notice && now >= app->notice_until) {
        free(app->notice);
        app->notice = NULL;
        app->serial++;
    }
    if (app->preferences.unsaved.count > 0 && !app->save_preferences_at)
        app->save_preferences_at = now + SAVE_DELAY_MS;
    else if (app->save_preferences_at && now >= app->save_preferences_at)
        save_preferences(app);
}

AgeSessionStatus age_app_step(AgeApp *app, AgeError *error)
{
    int64_t now = age_app_now(app);
    uint32_t elapsed = (uint32_t)AGE_CLAMP(now - app->paced_at, 0, MAX_LAG_MS);
    app->paced_at = now;
    app->work_until = now + MAX_WORK_MS;
    age_string_list_free(&app->scratch);

    if (app->play.session && app->status == AGE_SESSION_RUNNING)
        age_play_advance(app, elapsed, error);
    age_touch_tick(app);
    age_pad_tick(app, elapsed);
    AgeOpenMenu *menu = age_menu_top(app);
    if (menu && menu->is_busy)
        menu->type->work(app, menu);
    else
        age_cover_work(app);
    do_chores(app, now);

    AgeSessionStatus status = app->status;
    app->status = AGE_SESSION_RUNNING; /* a debugger goes on after any of them */
    return status;
}

void age_app_skip_time(AgeApp *app)
{
    app->paced_at = age_app_now(app);
}

/* ---- The view ---- */

static uint32_t idle_ms(const AgeApp *app)
{
    const AgeOpenMenu *menu = age_menu_top(app);
    if (app->status != AGE_SESSION_RUNNING || (menu && menu->is_busy) || app->cover.entry ||
        age_touch_is_timed(app) || age_pad_is_timed(app))
        return 0;
    return app->play.session ? AGE_MIN(age_play_idle_ms(app), MAX_IDLE_MS) : MAX_IDLE_MS;
}

/* The file has "1280x800". */
static bool read_size(const char *text, AgePoint *size)
{
    char *copy = age_strdup(text ? text : ""), *rest = copy;
    const char *first = strsep(&rest, "xX");
    int64_t width, height;
    bool is_size = rest && age_parse_integer(first, MIN_WINDOW_SIDE, AGE_MAX_IMAGE_SIDE, &width) &&
                   age_parse_integer(rest, MIN_WINDOW_SIDE, AGE_MAX_IMAGE_SIDE, &height);
    if (is_size)
        *size = (AgePoint){(int32_t)width, (int32_t)height};
    free(copy);
    return is_size;
}

static AgePoint wanted_window_size(const AgeApp *app, AgePoint canvas)
{
    int32_t zoom = app->options.zoom ? app->options.zoom : app->settings[AGE_OPTION_ZOOM];
    if (app->play.session && (zoom || !app->play.entry))
        return (AgePoint){canvas.x * AGE_MAX(zoom, 1), canvas.y * AGE_MAX(zoom, 1)};
    AgePoint size = {LIBRARY_WIDTH, LIBRARY_HEIGHT};
    read_size(age_preferences_get(&app->preferences, AGE_SETTINGS_SECTION, "window"), &size);
    if (!app->play.session ||
        read_size(age_preferences_get(&app->preferences, age_app_section(app), "window"), &size))
        return size;
    /* A game's first window is as high as the library's was. */
    int32_t height = app->play.is_attached ? canvas.y : AGE_MAX(size.y, canvas.y);
    return (AgePoint){canvas.x * height / canvas.y, height};
}

AgeAppView age_app_view(AgeApp *app)
{
    const AgePlay *play = &app->play;
    AgeAppView view = {
        .idle_ms = idle_ms(app),
        .session = play->session,
        .game_serial = app->game_serial,
        .size_serial = app->size_serial + app->game_serial,
        .title = play->game && *age_game_title(play->game) ? age_game_title(play->game) : "agevm",
        .page = play->page ? play->page : "",
        .language = age_options[AGE_OPTION_LANGUAGE].words[1 + app->language],
        .scaling = (AgeScaling)app->settings[AGE_OPTION_SCALING],
        .high_resolution = app->settings[AGE_OPTION_SHARP],
        .fullscreen = app->fullscreen,
        .is_recording = play->recording,
        .is_replaying = play->replay,
        .draws_pointer = app->input.pad.pointing && !age_menu_top(app),
        .pointer = app->input.pointer,
    };
    view.menu = age_menu_current(app);
    view.notice = app->notice;
    view.serial = app->serial;
    if (play->game)
        view.canvas = (AgePoint){age_game_info(play->game)->width, age_game_info(play->game)->height};
    if (app->sized_for != view.size_serial + 1) {
        app->sized_for = view.size_serial + 1;
        app->window_size = wanted_window_size(app, view.canvas);
    }
    view.window_size = app->window_size;
    return view;
}

/* ---- The window ---- */

void age_app_set_focused(AgeApp *app, bool focused)
{
    app->unfocused = !focused;
    if (!focused) {
        age_input_release_all(app);
        memset(app->input.is_down, 0, sizeof app->input.is_down);
    }
    if (app->play.session && (focused || !app->fullscreen))
        age_session_send(app->play.session, (AgeAction){.kind = AGE_ACTION_FOCUS, .value = focused});
}

void age_app_set_hidden(AgeApp *app, bool hidden)
{
    AgeError error;
    if (hidden && !app->hidden && app->play.session && !age_play_save(app, &error))
        age_app_report(app, error.message);
    if (hidden && app->preferences.unsaved.count > 0)
        save_preferences(app);
    app->hidden = hidden;
}

void age_app_set_fullscreen(AgeApp *app, bool fullscreen)
{
    /* The game has a screen mode of its own, which in a replay stays as it was recorded. */
    if (app->play.session && !app->play.replay &&
        age_session_menu_value(app->play.session, AGE_MENU_FULLSCREEN) != fullscreen &&
        !age_play_command(app, AGE_MENU_FULLSCREEN, fullscreen))
        return;
    if (app->fullscreen == fullscreen)
        return;
    app->fullscreen = fullscreen;
    if (!app->play.is_attached && app->options.has_window)
        age_option_set(&app->preferences, AGE_SETTINGS_SECTION, AGE_OPTION_FULLSCREEN, fullscreen);
    age_app_apply_settings(app);
}

void age_app_set_window_size(AgeApp *app, AgePoint size)
{
    if (!app->fullscreen && !app->options.zoom && (app->play.entry || !app->play.session))
        age_preferences_set(&app->preferences, age_app_section(app), "window",
                            age_app_keep(app, age_format("%dx%d", size.x, size.y)));
}

void age_app_request_quit(AgeApp *app)
{
    if (app->play.session)
        age_play_leave(app, true);
    else
        app->status = AGE_SESSION_QUIT;
}
