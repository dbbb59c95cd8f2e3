/* Automatic states, and the time played.
 *
 * Packing a state takes longer than a frame, so the periodic one is only captured at once, which shares the
 * game's memory. It is then packed and written a slice in each frame, and nothing waits for the disk. A power
 * cut may therefore damage it, but not the earlier ones.
 *
 * A player who leaves by the game's own menu ends at the title or in a halted game, and a state of either is
 * of no use. So the moment before a press is kept in memory, and becomes the closing state in those cases. */
#include <inttypes.h>

#include "base/file.h"
#include "machine/save_folder.h"
#include "machine/snapshot.h"
#include "platform/libc.h"
#include "session/internal.h"

#define PLAY_TIME_FILE "PLAYTIME.TXT"
#define INCOMING_FILE ".AUTO.new"

enum {
    PERIOD_MS = 3 * 60000,
    MAX_FRAME_MS = 1000,    /* a longer gap between two calls was a suspend, and is no time played */
    LONGEST_FADE_MS = 3000, /* from the press that leaves the story until it is left */
    SLICE_SIZE = 1 << 19,   /* about 2 ms of packing */
    MAX_PLAY_TIME_SIZE = 15,
};

static int64_t read_play_time(const AgeSaveFolder *folder)
{
    AgeBuffer text = {0};
    age_save_folder_read(folder, PLAY_TIME_FILE, MAX_PLAY_TIME_SIZE, &text, &(AgeError){0});
    age_buffer_text(&text);
    int64_t seconds = strtoll((const char *)age_bytes_without_bom(age_buffer_bytes(&text)).data, NULL, 10);
    age_buffer_free(&text);
    return AGE_MAX(seconds, 0);
}

int64_t age_play_seconds(const char *save_folder)
{
    return read_play_time(&(AgeSaveFolder){save_folder});
}

static bool open_incoming(const AgeSaveFolder *folder, AgeOutputFile *output, AgeError *error)
{
    char *path = age_path_join(folder->path, INCOMING_FILE);
    bool opened = age_folder_create(folder->path, error) && age_output_open(output, path, error);
    free(path);
    return opened;
}

static bool write_play_time(AgeSession *session, AgeError *error)
{
    AgeSaveFolder *folder = age_session_folder(session);
    AgeAutosave *autosave = &session->autosave;
    AgeOutputFile output;
    if (autosave->unwritten_ms < 1000 || !age_save_folder_writes_to_disk(folder))
        return true;
    if (!open_incoming(folder, &output, error))
        return false;
    fprintf(output.stream, "%" PRId64 " seconds\n", read_play_time(folder) + autosave->unwritten_ms / 1000);
    bool written = age_output_commit(&output, error) &&
                   age_save_folder_rename(folder, INCOMING_FILE, PLAY_TIME_FILE, error);
    if (written)
        autosave->unwritten_ms %= 1000;
    return written;
}

/* The innermost level of the call stack at which the title's script runs, counted from 1; or 0. */
static int title_depth(const AgeVm *vm)
{
    int depth = vm->depth;
    while (depth > 0 && strcasecmp(vm->frames[vm->chain[depth - 1]].script->name, AGE_TITLE_SCRIPT) != 0)
        depth--;
    return depth;
}

/* "Continue" must lead into the story, so looking in at the title leaves the last state the newest. The
 * game's own saves can lead past the title to a place that shows no page. */
static bool is_in_story(const AgeSession *session)
{
    const AgeVm *vm = &session->engine->vm;
    const AgeAutosave *autosave = &session->autosave;
    int title = title_depth(vm);
    if (vm->halt != AGE_HALT_NONE || title == vm->depth)
        return false;
    return autosave->has_story || (autosave->has_seen_title && title == 0);
}

static bool is_worth_saving(const AgeSession *session)
{
    return session->autosave.has_changed && is_in_story(session);
}

/* A press soon after another may be the second half of a double click on "Quit". The game is then on its way
 * out, and would leave again when continued, so the earlier moment stays unless a page is waiting. */
void age_autosave_note_action(AgeSession *session, const AgeAction *action)
{
    AgeAutosave *autosave = &session->autosave;
    bool is_press = action->kind == AGE_ACTION_PRESS ||
                    (action->kind == AGE_ACTION_TOUCH && action->which == AGE_TOUCH_DOWN);
    bool goes_to_title = action->kind == AGE_ACTION_MENU && action->which == AGE_MENU_TITLE;
    if (!(is_press || goes_to_title) || !autosave->is_counting || session->mode != AGE_MODE_PLAYING)
        return;
    bool is_at_rest = goes_to_title || autosave->ms_since_press >= LONGEST_FADE_MS ||
                      (session->engine->run_state & AGE_RUN_TEXT_WAIT);
    autosave->ms_since_press = 0;
    if (is_in_story(session) && (is_at_rest || !age_moment_exists(&autosave->before_leaving))) {
        age_moment_free(&autosave->before_leaving);
        autosave->before_leaving = age_moment_capture(session);
    }
}

