/* All that can be done with one game of the library. */
#include "app/menus/menus.h"
#include "base/file.h"

/* The menu's `number`. Its `text` is why the host could not prepare the game, or "". */
enum {
    IS_PREPARING = 1,
    STARTS = 2, /* once it is prepared, if there is nothing to continue */
};

static void continue_game(const AgeMenuEvent *event)
{
    age_play_start(event->app, event->menu->game, true);
}

static void start(AgeApp *app, AgeLibraryGame *entry)
{
    bool is_new =
        age_library_summary(entry)->seconds_played == 0 && !age_library_summary(entry)->can_continue;
    if (!is_new || entry->is_demo || !age_offer_import(app, entry, true))
        age_play_start(app, entry, false);
}

static void start_game(const AgeMenuEvent *event)
{
    start(event->app, event->menu->game);
}

static void open_options(const AgeMenuEvent *event)
{
    age_open_settings(event->app);
}

static void open_patches(const AgeMenuEvent *event)
{
    age_open_patches(event->app);
}

static void open_check(const AgeMenuEvent *event)
{
    age_open_deep_check(event->app);
}

static void open_recordings(const AgeMenuEvent *event)
{
    age_open_recordings(event->app);
}

static void import_saves(const AgeMenuEvent *event)
{
    if (!age_offer_import(event->app, event->menu->game, false))
        age_app_pick(event->app, AGE_PICK_SAVES);
}

static void show_saves(const AgeMenuEvent *event)
{
    AgeApp *app = event->app;
    AgeError error;
    if (age_folder_create(event->menu->game->save_folder, &error))
        app->host.show_folder(app->host.context, event->menu->game->save_folder);
    else
        age_tell(app, AGE_LABEL_OPEN_SAVE_FOLDER, age_tr_message(app, error.message), NULL);
}

static void locate(const AgeMenuEvent *event)
{
    age_app_pick(event->app, AGE_PICK_GAME);
}

static void take_path(AgeApp *app, AgeOpenMenu *menu, const char *path)
{
    if (app->picking == AGE_PICK_SAVES)
        age_import_saves(app, menu->game, path);
    else
        age_open_search(app, path, false);
}

static void forget_game(const AgeMenuEvent *event)
{
    AgeLibraryGame *entry = event->menu->game;
    age_cover_stop(event->app);
    age_open_library(event->app);
    age_library_remove(&event->app->library, entry);
}

static void ask_to_forget(const AgeMenuEvent *event)
{
    age_ask(event->app,
            (AgeQuestion){AGE_LABEL_REMOVE_GAME, age_tr(event->app, AGE_LABEL_REMOVE_GAME_QUESTION),
                          event->menu->game->title, AGE_LABEL_REMOVE, forget_game});
}

static bool read_picture(const AgeMenuEvent *event, AgeImage *picture)
{
    return age_cover_read(event->app, event->menu->game, picture);
}

static void add_ways_to_play(AgeApp *app, AgeLibraryGame *entry)
{
    bool can_continue = age_library_summary(entry)->can_continue;
    if (can_continue)
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_CONTINUE), continue_game,
                     .is_primary = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, can_continue ? AGE_LABEL_START_AT_TITLE : AGE_LABEL_START),
                 start_game, .is_primary = !can_continue, .is_beside = can_continue);
    AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_tr(app, AGE_LABEL_OPTIONS), open_options);
    AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_tr(app, AGE_LABEL_PATCHES), open_patches);
    if (!entry->is_demo)
        AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_tr(app, AGE_LABEL_IMPORT_SAVES), import_saves);
    AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_tr(app, AGE_LABEL_RECORDINGS), open_recordings);
    AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_tr(app, AGE_LABEL_CHECK_GAME), open_check);
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    AgeLibraryGame *entry = menu->game;
    age_menu_set_title(app, entry->title);
    if (menu->number & IS_PREPARING) {
        AGE_ADD_ITEM(app, AGE_ITEM_PROGRESS, age_tr(app, AGE_LABEL_OPENING));
        return;
    }
    const char *date = age_say_date(app, age_library_summary(entry)->last_saved);
    const char *saved = *date ? age_tr_with(app, AGE_LABEL_LAST_SAVED, date, NULL) : "";
    const char *place = entry->is_demo ? "" : entry->path;
    AGE_ADD_ITEM(app, AGE_ITEM_PICTURE, age_say_time_played(app, entry), .picture = age_cover_number(entry),
                 .detail = age_app_keep(app, age_format("%s%s%s", saved, *saved ? "\n" : "", place)));
    if (*menu->text || !age_is_game(entry->path)) {
        AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH,
                     *menu->text ? menu->text : age_tr(app, AGE_LABEL_GAME_WAS_MOVED), .is_warning = true);
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_FIND_GAME), locate, .is_primary = true);
    } else {
        add_ways_to_play(app, entry);
    }
    if (app->host.show_folder && *entry->save_folder)
        AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_tr(app, AGE_LABEL_OPEN_SAVE_FOLDER), show_saves);
    if (!entry->is_demo)
        AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_tr(app, AGE_LABEL_REMOVE_GAME), ask_to_forget);
}

static const AgeMenuType type = {"game", AGE_LAYOUT_PAGE, fill, .picture = read_picture, .picked = take_path};

void age_app_prepared(AgeApp *app, const char *problem)
{
    AgeOpenMenu *menu = age_menu_top(app);
    if (!menu || menu->type != &type || !(menu->number & IS_PREPARING))
        return;
    bool starts = menu->number & STARTS;
    menu->number = 0;
    menu->focus = AGE_FIRST_FOCUS;
    age_menu_set_text(menu, problem ? problem : "");
    age_menu_invalidate(app);
    age_library_describe(&app->library, menu->game);
    if (starts && !problem && age_is_game(menu->game->path) && !age_library_summary(menu->game)->can_continue)
        start(app, menu->game);
}

void age_open_game_page(AgeApp *app, AgeLibraryGame *entry, bool starts)
{
    AgeOpenMenu *menu = age_menu_open(app, &type);
    menu->game = entry;
    menu->number = IS_PREPARING | (starts ? STARTS : 0);
    if (!app->host.prepare_game || app->host.prepare_game(app->host.context, entry->path))
        age_app_prepared(app, NULL);
}
