/* What agevm's own keys and buttons do, and the notices that tell the player how it went. */
#include "app/menus/menus.h"
#include "base/file.h"
#include "base/parse.h"
#include "formats/png.h"
#include "session/backlog.h"

enum {
    MAX_SCREENSHOTS = 1000000,

    /* The bits of set-system-key-disable-mask that mean something. Amayui sets three others. */
    SYSTEM_KEY_SCREENSHOT = 0x1,
    SYSTEM_KEY_MENU = 0x200,
};

bool age_play_do(AgeApp *app, AgeAction action)
{
    AgeError problem;
    if (age_session_act(app->play.session, &action, &problem))
        return true;
    age_app_notify(app, age_tr_message(app, problem.message));
    return false;
}

bool age_play_command(AgeApp *app, AgeMenuCommand command, int32_t value)
{
    AgeSessionView view = age_play_view(app);
    if ((view.plays_input_file && command != AGE_MENU_FULLSCREEN) || view.awaits_answer ||
        !age_play_do(app, (AgeAction){AGE_ACTION_MENU, command, value}))
        return false;
    if (command == AGE_MENU_QUICK_SAVE || command == AGE_MENU_QUICK_LOAD)
        age_app_notify(app, age_tr(app, command == AGE_MENU_QUICK_SAVE ? AGE_LABEL_QUICK_SAVE_WRITTEN
                                                                       : AGE_LABEL_QUICK_SAVE_LOADED));
    return true;
}

bool age_play_disables(const AgeApp *app, AgeTrigger trigger, AgeCommand command)
{
    uint32_t disabled = app->play.session ? age_play_view(app).disabled_system_keys : 0;
    if (command == AGE_COMMAND_SCREENSHOT)
        return trigger == AGE_TRIGGER_F1 && (disabled & SYSTEM_KEY_SCREENSHOT);
    return command == AGE_COMMAND_MENU && trigger == AGE_TRIGGER_F10 && (disabled & SYSTEM_KEY_MENU);
}

void age_app_copy(AgeApp *app, const char *text)
{
    if (!app->host.copy_text)
        return;
    if (*text)
        app->host.copy_text(app->host.context, text);
    age_app_notify(app, age_tr(app, *text ? AGE_LABEL_COPIED : AGE_LABEL_NO_TEXT_YET));
}

static char *unused_screenshot_path(const char *folder)
{
    char *path = NULL;
    for (int number = 0; number < MAX_SCREENSHOTS && (!path || age_is_file(path)); number++) {
        free(path);
        path = age_format("%s/CG%06d.png", folder, number);
    }
    return path;
}

/* The render scale changes with the window and with the load, so it has no part in a picture that is kept. */
bool age_play_write_frame(AgeApp *app, const char *path, AgeError *error)
{
    const AgeBitmap *frame = age_session_native_frame(app->play.session);
    AgeImage image = age_image_new(frame->width, frame->height);
    age_bitmap_copy_to_image(frame, &image);
    bool is_written = age_png_write_file(path, &image, error);
    age_image_free(&image);
    return is_written;
}

void age_app_announce_file(AgeApp *app, const char *path)
{
    age_app_report(
        app, age_tr_with(app, AGE_LABEL_SAVED_AS, app->host.file_written ? age_path_name(path) : path, NULL));
    if (app->host.file_written)
        app->host.file_written(app->host.context, path);
}

void age_app_hand_over(AgeApp *app, const char *folder)
{
    if (app->host.file_written)
        app->host.file_written(app->host.context, folder);
    else
        app->host.show_folder(app->host.context, folder);
}

static void take_screenshot(AgeApp *app)
{
    const char *saves = age_play_view(app).save_folder;
    char *folder = age_path_join(saves ? saves : ".", "screenshots");
    char *path = unused_screenshot_path(folder);
    AgeError problem;
    if (age_folder_create(folder, &problem) && age_play_write_frame(app, path, &problem))
        age_app_announce_file(app, path);
    else
        age_app_report(app, problem.message);
    free(path);
    free(folder);
}

static void toggle_turbo(AgeApp *app)
{
    int64_t speed = 1;
    if (age_session_menu_value(app->play.session, AGE_MENU_TURBO) == 1)
        age_parse_integer(age_options[AGE_OPTION_TURBO].words[app->settings[AGE_OPTION_TURBO]], 1,
                          AGE_MAX_TURBO, &speed);
    if (age_play_command(app, AGE_MENU_TURBO, (int32_t)speed))
        age_app_notify(app, age_tr_number(app, speed > 1 ? AGE_LABEL_TURBO_ON : AGE_LABEL_TURBO_OFF, speed));
}

/* A question that must be answered stays, as does all below it. */
static void close_menus(AgeApp *app)
{
    while (age_menu_top(app) && !age_menu_top(app)->type->is_modal)
        age_menu_close(app);
}

static void command_game(AgeApp *app, AgeCommand command)
{
    static const AgeMenuCommand of_session[AGE_COMMANDS] = {
        [AGE_COMMAND_QUICK_SAVE] = AGE_MENU_QUICK_SAVE,
        [AGE_COMMAND_QUICK_LOAD] = AGE_MENU_QUICK_LOAD,
        [AGE_COMMAND_REWIND] = AGE_MENU_REWIND,
        [AGE_COMMAND_FORWARD] = AGE_MENU_FORWARD,
        [AGE_COMMAND_SKIP] = AGE_MENU_SKIP,
        [AGE_COMMAND_AUTO] = AGE_MENU_AUTO,
        [AGE_COMMAND_HIDE] = AGE_MENU_HIDE,
    };
    switch (command) {
    case AGE_COMMAND_MENU:
        if (age_menu_top(app))
            close_menus(app);
        else
            age_open_pause_menu(app);
        break;
    case AGE_COMMAND_STATES:
        age_open_states(app);
        break;
    case AGE_COMMAND_BACKLOG:
        age_open_backlog(app);
        break;
    case AGE_COMMAND_COPY_PAGE:
        age_app_copy(app, age_backlog_page(app->play.session, 0).text);
        break;
    case AGE_COMMAND_TURBO:
        toggle_turbo(app);
        break;
    case AGE_COMMAND_SCREENSHOT:
        take_screenshot(app);
        break;
    default:
        age_play_command(app, of_session[command], 0);
        break;
    }
}

void age_app_command(AgeApp *app, AgeCommand command)
{
    const AgeOpenMenu *top = age_menu_top(app);
    if (command == AGE_COMMAND_FULLSCREEN)
        age_app_set_fullscreen(app, !app->fullscreen);
    else if (app->play.session && command < AGE_COMMANDS && !(top && top->type->is_modal))
        command_game(app, command);
    age_menu_invalidate(app);
}
