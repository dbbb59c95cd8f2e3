/* Opening and closing a game. */
#include <time.h>

#include "app/menus/menus.h"
#include "base/file.h"
#include "base/output_file.h"
#include "platform/system.h"

static void note_warning(void *context, const AgeTraceEvent *event)
{
    AgePlay *play = &((AgeApp *)context)->play;
    free(play->last_warning);
    play->last_warning = age_format("%s@0x%x: %s", event->script, event->pc, event->warning.text);
}

static void forget_warning(void *context)
{
    AgePlay *play = &((AgeApp *)context)->play;
    free(play->last_warning);
    play->last_warning = NULL;
}

static void note_page(void *context, const AgePage *page)
{
    AgeApp *app = context;
    free(app->play.page);
    app->play.page = age_strdup(page->text);
    app->play.page_is_new = true;
}

static void follow_pointer(void *context, int32_t x, int32_t y)
{
    AgeApp *app = context;
    app->input.pointer = (AgePoint){x, y};
    if (app->input.pad.pointing)
        app->serial++;
    else if (app->host.move_pointer && !age_play_view(app).plays_input_file)
        app->host.move_pointer(app->host.context, app->input.pointer);
}

static bool is_out_of_time(void *app)
{
    return !age_app_has_time(app);
}

static void begin(AgeApp *app, AgePlay play)
{
    age_cover_stop(app);
    app->play = play;
    app->game_serial++;
    app->input.pointer = (AgePoint){0};
    age_session_observe(play.session, (AgeObserver){app,
                                                    {app, note_warning, .warnings_only = true},
                                                    .page_complete = note_page,
                                                    .pointer_moved = follow_pointer,
                                                    .went_back = forget_warning,
                                                    .wants_stop = is_out_of_time});
    age_app_apply_settings(app);
    age_app_skip_time(app);
    if (app->input.pad.is_connected)
        age_pad_announce(app);
    AgeError problem;
    if (!age_session_check_fonts(play.session, &problem))
        age_app_report(app, problem.message);
}

/* The player should learn this before an hour of play, not after it. */
static void tell_if_saving_fails(AgeApp *app)
{
    const char *folder = age_play_view(app).save_folder;
    if (!folder)
        return;
    AgeError problem;
    char *path = age_path_join(folder, ".write-test");
    if (!age_file_write(path, age_bytes_of_text(""), &problem) || !age_path_delete(path, &problem))
        age_tell(app, AGE_LABEL_CANNOT_SAVE, age_tr_with(app, AGE_LABEL_READ_ONLY_SAVES, folder, NULL),
                 problem.message);
    free(path);
}

void age_app_attach(AgeApp *app, AgeSession *session, AgeAttachMode mode)
{
    AgeGame *game = age_session_game(session);
    bool is_listed = mode == AGE_ATTACH_PLAYED && age_game_folder(game);
    age_menu_close_all(app);
    begin(app, (AgePlay){session, game, is_listed ? age_library_add(&app->library, game) : NULL, true, mode});
    app->fullscreen = age_session_menu_value(session, AGE_MENU_FULLSCREEN);
    if (mode == AGE_ATTACH_PLAYED) {
        age_app_tell_of_bad_settings(app);
        tell_if_saving_fails(app);
    }
}

AgeGame *age_app_open_game(AgeApp *app, const AgeLibraryGame *entry, AgeError *error)
{
    AgeGameOptions options;
    return age_options_for_game(&app->preferences, entry->section, &options, error)
               ? age_game_open(entry->path, &options, error)
               : NULL;
}

static AgeSession *new_session(AgeApp *app, AgeGame *game, const AgeLibraryGame *entry, AgeError *error)
{
    AgeMachineOptions options = {
        .engine = {.random_seed = (uint32_t)time(NULL), .date = age_local_date_ms()},
        .pixels = true,
        .samples = true,
        .save_dir = entry->save_folder,
        .font_file = age_option_text(&app->preferences, entry->section, "font"),
        .confirms_quick_loads = true,
    };
    if (!*entry->save_folder) {
        age_fail(error, "there is no home folder to keep saves in");
        return NULL;
    }
    return age_game_script(game, AGE_ROOT_SCRIPT, error) ? age_session_new(game, &options, error) : NULL;
}

