/* Choosing a folder or a file, where the host has no chooser. Unlike the system's, it works with a pad.
 * The menu's `text` is the field in which a path can be typed. */
#include "app/menus/menus.h"
#include "base/file.h"
#include "platform/libc.h"
#include "platform/system.h"

enum {
    MAX_ENTRIES = 400,
    MAX_PLACES = 8,
};

typedef struct Browser {
    AgeStringList places;
    char *folder;
    AgeStringList paths; /* of what it holds, folders first */
    size_t folder_count;
    AgeError problem; /* why it cannot be read, or "" */
} Browser;

static void release(void *state)
{
    Browser *browser = state;
    age_string_list_free(&browser->places);
    age_string_list_free(&browser->paths);
    free(browser->folder);
    free(browser);
}

static bool is_wanted_file(AgePickKind kind, const char *name)
{
    static const char *const extensions[][4] = {
        [AGE_PICK_GAME] = {".exe", ".iso"},
        [AGE_PICK_PATCH] = {".fanpatch", ".zip"},
        [AGE_PICK_FONT] = {".ttf", ".ttc", ".otf"},
        [AGE_PICK_SAVES] = {0},
        [AGE_PICK_RECORDING] = {".txt"},
    };
    const char *const *extension = extensions[kind];
    while (*extension && !age_path_has_extension(name, *extension))
        extension++;
    return *extension;
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

static void enter(AgeApp *app, AgeOpenMenu *menu, const char *path)
{
    Browser *browser = menu->state;
    char *folder = age_path_resolve(path);
    folder = folder ? folder : age_strdup(path);
    free(browser->folder);
    browser->folder = folder;
    browser->folder_count = 0;
    *browser->problem.message = '\0';
    age_string_list_free(&browser->paths);

    AgeStringList names = {0};
    age_folder_list(folder, &names, &browser->problem);
    age_array_sort(&names, compare_names);
    AGE_EACH (name, &names) {
        char *inner = age_path_join(folder, *name);
        if (age_is_folder(inner)) {
            age_array_insert(&browser->paths, browser->folder_count, inner);
            browser->folder_count++;
        } else if (is_wanted_file(app->picking, *name)) {
            age_array_push(&browser->paths, inner);
        } else {
            free(inner);
        }
    }
    age_string_list_free(&names);
    age_menu_set_text(menu, folder);
    menu->id = ++app->menus.last_id; /* a new list starts at its top */
    menu->focus = AGE_FIRST_FOCUS;
}

static void choose(AgeApp *app, const char *path)
{
    const char *chosen = age_app_keep(app, age_strdup(path));
    age_menu_close(app);
    age_app_picked(app, chosen);
}

static bool is_a_choice(const AgeApp *app, const char *path)
{
    return age_is_file(path) || (app->picking == AGE_PICK_GAME && age_is_game(path));
}

static void go_to(const AgeMenuEvent *event, const char *path)
{
    if (is_a_choice(event->app, path))
        choose(event->app, path);
    else
        enter(event->app, event->menu, path);
}

static void open_entry(const AgeMenuEvent *event)
{
    go_to(event, ((Browser *)event->menu->state)->paths.items[event->argument]);
}

static void open_place(const AgeMenuEvent *event)
{
    enter(event->app, event->menu, ((Browser *)event->menu->state)->places.items[event->argument]);
}

static void go_up(const AgeMenuEvent *event)
{
    const Browser *browser = event->menu->state;
    enter(event->app, event->menu, age_app_keep(event->app, age_path_join(browser->folder, "..")));
}

static void choose_this_folder(const AgeMenuEvent *event)
{
    choose(event->app, ((Browser *)event->menu->state)->folder);
}

/* Explorer's "Copy as path" puts quotes around it. */
static const char *without_quotes(AgeApp *app, const char *path)
{
    size_t length = strlen(path);
    bool is_quoted = length > 2 && path[0] == '"' && path[length - 1] == '"';
    return is_quoted ? age_app_keep(app, age_strndup(path + 1, length - 2)) : path;
}

static void type_path(const AgeMenuEvent *event)
{
    if (event->text)
        age_menu_set_text(event->menu, event->text);
    else
        go_to(event, without_quotes(event->app, event->menu->text));
}

static const char *name_of_place(AgeApp *app, const Browser *browser, size_t index)
{
    const char *path = browser->places.items[index];
    return index == 0 ? age_tr(app, AGE_LABEL_HOME) : *age_path_name(path) ? age_path_name(path) : path;
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    static const AgeLabel titles[] = {AGE_LABEL_CHOOSE_GAME, AGE_LABEL_CHOOSE_PATCH, AGE_LABEL_CHOOSE_FONT,
                                      AGE_LABEL_CHOOSE_SAVES, AGE_LABEL_CHOOSE_RECORDING};
    const Browser *browser = menu->state;
    bool finds_games = app->picking == AGE_PICK_GAME;
    age_menu_set_title(app, age_tr(app, titles[app->picking]));
    AGE_ADD_ITEM(app, AGE_ITEM_FIELD, age_tr(app, AGE_LABEL_FOLDER), type_path, .text = menu->text);
    for (size_t i = 0; i < AGE_MIN(browser->places.count, MAX_PLACES); i++)
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, name_of_place(app, browser, i), open_place, (int32_t)i,
                     .is_beside = i > 0);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_UP_ONE_FOLDER), go_up,
                 .is_disabled = strlen(browser->folder) <= age_path_root_length(browser->folder),
                 .is_first_focus = browser->paths.count == 0);
    if (app->picking != AGE_PICK_FONT)
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON,
                     age_tr(app, finds_games ? AGE_LABEL_SEARCH_HERE : AGE_LABEL_USE_FOLDER),
                     choose_this_folder, .is_primary = true, .is_beside = true);

    for (size_t i = 0; i < AGE_MIN(browser->paths.count, MAX_ENTRIES); i++) {
        const char *path = browser->paths.items[i];
        AgeLabel kind = i < browser->folder_count ? AGE_LABEL_FOLDER : AGE_LABEL_FILE;
        bool is_game = finds_games && kind == AGE_LABEL_FOLDER && age_is_game(path);
        AGE_ADD_ITEM(app, AGE_ITEM_LINK, age_path_name(path), open_entry, (int32_t)i,
                     .text = age_tr(app, is_game ? AGE_LABEL_GAME : kind), .is_primary = is_game,
                     .is_first_focus = i == 0);
    }
    if (*browser->problem.message)
        AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, age_tr(app, AGE_LABEL_UNREADABLE_FOLDER),
                     .detail = browser->problem.message, .is_warning = true);
    else if (browser->paths.count > MAX_ENTRIES)
        AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, .detail = age_tr(app, AGE_LABEL_TOO_MANY_TO_SHOW));
}

static const AgeMenuType type = {"browser", AGE_LAYOUT_PAGE, fill, .release = release};

void age_app_pick(AgeApp *app, AgePickKind kind)
{
    app->picking = kind;
    if (app->host.pick) {
        app->host.pick(app->host.context, kind);
        return;
    }
    AgeOpenMenu *menu = age_menu_open(app, &type);
    Browser *browser = menu->state = AGE_NEW(Browser);
    age_list_places(&browser->places);
    enter(app, menu, browser->places.count > 0 ? browser->places.items[0] : ".");
}

void age_app_picked(AgeApp *app, const char *path)
{
    AgeOpenMenu *menu = age_menu_top(app);
    if (path && menu && menu->type->picked)
        menu->type->picked(app, menu, path);
    age_menu_invalidate(app);
}
