/* The deep check, and then its report, which is the menu's `text`. It runs in the background on all cores or,
 * where there are no threads, a few jobs at each step. */
#include "tools/check/deep_check.h"

#include "app/menus/menus.h"
#include "base/file.h"
#include "base/output_file.h"
#include "platform/system.h"
#include "platform/threads.h"

enum {
    PROGRESS_STEPS = 1000
};

typedef struct Check {
    AgeGame *game;
    AgeDeepCheck *jobs;
    int workers;
    AgeThread *background;
    atomic_bool is_done;
    int64_t began;
    size_t failures;
} Check;

static void release(void *state)
{
    Check *check = state;
    if (check->jobs) {
        age_deep_check_cancel(check->jobs);
        age_thread_join(check->background);
        age_deep_check_free(check->jobs);
    }
    age_game_free(check->game);
    free(check);
}

static void conclude(AgeApp *app, AgeOpenMenu *menu)
{
    Check *check = menu->state;
    const AgeDeepResult *result = age_deep_check_finish(check->jobs);
    const char *version = app->options.version ? app->options.version : "";
    AgeBuildInfo build = {version, age_app_keep(app, age_system_name())};
    age_menu_set_text(menu, age_app_keep(app, age_deep_report_text(result, &build)));
    check->failures = result->failures;
    menu->is_busy = false;
    menu->focus = AGE_FIRST_FOCUS;
}

static void do_jobs(void *jobs, size_t worker, int thread)
{
    (void)thread;
    while (age_deep_check_step(jobs, (int)worker))
        continue;
}

static void work_in_background(void *state)
{
    Check *check = state;
    age_deep_check_prepare(check->jobs, NULL);
    age_parallel_for((size_t)check->workers, check->workers, do_jobs, check->jobs);
    check->is_done = true;
}

static void start(Check *check)
{
    check->workers = age_core_count();
    check->jobs = age_deep_check_new(check->game, &(AgeEngineOptions){.random_seed = 1}, check->workers);
    check->background = age_thread_start(work_in_background, check);
    if (!check->background)
        age_deep_check_prepare(check->jobs, NULL);
}

static void work(AgeApp *app, AgeOpenMenu *menu)
{
    Check *check = menu->state;
    age_menu_invalidate(app);
    if (menu->number++ == 0)
        return; /* so that the bar is seen before the preparation, which may take seconds */
    if (!check->jobs)
        start(check);
    if (!check->began && age_deep_check_progress(check->jobs, 0).jobs > 0)
        check->began = age_app_now(app);
    if (!check->background) {
        do
            check->is_done = !age_deep_check_step(check->jobs, 0);
        while (!check->is_done && age_app_has_time(app));
    }
    if (check->is_done)
        conclude(app, menu);
}

static void begin(const AgeMenuEvent *event)
{
    AgeError error;
    Check *check = event->menu->state;
    check->game = age_app_open_game(event->app, event->menu->game, &error);
    event->menu->is_busy = check->game;
    if (!check->game)
        age_tell(event->app, AGE_LABEL_CHECK_GAME, age_tr_message(event->app, error.message), NULL);
}

static void copy_report(const AgeMenuEvent *event)
{
    age_app_copy(event->app, event->menu->text);
}

static void save_report(const AgeMenuEvent *event)
{
    AgeApp *app = event->app;
    const char *folder = event->menu->game->save_folder;
    const char *path = age_app_keep(app, age_path_join(folder, "check-report.txt"));
    AgeError error;
    if (!age_folder_create(folder, &error) ||
        !age_file_write(path, age_bytes_of_text(event->menu->text), &error)) {
        age_tell(app, AGE_LABEL_CANNOT_SAVE, age_tr_message(app, error.message), NULL);
        return;
    }
    age_app_announce_file(app, path);
}

static void add_progress(AgeApp *app, const Check *check)
{
    AgeDeepProgress progress = {.ms_left = -1};
    if (check->began)
        progress = age_deep_check_progress(check->jobs, age_app_now(app) - check->began);
    const char *left =
        age_tr_with(app, AGE_LABEL_TIME_LEFT, age_say_duration(app, progress.ms_left / 1000), NULL);
    AGE_ADD_ITEM(app, AGE_ITEM_PROGRESS, age_tr(app, AGE_LABEL_CHECKING),
                 .detail = progress.ms_left < 0 ? " " : left,
                 .value = (int32_t)(progress.fraction * PROGRESS_STEPS), .limit = PROGRESS_STEPS);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_STOP), age_menu_dismiss);
}

static void add_report(AgeApp *app, const Check *check, const char *report)
{
    AgeLabel verdict = check->failures > 0 ? AGE_LABEL_CHECK_FAILED : AGE_LABEL_CHECK_PASSED;
    AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, age_tr_number(app, verdict, (int64_t)check->failures),
                 .detail = age_tr(app, AGE_LABEL_PLEASE_POST), .is_warning = check->failures > 0);
    AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_SAVE_REPORT), save_report, .is_primary = true);
    if (app->host.copy_text)
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_COPY), copy_report, .is_beside = true);
    AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, .detail = report);
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    age_menu_set_title(app, age_tr(app, AGE_LABEL_CHECK_GAME));
    if (*menu->text) {
        add_report(app, menu->state, menu->text);
        return;
    }
    AGE_ADD_ITEM(app, AGE_ITEM_PARAGRAPH, age_tr(app, AGE_LABEL_CHECK_HELP));
    if (menu->is_busy)
        add_progress(app, menu->state);
    else
        AGE_ADD_ITEM(app, AGE_ITEM_BUTTON, age_tr(app, AGE_LABEL_BEGIN_CHECK), begin, .is_primary = true);
}

static const AgeMenuType type = {"check", AGE_LAYOUT_PAGE, fill, .work = work, .release = release};

void age_open_deep_check(AgeApp *app)
{
    age_menu_open(app, &type)->state = AGE_NEW(Check);
}
