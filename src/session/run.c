/* The run loop. Each turn of it asks whoever is playing what to do next, which is either an action or "let
 * the engine run up to this time". Scripted play comes first in this file, then unattended play, then live
 * play. */

#include <string.h>

#include "base/file.h"
#include "session/internal.h"

enum {
    WAIT_TIMEOUT_SECONDS = 60, /* of game time, for an input file's wait on a condition */
    MIN_HOLD_MS = 60, /* script menus look at the buttons every 50 ms, and would miss a touchpad's tap */
};

/* What the loop does next. */
typedef struct Turn {
    enum {
        LOOK_AGAIN,
        ADVANCE,
        RETURN
    } kind;
    AgeTime until;           /* for ADVANCE */
    AgeSessionStatus status; /* for RETURN */
} Turn;

static Turn return_with(AgeSessionStatus status)
{
    return (Turn){RETURN, .status = status};
}

static void show_dialog(AgeSession *session)
{
    AGE_EACH_OBSERVER (observer, session, dialog_shown)
        observer->dialog_shown(observer->context, &session->engine->dialog);
}

static bool wants_stop(const AgeSession *session)
{
    bool stop = false;
    AGE_EACH_OBSERVER (observer, session, wants_stop)
        stop |= observer->wants_stop(observer->context);
    return stop;
}

static bool is_reply(const AgeAction *action)
{
    return action->kind == AGE_ACTION_TYPE || action->kind == AGE_ACTION_ANSWER;
}

/* A question comes up in the middle of a wait or a click, so its reply is on the line after that. */
static void give_reply(AgeSession *session)
{
    AgeRunProgress *progress = &session->progress;
    const AgeAction *actions = progress->file->actions.items;
    size_t count = progress->file->actions.count;
    size_t reply = progress->next;
    while (reply < count && !is_reply(&actions[reply]) && actions[reply].line == actions[progress->next].line)
        reply++;
    reply = AGE_MAX(reply, progress->answered);

    AgeError unused;
    for (; reply < count && is_reply(&actions[reply]) && age_awaits_answer(session->engine); reply++) {
        age_session_act(session, &actions[reply], &unused);
        progress->answered = reply + 1;
        if (actions[reply].kind == AGE_ACTION_ANSWER)
            return;
    }
    age_session_act(session, &(AgeAction){.kind = AGE_ACTION_ANSWER, .value = false}, &unused);
}

static bool script_is_running(AgeEngine *engine, const char *name)
{
    const AgeScript *script = age_vm_frame(&engine->vm)->script;
    if (!script)
        return false;
    size_t stem = (size_t)(age_path_extension(script->name) - script->name);
    return strcasecmp(script->name, name) == 0 ||
           (strlen(name) == stem && strncasecmp(script->name, name, stem) == 0);
}

static bool wait_is_over(const AgeRunProgress *progress, AgeEngine *engine, const AgeAction *action)
{
    uint32_t waited = engine->clock.now - progress->wait_start;
    switch (action->kind) {
    case AGE_ACTION_WAIT:
        return waited >= (uint32_t)action->value;
    case AGE_ACTION_WAIT_TEXT: /* not the page that the input just before is about to turn */
        return waited > 0 && (engine->run_state & AGE_RUN_TEXT_WAIT);
    case AGE_ACTION_WAIT_SCRIPT:
        return script_is_running(engine, action->text);
    default:
        return progress->next < progress->answered;
    }
}

static void explain_timeout(const AgeAction *action, AgeEngine *engine, AgeError *error)
{
    const AgeScript *script = age_vm_frame(&engine->vm)->script;
    const char *running = script ? script->name : "no script";
    if (action->kind == AGE_ACTION_WAIT)
        age_fail(error, "this wait runs past the end of the game's clock");
    else if (action->kind == AGE_ACTION_WAIT_SCRIPT)
        age_fail(error, "%s did not run within %d s of game time; %s is running", action->text,
                 WAIT_TIMEOUT_SECONDS, running);
    else
        age_fail(error, "no %s came within %d s of game time; %s is running",
                 is_reply(action) ? "dialog" : "page of text", WAIT_TIMEOUT_SECONDS, running);
}

/* A file that ends on a click or a key has one more millisecond, so that the game sees it. */
static const AgeAction *current_action(const AgeRunProgress *progress)
{
    static const AgeAction last_moment = {.kind = AGE_ACTION_WAIT, .value = 1};
    const AgeInputFile *file = progress->file;
    if (progress->next < file->actions.count)
        return &file->actions.items[progress->next];
    bool unseen = progress->next == file->actions.count && progress->next > 0 &&
                  age_array_last(&file->actions)->kind < AGE_ACTION_WAIT;
    return unseen ? &last_moment : NULL;
}

