/* The window: it paces a machine to the wall clock, shows and sounds it, and turns what the player does into
 * actions. SDL allows one at a time, on the main thread. */
#pragma once

#include "player/viewport.h"
#include "player/watch.h"
#include "runtime/playback.h"
#include "runtime/recorder.h"

typedef struct AgePlayer AgePlayer;

/* All is optional, and borrowed. */
typedef struct AgePlayerOptions {
    AgeScaling scaling;
    int32_t zoom;          /* the window's first size, as a multiple of the canvas */
    AgePlayback *playback; /* plays until its file ends, and then the player takes over */
    AgeRecorder *recorder;
    AgeRewind *rewind;
    const AgeWatch *watch; /* with it the window shows script errors; without it they are the caller's */

    /* Is told whatever the window tells the player in passing, and of every dialog. */
    void (*report)(void *context, const char *message);
    void *context;
} AgePlayerOptions;

typedef enum AgePlayerStatus {
    AGE_PLAYER_RUNNING,
    AGE_PLAYER_PAUSED, /* see age_engine_pause_at() */
    AGE_PLAYER_HALTED, /* see engine->vm.halt */
    AGE_PLAYER_CLOSED, /* by the player, by a signal, or by the input file's `quit` */
    AGE_PLAYER_FAILED, /* the input file could not be played */
} AgePlayerStatus;

/* The machine needs its pixels and samples. */
AgePlayer *age_player_open(AgeMachine *machine, const AgePlayerOptions *options, AgeError *error);
void age_player_close(AgePlayer *player);

/* One round: sleeps until there is work, runs the game up to the present, takes input, and draws. */
AgePlayerStatus age_player_step(AgePlayer *player, AgeError *error);

/* Rounds until the status is another than AGE_PLAYER_RUNNING. Time spent outside does not count as game time.
 */
AgePlayerStatus age_player_run(AgePlayer *player, AgeError *error);

/* Shows the machine as it is now without running it: for a debugger, at its prompt. */
void age_player_refresh(AgePlayer *player);
