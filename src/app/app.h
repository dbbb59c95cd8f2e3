/* The player, without its window: the library, the settings, the controls, the pace of the game, and every
 * menu. It has no thread, never sleeps and draws nothing, so the desktop and the browser share all of it.
 *
 * A front end passes in what the player does, calls age_app_step(), and shows what age_app_view() describes:
 *
 *     AgeApp *app = age_app_new(&options, &host);
 *     while (age_app_step(app, &error) == AGE_SESSION_RUNNING) {
 *         AgeAppView view = age_app_view(app);
 *         if (view.session)
 *             show_frame(age_session_frame(view.session));
 *         if (view.menu)
 *             show_menu(view.menu);
 *         wait_for_input(view.idle_ms);
 *         while (next_key(&key, &down))
 *             age_app_press(app, age_trigger_of_key_code(key), down);
 *     }
 *     age_app_free(app);
 *
 * app/menu.h describes the menus, and app/triggers.h the keys and buttons. All text is UTF-8. */
#pragma once

#include "app/menu.h"
#include "app/triggers.h"
#include "app/viewport.h"
#include "session/session.h"

typedef struct AgeApp AgeApp;

/* What a file or folder is being chosen for. */
typedef enum AgePickKind {
    AGE_PICK_GAME,      /* a game, or a folder to search for games */
    AGE_PICK_PATCH,     /* a folder or a .fanpatch */
    AGE_PICK_FONT,      /* a file */
    AGE_PICK_SAVES,     /* a folder with the original's saves */
    AGE_PICK_RECORDING, /* an input file, or a recording's folder */
} AgePickKind;

/* What only a front end can do. All but the clock is optional, and menus leave out what is missing. Only
 * `navigate` may call back into the app. */
typedef struct AgeAppHost {
    void *context;
    int64_t (*clock_ms)(void *context); /* real time, from any fixed moment */

    /* The next stereo pairs, at AGE_MIX_RATE. None come while the game is paused. */
    void (*play_sound)(void *context, const int16_t *samples, size_t frames);

    void (*navigate)(void *context, AgeNavigation navigation); /* a key or the pad moves in the open menu */
    void (*move_pointer)(void *context, AgePoint point);       /* a script has moved it, on the canvas */
    void (*copy_text)(void *context, const char *text);
    void (*show_folder)(void *context, const char *path);

    /* Opens the system's file chooser, and later calls age_app_picked(). Without it, the app has its own. */
    void (*pick)(void *context, AgePickKind kind);

    /* Is asked before a game of the library is read. A browser that must first fetch it, or ask for its
     * folder again, returns false and later calls age_app_prepared(). */
    bool (*prepare_game)(void *context, const char *path);

    /* For a host whose files are out of reach: a screenshot, a report or a recording's folder to keep. */
    void (*file_written)(void *context, const char *path);

    void (*report)(void *context, const char *message); /* dialogs, errors and warnings, for a log */
} AgeAppHost;

/* All is optional. The text is copied. */
typedef struct AgeAppOptions {
    const char *data_folder; /* holds agevm.ini; without it nothing is remembered */
    const char *demo;        /* the demo's folder */
    const char *language;    /* the system's, such as "ja-JP" or "en_US.UTF-8" */
    const char *version;     /* agevm's, for the deep check's report */
    bool has_window;         /* which can be resized and closed, unlike a page in a browser */
    bool makes_covers;    /* a game that has no save yet is run unseen, for a picture of its title screen */
    size_t rewind_budget; /* in bytes, in place of AGE_DEFAULT_REWIND_BUDGET */

    const char *demo_picture;  /* a PNG for the demo's card, so that it need not be run for one */
    const char *replay_folder; /* is emptied for each replay, in place of one in the game's save folder */

    /* These win over the settings, for this run. */
    bool overrides_scaling;
    AgeScaling scaling;
    int32_t zoom;         /* the window's first size, as a multiple of the canvas */
    int32_t render_scale; /* 0 leaves it to the settings */
} AgeAppOptions;

/* It starts at the library. */
AgeApp *age_app_new(const AgeAppOptions *options, const AgeAppHost *host);

/* Closes any game, with an automatic save. */
void age_app_free(AgeApp *app);

/* ---- Games ---- */

/* Takes a path that was dropped, or named on the command line: a game's folder, any file in it, or a folder
 * above it. What is found joins the library, and anything else is explained. One game alone starts, unless
 * there is first something to choose, such as continuing it. */
void age_app_open(AgeApp *app, const char *path);

/* Answers AgeAppHost.pick. NULL is for a chooser that was cancelled. */
void age_app_picked(AgeApp *app, const char *path);

