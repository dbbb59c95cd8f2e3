/* What the files of the app share with each other. */
#pragma once

#include "app/app.h"
#include "app/bindings.h"
#include "app/library.h"
#include "app/menu_stack.h"
#include "app/options.h"
#include "app/recording.h"

/* The game that is open. All zeros is none. */
typedef struct AgePlay {
    AgeSession *session;
    AgeGame *game;
    AgeLibraryGame *entry; /* NULL for a trial */
    bool is_attached;      /* the session is the caller's */
    AgeAttachMode mode;
    AgeReplay *replay;       /* NULL unless the app itself plays an input file */
    AgeRecording *recording; /* NULL unless the app itself records */
    char *last_warning;      /* of a script, with its place, or NULL */
    char *page;
    bool page_is_new;
    bool has_ended;            /* an attached session stays until the app is freed, but is not saved again */
    uint32_t leaving_question; /* the id of the menu that asks whether to lose progress */
    int32_t changed_state;     /* the number of the one that was last saved or deleted, or 0 */
    bool replays_voice;
    AGE_ARRAY(int16_t) samples;
} AgePlay;

/* From the first finger down to the last one up. */
typedef struct AgeTouchGesture {
    int fingers, most_fingers;
    int32_t first;
    AgePoint anchor; /* where the first finger landed, or last turned the wheel */
    int64_t began;
    bool acted; /* it has been a drag, a hold or a swipe, so it is no tap */
} AgeTouchGesture;

typedef struct AgePad {
    bool is_connected;
    int32_t axes[AGE_STICK_AXES];
    float carry_x, carry_y; /* the part of a pixel that the stick has yet to move the pointer */
    bool pointing;          /* the pointer's stick was used last, so two buttons are the mouse's */
    AgeTrigger repeating;   /* a direction that is held in a menu */
    int64_t repeat_at;
} AgePad;

typedef struct AgeAppInput {
    bool is_down[AGE_TRIGGERS];
    AgeFunction doing[AGE_TRIGGERS]; /* what each trigger that is down has begun */
    bool held[AGE_CONTROLS];         /* as last sent to the session */
    AgePoint pointer;
    AgePad pad;
    AgeTouchGesture touch;
} AgeAppInput;

/* A game that is being run unseen, for a picture of it. */
typedef struct AgeCoverRun {
    AgeLibraryGame *entry; /* NULL if there is none */
    AgeGame *game;
    AgeSession *session;
} AgeCoverRun;

/* Times are those of the host's clock. */
struct AgeApp {
    AgeAppOptions options; /* with text of its own */
    AgeAppHost host;
    AgeSessionStatus status;

    AgePreferences preferences;
    AgeError preferences_problem;  /* why the file could not be read, or "" */
    int64_t save_preferences_at;   /* 0 if no save is planned */
    int32_t settings[AGE_OPTIONS]; /* as they apply now */
    AgeLanguage language;
    AgeBindings bindings;
    AgeLibrary library;
    AgeCoverRun cover;

    AgePlay play;
    uint32_t game_serial, size_serial;
    int64_t paced_at;   /* the moment that the game's clock has caught up with */
    int64_t work_until; /* when a step must stop working, so that something is drawn */

    AgeAppInput input;
    AgeMenuStack menus;
    AgePickKind picking;

    AgePoint window_size;
    uint32_t sized_for; /* 1 + the view's `size_serial` when that was worked out */
    bool fullscreen, hidden, unfocused;

    char *notice;
    int64_t notice_until;
    uint64_t serial;
    AgeStringList scratch;
};

static inline int64_t age_app_now(const AgeApp *app)
{
    return app->host.clock_ms(app->host.context);
}

static inline bool age_app_has_time(const AgeApp *app)
{
    return age_app_now(app) < app->work_until;
}

static inline AgeSessionView age_play_view(const AgeApp *app)
{
    return age_session_view(app->play.session);
}

/* app.c */

/* The section of agevm.ini whose settings apply now. */
const char *age_app_section(const AgeApp *app);

/* After the preferences have changed, or a game has opened or closed. */
void age_app_apply_settings(AgeApp *app);

void age_app_tell_of_bad_settings(AgeApp *app);

/* A notice that also goes to the host's log. */
void age_app_report(AgeApp *app, const char *message);

/* wording.c: the text that these give lasts until the next step. */

/* Takes over a heap string. */
const char *age_app_keep(AgeApp *app, char *text);

