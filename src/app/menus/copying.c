/* Copying files, with the progress in sight. The menu's `number` is how many are done, and its `text` the
 * folder that they go to. */
#include "app/menus/menus.h"
#include "base/file.h"
#include "base/output_file.h"

bool age_copy_into(const char *path, const char *folder, AgeError *error)
{
    AgeBuffer content = {0};
    char *copy = age_path_join(folder, age_path_name(path));
    bool is_copied = age_file_load(path, &content, error) && age_folder_create(folder, error) &&
                     age_file_write(copy, age_buffer_bytes(&content), error);
    free(copy);
    age_buffer_free(&content);
    return is_copied;
}

static void release(void *state)
{
    AgeCopyJob *job = state;
    age_string_list_free(&job->paths);
    age_replay_free(job->replay);
    free(job);
}

static void work(AgeApp *app, AgeOpenMenu *menu)
{
    AgeCopyJob *job = menu->state;
    AgeError error;
    bool is_well = true;
    while (is_well && (size_t)menu->number < job->paths.count && age_app_has_time(app))
        is_well = age_copy_into(job->paths.items[menu->number++], menu->text, &error);
    age_menu_invalidate(app);
    if (is_well && (size_t)menu->number < job->paths.count)
        return;
    AgeCopyJob ended = *job;
    job->replay = NULL;
    age_menu_close(app);
    ended.then(app, ended.replay, is_well ? NULL : &error);
}

static void fill(AgeApp *app, AgeOpenMenu *menu)
{
    const AgeCopyJob *job = menu->state;
    age_menu_set_title(app, age_tr(app, AGE_LABEL_RECORDINGS));
    AGE_ADD_ITEM(app, AGE_ITEM_PROGRESS, age_tr(app, AGE_LABEL_COPYING_SAVES), .value = menu->number,
                 .limit = (int32_t)job->paths.count);
}

static const AgeMenuType type = {
    "copying", AGE_LAYOUT_DIALOG, fill, age_menu_ignore, .is_modal = true, .work = work, .release = release,
};

void age_open_copying(AgeApp *app, const char *folder, AgeCopyJob job)
{
    AgeOpenMenu *menu = age_menu_open(app, &type);
    *(AgeCopyJob *)(menu->state = AGE_NEW(AgeCopyJob)) = job;
    age_menu_set_text(menu, folder);
    menu->is_busy = true;
}