static Turn follow_action(AgeSession *session, const AgeAction *action, AgeTime limit, AgeError *error)
{
    AgeRunProgress *progress = &session->progress;
    AgeEngine *engine = session->engine;
    AgeTime now = engine->clock.now;
    if (!age_action_takes_time(action)) {
        progress->next++;
        if (!age_session_act(session, action, error))
            return return_with(AGE_SESSION_FAILED);
        /* After going back, the limit is far ahead, and somebody who watches would miss all up to it. */
        bool is_watched = session->options.live && limit != AGE_TIME_NEVER;
        return is_watched && engine->clock.now < now ? return_with(AGE_SESSION_RUNNING) : (Turn){LOOK_AGAIN};
    }
    if (!progress->waiting)
        progress->wait_start = now;
    /* A wait that a debugger's pause has cut into must end just where it would have. */
    bool is_cut = progress->waiting && engine->phase == AGE_LOOP_IN_SCRIPT;
    progress->waiting = is_cut || !wait_is_over(progress, engine, action);
    if (!progress->waiting) {
        progress->next++;
        return (Turn){LOOK_AGAIN};
    }
    if (now >= limit)
        return return_with(AGE_SESSION_RUNNING);
    uint32_t length = action->kind == AGE_ACTION_WAIT ? (uint32_t)action->value : WAIT_TIMEOUT_SECONDS * 1000;
    uint64_t deadline = (uint64_t)progress->wait_start + length;
    if (deadline >= AGE_TIME_NEVER || now >= deadline) {
        explain_timeout(action, engine, error);
        return return_with(AGE_SESSION_FAILED);
    }
    return (Turn){ADVANCE, (AgeTime)AGE_MIN(now == progress->wait_start ? now + 1 : deadline, limit)};
}

static Turn scripted_turn(AgeSession *session, AgeTime limit, AgeError *error)
{
    const AgeVm *vm = &session->engine->vm;
    if (age_awaits_answer(session->engine)) {
        if (vm->halt == AGE_HALT_NONE)
            show_dialog(session);
        give_reply(session);
    }
    if (vm->halt != AGE_HALT_NONE)
        return return_with(AGE_SESSION_HALTED);
    const AgeAction *action = current_action(&session->progress);
    if (!action) {
        age_session_drop_input(session);
        return session->options.live ? return_with(AGE_SESSION_ENDED) : (Turn){LOOK_AGAIN};
    }
    if (action->kind == AGE_ACTION_QUIT) {
        if (!session->options.live)
            age_session_quit(session);
        return return_with(session->options.live ? AGE_SESSION_QUIT : AGE_SESSION_HALTED);
    }
    Turn turn = follow_action(session, action, limit, error);
    if (turn.status == AGE_SESSION_FAILED)
        age_fail_in(error, "%s:%u", session->progress.file->name, action->line);
    return turn;
}

/* A script that computes is not polling, so the time that its instructions take is left out. */
static bool poll_timed_out(const AgeSession *session)
{
    const AgeEngine *engine = session->engine;
    uint64_t computing = (engine->vm.steps - session->progress.idle_since_step) / AGE_STEPS_PER_MILLISECOND;
    return engine->clock.now >= session->progress.idle_since + computing + AGE_POLL_TIMEOUT_MS;
}

/* Deals with what the engine has just stopped for, in place of a player. */
static void stand_in_for_player(AgeSession *session)
{
    AgeEngine *engine = session->engine;
    AgeWait wait = session->wait;
    if (engine->run_state & AGE_RUN_MODAL_MOVIE)
        age_session_end_idleness(session);

    if (wants_stop(session)) {
        age_session_quit(session);
    } else if (wait.kind == AGE_WAIT_DIALOG) {
        show_dialog(session);
        age_dialog_answer(engine, false, NULL);
    } else if (wait.kind == AGE_WAIT_TEXT && session->options.halt_at_wait) {
        age_vm_halt(&engine->vm, AGE_HALT_WAIT_FOR_INPUT, NULL);
    } else if (poll_timed_out(session) || (wait.kind == AGE_WAIT_TIME && wait.until == AGE_TIME_NEVER)) {
        age_vm_halt(&engine->vm, AGE_HALT_INPUT_POLL, NULL);
    } else if (wait.kind == AGE_WAIT_TEXT) {
        AGE_EACH_OBSERVER (observer, session, page_passing)
            observer->page_passing(observer->context);
        age_text_pass_wait(engine);
        age_engine_wake(engine);
    }
}

