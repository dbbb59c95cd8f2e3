/* Running the open game. Game time is virtual: this only decides how fast it goes by, and when it stands
 * still. */
#include "app/menus/menus.h"

enum {
    CHANNELS = 2,
    SOUND_PERIOD_MS = 25, /* how often the host wants more */
};

static bool is_running(const AgeApp *app)
{
    return !app->hidden && age_menu_lets_game_run(app) &&
           !(app->unfocused && app->settings[AGE_OPTION_PAUSE_UNFOCUSED]);
}

static uint32_t speed(const AgeApp *app)
{
    return (uint32_t)age_session_menu_value(app->play.session, AGE_MENU_TURBO);
}

uint32_t age_play_idle_ms(const AgeApp *app)
{
    if (!is_running(app))
        return app->play.replays_voice ? SOUND_PERIOD_MS : UINT32_MAX;
    AgeTime now = age_session_now(app->play.session);
    AgeSessionView view = age_play_view(app);
    AgeTime wake = view.plays_input_file ? now : AGE_MAX(view.next_work, now);
    return (uint32_t)AGE_MIN((wake - now) / speed(app) + 1,
                             app->host.play_sound ? SOUND_PERIOD_MS : INT32_MAX);
}

static int16_t *room_for(AgeApp *app, size_t ms)
{
    age_array_resize(&app->play.samples, ms * CHANNELS * AGE_MAX_FRAMES_PER_MS);
    return app->play.samples.items;
}

/* The ear hears loudness roughly as the square root of the amplitude. */
static void play_samples(AgeApp *app, size_t frames)
{
    int32_t volume = app->settings[AGE_OPTION_VOLUME];
    int16_t *samples = app->play.samples.items;
    for (size_t i = 0; volume < AGE_FULL_VOLUME && i < frames * CHANNELS; i++)
        samples[i] = (int16_t)(samples[i] * volume * volume / (AGE_FULL_VOLUME * AGE_FULL_VOLUME));
    if (frames > 0)
        app->host.play_sound(app->host.context, samples, frames);
}

/* A voice of the backlog is heard while the game stands still. */
static void replay_voice(AgeApp *app, uint32_t elapsed_ms)
{
    size_t wanted = (size_t)elapsed_ms * AGE_MIX_RATE / 1000;
    if (!app->play.replays_voice || !app->host.play_sound || wanted == 0)
        return;
    size_t frames = age_session_mix_voice(app->play.session, room_for(app, elapsed_ms), wanted);
    app->play.replays_voice = frames > 0;
    play_samples(app, frames);
}

static void catch_up(AgeApp *app, uint32_t span, AgeError *error)
{
    AgeSession *session = app->play.session;
    AgeTime from = age_session_now(session);
    AgeReplay *replay = app->play.replay;
    AgeSessionStatus status = age_session_run(session, from + span, replay ? &replay->problem : error);
    if (status == AGE_SESSION_HALTED)
        age_session_drop_input(session); /* whether to go on is for the player to say */
    else if (replay)
        replay->has_ended = status != AGE_SESSION_RUNNING;
    else if (status != AGE_SESSION_ENDED)
        app->status = status;

    if (replay && status != AGE_SESSION_FAILED)
        *replay->problem.message = '\0';

    /* An input file may have gone back in time, or far ahead. */
    AgeTime until = age_session_now(session);
    if (app->host.play_sound && until > from && until - from <= span)
        play_samples(app, age_session_mix(session, from, until, room_for(app, (size_t)(until - from))));
}

/* A missing file stops the game while it can still be saved, before a script needs that file. */
static void keep_work_safe(AgeApp *app)
{
    AgePlay *play = &app->play;
    AgeError problem;
    if (!age_play_view(app).plays_input_file &&
        !age_session_check_files_if_due(play->session, app->paced_at, &problem))
        age_open_lost_file(app, &problem);

    if ((play->mode == AGE_ATTACH_PLAYED &&
         !age_session_autosave_if_due(play->session, app->paced_at, &problem)) ||
        !age_session_write_profile_if_due(play->session, app->paced_at, &problem))
        age_app_report(app, age_tr_with(app, AGE_LABEL_NOT_SAVED, problem.message, NULL));
}

/* Opens whatever the game has stopped for. */
static void attend_to_game(AgeApp *app)
{
    AgeSessionView view = age_play_view(app);
    bool is_debugged = app->play.mode == AGE_ATTACH_DEBUGGED;
    if (view.failed && !is_debugged)
        age_open_halt(app);
    else if (app->play.replay && (app->play.replay->has_ended || !view.plays_input_file))
        age_replay_conclude(app);
    else if (view.halted)
        age_play_leave(app, false);
    else if (view.dialog)
        age_open_game_dialog(app);
    else if (!is_debugged)
        keep_work_safe(app);
}

/* Whole-number scaling is for square pixels, so it shows the frame of scale 1. So does a replay, whose
 * screenshots are of that frame. */
static int32_t render_scale(const AgeApp *app)
{
    if (app->play.replay)
        return 1;
    if (app->options.render_scale)
        return app->options.render_scale;
    bool is_sharp = app->settings[AGE_OPTION_SHARP] && app->settings[AGE_OPTION_SCALING] == AGE_SCALE_SMOOTH;
    return is_sharp ? AGE_RENDER_SCALE_AUTO : 1;
}

static void follow_game(AgeApp *app)
{
    AgePlay *play = &app->play;
    age_session_set_render_scale(play->session, render_scale(app));
    if (!play->replay)
        age_app_set_fullscreen(app, age_session_menu_value(play->session, AGE_MENU_FULLSCREEN));
    for (const char *problem; (problem = age_session_next_problem(play->session));)
        age_app_report(app, problem);
    if (play->page_is_new && app->settings[AGE_OPTION_COPY_PAGES] && app->host.copy_text)
        app->host.copy_text(app->host.context, play->page);
    app->serial += play->page_is_new;
    play->page_is_new = false;
}

void age_play_advance(AgeApp *app, uint32_t elapsed_ms, AgeError *error)
{
    bool runs = is_running(app);
    if (runs)
        catch_up(app, elapsed_ms * speed(app), error);
    else
        replay_voice(app, elapsed_ms);
    follow_game(app);
    if (runs)
        attend_to_game(app);
}
