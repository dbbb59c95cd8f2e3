/* Bringing the original engine's saves over. The menu's `text` is the folder that they are in. */
#include "tools/saves/import.h"

#include "app/menus/menus.h"
#include "base/file.h"
#include "formats/file_name.h"
#include "formats/profile_file.h"
#include "platform/libc.h"
#include "platform/system.h"

/* The folder that a Windows path leads to from `root`, if it holds a profile. A heap string, or NULL. */
static char *saves_under(const char *root, const char *windows_path)
{
    char *folder = age_strdup(root), *names = age_strdup(windows_path), *rest = names;
    for (const char *name; (name = strsep(&rest, "\\/"));) {
        char *inner = age_file_name_in_folder(folder, name);
        free(folder);
        folder = inner;
    }
    char *profile = age_file_name_in_folder(folder, AGE_PROFILE_FILE);
    char *found = age_is_file(profile) ? age_strdup(folder) : NULL;
    free(profile);
    free(names);
    free(folder);
    return found;
}

/* The original names its folder in CP932, which a Windows that is not set to Japanese reads as other letters.
 * The maker's folder above it is in ASCII, and the saves themselves say whose they are. */
static char *saves_under_any_name(const AgeGame *game, const char *root, const char *windows_path)
{
    char *maker = age_strndup(windows_path, strcspn(windows_path, "\\/"));
    char *folder = age_file_name_in_folder(root, maker);
    char *found =
        maker[strspn(maker, ".")] ? age_save_search(age_game_info(game), folder, &(AgeError){0}) : NULL;
    free(folder);
    free(maker);
    return found;
}

static char *find_original_saves(const AgeGame *game)
{
    char *setting = age_game_setting(game, "SAVEPATH"), *found = NULL;
    const char *save_path = setting ? setting : "SAVE";
    AgeStringList roots = {0};
    age_list_original_save_roots(age_game_folder(game), &roots);
    age_array_push(&roots, age_strdup(age_game_folder(game)));
    AGE_EACH (root, &roots)
        found = found ? found : saves_under(*root, save_path);
    AGE_EACH (root, &roots)
        found = found ? found : saves_under_any_name(game, *root, save_path);
    age_string_list_free(&roots);
    free(setting);
    return found;
}

/* The menu's state, which is zeros until the player agrees. */
typedef struct Import {
    AgeGame *game;
    AgeSaveImporter *importer;
    AgeSaveImport result;
    size_t done;
    size_t total;
} Import;

static void release(void *state)
{
    Import *import = state;
    if (import->importer)
        age_save_importer_end(import->importer, &(AgeError){0});
    age_save_import_free(&import->result);
    age_game_free(import->game);
    free(import);
}

/* Closes the menu, and tells the outcome. `failure` is NULL if there is none. The menu's `number` says
 * whether the game then starts. */
static void conclude(AgeApp *app, AgeOpenMenu *menu, const AgeError *failure)
{
    const AgeSaveImport *result = &((Import *)menu->state)->result;
    AgeLibraryGame *entry = menu->game;
    bool starts = menu->number;
    size_t copied = result->copied.count;
    AgeBuffer refused = {0};
    AGE_EACH (reason, &result->refused)
        age_buffer_printf(&refused, "%s%s", refused.size > 0 ? "\n" : "", *reason);
    age_menu_close(app);
    age_library_note_new_saves(entry);

    const char *count = age_tr_number(app, AGE_LABEL_IMPORTED, (int64_t)copied);
    if (failure)
        age_tell(app, AGE_LABEL_IMPORT_SAVES, age_tr(app, AGE_LABEL_NOT_IMPORTED), failure->message);
    else if (refused.size > 0)
        age_tell(app, AGE_LABEL_IMPORT_SAVES, count, age_buffer_text(&refused));
    else
        age_app_notify(app, count);
    if (!failure && refused.size == 0 && starts)
        age_play_start(app, entry, false);
    age_buffer_free(&refused);
}

static void work(AgeApp *app, AgeOpenMenu *menu)
{
    Import *import = menu->state;
    age_menu_invalidate(app);
    while (age_save_importer_step(import->importer, &import->done, &import->total)) {
        if (!age_app_has_time(app))
            return;
    }
    AgeError error;
    bool is_done = age_save_importer_end(import->importer, &error);
    import->importer = NULL;
    conclude(app, menu, is_done ? NULL : &error);
}

/* Files that are replaced are kept under other names, so nothing is lost. */
static void begin(const AgeMenuEvent *event)
{
    AgeOpenMenu *menu = event->menu;
    Import *import = menu->state;
    AgeError error;
    import->game = age_app_open_game(event->app, menu->game, &error);
    if (import->game)
        import->importer = age_save_importer_new(age_game_info(import->game), menu->text,
                                                 menu->game->save_folder, true, &import->result, &error);
    menu->is_busy = import->importer;
    if (import->importer)
        work(event->app, menu);
    else
        conclude(event->app, menu, &error);
}

static void decline(const AgeMenuEvent *event)
{
    AgeOpenMenu menu = *event->menu;
    age_menu_close(event->app);
    if (menu.number)
        age_play_start(event->app, menu.game, false);
}

static void choose_another(const AgeMenuEvent *event)
{
    age_app_pick(event->app, AGE_PICK_SAVES);
}

static void take_path(AgeApp *app, AgeOpenMenu *menu, const char *path)
{
    age_menu_set_text(menu, path);
    age_menu_invalidate(app);
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    age_menu_set_title(app, age_tr(app, AGE_LABEL_IMPORT_SAVES));
    const Import *import = menu->state;
    if (import->importer) {
        AGE_ADD_ITEM(app, AGE_ITEM_PROGRESS, age_tr(app, AGE_LABEL_CHECKING), .detail = menu->text,
                     .value = (int32_t)import->done, .limit = (int32_t)import->total);
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_STOP), age_menu_dismiss);
        return;
    }
    AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, age_tr(app, AGE_LABEL_IMPORT_QUESTION), .detail = menu->text);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_IMPORT), begin, .is_primary = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_ANOTHER_FOLDER), choose_another,
                 .is_beside = true);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_NOT_NOW), decline, .is_beside = true);
}

static const AgeMenuType type = {
    "import", AGE_LAYOUT_DIALOG, fill, .work = work, .picked = take_path, .release = release,
};

void age_import_saves(AgeApp *app, AgeLibraryGame *entry, const char *from)
{
    AgeOpenMenu *menu = age_menu_open(app, &type);
    menu->game = entry;
    menu->state = AGE_NEW(Import);
    age_menu_set_text(menu, from);
}

bool age_offer_import(AgeApp *app, AgeLibraryGame *entry, bool starts)
{
    AgeError error;
    AgeGame *game = age_game_open(entry->path, NULL, &error);
    char *found = game ? find_original_saves(game) : NULL;
    bool is_found = found;
    if (is_found) {
        age_import_saves(app, entry, found);
        age_menu_top(app)->number = starts;
    }
    free(found);
    age_game_free(game);
    return is_found;
}
