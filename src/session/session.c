/* A session's life, its observers, and what a front end can see of it. */
#include "game/patches/patches.h"
#include "machine/screen.h"
#include "machine/sound.h"
#include "machine/storage.h"
#include "machine/text_renderer.h"
#include "model/plain_text.h"
#include "session/internal.h"
#include "vm/globals.h"

enum {
    PROFILE_PERIOD_MS = 60000,
    FILE_CHECK_PERIOD_MS = 250,
};

/* The engine has one hook of each kind. The session takes them all for good, and hands each call on to its
 * list of observers. */

static void emit(void *context, const AgeTraceEvent *event)
{
    AgeSession *session = context;
    AGE_EACH (observer, &session->observers) {
        const AgeTraceSink *sink = &observer->sink;
        bool wanted = event->kind == AGE_TRACE_WARNING ||
                      (!sink->warnings_only && (event->kind != AGE_TRACE_STEP || sink->tracing_steps));
        if (sink->emit && wanted)
            sink->emit(sink->context, event);
    }
}

static void show_line(void *context, const AgeScript *script, uint32_t offset, const char *text)
{
    AgeSession *session = context;
    bool is_kept = !session->options.live || session->options.keeps_transcript;
    if (is_kept && !age_transcript_add(&session->transcript, script, offset, text))
        age_vm_fault(&session->engine->vm, "a run can show at most %d lines, and %d MB of text",
                     AGE_MAX_TRANSCRIPT_LINES, AGE_MAX_TRANSCRIPT_BYTES >> 20);
    age_session_end_idleness(session);
    AGE_EACH_OBSERVER (observer, session, line_shown)
        observer->line_shown(observer->context, script, offset, text);
}

static void complete_page(void *context, const AgePage *shown)
{
    AgeSession *session = context;
    bool is_wanted = age_session_has_player(session);
    AGE_EACH_OBSERVER (observer, session, page_complete)
        is_wanted = true;
    if (!is_wanted)
        return;
    char *speaker = age_plain_text(session->engine->info->codepage, shown->speaker);
    char *text = age_plain_text(session->engine->info->codepage, shown->text);
    AgePage page = {speaker, text, shown->voice, shown->shows_speaker};
    if (age_session_has_player(session)) {
        age_page_log_add(&session->pages, &page);
        session->autosave.has_story = session->autosave.has_changed = true;
        if (session->rewind)
            age_rewind_note_page(session->rewind);
    }
    AGE_EACH_OBSERVER (observer, session, page_complete)
        observer->page_complete(observer->context, &page);
    free(speaker);
    free(text);
}

static void move_pointer(void *context, int32_t x, int32_t y)
{
    AgeSession *session = context;
    AGE_EACH_OBSERVER (observer, session, pointer_moved)
        observer->pointer_moved(observer->context, x, y);
}

static const AgeScript *load_script(void *context, int32_t id, AgeError *error)
{
    const AgeSession *session = context;
    if (session->mode != AGE_MODE_BOOTING || id != session->barred_script)
        return session->scripts.load(session->scripts.context, id, error);
    age_fail(error, "the boot ends here");
    return NULL;
}

/* Events cost time, so the VM is asked for no more than some observer wants. */
static void update_sink(AgeSession *session)
{
    AgeTraceSink all = {session, .warnings_only = true};
    AGE_EACH (observer, &session->observers) {
        if (!observer->sink.emit || session->mode == AGE_MODE_REPLAYING)
            continue;
        all.emit = emit;
        all.tracing_steps |= observer->sink.tracing_steps;
        all.warnings_only &= observer->sink.warnings_only || session->mode == AGE_MODE_BOOTING;
    }
    session->engine->vm.setup.sink = all;
}

void age_session_observe(AgeSession *session, AgeObserver observer)
{
    age_array_push(&session->observers, observer);
    update_sink(session);
}

void age_session_unobserve(AgeSession *session, const void *context)
{
    for (size_t i = session->observers.count; i-- > 0;) {
        if (session->observers.items[i].context == context)
            age_array_remove(&session->observers, i, 1);
    }
    update_sink(session);
}

void age_session_set_mode(AgeSession *session, AgeSessionMode mode)
{
    session->mode = mode;
    update_sink(session);
}

AgeSession *age_session_new(AgeGame *game, const AgeMachineOptions *options, AgeError *error)
{
    AgeMachine *machine = age_machine_new(game, options, error);
    if (!machine)
        return NULL;
    AgeHost *host = &machine->engine->host;
    AgeSession *session = AGE_NEW(AgeSession);
    *session = (AgeSession){machine,
                            machine->engine,
                            .options.live = true,
                            .scripts = host->scripts,
                            .barred_script = AGE_NO_SCRIPT,
                            .turbo = 1};
    host->scripts = (AgeScriptProvider){session, load_script, host->scripts.root_only};
    host->text.observer = (AgeTextObserver){session, show_line, complete_page};
    host->input = (AgeInputHost){session, move_pointer};
    age_session_observe(session, (AgeObserver){options->sink.context, options->sink});
    return session;
}