/* Answers AgeAppHost.prepare_game. `problem` is NULL, or a sentence for the player. */
void age_app_prepared(AgeApp *app, const char *problem);

typedef enum AgeAttachMode {
    AGE_ATTACH_DEBUGGED, /* a script error is left to the caller */
    AGE_ATTACH_TRIAL,    /* a scene or an input file, which must not replace the player's automatic save */
    AGE_ATTACH_PLAYED,
} AgeAttachMode;

/* Plays a live session that the caller has made, and frees after the app. There is then no library. */
void age_app_attach(AgeApp *app, AgeSession *session, AgeAttachMode mode);

/* ---- Time ---- */

/* Runs the game up to the present, or does a slice of slow work such as a search. It returns within about
 * 50 ms. AGE_SESSION_QUIT ends the program. Only an attached session gives any other status, or `error`. */
AgeSessionStatus age_app_step(AgeApp *app, AgeError *error);

/* The time since the last step will not count as game time. */
void age_app_skip_time(AgeApp *app);

/* ---- What to show ---- */

/* Its pointers last until the next call into the app, other than age_app_picture(). */
typedef struct AgeAppView {
    uint64_t serial;      /* changes with anything here; the game's frame has a serial of its own */
    const AgeMenu *menu;  /* NULL while the game has the input */
    AgeSession *session;  /* NULL in the library */
    uint32_t game_serial; /* changes when a game opens or closes */
    const char *title;    /* for the window */
    const char *notice;   /* a line to show over everything, or NULL */
    const char *page;     /* the game's last complete page of text, or "" */
    const char *language; /* of the labels: "en" or "ja" */
    AgePoint canvas;      /* the size of the game's frame */
    AgePoint window_size; /* the size to take whenever `size_serial` changes */
    uint32_t size_serial;
    AgeScaling scaling;
    bool high_resolution; /* the session's render scale follows age_session_follow_output() */
    bool fullscreen;
    bool is_recording;
    bool is_replaying;
    bool draws_pointer; /* a pad moves the game's pointer, so the front end must draw one */
    AgePoint pointer;
    uint32_t idle_ms; /* how long the next step can wait, if no input comes */
} AgeAppView;

AgeAppView age_app_view(AgeApp *app);

/* The picture of an item that has one, read when it is first asked for. NULL if there is none to read. It
 * lasts until the next call into the app. */
const AgeImage *age_app_picture(AgeApp *app, size_t item);

/* Shows a line for a few seconds. */
void age_app_notify(AgeApp *app, const char *message);

/* ---- Working the open menu ----
 * `item` is an index into its items. One that is out of range, or disabled, is ignored. */

void age_app_activate(AgeApp *app, size_t item); /* a button, card or toggle; Enter in a field */
void age_app_set_value(AgeApp *app, size_t item, int32_t value);   /* a toggle, slider or choice */
void age_app_set_text(AgeApp *app, size_t item, const char *text); /* a field; the app may amend it */
void age_app_focus(AgeApp *app, size_t item);
void age_app_back(AgeApp *app);

/* Opens a keyboard made of buttons for a field, for a player who has only a pad or a mouse. */
void age_app_open_keyboard(AgeApp *app, size_t item);

/* ---- Input ----
 * Points are on the game's canvas. The pointer, the mouse buttons and fingers work an open menu through the
 * front end, which passes them on only if there is no menu or it `captures_input`. Releases always pass. */

/* Pressing what is already down is a key's repeat. Add AGE_WITH_ALT and AGE_WITH_SHIFT as they apply. */
void age_app_press(AgeApp *app, AgeTrigger trigger, bool down);
void age_app_point(AgeApp *app, AgePoint point);
void age_app_turn_wheel(AgeApp *app, int32_t right, int32_t up); /* in notches */
void age_app_touch(AgeApp *app, AgeTouchPhase phase, int32_t finger, AgePoint point);
void age_app_connect_pad(AgeApp *app, bool connected);
void age_app_tilt(AgeApp *app, AgeStickAxis axis, int32_t value); /* within AGE_AXIS_LIMIT of 0 */

/* Does what a key that is bound to the command would, for buttons that a front end has of its own. */
void age_app_command(AgeApp *app, AgeCommand command);

/* ---- The window ---- */

void age_app_set_focused(AgeApp *app, bool focused);
void age_app_set_hidden(AgeApp *app, bool hidden); /* pauses the game, and saves it */
void age_app_set_fullscreen(AgeApp *app, bool fullscreen);
void age_app_set_window_size(AgeApp *app, AgePoint size); /* the player has resized it */

/* The close button. The game is saved; if it cannot be, the player is asked first. */
void age_app_request_quit(AgeApp *app);
