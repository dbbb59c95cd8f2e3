/* Writing what a machine plays to a WAVE file, as it plays. */
#pragma once

#include "base/file.h"
#include "runtime/sound.h"

typedef struct AgeMixFile {
    AgeOutputFile output;
    AgeSound *sound;
    AgeTime start;
    AgeTime written_until;
} AgeMixFile;

bool age_mix_file_open(AgeMixFile *file, const char *path, AgeSound *sound, AgeTime start, AgeError *error);

/* Mixes up to `time`, which the engine's clock must have reached. */
void age_mix_file_advance(AgeMixFile *file, AgeTime time);

/* Ends the file at `time`. Fails, and keeps no file, if that is more than the format can hold. */
bool age_mix_file_close(AgeMixFile *file, AgeTime time, AgeError *error);
