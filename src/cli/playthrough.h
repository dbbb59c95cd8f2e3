/* Playing a started machine to the end: in a window, or headless by an input file. */
#pragma once

#include "cli/window.h"

/* Without `window` or `playback` the game runs until it first waits for the player. Whatever ends the run,
 * SIGINT, SIGTERM and SIGHUP included, the caller still has the profile to write; until then this does so
 * once a minute. A failure has been reported by the time it returns. */
CliStatus cli_play_through(AgeMachine *machine, CliWindow *window, AgePlayback *playback);

/* A playback of `file` that names its dialogs and screenshots on standard error. */
AgePlayback cli_playback_of(const AgeInputFile *file);

/* Prints each page of text on standard output, with a blank line after it. */
void cli_print_pages(AgeEngine *engine);