static Turn unattended_turn(AgeSession *session, AgeTime limit, bool has_advanced)
{
    if (has_advanced && session->wait.kind != AGE_WAIT_HALTED)
        stand_in_for_player(session);
    if (session->engine->vm.halt != AGE_HALT_NONE)
        return return_with(AGE_SESSION_HALTED);
    bool at_limit = limit != AGE_TIME_NEVER && session->engine->clock.now >= limit;
    return at_limit ? return_with(AGE_SESSION_RUNNING) : (Turn){ADVANCE, limit};
}

void age_session_send(AgeSession *session, AgeAction action)
{
    if (session->progress.file)
        return;
    if (action.kind == AGE_ACTION_MOVE && session->queue.count > 0 &&
        age_array_last(&session->queue)->kind == AGE_ACTION_MOVE)
        session->queue.count--;
    age_array_push(&session->queue, action);
    session->wait.until = session->engine->clock.now;
}

/* When the first queued action is due, or AGE_TIME_NEVER. What follows a release waits with it, so that a
 * click ends where it was made. */
static AgeTime next_action_time(const AgeSession *session)
{
    if (session->queue.count == 0 || session->mode != AGE_MODE_PLAYING || age_awaits_answer(session->engine))
        return AGE_TIME_NEVER;
    const AgeAction *action = session->queue.items;
    AgeTime now = session->engine->clock.now;
    bool is_early =
        action->kind == AGE_ACTION_RELEASE && now - session->pressed_at[action->which] < MIN_HOLD_MS;
    return is_early ? session->pressed_at[action->which] + MIN_HOLD_MS : now;
}

static Turn live_turn(AgeSession *session, AgeTime limit, bool has_advanced)
{
    const AgeEngine *engine = session->engine;
    if (engine->vm.halt != AGE_HALT_NONE)
        return return_with(AGE_SESSION_HALTED);
    AgeTime now = engine->clock.now;
    session->wait.until = AGE_MIN(session->wait.until, next_action_time(session));
    bool never_wakes = session->wait.until == AGE_TIME_NEVER && limit == AGE_TIME_NEVER;
    if (has_advanced && (now >= limit || never_wakes || age_awaits_answer(engine) || wants_stop(session)))
        return return_with(AGE_SESSION_RUNNING);
    while (next_action_time(session) == now) {
        AgeAction action = session->queue.items[0];
        age_array_remove(&session->queue, 0, 1);
        if (action.kind == AGE_ACTION_PRESS)
            session->pressed_at[action.which] = now;
        age_session_act(session, &action, &(AgeError){0}); /* a device's action cannot fail */
    }
    return (Turn){ADVANCE, AGE_MIN(limit, next_action_time(session))};
}

AgeSessionStatus age_session_run(AgeSession *session, AgeTime limit, AgeError *error)
{
    /* Live play runs the engine at least once, and unattended play reacts only to a fresh wait. */
    for (bool has_advanced = false;;) {
        bool has_player = session->progress.file || session->options.live;
        Turn turn = session->progress.file ? scripted_turn(session, limit, error)
                    : has_player           ? live_turn(session, limit, has_advanced)
                                           : unattended_turn(session, limit, has_advanced);
        if (turn.kind == RETURN)
            return turn.status;
        has_advanced = turn.kind == ADVANCE;
        if (!has_advanced)
            continue;
        session->wait = age_engine_advance(session->engine, turn.until);
        if (session->rewind && age_session_has_player(session))
            age_rewind_observe(session->rewind, session->wait);
        if (session->wait.kind == AGE_WAIT_PAUSED)
            return AGE_SESSION_PAUSED;
    }
}

void age_session_set_play(AgeSession *session, const AgeRunOptions *options)
{
    session->options = *options;
    session->engine->step_limit = options->max_steps > 0 ? options->max_steps : UINT64_MAX;
    age_session_return_to(session, &(AgeRunProgress){options->input});
    age_session_end_idleness(session);
}

void age_session_start(AgeSession *session, int32_t script_id, const AgeRunOptions *options)
{
    age_engine_start(session->engine, script_id, options->entry);
    age_session_set_play(session, options);
}

void age_session_drop_input(AgeSession *session)
{
    session->progress.file = NULL;
    age_session_end_idleness(session);
}

void age_session_quit(AgeSession *session)
{
    age_vm_halt(&session->engine->vm, AGE_HALT_EXIT_REQUEST, NULL);
}

void age_session_finish(AgeSession *session)
{
    age_engine_finish(session->engine);
}

AgeRunProgress age_session_progress(const AgeSession *session)
{
    AgeRunProgress progress = session->progress;
    progress.line_count = session->transcript.lines.count;
    return progress;
}

void age_session_return_to(AgeSession *session, const AgeRunProgress *progress)
{
    session->progress = *progress;
    session->wait = (AgeWait){AGE_WAIT_TIME, session->engine->clock.now};
    age_transcript_cut(&session->transcript, progress->line_count);
}
