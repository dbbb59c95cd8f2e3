/* The one piece of per-game knowledge: which globals make a game's root script call a given scene. */
#pragma once

#include "runtime/game.h"
#include "vm/session.h"

/* Empty for a game that is not in the table. */
AgeSession age_hosting_seeds(AgeGame *game, int32_t scene_id);
