#include "app/recording.h"

#include <time.h>

#include "app/menus/menus.h"
#include "base/file.h"
#include "base/wildcard.h"
#include "machine/machine.h"
#include "machine/storage.h"
#include "model/fixed_start.h"
#include "platform/libc.h"
#include "platform/system.h"

#define SAVES_FOLDER "saves"

struct AgeRecording {
    AgeApp *app;
    char *folder;
    bool has_state[AGE_MAX_STATE_NUMBER + 1]; /* that numbered state has been copied, if it existed */
};

static const char *join(AgeApp *app, const char *folder, const char *name)
{
    return age_app_keep(app, age_path_join(folder, name));
}

const char *age_recordings_folder(AgeApp *app, const AgeLibraryGame *entry)
{
    return join(app, entry->save_folder, "recordings");
}

/* The paths of the files in a folder, without those of folders. */
static AgeStringList list_files(AgeApp *app, const char *folder)
{
    AgeStringList names = {0}, files = {0};
    age_folder_list(folder, &names, &(AgeError){0});
    AGE_EACH (name, &names) {
        const char *path = join(app, folder, *name);
        if (age_is_file(path))
            age_array_push(&files, age_strdup(path));
    }
    age_string_list_free(&names);
    return files;
}

/* ---- Recording ---- */

static const char *unused_folder(AgeApp *app)
{
    const char *path;
    time_t seconds = (time_t)(age_local_date_ms() / 1000);
    do {
        char name[sizeof "2010-04-23 12.00.00"] = "";
        struct tm calendar;
        strftime(name, sizeof name, "%Y-%m-%d %H.%M.%S", gmtime_r(&seconds, &calendar));
        path = join(app, age_recordings_folder(app, app->play.entry), name);
        seconds++;
    } while (age_is_folder(path));
    return path;
}

static AgeStringList saves_needed(AgeApp *app, bool continues)
{
    const char *folder = app->play.entry->save_folder;
    AgeStringList paths = list_files(app, folder), needed = {0};
    AGE_EACH (path, &paths) {
        const char *name = age_path_name(*path);
        if (strncasecmp(name, "STATE", strlen("STATE")) != 0 &&
            strncasecmp(name, "AUTO", strlen("AUTO")) != 0)
            age_array_push(&needed, age_strdup(*path));
    }
    age_string_list_free(&paths);

    AgeStateList states = continues ? age_states_list(app->play.session, AGE_STATE_KINDS) : (AgeStateList){0};
    AGE_EACH (state, &states) {
        age_array_push(&needed, age_path_join(folder, state->name));
        if (!state->problem)
            break;
    }
    age_state_list_free(&states);
    return needed;
}

/* Copies a numbered state and its backup before the first action that could change them. */
static void keep_state(AgeRecording *recording, int32_t number)
{
    AgeApp *app = recording->app;
    if (recording->has_state[number])
        return;
    recording->has_state[number] = true;
    AgeStringList paths = {0};
    age_folder_match(app->play.entry->save_folder, age_app_keep(app, age_format("STATE%03d.*", number)),
                     &paths);
    AgeError error;
    AGE_EACH (path, &paths) {
        if (!age_copy_into(*path, join(app, recording->folder, SAVES_FOLDER), &error))
            age_app_report(app, error.message);
    }
    age_string_list_free(&paths);
}

static void note_action(void *context, const AgeAction *action)
{
    AgeRecording *recording = context;
    if (action->kind == AGE_ACTION_MENU && age_menu_takes_state_number((AgeMenuCommand)action->which))
        keep_state(recording, action->value);
}

bool age_recording_begin(AgeApp *app, AgeError *error)
{
    const char *folder = unused_folder(app);
    if (!age_folder_create(join(app, folder, SAVES_FOLDER), error) ||
        !age_session_record(app->play.session, join(app, folder, AGE_RECORDING_FILE), error))
        return false;
    AgeRecording *recording = app->play.recording = AGE_NEW(AgeRecording);
    *recording = (AgeRecording){app, age_strdup(folder)};
    age_session_observe(app->play.session, (AgeObserver){recording, .action_begins = note_action});
    return true;
}

static bool stop_recording(AgeApp *app, AgeError *error)
{
    AgeRecording *recording = app->play.recording;
    age_session_unobserve(app->play.session, recording);
    free(recording->folder);
    free(recording);
    app->play.recording = NULL;
    age_menu_invalidate(app);
    return age_session_stop_recording(app->play.session, error);
}