void age_session_free(AgeSession *session)
{
    if (!session)
        return;
    age_session_stop_recording(session, &(AgeError){0});
    age_rewind_free(session->rewind);
    age_autosave_abandon(&session->autosave);
    age_moment_free(&session->autosave.before_leaving);
    age_moment_free(&session->before_load);
    age_page_log_free(&session->pages);
    age_machine_free(session->machine);
    age_transcript_free(&session->transcript);
    age_array_free(&session->observers);
    age_array_free(&session->queue);
    free(session);
}

AgeRewind *age_session_enable_rewind(AgeSession *session, size_t budget)
{
    age_rewind_free(session->rewind);
    session->rewind = age_rewind_new(session->machine, &session->pages, budget);
    return session->rewind;
}

void age_session_forget_pages(AgeSession *session)
{
    if (session->rewind)
        age_rewind_clear(session->rewind);
}

bool age_session_record(AgeSession *session, const char *path, AgeError *error)
{
    if (!age_session_stop_recording(session, error))
        return false;
    session->recorder = age_recorder_open(session->machine, path, error);
    return session->recorder != NULL;
}

bool age_session_stop_recording(AgeSession *session, AgeError *error)
{
    bool written = !session->recorder || age_recorder_close(session->recorder, error);
    session->recorder = NULL;
    return written;
}

bool age_session_write_profile(AgeSession *session, AgeError *error)
{
    return age_storage_flush(session->machine->storage, error);
}

/* The first call only starts the period. */
static bool is_due(int64_t *due_at, int64_t now, int64_t period)
{
    bool due = *due_at != 0 && now >= *due_at;
    if (due || *due_at == 0)
        *due_at = now + period;
    return due;
}

bool age_session_write_profile_if_due(AgeSession *session, int64_t real_ms, AgeError *error)
{
    return !is_due(&session->profile_due_at, real_ms, PROFILE_PERIOD_MS) ||
           age_session_write_profile(session, error);
}

/* A snapshot names its scripts by id, and could not be restored into another version of one. So all of them
 * are dropped at an edit, and again whenever an old version that was still running has ended. */
static void follow_edits(AgeSession *session)
{
    AgeVm *vm = &session->engine->vm;
    size_t edits = age_game_edit_count(session->machine->game);
    size_t outdated = vm->outdated_frames;
    if (edits == session->known_edits && outdated == 0)
        return;
    age_vm_drop_outdated_scripts(vm);
    if (edits != session->known_edits || vm->outdated_frames < outdated) {
        age_session_forget_pages(session);
        age_moment_free(&session->before_load);
        age_moment_free(&session->autosave.before_leaving);
    }
    session->known_edits = edits;
}

bool age_session_check_files(AgeSession *session, AgeError *error)
{
    bool ok = age_game_check_files(session->machine->game, error);
    follow_edits(session);
    return ok;
}

bool age_session_check_files_if_due(AgeSession *session, int64_t real_ms, AgeError *error)
{
    return !is_due(&session->files_due_at, real_ms, FILE_CHECK_PERIOD_MS) ||
           age_session_check_files(session, error);
}

AgeSessionView age_session_view(const AgeSession *session)
{
    const AgeEngine *engine = session->engine;
    return (AgeSessionView){
        .next_work = session->wait.until,
        .dialog = age_dialog_is_open(&engine->dialog) ? &engine->dialog : NULL,
        .page_waits = session->wait.kind == AGE_WAIT_TEXT,
        .awaits_answer = age_awaits_answer(engine),
        .halted = engine->vm.halt != AGE_HALT_NONE,
        .failed = !age_halt_is_success(engine->vm.halt),
        .plays_input_file = session->progress.file != NULL,
        .can_rewind = session->rewind && age_rewind_can_go_back(session->rewind),
        .raw_touch = engine->input.maps.raw_touch,
        .editor_takes_single_bytes = engine->rules.editor_takes_single_bytes,
        .disabled_system_keys = engine->disabled_system_keys,
        .cursor = engine->input.cursor,
        .border_picture = engine->gfx.border_picture,
        .border_color = engine->gfx.border_color,
        .frame_serial = age_screen_frame_serial(session->machine->screen),
        .save_folder = age_storage_folder(session->machine->storage),
        .save_warnings = age_storage_warnings(session->machine->storage),
    };
}

AgeMachine *age_session_machine(const AgeSession *session)
{
    return session->machine;
}

AgeGame *age_session_game(const AgeSession *session)
{
    return session->machine->game;
}

AgeTime age_session_now(const AgeSession *session)
{
    return session->engine->clock.now;
}

