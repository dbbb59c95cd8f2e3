/* The ways into each menu. app/menu_stack.h says how one is written. */
#pragma once

#include "app/internal.h"

/* In the library. Those without an entry concern the `game` of the menu below. */
void age_open_library(AgeApp *app);
void age_open_game_page(AgeApp *app, AgeLibraryGame *entry, bool starts);
void age_open_patches(AgeApp *app);
void age_open_deep_check(AgeApp *app);

const char *age_say_time_played(AgeApp *app, AgeLibraryGame *entry);

/* Searches a path for games, and adds them. With `starts`, one game alone starts. */
void age_open_search(AgeApp *app, const char *path, bool starts);

/* Asks whether to import the original's saves, if any are found, and returns whether it did ask. With
 * `starts`, the game starts after the answer. */
bool age_offer_import(AgeApp *app, AgeLibraryGame *entry, bool starts);
void age_import_saves(AgeApp *app, AgeLibraryGame *entry, const char *from);

/* Has the player choose a path, which goes to the `picked` of the menu that is now on top. */
void age_app_pick(AgeApp *app, AgePickKind kind);

/* Anywhere. */
void age_open_settings(AgeApp *app);
void age_open_controls(AgeApp *app);
void age_open_recordings(AgeApp *app);

/* `folder` has what the replay wrote, and `problem` says why it failed or is "". */
void age_open_replay_results(AgeApp *app, const char *folder, const char *problem);

/* The saves of a recording, to be copied. The job owns its members. `then` is called at the end, with
 * `problem` NULL if all went well. */
typedef struct AgeCopyJob {
    AgeStringList paths;
    void (*then)(AgeApp *app, AgeReplay *replay, const AgeError *problem);
    AgeReplay *replay; /* optional; `then` takes it over */
} AgeCopyJob;

void age_open_copying(AgeApp *app, const char *folder, AgeCopyJob job);

/* Copies one file at once, under the same name. It creates the folder. */
bool age_copy_into(const char *path, const char *folder, AgeError *error);

/* Gives a trigger to the menu that `captures_input`. */
void age_capture_trigger(AgeApp *app, AgeTrigger trigger);

/* In a game. */
void age_open_pause_menu(AgeApp *app);
void age_open_states(AgeApp *app);
void age_open_backlog(AgeApp *app);
void age_open_game_dialog(AgeApp *app);
void age_open_halt(AgeApp *app);
void age_open_lost_file(AgeApp *app, const AgeError *problem);

/* A dialog with a sentence for the player and, in small print, the cause. `detail` may be NULL. */
void age_tell(AgeApp *app, AgeLabel title, const char *message, const char *detail);

/* A question. The handler of the answer is called once it has closed, with the menu that was below it. */
typedef struct AgeQuestion {
    AgeLabel title;
    const char *message;
    const char *detail;
    AgeLabel yes;
    AgeMenuHandler *on_yes;
    int32_t argument;
} AgeQuestion;

void age_ask(AgeApp *app, AgeQuestion question);