static void after_copying_saves(AgeApp *app, AgeReplay *unused, const AgeError *problem)
{
    (void)unused;
    if (!problem) {
        age_app_notify(app, age_tr(app, AGE_LABEL_RECORDING_BEGUN));
        return;
    }
    const char *folder = age_app_keep(app, age_strdup(app->play.recording->folder));
    stop_recording(app, &(AgeError){0});
    age_folder_remove(folder);
    age_tell(app, AGE_LABEL_RECORDINGS, age_tr(app, AGE_LABEL_CANNOT_RECORD), problem->message);
}

void age_recording_copy_saves(AgeApp *app, bool continues)
{
    age_open_copying(app, join(app, app->play.recording->folder, SAVES_FOLDER),
                     (AgeCopyJob){saves_needed(app, continues), after_copying_saves});
}

void age_recording_end(AgeApp *app)
{
    if (!app->play.recording)
        return;
    AgeError error;
    const char *folder = age_app_keep(app, age_strdup(app->play.recording->folder));
    if (stop_recording(app, &error) && age_play_write_frame(app, join(app, folder, "last-frame.png"), &error))
        age_app_announce_file(app, folder);
    else
        age_app_report(app, error.message);
}

/* ---- Replaying ---- */

void age_replay_free(AgeReplay *replay)
{
    if (!replay)
        return;
    age_input_file_free(&replay->input);
    free(replay->folder);
    free(replay);
}

/* A recording that was unpacked may lie in one more folder than it was packed with. */
static const char *input_file_at(AgeApp *app, const char *path)
{
    if (!age_is_folder(path))
        return path;
    AgeStringList names = {0};
    age_folder_list(path, &names, &(AgeError){0});
    const char *only = names.count == 1 ? join(app, path, names.items[0]) : NULL;
    age_string_list_free(&names);
    return only && !age_is_folder(only) ? only : join(app, only ? only : path, AGE_RECORDING_FILE);
}

/* Whoever plays a recording has not chosen where its screenshots go, so they all go to the replay's folder.
 */
static void redirect_screenshots(AgeReplay *replay)
{
    AGE_EACH (action, &replay->input.actions) {
        if (action->kind != AGE_ACTION_SCREENSHOT)
            continue;
        char *path = age_path_join(replay->folder, age_path_name(action->text));
        free(action->text);
        action->text = path;
    }
}

static void start_replay(AgeApp *app, AgeReplay *replay, const AgeError *problem)
{
    if (problem) {
        age_tell(app, AGE_LABEL_RECORDINGS, age_tr(app, AGE_LABEL_CANNOT_REPLAY), problem->message);
        age_replay_free(replay);
        return;
    }
    const AgeInputHeader *header = &replay->input.header;
    AgeMachineOptions options = {
        .engine = {.random_seed = header->has_random_seed ? header->random_seed : AGE_FIXED_RANDOM_SEED,
                   .date = header->has_date ? header->date : AGE_FIXED_DATE},
        .pixels = true,
        .samples = true,
        .save_dir = join(app, replay->folder, SAVES_FOLDER),
    };
    if (age_play_replay(app, replay, options) && header->has_profile &&
        header->profile != age_storage_digest(age_session_machine(app->play.session)->storage))
        age_app_report(app, age_tr(app, AGE_LABEL_RECORDED_FROM_OTHER_SAVES));
}

void age_replay_open(AgeApp *app, AgeLibraryGame *entry, const char *path)
{
    AgeError error;
    AgeReplay *replay = AGE_NEW(AgeReplay);
    const char *file = input_file_at(app, path), *given = app->options.replay_folder;
    const char *saves = join(app, age_app_keep(app, age_path_folder(file)), SAVES_FOLDER);
    if (!age_input_file_read(file, &replay->input, &error)) {
        start_replay(app, replay, &error);
        return;
    }
    if (!age_play_make_way(app)) {
        age_replay_free(replay);
        return;
    }
    replay->entry = entry;
    replay->folder = age_strdup(given ? given : join(app, entry->save_folder, "last-replay"));
    replay->is_folder =
        file != path || (strcmp(age_path_name(file), AGE_RECORDING_FILE) == 0 && age_is_folder(saves));
    redirect_screenshots(replay);
    age_folder_remove(replay->folder);
    age_open_copying(
        app, join(app, replay->folder, SAVES_FOLDER),
        (AgeCopyJob){replay->is_folder ? list_files(app, saves) : (AgeStringList){0}, start_replay, replay});
}

void age_replay_conclude(AgeApp *app)
{
    AgeError problem = app->play.replay->problem;
    const char *folder = age_app_keep(app, age_strdup(app->play.replay->folder));
    AgeError unwritten;
    if (!age_play_save(app, &unwritten) && !*problem.message)
        problem = unwritten;
    age_play_end(app, false);
    age_open_replay_results(app, folder, problem.message);
}