AgeTranscript *age_session_transcript(AgeSession *session)
{
    return &session->transcript;
}

const AgeImage *age_session_frame(AgeSession *session)
{
    return age_screen_frame(session->machine->screen);
}

void age_session_update_mirror(AgeSession *session, AgeMirror *mirror)
{
    age_screen_update_mirror(session->machine->screen, mirror);
}

const AgeBitmap *age_session_frame_bitmap(AgeSession *session)
{
    return age_screen_frame_bitmap(session->machine->screen);
}

const AgeBitmap *age_session_native_frame(AgeSession *session)
{
    return age_screen_native_frame(session->machine->screen);
}

void age_session_set_render_scale(AgeSession *session, int32_t scale)
{
    session->scale_is_auto = scale == AGE_RENDER_SCALE_AUTO;
    if (!session->scale_is_auto)
        age_screen_set_scale(session->machine->screen, AGE_CLAMP(scale, 1, AGE_MAX_RENDER_SCALE));
}

int32_t age_session_render_scale(const AgeSession *session)
{
    return age_screen_scale(session->machine->screen);
}

void age_session_follow_output(AgeSession *session, int32_t width, int32_t height, int64_t real_ms)
{
    if (!session->scale_is_auto)
        return;
    const AgeGameInfo *info = age_game_info(session->machine->game);
    double zoom = AGE_MIN((double)width / info->width, (double)height / info->height);
    age_scale_governor_follow(&session->governor, zoom, real_ms);
    age_screen_set_scale(session->machine->screen, age_scale_governor_scale(&session->governor));
}

void age_session_note_frame_time(AgeSession *session, int64_t real_ms, double spent_ms)
{
    if (session->scale_is_auto)
        age_scale_governor_note_frame(&session->governor, real_ms, spent_ms);
}

size_t age_session_mix(AgeSession *session, AgeTime from, AgeTime until, int16_t *samples)
{
    if (from >= until)
        return 0;
    AgeSound *sound = session->machine->sound;
    uint64_t span = (uint64_t)(until - from) + session->unplayed;
    AgeTime heard_until = from + (AgeTime)AGE_MIN(span / (uint32_t)session->turbo, until - from);
    session->unplayed = (uint32_t)(span % (uint32_t)session->turbo);
    age_sound_mix(sound, from, heard_until, samples);
    if (heard_until < until)
        age_sound_pass_over(sound, heard_until, until);
    size_t frames = age_sound_frames(from, heard_until);
    age_sound_add_replay(sound, samples, frames);
    return frames;
}

size_t age_session_mix_voice(AgeSession *session, int16_t *samples, size_t frames)
{
    memset(samples, 0, 2 * frames * sizeof *samples);
    return age_sound_add_replay(session->machine->sound, samples, frames);
}

AgeFonts *age_session_fonts(AgeSession *session)
{
    return age_text_renderer_fonts(session->machine->text_renderer);
}

bool age_session_check_fonts(AgeSession *session, AgeError *error)
{
    return age_text_renderer_check_fonts(session->machine->text_renderer, error);
}

const char *age_session_next_problem(AgeSession *session)
{
    const AgeMachine *machine = session->machine;
    const char *problem = age_screen_next_problem(machine->screen);
    problem = problem ? problem : age_game_next_patch_error(machine->game);
    problem = problem ? problem : age_text_renderer_next_problem(machine->text_renderer);
    return problem ? problem : age_sound_next_problem(machine->sound);
}

const char *age_session_halt_reason(const AgeSession *session, AgeError *storage)
{
    return age_vm_halt_reason(&session->engine->vm, storage);
}

void age_session_describe_halt(const AgeSession *session, AgeBuffer *text)
{
    const AgeVm *vm = &session->engine->vm;
    age_buffer_put_text(text, vm->problem.message);
    for (int i = 0; i < vm->depth; i++)
        age_buffer_printf(text, "%s%s", i == 0 ? "\nscripts: " : " > ",
                          vm->frames[vm->chain[i]].script->name);
}

AgeGlobal age_session_global(const AgeSession *session, AgeBankKind kind, uint32_t index)
{
    const AgeBank *bank = &session->engine->vm.globals[kind];
    AgeGlobal global = {kind, index};
    if (kind == AGE_BANK_STRING)
        global.text = (char *)(index < bank->count ? age_string_cell_text(&bank->strings[index]) : "");
    else if (kind == AGE_BANK_FLOAT)
        global.real = index < bank->count ? bank->floats[index] : 0;
    else
        global.integer = index < bank->count ? bank->ints[index] : 0;
    return global;
}

bool age_session_set_global(AgeSession *session, AgeGlobal global, AgeError *error)
{
    AgeGlobals seed = {&global, 1};
    if (!age_globals_check(&seed, &session->engine->vm, error))
        return false;
    age_globals_apply(&seed, &session->engine->vm);
    return true;
}
