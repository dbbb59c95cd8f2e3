/* The patches of a game, for the front ends that list, check and bake them.
 *
 * A patch is a folder or ZIP. It may hold files as the game has them, and sources: PO files, sheets, .age
 * scripts, PNGs and a font. Opening a game only lists them. A source is read when the script or picture that
 * it changes is loaded; pipeline.h explains how. docs/modding.md has the rules as users see them. */
#pragma once

#include "game/game.h"

typedef struct AgePatchInfo {
    char *path;          /* as it was given */
    char *name;          /* from its agevm-patch.json, or else from its path */
    const char *version; /* or NULL */
    bool is_applied;     /* false if it is for another game, or needs a patch that is absent */
} AgePatchInfo;

/* In the order in which they apply. */
size_t age_game_patch_count(const AgeGame *game);
const AgePatchInfo *age_game_patch(const AgeGame *game, size_t index);

typedef enum AgePatchFindingKind {
    AGE_PATCH_ERROR,    /* a patch, a file or an entry cannot be used, and is left out */
    AGE_PATCH_CONFLICT, /* two patches change one thing differently, and the later wins */
    AGE_PATCH_NOTE,     /* something has no effect */
} AgePatchFindingKind;

typedef struct AgePatchFinding {
    AgePatchFindingKind kind;
    char *message; /* one line, which names the place and the patches */
} AgePatchFinding;

typedef AGE_ARRAY(AgePatchFinding) AgePatchFindings;

/* One word: "conflict". */
const char *age_patch_finding_kind_name(AgePatchFindingKind kind);
void age_patch_findings_free(AgePatchFindings *findings);

/* A review applies every source of every patch, to see what is wrong. For a whole game's translation that
 * takes a second or more, so it goes by short steps. */
typedef struct AgePatchReview AgePatchReview;

AgePatchReview *age_patch_review_new(AgeGame *game);

/* Returns whether there are more steps to take. The counts are of the game's records. */
bool age_patch_review_step(AgePatchReview *review, size_t *done, size_t *total);

/* After the last step: frees the review, and gives its findings, errors first. */
AgePatchFindings age_patch_review_finish(AgePatchReview *review);

/* Gives a review up. Accepts NULL. */
void age_patch_review_free(AgePatchReview *review);

/* Gives, once each, the errors that loading has met in sources, and then NULL. */
const char *age_game_next_patch_error(AgeGame *game);

/* Keeps an error, unless it is known, for age_game_next_patch_error(). */
void age_game_keep_patch_error(AgeGame *game, const char *message);

/* How often age_game_check_files() has put a new version of a script in place of a loaded one. */
size_t age_game_edit_count(AgeGame *game);

/* Whether any patch that applies has a PO file. */
bool age_game_has_po_files(const AgeGame *game);

/* Whether a patch replaces, changes or adds this resource. */
bool age_game_is_patched(AgeGame *game, int32_t id);

/* Whether a patch's PNG stands in for this picture. */
bool age_game_is_from_png(AgeGame *game, int32_t id);

/* A resource as it is with no patch. */
bool age_game_own_range(AgeGame *game, int32_t id, AgeRange *content, AgeError *error);

/* Whether a patch has added this record, which no catalog has. */
bool age_game_is_added(const AgeGame *game, int32_t id);

typedef enum AgePatchExtraKind {
    AGE_EXTRA_FONT,
    AGE_EXTRA_LARGE_PICTURE, /* such as TITLE@2x.png */
    AGE_EXTRA_ARCHIVE,
} AgePatchExtraKind;

/* A file of a patch that is no record and no source of one. It borrows from the game. */
typedef struct AgePatchExtra {
    const char *name;
    AgeRange content;
    AgePatchExtraKind kind;
} AgePatchExtra;

/* The patches' fonts, from 0 for the last patch's. False past the end. */
bool age_game_patch_font(AgeGame *game, size_t index, AgePatchExtra *font);

typedef AGE_ARRAY(AgePatchExtra) AgePatchExtras;

/* Those that are in use. Free only the array. */
AgePatchExtras age_game_patch_extras(AgeGame *game);

/* Appends the path of each file on disk that the patches are read from. The paths are borrowed. */
typedef AGE_ARRAY(const char *) AgePatchPaths;
void age_game_list_patch_sources(AgeGame *game, AgePatchPaths *paths);
