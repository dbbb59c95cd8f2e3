/* The pictures of the library. A game shows its last save, unless that is black. Otherwise it is run unseen
 * for a few seconds of game time, on a scratch profile, and the title screen that it reaches is kept in
 * covers/. */
#include "app/internal.h"
#include "base/file.h"
#include "base/map.h"
#include "formats/png.h"

enum {
    TITLE_AT_MS = 4000,
    DARKEST_LEVEL = 0x20,
};

uint64_t age_cover_number(const AgeLibraryGame *entry)
{
    return (age_hash(age_bytes_of_text(entry->section)) + 2 * (uint64_t)entry->picture_version) | 1;
}

static const char *cover_path(AgeApp *app, const AgeLibraryGame *entry)
{
    uint32_t name = (uint32_t)age_hash(age_bytes_of_text(entry->section));
    return age_app_keep(app, age_format("%s/covers/%08x.png", app->options.data_folder, (unsigned)name));
}

static bool is_black(const AgeImage *frame)
{
    uint32_t bright = ~(0x010101u * (DARKEST_LEVEL - 1)) & AGE_RGB_MASK, seen = 0;
    for (size_t i = 0; i < (size_t)frame->width * (size_t)frame->height; i++)
        seen |= frame->pixels[i];
    return !(seen & bright);
}

bool age_cover_read(AgeApp *app, AgeLibraryGame *entry, AgeImage *picture)
{
    AgeError absent;
    if (*entry->save_folder && age_play_picture(entry->save_folder, picture) && !is_black(picture))
        return true;
    age_image_free(picture);
    if (entry->is_demo && app->options.demo_picture)
        return age_png_read_file(app->options.demo_picture, picture, &absent);
    if (!app->options.data_folder)
        return false;
    if (age_png_read_file(cover_path(app, entry), picture, &absent))
        return true;
    entry->wants_cover = app->options.makes_covers && !entry->cover_was_tried && age_is_game(entry->path);
    if (entry->wants_cover && !app->cover.entry)
        app->cover.entry = entry;
    return false;
}

void age_cover_stop(AgeApp *app)
{
    age_session_free(app->cover.session);
    age_game_free(app->cover.game);
    app->cover = (AgeCoverRun){0};
}

static bool is_out_of_time(void *app)
{
    return !age_app_has_time(app);
}

static bool begin(AgeApp *app)
{
    AgeCoverRun *run = &app->cover;
    AgeMachineOptions options = {.engine = {.skip_logos = true, .sparse_frames = true}, .pixels = true};
    AgeError error;
    run->game = age_app_open_game(app, run->entry, &error);
    if (!run->game || !age_game_script(run->game, AGE_ROOT_SCRIPT, &error) ||
        !(run->session = age_session_new(run->game, &options, &error)))
        return false;
    age_session_observe(run->session, (AgeObserver){app, .wants_stop = is_out_of_time});
    age_session_start(run->session, AGE_ROOT_SCRIPT, &(AgeRunOptions){.live = true});
    return true;
}

/* A cover is only a nicety, so nobody is told if there can be none. */
static void finish(AgeApp *app)
{
    AgeLibraryGame *entry = app->cover.entry;
    const AgeImage *frame = app->cover.session ? age_session_frame(app->cover.session) : NULL;
    const char *path = cover_path(app, entry);
    AgeError error;
    if (frame && !is_black(frame) && age_folder_create(age_app_keep(app, age_path_folder(path)), &error) &&
        age_png_write_file(path, frame, &error)) {
        entry->picture_version++;
        age_menu_invalidate(app);
    }
    entry->cover_was_tried = true;
    entry->wants_cover = false;
    age_cover_stop(app);
    AGE_EACH (next, &app->library.games) {
        if ((*next)->wants_cover && !app->cover.entry)
            app->cover.entry = *next;
    }
}

void age_cover_work(AgeApp *app)
{
    AgeCoverRun *run = &app->cover;
    if (!run->entry)
        return;
    AgeError error;
    bool goes_on = (run->session || begin(app)) &&
                   age_session_run(run->session, TITLE_AT_MS, &error) == AGE_SESSION_RUNNING &&
                   age_session_now(run->session) < TITLE_AT_MS &&
                   !age_session_view(run->session).awaits_answer;
    if (!goes_on)
        finish(app);
}
