/* Bringing saves over from the original. The source is only read. */
#pragma once

#include "base/array.h"
#include "model/game_info.h"

/* All zeros to start with. */
typedef struct AgeSaveImport {
    char *source;          /* the folder in which the saves were found */
    AgeStringList copied;  /* names */
    AgeStringList refused; /* for each file that is damaged or another game's, why */
} AgeSaveImport;

/* The one folder in or below `from` that holds saves of the game, as a heap string. */
char *age_save_search(const AgeGameInfo *info, const char *from, AgeError *error);

/* Searches `from` and the folders below it for the game's saves, checks each, and copies the good ones to
 * `to`. If that would replace a different file it copies nothing, unless `replace` is set; the old file is
 * then kept under another name. It also copies nothing while a running game has `to`, or if the disk fills.
 */
bool age_save_import(const AgeGameInfo *info, const char *from, const char *to, bool replace,
                     AgeSaveImport *import, AgeError *error);
void age_save_import_free(AgeSaveImport *import);
