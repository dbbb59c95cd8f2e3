/* libagevm runs games made with Eushully's AGE engine. Build with `pkg-config --cflags --libs agevm`.
 *
 *     AgeGame *game = age_game_open("my-game", NULL, &error);
 *     AgeInstance *instance = age_instance_new(game, &(AgeInstanceOptions){.pixels = true}, &error);
 *     age_instance_start(instance, NULL, &error);
 *     while (age_instance_advance(instance, 16) != AGE_STATUS_HALTED)
 *         show(age_instance_frame(instance));
 *
 * The engine has no thread, clock or window of its own. Its time moves only when the host moves it, and the
 * same input at the same times always gives the same run. There is no global state: each instance may live on
 * a thread of its own.
 *
 * Text is UTF-8. A call that can fail returns false or NULL, and says why in its AgeError. Whatever an
 * instance returns is borrowed until the next call on that instance. No callback may call its own instance.
 */
#ifndef AGEVM_AGEVM_H
#define AGEVM_AGEVM_H

#include "agevm/game.h"
#include "agevm/trace.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Such as "0.1.0". Before 1.0, the interface may change whenever the second number does. */
const char *age_version(void);

/* One running game: its globals, scripts, screen, sound and saves. */
typedef struct AgeInstance AgeInstance;

/* All zeros, or a NULL pointer, gives an instance that draws nothing, mixes nothing and writes no file. */
typedef struct AgeInstanceOptions {
    bool pixels;           /* draw; otherwise the frame stays black */
    bool samples;          /* mix; otherwise the sound is silence. Neither changes what scripts do */
    bool boot;             /* first let the game set itself up, so that a scene can run without the story */
    const char *save_dir;  /* NULL keeps saves in memory */
    const char *font_file; /* NULL takes the system's fonts */
    uint32_t random_seed;
    int64_t date; /* at the start, in milliseconds since 1970 of local time */

    AgeTraceSink sink;

    /* Both are optional, and get `context`. */
    void (*show_line)(void *context, const char *text);    /* each piece of dialogue, as a script shows it */
    void (*show_message)(void *context, const char *text); /* a missing font, a dismissed dialog, ... */
    void *context;
} AgeInstanceOptions;

/* The game must outlive the instance. No script runs yet. */
AgeInstance *age_instance_new(AgeGame *game, const AgeInstanceOptions *options, AgeError *error);

/* Writes what has changed of the player's profile, read marks and settings to `save_dir`. Call it now and
 * then, and at the end. Numbered saves are written when the game asks. */
bool age_instance_flush(AgeInstance *instance, AgeError *error);

/* Accepts NULL. */
void age_instance_free(AgeInstance *instance);

/* Globals hold a game's story flags and tables. Setting one fails if the game has no such cell, or its code
 * page lacks a character; reading such a cell gives 0 or "". */

bool age_instance_set_int(AgeInstance *instance, uint32_t index, int32_t value, AgeError *error);
bool age_instance_set_float(AgeInstance *instance, uint32_t index, float value, AgeError *error);
bool age_instance_set_string(AgeInstance *instance, uint32_t index, const char *value, AgeError *error);

int32_t age_instance_int(const AgeInstance *instance, uint32_t index);
float age_instance_float(const AgeInstance *instance, uint32_t index);
const char *age_instance_string(AgeInstance *instance, uint32_t index);

/* Makes `script` the running one, in place of any other; globals and the screen carry over. It is a name in
 * the game's catalog, the path of a .BIN or .age file, or NULL for the game's beginning. */
bool age_instance_start(AgeInstance *instance, const char *script, AgeError *error);

typedef enum AgeStatus {
    AGE_STATUS_RUNNING,
    AGE_STATUS_PAGE_WAITS, /* a page of text waits for a click */
    AGE_STATUS_DIALOG,     /* time stands still until the input `answer yes` or `answer no` */
    AGE_STATUS_HALTED,     /* see age_instance_halt_reason() */
} AgeStatus;

/* There are three ways to run the started script, and a host may mix them. */

/* Live: lets `milliseconds` of game time pass. Give input between the calls. */
AgeStatus age_instance_advance(AgeInstance *instance, uint32_t milliseconds);

/* Scripted: plays the lines of an input file, such as "wait-text\nclick 400 300", to their end or a halt. A
 * dialog that the next line does not answer is dismissed. Fails on a bad line, or a wait that runs out. */
bool age_instance_play(AgeInstance *instance, const char *actions, AgeError *error);

/* Unattended: passes every page and dismisses every dialog until the script ends, only polls for input, or
 * has run `max_steps` instructions since its start (0 for no limit). Returns the halt reason. */
const char *age_instance_run(AgeInstance *instance, uint64_t max_steps);

/* Live input: those lines of an input file that take no time, such as "move 400 300", "press enter",
 * "release enter" or "wheel -1". With any other line it fails, and does nothing. */
bool age_instance_input(AgeInstance *instance, const char *actions, AgeError *error);

/* NULL while a script runs. Otherwise "exit", "STEP-LIMIT", "error: ..." and so on, or "not started". */
const char *age_instance_halt_reason(AgeInstance *instance);

typedef struct AgeQuestion {
    const char *message; /* NULL if no dialog is open */
    const char *line;    /* NULL unless the dialog edits a line of text, which the input `type` replaces */
} AgeQuestion;

AgeQuestion age_instance_dialog(const AgeInstance *instance);

typedef struct AgePicture {
    int32_t width;
    int32_t height;
    const uint32_t *pixels; /* 0xFFRRGGBB, top row first, no padding */
} AgePicture;

/* What the player sees now. */
AgePicture age_instance_frame(AgeInstance *instance);

/* Takes the sound of the game time that has passed and was not yet taken: 16-bit stereo at 44,100 Hz, left
 * first. Writes at most `max_frames` pairs, in whole milliseconds of 44 or 45, and returns how many. */
size_t age_instance_sound(AgeInstance *instance, int16_t *samples, size_t max_frames);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