static void count_time(AgeSession *session, int64_t real_ms)
{
    AgeAutosave *autosave = &session->autosave;
    AgeTime now = age_session_now(session);
    if (autosave->is_counting && now != autosave->game_time) { /* a paused game is not being played */
        int64_t elapsed = AGE_CLAMP(real_ms - autosave->real_time, 0, MAX_FRAME_MS);
        autosave->unwritten_ms += elapsed;
        autosave->ms_since_state += elapsed;
        autosave->ms_since_press += elapsed;
    }
    autosave->is_counting = true;
    autosave->real_time = real_ms;
    autosave->game_time = now;
    int title = title_depth(&session->engine->vm);
    autosave->has_seen_title |= title > 0;
    autosave->has_story &= title != session->engine->vm.depth;
}

void age_autosave_abandon(AgeAutosave *autosave)
{
    if (!autosave->writer)
        return;
    age_snapshot_writer_free(autosave->writer);
    age_output_discard(&autosave->output);
    autosave->writer = NULL;
    autosave->has_changed = true;
}

static bool write_slice(AgeSession *session, AgeError *error)
{
    AgeAutosave *autosave = &session->autosave;
    AgeBuffer slice = {0};
    bool is_last = age_snapshot_writer_step(autosave->writer, SLICE_SIZE);
    age_snapshot_writer_take(autosave->writer, &slice);
    bool ok = !is_last || age_snapshot_writer_finish(autosave->writer, &slice, error);
    if (slice.size > 0)
        fwrite(slice.data, 1, slice.size, autosave->output.stream);
    age_buffer_free(&slice);
    if (!is_last)
        return true;
    autosave->writer = NULL;
    if (!ok)
        age_output_discard(&autosave->output);
    ok = ok && age_output_commit(&autosave->output, error) &&
         age_state_put_in_place(age_session_folder(session), INCOMING_FILE, AGE_STATE_AUTOMATIC, 0, error);
    autosave->has_changed |= !ok;
    return ok || age_fail_in(error, "the automatic state was not written");
}

/* Saves that are kept in memory end with the process, so they need no state against a crash. */
bool age_session_autosave_if_due(AgeSession *session, int64_t real_ms, AgeError *error)
{
    AgeAutosave *autosave = &session->autosave;
    const AgeSaveFolder *folder = age_session_folder(session);
    count_time(session, real_ms);
    if (autosave->writer)
        return write_slice(session, error);
    if (autosave->ms_since_state < PERIOD_MS || !age_save_folder_writes_to_disk(folder))
        return true;
    autosave->ms_since_state = 0;
    if (!write_play_time(session, error))
        return false;
    if (!is_worth_saving(session))
        return true;
    if (!open_incoming(folder, &autosave->output, error))
        return false;
    autosave->writer = age_state_begin(session, age_backlog_page(session, 0));
    age_moment_free(&autosave->before_leaving);
    autosave->has_changed = false;
    return true;
}

/* Only a machine can be captured for a file, so it goes to that moment and back. */
static AgeSnapshotWriter *begin_state_of(AgeSession *session, const AgeMoment *moment)
{
    AgeState now = age_snapshot_capture_transient(session->machine);
    age_snapshot_restore(session->machine, &moment->snapshot, AGE_RESTORE_EXACT);
    AgeSnapshotWriter *writer = age_state_begin(session, moment->page);
    age_snapshot_restore(session->machine, &now, AGE_RESTORE_EXACT);
    age_state_free(&now);
    return writer;
}

/* NULL if no state is due. */
static AgeSnapshotWriter *begin_closing_state(AgeSession *session)
{
    const AgeMoment *moment = &session->autosave.before_leaving;
    if (!is_in_story(session))
        return age_moment_exists(moment) ? begin_state_of(session, moment) : NULL;
    return session->autosave.has_changed ? age_state_begin(session, age_backlog_page(session, 0)) : NULL;
}

bool age_session_autosave(AgeSession *session, AgeError *error)
{
    age_autosave_abandon(&session->autosave);
    AgeSnapshotWriter *writer = begin_closing_state(session);
    if (writer) {
        if (!age_state_save(session, writer, AGE_STATE_AUTOMATIC, 0, error))
            return false;
        session->autosave.has_changed = false;
    }
    return write_play_time(session, error);
}
