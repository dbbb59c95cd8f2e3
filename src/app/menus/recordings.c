/* A game's recordings: making one, and playing, handing over or deleting those that there are. */
#include "app/menus/menus.h"
#include "base/file.h"

/* The menu's `text` is the folder to hand over. */
static void hand_over(const AgeMenuEvent *event)
{
    age_app_hand_over(event->app, event->menu->text);
}

static bool can_hand_over(const AgeApp *app)
{
    return app->host.file_written || app->host.show_folder;
}

/* ---- The end of a replay: the menu's `state` is why it failed, or "" ---- */

static void fill_results(AgeApp *app, AgeOpenMenu *menu)
{
    const char *problem = menu->state;
    age_menu_set_title(app, age_tr(app, AGE_LABEL_RECORDINGS));
    AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH,
                 age_tr(app, *problem ? AGE_LABEL_REPLAY_FAILED : AGE_LABEL_REPLAY_ENDED), .detail = problem,
                 .is_warning = *problem);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_OK), age_menu_dismiss, .is_primary = true);
    if (can_hand_over(app))
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_REPLAY_RESULTS), hand_over);
}

static const AgeMenuType results_type = {"replayed", AGE_LAYOUT_DIALOG, fill_results, .release = free};

void age_open_replay_results(AgeApp *app, const char *folder, const char *problem)
{
    AgeOpenMenu *menu = age_menu_open(app, &results_type);
    age_menu_set_text(menu, folder);
    menu->state = age_strdup(problem);
}

/* ---- One recording: the menu's `text` is its folder ---- */

static void play(const AgeMenuEvent *event)
{
    age_replay_open(event->app, event->menu->game, age_app_keep(event->app, age_strdup(event->menu->text)));
}

static void delete_recording(const AgeMenuEvent *event)
{
    age_folder_remove(event->menu->text);
    age_menu_close(event->app);
}

static void ask_to_delete(const AgeMenuEvent *event)
{
    age_ask(event->app, (AgeQuestion){AGE_LABEL_DELETE, age_tr(event->app, AGE_LABEL_DELETE_RECORDING),
                                      age_path_name(event->menu->text), AGE_LABEL_DELETE, delete_recording});
}

static void fill_one(AgeApp *app, AgeOpenMenu *menu)
{
    age_menu_set_title(app, age_path_name(menu->text));
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_PLAY_RECORDING), play, .is_primary = true);
    if (can_hand_over(app))
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON,
                     age_tr(app, app->host.file_written ? AGE_LABEL_DOWNLOAD : AGE_LABEL_OPEN_FOLDER),
                     hand_over, .is_beside = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_DELETE), ask_to_delete);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_CANCEL), age_menu_dismiss, .is_beside = true);
}

static const AgeMenuType one_type = {"recording", AGE_LAYOUT_DIALOG, fill_one};

/* ---- The list: the menu's `state` has the recordings' names ---- */

static void release(void *state)
{
    age_string_list_free(state);
    free(state);
}

static void open_one(const AgeMenuEvent *event)
{
    const AgeStringList *names = event->menu->state;
    char *folder =
        age_path_join(age_recordings_folder(event->app, event->menu->game), names->items[event->argument]);
    age_menu_set_text(age_menu_open(event->app, &one_type), folder);
    free(folder);
}

/* The argument says whether to go on from where the player is. */
static void record(const AgeMenuEvent *event)
{
    AgeApp *app = event->app;
    AgeLibraryGame *entry = event->menu->game;
    bool continues = event->argument;
    if (age_play_make_way(app))
        age_play_record(app, entry, continues && age_library_summary(entry)->can_continue);
}

static void pick_recording(const AgeMenuEvent *event)
{
    age_app_pick(event->app, AGE_PICK_RECORDING);
}

static void play_picked(AgeApp *app, AgeOpenMenu *menu, const char *path)
{
    age_replay_open(app, menu->game, path);
}

static void fill_list(AgeApp *app, AgeOpenMenu *menu)
{
    bool can_continue = app->play.session || age_library_summary(menu->game)->can_continue;
    age_menu_set_title(app, age_tr(app, AGE_LABEL_RECORDINGS));
    AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, .detail = age_tr(app, AGE_LABEL_RECORDINGS_HELP));
    if (can_continue)
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_RECORD_FROM_HERE), record, true,
                     .is_primary = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_RECORD_FROM_TITLE), record, false,
                 .is_primary = !can_continue, .is_beside = can_continue);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_PICK_RECORDING), pick_recording);

    AgeStringList *names = menu->state;
    age_string_list_free(names);
    age_folder_list(age_recordings_folder(app, menu->game), names, &(AgeError){0});
    if (names->count > 0)
        AGE_ADD_ITEM(app, AGE_ITEM_HEADING, age_tr(app, AGE_LABEL_YOUR_RECORDINGS));
    for (size_t i = names->count; i-- > 0;)
        AGE_ADD_ITEM(app, AGE_ITEM_LINK, names->items[i], open_one, (int32_t)i);
}

static const AgeMenuType list_type = {"recordings", AGE_LAYOUT_PAGE, fill_list, .picked = play_picked,
                                      .release = release};

void age_open_recordings(AgeApp *app)
{
    age_menu_open(app, &list_type)->state = AGE_NEW(AgeStringList);
}