static void tell_of_warnings(AgeApp *app)
{
    const AgeStringList *lists[] = {age_game_warnings(app->play.game), age_play_view(app).save_warnings};
    AgeBuffer text = {0};
    for (size_t i = 0; i < AGE_COUNT_OF(lists); i++) {
        AGE_EACH (warning, lists[i])
            age_buffer_printf(&text, "%s%s", text.size > 0 ? "\n" : "", *warning);
    }
    if (text.size > 0)
        age_tell(app, AGE_LABEL_WARNING, age_tr(app, AGE_LABEL_STARTED_WITH_WARNINGS),
                 age_buffer_text(&text));
    age_buffer_free(&text);
}

static void continue_game(AgeApp *app)
{
    AgeError problem;
    if (age_session_act(app->play.session, &(AgeAction){AGE_ACTION_MENU, AGE_MENU_CONTINUE}, &problem))
        return;
    age_open_states(app);
    age_tell(app, AGE_LABEL_CANNOT_LOAD, age_tr(app, AGE_LABEL_CANNOT_CONTINUE), problem.message);
}

static bool is_locked(const char *folder)
{
    AgeFolderLock *lock = age_folder_lock(folder);
    bool is_free = lock;
    age_folder_unlock(lock);
    return !is_free;
}

static void run_from_start(AgeApp *app, AgePlay play)
{
    age_menu_close_all(app);
    age_session_start(play.session, AGE_ROOT_SCRIPT,
                      &(AgeRunOptions){play.replay ? &play.replay->input : NULL, .live = true});
    size_t budget = app->options.rewind_budget;
    age_session_enable_rewind(play.session, budget ? budget : AGE_DEFAULT_REWIND_BUDGET);
    begin(app, play);
}

static void start(AgeApp *app, AgeLibraryGame *entry, bool continues, bool records)
{
    AgeError error;
    AgeGame *game = age_app_open_game(app, entry, &error);
    entry = game ? age_library_add(&app->library, game) : entry;
    AgeSession *session = game ? new_session(app, game, entry, &error) : NULL;
    if (!session) {
        age_game_free(game);
        if (is_locked(entry->save_folder))
            age_tell(
                app, AGE_LABEL_CANNOT_START,
                age_tr(app, app->options.has_window ? AGE_LABEL_ALREADY_RUNNING : AGE_LABEL_IN_ANOTHER_TAB),
                app->options.has_window ? error.message : NULL);
        else
            age_tell(app, AGE_LABEL_CANNOT_START, age_tr(app, AGE_LABEL_CANNOT_START_ADVICE), error.message);
        return;
    }
    run_from_start(app, (AgePlay){session, game, entry, false, AGE_ATTACH_PLAYED});
    if (records && !age_recording_begin(app, &error))
        age_tell(app, AGE_LABEL_RECORDINGS, age_tr(app, AGE_LABEL_CANNOT_RECORD), error.message);
    const char *menu_key = age_say_key_of(app, AGE_COMMAND_MENU);
    if (!app->notice && *menu_key && app->options.has_window)
        age_app_notify(app, age_tr_with(app, AGE_LABEL_MENU_HINT, menu_key, NULL));
    if (continues)
        continue_game(app);
    age_app_set_fullscreen(app, app->fullscreen);
    tell_of_warnings(app);
    tell_if_saving_fails(app);
    if (app->play.recording)
        age_recording_copy_saves(app, continues);
}

void age_play_start(AgeApp *app, AgeLibraryGame *entry, bool continues)
{
    start(app, entry, continues, false);
}

void age_play_record(AgeApp *app, AgeLibraryGame *entry, bool continues)
{
    start(app, entry, continues, true);
}

