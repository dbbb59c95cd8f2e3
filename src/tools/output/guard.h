/* The files that no output may replace, even with --force: the command's inputs, the game that it reads, any
 * installed catalog or archive, and saves. Files are known by identity, so links and other spellings of a
 * path make no difference. docs/output.md states the rule for users. */
#pragma once

#include "base/map.h"
#include "game/game.h"
#include "tools/common/progress.h"

/* One for each run of a command. All zeros knows no input yet. */
typedef struct AgeOutputGuard {
    bool force;                          /* in an output folder, replace other people's ordinary files too */
    void (*report)(const char *refusal); /* optional; names each file when several are refused at once */
    AgeShowProgress *progress; /* optional; for copying a large file, and for putting many in place */
    AgeNameMap known;          /* AgeFileIdentity to AgeProtection */
} AgeOutputGuard;

typedef enum AgeProtection {
    AGE_UNPROTECTED,
    AGE_PROTECTED_OVERRIDE,  /* a loose or patch file of the game being read, which may be agevm's own output
                              */
    AGE_PROTECTED_INSTALLED, /* a catalog or archive of some other game, which `pack` may have built */
    AGE_PROTECTED_SAVE,
    AGE_PROTECTED_GAME,
    AGE_PROTECTED_INPUT,
} AgeProtection;

/* A path that leads to no file is ignored. Returns the file's size. */
uint64_t age_guard_add_input(AgeOutputGuard *guard, const char *path);

/* Adds a source file and all that it includes. */
void age_guard_add_source(AgeOutputGuard *guard, const char *path, AgeGame *game);

/* Adds the scripts, listings and sources in a folder. */
void age_guard_add_scripts_in(AgeOutputGuard *guard, const char *folder);

/* `options` are those that the game was opened with. Other files in its folder, such as logs, stay free. */
void age_guard_add_game(AgeOutputGuard *guard, AgeGame *game, const AgeGameOptions *options);

/* Whether the game takes loose or patch files from this folder. */
bool age_guard_is_game_folder(const AgeOutputGuard *guard, const char *folder);

AgeProtection age_guard_protection(const AgeOutputGuard *guard, const char *path);

/* To follow "PATH: " in a message. */
const char *age_protection_reason(AgeProtection protection);

/* Fails if the file at exactly this path is protected. */
bool age_guard_check_path(const AgeOutputGuard *guard, const char *path, AgeError *error);

/* For one file that the user named, which is then written with base/output_file.h. A name that differs from a
 * protected one only in letter case is refused too: it is that file on Windows, and hides it elsewhere. */
bool age_guard_check_file(const AgeOutputGuard *guard, const char *path, AgeError *error);

void age_guard_free(AgeOutputGuard *guard);
