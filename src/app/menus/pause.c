/* The menu over a game: what the original keeps in its menu bar and settings dialog, and what only agevm can
 * do. */
#include "app/menus/menus.h"

/* ---- The game's own sound and speed ---- */

/* Between a setting and its slider, either way: the game keeps delays, and the menu shows speeds. */
static int32_t mirror_if_delay(AgeMenuCommand command, int32_t value)
{
    int32_t limit = age_menu_setting_limit(command);
    value = AGE_CLAMP(value, 0, limit);
    return command == AGE_MENU_TEXT_DELAY || command == AGE_MENU_AUTO_DELAY ? limit - value : value;
}

static void slide(const AgeMenuEvent *event)
{
    AgeMenuCommand command = (AgeMenuCommand)event->argument;
    age_play_command(event->app, command, mirror_if_delay(command, event->value));
}

/* Sound comes from game time, and a volume is set by ear. So the game runs while one has the focus. */
static void fill_sound(AgeApp *app, AgeOpenMenu *menu)
{
    (void)menu;
    static const AgeLabel labels[] = {AGE_LABEL_VOLUME, AGE_LABEL_MUSIC,      AGE_LABEL_EFFECTS,
                                      AGE_LABEL_VOICES, AGE_LABEL_TEXT_SPEED, AGE_LABEL_AUTO_SPEED};
    age_menu_set_title(app, age_tr(app, AGE_LABEL_SOUND_AND_SPEED));
    for (AgeMenuCommand command = AGE_MENU_VOLUME; command <= AGE_MENU_AUTO_DELAY; command++)
        AGE_ADD_ITEM(app, AGE_ITEM_SLIDER, age_tr(app, labels[command - AGE_MENU_VOLUME]), slide,
                     (int32_t)command,
                     .value = mirror_if_delay(command, age_session_menu_value(app->play.session, command)),
                     .limit = age_menu_setting_limit(command),
                     .is_disabled = !age_session_menu_allows(app->play.session, command),
                     .lets_game_run = command <= AGE_MENU_VOICE_VOLUME);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_DONE), age_menu_dismiss, .is_primary = true);
}

static const AgeMenuType sound_type = {"sound", AGE_LAYOUT_DIALOG, fill_sound};

/* ---- The menu ---- */

/* The menu closes, so that the effect can be seen, unless the command opens another over it. */
static void give_command(const AgeMenuEvent *event)
{
    if (event->argument != AGE_COMMAND_STATES && event->argument != AGE_COMMAND_BACKLOG)
        age_menu_close(event->app);
    age_app_command(event->app, (AgeCommand)event->argument);
}

static void switch_mode(const AgeMenuEvent *event)
{
    age_menu_close(event->app);
    age_play_command(event->app, (AgeMenuCommand)event->argument, 0);
}

static void open_sound(const AgeMenuEvent *event)
{
    age_menu_open(event->app, &sound_type);
}

static void open_settings(const AgeMenuEvent *event)
{
    age_open_settings(event->app);
}

static void open_controls(const AgeMenuEvent *event)
{
    age_open_controls(event->app);
}

static void open_recordings(const AgeMenuEvent *event)
{
    age_open_recordings(event->app);
}

static void stop_recording(const AgeMenuEvent *event)
{
    age_menu_close(event->app);
    age_recording_end(event->app);
}

/* The automatic state is a way back from a slip of the finger. */
static void return_to_title(const AgeMenuEvent *event)
{
    AgeError error;
    age_menu_close_all(event->app);
    if (!age_play_save(event->app, &error))
        age_app_report(event->app, error.message);
    age_play_command(event->app, AGE_MENU_TITLE, 0);
}

static void ask_to_return(const AgeMenuEvent *event)
{
    age_ask(event->app,
            (AgeQuestion){AGE_LABEL_RETURN_TO_TITLE, age_tr(event->app, AGE_LABEL_PROGRESS_WILL_BE_LOST),
                          NULL, AGE_LABEL_RETURN_TO_TITLE, return_to_title});
}

static void leave(const AgeMenuEvent *event)
{
    age_play_leave(event->app, false);
}

static void add_command(AgeApp *app, AgeCommand command, bool is_beside, bool is_allowed)
{
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, age_function_info(AGE_FUNCTION_COMMAND + command)->label),
                 give_command, (int32_t)command, .text = age_say_key_of(app, command), .is_beside = is_beside,
                 .is_disabled = !is_allowed);
}

static void add_mode(AgeApp *app, AgeMenuCommand command, AgeLabel label, bool is_beside)
{
    AGE_ADD_ITEM(app, AGE_ITEM_TOGGLE, age_tr(app, label), switch_mode, (int32_t)command,
                 .value = age_session_menu_value(app->play.session, command), .is_beside = is_beside,
                 .is_disabled = !age_session_menu_allows(app->play.session, command));
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    (void)menu;
    const AgeSession *session = app->play.session;
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_RESUME), age_menu_dismiss,
                 .text = age_say_key_of(app, AGE_COMMAND_MENU), .is_primary = true);
    add_command(app, AGE_COMMAND_STATES, false, true);
    add_command(app, AGE_COMMAND_BACKLOG, true, true);
    add_command(app, AGE_COMMAND_QUICK_SAVE, false, true);
    add_command(app, AGE_COMMAND_QUICK_LOAD, true, true);
    add_command(app, AGE_COMMAND_REWIND, false, age_session_menu_allows(session, AGE_MENU_REWIND));
    add_command(app, AGE_COMMAND_FORWARD, true, age_session_menu_allows(session, AGE_MENU_FORWARD));
    add_mode(app, AGE_MENU_SKIP, AGE_LABEL_SKIP, false);
    add_mode(app, AGE_MENU_READ_SKIP, AGE_LABEL_READ_SKIP, true);
    add_mode(app, AGE_MENU_AUTO, AGE_LABEL_AUTO, false);
    add_mode(app, AGE_MENU_HIDE, AGE_LABEL_HIDE, true);
    AGE_ADD_ITEM(app, AGE_ITEM_TOGGLE, age_tr(app, AGE_LABEL_TURBO), give_command, AGE_COMMAND_TURBO,
                 .value = age_session_menu_value(session, AGE_MENU_TURBO) > 1);
    add_command(app, AGE_COMMAND_SCREENSHOT, true, true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_SOUND_AND_SPEED), open_sound);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_SETTINGS), open_settings, .is_beside = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_CONTROLS), open_controls, .is_beside = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_RETURN_TO_TITLE), ask_to_return);
    if (app->play.recording)
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_STOP_RECORDING), stop_recording,
                     .is_beside = true);
    else if (!app->play.is_attached && !app->play.replay)
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_RECORDINGS), open_recordings,
                     .is_beside = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON,
                 age_tr(app, app->play.is_attached ? AGE_LABEL_QUIT : AGE_LABEL_CLOSE_GAME), leave,
                 .is_beside = true);
}

static const AgeMenuType type = {"pause", AGE_LAYOUT_DIALOG, fill};

void age_open_pause_menu(AgeApp *app)
{
    age_menu_open(app, &type);
}
