/* Making recordings from the menus, and playing them.
 *
 * A replay repeats a run only if it starts from the same saves, so a recording is a folder that has those
 * too:
 *
 *     recordings/2010-04-23 12.00.00/     in the game's save folder
 *         recording.txt                   an input file
 *         saves/                          the saves, as they were when it began
 *         last-frame.png                  what the player saw when it ended
 *
 * A game can have hundreds of numbered states, so one of those is copied only when the player first uses it.
 * A replay runs on a copy of saves/, and leaves the recording and the player's own saves as they are. */
#pragma once

#include "app/app.h"
#include "app/library.h"

#define AGE_RECORDING_FILE "recording.txt"

typedef struct AgeRecording AgeRecording;

/* An input file that is being played in place of the player. */
typedef struct AgeReplay {
    AgeLibraryGame *entry;
    AgeInputFile input;
    char *folder;     /* takes its screenshots, and its saves in saves/ */
    bool is_folder;   /* it is no lone input file, so it has its saves and gets the game's patches */
    bool has_ended;   /* the file has said `quit`, or failed */
    AgeError problem; /* why it failed, or "" */
} AgeReplay;

/* The folder of a game's recordings, until the next step. */
const char *age_recordings_folder(AgeApp *app, const AgeLibraryGame *entry);

/* Records the open game, which must not have run or been acted on yet. */
bool age_recording_begin(AgeApp *app, AgeError *error);

/* Holds the game until the recording has its saves. With `continues`, that includes the newest state. */
void age_recording_copy_saves(AgeApp *app, bool continues);

/* Ends the recording, if there is one, and hands it to the player. */
void age_recording_end(AgeApp *app);

/* Closes any game, and plays a recording's folder or a lone input file on `entry`. */
void age_replay_open(AgeApp *app, AgeLibraryGame *entry, const char *path);

/* Closes the replay's game, and tells the player how it went. */
void age_replay_conclude(AgeApp *app);

void age_replay_free(AgeReplay *replay);
