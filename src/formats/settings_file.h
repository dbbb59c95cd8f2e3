/* SYS4REG.INI: the player's options. */
#pragma once

#include "model/settings.h"

#define AGE_SETTINGS_FILE "SYS4REG.INI"

/* Changes only the settings that the file gives. A failure names the first bad line; the others count. */
bool age_settings_file_read(AgeBytes file, AgeSettings *settings, AgeError *error);

/* Appends a file with the keys of the game's revision. Those that mean nothing here, such as the Direct3D
 * device, keep the values they have in `previous`, so that the file can go back to the original. */
void age_settings_file_write(const AgeSettings *settings, const AgeGameInfo *info, AgeBytes previous,
                             AgeBuffer *file);
