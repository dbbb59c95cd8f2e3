/* A game's files: its catalogs and archives, and the loose files and patches that override them. */
#ifndef AGEVM_GAME_H
#define AGEVM_GAME_H

#include <stdbool.h>

#include "agevm/error.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Nothing writes to a game, so any number of instances, on any threads, can share one. */
typedef struct AgeGame AgeGame;

/* Options start as the defaults, which a NULL pointer also gives. They copy the text that they are given, and
 * can be freed as soon as they have been used. */
typedef struct AgeGameOptions AgeGameOptions;

AgeGameOptions *age_game_options_new(void);

/* Accepts NULL. */
void age_game_options_free(AgeGameOptions *options);

/* The code page of the scripts' text, such as "gbk". NULL, the default, is cp932. */
void age_game_options_set_encoding(AgeGameOptions *options, const char *encoding);

/* Lays a folder or .fanpatch over the game's files; a later one wins. Fails if there are too many. */
bool age_game_options_add_patch(AgeGameOptions *options, const char *path, AgeError *error);

/* `path` is an install folder, or a catalog or archive in it. Only the catalogs are read at once. */
AgeGame *age_game_open(const char *path, const AgeGameOptions *options, AgeError *error);

/* Opens the game that a script file belongs to: the one in the script's folder, else the one in the current
 * folder, else a bare game of the script's own revision, with no resources and with banks that grow. */
AgeGame *age_game_open_around(const char *script, const AgeGameOptions *options, AgeError *error);

/* Free its instances first. Accepts NULL. */
void age_game_free(AgeGame *game);

/* In UTF-8. */
const char *age_game_title(const AgeGame *game);

#ifdef __cplusplus
}
#endif

#endif