/* A lone input file must play alike for everyone, so it gets none of the player's patches. */
bool age_play_replay(AgeApp *app, AgeReplay *replay, AgeMachineOptions options)
{
    AgeError error;
    AgeLibraryGame *entry = replay->entry;
    AgeGame *game =
        replay->is_folder ? age_app_open_game(app, entry, &error) : age_game_open(entry->path, NULL, &error);
    options.font_file = replay->is_folder ? age_option_text(&app->preferences, entry->section, "font") : NULL;
    AgeSession *session = game && age_game_script(game, AGE_ROOT_SCRIPT, &error)
                              ? age_session_new(game, &options, &error)
                              : NULL;
    if (!session) {
        age_game_free(game);
        age_replay_free(replay);
        age_tell(app, AGE_LABEL_RECORDINGS, age_tr(app, AGE_LABEL_CANNOT_REPLAY), error.message);
        return false;
    }
    run_from_start(app, (AgePlay){session, game, entry, false, AGE_ATTACH_TRIAL, replay});
    return true;
}

bool age_play_make_way(AgeApp *app)
{
    AgeError error;
    if (!app->play.session)
        return true;
    if (!age_play_save(app, &error)) {
        age_tell(app, AGE_LABEL_CANNOT_SAVE, age_tr_message(app, error.message), NULL);
        return false;
    }
    age_play_end(app, false);
    return true;
}

bool age_play_save(AgeApp *app, AgeError *error)
{
    AgeSession *session = app->play.session;
    AgeError later;
    bool has_state = app->play.mode != AGE_ATTACH_PLAYED || age_session_autosave(session, error);
    bool has_profile = app->play.mode == AGE_ATTACH_DEBUGGED ||
                       age_session_write_profile(session, has_state ? error : &later);
    return has_state && has_profile;
}

void age_play_end(AgeApp *app, bool quits)
{
    AgePlay play = app->play;
    bool has_halted = age_play_view(app).halted;
    age_menu_close_all(app);
    age_input_release_all(app);
    if (play.is_attached)
        app->status = has_halted ? AGE_SESSION_HALTED : AGE_SESSION_QUIT;
    else if (quits)
        app->status = AGE_SESSION_QUIT;
    app->play.has_ended = play.is_attached;
    if (play.is_attached)
        return;

    age_recording_end(app);
    age_session_quit(play.session);
    age_session_finish(play.session);
    age_play_release(app);
    age_session_free(play.session);
    age_game_free(play.game);
    age_replay_free(play.replay);
    age_library_note_new_saves(play.entry);
    age_app_apply_settings(app);
    age_open_library(app);
}

void age_play_release(AgeApp *app)
{
    age_session_unobserve(app->play.session, app);
    free(app->play.last_warning);
    free(app->play.page);
    age_array_free(&app->play.samples);
    app->play = (AgePlay){0};
    app->game_serial++;
}

static void end_unsaved(const AgeMenuEvent *event)
{
    age_play_end(event->app, event->argument);
}

void age_play_leave(AgeApp *app, bool quits)
{
    /* Nobody sees a question in a hidden window, and closing twice is an answer. */
    const AgeOpenMenu *top = age_menu_top(app);
    bool cannot_ask = app->hidden || (top && top->id == app->play.leaving_question);
    AgeError problem = {""};
    bool is_safe = age_play_save(app, &problem) &&
                   (app->play.mode == AGE_ATTACH_PLAYED || app->play.replay || age_play_view(app).halted);
    if (is_safe || cannot_ask) {
        age_play_end(app, quits);
        return;
    }
    age_ask(app, (AgeQuestion){*problem.message ? AGE_LABEL_CANNOT_SAVE : AGE_LABEL_QUIT,
                               age_tr(app, AGE_LABEL_PROGRESS_WILL_BE_LOST), problem.message, AGE_LABEL_QUIT,
                               end_unsaved, quits});
    app->play.leaving_question = age_menu_top(app)->id;
}
