/* What a scene's `given:` lines ask for. */
#pragma once

#include "runtime/game.h"
#include "runtime/machine.h"
#include "vm/session.h"

bool scene_apply_given(const char *given, AgeGame *game, AgeMachineOptions *options, AgeSession *seeds,
                       AgeError *error);

/* The text between the outer quotes, as a heap string; NULL if there are none. */
char *scene_unquote(const char *text);
