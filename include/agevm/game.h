/* A game's files: its catalogs and archives, and the loose files and patches that override them. */
#ifndef AGEVM_GAME_H
#define AGEVM_GAME_H

#include <stddef.h>

#include "agevm/error.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Nothing writes to a game, so any number of instances, on any threads, can share one. */
typedef struct AgeGame AgeGame;

enum {
    AGE_MAX_PATCH_FOLDERS = 16
};

/* All zeros, or a NULL pointer, gives the defaults. */
typedef struct AgeGameOptions {
    const char *encoding;                             /* of the scripts' text; cp932 by default */
    const char *patch_folders[AGE_MAX_PATCH_FOLDERS]; /* a later one wins */
    size_t patch_folder_count;
} AgeGameOptions;

/* `path` is an install folder, or a catalog or archive in it. Only the catalogs are read at once. */
AgeGame *age_game_open(const char *path, const AgeGameOptions *options, AgeError *error);

/* Opens the game that a script file belongs to: the one in the script's folder, else the one in the current
 * folder, else a bare game of the script's own revision, with no resources and with banks that grow. */
AgeGame *age_game_open_around(const char *script, const AgeGameOptions *options, AgeError *error);

/* Free its instances first. Accepts NULL. */
void age_game_free(AgeGame *game);

/* In UTF-8. */
const char *age_game_title(const AgeGame *game);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
