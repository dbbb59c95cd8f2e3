/* The studio makes the demo's music, effects, voices and movie. Each part writes its files to `folder`. */
#pragma once

#include "base/error.h"
#include "tape.h"

bool record_music(const char *folder, AgeError *error);
bool record_effects(const char *folder, AgeError *error);
bool record_voices(const char *folder, AgeError *error);

/* `backdrop` is the PNG in front of which the star falls. */
bool film_starfall(const char *backdrop, const char *folder, AgeError *error);

/* Writes NAME.ogg and frees the tape. */
bool publish_tape(Tape *tape, double peak, const char *folder, const char *name, AgeError *error);
