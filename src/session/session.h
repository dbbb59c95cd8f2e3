/* A session is one running game. It owns the machine, and has the only loop that makes the engine run. The
 * window, the commands, the debugger, the tools and the public library all drive one.
 *
 * A session never sleeps and reads no clock: its front end says how far game time may go, and gets control
 * back there. What happens between two steps of the engine depends on who is playing:
 *
 *     scripted     the next lines of an input file are carried out, for as long as there are any
 *     live         the actions that the front end has sent are carried out
 *     unattended   pages are turned and dialogs dismissed, and a script that only polls for input is halted
 *
 * This is a whole front end. A click that it sends at 5000 ms goes down at 5000 and up at 5060, and the
 * recording gets `press left`, `wait 60` and `release left`:
 *
 *     AgeSession *session = age_session_new(game, &(AgeMachineOptions){.pixels = true}, &error);
 *     age_session_start(session, AGE_ROOT_SCRIPT, &(AgeRunOptions){.live = true});
 *     age_session_record(session, "play.txt", &error);
 *     while (age_session_run(session, age_session_now(session) + 16, &error) == AGE_SESSION_RUNNING) {
 *         show(age_session_frame(session));
 *         while (next_event(&action))
 *             age_session_send(session, action);
 *     }
 *
 * This header shows nothing of engine/ or vm/, so a front end cannot come to depend on them. */
#pragma once

#include "formats/input_file.h"
#include "game/game.h"
#include "machine/options.h"
#include "media/fonts.h"
#include "media/mirror.h"
#include "model/dialog.h"
#include "model/draw_list.h"
#include "model/global.h"
#include "model/object.h"
#include "model/page.h"
#include "model/sound.h"
#include "session/transcript.h"

typedef struct AgeSession AgeSession;
typedef struct AgeMachine AgeMachine;
typedef struct AgeRewind AgeRewind;

enum {
    AGE_ROOT_SCRIPT = 0, /* the id of the script that a game starts with */
    AGE_NO_SCRIPT = -1,
    AGE_RENDER_SCALE_AUTO = 0, /* follows the output, and steps down when frames come late */
    AGE_MAX_FRAMES_PER_MS = AGE_MIX_RATE / 1000 + 1,
    AGE_DEFAULT_MAX_STEPS = 50000000,
    AGE_DEFAULT_REWIND_BUDGET = 256 << 20, /* bytes */
    AGE_POLL_TIMEOUT_MS = 60000,           /* of game time without a new line, before the halt `input-poll` */
};

/* The game must outlive the session. The profile has been read, and no script runs yet. */
AgeSession *age_session_new(AgeGame *game, const AgeMachineOptions *options, AgeError *error);

/* Accepts NULL. It ends a recording, but does not write the profile. */
void age_session_free(AgeSession *session);

/* For the debugger and the tools, which look inside the engine. */
AgeMachine *age_session_machine(const AgeSession *session);

/* ---- Observers ---- */

/* Whoever wants to know what a run does. Every member is optional. Observers are called in the order in which
 * they were added. Of a boot they get only the warnings, and of a replay nothing. */
typedef struct AgeObserver {
    void *context;     /* is passed to each function, and names the observer when it is removed */
    AgeTraceSink sink; /* what the scripts do */

    /* A piece of dialogue, in the game's code page. */
    void (*line_shown)(void *context, const AgeScript *script, uint32_t offset, const char *text);

    /* A whole page, as plain UTF-8 (model/plain_text.h). It is called again for the page that a rewind or a
     * load lands on. */
    void (*page_complete)(void *context, const AgePage *page);

    void (*page_passing)(void *context); /* unattended play is about to turn a page */
    void (*dialog_shown)(void *context, const AgeDialog *dialog); /* in scripted or unattended play */
    void (*pointer_moved)(void *context, int32_t x, int32_t y);   /* by a script */
    void (*action_begins)(void *context, const AgeAction *action);
    void (*screenshot_written)(void *context, const char *path);
    void (*went_back)(void *context); /* see age_action_goes_back() */

    /* A screenshot or state could not be written. Returning true lets the action count as done. */
    bool (*write_failed)(void *context, const AgeAction *action, const AgeError *error);

    /* Is asked after each step of the engine. True makes live play return early, and ends unattended play. */
    bool (*wants_stop)(void *context);
} AgeObserver;

void age_session_observe(AgeSession *session, AgeObserver observer);
void age_session_unobserve(AgeSession *session, const void *context);

/* ---- Running ---- */

/* Who plays. All zeros is unattended play with no limit. */
typedef struct AgeRunOptions {
    const AgeInputFile *input; /* is played first; optional, and borrowed */
    bool live;                 /* after the input file somebody plays; otherwise nobody does */
    bool keeps_transcript;     /* as it always does unless `live` is set */
    bool halt_at_wait;         /* unattended play halts at a page, and does not turn it */
    uint32_t entry;            /* the word offset at which age_session_start() enters the script */
    uint64_t max_steps;        /* 0 for no limit */
} AgeRunOptions;