const char *age_tr(const AgeApp *app, AgeLabel label);
const char *age_tr_with(AgeApp *app, AgeLabel label, const char *first, const char *second);
const char *age_tr_number(AgeApp *app, AgeLabel label, int64_t number);

/* The translation of text that is some label's English; any other text as it is. */
const char *age_tr_known(const AgeApp *app, const char *english);

/* An error's message as a sentence: translated if it can be, and otherwise with a capital. */
const char *age_tr_message(AgeApp *app, const char *english);

const char *age_say_date(AgeApp *app, AgeDate date);
const char *age_say_duration(AgeApp *app, int64_t seconds);
const char *age_say_trigger(AgeApp *app, AgeTrigger trigger);

/* The first key that gives a command, or "". */
const char *age_say_key_of(AgeApp *app, AgeCommand command);

/* play.c */

/* Opens a game of the library as its settings say. */
AgeGame *age_app_open_game(AgeApp *app, const AgeLibraryGame *entry, AgeError *error);

/* Tells the player of any failure. */
void age_play_start(AgeApp *app, AgeLibraryGame *entry, bool continues);

/* Starts a game as age_play_start() does, and records it. */
void age_play_record(AgeApp *app, AgeLibraryGame *entry, bool continues);

/* Starts a replay, and takes it over. Tells the player of any failure. */
bool age_play_replay(AgeApp *app, AgeReplay *replay, AgeMachineOptions options);

/* Saves and closes any open game, so that another can start. One that cannot be saved stays open. */
bool age_play_make_way(AgeApp *app);

/* Writes the automatic state, where the game gets one, and the profile. */
bool age_play_save(AgeApp *app, AgeError *error);

/* Closes the game without saving, and goes to the library. With `quits` or no library, the program ends. */
void age_play_end(AgeApp *app, bool quits);

/* Lets go of the session, without freeing it. */
void age_play_release(AgeApp *app);

/* Saves the game and ends it, asking first if progress would be lost. */
void age_play_leave(AgeApp *app, bool quits);

/* pacing.c */

void age_play_advance(AgeApp *app, uint32_t elapsed_ms, AgeError *error);
uint32_t age_play_idle_ms(const AgeApp *app);

/* commands.c */

/* Does and records an action now. A failure becomes a notice. */
bool age_play_do(AgeApp *app, AgeAction action);

/* Does nothing, and gives false, while an input file plays or the game awaits an answer. */
bool age_play_command(AgeApp *app, AgeMenuCommand command, int32_t value);

/* Whether the game has turned off a key of the original engine's. */
bool age_play_disables(const AgeApp *app, AgeTrigger trigger, AgeCommand command);

void age_app_copy(AgeApp *app, const char *text);

/* Writes the frame as a PNG of the game's own size. */
bool age_play_write_frame(AgeApp *app, const char *path, AgeError *error);

/* Tells the player of a new file or folder that is theirs to keep. A browser downloads it. */
void age_app_announce_file(AgeApp *app, const char *path);

/* Has a browser download a folder, or a desktop show it. */
void age_app_hand_over(AgeApp *app, const char *folder);

/* input.c, pad.c and touch.c  */

/* These send the session only what has changed. */
void age_input_hold(AgeApp *app, int32_t control, bool down);
void age_input_move_pointer(AgeApp *app, AgePoint point);
void age_input_release_all(AgeApp *app);

/* A fixed key or button in the open menu. */
void age_input_navigate(AgeApp *app, AgeTrigger trigger, bool repeats);

void age_pad_announce(AgeApp *app);
void age_pad_set_pointing(AgeApp *app, bool pointing);
void age_pad_hold_direction(AgeApp *app, AgeTrigger direction);

/* A `tick` does what comes of time passing, which matters while the device `is_timed`. */
void age_pad_tick(AgeApp *app, uint32_t elapsed_ms);
bool age_pad_is_timed(const AgeApp *app);
void age_touch_tick(AgeApp *app);
bool age_touch_is_timed(const AgeApp *app);

/* covers.c */

/* The game's last save, or else its title screen. If there is neither, the latter may be begun. */
bool age_cover_read(AgeApp *app, AgeLibraryGame *entry, AgeImage *picture);
uint64_t age_cover_number(const AgeLibraryGame *entry);
void age_cover_work(AgeApp *app);
void age_cover_stop(AgeApp *app);
