/* A packed game of a few scripts, for the commands that run scripts. */
#pragma once

/* Makes the folder "game" in the sandbox. */
void pack_little_game(void);