typedef enum AgeSessionStatus {
    AGE_SESSION_RUNNING, /* the clock is at the limit, or live play has to wait for the player */
    AGE_SESSION_PAUSED,  /* by the debugger: see age_engine_pause_at() */
    AGE_SESSION_HALTED,  /* the script has ended, well or badly */
    AGE_SESSION_ENDED,   /* the input file is used up, and live play is next */
    AGE_SESSION_QUIT,    /* the input file has said `quit`, or the window was closed */
    AGE_SESSION_FAILED,  /* a wait of the input file ran out, or one of its actions could not be done */
} AgeSessionStatus;

/* Starts a script as the root, in place of any that runs. */
void age_session_start(AgeSession *session, int32_t script_id, const AgeRunOptions *options);

/* Changes who plays the running script, and empties the transcript. */
void age_session_set_play(AgeSession *session, const AgeRunOptions *options);

/* Leaves the rest of the input file unplayed. */
void age_session_drop_input(AgeSession *session);

/* Runs until the game's clock is at `limit` (AGE_TIME_NEVER for none), or there is another status to give.
 * How a front end slices time makes no difference to the run. Only an input file can set `error`. */
AgeSessionStatus age_session_run(AgeSession *session, AgeTime limit, AgeError *error);

/* Halts the game as if the player had closed it. */
void age_session_quit(AgeSession *session);

/* Ends the run's trace. Call it once for each start, however the run has ended. */
void age_session_finish(AgeSession *session);

/* Runs a new session's root script until it calls TITLE.BIN, exits or waits, so that a scene can then be
 * started without the story before it. The session must have been made with `skip_logos`. */
bool age_session_boot(AgeSession *session, AgeError *error);

/* Boots, and goes on to the first instruction of a scene, which halts the game by returning. The title is
 * passed over, and `seeds` are written as if it had set them, after those that a known game needs and the one
 * that chooses the scene's first event. If the root script does not go on to call the scene, the scene runs
 * in the title's place. */
bool age_session_boot_into_scene(AgeSession *session, int32_t scene_id, const AgeGlobals *seeds,
                                 AgeError *error);

/* ---- What the player does ---- */

/* Does and records an action now: any but the waits and `quit`, which only an input file can have. A menu
 * command that is not available does nothing. */
bool age_session_act(AgeSession *session, const AgeAction *action, AgeError *error);

/* Queues an action of a mouse, keyboard, pad or finger for live play, which keeps each button down for long
 * enough that scripts see it. It is ignored while an input file plays. */
void age_session_send(AgeSession *session, AgeAction action);

bool age_session_menu_allows(const AgeSession *session, AgeMenuCommand command);

/* A setting's value, or whether a switch is on; 0 for any other command. */
int32_t age_session_menu_value(const AgeSession *session, AgeMenuCommand command);

/* From now on keeps pages for AGE_MENU_REWIND, in at most `budget` bytes. The session owns the result. */
AgeRewind *age_session_enable_rewind(AgeSession *session, size_t budget);

/* From now on writes each action to an input file. */
bool age_session_record(AgeSession *session, const char *path, AgeError *error);

/* Ends the recording, if there is one. Fails if any of it could not be written. */
bool age_session_stop_recording(AgeSession *session, AgeError *error);

/* ---- Keeping the player's work safe ----
 * `real_ms` is any clock of the front end's that counts real milliseconds. Call the two that take it once a
 * frame. */

/* Writes what has changed of the profile, the read marks and the settings. */
bool age_session_write_profile(AgeSession *session, AgeError *error);

/* Calls age_session_write_profile() once a minute. */
bool age_session_write_profile_if_due(AgeSession *session, int64_t real_ms, AgeError *error);

/* Fails if a file of the game can no longer be read, so that the player can save before a script needs it. It
 * also takes in what has been edited in a patch. */
bool age_session_check_files(AgeSession *session, AgeError *error);

/* Calls age_session_check_files() four times a second. */
bool age_session_check_files_if_due(AgeSession *session, int64_t real_ms, AgeError *error);

/* ---- What a front end shows ---- */

/* The game as it stands. Its pointers last until the session next runs or acts. */
typedef struct AgeSessionView {
    AgeTime next_work;       /* until when a front end may sleep, if no input comes */
    const AgeDialog *dialog; /* the open one, or NULL */
    bool page_waits;
    bool awaits_answer; /* a dialog or a script error holds the game until AGE_ACTION_ANSWER */
    bool halted;
    bool failed; /* the halt is no proper end */
    bool plays_input_file;
    bool can_rewind;
    bool raw_touch;                 /* scripts read fingers themselves, so a finger is no mouse */
    bool editor_takes_single_bytes; /* otherwise a name must be in full-width characters */
    uint32_t disabled_system_keys;
    int32_t cursor;         /* a resource, or AGE_NO_CURSOR */
    int32_t border_picture; /* a resource, or AGE_NO_RESOURCE */
    uint32_t border_color;
    uint64_t frame_serial;              /* changes whenever the frame may have */
    const char *save_folder;            /* NULL for a scratch profile */
    const AgeStringList *save_warnings; /* what reading the profile had to work around */
} AgeSessionView;

