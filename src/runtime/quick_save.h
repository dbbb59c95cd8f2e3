/* The quick save: a snapshot among the player's saves, or in memory under a scratch profile. */
#pragma once

#include "runtime/machine.h"

bool age_quick_save(AgeMachine *machine, AgeError *error);

/* Restores the story. A damaged file, or another game's, changes nothing. */
bool age_quick_load(AgeMachine *machine, AgeError *error);

/* The same two, with the file's bytes. */
bool age_quick_save_encode(AgeMachine *machine, AgeBuffer *file, AgeError *error);
bool age_quick_save_restore(AgeMachine *machine, AgeBytes file, AgeError *error);
