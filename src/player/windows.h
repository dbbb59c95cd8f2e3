/* What the window needs on Windows that SDL does not do by itself. Elsewhere these do nothing. */
#pragma once

#include "player/player.h"

/* Before SDL starts. */
void age_windows_set_hints(void);

/* From now on the game is saved when Windows shuts down, and plays on while its window is dragged. */
void age_windows_watch(AgePlayer *player);
void age_windows_unwatch(AgePlayer *player);