AgeSessionView age_session_view(const AgeSession *session);
AgeGame *age_session_game(const AgeSession *session);
AgeTime age_session_now(const AgeSession *session);

/* What the player sees, until the session is next used: in one piece, or by bands and without a copy. Its
 * size is the game's times the render scale. */
const AgeImage *age_session_frame(AgeSession *session);
const AgeBitmap *age_session_frame_bitmap(AgeSession *session);

/* Draws the frame, and copies to the mirror what has changed. */
void age_session_update_mirror(AgeSession *session, AgeMirror *mirror);

/* The frame at the game's own size, whatever the render scale. */
const AgeBitmap *age_session_native_frame(AgeSession *session);

/* Draws frames at 1 to AGE_MAX_RENDER_SCALE times the game's size, from now on. It is 1 at first. Nothing but
 * the frame depends on it. */
void age_session_set_render_scale(AgeSession *session, int32_t scale);
int32_t age_session_render_scale(const AgeSession *session);

/* AGE_RENDER_SCALE_AUTO needs these two: see scale_governor.h. Call the first once a frame, before looking at
 * `frame_serial`, with the pixels that the picture takes up on the output. Call the second after each new
 * frame, with the time that it took to get and hand over. */
void age_session_follow_output(AgeSession *session, int32_t width, int32_t height, int64_t real_ms);
void age_session_note_frame_time(AgeSession *session, int64_t real_ms, double spent_ms);

/* Writes the sound of a span of game time that has run, as stereo pairs, and returns how many. A millisecond
 * has at most AGE_MAX_FRAMES_PER_MS. Under AGE_MENU_TURBO a front end lets that many times as much game time
 * pass, and the sound is as long as the real time. */
size_t age_session_mix(AgeSession *session, AgeTime from, AgeTime until, int16_t *samples);

/* While the game is paused: writes up to `frames` more pairs of the voice that AGE_MENU_REPLAY_VOICE has
 * started, and returns how many. While it runs, age_session_mix() has that voice in it. */
size_t age_session_mix_voice(AgeSession *session, int16_t *samples, size_t frames);

/* The fonts, for a front end's own labels. Checking them fails with something to tell the player. */
AgeFonts *age_session_fonts(AgeSession *session);
bool age_session_check_fonts(AgeSession *session, AgeError *error);

/* Why a picture, glyph or sound is missing from the output, once for each cause; then NULL. */
const char *age_session_next_problem(AgeSession *session);

/* The halt in a word, as the command line prints it. The text may be kept in `storage`. */
const char *age_session_halt_reason(const AgeSession *session, AgeError *storage);

/* Appends the cause of a failure, and a line with the scripts that were running. */
void age_session_describe_halt(const AgeSession *session, AgeBuffer *text);

/* The lines shown since the start. The caller may take them, and leave it empty. */
AgeTranscript *age_session_transcript(AgeSession *session);

/* Reading a cell that the game lacks gives 0 or "". Text is in the game's code page, and borrowed. */
AgeGlobal age_session_global(const AgeSession *session, AgeBankKind kind, uint32_t index);
bool age_session_set_global(AgeSession *session, AgeGlobal global, AgeError *error);

/* ---- Running a stretch again ---- */

/* How far scripted and unattended play have come. With a snapshot of the machine, it is all that is needed to
 * go on from a moment a second time. */
typedef struct AgeRunProgress {
    const AgeInputFile *file; /* NULL once it is used up */
    size_t next;              /* its action in progress */
    size_t answered;          /* answers before this action were given ahead of their turn */
    bool waiting;             /* the action in progress is a wait that has begun */
    AgeTime wait_start;
    size_t line_count;  /* of the transcript */
    AgeTime idle_since; /* when the last line was shown */
    uint64_t idle_since_step;
} AgeRunProgress;

AgeRunProgress age_session_progress(const AgeSession *session);
void age_session_return_to(AgeSession *session, const AgeRunProgress *progress);

typedef enum AgeSessionMode {
    AGE_MODE_PLAYING,
    AGE_MODE_BOOTING, /* observers get only warnings */
    /* What has already happened is being repeated, so nothing gets out: observers are not called, no file is
     * written, no page is kept, and queued actions wait. */
    AGE_MODE_REPLAYING,
} AgeSessionMode;

void age_session_set_mode(AgeSession *session, AgeSessionMode mode);

/* Forgets the pages kept for rewind. */
void age_session_forget_pages(AgeSession *session);
