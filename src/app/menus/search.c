/* Searching a path for games and adding them, with the progress in sight. The menu's `text` is the path, and
 * its `number` says whether one game alone starts. */
#include "app/game_search.h"
#include "app/menus/menus.h"

enum {
    MAX_LEVELS = 9 /* from the top of a drive into a Wine prefix */
};

typedef struct SearchProgress {
    AgeGameSearch folders;
    size_t opened; /* of its games */
    size_t added;
    AgeLibraryGame *last;
    AgeError problem; /* why a game would not open, or "" */
} SearchProgress;

static void release(void *state)
{
    age_game_search_free(&((SearchProgress *)state)->folders);
    free(state);
}

static void add(AgeApp *app, SearchProgress *search, const char *path)
{
    AgeGame *game = age_game_open(path, NULL, &search->problem);
    if (game) {
        search->last = age_library_add(&app->library, game);
        search->added++;
    }
    age_game_free(game);
}

static void conclude(AgeApp *app, AgeOpenMenu *menu, bool was_stopped)
{
    SearchProgress search = *(SearchProgress *)menu->state;
    const char *path = age_app_keep(app, age_strdup(menu->text));
    bool starts = menu->number;
    age_menu_close(app);
    if (search.added > 0)
        age_open_library(app);
    if (search.added == 1 && !was_stopped)
        age_open_game_page(app, search.last, starts);
    else if (search.added > 0)
        age_app_notify(app, age_tr_number(app, AGE_LABEL_GAMES_FOUND, (int64_t)search.added));

    if (*search.problem.message)
        age_tell(app, AGE_LABEL_CANNOT_ADD, age_tr(app, AGE_LABEL_DAMAGED_GAME), search.problem.message);
    else if (search.added == 0 && !was_stopped)
        age_tell(app, AGE_LABEL_NO_GAME_FOUND, age_tr(app, search.folders.advice), path);
}

static void work(AgeApp *app, AgeOpenMenu *menu)
{
    SearchProgress *search = menu->state;
    do {
        if (search->opened < search->folders.games.count) {
            add(app, search, search->folders.games.items[search->opened++]);
        } else if (!age_game_search_step(&search->folders)) {
            conclude(app, menu, false);
            return;
        }
    } while (age_app_has_time(app));
    age_menu_invalidate(app);
}

static void stop(const AgeMenuEvent *event)
{
    conclude(event->app, event->menu, true);
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    const SearchProgress *search = menu->state;
    age_menu_set_title(app, age_tr(app, AGE_LABEL_SEARCHING));
    AGE_ADD_ITEM(app, AGE_ITEM_PROGRESS, age_tr_number(app, AGE_LABEL_GAMES_FOUND, (int64_t)search->added),
                 .detail = menu->text);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_STOP), stop);
}

static const AgeMenuType type = {"search", AGE_LAYOUT_DIALOG, fill, stop, .work = work, .release = release};

void age_open_search(AgeApp *app, const char *path, bool starts)
{
    AgeOpenMenu *menu = age_menu_open(app, &type);
    SearchProgress *search = menu->state = AGE_NEW(SearchProgress);
    search->folders = age_game_search_begin(path, MAX_LEVELS);
    age_menu_set_text(menu, path);
    menu->number = starts;
    menu->is_busy = true;
}

void age_app_open(AgeApp *app, const char *path)
{
    const AgeOpenMenu *top = age_menu_top(app);
    if (top && (strcmp(top->type->name, "patches") == 0 || strcmp(top->type->name, "recordings") == 0)) {
        age_app_picked(app, path);
        return;
    }
    if (app->play.session) {
        age_app_notify(app, age_tr(app, AGE_LABEL_CLOSE_GAME_FIRST));
        return;
    }
    age_open_library(app);
    AgeLibraryGame *known = age_library_find(&app->library, path);
    if (known)
        age_open_game_page(app, known, true);
    else
        age_open_search(app, path, true);
}
