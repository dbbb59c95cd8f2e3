/* The patches of one game, or of all: which are on, in what order, and what is wrong with that. */
#include "game/patches/patches.h"
#include "app/menus/menus.h"
#include "base/file.h"

/* The menu's state: the game with its patches, while those are being reviewed. */
typedef struct Review {
    AgeGame *game;
    AgePatchReview *steps;
    size_t done;
    size_t total;
} Review;

static void end_review(Review *review)
{
    age_patch_review_free(review->steps);
    age_game_free(review->game);
    *review = (Review){0};
}

static void release(void *review)
{
    end_review(review);
    free(review);
}

static const char *section_of(const AgeOpenMenu *menu)
{
    return menu->game ? menu->game->section : AGE_SETTINGS_SECTION;
}

static AgePatchChoices read_choices(const AgeApp *app, const AgeOpenMenu *menu)
{
    AgePatchChoices patches = {0};
    age_patch_choices_read(&app->preferences, section_of(menu), &patches);
    return patches;
}

static void write_choices(AgeApp *app, AgeOpenMenu *menu, AgePatchChoices *patches)
{
    age_patch_choices_write(&app->preferences, section_of(menu), patches);
    age_patch_choices_free(patches);
    end_review(menu->state);
    menu->is_busy = true;
}

static void switch_patch(const AgeMenuEvent *event)
{
    AgePatchChoices patches = read_choices(event->app, event->menu);
    if ((size_t)event->argument < patches.count)
        patches.items[event->argument].is_on = event->value;
    write_choices(event->app, event->menu, &patches);
}

/* The argument is the upper of the two. */
static void swap_with_next(const AgeMenuEvent *event)
{
    AgePatchChoices patches = read_choices(event->app, event->menu);
    if ((size_t)event->argument + 1 < patches.count) {
        AgePatchChoice *pair = &patches.items[event->argument], upper = pair[0];
        pair[0] = pair[1];
        pair[1] = upper;
    }
    write_choices(event->app, event->menu, &patches);
}

static void remove_patch(const AgeMenuEvent *event)
{
    AgePatchChoices patches = read_choices(event->app, event->menu);
    if ((size_t)event->argument < patches.count) {
        free(patches.items[event->argument].path);
        age_array_remove(&patches, (size_t)event->argument, 1);
    }
    write_choices(event->app, event->menu, &patches);
}

/* A browser has a copy of the patch, which may by now be the player's only one. */
static void download_patch(const AgeMenuEvent *event)
{
    AgePatchChoices patches = read_choices(event->app, event->menu);
    if ((size_t)event->argument < patches.count)
        age_app_hand_over(event->app, patches.items[event->argument].path);
    age_patch_choices_free(&patches);
}

static void pick_patch(const AgeMenuEvent *event)
{
    age_app_pick(event->app, AGE_PICK_PATCH);
}

static void add_patch(AgeApp *app, AgeOpenMenu *menu, const char *path)
{
    AgePatchChoices patches = read_choices(app, menu);
    bool is_new = true;
    AGE_EACH (patch, &patches)
        is_new &= strcmp(patch->path, path) != 0;
    if (is_new)
        age_array_push(&patches, (AgePatchChoice){age_strdup(path), true});
    write_choices(app, menu, &patches);
}

static void show_findings(AgeOpenMenu *menu, AgePatchFindings findings)
{
    AgeBuffer lines = {0};
    AGE_EACH (finding, &findings)
        age_buffer_printf(&lines, "%s%s", lines.size > 0 ? "\n" : "", finding->message);
    age_menu_set_text(menu, age_buffer_text(&lines));
    age_buffer_free(&lines);
    age_patch_findings_free(&findings);
}

/* In the end this leaves what is wrong in the menu's `text`, a line for each. */
static void work(AgeApp *app, AgeOpenMenu *menu)
{
    Review *review = menu->state;
    age_menu_invalidate(app);
    if (!review->game) {
        AgeError error;
        review->game = menu->game ? age_app_open_game(app, menu->game, &error) : NULL;
        review->steps = review->game ? age_patch_review_new(review->game) : NULL;
        age_menu_set_text(menu, menu->game && !review->game ? error.message : "");
    }
    while (review->steps && age_patch_review_step(review->steps, &review->done, &review->total)) {
        if (!age_app_has_time(app))
            return;
    }
    if (review->steps)
        show_findings(menu, age_patch_review_finish(review->steps));
    review->steps = NULL;
    end_review(review);
    menu->is_busy = false;
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    age_menu_set_title(app, age_tr(app, menu->game ? AGE_LABEL_PATCHES : AGE_LABEL_PATCHES_FOR_ALL));
    AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, .detail = age_tr(app, AGE_LABEL_PATCHES_HELP));
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_ADD_PATCH), pick_patch, .is_primary = true);
    AgePatchChoices patches = read_choices(app, menu);
    for (int32_t i = 0; i < (int32_t)patches.count; i++) {
        const AgePatchChoice *patch = &patches.items[i];
        AGE_ADD_ITEM(app, AGE_ITEM_TOGGLE, age_path_name(patch->path), switch_patch, i, patch->path,
                     .value = patch->is_on);
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_MOVE_UP), swap_with_next, i - 1,
                     .is_disabled = i == 0);
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_MOVE_DOWN), swap_with_next, i,
                     .is_disabled = (size_t)i + 1 == patches.count, .is_beside = true);
        if (app->host.file_written)
            AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_DOWNLOAD), download_patch, i,
                         .is_beside = true);
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_REMOVE), remove_patch, i, .is_beside = true);
    }
    age_patch_choices_free(&patches);
    const Review *review = menu->state;
    if (review->steps)
        AGE_ADD_ITEM(app, AGE_ITEM_PROGRESS, age_tr(app, AGE_LABEL_CHECKING), .detail = " ",
                     .value = (int32_t)review->done, .limit = (int32_t)review->total);
    if (*menu->text)
        AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, age_tr(app, AGE_LABEL_PATCH_PROBLEMS), .detail = menu->text,
                     .is_warning = true);
}

static const AgeMenuType type = {
    "patches", AGE_LAYOUT_PAGE, fill, .work = work, .picked = add_patch, .release = release,
};

void age_open_patches(AgeApp *app)
{
    AgeOpenMenu *menu = age_menu_open(app, &type);
    menu->state = AGE_NEW(Review);
    menu->is_busy = true;
}
